"""The small data sets that come with scikit-learn, such as `sklearn:iris`, as a table."""

import numpy as np

from prlab.errors import InputError
from prlab.sources.files import SHIPPED
from prlab.sources.files.columns import from_array
from prlab.sources.files.raw_table import RawTable, note
from prlab.wording import unknown

NAMES = ("iris", "wine", "breast_cancer", "digits")


def shipped_table(path: str) -> RawTable:
    from sklearn import datasets

    if (name := path.removeprefix(SHIPPED)) not in NAMES:
        raise InputError(f"{path}: {unknown('data set', name, NAMES)}")
    found = getattr(datasets, f"load_{name}")()
    header = [*map(str, found.feature_names), "class"]
    columns = [*map(from_array, found.data.T), from_array(found.target_names[found.target])]
    rows = np.arange(1, len(found.data) + 1)
    return RawTable(path, header, columns, rows, [note("shipped", path)], only_features=True)
