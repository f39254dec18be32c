"""Whether an experiment still has the settings that its claims assume."""

from typing import Any

from prlab.audit.claims import Claim
from prlab.audit.simulation import without_seeds
from prlab.config.points import expand
from prlab.config.sweep import with_value
from prlab.errors import InputError
from prlab.settings.point import Point


def changes(claims: list[Claim], experiments: dict[str, Any]) -> dict[str, str]:
    """For each experiment of which something is assumed, what has changed: its "problem", only its
    "draw", or "nothing". `experiments` are as the config has them."""
    found: dict[str, set[str]] = {}
    # A class of students repeats the same assumptions.
    for claim in {(c.experiment, repr(c.assumes)): c for c in claims if c.assumes}.values():
        if claim.experiment in experiments:
            settings = experiments[claim.experiment] | {"sweep": None}
            found.setdefault(claim.experiment, set()).add(_change(claim, settings))
    return {name: min(own, key=("problem", "draw", "nothing").index) for name, own in found.items()}


def _change(claim: Claim, settings: dict[str, Any]) -> str:
    """Points are compared, so that another spelling of the same setting is no change."""
    try:
        assumed = settings
        for key, value in claim.assumes.items():
            assumed = with_value(assumed, key, value)
        now, then = _point(settings), _point(assumed)
    except InputError as error:
        if claim.optional:  # the assumed settings no longer fit the others
            return "problem"
        raise InputError(f"claim '{claim.id}': assumes: {error}") from None
    if now == then:
        return "nothing"
    return "draw" if without_seeds(now) == without_seeds(then) else "problem"


def _point(settings: dict[str, Any]) -> Point:
    return expand(settings)[1].points[0]
