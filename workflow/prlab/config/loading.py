"""From the config that Snakemake hands over to checked settings and points."""

import os
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from prlab.config.locating import with_located_code
from prlab.config.messages import under, validated
from prlab.config.model import Config, Experiment
from prlab.config.points import Sweep, expand, with_defaults
from prlab.config.values import as_text
from prlab.config.yaml_file import read_yaml
from prlab.errors import InputError
from prlab.paths import LABS_CONFIG
from prlab.sources import SOURCES
from prlab.wording import either

# Under this key, `prlab run` names config files that have not been read yet, percent-encoded.
FILES_KEY = "prlab_config_files"


class CheckedConfig(NamedTuple):
    config: Config  # with each experiment at its first point
    sweeps: dict[str, Sweep]
    given: dict[str, Any]  # as it was written, for the report's appendix
    experiments: dict[str, Any]  # the same, with their defaults and the paths of their code


def load(
    given: dict[str, Any],
    files: Iterable[str | Path] = (),
    defaults: Iterable[Path] = (LABS_CONFIG,),
) -> CheckedConfig:
    """Check a config and expand its sweeps.

    `files` are those that it was read from, which show what YAML has made of the text. Until it
    has experiments, it is laid over each of `defaults` in turn.
    """
    paths = list(map(Path, files))
    for path in paths:
        read_yaml(path)
    unread = [Path(os.fsdecode(unquote_to_bytes(file))) for file in given.get(FILES_KEY, [])]
    for path in reversed(unread):
        given = _merged(read_yaml(path), given)
    paths = [*reversed(unread), *reversed(paths)]  # the one that counts most comes first
    given = {key: value for key, value in given.items() if key != FILES_KEY}
    for path in defaults:
        if "experiments" not in given and path.is_file():
            given = _merged(read_yaml(path), given)
            paths.append(path)
    given = _with_text_keys(given)
    listed = given["experiments"]
    if not isinstance(listed, dict) or not listed:
        raise InputError("experiments: should hold at least one name with its settings")
    seed = validated(Config, given | {"experiments": None}).seed

    firsts: dict[str, Experiment] = {}
    sweeps, settled, folders = {}, {}, [path.parent for path in paths]
    for name, settings in listed.items():
        try:
            if not isinstance(settings, dict):
                raise InputError(f"should hold a source: {either(SOURCES)}")
            settled[name] = with_located_code(with_defaults(settings, seed), folders)
            firsts[name], sweeps[name] = expand(settled[name])
        except InputError as error:
            raise InputError(under(f"experiments.{name}", str(error))) from None
    return CheckedConfig(validated(Config, given | {"experiments": firsts}), sweeps, given, settled)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }


def _with_text_keys(value: Any, path: str = "") -> Any:
    """A class named 1 is the class "1", in `classes` and in a swept key alike."""
    if isinstance(value, list):
        return [_with_text_keys(entry, path) for entry in value]
    if not isinstance(value, dict):
        return str(value) if isinstance(value, date) else value
    try:
        keys = [str(as_text(key)) for key in value]
    except ValueError as error:
        raise InputError(under(path, str(error))) from None
    if len(set(keys)) < len(keys):
        raise InputError(under(path, "a key is given twice, as a number and as text"))
    return {
        key: _with_text_keys(entry, f"{path}.{key}".lstrip("."))
        for key, entry in zip(keys, value.values(), strict=True)
    }
