"""The multilayer perceptron, trained by scikit-learn's backpropagation."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np

from prlab.classifiers.base import Outcome, ProbabilisticClassifier
from prlab.classifiers.one_set import OneSetClassifier, fitted, scales
from prlab.errors import InputError
from prlab.external.seeds import seed_of_fit
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_choice, check_count, check_number, check_share

Activation = Literal["tanh", "sigmoid", "relu"]
Solver = Literal["sgd", "adam"]
RATES = {"sgd": 0.1, "adam": 0.01}
MAX_UNITS = 10_000
# Training stops when the loss has not fallen by TOLERANCE for PATIENCE epochs.
TOLERANCE, PATIENCE = 1e-4, 25


@dataclass
class MLP(OneSetClassifier, ProbabilisticClassifier):
    """Layers of hidden units on the standardized features, fitted to the least cross-entropy."""

    from_problem: ClassVar[tuple[str, ...]] = ("priors", "loss", "seed")

    hidden: list[int] | int = 10  # the units of the hidden layer, or of each of several
    activation: Activation = "tanh"
    solver: Solver = "sgd"
    rate: float | None = None  # default: 0.1 for sgd, 0.01 for adam
    momentum: float = 0.9  # of sgd
    batch: int = 200  # the samples of one step; 1 is sample by sample
    epochs: int = 500  # at most
    penalty: float = 0.0  # weight decay; scikit-learn's alpha
    seed: int = 0  # for the first weights and the order of the samples

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        layers = np.ravel(np.array(options["hidden"], object)).tolist()
        for units in layers or [0]:
            check_count("hidden", units)
        if sum(layers) > MAX_UNITS:
            raise InputError(f"`hidden` is past its limit of {MAX_UNITS:,} units")
        check_choice("activation", options["activation"], Activation)
        check_choice("solver", options["solver"], Solver)
        if options["rate"] is not None:
            check_number("rate", options["rate"])
        check_share("momentum", options["momentum"])
        check_count("batch", options["batch"])
        check_count("epochs", options["epochs"])
        check_number("penalty", options["penalty"], may_be_zero=True)

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 0.06 + training * (1 + features / 50) * 3e-4

    @property
    def depends_on_scale(self) -> bool:
        return False

    def train(self, groups: Groups) -> Self:
        from sklearn.neural_network import MLPClassifier

        samples, labels = self.rows_and_labels(groups)
        self.shifts_ = self.prior_shifts(groups)
        self.centre_, self.scales_ = samples.mean(axis=0), scales(samples)
        network = MLPClassifier(
            np.ravel(self.hidden).tolist(),
            "logistic" if self.activation == "sigmoid" else self.activation,
            solver=self.solver,
            learning_rate_init=self.rate or RATES[self.solver],
            momentum=self.momentum,
            nesterovs_momentum=False,
            batch_size=min(self.batch, len(samples)),
            max_iter=self.epochs,
            alpha=self.penalty,
            tol=TOLERANCE,
            n_iter_no_change=PATIENCE,
            random_state=seed_of_fit(self.seed, samples),
        )
        self.network_ = fitted(network, (samples - self.centre_) / self.scales_, labels)
        return self

    def classify(self, samples: Array) -> Outcome:
        shares = np.empty((0, len(self.classes_)))
        if len(samples):
            shares = self.network_.predict_proba((samples - self.centre_) / self.scales_)
        support = (np.log(shares.clip(np.finfo(float).tiny)) + self.shifts_).T
        return Outcome(self.least_risk(support), support)

    def describe_fit(self) -> dict[str, Array]:
        network = self.network_
        found = {"epochs_run": network.n_iter_, "converged": network.n_iter_ < self.epochs}
        found["loss_curve"] = network.loss_curve_
        for layer, (w, b) in enumerate(zip(network.coefs_, network.intercepts_, strict=True), 1):
            found[f"layer_{layer}"] = np.vstack([w, b])  # a column for each unit, its bias last
        return {name: np.asarray(value) for name, value in found.items()}
