"""Which figures an experiment gets. That follows from its shape, never from its name."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from prlab.figures import fisher, pulses, studies
from prlab.figures.confusion import confusion
from prlab.figures.context import PlottedExperiment, PlottedPoint
from prlab.figures.gallery import MAX_GRIDS
from prlab.figures.grids import Grid, GridValues, PointList
from prlab.figures.layout import ReportFigure
from prlab.figures.roc import roc
from prlab.figures.samples import boundaries, samples
from prlab.figures.sweeps import sweep
from prlab.settings.experiment import MAX_VARIED, varied
from prlab.sources.pulses import Pulses


class ChosenFigure(NamedTuple):
    kind: str
    figure: ReportFigure | None  # None if the results give nothing to draw
    point: PlottedPoint | None = None
    grid: int | None = None
    classifier: str | None = None


def choose_figures(experiment: PlottedExperiment) -> Iterator[ChosenFigure]:
    info = experiment.info
    points = [PlottedPoint(experiment, point.swept) for point in info.points]
    drawn = [point for point in points if point.name in info.drawn]
    unswept = [point for point in drawn if point.swept == info.base]
    main = (unswept or [point for point in drawn if point.all_trained] or drawn)[0]
    is_signal = isinstance(main.source, Pulses)

    swept = False
    for index, grid in _grids(experiment):
        for chosen in _of_grid(grid, index, is_signal):
            swept = swept or chosen.figure is not None
            yield chosen
    if experiment.replicated:  # The rules of a single replicate would mislead, so none is drawn.
        first = points[0]
        if is_signal:
            yield ChosenFigure("signals", pulses.signals(first), first)
        elif not swept:
            yield ChosenFigure("samples", samples(first), first)
        if not swept:
            yield ChosenFigure("spread", studies.spread(first), first)
        yield ChosenFigure("roc", roc(main), main)
        return
    if is_signal:
        yield ChosenFigure("signals", pulses.signals(main), main)
    else:
        yield ChosenFigure("samples", samples(main), main)

    # One more point shows what the sweep changes. More would look much alike.
    other = drawn[-1] if drawn[-1] is not main else drawn[0]
    other = main if experiment.swept_keys == ["seed"] else other
    if is_signal:
        alike = [p for p in points if p.samples_file == main.samples_file]
        alike = [p for p in alike if p.settings.priors == main.settings.priors]
        yield ChosenFigure("threshold_error", pulses.threshold_error(main, alike), main)
    else:
        if other.samples_file != main.samples_file and not other.settings.classifiers:
            yield ChosenFigure("samples", samples(other), other)
        yield from _of_rules(main, True)
        if other.samples_file != main.samples_file or not _same_regions(main, other):
            yield from _of_rules(other, False, other.samples_file != main.samples_file)
    if main.rows("confusion"):
        yield ChosenFigure("confusion", confusion(main), main)
        yield ChosenFigure("roc", roc(main), main)


def _of_rules(
    point: PlottedPoint, is_main: bool, new_samples: bool = True
) -> Iterator[ChosenFigure]:
    trained = point.regions.get("classifiers", {})
    rules = {name: rule for name, rule in point.settings.classifiers.items() if name in trained}
    if not rules:
        return
    yield ChosenFigure("boundaries", boundaries(point), point)
    name = next((name for name in rules if point.rule_values(name, "midpoint").size), None)
    if name is not None and new_samples and len(point.samples.classes) == 2:
        if len(point.samples.features) == 2:
            yield ChosenFigure("projection", fisher.projection(point, name), point, classifier=name)
        if is_main:
            yield ChosenFigure("projected", fisher.projected(point, name), point, classifier=name)


def _grids(experiment: PlottedExperiment) -> list[tuple[int, Grid]]:
    grids = (Grid(experiment, index) for index in range(len(experiment.info.grids)))
    varied = [(index, grid) for index, grid in enumerate(grids) if grid.keys]
    return varied[:MAX_GRIDS] or [(0, PointList(experiment))]


def _of_grid(grid: Grid, index: int, is_signal: bool) -> Iterator[ChosenFigure]:
    experiment, size = grid.experiment, math.prod(grid.shape)
    info = experiment.info
    if is_signal and not experiment.replicated and len(grid.keys) == 1:
        key = grid.keys[0]
        is_threshold = key.name.startswith("classifiers.") and key.name.endswith(".at")
        chosen = varied(grid.given, info.base, info.points)
        points = [PlottedPoint(experiment, point.swept) for point in chosen]
        if len({point.samples_file for point in points}) > 1:
            yield ChosenFigure("variation", pulses.variation(key.name, points), grid=index)
            if size <= MAX_VARIED:
                return
        elif is_threshold and info.size == len(info.points):
            return  # `threshold_error` shows all these points
    # A single run's two points make no curve.
    if size >= (2 if experiment.replicated else 3):
        yield ChosenFigure("sweep", sweep(GridValues(grid, "errors")), grid=index)
        if any(point.loss is not None for point in info.points):
            yield ChosenFigure("sweep_risk", sweep(GridValues(grid, "risk")), grid=index)
        if len(grid.keys) <= 2 and not any(key.is_seed for key in grid.keys):
            yield ChosenFigure("sweep_auc", sweep(GridValues(grid, "auc")), grid=index)
        if experiment.replicated:
            yield ChosenFigure("estimation", studies.estimation(grid), grid=index)


def _same_regions(one: PlottedPoint, other: PlottedPoint) -> bool:
    first, second = (point.regions.get("classifiers", {}) for point in (one, other))
    return first.keys() == second.keys() and all(
        np.array_equal(first[name]["decisions"], second[name]["decisions"]) for name in first
    )
