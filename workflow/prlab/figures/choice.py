"""Which figures an experiment gets. That follows from its shape, never from its name."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from prlab.chapters import CHAPTERS
from prlab.figures import fisher, images, planes, pulses, steps, studies
from prlab.figures.boundaries import boundaries
from prlab.figures.categories import categories
from prlab.figures.confusion import confusion
from prlab.figures.context import PlottedExperiment, PlottedPoint
from prlab.figures.densities import densities
from prlab.figures.fitted_steps import FittedStep, all_steps
from prlab.figures.gallery import MAX_GRIDS
from prlab.figures.grids import Grid, GridValues, PointList
from prlab.figures.layout import ReportFigure
from prlab.figures.posteriors import posteriors
from prlab.figures.refusals import refusals
from prlab.figures.regions import regions
from prlab.figures.roc import roc
from prlab.figures.samples import samples
from prlab.figures.sweeps import estimators, sweep
from prlab.figures.training import training
from prlab.figures.tree import tree
from prlab.settings.experiment import MAX_VARIED, varied
from prlab.sources.pulses import Pulses

MAX_OVERLAID = 4  # boundaries, beside their panels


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
    by_name = {point.name: point for point in drawn}
    detailed = [by_name[name] for name in info.detailed]
    main = detailed[0] if detailed else main
    is_signal = isinstance(main.source, Pulses)

    swept = False
    for index, grid in _grids(experiment):
        for chosen in _of_grid(grid, index, is_signal):
            swept = swept or chosen.figure is not None
            yield chosen
    if len(main.classes) == 1:
        yield from (ChosenFigure("densities", figure) for figure in densities(drawn))
    if experiment.replicated:  # The rules of a single replicate would mislead, so none is drawn.
        first = points[0]
        if is_signal:
            yield ChosenFigure("signals", pulses.signals(first), first)
        elif not swept:
            yield from _of_samples(first)
        if not swept:
            yield ChosenFigure("spread", studies.spread(first), first)
        yield ChosenFigure("refusals", refusals(main), main)
        yield from (ChosenFigure("roc", roc(point), point) for point in detailed or [main])
        return
    if is_signal:
        alike = [p for p in points if p.samples_file == main.samples_file]
        alike = [p for p in alike if p.settings.priors == main.settings.priors]
        yield ChosenFigure("signals", pulses.signals(main), main)
        yield ChosenFigure("threshold_error", pulses.threshold_error(main, alike), main)
    else:
        yield from _of_single_run(main, drawn, detailed[1:] if detailed else _one_more(main, drawn))
    for point in detailed or [main]:
        if point.rows("confusion"):
            yield ChosenFigure("confusion", confusion(point), point)
            yield ChosenFigure("refusals", refusals(point), point)
            yield ChosenFigure("roc", roc(point), point)


def _one_more(main: PlottedPoint, drawn: list[PlottedPoint]) -> list[PlottedPoint]:
    """A point that shows what the sweep changes. More would look much alike."""
    other = drawn[-1] if drawn[-1] is not main else drawn[0]
    is_alike = other.samples_file == main.samples_file and _same_regions(main, other)
    return [] if is_alike or main.experiment.swept_keys == ["seed"] else [other]


def _of_single_run(
    main: PlottedPoint, drawn: list[PlottedPoint], others: list[PlottedPoint]
) -> Iterator[ChosenFigure]:
    yield from _of_samples(main)
    for file, point in {point.samples_file: point for point in others}.items():
        is_wanted = main.experiment.info.detailed or not point.settings.classifiers
        if is_wanted and file != main.samples_file:
            yield from _of_samples(point)
    yield from _of_steps(main, drawn)
    for point in [main, *others] if len(main.classes) > 1 else []:
        is_main = point is main
        yield from _of_rules(point, is_main, is_main or point.samples_file != main.samples_file)
    for name in main.rules:
        yield ChosenFigure("tree", tree(main, name), main, classifier=name)
    yield ChosenFigure("training", training(main), main)
    if main.samples.image:
        yield ChosenFigure("mistakes", images.mistakes(main), main)


def _of_samples(point: PlottedPoint) -> Iterator[ChosenFigure]:
    point = point.as_samples()
    if point.samples.categories:
        yield ChosenFigure("categories", categories(point), point)
    if plane := planes.of_samples(point):
        yield ChosenFigure("samples", samples(point, plane), point)
    if point.samples.image:
        yield ChosenFigure("class_means", images.class_means(point), point)


def _of_steps(main: PlottedPoint, drawn: list[PlottedPoint]) -> Iterator[ChosenFigure]:
    """Components are shown at the point that keeps most of them, as it has the others' too."""
    fitted = all_steps(main)
    yield ChosenFigure("selection", steps.selection(main, fitted), main)
    plane = planes.of_components(main, fitted)
    if plane and not planes.shows_components(main):
        yield ChosenFigure("principal_plane", samples(main, plane), main)
    alike = (p for p in drawn if p is not main and p.samples_file == main.samples_file)
    choices = [(main, fitted), *((point, all_steps(point)) for point in alike)]
    point, fitted = max(choices, key=lambda choice: _component_count(choice[1]))
    point = point.as_samples()
    yield ChosenFigure("scree", steps.scree(point, fitted), point)
    if point.samples.image:
        for step in fitted:
            yield ChosenFigure("directions", images.directions(point, step), point)
        yield ChosenFigure("rebuilt", images.rebuilt(point, fitted), point)


