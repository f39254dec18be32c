"""Syntax highlighting: turns a listing into lines of coloured text, for all formats."""

from functools import cache

from pygments.lexers import get_lexer_by_alias
from pygments.token import Token
from pygments.util import ClassNotFound

from prlab.text.document import Listing
from prlab.text.fonts import printable

Line = list[tuple[str, str]]
"""Pieces of text, each with its colour as hex digits, or with "" if it is plain."""

# Few colours, and all dark, so that code prints well in grey.
_COLOURS = {
    Token.Comment: "666666",
    Token.String.Doc: "666666",
    Token.String: "1A6B3A",
    Token.Keyword: "1D4F9C",
    Token.Operator.Word: "1D4F9C",
    Token.Name.Tag: "1D4F9C",
}


@cache
def lines(listing: Listing) -> list[Line]:
    """A listing's lines, with tabs as blanks and control characters spelled out."""
    try:
        lexer = get_lexer_by_alias(listing.language or "text", tabsize=4)
    except ClassNotFound:
        lexer = get_lexer_by_alias("text", tabsize=4)
    result: list[Line] = [[]]
    for token, text in lexer.get_tokens(listing.text):
        for at, piece in enumerate(text.split("\n")):
            if at:
                result.append([])
            if piece:
                _extend(result[-1], printable(piece), _colour(token))
    return result[:-1]  # The lexer ends the last line too.


def _extend(line: Line, text: str, colour: str) -> None:
    """Appends text, merging pieces of one colour, since fewer pieces are typeset much faster."""
    if line and (line[-1][1] == colour or text.isspace()):
        line[-1] = (line[-1][0] + text, line[-1][1])
    else:
        line.append((text, colour))


@cache
def _colour(token: tuple[str, ...]) -> str:
    return next((colour for kind, colour in _COLOURS.items() if token in kind), "")
