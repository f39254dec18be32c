"""What a person sees of a run."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import termios
from contextlib import suppress

import pytest
from tests.folder import Folder, gaussian

pytestmark = pytest.mark.slow


def test_a_terminal_gets_a_bar_that_moves_within_a_long_job(tmp_path):
    folder = Folder(tmp_path).configure(experiments={"x": gaussian(replicates=100_000)})
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    with subprocess.Popen(folder.command("x/errors.csv", "--cores=1"), cwd=tmp_path, stderr=theirs):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # the end of a terminal's output
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    shares = list(map(int, re.findall(r"(\d+)% \|.*?\| \d\d:\d\d x: replicates", shown.decode())))
    assert shares == sorted(shares) and len(set(shares)) > 1
    assert shown.decode().endswith(f"Results: {folder.results}\r\n")


def test_what_was_left_out_is_in_the_summary_of_every_run(tmp_path):
    rows = "id,h,flat,sex\n1,1,0,f\n2,2,0,f\n3,?,0,f\n4,7,0,m\n5,9,0,m\n6,8,0,m\n"
    (tmp_path / "d.csv").write_text(rows.replace("id", "id\x1b[2J"))
    own = {"files": {"train": "d.csv"}, "classifiers": ["fisher"], "validation": "none"}
    failing = gaussian(classifiers=["bayes"], train=2, replicates=7)
    folder = Folder(tmp_path).configure(experiments={"x": own, "y": failing})
    for _ in range(2):
        output = folder.run("x/errors.csv", "y/errors.csv")
        assert "x: training error: fisher 0 %\n" in output
        assert "x: Features that fisher left out as constant or redundant: number 2." in output
        assert "x: Rows of d.csv left out for a missing label or value: 1" in output
        assert "y: Fits of bayes that failed and were left out: 7." in output
        assert "running number" in output and "\x1b" not in output


def test_a_fault_in_a_data_file_is_one_message(tmp_path):
    (tmp_path / "d.csv").write_text("h,sex\n1,f\n2,f\n17o,m\n9,m\n8,m\n")
    own = {"files": {"train": "d.csv"}}
    folder = Folder(tmp_path).configure(experiments={"x": own, "y": own})
    _, message = folder.refused("--keep-going").splitlines()
    assert message.startswith("Error while making results/") and "'17o'" in message

    output = folder.refused("-p")
    assert output.count("'17o'") == 1 and "Error in rule data_" in output


def test_snakemakes_own_errors_are_shown(tmp_path):
    assert "no rule makes results/lab9/errors.csv." in Folder(tmp_path).refused("lab9/errors.csv")


def test_scripts_open_only_the_files_that_their_rules_name(tmp_path):
    """Python reports each file that it opens to a hook, which every job loads as it starts."""
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "if sys.orig_argv[1].endswith('launch.py'):\n"
        "    seen = open('opened', 'a', buffering=1)\n"
        "    say = lambda path: seen.write(f'{sys.orig_argv[-1]}\\t{path}\\n')\n"
        "    sys.addaudithook(lambda event, args: event == 'open' and say(args[0]))\n"
    )
    (tmp_path / "d.csv").write_text("1,a\n2,a\n3,a\n4,b\n7,b\n9,b\n")
    (tmp_path / "c.csv").write_text(
        "id,printed,experiment,cell\nb,0.1,y,theory: quantity=bayes_error"
    )
    experiments = {
        "x": {"files": {"train": "d.csv"}, "validation": "none"},
        "y": gaussian(replicates=5),
    }
    folder = Folder(tmp_path).configure(claims="c.csv", experiments=experiments)
    output = folder.run("-p", env=os.environ | {"PYTHONPATH": str(tmp_path)})

    jobs = re.findall(
        r"(?m)^localrule .*\n(?:    input: (.*)\n)?    output: (.*)\n    log: (.*)", output
    )
    named = {
        out.split(", ")[-1]: f"{inputs}, {out}, {log}".split(", ") for inputs, out, log in jobs
    }
    opened = [line.split("\t") for line in (tmp_path / "opened").read_text().splitlines()]
    assert ["results/.records/audit.json", "c.csv"] in opened
    for record, path in opened:
        path = path.removeprefix(f"{tmp_path}/")
        if path.startswith(("results/", "c.", "d.")) and not re.search(r"\.records/|drafts-", path):
            assert {path, path.rpartition("/")[0]} & set(filter(None, named[record])), (
                record,
                path,
            )
