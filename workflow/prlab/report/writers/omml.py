"""Word's editable equations (OMML, ECMA-376 part 1, 22.1) from the MathML that Typst writes."""

import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from xml.etree.ElementTree import Element, fromstring

_LARGE_OPERATORS = set("∑∏∐∫∬∭∮⋃⋂")
_OPENING, _CLOSING = set("([{⟨⌊⌈|‖"), set(")]}⟩⌋⌉|‖")
_BRACES = {"⏟": "bot", "⏞": "top"}
_BARS = {"\u0305": "top", "\u0332": "bot"}
# What ends the term under a sum or an integral.
_TERM_ENDS = set("+−±=≈≠<>≤≥,;∼∝≷≶")
# Each MathML script: its OMML element, and the places of what follows the base.
_SCRIPTS = {
    "msub": ("sSub", ["sub"]),
    "msup": ("sSup", ["sup"]),
    "msubsup": ("sSubSup", ["sub", "sup"]),
    "munder": ("limLow", ["sub"]),
    "mover": ("limUpp", ["sup"]),
    "munderover": ("", ["sub", "sup"]),
}
_TOKENS = ("mi", "mn", "mo", "mtext")
_RAISED = {"msub": "subscript", "msup": "superscript"}
_ALPHABETS = {"SCRIPT": "script", "FRAKTUR": "fraktur", "DOUBLE-STRUCK": "double-struck"}
_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
# Invisible text for an empty cell or a missing operand. Without it, Word draws a box there and
# LibreOffice an error mark.
_NOTHING = "<m:r><m:rPr><m:nor/></m:rPr><m:t>\u200b</m:t></m:r>"
# LibreOffice reads these as its own syntax unless they are text: a bar would become "or".
_AS_TEXT = set("|‖%#&~()[]{}")


def inline(mathml: str) -> str:
    """An equation within a line of text."""
    return _tag("oMath", _row(list(fromstring(mathml))))


def as_text(mathml: str) -> str | None:
    """Ordinary runs for symbols with simple scripts, or None for any other formula.

    LibreOffice sets every equation at 12 points, which is too large among small text.
    """
    root = fromstring(mathml)
    scripts = [node for node in root.iter() if node.tag in _RAISED]
    if any(node.tag not in {*_TOKENS, *_RAISED, "math", "mrow"} for node in root.iter()) or any(
        inner.tag in _RAISED for node in scripts for inner in node[1].iter()
    ):
        return None
    return _text_runs(root, "")


def _text_runs(node: Element, place: str) -> str:
    if node.tag in _RAISED:
        shift = f'<w:vertAlign w:val="{_RAISED[node.tag]}"/>'
        return _text_runs(node[0], place) + _text_runs(node[1], shift)
    if node.tag not in _TOKENS:
        return "".join(_text_runs(child, place) for child in node)
    text, style = _letters(node)
    if _ends_term(node) and text not in ",;" and node.get("form") != "prefix" and not place:
        text = f"\u00a0{text}\u00a0"
    style_xml = "<w:b/>" * ("b" in style) + "<w:i/>" * ("i" in style) + place
    content = f'<w:t xml:space="preserve">{escape(text, quote=False)}</w:t>'
    return f"<w:r><w:rPr>{style_xml}</w:rPr>{content}</w:r>"


def display(mathml: str, room: float) -> Iterator[str]:
    """A displayed equation, broken into lines of at most `room` ems for LibreOffice's sake.

    A line breaks at a wide space if it has one, and otherwise before a sign such as + or =.
    """
    nodes = list(fromstring(mathml))
    while nodes:
        ends = accumulate(map(_width, nodes))
        fit = next((at for at, end in enumerate(ends) if end > room), 0)
        spaces = [at for at in range(1, fit + 1) if _is_gap(nodes[at])]
        signs = [at for at in range(1, fit + 1) if _ends_term(nodes[at])]
        cut = (spaces or signs or [len(nodes)])[-1]
        yield _tag("oMathPara", _tag("oMath", _row(nodes[:cut])))
        nodes = nodes[cut + bool(spaces) :]


