"""Turns the bytes of a file into text, whether it was saved on a Chinese or a Western system."""

import re
from itertools import islice

import chardet

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
ASCII = frozenset(range(128))

# A run of letters. A digit ends it, except inside one of GB18030's four-byte characters.
WORD = re.compile(rb"(?:[\x81-\x84]\d[\x81-\xfe]\d|[@-\xff])+")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text without its byte-order mark. Raises UnicodeError if the bytes are not text."""
    return data.decode(encoding or encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    """chardet's choice among ENCODINGS. Binary data gets UTF-8, and the reader then refuses it."""
    found = chardet.detect(_distinct_words(data), include_encodings=ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def _distinct_words(data: bytes) -> bytes:
    """The part of a file that chardet is shown: its distinct words with non-ASCII letters.

    chardet expects prose. It rules out Chinese where a few characters repeat many times, so it
    would read a whole GBK table with two short Chinese labels as Windows-1252. None of its options
    turns that rule off. Words that differ only in their ASCII letters count as one.
    """
    if b"\0" in data[:4096]:  # This is UTF-16, which cannot be split byte by byte.
        return data[:4096]
    lines = [] if data.isascii() else data.splitlines()
    non_ascii = b" ".join(islice((line for line in lines if not line.isascii()), 1000))
    words = {frozenset(word) - ASCII: word for word in WORD.findall(non_ascii)}
    return b" ".join(word for letters, word in words.items() if letters)
