"""The default run, against the originals' printed figures and against 30-digit quadrature."""

import shutil

import pytest
import yaml
from tests.folder import CHECKOUT, Folder

from prlab.config.sweep import with_value

DIFFERENT = [
    "lab1.n50.m1.2",
    "lab2.error2",
    "lab2.error",
    "lab4.mean2.threshold",
    "lab4.mean2.error",
    "lab4.t2.8.error",
]
# The threshold, the false-alarm rate, the miss rate, the error and the AUC.
BASE = [2.418906978, 0.007783610286, 0.004924401993, 0.00606808531, 0.999796524]
DETECTION = [
    BASE,
    [4.418906978, *BASE[1:]],
    [2.479726745, 3.534588496e-7, 2.321021441e-7, 2.806448263e-7, 1],
    [2.175627914, 0.1383386234, 0.07894759445, 0.102704006, 0.9614500641],
    [2.330540428, 0.009888802937, 0.003798670927, 0.00562571053, BASE[4]],
    [2.939444915, 0.001644003553, 0.01967275277, 0.003446878474, BASE[4]],
    [0.7972674459, 0.2126478613, 0.114539916, 0.1537830941, 0.9213503965],
    [3.949316861, 3.918727394e-5, 2.553416119e-5, 3.099540629e-5, 0.9999999923],
]


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("labs"))
    folder.said = folder.run()
    return folder


@pytest.fixture
def copy(labs, tmp_path):
    """The finished labs, with their config at hand to be edited."""
    shutil.copytree(labs.path, tmp_path / "copy")
    return Folder(tmp_path / "copy"), yaml.safe_load((CHECKOUT / "config/config.yaml").read_bytes())


def test_the_audit(labs):
    audit = labs.table("audit").set_index("id")
    assert dict(audit.verdict.value_counts()) == {"identical": 51, "consistent": 22, "differs": 6}
    assert list(audit.query("verdict == 'differs'").index) == DIFFERENT
    right = [-2.0379, 0, 0, 4.4189, 0.0061, 0.0094]
    assert list(audit.regenerated[DIFFERENT]) == pytest.approx(right, abs=2e-4)
    assert "not the quantity named, which is 0.00808" in audit.note["lab2.bayes"]


def test_theory_of_labs_1_to_3(labs):
    found = labs.table("lab3/theory").groupby("quantity").value
    expected = {
        "bayes_error": [0.00807966099101, 0.00725154730408, 0.00890777467794],
        "fisher_limit": [0.00952838764888, 0.00466479235989, 0.0143919829379],
        "nearest_mean_limit": [0.0195790012753, 0.00233886749052, 0.0368191350602],
        "bhattacharyya": [0.0271950867492],
        "fisher_limit_auc": [0.999591013340],
    }
    for quantity, values in expected.items():
        assert list(found.get_group(quantity)) == pytest.approx(values, rel=1e-10)
    assert found.get_group("nearest_neighbour_limit").item() == pytest.approx(0.012296, abs=5e-7)


def test_theory_of_lab_4(labs):
    thresholds = labs.table("lab4/rules").query(
        "classifier == 'optimal' and quantity == 'threshold'"
    )
    errors = labs.table("lab4/errors").query("classifier == 'optimal'").exact.to_numpy()
    areas = labs.table("lab4/auc").query("classifier == 'optimal'").exact
    for i, expected in enumerate(DETECTION):
        error, false_alarm, miss = errors[3 * i : 3 * i + 3]
        found = [thresholds.value.iloc[i], false_alarm, miss, error, areas.iloc[i]]
        assert found == pytest.approx(expected, rel=1e-9, abs=0)
    fixed = labs.overall("lab4").query("classifier == 'threshold'").exact
    expected = [0.01478441, 0.00990999, 0.00709446, 0.00607573, 0.00678300, 0.00936412]
    assert list(fixed) == pytest.approx(expected, abs=5e-9)


def test_the_terminal_has_a_few_lines_and_snakemakes_log_has_all(labs):
    lines = labs.said.splitlines()
    assert len(lines) < 15 and "audit: 51 identical, 22 consistent, 6 differs" in lines
    assert f"Report: {labs.results / 'report.pdf'}" in lines
    log = min((labs.path / ".snakemake/log").iterdir()).read_text("utf-8")
    assert log.count("Finished jobid") == len(list(labs.results.rglob("*.log"))) + 1


def test_a_second_run_has_nothing_to_do(labs):
    assert "Nothing to be done" in labs.run()


@pytest.mark.slow
def test_one_core_gives_the_same_bytes_as_all(labs, tmp_path):
    single = Folder(tmp_path)
    single.run("--cores=1")
    ours, theirs = single.contents(), labs.contents()
    assert (
        {"report.pdf", "report.html", "lab4/data/samples_1.parquet"} < ours.keys() == theirs.keys()
    )
    assert [name for name in ours if ours[name] != theirs[name]] == []


def test_a_new_title_reruns_only_the_report(copy):
    folder, _ = copy
    jobs = folder.configure(report={"title": "Mine"}).rerun()
    assert jobs == {"results/report-pdf", "results/report-html"}


def test_a_new_k_reruns_no_data_and_no_other_lab(copy):
    folder, config = copy
    config["experiments"]["lab3"]["classifiers"]["k-NN"]["k"] = 7
    jobs = {job for job in folder.configure(**config).rerun() if not job.startswith("results/")}
    assert jobs == {"lab3/classify", "lab3/roc", "lab3/figures", "lab3/program"}


def test_verdicts_follow_the_settings_and_the_printed_figures(copy):
    folder, config = copy
    labs = config["experiments"]
    labs["lab1"]["seed"] = 1
    labs["lab2"] = with_value(labs["lab2"], "gaussian.classes.ω2.mean", [1, 1])
    del config["experiments"]["neighbours"]
    claims = (CHECKOUT / "config/claims.csv").read_text("utf-8")
    (folder.path / "config").mkdir()
    edited = claims.replace("t2.8.error,0.0068", "t2.8.error,0.0094").replace(
        ",0.9971,", ",0.9972,"
    )
    (folder.path / "config/claims.csv").write_text(edited, "utf-8")
    folder.configure(**config).run()
    verdicts = folder.table("audit").set_index("id").verdict
    assert set(verdicts.filter(like="lab1.")) == {"differs"}
    assert set(verdicts.filter(like="lab2.")) == {"unchecked"}
    page = (folder.results / "report.html").read_text("utf-8")
    counts = verdicts.value_counts()
    assert f"{counts.differs} at odds with the results and {counts.unchecked} unchecked" in page
    changed = verdicts[["lab4.t2.8.error", "lab4.noise.var", "lab3.nn"]]
    assert list(changed) == ["consistent", "differs", "unchecked"]


def test_the_html_loads_in_a_browser_and_fits_a_phone(labs):
    from tests.browser import visit

    page = visit(labs.results / "report.html", 375)
    assert (page.failed, page.dead_links, page.overflow) == ([], [], 0)
    assert page.pictures >= 15
