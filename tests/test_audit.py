import re

import numpy as np
import pytest
import yaml
from scipy import stats
from tests.auditing import auditor_of, judged
from tests.calibration.audit import Case, false_alarms, figures, rates
from tests.folder import CHECKOUT, Folder, gaussian

from prlab import InputError
from prlab.audit.claims import printed_number, read_claims
from prlab.audit.ranges import binomial_range, range_of_draws
from prlab.config.sweep import with_value
from prlab.evaluation.study import batch
from prlab.jobs.plan import Plan

HEADER = "id,printed,experiment,cell,replay,sd,note\n"


@pytest.mark.parametrize(
    ("text", "value", "rounding"),
    [
        ("−1.7160", -1.716, 5e-5),
        ("3.7e-05", 3.7e-5, 5e-7),
        ("3.7 × 10^-5", 3.7e-5, 5e-7),
        ("8 %", 0.08, 0.005),
        ("0,015", 0.015, 5e-4),
        ("1,943.8", 1943.8, 0.05),
        ("０.５", 0.5, 0.05),
        ("0", 0, 0.5),
    ],
)
def test_a_figure_is_as_precise_as_it_was_printed(text, value, rounding):
    assert printed_number(text) == pytest.approx((value, rounding))


@pytest.mark.parametrize(
    ("rate", "samples"), [(0.014, 200), (3.1e-5, 10**6), (0.5, 7), (0.999, 90)]
)
def test_an_errors_range_is_binomial(rate, samples):
    expected = stats.binom(samples, rate).ppf([0.0005, 0.9995]) / samples
    assert binomial_range(rate, samples)[::2] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,printed,experiment\n", "lacks the column 'cell'"),
        ("id,printed,experiment,cell,repaly\n", "Did you mean 'replay'?"),
        (HEADER + "a,about 5,x,errors", "claim 'a': 'about 5' is not a number"),
        (HEADER + 'a,"1,943",x,errors', "may mark decimals or thousands"),
        (HEADER + "a,1,xx,errors", "unknown experiment 'xx'"),
        (HEADER + "a,1,x,error: split=test", "Did you mean 'errors'?"),
        (HEADER + "a,1,x,errors: test", "should read column=value"),
        (HEADER + "a,1,x,errors,maybe", "replay should be yes or no"),
        (HEADER + "a,1,x,errors\na,2,x,errors", "the same id"),
        (HEADER + "a,1,x,errors,no,,one, two", "more cells than the header"),
    ],
)
def test_a_faulty_claim_is_named(tmp_path, text, message):
    (tmp_path / "claims.csv").write_text(text)
    with pytest.raises(InputError, match=re.escape(message)):
        read_claims(str(tmp_path / "claims.csv"), ["x"])


def test_a_claims_file_reads_as_a_spreadsheet_saves_it(tmp_path):
    clean = HEADER + "a,0.50,x,errors: split=test; classifier=knn,yes,,偏大\n"
    saved = "学生甲\r\n\r\nID;Printed;Experiment;Cell;Replay;SD;Note\r\n"
    saved += 'a; 0.50 ;x;"errors: split=test; classifier=knn";TRUE;;偏大\r\n;;;;;;\r\n'
    (tmp_path / "clean.csv").write_text(clean, "utf-8")
    (tmp_path / "saved.csv").write_bytes(saved.encode("gbk"))
    assert read_claims(str(tmp_path / "saved.csv"), ["x"]) == read_claims(
        str(tmp_path / "clean.csv"), ["x"]
    )


@pytest.mark.parametrize("draws", [20, 200, 4000])
@pytest.mark.parametrize("true", [stats.norm(), stats.chi2(1), stats.poisson(0.3)])
def test_a_range_from_draws_holds_a_further_one(true, draws):
    samples = true.rvs((300, draws), random_state=0).astype(float)
    low, _, high = np.transpose([*filter(None, map(range_of_draws, samples))])
    assert np.mean(true.cdf(low - 1e-9) + true.sf(high)) < 0.002
    assert np.median(high - low) < 6 * (true.ppf(0.9995) - true.ppf(0.0005))


