"""Samples that are pictures: their means, components, reconstructions and mistakes."""

import math
from typing import NamedTuple

import numpy as np

from prlab.figures.context import PlottedPoint
from prlab.figures.fitted_steps import FittedStep
from prlab.figures.layout import SHEET_WIDTH, ReportFigure, sheet
from prlab.figures.style import FONT_SIZE, SMALL, Style, shortened, text_width
from prlab.numerics.arrays import Array

COLUMNS = 12
MAX_MEANS, MAX_DIRECTIONS, MAX_CLASSIFIERS = 23, 16, 6
REBUILT_SAMPLES = 2
COUNTS = (1, 2, 5, 10, 25, 50, 100, 200, 500, 1000)  # of components, for rebuilding
MAX_PIXELS = 96  # along a side; a larger picture is thinned
# In millimetres.
MAX_SIDE, SPACE, LINE, HEADING = 24, 1.4, 3.2, 5


class Tile(NamedTuple):
    pixels: Array  # as a sample has them
    label: list[str]  # its lines
    shades: tuple[float, float]  # the values that are black and white


class Block(NamedTuple):
    tiles: list[Tile]
    heading: str = ""


def class_means(point: PlottedPoint) -> ReportFigure:
    split, groups = next(iter(point.samples.splits.items()))
    named = [(name, g[0]) for name, g in zip(point.classes, groups, strict=True) if g.size]
    everything = (point.say("legend.all"), np.concatenate([group for _, group in named]))
    shown = [everything, *named[:MAX_MEANS]] if named[1:] else named
    shades = _shades(point)
    tiles = [Tile(group.mean(axis=0), [name], shades) for name, group in shown]
    figure = _mosaic("class_means", point, [Block(tiles)], len(tiles) if len(tiles) <= 12 else 8)
    figure.values["split"] = point.say(f"on.{split}")
    if len(named) > MAX_MEANS:
        figure.note("notes.first_classes", shown=MAX_MEANS)
    return figure


def directions(point: PlottedPoint, step: FittedStep) -> ReportFigure | None:
    """The weights that each of a step's first directions gives the pixels. Mid-grey is 0."""
    if not step.maps or "direction" not in step.numbers:
        return None
    tiles = [
        Tile(weights, [str(i)], (-abs(weights).max(), abs(weights).max()))
        for i, weights in enumerate(step.directions(MAX_DIRECTIONS), 1)
        if weights.any()
    ]
    if not tiles:
        return None
    caption = "directions.principal" if "share" in step.numbers else "directions.fisher"
    columns = len(tiles) if len(tiles) <= COLUMNS else 8
    return _mosaic(caption, point, [Block(tiles, point.names.classifier(step.owner))], columns)


def rebuilt(point: PlottedPoint, steps: list[FittedStep]) -> ReportFigure | None:
    """The first sample of some classes, unseen ones if there are any."""
    usable = [step for step in steps if step.maps and "share" in step.numbers]
    if not usable:
        return None
    step = max(usable, key=lambda step: step.numbers["direction"].shape[1])
    assert step.maps is not None
    most = step.numbers["direction"].shape[1]
    counts = [*(count for count in COUNTS if count < most), most]
    split, groups = list(point.samples.splits.items())[-1]
    shades, blocks = _shades(point), []
    for sample in [group[0, 0] for group in groups if group.size][:REBUILT_SAMPLES]:
        coordinates = step.apply(sample) * (np.arange(most) < np.c_[counts])
        pictures = zip(step.maps.point_before(coordinates), counts, strict=True)
        tiles = [Tile(pixels, [str(count)], shades) for pixels, count in pictures]
        blocks.append(Block([*tiles, Tile(sample, [point.say("legend.original")], shades)]))
    figure = _mosaic("rebuilt", point, blocks, len(counts) + 1)
    figure.values["split"] = point.say(f"on.{split}")
    return figure


def mistakes(point: PlottedPoint) -> ReportFigure | None:
    found = {name: rule.get("mistakes", {}) for name, rule in point.rules.items()}
    found = {name: own for name, own in found.items() if own.get("count")}
    if not found:
        return None
    splits, shades, blocks = point.samples.splits, _shades(point), []
    is_short = 2 * max(text_width(name, SMALL) for name in point.classes) < 7.5
    for name, own in list(found.items())[:MAX_CLASSIFIERS]:
        groups = [group[0] for group in splits.get(own["split"]) or splits["train"]]
        samples = np.concatenate(groups)
        truths = np.repeat(point.classes, [len(group) for group in groups])
        count = min(len(own["rows"]), COLUMNS if len(found) > 1 else 2 * COLUMNS)
        tiles = []
        for i in np.linspace(0, len(own["rows"]) - 1, count).round().astype(int):
            row, decided = own["rows"][i], point.classes[own["decisions"][i]]
            label = [str(truths[row]), f"→ {decided}"]
            tiles.append(Tile(samples[row], [" ".join(label)] if is_short else label, shades))
        values = {"shown": count, "count": own["count"], "split": point.say(f"on.{own['split']}")}
        blocks.append(
            Block(
                tiles,
                point.say("titles.mistakes", classifier=point.names.classifier(name), **values),
            )
        )
    figure = _mosaic("mistakes", point, blocks, COLUMNS)
    if len(found) > MAX_CLASSIFIERS:
        figure.note("notes.first_classifiers", shown=MAX_CLASSIFIERS)
    return figure


def _shades(point: PlottedPoint) -> tuple[float, float]:
    groups = [group for group in next(iter(point.samples.splits.values())) if group.size]
    return min(group.min() for group in groups), max(group.max() for group in groups)


def _mosaic(caption: str, point: PlottedPoint, blocks: list[Block], columns: int) -> ReportFigure:
    """Each block starts a row, and each tile has its label under it."""
    image = point.samples.image
    assert image is not None
    aspect = image["shape"][0] / image["shape"][1]
    width = min(SHEET_WIDTH / columns - SPACE, MAX_SIDE, MAX_SIDE / aspect)
    pitch, height = max(width + SPACE, min(11, SHEET_WIDTH / columns)), width * aspect
    row_height = height + SPACE + LINE * max(len(t.label) for b in blocks for t in b.tiles)
    heights = [
        (HEADING if block.heading else 0) + math.ceil(len(block.tiles) / columns) * row_height
        for block in blocks
    ]
    figure, panel = sheet(caption, sum(heights))
    left, stride = (SHEET_WIDTH - columns * pitch) / 2, math.ceil(max(image["shape"]) / MAX_PIXELS)
    for (tiles, heading), top in zip(blocks, np.cumsum([0, *heights]), strict=False):
        if heading:
            text = shortened(heading, SHEET_WIDTH - left)
            panel.axes.text(left + SPACE / 2, top + HEADING - 1.6, text, size=FONT_SIZE)
            top += HEADING
        for i, (pixels, label, (black, white)) in enumerate(tiles):
            x, y = left + (i % columns + 0.5) * pitch, top + i // columns * row_height
            picture = pixels.reshape(image["shape"], order=image["order"])[::stride, ::stride]
            extent = x - width / 2, x + width / 2, y + height, y
            style: Style = {"aspect": "auto", "interpolation": "none", "extent": extent}
            panel.axes.imshow(picture, "gray", vmin=black, vmax=white, **style)
            for line, text in enumerate(label, 1):
                place = x, y + height + line * LINE - 0.5
                text = shortened(text, pitch - 0.5, SMALL)
                panel.axes.text(*place, text, size=SMALL, ha="center", gid="label")
    panel.limit((0, SHEET_WIDTH), (sum(heights), 0))
    return figure
