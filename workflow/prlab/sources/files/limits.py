"""Limits on the size of a data file."""

from prlab.errors import InputError

LIMITS = {
    "bytes": 1_000_000_000,
    "characters": 2_000_000,  # in one line
    "rows": 20_000_000,
    "columns": 50_000,
    "cells": 200_000_000,
    "classes": 1_000,
}


def check_limits(path: str, **sizes: int) -> None:
    for what, size in sizes.items():
        if size > LIMITS[what]:
            raise InputError(
                f"{path} has {size:,} {what}, and the limit is {LIMITS[what]:,}. "
                "Use a part of the data."
            )
