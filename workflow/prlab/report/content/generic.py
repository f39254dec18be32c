"""The chapter that any experiment gets. Written chapters may use its `PARTS` too."""

from collections.abc import Callable

from prlab.report.content import methods, performance, setting, sweeps
from prlab.report.content.context import Desk
from prlab.text.document import Block, Content, Note

PARTS: dict[str, Callable[[Desk], list[Block]]] = {
    "source": setting.source,
    "signal": setting.signal,
    "errors": performance.errors,
    "areas": performance.areas,
    "operating_points": performance.operating_points,
    "predictions": performance.predictions,
    "failures": sweeps.failures,
}


def chapter(desk: Desk, finding: Content) -> list[Block]:
    """A section that comes to nothing is dropped later."""
    return [
        Note(finding),
        desk.heading("setting"),
        *setting.source(desk),
        *setting.conditions(desk),
        *sweeps.axes(desk),
        *desk.figures({"samples", "signals"}),
        desk.heading("estimates"),
        *setting.estimates(desk),
        *sweeps.estimators(desk),
        *desk.figures({"estimation"}),
        desk.heading("methods"),
        *methods.methods(desk),
        *desk.figures({"projection", "projected", "boundaries"}),
        desk.heading("sweep"),
        *desk.figures({"variation", "sweep", "sweep_risk", "sweep_auc"}),
        *sweeps.overview(desk),
        *sweeps.risks(desk),
        desk.heading("errors"),
        *sweeps.failures(desk),
        *performance.errors(desk),
        *performance.bounds(desk),
        *performance.risks(desk),
        *performance.paired_losses(desk),
        *sweeps.paired_errors(desk),
        *desk.figures({"threshold_error", "spread"}),
        *performance.confusion(desk),
        *desk.figures({"confusion"}),
        desk.heading("roc"),
        *desk.figures({"roc"}),
        *performance.areas(desk),
        *performance.paired_areas(desk),
        *performance.operating_points(desk),
        desk.heading("predictions"),
        *performance.predictions(desk),
    ]
