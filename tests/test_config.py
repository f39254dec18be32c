import json
import re

import jsonschema
import numpy as np
import pytest
import yaml
from tests.folder import CHECKOUT

from prlab import InputError
from prlab.config.loading import load
from prlab.config.starter import schema
from prlab.text.canonical import canonical

TWO = "classes: {a: {mean: [0, 0]}, b: {mean: [1, 1]}}"


def loaded(tmp_path, text):
    path = tmp_path / "config.yaml"
    path.write_text(text, "utf-8")
    return load(yaml.safe_load(text), [path])


def points(tmp_path, experiment):
    return loaded(tmp_path, f"experiments: {{x: {{{experiment}}}}}").sweeps["x"].points


def with_cov(cov):
    return f"gaussian: {{classes: {{a: {{mean: [0, 0], cov: {cov}}}, b: {{mean: [1, 1]}}}}}}"


@pytest.mark.parametrize(
    ("experiment", "message"),
    [
        (f"gausian: {{{TWO}}}", "experiments.x: unknown key 'gausian'. Did you mean 'gaussian'?"),
        (
            f"gaussian: {{{TWO}, trian: 5}}",
            "x.gaussian: unknown key 'trian'. Did you mean 'train'?",
        ),
        (f"gaussian: {{{TWO}, train: many}}", "x.gaussian.train: should be a number, not 'many'"),
        (f"gaussian: {{{TWO}, train: 2.5}}", "x.gaussian.train: should be a whole number"),
        (f"gaussian: {{{TWO}, train: yes}}", "x.gaussian.train: should be a number, not true"),
        (f"gaussian: {{{TWO}, train: {{a: 5}}}}", "x.gaussian.train: class 'b' has no value"),
        (f"gaussian: {{{TWO}, train: 1e9}}", "4,000,000,400 values; the limit is"),
        (with_cov("[[1, 2], [2, 1]]"), "x.gaussian.classes.a.cov: is not positive definite"),
        (with_cov("[[1, 5], [0, 1]]"), "x.gaussian.classes.a.cov: is not symmetric"),
        (with_cov("[[1, 0, 0], [0, 1, 0]]"), "a.cov: should be 2 × 2"),
        (with_cov("[[1, 0], [0, .nan]]"), "a.cov.2.2: should be a finite number"),
        ("gaussian: {classes: {a: {mean: 0}, b: {mean: [1, 1]}}}", "1 in 'a', 2 in 'b'"),
        ("gaussian: {classes: {}}", "classes: needs at least 1"),
        ("gaussian: {classes: {no: {mean: 0}, b: {mean: 1}}}", "put the name in quotes"),
        ("gaussian: {classes: {+1: {mean: 0}, -1: {mean: 1}}}", 'put it in quotes, as "+1"'),
        ("gaussian: {classes: {a: {mean: 0}, a: {mean: 1}}}", "the key 'a' is given twice"),
        ("pulses: {}, seed: 010", "octal"),
        ("pulses: {}, sweep: {seed: 1:49}", "{from: 1, to: 49}"),
        ("pulses: {p0: 1.2}", "x.pulses.p0: should be less than 1"),
        ("pulses: {}, classifiers: {fisher: {}}", "classifiers.fisher: needs training samples"),
        ("pulses: {}, files: {train: a.csv}", "exactly one source"),
        ("pulses: {}, rng: matlap", "x.rng: unknown value 'matlap'. Did you mean 'matlab'?"),
        ("pulses: {}, draws: [noise]", "x.draws: needs generated data and rng: matlab"),
        ("pulses: {}, priors: [0.5, 0.6]", "x.priors: should add up to 1"),
        ("pulses: {}, priors: {0: 0.5, 2: 0.5}", "x.priors: unknown class '2'"),
        ("pulses: {}, loss: [[0, 1]]", "x.loss: 2 classes need"),
        ("pulses: {}, predict: [[1, 2]]", "x.predict: point 1 has 2 values for 1 features"),
        ("files: {train: a.csv}, classifiers: {optimal: {}}", "needs the true parameters"),
        ("files: {train: a.csv}, classifiers: {knn: {k: 0}}", "classifiers.knn: `k`"),
        ("files: {train: a.csv}, classifiers: {bayes: {shrinkage: 2}}", "bayes: `shrinkage`"),
        ("files: {train: a.csv}, replicates: 5", "use validation.repeats"),
        (f"gaussian: {{{TWO}}}, classifiers: {{fischer: {{}}}}", "Did you mean 'fisher'?"),
        (f"gaussian: {{{TWO}}}, classifiers: {{knn: {{kk: 1}}}}", "knn: unknown key 'kk'"),
        (f"gaussian: {{{TWO}}}, classifiers: {{threshold: {{feature: 3}}}}", "unknown feature"),
        (f"gaussian: {{{TWO}}}, sweep: {{gaussian.classes.aa.mean: [[1, 1]]}}", "mean 'a'?"),
        (f"gaussian: {{{TWO}}}, sweep: {{gaussian.trian: [5]}}", "Did you mean 'train'?"),
        ("pulses: {}, sweep: {pulses.noise_sd: [1, 2, -1]}", "at pulses.noise_sd = -1"),
        ("pulses: {}, sweep: {seed: 5}", "sweep.seed: needs a list of values"),
        ("pulses: {}, sweep: {seed: {from: 1, to: 1e12}}", "has 1,000,000,000,000 points"),
        (
            "pulses: {samples: 9}, replicates: 2e4, sweep: {seed: {from: 1, to: 1e5}}",
            "has 2,000,000,000",
        ),
        ("pulses: {}, rng: matlab, replicate: 1e12", "would have to pass over"),
        ("pulses: {noise_sd: 1e200}", "noise_sd: should be a finite number up to"),
        ("pulses: {}, sweep: {loss.2.1: [5]}", "'loss' must be written out in full"),
        (
            f"gaussian: {{{TWO}}}, classifiers: {{knn: {{k: [1, 101]}}}}",
            "knn: `k` is 101, but only 100",
        ),
        (
            f"gaussian: {{{TWO}, train: 4}}, validation: {{folds: 9}}",
            "folds: 9 are more than the 8",
        ),
        ("pulses: {}, replicates: 1e11", "100,000,000,000 replicates"),
    ],
)
def test_a_fault_gets_one_message_that_names_its_key(tmp_path, experiment, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        points(tmp_path, experiment)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "names",
    [["../up"], ["a/b"], [".work"], ["report.pdf"], ["logs"], ["{x}"], ["Lab", "lab"], [""]],
)
def test_no_name_leaves_results_or_collides(names):
    with pytest.raises(InputError, match=r"^experiments"):
        load({"experiments": {name: {"pulses": {}} for name in names}})


