"""What the report is told of a method, so that it need not import one."""

from typing import NamedTuple


class MethodInfo(NamedTuple):
    description: str  # the first paragraph of its docstring
    is_external: bool
    learns: bool
    takes: tuple[str, ...]  # of the problem's settings, such as `priors` and `loss`
