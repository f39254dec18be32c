"""Bytes to text, for files saved on Chinese and on Western systems."""

import re
from itertools import islice

import chardet

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
ASCII = frozenset(range(128))

# A run of letters. Digits end it, except inside one of GB18030's four-byte characters.
WORD = re.compile(rb"(?:[\x81-\x84]\d[\x81-\xfe]\d|[@-\xff])+")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text without its byte-order mark. Raises UnicodeError if the bytes are not text."""
    return data.decode(encoding or encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    found = chardet.detect(_telling_part(data), include_encodings=ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def _telling_part(data: bytes) -> bytes:
    """One word for each choice of non-ASCII letters.

    The detector expects prose. Two Chinese labels repeated down a table of numbers are too sparse
    and too alike for it, and come out as Western accents.
    """
    if b"\0" in data[:4096]:  # UTF-16 cannot be cut at single bytes
        return data[:4096]
    lines = [] if data.isascii() else data.splitlines()
    telling = b" ".join(islice((line for line in lines if not line.isascii()), 1000))
    words = {frozenset(word) - ASCII: word for word in WORD.findall(telling)}
    return b" ".join(word for letters, word in words.items() if letters)