def test_values_are_read_as_they_were_meant(tmp_path):
    (point,) = points(
        tmp_path,
        "gaussian: {classes: {1: {mean: 0, cov: 1e-6}, 2: {mean: '3'}}, train: 1e6, test: 1_000},"
        "priors: {1: 1/4, 2: 0.75}, positive: 1, seed: '7'",
    )
    design, (means, covs) = point.draw.source.design, point.draw.source.gaussians()
    assert (design.classes, design.train, design.test) == (["1", "2"], [10**6] * 2, [1000] * 2)
    assert (means.tolist(), covs.tolist()) == ([[0], [3]], [[[1e-6]], [[1]]])
    assert point.draw.stream.seed == 7
    assert (point.priors, point.positive) == ({"1": 0.25, "2": 0.75}, "1")


def test_features_of_very_different_scale_are_valid(tmp_path):
    (point,) = points(tmp_path, with_cov("[1e6, 1e-6]"))
    assert point.draw.source.gaussians().covs[0].tolist() == [[1e6, 0], [0, 1e-6]]


def test_many_uncorrelated_features_stay_a_list_of_variances():
    classes = {name: {"mean": [0] * 300, "cov": cov} for name, cov in [("a", 1), ("b", 4)]}
    (point,) = load({"experiments": {"x": {"gaussian": {"classes": classes}}}}).sweeps["x"].points
    assert len(canonical(point)) < 20_000
    assert (point.draw.source.gaussians().covs == [np.eye(300), 4 * np.eye(300)]).all()