def _component_count(fitted: list[FittedStep]) -> int:
    return sum(len(step.numbers.get("share", ())) for step in fitted)


def _of_rules(point: PlottedPoint, is_main: bool, new_samples: bool) -> Iterator[ChosenFigure]:
    width = len(point.samples.features)
    is_written = point.experiment.info.chapter in CHAPTERS  # those show the boundaries alone
    if is_written or (is_main and _overlay_says_more(point)):
        yield ChosenFigure("boundaries", boundaries(point), point)
    if not is_written and width == 1:
        yield ChosenFigure("posteriors", posteriors(point), point)
    elif not is_written:
        yield ChosenFigure("regions", regions(point), point)

    name = next((name for name in point.rules if point.rule_values(name, "midpoint").size), None)
    if name and new_samples and len(point.classes) == 2 and not point.samples.categories:
        if width == 2:
            yield ChosenFigure("projection", fisher.projection(point, name), point, classifier=name)
        if is_main:
            yield ChosenFigure("projected", fisher.projected(point, name), point, classifier=name)


def _overlay_says_more(point: PlottedPoint) -> bool:
    """Along one feature it has the rules without posteriors. In the plane it shows how far a few
    smooth boundaries lie apart, which is hard to judge from panel to panel."""
    rules = point.rules.values()
    if len(point.samples.features) == 1:
        return any("posteriors" not in rule for rule in rules)
    are_smooth = all("g" in rule for rule in rules)
    return len(point.samples.features) == 2 and 2 <= len(rules) <= MAX_OVERLAID and are_smooth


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
        errors = GridValues(grid, "errors")
        yield ChosenFigure("sweep", sweep(errors), grid=index)
        if any(point.loss is not None for point in info.points):
            yield ChosenFigure("sweep_risk", sweep(GridValues(grid, "risk")), grid=index)
        if len(grid.keys) <= 2 and not any(key.is_seed for key in grid.keys):
            yield ChosenFigure("sweep_auc", sweep(GridValues(grid, "auc")), grid=index)
        yield ChosenFigure("sweep_estimators", estimators(errors), grid=index)
        if experiment.replicated:
            yield ChosenFigure("estimation", studies.estimation(grid), grid=index)


def _same_regions(one: PlottedPoint, other: PlottedPoint) -> bool:
    def decisions(rule: dict[str, Any]) -> Any:
        return rule.get("own_plane", rule).get("decisions", [])

    return one.rules.keys() == other.rules.keys() and all(
        np.array_equal(decisions(rule), decisions(other.rules[name]))
        for name, rule in one.rules.items()
    )
