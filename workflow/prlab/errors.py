"""The faults that a user can mend. They are shown as one message, with no traceback."""

from collections.abc import Callable
from functools import cache
from typing import Any, Self

from prlab.paths import REPORT


class InputError(ValueError):
    """A setting, a file or an array that cannot be used. The message names the cause."""


class FitError(InputError):
    """Training samples that give no rule. A run counts such fits, and goes on without them.

    `kind` is a key of workflow/report/*/causes.yaml, and `values` fill in that sentence, so the
    report can give the cause in its own language. Any other `kind` is the message itself.
    `failed` marks the training sets of a batch that are at fault.
    """

    def __init__(self, kind: str, failed: Any = True, **values: Any) -> None:
        super().__init__(kind)
        self.kind, self.failed, self.values = kind, failed, values

    def __str__(self) -> str:
        sentence = _english().get(self.kind)
        return self.kind if sentence is None else sentence.format(**self.values)

    @property
    def details(self) -> dict[str, Any]:
        """The kind and the values, as plain JSON."""
        values = {k: v.details if isinstance(v, FitError) else v for k, v in self.values.items()}
        return {"kind": self.kind} | values

    def within(self, kind: str) -> Self:
        """The same fault, as part of a sentence that says where it arose."""
        return type(self)(kind, self.failed, part=self)

    def of(self, failed: Any) -> Self:
        """The same fault, for another batch."""
        return type(self)(self.kind, failed, **self.values)


class CodeError(FitError):
    """A fault in the code that a config names. Unlike a failed fit, it ends the run."""


def result_or_why[Result](work: Callable[..., Result], *arguments: Any) -> Result | FitError:
    """A failed fit is returned. Any other fault goes on to end the run."""
    try:
        return work(*arguments)
    except CodeError:
        raise
    except FitError as error:
        return error


@cache
def _english() -> dict[str, str]:
    import yaml  # most jobs have no failed fit

    return yaml.load((REPORT / "en" / "causes.yaml").read_bytes(), yaml.CBaseLoader)