def test_a_cover_keeps_its_leading_zeros(tmp_path):
    with pytest.raises(InputError, match=r'line 1: .* as "0012"'):
        loaded(tmp_path, "report: {cover: {Number: 0012}}")
    cover = loaded(tmp_path, "report: {cover: {No.: 2027, Date: 2027-01-02}}").config.report.cover
    assert cover == {"No.": "2027", "Date": "2027-01-02"}


def test_a_config_without_experiments_adjusts_the_labs():
    config, sweeps, *_ = load({"seed": 7, "report": {"title": "Mine"}})
    assert (config.report.title, config.claims) == ("Mine", "config/claims.csv")
    assert [sweeps[lab].points[0].draw.stream.seed for lab in ("lab1", "lab3")] == [0, 7]


def test_a_config_with_experiments_runs_those_alone():
    config = load({"experiments": {"x": {"pulses": None}}}).config
    assert (list(config.experiments), config.claims) == (["x"], None)


@pytest.mark.parametrize(
    ("key", "values", "expected"),
    [
        ("pulses.p0", "{from: 0.1, to: 0.4, step: 0.1}", [0.1, 0.2, 0.3, 0.4]),
        ("pulses.amplitude", "{from: 0, to: 1, count: 5}", [0, 0.25, 0.5, 0.75, 1]),
        ("pulses.samples", "{from: 10, to: 1e3, count: 5, log: true}", [10, 32, 100, 316, 1000]),
        ("seed", "{from: 1, to: 3}", [1, 2, 3]),
        (
            "seed",
            "{from: 20230001000000001, to: 20230001000000002}",
            [20230001000000001, 20230001000000002],
        ),
        ("classifiers", "[[optimal]]", [{"optimal": {"method": "optimal"}}]),
        ("seed", "[1, 2, 1.0]", [1, 2]),
    ],
)
def test_ranges(tmp_path, key, values, expected):
    found = points(tmp_path, f"pulses: {{}}, sweep: {{{key}: {values}}}")
    assert [point.swept[key] for point in found] == expected


def test_a_list_of_grids_shows_the_values_in_force(tmp_path):
    found = points(
        tmp_path,
        "gaussian: {classes: {v1.0: {mean: [0, 0]}, b: {mean: [1, 1]}}}, classifiers: {knn: {}},"
        "sweep: [{gaussian.classes.v1.0.mean.2: [5]},"
        "{classifiers.knn.k: [3], priors: [[0.9, 0.1]]}]",
    )
    assert [list(point.swept.values()) for point in found] == [
        [5, 1, {"v1.0": 0.5, "b": 0.5}],
        [0, 3, [0.9, 0.1]],
    ]
    assert found[0].draw.source.classes["v1.0"].mean == [0, 5]


def test_the_shipped_schema_is_the_models_and_accepts_the_shipped_configs():
    shipped = (CHECKOUT / "workflow/schemas/config.schema.json").read_text("utf-8")
    assert shipped == schema(), "run: prlab schema > workflow/schemas/config.schema.json"
    validator = jsonschema.Draft202012Validator(json.loads(shipped))
    for path in [CHECKOUT / "config/config.yaml", *CHECKOUT.glob("config/examples/*.yaml")]:
        validator.validate(yaml.safe_load(path.read_bytes()))
    assert not validator.is_valid({"experiments": {"x": {"pulses": {"p_0": 0.4}}}})
