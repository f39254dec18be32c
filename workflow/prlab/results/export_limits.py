"""How many samples each format of the export holds."""

from collections.abc import Collection

from prlab.errors import InputError
from prlab.sources.base import Samples

EXCEL_ROWS, EXCEL_COLUMNS = 1_048_576, 16_384
MAT_VALUES = 2**28  # MATLAB loads no variable of 2 GB from this format


def check_size(formats: Collection[str], rows: int, features: int) -> None:
    if "xlsx" in formats and (rows >= EXCEL_ROWS or features >= EXCEL_COLUMNS):
        raise InputError(
            f"export: {rows:,} samples of {features:,} features do not fit into Excel, whose sheet "
            f"holds {EXCEL_ROWS - 1:,} samples of {EXCEL_COLUMNS - 1:,}. Export csv or mat instead"
        )
    if "mat" in formats and rows * features >= MAT_VALUES:
        raise InputError(
            f"export: {rows:,} samples of {features:,} features are over the 2 GB that a .mat file "
            "holds. Export csv instead"
        )


def check_samples(formats: Collection[str], samples: Samples) -> None:
    rows = max(sum(group.shape[1] for group in groups) for groups in samples.splits.values())
    check_size(formats, rows, len(samples.features))