def _is_gap(node: Element) -> bool:
    return node.tag == "mspace" and _width(node) >= 1


def _width(node: Element) -> float:
    """A rough width in ems."""
    widths = [_width(child) for child in node]
    if node.tag == "mspace":
        size = node.get("width", "")
        return float(size.removesuffix("em")) if size.endswith("em") else 0.0
    if node.tag in ("mfrac", "mtable", "munder", "mover", "munderover"):
        return max(widths, default=0.0)
    if node.tag in _SCRIPTS:
        return widths[0] + 0.7 * max(widths[1:])
    return sum(widths) + 0.5 * len(node.text or "") + 0.6 * (node.tag == "mtd" or _ends_term(node))


def _tag(name: str, *children: str) -> str:
    return f"<m:{name}>{''.join(children)}</m:{name}>"


def _settings(name: str, **values: object) -> str:
    return _tag(f"{name}Pr", *(f'<m:{key} m:val="{value}"/>' for key, value in values.items()))


def _row(nodes: Sequence[Element]) -> str:
    """Elements side by side. MathML puts a sum beside its term, and OMML around it."""
    converted, at = [], 0
    if nodes and _needs_operand(nodes[0]) and nodes[0].get("form") != "prefix":
        converted.append(_NOTHING)
    while at < len(nodes):
        node, end = nodes[at], at + 1
        if (node[0] if node.tag in _SCRIPTS else node).text in _LARGE_OPERATORS:
            end = min(end + 1, len(nodes))
            while end < len(nodes) and not _ends_term(nodes[end]):
                end += 1
            converted.append(_large_operator(node, nodes[at + 1 : end]))
        else:
            converted.append(_element(node))
        at = end
    if nodes and _needs_operand(nodes[-1]):
        converted.append(_NOTHING)
    return "".join(converted) or _NOTHING


def _needs_operand(node: Element) -> bool:
    return node.tag == "mo" and unicodedata.category((node.text or " ")[0]) == "Sm"


def _ends_term(node: Element) -> bool:
    return node.tag == "mo" and node.text in _TERM_ENDS


def _element(node: Element) -> str:
    children = list(node)
    match node.tag:
        case "mi" | "mn" | "mo" | "mtext":
            return _token(node)
        case "mspace":
            return _run("\u2003" * round(_width(node)) or "\u2009", "<m:nor/>")
        case "mfrac":
            kind = _settings("f", type="noBar") if node.get("linethickness") == "0" else ""
            return _tag("f", kind, _tag("num", _row(children[:1])), _tag("den", _row(children[1:])))
        case "msqrt":
            return _tag("rad", _settings("rad", degHide=1), "<m:deg/>", _tag("e", _row(children)))
        case "mroot":
            return _tag("rad", _tag("deg", _row(children[1:])), _tag("e", _row(children[:1])))
        case "mtable":
            return _table(node)
        case "mrow":
            return _fenced(children)
        case script if script in _SCRIPTS:
            return _scripted(node)
    raise ValueError(f"A formula holds <{node.tag}>, which has no form in Word yet")


def _run(text: str, style: str) -> str:
    content = f'<m:t xml:space="preserve">{escape(text, quote=False)}</m:t>'
    return _tag("r", _tag("rPr", style), _FONT, content)


def _token(node: Element) -> str:
    text, style = _letters(node)
    if node.tag == "mtext" or text in _AS_TEXT or (node.tag == "mo" and text.isalpha()):
        before, after = (
            "\u2009" * (node.get(side, "0em") != "0em") for side in ("lspace", "rspace")
        )
        return _run(before + text + after, "<m:nor/>")
    name = unicodedata.name((node.text or " ")[0], "")
    alphabets = (f'<m:scr m:val="{value}"/>' for word, value in _ALPHABETS.items() if word in name)
    return _run(text, "".join(alphabets) + f'<m:sty m:val="{style or "p"}"/>')


