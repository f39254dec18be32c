"""The chapter that any experiment gets. Written chapters may use its `PARTS` too."""

from collections.abc import Callable

from prlab.chapters.page import Part
from prlab.report.content import (
    answers,
    estimates,
    measures,
    methods,
    performance,
    setting,
    sources,
    steps,
    sweeps,
)
from prlab.report.content.context import ChapterContext
from prlab.text.document import Block, Content, Note

PARTS: dict[Part, Callable[[ChapterContext], list[Block]]] = {
    "source": sources.source,
    "signal": estimates.signal,
    "errors": performance.errors,
    "operating_points": performance.operating_points,
    "predictions": performance.predictions,
    "failures": sweeps.failures,
}
OF_STEPS = {"scree", "principal_plane", "selection", "directions", "rebuilt"}


def chapter(context: ChapterContext, finding: Content) -> list[Block]:
    """A section that comes to nothing is dropped later."""
    return [
        Note(finding),
        context.heading("setting"),
        *sources.source(context),
        *setting.conditions(context),
        *sweeps.axes(context),
        *context.figures({"categories", "samples", "signals"}),
        *answers.answer_key(context),
        context.heading("estimates"),
        *estimates.estimates(context),
        *context.figures({"class_means"}),
        *measures.class_distances(context),
        *sweeps.estimators(context),
        *context.figures({"estimation"}),
        context.heading("steps"),
        *steps.shared(context),
        *context.figures(OF_STEPS, every_point=True),
        context.heading("methods"),
        *methods.methods(context),
        *context.figures({"projection", "projected"}),
        *context.figures({"densities", "posteriors", "regions"}, every_point=True),
        *context.figures({"boundaries", "tree", "training"}),
        *measures.density_errors(context),
        context.heading("sweep"),
        *context.figures({"variation", "sweep", "sweep_risk", "sweep_auc", "sweep_estimators"}),
        *sweeps.overview(context),
        *sweeps.risks(context),
        context.heading("errors"),
        *sweeps.failures(context),
        *performance.errors(context),
        *measures.estimators(context),
        *performance.bounds(context),
        *performance.risks(context),
        *performance.paired_losses(context),
        *sweeps.paired_errors(context),
        *context.figures({"threshold_error", "spread"}),
        *performance.confusion(context),
        *context.figures({"confusion", "mistakes"}),
        *measures.metrics(context),
        *measures.times(context),
        context.heading("refusals"),
        *measures.refusals(context),
        *context.figures({"refusals"}),
        context.heading("roc"),
        *context.figures({"roc"}),
        *performance.areas(context),
        *performance.paired_areas(context),
        *performance.operating_points(context),
        context.heading("predictions"),
        *performance.predictions(context),
        *measures.point_distances(context),
    ]