def test_honest_students_are_not_accused_and_wrong_figures_are():
    cases = [Case("fisher", 2.56, 20, test_rows=2000), Case("bayes", 0, 20), Case("knn", 4, 100)]
    rows = false_alarms(1000, cases=cases)
    assert len(rows) == 12 and max(row["false_alarms"] for row in rows) <= 0.005
    assert {row["caught"] for row in rows} - {None} == {1}


def test_a_training_error_is_judged_as_one(tmp_path):
    """The rule's true error is 22 %, which it comes nowhere near on its own samples."""
    auditor = auditor_of(Case("bayes", 2.56, 100, features=16).experiment, tmp_path)
    verdicts = [judged(auditor, "errors: split=train", text) for text in ("2.5 %", "25 %")]
    assert [row["verdict"] for row in verdicts] == ["consistent", "differs"]
    assert judged(auditor, "errors: split=train", "2.5 %", sd=0.02)["verdict"] == "consistent"


def test_estimates_and_rules_have_their_known_distributions(tmp_path):
    classes = {"a": {"mean": 0}, "b": {"mean": 2}}
    auditor = auditor_of(gaussian(classes, 10, 0), tmp_path)
    for cell, true in {
        "estimates: quantity=cov_unbiased; class=a": stats.chi2(9, scale=1 / 9),
        "estimates: quantity=mean; class=b": stats.norm(2, 10**-0.5),
        "rules: quantity=midpoint": stats.norm(1, 20**-0.5),
    }.items():
        row = judged(auditor, cell, "1")
        assert 0.0002 < true.cdf(row["low"]) + true.sf(row["high"]) < 0.003


def test_the_range_does_not_depend_on_the_teachers_own_draw(tmp_path_factory):
    auditors = (auditor_of(gaussian(seed=seed), tmp_path_factory.mktemp("x")) for seed in (1, 2))
    one, other = (judged(auditor, "auc: split=test", "0.8") for auditor in auditors)
    assert one["regenerated"] != other["regenerated"]
    assert (one["low"], one["high"]) == (other["low"], other["high"])


@pytest.mark.parametrize(("seconds", "draws"), [(1e-6, 4000), (0.1, 50), (1, 0)])
def test_a_slow_experiment_gets_fewer_draws(tmp_path, monkeypatch, seconds, draws):
    auditor, drawn, measure = auditor_of(gaussian(), tmp_path, lambda _: seconds), [], batch.measure
    monkeypatch.setattr(batch, "measure", lambda p, span: drawn.extend(span) or measure(p, span))
    claims = [("errors: split=test", "0.23"), ("auc: split=train", "0.10")]
    verdicts = [judged(auditor, *claim)["verdict"] for claim in claims]
    assert len(drawn) == draws
    assert verdicts == (["consistent", "differs"] if draws else ["unchecked"] * 2)


@pytest.mark.parametrize("rows", [10, 100])
def test_another_split_of_a_file_is_allowed_for(tmp_path, rows):
    generator = np.random.default_rng(0)
    pool = generator.normal(Case("fisher", 2, rows).means[:, None], 1, (2, 300, 2))
    for name, part in {"train": pool[:, :rows], "test": pool[:, rows:]}.items():
        lines = (f"{x},{y},{c}\n" for c, own in zip("ab", part, strict=True) for x, y in own)
        (tmp_path / f"{name}.csv").write_text("".join(lines))
    files = {"train": "train.csv", "test": "test.csv"}
    auditor = auditor_of({"files": files, "classifiers": ["fisher"]}, tmp_path)
    dealt = np.array([generator.permutation(pool, axis=1) for _ in range(400)])
    honest = figures("fisher", dealt[:, :, :rows], dealt[:, :, rows:])
    for cell, values in {"errors": honest["error"], "auc": honest["auc"]}.items():
        assert rates(auditor, f"{cell}: split=test", values)["false_alarms"] <= 0.005
    assert judged(auditor, "errors: split=test", "85 %")["verdict"] == "differs"
    row = judged(auditor, "estimates: quantity=cov; class=a; row=1; column=1", "1")
    assert row["verdict"] == "unchecked" and "Give the claim an sd" in row["note"]


