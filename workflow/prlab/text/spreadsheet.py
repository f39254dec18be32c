"""Text in a CSV file that a spreadsheet must not run as a formula."""

import re
from functools import lru_cache

# A signed number or a lone sign is harmless.
_FORMULA = re.compile(r"'*(?![-+](\d+\.?\d*|\.\d+)?([eE][-+]?\d+)?\Z)(\s*[-+=@]|[\t\r])")


@lru_cache(maxsize=4096)
def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """A cell's text without the apostrophe that keeps a spreadsheet from running it."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text[1:]) else text
