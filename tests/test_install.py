"""prlab away from its checkout's root: the command, the wheel and the Snakemake module."""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
import yaml
from tests.folder import CHECKOUT, PRLAB, Folder, copy_checkout, gaussian

from prlab.config.loading import load

pytestmark = pytest.mark.slow


def call(*command, cwd, succeeds=True):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert (done.returncode == 0) == succeeds and "Traceback" not in output, output
    return output


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("arguments", [[], ["--labs"], ['数据 "1".csv']])
def test_a_starter_is_valid_with_and_without_its_comments(tmp_path, arguments):
    (tmp_path / '数据 "1".csv').write_text("h,w,sex\n1,2,no\n2,4,no\n5,1,yes\n6,3,yes\n")
    call(PRLAB, "init", *arguments, cwd=tmp_path)
    text = (tmp_path / "config.yaml").read_text("utf-8")
    for variant in (text, re.sub(r"(?m)^( +)# (?= *[\w.]+:)", r"\1", text)):
        assert load(yaml.safe_load(variant)).config.experiments
    assert "is there already" in call(PRLAB, "init", cwd=tmp_path, succeeds=False)


def test_run_takes_the_folders_config_and_passes_options_on(tmp_path):
    folder = Folder(tmp_path / "我的 labs").configure(experiments={"x": gaussian(rng="matlab")})
    call(PRLAB, "run", "results/x/estimates.csv", "--config", "seed=1", cwd=folder.path)
    first = folder.contents()
    call(PRLAB, "run", "results/x/estimates.csv", "--directory", folder.path, cwd=tmp_path)
    assert folder.contents().keys() == first.keys() and folder.contents() != first

    (folder.path / "config.yaml").write_text("seed: 1\nreport:\n\ttitle: x\n")
    assert "line 3" in call(PRLAB, "run", cwd=folder.path, succeeds=False)


def test_init_takes_a_test_file_and_run_a_named_config(tmp_path):
    (tmp_path / "train.csv").write_text("h,sex\n1,f\n2,f\n3,f\n7,m\n8,m\n9,m\n")
    (tmp_path / "test.csv").write_text("h,sex\n1.5,f\n8.5,f\n7.5,m\n9.5,m\n")
    call(PRLAB, "init", "train.csv", "test.csv", cwd=tmp_path)
    (tmp_path / "config.yaml").rename(tmp_path / "hw1.yaml")
    output = call(
        PRLAB,
        "run",
        tmp_path / "results/data/errors.csv",
        "--config",
        "seed=1",
        "hw1.yaml",
        cwd=tmp_path,
    )
    assert output.splitlines() == [
        "data: test error: lda 25 %, nearest_mean 25 %, knn 25 %",
        f"Results: {tmp_path / 'results'}",
    ]
    for slip, advice in [
        ("hw2.yaml", "there is no config file"),
        ("train.csv", "prlab init train.csv"),
        ("--cores=x", "See prlab run --help"),
        ("--coers", "unrecognized arguments: --coers"),
    ]:
        (line,) = call(PRLAB, "run", slip, cwd=tmp_path, succeeds=False).splitlines()[:1]
        assert advice in line


def test_the_help_fits_on_a_screen(tmp_path):
    lines = call(PRLAB, "run", "--help", cwd=tmp_path).splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_a_chinese_config_under_a_gbk_locale(tmp_path, encoding):
    locale = ["localedef", "--charmap=GBK", "--inputfile=zh_CN", tmp_path / "zh_CN.GBK"]
    if not shutil.which("localedef") or subprocess.run(locale, capture_output=True).returncode:
        pytest.skip("needs the sources of the locales")
    experiments = {"实验一": gaussian(replicates=5 if encoding == "gbk" else 1)}
    text = yaml.safe_dump({"experiments": experiments}, allow_unicode=True)
    (tmp_path / "config.yaml").write_bytes(text.encode(encoding))
    env = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "zh_CN.GBK"}
    command = [PRLAB, "run", "results/实验一/auc.csv".encode("gbk")]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True)
    assert done.returncode == 0 and done.stderr.decode("gbk").startswith("实验一: test error")


def test_a_read_only_install_with_no_home(tmp_path):
    """Files in the place of folders stop even root from writing there."""
    checkout = copy_checkout(tmp_path / "checkout")
    for folder in {file.parent for file in checkout.rglob("*.py")}:
        shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        (folder / "__pycache__").touch()
    (tmp_path / "home").touch()
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home")}
    experiment = gaussian(train=3000, classifiers=["knn"], exact=False)  # enough for numba
    folder = Folder(tmp_path / "work", checkout)
    output = folder.configure(report={"formats": "pdf"}, experiments={"x": experiment}).run(env=env)
    assert (folder.results / "report.pdf").exists() and len(output.splitlines()) == 3


