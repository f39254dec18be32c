"""The answers of an experiment, checked as far as can be done without its results."""

from collections.abc import Collection

from prlab.config.pipelines import within
from prlab.errors import InputError
from prlab.results.address import Address, address
from prlab.results.rows import HONEST_FIRST, QUANTITIES, honest_split
from prlab.results.tables import TABLES
from prlab.settings.point import Point
from prlab.sources.gaussian import Gaussian
from prlab.wording import unknown


def answer_cells(
    given: dict[str, str] | None, points: list[Point], tables: Collection[str]
) -> dict[str, Address]:
    """A sweep over seeds alone asks for each classifier's error, unless answers are given."""
    first = points[0]
    if given is None:
        names = first.classifiers if list(first.swept) == ["seed"] else ()
        split = {"split": honest_split(_splits(first))}
        return {name: Address("errors", "error", {"classifier": name} | split) for name in names}
    cells = {name: address(text) for name, text in given.items()}
    for name, cell in cells.items():
        with within(f"answers.{name}"):
            if name in first.swept:
                raise InputError("a swept key has this name too. Choose another")
            if cell.table not in tables:
                raise InputError(f"without classifiers there is no table {cell.table}")
            _check(cell, points)
    return cells


def _check(cell: Address, points: list[Point]) -> None:
    keys = [*points[0].swept, *TABLES[cell.table].keys]
    for key, value in cell.where.items():
        if key not in keys:
            raise InputError(unknown(f"column of {cell.table}", key, keys))
        if value and (valid := _values(cell.table, key, points)) and value not in valid:
            raise InputError(unknown(key, value, valid))
    for key in ("classifier", "split") if cell.table == "errors" else ():
        if key not in cell.where and len(valid := _values(cell.table, key, points)) > 1:
            raise InputError(f"should name a {key} too, as in {key}={valid[0]}")


def _values(table: str, key: str, points: list[Point]) -> list[str]:
    """Those that a column can have, or none if only the results can tell."""

    def at(point: Point) -> Collection[str]:
        source = point.draw.source
        if key == "split":
            return _splits(point)
        if key == "classifier" or (key in ("first", "second") and table == "differences"):
            return point.classifiers
        if key == "class" and source.design:
            return source.design.classes
        if table == "estimates" and isinstance(source, Gaussian):
            rows = [str(row + 1) for row in range(len(source.design.features))]
            return {"quantity": QUANTITIES[table], "row": rows, "column": rows}.get(key, ())
        return ()

    return list(dict.fromkeys(value for point in points for value in at(point)))


def _splits(point: Point) -> list[str]:
    test = ["test"] if point.draw.source.has_test else []
    train = [] if (design := point.draw.source.design) and not any(design.train) else ["train"]
    return sorted([*train, *test, *point.validation_splits], key=HONEST_FIRST.index)
