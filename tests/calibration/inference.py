"""How often intervals cover and tests reject, on Gaussian classes whose true values are known."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.stats import norm

from prlab import KNN, Bayes, Fisher
from prlab.classifiers.base import Classifier
from prlab.config.loading import load
from prlab.evaluation.measures.areas import auc
from prlab.evaluation.measures.errors import errors
from prlab.evaluation.measures.paired import paired_areas, paired_losses
from prlab.evaluation.setups import Setup, setups_of
from prlab.evaluation.trials import trials
from prlab.theory import rule_auc, rule_errors
from prlab.validation.held_out import held_out
from prlab.validation.splits import Scoring

RULES = {"fisher": {}, "bayes": {}, "knn": {"k": 5}}
LOSS = np.array([[0, 1], [3, 0]])
BATCH = 100


class Case(NamedTuple):
    rows: int  # of the training set, and of the test set
    features: int
    distance: float  # between the two classes' means, in standard deviations
    validation: str = "folds"

    @property
    def means(self):
        return [np.zeros(self.features), np.full(self.features, self.distance / self.features**0.5)]


def run(case, draws, seed, classifiers=RULES, test=None):
    """Each batch's samples, and its trials by classifier, made as a single run makes them."""
    classes = {name: {"mean": mean.tolist()} for name, mean in zip("ab", case.means, strict=True)}
    experiment = {
        "gaussian": {"classes": classes, "train": case.rows // 2, "test": test or case.rows // 2},
        "validation": {"folds": 10, "repeats": 5} if case.validation == "folds" else "loo",
        "classifiers": classifiers,
    }
    (point,) = load({"seed": seed, "experiments": {"x": experiment}}).sweeps["x"].points
    for start in range(0, draws, BATCH):
        ((_, samples),) = point.draw.batches(range(start, min(start + BATCH, draws)))
        found = dict(trials(samples, setups_of([point])))
        # The loss is added afterwards, so that the same rules serve for errors and for risks.
        named = {name: found[Setup(point, name).key] for name in classifiers}
        yield (
            samples,
            {n: t._replace(problem=t.problem._replace(loss=LOSS)) for n, t in named.items()},
        )


def true_values(trial, case, rng):
    """Of the rule that was trained on all training rows. Those of k-NN are from fresh samples."""
    if rule := trial.exact_rule:
        truth = trial.problem.truth
        rates, area = rule_errors(rule, *truth), rule_auc(rule, *truth)
    else:
        shape = (len(trial.splits["test"].decisions), 2000 + 10 * case.rows, case.features)
        a, b = (trial.model.classify(rng.normal(size=shape) + mean) for mean in case.means)
        rates = np.stack([(a.decisions != 0).mean(axis=1), (b.decisions != 1).mean(axis=1)], axis=1)
        low, high = (trial.model.roc_scores(each, 1) for each in (a, b))
        below = (low[..., None] < np.unique(high)).mean(1) + (
            low[..., None] <= np.unique(high)
        ).mean(1)
        area = (below / 2 * (high[..., None] == np.unique(high)).mean(1)).sum(axis=1)
    return {"error": rates.mean(axis=1), "risk": rates @ LOSS.sum(axis=1) / 2, "auc": area}


def intervals(trial):
    """(split, quantity) with the estimate and its limits."""
    for measure in [*errors(trial), *auc(trial.splits, trial.problem)]:
        split, values = measure.keys["split"], measure.values
        if split == "train" or measure.table == "confusion":
            continue
        if measure.table == "auc":
            yield (split, "auc"), [values[name] for name in ("auc", "low", "high")]
        elif not measure.keys["class"]:
            yield (split, "error"), [values[name] for name in ("error", "low", "high")]
            yield (split, "risk"), [values[name] for name in ("risk", "risk_low", "risk_high")]


def coverage(case, draws, seed=0):
    """A row for each classifier, split and quantity. `width` is the mean width over that of a
    normal interval with the estimate's true spread about the true value."""
    rng, found = np.random.default_rng(seed), {}
    for _, batch in run(case, draws, seed):
        for name, trial in batch.items():
            truth = true_values(trial, case, rng)
            for (split, quantity), values in intervals(trial):
                found.setdefault((name, split, quantity), []).append([*values, truth[quantity]])
    for (name, split, quantity), parts in found.items():
        estimate, low, high, true = np.hstack(parts)
        spread = np.sqrt(np.mean((estimate - true) ** 2))
        mistakes = case.rows * np.mean(1 - true if quantity == "auc" else true)
        yield case._asdict() | {
            "classifier": name,
            "split": split,
            "quantity": quantity,
            "coverage": np.mean((low <= true) & (true <= high)),
            "width": np.mean(high - low) / (2 * norm.ppf(0.975) * spread),
            "near_edge": mistakes < 5,
        }


@dataclass
class OnOneFeature(Classifier):
    """A method that sees one feature. On two equally good features it gives equally good rules."""

    method: Classifier
    feature: int

    def train(self, groups):
        own = [group[..., [self.feature]] for group in groups]
        self.rule_ = self.method.untrained(self.classes_).train(own)
        return self

    def classify(self, samples):
        return self.rule_.classify(samples[..., [self.feature]])

    def roc_scores(self, outcome, positive):
        return self.method.roc_scores(outcome, positive)


def equal_pairs(case, draws, seed):
    """Each batch's pairs of classifiers that are equally good, by name, with their splits."""
    cut = case.means[1][0] / 2
    given = {f"x{j}": {"method": "threshold", "feature": j, "at": cut} for j in (1, 2)}
    for samples, batch in run(case, draws, seed, given):
        point, problem = batch["x1"].point, batch["x1"].problem
        yield "thresholds", *({"test": trial.splits["test"]} for trial in batch.values()), problem
        for name, method in {"fisher": Fisher(), "bayes": Bayes(), "knn": KNN(5)}.items():
            models = [OnOneFeature(method, j).untrained(np.array(["a", "b"])) for j in (0, 1)]
            groups = samples.splits["train"]
            tried = held_out(models, groups, point, "cv", Scoring([1]))
            yield name, *({"cv": each.result} for each in tried), problem


def unbalanced_pairs(case, draws, seed):
    """Two cuts with the same weighted error, tested on 19 rows of one class to 1 of the other."""
    middle = case.means[1][0] / 2
    cuts = {str(gap): {"method": "threshold", "at": middle + gap} for gap in (-0.2, 0.2)}
    test = {"a": case.rows - case.rows // 20, "b": case.rows // 20}
    for _, batch in run(case, draws, seed, cuts, test):
        one, other = batch.values()
        splits = ({"test": trial.splits["test"]} for trial in (one, other))
        yield "unbalanced", *splits, one.problem._replace(loss=None)


def noise_pairs(case, draws, seed):
    """On noise, every method has the same error and the same AUC. Their risks differ."""
    for _, batch in run(case, draws, seed):
        for (first, one), (second, other) in combinations(batch.items(), 2):
            yield f"{first}, {second}", one.splits, other.splits, one.problem._replace(loss=None)


def rejections(case, draws, seed=0, pairs=equal_pairs):
    """A row for each pair of classifiers, split and quantity: the share of p-values below 5 %."""
    found = {}
    for name, *pair in pairs(case, draws, seed):
        for test in [*paired_losses(*pair), *paired_areas(*pair)]:
            key = name, test.keys["split"], test.keys["quantity"]
            found.setdefault(key, []).append(test.values["p"])
    for (name, split, quantity), parts in found.items():
        if split != "train":
            named = {"classifier": name, "split": split, "quantity": quantity}
            yield case._asdict() | named | {"rejected": np.mean(np.hstack(parts) < 0.05)}
