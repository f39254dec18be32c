"""Writes a `Document` as PDF, HTML or Word. Each format has a writer, and they share these:

    numbering     numbers the headings, tables and figures
    measuring     estimates widths, and shortens words, matrices and pictures to fit a line
    table_layout  aligns decimal points, sets the columns' widths, and splits wide tables
    colouring     highlights code
    typeset       calls Typst, which also makes the MathML for HTML and Word

A writer is imported only when it is asked for. The same document always gives the same bytes.
"""

from importlib import import_module
from pathlib import Path

from prlab.errors import InputError
from prlab.text.document import Document

FORMATS = ("pdf", "html", "docx")


def write(document: Document, format: str, path: str | Path) -> None:
    """Save a document in one of the `FORMATS`."""
    if format not in FORMATS:
        raise InputError(f"Unknown report format {format!r}: choose from {', '.join(FORMATS)}.")
    Path(path).write_bytes(import_module(f"{__name__}.{format}").render(document))
