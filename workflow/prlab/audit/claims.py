"""A claims file: a table with a row for each printed value."""

import math
import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, NamedTuple
from unicodedata import normalize

from prlab.errors import InputError
from prlab.results.address import Address, address, conditions, meaning
from prlab.sources.files.contents import read_cells
from prlab.wording import unknown

REQUIRED = ("id", "printed", "experiment", "cell")
WORDS = ("quantity", "note", "quantity_zh", "note_zh")
OPTIONAL = ("replay", "sd", "factor", "meant", "optional", "assumes", *WORDS)
YES_AND_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "是"), True),
    **dict.fromkeys(("no", "n", "false", "0", "否", ""), False),
}
MAX_CLAIMS = 100_000
NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))(?:(?:e|[×x*]10\^)([-+]?\d{1,3}))?(%?)")


class Printed(NamedTuple):
    value: float
    rounding: float  # half a unit of the last digit


class Student(NamedTuple):
    student: str  # the seed, with a number after it for a second row
    name: str
    entry: str  # "missing" from the table, "unknown" to the sweep, "repeated", or empty


class Claim(NamedTuple):
    id: str
    printed: str
    experiment: str
    cell: Address
    replay: bool  # the experiment draws the same samples that gave the printed value
    sd: float | None
    factor: float  # the printed value is the cell times this
    meant: Address | None  # the quantity that the text names, if it printed another by mistake
    words: dict[str, str]  # `quantity` and `note`, in each language that they were given in
    optional: bool = False  # if the run lacks its cell, it is unchecked and no error
    assumes: Mapping[str, Any] = {}  # settings of the experiment, by their keys as in a sweep
    student: Student | None = None


def is_blank(printed: str) -> bool:
    """People also leave an answer open with a dash, a question mark or "n/a"."""
    return not re.search(r"\d", printed)


def printed_number(text: str) -> Printed:
    """A value as people print them: −1.7160, 3.7e-05, 8 % or 0,015."""
    plain = re.sub(r"\s", "", normalize("NFKC", text)).lstrip("'").lower().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain):
        raise InputError(
            f"the comma in '{text}' may mark decimals or thousands: use a point or none"
        )
    grouped = re.fullmatch(r"[-+]?\d{1,3}(,\d{3})+\.\d*|[-+]?\d{1,3}(,\d{3}){2,}", plain)
    if not (match := NUMBER.fullmatch(plain.replace(",", "" if grouped else "."))):
        raise InputError(f"'{text}' is not a number")
    number = Decimal(match[1]).scaleb(int(match[2] or 0) - 2 * len(match[3]))
    if not math.isfinite(number):
        raise InputError(f"'{text}' is too large")
    return Printed(float(number), float(Decimal(5).scaleb(int(number.as_tuple().exponent) - 1)))


def is_readable(printed: str) -> bool:
    try:
        return bool(printed_number(printed))
    except InputError:
        return False


def read_claims(path: str, experiments: Collection[str]) -> list[Claim]:
    """A claim must name one of the experiments, unless it is optional."""
    rows = [[cell.strip() for cell in row] for row in read_cells(path)]
    start = next((i for i, row in enumerate(rows) if "printed" in map(str.lower, row)), None)
    if start is None:
        raise InputError(f"{path} needs a header with the columns {', '.join(REQUIRED)}")
    header, rows = [name.lower() for name in rows[start]], rows[start + 1 :]
    for name in filter(None, header):
        # Other columns are the user's own, unless they look like a slip for one of these.
        if name not in REQUIRED + OPTIONAL and get_close_matches(
            name, REQUIRED + OPTIONAL, 1, 0.75
        ):
            raise InputError(f"{path}: {unknown('column', name, REQUIRED + OPTIONAL)}")
        if header.count(name) > 1:
            raise InputError(f"{path} has two columns '{name}'")
    if missing := [name for name in REQUIRED if name not in header]:
        raise InputError(f"{path} lacks the column '{missing[0]}'")
    if len(rows) > MAX_CLAIMS:
        raise InputError(f"{path} has {len(rows):,} claims; the limit is {MAX_CLAIMS:,}")

    claims: dict[str, Claim] = {}
    for number, row in enumerate(rows, 1):
        if row[0].startswith("#") and not any(row[len(REQUIRED) - 1 :]):
            continue
        given = dict.fromkeys(OPTIONAL, "") | dict(zip(header, row, strict=True))
        try:
            if any(cell and not name for name, cell in zip(header, row, strict=True)):
                raise InputError("it has more cells than the header: quote text that has a comma")
            if given["id"] in claims:
                raise InputError("an earlier claim has the same id")
            claims[given["id"]] = _claim(given, experiments)
        except InputError as error:
            which = f"'{given['id']}'" if given["id"] else number
            raise InputError(f"{path}, claim {which}: {error}") from None
    return list(claims.values())


def _claim(given: dict[str, str], experiments: Collection[str]) -> Claim:
    if empty := [name for name in REQUIRED if not given[name] and name != "printed"]:
        raise InputError(f"its {empty[0]} is empty")
    replay, optional = (_yes_or_no(key, given[key]) for key in ("replay", "optional"))
    if given["experiment"] not in experiments and not optional:
        raise InputError(unknown("experiment", given["experiment"], experiments))
    if not is_blank(given["printed"]):
        printed_number(given["printed"])
    sd = printed_number(given["sd"]).value if given["sd"] else None
    if sd is not None and sd < 0:
        raise InputError("sd cannot be negative")
    return Claim(
        id=given["id"],
        printed=given["printed"],
        experiment=given["experiment"],
        cell=address(given["cell"]),
        replay=replay,
        sd=sd,
        factor=printed_number(given["factor"] or "1").value,
        meant=address(given["meant"]) if given["meant"] else None,
        words={key: given[key] for key in WORDS},
        optional=optional,
        assumes={key: meaning(text) for key, text in conditions(given["assumes"]).items()},
    )


def _yes_or_no(column: str, text: str) -> bool:
    if text.lower() not in YES_AND_NO:
        raise InputError(f"{column} should be yes or no, not '{text}'")
    return YES_AND_NO[text.lower()]
