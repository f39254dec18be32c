"""One writer a format, all from the same `Document`.

    outline    the numbers of headings, tables and figures
    fitting    what fits on a line: long words, the corners of a large matrix, pictures
    tables     decimal points in line, the widths of columns, the parts of a wide table
    colouring  the colours of code
    typeset    calls to Typst, which also gives HTML and Word their MathML
    pdf, html, docx (with docx_package, and omml for its equations)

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
