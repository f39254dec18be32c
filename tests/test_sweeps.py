"""Keys that change together, a sweep of one prior, and the labels of swept values."""

import re
from contextlib import chdir

import numpy as np
import pytest
from scipy.stats import norm
from tests.evaluating import points_of
from tests.folder import Folder

from prlab.errors import InputError
from prlab.figures.context import PlottedExperiment
from prlab.figures.grids import Grid, GridValues
from prlab.text.labels import labels

TWO = {"gaussian": {"classes": {"a": {"mean": 0}, "b": {"mean": 1}}}}
THREE = {"gaussian": {"classes": {name: {"mean": c} for c, name in enumerate("abc")}}}


def swept(experiment, sweep):
    return [list(point.swept.values()) for point in points_of(experiment | {"sweep": sweep})]


def test_zipped_keys_are_one_axis_of_their_grid():
    together = {"gaussian.features": {"from": 2, "to": 3}, "gaussian.train": [10, 20]}
    found = swept(TWO, {"seed": [1, 2], "zip": together})
    assert found == [[1, 2, 10], [1, 3, 20], [2, 2, 10], [2, 3, 20]]


def test_other_grids_show_the_defaults_that_follow_from_the_source():
    grids = [{"gaussian.features": [3]}, {"gaussian.test": [7], "priors.a": [0.2]}]
    assert swept(TWO, grids) == [[3, 100, 0.5], [1, 7, 0.2]]


def test_a_range_of_scipys_parameter_is_not_rounded():
    experiment = {"distributions": {"classes": {"a": {"distribution": "uniform"}}}}
    sweep = {"distributions.classes.a.loc": {"from": 0, "to": 1, "count": 3}}
    assert swept(experiment, sweep) == [[0], [0.5], [1]]


@pytest.mark.parametrize(
    ("priors", "sweep", "expected"),
    [
        (None, {"priors.a": [0.9]}, {"a": 0.9, "b": 0.05, "c": 0.05}),
        ([0.2, 0.6, 0.2], {"priors.a": [0.6]}, {"a": 0.6, "b": 0.3, "c": 0.1}),
        ([0.2, 0.6, 0.2], {"priors.1": [0.6]}, [0.6, 0.3, 0.1]),
        (None, {"zip": {"priors.a": [0.5], "priors.c": [0.4]}}, {"a": 0.5, "b": 0.1, "c": 0.4}),
    ],
)
def test_the_other_classes_share_the_rest_of_the_priors(priors, sweep, expected):
    assert points_of(THREE | {"priors": priors, "sweep": sweep})[0].priors == expected


def test_one_prior_of_a_source_draws_the_classes():
    (point,) = points_of(TWO | {"sweep": {"gaussian.priors.b": [0.25]}})
    assert point.draw.source.design.priors == [0.75, 0.25]


def test_a_files_other_classes_keep_the_proportions_of_their_samples(tmp_path):
    rows = [f"{i * 1.5},{label}" for i, label in enumerate("aaaabbbbbbbbbccc")]
    (tmp_path / "x.csv").write_text("\n".join(["x,label", *rows]))
    files = {"files": {"train": str(tmp_path / "x.csv")}}
    (point,) = points_of(files | {"sweep": {"priors.a": [0.2]}})
    assert point.priors == {"a": 0.2, "b": 0.6, "c": 0.2}


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ({"zip": {"seed": [1, 2], "gaussian.train": [5]}}, "2 for seed, 1 for gaussian.train"),
        ({"zip": [1, 2]}, "sweep.zip: should hold the keys that move together"),
        ({"zip": {"seed": [1]}, "seed": [2]}, "'seed' stands both in `zip` and beside it"),
        ({"priors.a": [1]}, "sweep.priors.a: should be less than 1"),
        ({"priors.d": [0.5]}, "unknown class 'd'"),
        ({"priors.a": [0.5], "priors.b": [0.6]}, "leave nothing for the other classes"),
    ],
)
def test_a_faulty_sweep_gets_a_message(sweep, message):
    with pytest.raises(InputError, match=re.escape(message)):
        swept(THREE, sweep)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([1 / 3, -2, 10**20], ["0.333333", "−2", str(10**20)]),
        ([1, 1.0000001, 1], ["1", "1.0000001", "1"]),
        ([[1, 2], "full", None], ["[1, 2]", "full", "–"]),
        ([[0] * 9 + [v] for v in (1, 2)], ["[10]: 1", "[10]: 2"]),
        ([{"b": {"mean": [0, 0, v]}} for v in (1, 2)], ["b.mean[3]: 1", "b.mean[3]: 2"]),
        ([[[1000, 0.25], [0.25, v]] for v in (1, 2)], ["[2][2]: 1", "[2][2]: 2"]),
        (["x" * 20 + end for end in "ab"], ["#1 xxxxxxxxxxx", "#2 xxxxxxxxxxx"]),
    ],
)
def test_labels_tell_their_values_apart(values, expected):
    assert labels(values, lambda text: text[:14]) == expected


def test_a_zipped_sweep_reaches_the_figures_and_the_report(tmp_path):
    together = {"gaussian.train": [20, 20, 30], "gaussian.features": [9, 1, 4]}
    means = [[0] * 20 + [v] + [0] * 20 for v in (1, 2)]
    sweep = {"zip": together, "gaussian.classes.a.mean": means}
    experiment = TWO | {"classifiers": ["optimal"], "sweep": sweep}
    folder = Folder(tmp_path).configure(report={"formats": ["html"]}, experiments={"x": experiment})
    folder.run()
    with chdir(tmp_path):
        grid = Grid(PlottedExperiment(folder.settings("x", "figures")["experiment"], "en"), 0)
        exact = GridValues(grid, "errors").values("optimal", "exact")
    assert [key.labels for key in grid.keys] == [
        ["1 (20)", "4 (30)", "9 (20)"],
        ["[21]: 1", "[21]: 2"],
    ]
    assert exact == pytest.approx(norm.sf(np.sqrt([[1, 1], [4, 4], [9, 9]]) / 2))
    page = (folder.results / "report.html").read_text("utf-8")
    assert "change together" in page and "[21]: 2" in page
