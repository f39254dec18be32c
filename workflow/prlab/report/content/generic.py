"""The sections that any experiment's chapter is made of, and which of them a teacher expects."""

from collections.abc import Callable
from typing import NamedTuple

from prlab.chapters.page import Part
from prlab.report.content import (
    answers,
    estimates,
    findings,
    measures,
    methods,
    performance,
    setting,
    sources,
    steps,
    sweeps,
)
from prlab.report.content.context import ChapterContext
from prlab.report.content.inline import WHOLE
from prlab.sources.pulses import Pulses
from prlab.text.document import Block, Note

# For written chapters.
PARTS: dict[Part, Callable[[ChapterContext], list[Block]]] = {
    "source": sources.source,
    "signal": estimates.signal,
    "errors": performance.errors,
    "operating_points": performance.operating_points,
    "predictions": performance.predictions,
    "failures": sweeps.failures,
}
OF_STEPS = {"scree", "principal_plane", "selection", "directions", "rebuilt"}
OF_SWEEPS = {"variation", "sweep", "sweep_risk", "sweep_auc", "sweep_estimators"}
MAX_DRAWN_CLASSES = 26  # in a confusion matrix that can still be read
USUAL_FALSE_ALARM = 0.05


class Section(NamedTuple):
    heading: str
    write: Callable[[ChapterContext], list[Block]]


def _samples(context: ChapterContext) -> list[Block]:
    # Of pictures, the class means say more than a cloud of dots.
    kinds = {"class_means"} if context.base.about.get("image") else {"categories", "samples"}
    return [
        *sources.source(context),
        *setting.conditions(context),
        *sweeps.axes(context),
        *context.figures({*kinds, "signals"}),
    ]


def _estimates(context: ChapterContext) -> list[Block]:
    return [
        *estimates.estimates(context),
        *sweeps.estimators(context),
        *context.figures({"estimation"}),
    ]


def _steps(context: ChapterContext) -> list[Block]:
    has_text = steps.shared(context)
    return has_text and [*has_text, *context.figures(OF_STEPS, every_point=True)]


def _classifiers(context: ChapterContext) -> list[Block]:
    of_own_steps = [] if steps.shared(context) else context.figures(OF_STEPS, every_point=True)
    rules = context.figures({"densities", "posteriors", "regions"}, every_point=True)
    # Along one feature, the boundaries are those of the rules that have no posteriors.
    is_new = not rules or len(context.base.features) == 1
    return [
        *methods.methods(context),
        *of_own_steps,
        *rules,
        *context.figures({"boundaries"} if is_new else ()),
        *measures.density_errors(context),
    ]


def _sweep(context: ChapterContext) -> list[Block]:
    blocks = [*context.figures(OF_SWEEPS), *sweeps.overview(context), *sweeps.risks(context)]
    finding = context.paragraph(findings.summary(context)) if context.swept else []
    return blocks and [*finding, *blocks, *measures.estimators(context)]


def _errors(context: ChapterContext) -> list[Block]:
    blocks = context.at_each_point(performance.errors)
    # The finding has the one risk that a file's only classifier has.
    says_risk = (
        context.is_of_file and not context.swept and len(context.base.settings.classifiers) == 1
    )
    return blocks and [
        *([] if context.swept else context.paragraph(findings.summary(context))),
        *blocks,
        *([] if context.swept else measures.estimators(context)),
        *performance.bounds(context),
        *([] if says_risk else context.at_each_point(performance.risks)),
        *context.figures({"threshold_error", "spread"}),
    ]


def _confusion(context: ChapterContext) -> list[Block]:
    is_drawn = WHOLE < len(context.base.classes) <= MAX_DRAWN_CLASSES
    drawn = context.figures({"confusion"} if is_drawn else ())
    return [
        *(drawn or context.at_each_point(performance.confusion)),
        *context.figures({"mistakes"}),
    ]


def _comparison(context: ChapterContext) -> list[Block]:
    return [
        *context.at_each_point(performance.paired_losses),
        *sweeps.paired_errors(context),
        *context.at_each_point(performance.paired_areas),
    ]


def _refusals(context: ChapterContext) -> list[Block]:
    return [*measures.refusals(context), *context.figures({"refusals"})]


def _roc(context: ChapterContext) -> list[Block]:
    return [*context.figures({"roc"}), *context.at_each_point(performance.areas)]


def _predictions(context: ChapterContext) -> list[Block]:
    parts = (performance.predictions, measures.point_distances)
    return [block for part in parts for block in context.at_each_point(part)]


SECTIONS = {
    "summary": Section("", lambda context: [Note(findings.summary(context))]),
    "samples": Section("setting", _samples),
    "estimates": Section("estimates", _estimates),
    "distances": Section("estimates", lambda c: c.at_each_point(measures.class_distances)),
    "steps": Section("steps", _steps),
    "classifiers": Section("methods", _classifiers),
    "sweep": Section("results", _sweep),
    "errors": Section("results", _errors),
    "confusion": Section("results", _confusion),
    "metrics": Section("results", lambda context: context.at_each_point(measures.metrics)),
    "comparison": Section("results", _comparison),
    "times": Section("results", measures.times),
    "refusals": Section("refusals", _refusals),
    "roc": Section("roc", _roc),
    "operating_points": Section("roc", lambda c: c.at_each_point(performance.operating_points)),
    "predictions": Section("predictions", _predictions),
    "answers": Section("answers", answers.answer_key),
}


def usual_sections(context: ChapterContext) -> list[str]:
    """Any that is not named here is shown wherever it has something to show."""
    point, settings = context.base, context.base.settings
    is_signal, classes = isinstance(point.source, Pulses), len(point.classes)
    is_plain = not settings.classifiers and not settings.steps
    # In a sweep, its own table has the errors, and one point is no more telling than another.
    is_detailed = not context.swept or bool(context.experiment.info.detailed) or is_signal
    has_distances = any(row.has("distance") for row in point.rows("predictions"))
    has_users = bool(estimates.users(context)) and not context.replicated
    is_wanted = {
        "summary": False,
        "estimates": is_plain or is_signal or classes == 1 or has_users,
        "distances": is_plain or has_distances,
        "errors": is_detailed,
        "confusion": is_detailed or bool(point.about.get("image")),
        "metrics": is_detailed and classes <= WHOLE and not is_signal,
        "comparison": context.replicated and not context.swept,
        "roc": (is_detailed and classes == 2) or settings.positive is not None,
        "operating_points": is_signal or settings.false_alarm != USUAL_FALSE_ALARM,
    }
    return [name for name in SECTIONS if is_wanted.get(name, True)]


def warnings(context: ChapterContext) -> list[Block]:
    """What no choice of sections may hide."""
    return sweeps.failures(context)


def spare_tables(context: ChapterContext) -> list[Block]:
    """Those that a figure or a sentence stands in for, which a text may still place."""
    return [
        *context.at_each_point(performance.risks),
        *context.at_each_point(performance.confusion),
        *estimates.frequencies(context),
    ]
