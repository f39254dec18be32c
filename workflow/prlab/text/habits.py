"""Markdown as people type it, put into the form that pandoc reads as they meant it."""

import re
from collections.abc import Iterator

CODE = r"^[ \t]*(?P<fence>```|~~~).*?^[ \t]*(?P=fence)|`[^`\n]*`"
MATH = r"\$\$.*?\$\$|\\\[.*?\\\]|\\\(.*?\\\)|(?<!\\)\$(?P<inline>[^$\n]+)\$"
# Stands for a comment until the lines have been counted.
GONE = "\ue002"
_KEPT = re.compile(f"{CODE}|{MATH}", re.DOTALL | re.MULTILINE)
_COMMENT = re.compile(f"{CODE}|(?P<comment><!--.*?(-->|\\Z))", re.DOTALL | re.MULTILINE)
_RULE = r"[ \t]*\|?([ \t]*:?-+:?[ \t]*\|)+([ \t]*:?-+:?)?[ \t]*$"  # under a table's header
_IN_PROSE = {
    r"(?<=[A-Za-z0-9)\]'])\*(?=[A-Za-z0-9(])": r"\\*",  # 2*3*4 is a product
    r"(?<=\n)(\[[^\]\n]+\]:)(?!\s*(?:https?:|\S+\.(?:png|jpe?g|svg)))": r"\n\\\1",  # a source
    r"(?<=\n)( *)(?:[(（](\d+)[)）]|(\d+)(?:[)）、．]|\.(?=[^\s\d])))[ \t]*": r"\1\2\3. ",
    r"(?i)(?<=\n)\[toc\][ \t]*(?=\n)": "",
}


def without_comments(source: str) -> str:
    """Each line of a comment becomes `GONE`."""

    def gone(found: re.Match[str]) -> str:
        return GONE + f"\n{GONE}" * found[0].count("\n") if found["comment"] else found[0]

    return _COMMENT.sub(gone, source)


def faults(source: str) -> Iterator[tuple[int, str]]:
    """What would lose some of the text, each with its line."""
    if re.match(r"---\n\w+:.*?\n(---|\.\.\.)(\n|$)", source, re.DOTALL):
        yield (
            1,
            "front matter is not read. Make the title a heading, and put the rest in report.cover",
        )
    for found in _COMMENT.finditer(source):
        if found["comment"] and ("<!--" in found[0][4:] or not found[0].endswith("-->")):
            yield source.count("\n", 0, found.start()) + 1, "this comment does not end with -->"
    blanked = _KEPT.sub(lambda found: "x" + "\n" * found[0].count("\n"), without_comments(source))
    columns = 0
    for number, line in enumerate(re.sub(r"\{\{.*?\}\}|\\\|", "x", blanked).split("\n"), 1):
        cells = line.strip().removeprefix("|").removesuffix("|").count("|") + 1
        columns = cells if re.match(_RULE, line) else columns if line.strip() else 0
        if cells > columns > 0:
            yield number, r"this row has more cells than the table. Write a bar in a cell as \|"


def as_meant(text: str) -> str:
    text = re.sub(rf"(?m)^[ \t{GONE}]*{GONE}[ \t]*(\n|\Z)", "", text).replace(GONE, "")
    text = re.sub(rf"(?m)^(?=.*\|.*\n{_RULE})", "\n", "\n" + text)  # a table needs a blank line
    pieces, end = [], 0
    for found in _KEPT.finditer(text):
        is_spaced = found["inline"] and re.search(r"[\\_^=]|^\s*[A-Za-z]\s*$", found["inline"])
        pieces += [_prose(text[end : found.start()])]
        pieces += [f"${found['inline'].strip()}$" if is_spaced else found[0]]
        end = found.end()
    return "".join([*pieces, _prose(text[end:])])


def _prose(text: str) -> str:
    for pattern, replacement in _IN_PROSE.items():
        text = re.sub(pattern, replacement, text)
    return text