@pytest.mark.parametrize(
    ("lab", "key", "value", "change"),
    [
        ("lab1", "gaussian.classes.ω1.mean", [-1, -2], "problem"),
        ("lab1", "gaussian.classes.ω3", {"mean": [0, 0]}, "problem"),
        ("lab2", "priors", [0.3, 0.7], "problem"),
        ("lab4", "pulses.amplitude", 3, "problem"),
        ("neighbours", "gaussian.train", 60, "problem"),
        ("lab1", "replicate", 7, "draw"),
        ("lab4", "draws", [], "draw"),
        ("lab1", "gaussian.classes.ω1.cov", 1, "nothing"),
        ("lab2", "classifiers.knn", {}, "nothing"),
        ("neighbours", "replicates", 100, "nothing"),
    ],
)
def test_a_changed_lab_is_known(tmp_path, lab, key, value, change):
    config = yaml.safe_load((CHECKOUT / "config/config.yaml").read_bytes())
    config["experiments"][lab] = with_value(config["experiments"][lab], key, value)
    changes = Plan(config, [], tmp_path).job("", "audit").settings["changes"]
    unchanged = dict.fromkeys(["lab1", "lab2", "neighbours", "lab4"], "nothing")
    assert changes == unchanged | {lab: change}


def test_a_slip_in_what_a_claim_assumes_is_named(tmp_path):
    claims = tmp_path / "claims.csv"
    claims.write_text("id,printed,experiment,cell,assumes\na,1,x,errors,gaussian.trian=30")
    with pytest.raises(InputError, match=r"claim 'a': assumes: .*Did you mean 'train'"):
        Plan({"claims": str(claims), "experiments": {"x": gaussian()}}, [], tmp_path / "results")


def test_a_teacher_audits_a_students_numbers(tmp_path):
    classes = {"a": {"mean": 0}, "b": {"mean": 2}}
    replayed = gaussian(classes, 3, 1000, rng="matlab", classifiers={"optimal": {}})
    experiments = {"one": replayed, "many": gaussian(classes, 100, 0, replicates=500)}
    folder = Folder(tmp_path).configure(claims="claims.csv", experiments=experiments)
    mean, error = "estimates: quantity=mean; class=a", "errors: split=test"
    variance = "estimates: quantity=cov_unbiased; class=a"
    claims = [
        # MATLAB's first three normals average 0.037568; the error is 0.1587 ± 0.0082.
        (f"0.0376,one,{mean},yes", "identical"),
        (f"0.0375,one,{mean},yes", "differs"),
        (f"18 %,one,{error},no", "consistent"),
        (f"0.19,one,{error},no", "consistent"),
        (f"0.190,one,{error},no", "differs"),
        (f"1.4,many,{variance},no", "consistent"),
        (f"1.6,many,{variance},no", "differs"),
        (f",one,{error},no", "unchecked"),
        (f"n/a,one,{mean},yes", "unchecked"),
        (f"1.6,many,{variance},no,0.3,=1+1", "consistent"),
    ]
    rows = "".join(f"c{i},{claim}\n" for i, (claim, _) in enumerate(claims))
    (tmp_path / "claims.csv").write_text(HEADER + rows)
    assert "audit: no answer to c7, c8" in folder.run("audit.csv")
    audit = folder.table("audit")
    assert list(audit.verdict) == [verdict for _, verdict in claims]
    assert audit.exact[2] == pytest.approx(stats.norm.sf(1))
    assert audit.note.iloc[-1] == "'=1+1"

    (tmp_path / "claims.csv").write_text(HEADER + "lost,1,one,errors: classifier=optimal,yes")
    assert "claim 'lost': 2 rows of one/errors.csv" in folder.refused("audit.csv")
