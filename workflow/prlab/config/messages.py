"""Pydantic's findings as one plain message that names the key."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ValidationError

from prlab.errors import InputError
from prlab.wording import unknown


def validated[Model: BaseModel](
    model: type[Model] | Callable[[Any], Model], given: Any, *within: str
) -> Model:
    """`given` as the model, or as a function makes one of it. `within` are the keys above it."""
    validate: Any = getattr(model, "model_validate", model)
    try:
        return validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
    steps = list(fault["loc"])
    if steps[-1:] == ["[key]"]:
        steps = steps[:-2]
    path = [*within, *(str(step + 1 if isinstance(step, int) else step) for step in steps)]
    raise InputError(under(".".join(path), _problem(fault)))


def under(key: str, message: str) -> str:
    """A message put under a key. One that begins with a key of its own continues the path."""
    if not key:
        return message
    return f"{key}.{message}" if re.match(r"[\w.]+: ", message) else f"{key}: {message}"


def _problem(fault: Any) -> str:
    given = fault["input"]
    match fault["type"]:
        case "value_error":
            return str(fault["ctx"]["error"])
        case "missing":
            return "is required"
        case "literal_error":
            return unknown("value", given, re.findall(r"'([^']*)'", fault["ctx"]["expected"]))
        case "too_short":
            return f"needs at least {fault['ctx']['min_length']}, not {len(given)}"
        case "too_long":
            return f"has {len(given):,} entries; the limit is {fault['ctx']['max_length']:,}"
        case "model_type" | "dict_type":
            expected = "should hold keys with values"
        case "int_from_float" | "int_type":
            expected = "should be a whole number"
        case "int_parsing_size":
            expected = "should be written out in digits"
        case "bool_parsing" | "bool_type":
            expected = "should be true or false"
        case _:
            expected = re.sub(r"^\w+ |valid ", "", fault["msg"]).replace("a string", "text")
    shown = "nothing" if given is None else repr(given)
    return f"{expected}, not {shown[:60]}"
