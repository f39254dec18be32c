"""The sources of samples. A source is a `Source` in a file of its own and one line here."""

from importlib import import_module

from prlab.sources.base import Source

# The source's key in a config, and its module and class.
SOURCES = {
    "gaussian": "gaussian.Gaussian",
    "distributions": "distributions.Distributions",
    "pulses": "pulses.Pulses",
    "files": "files.source.Files",
    "generator": "generator.Generator",
}


def source_class(key: str) -> type[Source]:
    module, _, name = SOURCES[key].rpartition(".")
    return getattr(import_module(f"prlab.sources.{module}"), name)


def source_key(source: Source) -> str:
    return next(key for key, path in SOURCES.items() if path.endswith(f".{type(source).__name__}"))
