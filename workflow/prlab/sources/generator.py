"""The user's own class as a source of samples."""

from dataclasses import dataclass, field
from typing import Any

from prlab.external.loading import instantiate, load_class, nested_methods, summary
from prlab.external.seeds import global_seed
from prlab.options import option
from prlab.sources.sampler import Sampler


@dataclass(kw_only=True)
class Generator(Sampler):
    """Samples from a class of your own. Further keys are its options."""

    method: str = option("The class, as FILE.py:Class or by its import path.")
    options: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._description = summary(type(self.distribution))

    @property
    def distribution(self) -> Any:
        """Made anew each time and with the same seed, so that all jobs have the same one."""
        with global_seed(0):
            return instantiate(load_class(self.method, ["sample"]), self.options)

    @property
    def name(self) -> str:
        return self.method

    @property
    def own_options(self) -> dict[str, Any]:
        return self.options

    @property
    def description(self) -> str:
        return self._description

    def code(self) -> list[str]:
        return [type(self).__module__, self.method, *nested_methods(list(self.options.values()))]
