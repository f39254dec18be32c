"""libsvm's sparse text format: a label, and then index:value for each feature that is not 0."""

import io

import numpy as np
from sklearn.datasets import load_svmlight_file

from prlab.sources.files.columns import from_array
from prlab.sources.files.contents import plain_read_errors
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions, note


def parse_libsvm(path: str, data: bytes, options: ReadOptions) -> RawTable:
    """A file does not say how many features it has, so a test file gets those of training."""
    with plain_read_errors(path, "libsvm's format"):
        sparse, labels = load_svmlight_file(io.BytesIO(data), zero_based=True)
    notes = [note("libsvm", path)]
    if options.training_names is None:
        first = 0 if (sparse.indices == 0).any() else 1
        indices = range(first, sparse.shape[1])
    else:
        first = 0 if "x0" in options.training_names else 1
        indices = range(first, first + len(options.training_names))
        if further := len(np.setdiff1d(sparse.indices, indices)):
            notes.append(note("further_features", path, count=further))
    rows = len(labels)
    check_limits(path, rows=rows, columns=len(indices), cells=rows * len(indices))
    sparse.resize(rows, indices.stop)
    columns = [from_array(values) for values in sparse[:, first:].T.toarray(order="C")]
    header, label = [f"x{index}" for index in indices], None
    if options.labelled:
        header, columns, label = [*header, "label"], [*columns, from_array(labels)], len(indices)
    numbers = np.arange(1, rows + 1)
    return RawTable(path, header, columns, numbers, notes, label=label, only_features=True)