def test_the_workflow_is_a_module(tmp_path):
    (example,) = (block for block in code_blocks("docs/sweeps.md", "python") if "module" in block)
    (tmp_path / "data.csv").write_text("1,a\n2,a\n4,b\n7,b\n")
    own = {"files": {"train": "data.csv"}, "classifiers": {}}
    config = {"experiments": {"x": gaussian(), "study": gaussian(replicates=5), "own": own}}
    (tmp_path / "Snakefile").write_text(re.sub(r"config: .*", f"config: {config}", example))
    snakemake = (sys.executable, "-m", "snakemake", "--cores=2", "--scheduler=greedy")
    call(*snakemake, cwd=tmp_path)
    assert (tmp_path / "labs/results/report.pdf").exists() and not (tmp_path / "results").exists()
    assert "Nothing to be done" in call(*snakemake, cwd=tmp_path)

    (tmp_path / "labs/results/x/errors.csv").write_text("mine")
    assert "was moved to labs/results/kept/" in call(*snakemake, cwd=tmp_path)
    assert [file.read_text() for file in tmp_path.glob("labs/results/kept/*/x/*")] == ["mine"]


@pytest.mark.parametrize("is_batched", [True, False])
def test_a_built_in_classifier_step_or_source_needs_one_file_and_one_line(tmp_path, is_batched):
    checkout, examples = copy_checkout(tmp_path / "checkout"), CHECKOUT / "config/examples"
    batched, source = code_blocks("docs/architecture.md", "python")
    classifier = batched if is_batched else (examples / "nearest_median.py").read_text()
    for package, name, code, entry in [
        ("classifiers", "nearest_median", classifier, "NearestMedian"),
        ("steps", "product", (examples / "product.py").read_text(), "Product"),
        ("sources", "rings", source, "rings.Rings"),
    ]:
        registry = checkout / "workflow/prlab" / package / "__init__.py"
        registry.with_stem(name).write_text(code)
        registry.write_text(registry.read_text().replace(" = {", f' = {{"{name}": "{entry}",', 1))
    rules = {"nearest_median": {}, "knn": {"k": 5}, "fisher": {"steps": ["product"]}}
    sweep = {"classifiers.nearest_median.power": [1, 2]}
    experiment = {"rings": {"gap": 6}, "classifiers": rules, "validation": "loo", "sweep": sweep}
    folder = Folder(tmp_path / "work", checkout)
    folder.configure(experiments={"x": experiment}, report={"formats": "html"}).run()
    errors = folder.overall("x", "cv").groupby("classifier").error
    assert errors.max().knn < 0.1 < errors.min().nearest_median and errors.count().min() == 2
    page = (folder.results / "report.html").read_text("utf-8")
    assert all(text in page for text in ("median is nearest", "centred features", "noisy rings"))


@pytest.mark.parametrize("page", ["docs/python.md", "docs/your-methods.md"])
def test_the_manuals_python_runs(page, capsys):
    names = {}
    exec("\n".join(code_blocks(page, "python")), names)
    if "NearestMedian" in names:
        x, y = np.array([[0], [1], [9], [5], [6], [7]]), np.array([*"aaabbb"])
        assert list(names["NearestMedian"]().fit(x, y).predict(x)) == [*"aabbbb"]
    else:
        assert "(49, 1000, 200)" in capsys.readouterr().out


def test_the_conda_environment_has_the_pinned_versions():
    listed = yaml.safe_load((CHECKOUT / "environment.yml").read_bytes())["dependencies"][-1]["pip"]
    pins = (CHECKOUT / "constraints.txt").read_text().splitlines()
    assert {re.sub(r"\[.*\]", "", pin) for pin in listed} <= set(pins)
    project = re.search(
        r"dependencies = \[(.*?)\n\]", (CHECKOUT / "pyproject.toml").read_text(), re.S
    )
    names = dict.fromkeys(pin.split("=")[0] for pin in listed)
    assert list(names) == re.findall(r'"(.*?)>=', project[1])


@pytest.mark.skipif("PRLAB_TEST_INSTALL" not in os.environ, reason="installs every dependency")
def test_a_wheel_builds_the_labs_under_a_path_with_blanks_and_chinese(tmp_path):
    home = tmp_path / "模式 识别"
    folder = Folder(home / "空 folder")
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", CHECKOUT, cwd=tmp_path)
    call(sys.executable, "-m", "venv", home / "环 境", cwd=tmp_path)
    (wheel,), scripts = tmp_path.glob("prlab-*.whl"), home / "环 境/bin"
    call(scripts / "pip", "install", "-c", CHECKOUT / "constraints.txt", wheel, cwd=tmp_path)
    call(scripts / "prlab", "run", cwd=folder.path)
    assert (folder.results / "report.pdf").exists()
    assert (folder.table("audit").verdict == "identical").sum() == 51
