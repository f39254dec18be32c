"""The answer key: the value of each answer at each point of a sweep."""

import math

from prlab.errors import InputError
from prlab.results.address import Address, NoSuchCell
from prlab.results.lookup import filled_row, has_failed
from prlab.results.reader import ExperimentResults


def places(results: ExperimentResults) -> list[dict[str, str]]:
    """Every point's swept values, as the tables spell them."""
    points = results.columns("points")
    return [{key: points[key][i] for key in results.swept_keys} for i in range(results.info.size)]


def answer_values(results: ExperimentResults, at: list[dict[str, str]]) -> dict[str, list[float]]:
    """NaN where a point lacks the cell. If all do, the answer is wrong, unless a fit has failed."""

    def values(name: str, cell: Address) -> list[float]:
        found, faults = [], []
        for place in at:
            try:
                found.append(filled_row(results, cell.at(place))[cell.column])
            except NoSuchCell as fault:
                found.append(math.nan)
                faults.append(fault)
        if len(faults) == results.info.size and not has_failed(results, cell):
            raise InputError(f"experiments.{results.name}.answers.{name}: {faults[0]}")
        return found

    return {name: values(name, cell) for name, cell in results.info.answers.items()}
