"""A file's contents as bytes, as text, or as a grid of cells. It does not import pyarrow."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from prlab.errors import InputError
from prlab.sources.files.limits import check_limits
from prlab.text.decoding import decode, encoding_of

Grid = list[list[str]]

ZIP = b"PK\x03\x04"  # .xlsx, .ods and .npz
WORKBOOK = (ZIP, b"\xd0\xcf\x11\xe0")  # and .xls
NPY = b"\x93NUMPY"


def read_cells(path: str | Path) -> Grid:
    """The non-empty rows of a small delimited file or of a workbook's first filled sheet.

    All rows have the same length.
    """
    path = str(path)
    data = read_bytes(path)
    if data.startswith(WORKBOOK):
        rows = next(filter(None, read_sheets(path, data).values()), [])
    else:
        text = as_utf8(path, data)[0].decode()
        with plain_read_errors(path, "a table"):
            grids = [list(csv.reader(io.StringIO(text), delimiter=mark)) for mark in ",;\t"]
        rows = max(grids, key=_regularity)
    return padded([row for row in rows if "".join(row).strip()])


def _regularity(rows: Grid) -> tuple[int, int]:
    """Scores a separator by how many rows it cuts into the same number of cells."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def padded(rows: Grid) -> Grid:
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


@contextmanager
def plain_read_errors(path: str, kind: str) -> Iterator[None]:
    """Turns any exception that a library raises on a damaged file into one plain message."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:200]
        raise InputError(
            f"{path} cannot be read as {kind} ({cause}). It may be damaged: save it again."
        ) from error


def read_bytes(path: str) -> bytes:
    file = Path(path)
    if not file.is_file():
        raise InputError(f"There is no file {path}. Paths start at the working directory.")
    check_limits(path, bytes=file.stat().st_size)
    with plain_read_errors(path, "a file"):
        return file.read_bytes()


def as_utf8(path: str, data: bytes, encoding: str | None = None) -> tuple[bytes, str]:
    """The text as UTF-8 with Unix line endings, and the name of its original encoding."""
    encoding = encoding or encoding_of(data)
    advice = "Save it as UTF-8 text; for a data file, files.encoding can name another encoding."
    try:
        # ASCII is UTF-8 already, and decoding it would copy a large file twice.
        if encoding != "utf-8" or not data.isascii():
            data = decode(data, encoding).encode()
    except LookupError:
        raise InputError(f"files.encoding: {encoding!r} is unknown. Try utf-8 or gbk.") from None
    except UnicodeError:
        raise InputError(f"{path} is damaged, or is not {encoding} text. {advice}") from None
    if b"\0" in data:
        raise InputError(f"{path} is damaged, compressed or not text. {advice}")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.removesuffix(b"\x1a"), encoding  # DOS ended its files with Ctrl-Z


def read_sheets(path: str, data: bytes) -> dict[str, Grid]:
    """Every sheet's cells, from A1 on."""
    from python_calamine import CalamineWorkbook

    with plain_read_errors(path, "a workbook"):
        members = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(ZIP) else []
        check_limits(f"{path}, unpacked,", bytes=sum(member.file_size for member in members))
        is_ods = any(member.filename == "content.xml" for member in members)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {}
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=not is_ods)
            sheets[name] = rows = as_text(sheet.to_python(skip_empty_area=False))
            # A merged cell stores its value in the top row only, so copy it down.
            merged = None if is_ods else sheet.merged_cell_ranges  # calamine has none for .ods
            for (top, left), (bottom, right) in merged or []:
                for row in rows[top + 1 : bottom + 1]:
                    row[left : right + 1] = rows[top][left : right + 1]
        return sheets


def as_text(rows: Iterable[Iterable[object]]) -> Grid:
    """Cells as a spreadsheet shows them: 1, not 1.0. No digit of a number is lost."""
    return [
        [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row]
        for row in rows
    ]
