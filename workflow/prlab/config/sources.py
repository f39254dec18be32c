"""The settings of the three sources of samples."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from prlab.config.values import (
    Chance,
    Column,
    Count,
    Name,
    Natural,
    Positive,
    Real,
    Settings,
    Vector,
    one_of,
    remembered,
)
from prlab.settings.point import Draw, in_class_order

MAX_FEATURES = 2_000
MAX_CLASSES = 1_000

_Matrix = list[Vector] | Real
_Counts = dict[Name, Count] | Count
Counts = Annotated[_Counts, one_of(_Counts, dict)]
_Paths = dict[Name, Name] | Name
Paths = Annotated[_Paths, one_of(_Paths, dict)]
_Kept = dict[Name, Name] | list[Name]
Kept = Annotated[_Kept, one_of(_Kept, dict)]
_Marks = list[Name] | Name
Marks = Annotated[_Marks, one_of(_Marks, list)]


class GaussianClass(Settings):
    mean: Vector = Field(description="A list, or a number for one feature.")
    cov: Annotated[_Matrix, one_of(_Matrix, list)] = Field(
        1.0, description="A matrix, a list of variances, or one variance for all features."
    )

    @property
    def mean_vector(self) -> list[float]:
        return self.mean if isinstance(self.mean, list) else [self.mean]

    @cached_property
    def stored_cov(self) -> list[Any]:
        """The matrix, or for many features without correlations just the variances."""
        if isinstance(self.cov, list) and any(isinstance(row, list) for row in self.cov):
            return self.cov
        variances = self.cov if isinstance(self.cov, list) else [self.cov] * len(self.mean_vector)
        return variances if len(variances) > 10 else np.diag(np.array(variances)).tolist()

    @model_validator(mode="after")
    def _is_a_covariance(self) -> Self:
        size = len(self.mean_vector)
        if not 1 <= size <= MAX_FEATURES:
            raise ValueError(f"mean: has {size:,} entries; it may have 1 to {MAX_FEATURES:,}")
        rows = self.stored_cov
        widths = {len(row) if isinstance(row, list) else None for row in rows}
        if len(rows) != size or widths not in ({size}, {None}):
            raise ValueError(f"cov: should be {size} × {size}, as the mean has {size} entries")
        cov = np.array(rows)
        variances = cov.diagonal() if cov.ndim == 2 else cov
        if variances.min() <= 0:
            raise ValueError("cov: is not positive definite")
        if cov.ndim == 2:  # judged on the correlations, so that the features' units play no part
            correlations = cov / np.sqrt(variances) / np.sqrt(variances)[:, None]
            if np.abs(correlations - correlations.T).max() > 1e-12:
                raise ValueError("cov: is not symmetric")
            if np.linalg.eigvalsh(correlations)[0] < 1e-14:
                raise ValueError("cov: is not positive definite")
        return self


class Gaussian(Settings):
    """Normally distributed classes."""

    classes: dict[Name, Annotated[GaussianClass, remembered()]] = Field(
        min_length=2, max_length=MAX_CLASSES
    )
    train: Counts = Field(50, description="Training samples per class, or by class name.")
    test: Counts = Field(100, description="Test samples per class, or by class name.")

    def counts(self, split: str) -> list[int]:
        given = getattr(self, split)
        if isinstance(given, dict):
            return in_class_order(split, given, list(self.classes))
        return [given] * len(self.classes)

    @model_validator(mode="after")
    def _classes_agree(self) -> Self:
        sizes = {len(each.mean_vector): name for name, each in self.classes.items()}
        if len(sizes) > 1:
            found = ", ".join(f"{size} in '{name}'" for size, name in sizes.items())
            raise ValueError(f"classes: the means differ in their number of entries: {found}")
        for split in ("train", "test"):
            if any(self.counts(split)) and not all(self.counts(split)):
                raise ValueError(f"{split}: give samples to every class, or 0 to all")
        if not any(self.counts("train") + self.counts("test")):
            raise ValueError("train: is 0 and so is test, which leaves no samples")
        return self

    def draw(self) -> Draw:
        means = [each.mean_vector for each in self.classes.values()]
        return {
            "source": "gaussian",
            "classes": list(self.classes),
            "features": [f"x{i + 1}" for i in range(len(means[0]))],
            "means": means,
            "covs": [each.stored_cov for each in self.classes.values()],
            "priors": [1 / len(means)] * len(means),
            "train": self.counts("train"),
            "test": self.counts("test"),
        }


class Pulses(Settings):
    """The signal s = amplitude · f + noise, where the pulse f is 0 or 1."""

    amplitude: Real = 5.0
    p0: Chance = Field(0.4, description="The probability that there is no pulse.")
    noise_mean: Real = 0.0
    noise_sd: Positive = Field(1.0, description="The noise's standard deviation.")
    samples: Natural = 1_000_000

    def draw(self) -> Draw:
        return {
            "source": "pulses",
            "classes": ["0", "1"],
            "features": ["s"],
            "means": [[self.noise_mean], [self.noise_mean + self.amplitude]],
            "covs": [[[self.noise_sd**2]]] * 2,
            "priors": [self.p0, 1 - self.p0],
            **self.model_dump(),
        }


class Files(Settings):
    """Samples from your own files."""

    train: Paths = Field(description="One labelled file, or a file for each class by its name.")
    test: Paths | None = None
    label: Column | None = Field(None, description="A name or position; default: the last column.")
    features: list[Column] | None = Field(None, min_length=1, description="Default: the rest.")
    header: bool | None = None
    separator: Name | None = None
    decimal: Literal[".", ","] | None = None
    encoding: Name | None = None
    sheet: Column | None = None
    variable: Name | None = None
    samples_in: Literal["rows", "columns"] | None = None
    test_sheet: Column | None = None
    test_variable: Name | None = None
    test_label: Column | None = None
    classes: Kept | None = Field(
        None, description="The labels to keep, as spelled here. A mapping also renames them."
    )
    missing: Marks = Field([], description="Further marks of a missing value.")
    skip: Count = Field(0, description="The lines to pass over at the top of each file.")

    @model_validator(mode="after")
    def _keeps_two_classes(self) -> Self:
        names = self.classes.values() if isinstance(self.classes, dict) else self.classes
        if names is not None and not 2 <= len(set(names)) <= MAX_CLASSES:
            raise ValueError(f"classes: should name 2 to {MAX_CLASSES:,} different classes")
        return self

    def draw(self) -> Draw:
        return {"source": "files", "options": self.model_dump(exclude_defaults=True)}


class DrawStep(Settings):
    """One step of a MATLAB script: numbers to skip, or one class's samples."""

    randn: Count | None = Field(None, description="Skip this many normals.")
    rand: Count | None = Field(None, description="Skip this many uniforms.")
    train: Name | None = Field(None, description="Draw this class's training samples.")
    test: Name | None = Field(None, description="Draw this class's test samples.")
    among: list[Natural] | None = Field(
        None, description="The script drew the class at each of these sizes in turn."
    )

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if len(self.model_fields_set - {"among"}) != 1:
            raise ValueError("a step has exactly one of randn, rand, train and test")
        if self.among and not (self.train or self.test):
            raise ValueError("among: goes with train or test")
        return self


_Step = DrawStep | Literal["noise", "pulses"]
ScriptStep = Annotated[_Step, one_of(_Step, dict)]
