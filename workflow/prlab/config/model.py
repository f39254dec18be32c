"""The model of a whole config. It gives the defaults, the checks and the JSON schema."""

import os
import re
import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    WrapValidator,
    create_model,
    field_validator,
    model_validator,
)

from prlab.config.methods import Classifiers, Steps
from prlab.config.options import model_of
from prlab.config.replay import DrawsEntry
from prlab.config.teaching import Answers, ExportSettings
from prlab.config.values import (
    Chance,
    Count,
    Name,
    Natural,
    Real,
    Sample,
    Settings,
    Text,
    Whole,
    as_list,
    one_of,
)
from prlab.settings.experiment import Section
from prlab.sources import SOURCES, source_class
from prlab.sources.base import Source
from prlab.wording import either

FORMATS = ("pdf", "html", "docx")
# An experiment's name is a folder in results/, beside these.
RESERVED = re.compile(r"(report|audit|conclusions|students|readme)\.\w+|logs", re.IGNORECASE)
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


class FoldSettings(Settings):
    """Repeated stratified k-fold cross-validation."""

    folds: Whole = Field(10, ge=2)
    repeats: Whole = Field(5, ge=1, le=10_000)


class BootstrapSettings(Settings):
    """The .632 and .632+ estimates of the error."""

    bootstrap: Whole = Field(200, ge=10, le=100_000, description="The number of bootstrap samples.")


def _as_plan(given: Any, _: Any) -> Any:
    """One way to estimate errors. The name of one that has options stands for its defaults."""
    given = {given: None} if given in ("folds", "bootstrap") else given
    if isinstance(given, dict):
        return (BootstrapSettings if "bootstrap" in given else FoldSettings).model_validate(given)
    if given not in ("loo", "none"):
        raise ValueError(
            f"should be loo, none, {{folds: 10}}, {{bootstrap: 200}} or a list of them, "
            f"not {given!r:.60}"
        )
    return given


def _each_kind_once(plans: list[Any]) -> list[Any]:
    kinds = [plan if isinstance(plan, str) else type(plan) for plan in plans]
    if len(set(kinds)) < len(kinds) or ("none" in kinds and kinds[1:]):
        raise ValueError(
            "may list loo, folds and bootstrap once each. To compare numbers of folds, sweep them"
        )
    return plans


def _each_once(sections: list[str]) -> list[str]:
    if twice := [name for name in sections if sections.count(name) > 1]:
        raise ValueError(f"lists {twice[0]} twice")
    return sections


def _sums_to_one(priors: dict[str, float] | list[float]) -> dict[str, float] | list[float]:
    total = sum(priors.values() if isinstance(priors, dict) else priors)
    if abs(total - 1) > 0.0101:  # three times 0.33 is meant as thirds
        raise ValueError(f"should add up to 1, not {total:g}")
    return priors


_Priors = dict[Name, Chance] | list[Chance]
Priors = Annotated[_Priors, one_of(_Priors, dict), AfterValidator(_sums_to_one)]
Plan = Annotated[FoldSettings | BootstrapSettings | Literal["loo", "none"], WrapValidator(_as_plan)]
_Validation = Annotated[list[Plan], Field(min_length=1), AfterValidator(_each_kind_once)] | Plan
Validation = Annotated[_Validation, one_of(_Validation, list)]
Grid = dict[str, Any]
_Detail = list[Any] | Literal["all"]
Detail = Annotated[_Detail, one_of(_Detail, list)]


_SOURCES: dict[str, Any] = {key: (model_of(source_class(key)) | None, None) for key in SOURCES}
_WithSources: Any = create_model("WithSources", __base__=Settings, **_SOURCES)


