"""The usual headings of a course's report, in either language, and headings with no content."""

import re
from collections.abc import Callable

from prlab.text.document import Block, Heading

RESULTS = re.compile(r"(?i)(experimental )?results|(实验)?结果")
# What comes after the results.
CLOSING = re.compile(
    r"(?i)(results and )?(analysis|discussion|conclusions?|references).*"
    r"|(实验)?(结果[与及和]?)?(分析|讨论|结论|总结|小结|心得).*|参考文献"
)
USUAL = re.compile(
    r"(?i)aims?|theory|analysis|conclusions?|results|(实验)?(目的|原理|结果|结果分析|结论)"
)


def without_empty(blocks: list[Block], may_go: Callable[[Heading], bool] = bool) -> list[Block]:
    kept: list[Block] = []
    for block in reversed(blocks):
        following = kept[-1] if kept else Heading("")
        if not (
            isinstance(block, Heading)
            and isinstance(following, Heading)
            and following.level <= block.level
            and may_go(block)
        ):
            kept.append(block)
    return kept[::-1]
