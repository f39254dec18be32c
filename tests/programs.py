"""Runs an experiment's program.py, and compares what it prints with the result tables."""

import ast
import re
import subprocess
import sys

import numpy as np
import pytest

import prlab


def printed_by(folder, name):
    """From another folder, as a double click would start it."""
    program = folder.results / name / "program.py"
    done = subprocess.run(
        [sys.executable, program], cwd=program.parent, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def check_program(folder, name):
    output, results = printed_by(folder, name), prlab.Results(folder.results / name)
    _, *parts = re.split(r"^== .*$", output, flags=re.MULTILINE)
    points = results["points"].drop(columns=["point", "data"])
    assert len(parts or [output]) == len(points), name
    compared = 0
    for text, (_, swept) in zip(parts or [output], points.iterrows(), strict=True):
        for table, check in (("errors", _errors), ("estimates", _means), ("steps", _variances)):
            rows = results[table] if table in results.tables else None
            if rows is not None:
                is_here = (rows[points.columns].fillna("") == swept.fillna("")).all(axis=1)
                compared += check(text, rows[is_here], name)
    assert compared, name


def _errors(text, rows, name):
    rows = rows[(rows["class"] == "") & rows.error.notna()].set_index(["classifier", "split"])
    lines = re.findall(r"^(.+), (\w+), (error|accuracy|risk): ([\d.e-]+)(%?)$", text, re.MULTILINE)
    assert {(classifier, split) for classifier, split, *_ in lines} == set(rows.index), name
    for classifier, split, column, value, percent in lines:
        expected = rows[column][classifier, split] * (100 if percent else 1)
        assert float(value) == pytest.approx(expected, abs=6e-4), (name, classifier, split, column)
    return len(lines)


def _printed_vector(text):
    return ast.literal_eval(re.sub(r"(?<=[\d.])\s+", ",", text))


def _means(text, rows, name):
    lines = re.findall(r"^(.+) mean: (\[[^\]]*\])", text, re.MULTILINE)
    for label, values in lines:
        expected = rows[(rows.quantity == "mean") & (rows["class"] == label)].value.dropna()
        np.testing.assert_allclose(_printed_vector(values), expected, atol=6e-5, err_msg=name)
    return len(lines)


def _variances(text, rows, name):
    lines = re.findall(r"^(.+) variance: (\[[^\]]*\])", text, re.MULTILINE)
    for step, values in lines:
        own = rows[(rows.quantity == "variance") & (rows.step == step) & (rows.classifier == "")]
        np.testing.assert_allclose(
            _printed_vector(values), own.value[:10], 1e-4, 6e-5, err_msg=name
        )
    return len(lines)
