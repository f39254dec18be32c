"""The tutorial's commands and files, as they are printed, and the configs of the other pages."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pypdfium2
import pytest
import yaml
from tests.folder import CHECKOUT, Folder
from tests.programs import check_program

from prlab.config.loading import load


def blocks(page):
    text = (CHECKOUT / page).read_text("utf-8")
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def report_text(folder):
    pages = pypdfium2.PdfDocument(folder.results / "report.pdf")
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def test_the_tutorial(tmp_path):
    folder, reports, reruns = Folder(tmp_path), [], []
    shutil.copy(CHECKOUT / "config/examples/fish.csv", tmp_path)
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, file, text in blocks("docs/tutorial.md"):
        if file:
            (tmp_path / file).write_text(text, "utf-8")
            continue
        assert language == "sh"
        before = folder._logs()
        subprocess.run(["sh", "-ec", text], cwd=tmp_path, env=os.environ | path, check=True)
        reports.append(report_text(folder))
        reruns.append({name for name, time in folder._logs().items() if before.get(name) != time})

    first, second, last, _ = reports
    assert "Check how the data were read" in first and "Aim" not in first
    assert "Check how the data were read" not in second
    assert {name.partition("-")[0] for name in reruns[2]} == {"results/report"}
    error = folder.overall("fish").set_index("classifier").error.knn
    assert f"the k-NN rule one of {error:.2%}" in last and "{{" not in last
    body = last[last.index("To compare a parametric") :]
    headings = ["Theory", "Samples and set-up", "Classifier design", "Analysis", "Conclusions"]
    assert sorted(headings, key=body.index) == headings
    check_program(folder, "fish")


@pytest.mark.parametrize(
    "page", ["README.md", "README.zh.md", "docs/report.md", "docs/your-text.md"]
)
def test_the_configs_of_a_page_load(page):
    configs = [yaml.safe_load(text) for language, _, text in blocks(page) if language == "yaml"]
    with chdir(CHECKOUT / "config/examples"):
        assert configs and all(load(config).sweeps for config in configs)
