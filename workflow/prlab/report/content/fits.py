"""What training found, beyond a linear or quadratic equation. It goes by the quantities in
rules.csv, and takes each that it shows out of `numbers`."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import LEADING, WHOLE, chance, leading
from prlab.report.content.setting import MAX_MATRICES
from prlab.results.features import Question, categories, question, seen_by
from prlab.results.reader import PointResults
from prlab.text.document import Block, Bullets, Content, Formula, Math
from prlab.text.phrases import MISSING, Phrases, number

MAX_LISTED = 16  # steps or leaves


@dataclass
class Fit:
    context: ChapterContext
    point: PointResults
    name: str
    numbers: dict[str, Any]

    @property
    def say(self) -> Phrases:
        return Phrases(self.context.language, "fits")

    def take(self, *beginnings: str) -> dict[str, Any]:
        names = [name for name in self.numbers if name.startswith(beginnings)]
        return {name: self.numbers.pop(name) for name in names}

    def table(self, key: str, lines: list[Line], stub: int = 1, **values: Any) -> list[Block]:
        file = self.context.file("rules.csv")
        rest = self.context.say("legend.first_rows", file=file) if lines[MAX_ROWS:] else ()
        name = self.context.names.in_sentence(self.name)
        caption = self.say(f"captions.{key}", name=name, **values), rest, self.context.here()
        return self.context.table(f"{key}/{self.name}", lines[:MAX_ROWS], *caption, stub=stub)


def blocks(fit: Fit) -> list[Block]:
    shown = [show for quantity, show in SHOWN_BY.items() if quantity in fit.numbers]
    has_units = fit.take("standardized") and set(shown) - {_kept, _network}
    units = fit.context.paragraph(fit.say("standardized") if has_units else ())
    return [block for show in shown for block in show(fit)] + units


def _corrections(fit: Fit) -> list[Block]:
    found = fit.take("steps", "converged", "curve_steps", "criterion_curve", "wrong_curve", "path")
    key = "converged" if found["converged"] else "stopped"
    wrong = min(found["wrong_curve"])
    if "inseparable" in fit.numbers and not found["converged"]:  # it ends on its last weights
        key = "inseparable" if fit.numbers["inseparable"] else "undecided"
        wrong = found["wrong_curve"][-1]
    fit.take("inseparable")
    text = fit.say(f"corrections.{key}", steps=found["steps"], wrong=wrong)
    lines: list[Line] = [
        {
            "step": number(step),
            Math(("bold(w)^top",)): leading([weights[:-1]]),
            Math(("w_0",)): number(weights[-1]),
            "wrong": number(found["wrong_curve"][step]),
            Math(("J_p",)): number(found["criterion_curve"][step]),
        }
        for step, weights in enumerate(found.get("path", []))
        if found["steps"] <= MAX_LISTED and len(fit.point.features) <= LEADING
    ]
    return fit.context.paragraph(text) + fit.table("path", lines)


def _separation(fit: Fit) -> list[Block]:
    return fit.context.paragraph(fit.say("separated") if fit.numbers.pop("separated") else ())


def _coefficients(fit: Fit) -> list[Block]:
    found = fit.take("coefficients")
    values, errors = found["coefficients"], found.get("coefficients_se")
    lines: list[Line] = []
    for j, value in enumerate(values[: MAX_ROWS + 1]):
        term = seen_by(fit.point, fit.context.names, fit.name, j - 1) if j else fit.say("intercept")
        lines.append({"term": term, "coefficient": number(value, ".5g")})
        if errors and errors[j]:
            z = value / errors[j]
            test = {"z": number(z, ".2f"), "p": chance(math.erfc(abs(z) / math.sqrt(2)))}
            lines[-1] |= {"se": number(errors[j], ".4g")} | test
    first, second = fit.point.classes
    return fit.table("wald" if errors else "coefficients", lines, first=first, second=second)


def _support_vectors(fit: Fit) -> list[Block]:
    found = fit.take("support_", "converged", "multipliers", "gamma_used", "margin_width")
    sentences = [fit.say("svm.count", count=found["support_vectors"])]
    sentences += [
        fit.say(f"svm.{k}", value=found[k]) for k in ("gamma_used", "margin_width") if k in found
    ]
    sentences += [] if found["converged"] else [fit.say("svm.stopped")]
    lines: list[Line] = []
    is_short = found["support_vectors"] <= MAX_ROWS and len(fit.point.features) <= LEADING
    if is_short and "multipliers" in found and fit.point.samples_file and not categories(fit.point):
        groups = zip(fit.point.classes, fit.point.samples.splits["train"], strict=True)
        samples = [(label, x) for label, group in groups for x in group[0].tolist()]
        for row, alpha in zip(found["support_rows"], found["multipliers"], strict=True):
            label, x = samples[int(row) - 1]
            own: Line = {
                Math(("bold(x)_j^top",)): leading([x]),
                Math(("alpha_j",)): number(alpha, ".4g"),
            }
            lines.append({"class": label, **own})
    return fit.context.paragraph(*sentences) + fit.table("support", lines)


def _tree(fit: Fit) -> list[Block]:
    nodes, say = fit.take("leaves", "levels", "node_"), fit.say

    def answer(asked: Question, goes_left: bool) -> Content:
        kind = "number" if asked.value is None else "binary" if asked.other else "category"
        return say(f"tree.{kind}.{'left' if goes_left else 'right'}", **asked._asdict())

    def rules(at: int, answers: list[Content]) -> Iterator[Content]:
        if feature := int(nodes["node_feature"][at]):
            asked = question(
                fit.point, fit.context.names, fit.name, feature - 1, nodes["node_cut"][at]
            )
            for side in ("left", "right"):
                child = int(nodes[f"node_{side}"][at]) - 1
                yield from rules(child, [*answers, answer(asked, side == "left")])
        else:
            label = fit.point.classes[int(nodes["node_decision"][at]) - 1]
            counts = {key: nodes[f"node_{key}"][at] for key in ("count", "wrong")}
            tests = tuple(piece for each in answers for piece in (say("tree.and"), each))[1:]
            yield say("tree.rule" if answers else "tree.root", tests=tests, label=label, **counts)

    size = say("tree.size", leaves=nodes["leaves"], levels=nodes["levels"])
    if nodes["leaves"] > MAX_LISTED:
        return fit.context.paragraph(size, say("tree.rest", file=fit.context.file("rules.csv")))
    return [*fit.context.paragraph(size, say("tree.rules")), Bullets(list(rules(0, [])))]


def _network(fit: Fit) -> list[Block]:
    found, layers = fit.take("epochs_run", "converged", "loss_curve"), fit.take("layer_")
    key = "converged" if found["converged"] else "stopped"
    text = fit.say(f"mlp.{key}", epochs=found["epochs_run"], loss=found["loss_curve"][-1])
    matrices = (
        Formula(Math((f"W_{layer} = ", leading(weights))))
        for layer, weights in enumerate(layers.values(), 1)
    )
    if any(max(len(weights), len(weights[0])) > WHOLE for weights in layers.values()):
        return fit.context.paragraph(text)
    where = fit.say("mlp.layers"), fit.say("mlp.one_output") if len(fit.point.classes) == 2 else ()
    return [*fit.context.paragraph(text, *where), *matrices]


def _mixtures(fit: Fit) -> list[Block]:
    found = fit.take("bic", "components_", "mixing_", "means_", "cov_", "likelihood_curve_")
    criteria: list[Line] = []
    components: list[Line] = []
    for c, label in enumerate(fit.point.classes[:MAX_MATRICES], 1):
        if "bic" in found:
            each = zip(found["bic_components"], found["bic"][c - 1], strict=False)
            values: Line = {Math(("M = ", number(m))): number(bic, ".1f") for m, bic in each}
            criteria.append({"class": label, **values, "chosen": number(found[f"components_{c}"])})
        for j, weight in enumerate(found[f"mixing_{c}"], 1):
            mean, cov = found[f"means_{c}"][j - 1], found[f"cov_{c}_{j}"]
            components.append(
                {
                    "class": label,
                    "mixture_component": number(j),
                    "weight": number(weight, ".3f"),
                    Math(("bold(mu)",)): leading(mean),
                    Math(("Sigma",)): leading(cov) if len(mean) <= LEADING else MISSING,
                }
            )
    return fit.table("bic", criteria) + fit.table("mixture", components, stub=2)


def _posterior(fit: Fit) -> list[Block]:
    found = fit.take("posterior_")
    lines: list[Line] = [
        {
            "class": label,
            "posterior_mean": leading(found["posterior_means"][c]),
            "posterior_cov": leading(found[f"posterior_cov_{c + 1}"]),
        }
        for c, label in enumerate(fit.point.classes[:MAX_MATRICES])
    ]
    return fit.table("posterior", lines)


def _probabilities(fit: Fit) -> list[Block]:
    found, point = fit.take("categories", "probabilities_"), fit.point
    lines: list[Line] = [
        {"feature": point.features[j], "value": value}
        | {
            (label,): number(own[v], ".4f")
            for label, own in zip(point.classes[:MAX_MATRICES], table, strict=False)
        }
        for j, values in categories(point).items()
        for table in [found[f"probabilities_{j + 1}"]]
        for v, value in enumerate(values[: len(table[0])])
    ]
    return fit.table("probabilities", lines, stub=2)


def _kept(fit: Fit) -> list[Block]:
    found = fit.take("kept", "edited")
    total = sum(row["value"] for row in fit.point.rows("estimates", quantity="count"))
    edited = fit.say("thinning.edited", count=found["edited"]) if "edited" in found else ()
    kept = fit.say("thinning.kept", count=found["kept"], total=total, share=found["kept"] / total)
    return fit.context.paragraph(edited if found.get("edited") != found["kept"] else (), kept)


# Each by the quantity that calls for it.
SHOWN_BY: dict[str, Callable[[Fit], list[Block]]] = {
    "wrong_curve": _corrections,
    "separated": _separation,
    "coefficients": _coefficients,
    "support_vectors": _support_vectors,
    "node_feature": _tree,
    "loss_curve": _network,
    "mixing_1": _mixtures,
    "posterior_means": _posterior,
    "categories": _probabilities,
    "kept_rows": _kept,
}