def _letters(node: Element) -> tuple[str, str]:
    """A token's plain letters, and their style: "b" for bold and "i" for italic.

    MathML gives the style by special characters such as 𝒙, but Word needs the two apart.
    """
    text = (node.text or "").replace("\ufe00", "").replace("\ufe01", "")
    if node.tag == "mtext" or not unicodedata.decomposition(text[:1] or " ").startswith("<font>"):
        return text, ""
    name = unicodedata.name(text[0])
    style = "b" * ("BOLD" in name) + "i" * ("ITALIC" in name or text == "ℎ")
    return "".join(map(_unstyled, text)), style


def _unstyled(letter: str) -> str:
    kind, _, code = unicodedata.decomposition(letter).partition(" ")
    return chr(int(code, 16)) if kind == "<font>" else letter


def _fenced(nodes: list[Element]) -> str:
    """A row whose brackets, if it has any, grow with it. A list of cases has no closing bracket."""
    marks = [node.text if node.tag == "mo" else None for node in nodes]
    if len(nodes) < 2 or marks[0] not in _OPENING:
        return _row(nodes)
    if marks[-1] in _CLOSING and len(nodes) == 3:
        closing, inside = marks[-1], nodes[1:-1]
    elif nodes[1].tag == "mtable":
        closing, inside = "", nodes[1:]
    else:
        return _row(nodes)
    return _tag("d", _settings("d", begChr=marks[0], endChr=closing), _tag("e", _row(inside)))


def _scripted(node: Element) -> str:
    name, places = _SCRIPTS[node.tag]
    base, mark = _tag("e", _row(node[:1])), node[1].text or ""
    scripts = [_row([script]) for script in node[1:]]
    if name.startswith("sS"):
        return _tag(name, base, *map(_tag, places, scripts))
    if mark in _BRACES:
        side = _BRACES[mark]
        placed = _settings("groupChr", chr=mark, pos=side, vertJc="top" if side == "bot" else "bot")
        return _tag("groupChr", placed, base)
    if mark in _BARS:
        return _tag("bar", _settings("bar", pos=_BARS[mark]), base)
    if node.get("accent"):
        return _tag("acc", _settings("acc", chr=mark), base)
    if name:
        return _tag(name, base, _tag("lim", scripts[0]))
    below = _tag("limLow", base, _tag("lim", scripts[0]))
    return _tag("limUpp", _tag("e", below), _tag("lim", scripts[1]))


def _large_operator(node: Element, term: Sequence[Element]) -> str:
    sign, *scripts = list(node) or [node]
    places = _SCRIPTS[node.tag][1] if scripts else []
    limits = {place: _row([script]) for place, script in zip(places, scripts, strict=True)}
    settings = _settings(
        "nary",
        chr=sign.text,
        limLoc="undOvr" if node.tag.startswith(("munder", "mover")) else "subSup",
        subHide=int("sub" not in limits),
        supHide=int("sup" not in limits),
    )
    bounds = (_tag(place, limits.get(place, "")) for place in ("sub", "sup"))
    return _tag("nary", settings, *bounds, _tag("e", _row(term)))


def _table(node: Element) -> str:
    kinds = node.get("class", "").split()
    count = max(map(len, node), default=0)
    sides = ["center"]
    if "aligned" in kinds or "right-align" in kinds:
        sides = ["right", "left"] if "aligned" in kinds else ["right"]
    elif "cases" in kinds or "left-align" in kinds:
        sides = ["left"]
    columns = (_settings("mc", count=1, mcJc=sides[at % len(sides)]) for at in range(count))
    gap = '<m:cGpRule m:val="3"/><m:cGp m:val="60"/>' if "aligned" in kinds else ""
    layout = _tag("mcs", *(_tag("mc", column) for column in columns))
    filled = ([*row, *[Element("mtd")] * (count - len(row))] for row in node)
    rows = (_tag("mr", *(_tag("e", _row(list(cell))) for cell in row)) for row in filled)
    return _tag("m", _tag("mPr", '<m:plcHide m:val="1"/>', gap, layout), *rows)
