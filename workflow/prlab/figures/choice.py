"""Which figures an experiment gets. That follows from its shape, never from its name."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from prlab.figures import fisher, pulses, studies
from prlab.figures.confusion import confusion
from prlab.figures.gallery import MAX_GRIDS
from prlab.figures.grids import Cases, Grid, GridValues
from prlab.figures.roc import roc
from prlab.figures.samples import boundaries, samples
from prlab.figures.scene import Experiment, Scene
from prlab.figures.sheet import Sheet
from prlab.figures.sweeps import sweep
from prlab.settings.outline import MAX_VARIED, varied
from prlab.sources.pulses import Pulses

OVERALL = {"class": ""}


class Drawing(NamedTuple):
    kind: str
    sheet: Sheet | None  # None where the results turned out to give nothing to draw
    scene: Scene | None = None
    grid: int | None = None
    classifier: str | None = None


def drawings(experiment: Experiment) -> Iterator[Drawing]:
    outline = experiment.outline
    scenes = [Scene(experiment, point) for point in outline["points"]]
    drawn = [scene for scene in scenes if scene.name in outline["drawn"]]
    unswept = [scene for scene in drawn if scene.point.swept == outline["base"]]
    sound = [
        s for s in drawn if all(math.isfinite(r["error"]) for r in s.rows("errors", **OVERALL))
    ]
    main = (unswept or sound or drawn)[0]
    is_signal = isinstance(main.source, Pulses)

    swept = False
    for index, grid in _grids(experiment):
        for drawing in _of_grid(grid, index, is_signal):
            swept = swept or drawing.sheet is not None
            yield drawing
    if experiment.replicated:  # One draw's rules would mislead, and only the first is kept.
        first = scenes[0]
        if is_signal:
            yield Drawing("signals", pulses.signals(first), first)
        elif not swept:
            yield Drawing("samples", samples(first), first)
        if not swept:
            yield Drawing("spread", studies.spread(first), first)
        yield Drawing("roc", roc(main), main)
        return
    if is_signal:
        yield Drawing("signals", pulses.signals(main), main)
    else:
        yield Drawing("samples", samples(main), main)

    # One more point shows what the sweep changes. More would look much alike.
    other = drawn[-1] if drawn[-1] is not main else drawn[0]
    other = main if experiment.results.swept == ["seed"] else other
    if is_signal:
        alike = [s for s in scenes if (s.file, s.point.priors) == (main.file, main.point.priors)]
        yield Drawing("threshold_error", pulses.threshold_error(main, alike), main)
    else:
        if other.file != main.file and not other.point.classifiers:
            yield Drawing("samples", samples(other), other)
        yield from _of_rules(main, True)
        if other.file != main.file or not _same_regions(main, other):
            yield from _of_rules(other, False, other.file != main.file)
    if main.rows("confusion"):
        yield Drawing("confusion", confusion(main), main)
        yield Drawing("roc", roc(main), main)


def _of_rules(scene: Scene, is_main: bool, new_samples: bool = True) -> Iterator[Drawing]:
    trained = scene.regions.get("classifiers", {})
    rules = {name: rule for name, rule in scene.point.classifiers.items() if name in trained}
    if not rules:
        return
    yield Drawing("boundaries", boundaries(scene), scene)
    name = next((name for name in rules if scene.rule(name, "midpoint").size), None)
    if name is not None and new_samples and len(scene.samples.classes) == 2:
        if len(scene.samples.features) == 2:
            yield Drawing("projection", fisher.projection(scene, name), scene, classifier=name)
        if is_main:
            yield Drawing("projected", fisher.projected(scene, name), scene, classifier=name)


def _grids(experiment: Experiment) -> list[tuple[int, Grid]]:
    grids = (Grid(experiment, index) for index in range(len(experiment.outline["grids"])))
    varied = [(index, grid) for index, grid in enumerate(grids) if grid.keys]
    return varied[:MAX_GRIDS] or [(0, Cases(experiment))]


def _of_grid(grid: Grid, index: int, is_signal: bool) -> Iterator[Drawing]:
    experiment, size = grid.experiment, math.prod(grid.shape)
    outline = experiment.outline
    if is_signal and not experiment.replicated and len(grid.keys) == 1:
        key = grid.keys[0]
        is_threshold = key.name.startswith("classifiers.") and key.name.endswith(".at")
        points = varied(grid.given, outline["base"], outline["points"])
        scenes = [Scene(experiment, point) for point in points]
        if len({scene.file for scene in scenes}) > 1:
            yield Drawing("variation", pulses.variation(key.name, scenes), grid=index)
            if size <= MAX_VARIED:
                return
        elif is_threshold and outline["size"] == len(outline["points"]):
            return  # `threshold_error` shows all these points
    # A single run's two points make no curve.
    if size >= (2 if experiment.replicated else 3):
        yield Drawing("sweep", sweep(GridValues(grid, "errors")), grid=index)
        if any(point.loss is not None for point in outline["points"]):
            yield Drawing("sweep_risk", sweep(GridValues(grid, "risk")), grid=index)
        if len(grid.keys) <= 2 and not any(key.is_seed for key in grid.keys):
            yield Drawing("sweep_auc", sweep(GridValues(grid, "auc")), grid=index)
        if experiment.replicated:
            yield Drawing("estimation", studies.estimation(grid), grid=index)


def _same_regions(one: Scene, other: Scene) -> bool:
    first, second = (scene.regions.get("classifiers", {}) for scene in (one, other))
    return first.keys() == second.keys() and all(
        np.array_equal(first[name]["decisions"], second[name]["decisions"]) for name in first
    )