class Experiment(_WithSources):
    """One source of samples, and what to do with them."""

    title: Text | None = Field(None, description="The chapter's heading; default: the name.")
    text: Name | None = Field(None, description="A Markdown file with your words for the chapter.")
    sections: Annotated[list[Section], AfterValidator(_each_once)] | None = Field(
        None, description="The chapter's parts, in order."
    )
    detail: Detail = Field([], description="The points of the sweep to show in detail, or all.")
    names: dict[Name, Name] = Field(
        {}, description="What the report calls classes, features, classifiers and swept keys."
    )
    chapter: Name | None = Field(None, description="A written chapter to use, such as lab2.")
    seed: Count = Field(0, description="Default: the top-level seed.")
    rng: Literal["numpy", "matlab"] = "numpy"
    draws: list[DrawsEntry] = Field(
        [], description="With rng: matlab, the order of draws and skips."
    )
    steps: Steps = Field({}, description="What is done to the features first, in this order.")
    classifiers: Classifiers = Field(
        {}, description="Each name with its options. The method is the name unless given."
    )
    priors: Priors | None = Field(None, description="By class name, or in class order.")
    loss: list[list[Real]] | None = Field(None, description="Row: true class; column: decision.")
    positive: Name | None = Field(None, description="The ROC's class; default: the last.")
    false_alarm: Chance = Field(0.05, description="The rate of the Neyman-Pearson point.")
    standardize: bool = Field(False, description="Short for a first step `standardize`.")
    validation: Validation | None = Field(None, description="Default: folds, without a test file.")
    predict: list[Sample] = Field([], description="Points to classify.")
    exact: bool = Field(True, description="False skips the true error of each trained rule.")
    times: bool = Field(False, description="Measure how long training and classifying take.")
    replicates: Natural = Field(1, description="How often to repeat each point on fresh draws.")
    replicate: Natural = Field(1, description="The number of the first replicate.")
    export: ExportSettings | None = Field(None, description="Write the samples in these formats.")
    answers: Answers | None = Field(None, description="Each question's name with its result cell.")
    sweep: Grid | list[Grid] | None = Field(
        None, description="Keys of this experiment with their values, or a list of such grids."
    )

    @property
    def source(self) -> Source:
        return next(source.built for key in SOURCES if (source := getattr(self, key)))

    @model_validator(mode="after")
    def _fits_its_source(self) -> Self:
        if sum(getattr(self, key) is not None for key in SOURCES) != 1:
            raise ValueError(f"needs exactly one source: {either(SOURCES)}")
        is_generated = self.source.design is not None
        if not self.source.is_random and max(self.replicates, self.replicate) > 1:
            raise ValueError(
                "replicates: a file gives no fresh draws; use validation.repeats, or split it at "
                "random with files.split: {test: 0.3}"
            )
        if self.draws and (self.rng != "matlab" or not is_generated):
            raise ValueError("draws: needs generated data and rng: matlab")
        if self.rng == "matlab" and self.seed >= 2**32:
            raise ValueError("seed: MATLAB's seeds lie below 2^32")
        return self


class Report(Settings):
    language: Literal["en", "zh"] = "en"
    formats: Annotated[list[Literal["pdf", "html", "docx"]], BeforeValidator(as_list)] = Field(
        ["pdf", "html"]
    )
    title: Text | None = None
    cover: dict[Name, Text | None] = Field({}, description="Fields to show under the title.")
    text: Name | None = Field(None, description="A Markdown file with your words for the report.")
    program: Annotated[list[Name], BeforeValidator(as_list)] | None = Field(
        None, description="The files that the appendix lists. Default: each program.py."
    )


class Config(Settings):
    """A prlab config."""

    seed: Count = Field(0, description="For every experiment that sets none of its own.")
    report: Report = Field(default_factory=Report)
    claims: Name | None = Field(None, description="A table of printed figures to audit.")
    experiments: dict[Name, Experiment] = Field(
        {}, min_length=1, description="By name. Without this key, the four labs run."
    )

    @field_validator("experiments")
    @classmethod
    def _names_are_folders(cls, experiments: dict[str, Experiment]) -> dict[str, Experiment]:
        folders: dict[str, str] = {}
        for name in experiments:
            if not re.fullmatch(r"\w([\w .&+-]{0,58}[\w+-])?", name):
                raise ValueError(
                    f"'{name}' cannot name a folder. Use up to 60 letters, digits, blanks and "
                    "_ . & + -, beginning with a letter or digit; the key `title` takes any text"
                )
            if RESERVED.fullmatch(name):
                raise ValueError(f"the name '{name}' is taken by another output in results/")
            if os.name == "nt" and WINDOWS_DEVICE.fullmatch(name):
                raise ValueError(f"Windows allows no folder named '{name}': choose another name")
            # Windows and macOS would put these into one folder.
            other = folders.setdefault(unicodedata.normalize("NFKC", name).casefold(), name)
            if other != name:
                raise ValueError(f"'{other}' and '{name}' differ only in case or spelling")
        return experiments
