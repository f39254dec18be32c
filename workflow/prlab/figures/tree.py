"""A decision tree, from its root down to as many levels as the page has room for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyBboxPatch

from prlab.figures import marks
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import SHEET_WIDTH, ReportFigure, sheet
from prlab.figures.panel import Panel
from prlab.figures.style import DASHED, GREY, SMALL, shortened, text_width
from prlab.numerics.arrays import Array
from prlab.results.features import question
from prlab.text.phrases import number

MAX_ENDS, MAX_DEPTH = 9, 8  # boxes side by side, and questions on a path
TINY = 6  # points
# In millimetres.
MAX_SLOT, LEVEL, BOX = 34, 17, 8.4


class Node(NamedTuple):
    at: int  # its place in the arrays of rules.csv
    depth: int
    slot: float  # its place across the page: the ends stand at 0, 1, 2 and so on
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def last_slot(self) -> int:
        return self.children[-1].last_slot if self.children else int(self.slot)


def tree(point: PlottedPoint, classifier: str) -> ReportFigure | None:
    nodes = point.vectors(classifier)
    if len(nodes.get("node_feature", ())) < 2:
        return None
    levels = int(nodes["levels"][0])
    roots = (_placed(nodes, 0, 0, 0, depth) for depth in range(min(levels, MAX_DEPTH), 0, -1))
    root = next(root for root in roots if root.last_slot < MAX_ENDS)
    depth = max(node.depth for node in root.walk())
    figure, panel = sheet("tree", depth * LEVEL + BOX + 1)
    if depth < levels:
        figure.note("notes.top_levels", depth=depth, levels=levels, leaves=nodes["leaves"][0])

    slot = min(MAX_SLOT, SHEET_WIDTH / (root.last_slot + 1))

    def centre(node: Node) -> Array:
        x = SHEET_WIDTH / 2 + (node.slot - root.last_slot / 2) * slot
        return np.array([x, node.depth * LEVEL + BOX / 2 + 0.5])

    for node in root.walk():
        own = {key.removeprefix("node_"): v[node.at] for key, v in nodes.items() if "node_" in key}
        if not node.children:
            _end(panel, point, centre(node), own, slot - 1)
            continue
        asked, answers = _question(point, classifier, own, 1.75 * slot - 3)
        count = point.say("tree_words.count", count=own["count"])
        _box(panel, centre(node), asked, count, 1.75 * slot, facecolor="white", edgecolor=GREY)
        for child, answer in zip(node.children, answers, strict=True):
            _branch(panel, centre(node), centre(child), shortened(answer, slot - 2, SMALL))
    return figure


def _placed(nodes: dict[str, Array], at: int, depth: int, first: int, deepest: int) -> Node:
    """The subtree under a node, whose ends take the slots from `first` on."""
    if depth == deepest or not nodes["node_feature"][at]:
        return Node(at, depth, first)
    left = _placed(nodes, int(nodes["node_left"][at]) - 1, depth + 1, first, deepest)
    right = _placed(nodes, int(nodes["node_right"][at]) - 1, depth + 1, left.last_slot + 1, deepest)
    return Node(at, depth, (left.slot + right.slot) / 2, (left, right))


def _question(
    point: PlottedPoint, classifier: str, node: dict[str, float], room: float
) -> tuple[str, list[str]]:
    """What a node asks, with the answers that lead left and right."""
    asked = question(point, point.names, classifier, int(node["feature"]) - 1, node["cut"])
    yes, no = point.say("tree_words.yes"), point.say("tree_words.no")
    if asked.value is None:
        test, answers = f" ≤ {number(asked.cut)}", [yes, no]
    elif asked.other is None:
        test, answers = f" = {shortened(asked.value, room / 2, SMALL)}", [no, yes]
    else:
        test, answers = "", [asked.other, asked.value]
    return shortened(asked.feature, room - text_width(test, SMALL), SMALL) + test, answers


def _end(
    panel: Panel, point: PlottedPoint, centre: Array, node: dict[str, float], room: float
) -> None:
    """A leaf, or with a dashed edge a branch that is not drawn further."""
    c = int(node["decision"]) - 1
    colour = marks.class_style(c)["color"]
    tint = tuple(0.8 + 0.2 * np.array(to_rgb(colour)))
    name = shortened(point.classes[c], room - 1.5, TINY)
    share = f"{number(node['count'] - node['wrong'], 'd')}/{number(node['count'], 'd')}"
    edge = DASHED if node["feature"] else "-"
    _box(panel, centre, name, share, room, facecolor=tint, edgecolor=colour, linestyle=edge)


def _box(panel: Panel, centre: Array, text: str, detail: str, room: float, **style: object) -> None:
    x, y = centre
    size = SMALL if text_width(text, SMALL) <= room - 1.5 else TINY
    width = min(room, max(9, text_width(text, size), text_width(detail, TINY)) + 3)
    shape = "round,pad=0,rounding_size=1.2"
    box = FancyBboxPatch((x - width / 2, y - BOX / 2), width, BOX, shape, linewidth=0.6, zorder=3)
    panel.axes.add_artist(box).set(clip_on=False, **style)
    panel.axes.text(x, y - 0.5, text, size=size, ha="center", zorder=4, gid="node")
    panel.axes.text(x, y + 2.7, detail, size=TINY, color=GREY, ha="center", zorder=4, gid="detail")


def _branch(panel: Panel, parent: Array, child: Array, answer: str) -> None:
    """Down, across and down again, with the answer on the last stretch."""
    bend = parent[1] + BOX / 2 + 2
    x, y = np.repeat([parent[0], child[0]], 2), [parent[1], bend, bend, child[1]]
    panel.line(x, y, {"color": GREY, "linewidth": 0.6, "gid": "branch"})
    box = {"facecolor": "white", "linewidth": 0, "pad": 0.6}
    panel.axes.text(child[0], bend + 4.1, answer, size=SMALL, ha="center", bbox=box, gid="answer")
