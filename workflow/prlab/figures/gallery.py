"""The pictures of one experiment, as listed in its figures/index.json.

A picture is a figure once it is saved: its SVG file and what is needed for its caption.

What is drawn follows from the experiment's shape, so any kind may be absent. A half picture is
78 mm wide, and two fit side by side; a full one is as wide as the text, 160 mm.

    kind             width  of      shows
    signals          full   point   traces and histograms of the noise, the pulses and the signal
    categories       full   point   how often each class has each value of the categories
    samples          either point   the samples with covariance ellipses; full with a test set
    class_means      full   point   images: the mean of all samples, and of each class
    scree            full   point   each principal component's share of the variance, and their sum
    principal_plane  either point   the samples in the plane of the first two components
    selection        either point   the features' scores, or a search's criterion over its rounds
    directions       full   point   images: the principal components, or Fisher's directions
    rebuilt          full   point   images: samples from more and more components
    densities        full   sweep   one class: each estimate over the truth, at the drawn points
    posteriors       full   point   one feature: densities, posteriors and risks, with thresholds
    projection       half   point   Fisher's line, the samples projected on it, the threshold point
    projected        half   point   histograms of the classes along Fisher's direction
    regions          either point   each classifier's decision regions, shaded
    boundaries       either point   every classifier's boundary beside the Bayes boundary
    tree             full   point   a decision tree, or its top levels
    training         either point   criteria, losses and likelihoods in the course of training
    confusion        either point   every classifier's confusion matrix
    mistakes         full   point   images: misclassified samples
    refusals         either point   the error of the decided samples against the share refused
    roc              either point   ROC curves; full with a second panel or for several classes
    variation        full   grid    pulses: trace, histogram and ROC for each value of the key
    threshold_error  full   point   pulses: the exact error over the threshold, and measured errors
    sweep            full   grid    the error over the swept keys, beside exact and Bayes errors
    sweep_risk       full   grid    with a loss matrix: the risk over the swept keys
    sweep_auc        full   grid    the area under the ROC curve over the swept keys
    sweep_estimators full   grid    each estimate of the error over one swept key
    estimation       full   grid    the estimators' RMSE against the sample size
    spread           full   point   replicates without a sweep: the error's spread over them

Pictures come in this order, and those of one kind in the order of their points or grids.
`projection`, `projected` and `tree` name their classifier. The caption of one point of a sweep
gives the swept values.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from prlab.text.document import Content
from prlab.text.phrases import Phrases, plain

INDEX = "index.json"
MAX_GRIDS = 20  # of a sweep, that get figures
KINDS = (
    "signals",
    "categories",
    "samples",
    "class_means",
    "scree",
    "principal_plane",
    "selection",
    "directions",
    "rebuilt",
    "densities",
    "posteriors",
    "projection",
    "projected",
    "regions",
    "boundaries",
    "tree",
    "training",
    "confusion",
    "mistakes",
    "refusals",
    "roc",
    "variation",
    "threshold_error",
    "sweep",
    "sweep_risk",
    "sweep_auc",
    "sweep_estimators",
    "estimation",
    "spread",
)


class Picture(NamedTuple):
    kind: str
    file: str  # the SVG's path: its name in the index, and under the folder given to `read`
    point: str | None  # the point's name, for a picture of one point
    grid: int | None  # an index into the experiment's grids, for a picture over a sweep
    classifier: str | None
    caption: str  # a key of figures.yaml
    values: dict[str, Any]  # for that template; `notes` are keys of further sentences
    half: bool = False


def write(folder: Path, pictures: Iterable[Picture]) -> None:
    ordered = sorted(pictures, key=lambda picture: KINDS.index(picture.kind))
    text = json.dumps([picture._asdict() for picture in ordered], ensure_ascii=False, indent=1)
    (folder / INDEX).write_text(text + "\n", encoding="utf-8")


def read(folder: str | Path) -> list[Picture]:
    """The pictures in results/NAME/figures, in the order in which to present them."""
    entries = json.loads(Path(folder, INDEX).read_bytes())
    return [Picture(**entry | {"file": str(Path(folder, entry["file"]))}) for entry in entries]


def caption(picture: Picture, language: str, beside: Picture | None = None) -> tuple[Content, ...]:
    """Whole sentences about a picture, or about it and the half picture `beside` it."""
    say = Phrases(language, "figures")

    def sentences(of: Picture) -> tuple[Content, ...]:
        keys = [of.caption, *of.values.get("notes", [])]
        return say.sentences(say(key, **of.values) for key in keys)

    def place(of: Picture) -> tuple[Content, ...]:
        return say("where", **of.values) if of.values.get("where") else ()

    if beside is None:
        return say.sentences([sentences(picture), place(picture)])
    if sentences(beside) != sentences(picture):
        return say("pair", left=caption(picture, language), right=caption(beside, language))
    places = say("places", left=picture.values["where"], right=beside.values["where"])
    return say.sentences([sentences(picture), places])


def write_captions(folder: Path, language: str) -> None:
    """For `snakemake --report`: each caption as reStructuredText in which no character is markup,
    between the marks that report/figure.rst looks for."""
    entries = []
    for picture in read(folder):
        text = " ".join(plain(caption(picture, language)).split())
        escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
        entries.append(f"[{Path(picture.file).stem}]\n{escaped}\n[end]\n")
    (folder / "captions.rst").write_text("".join(entries), encoding="utf-8")
