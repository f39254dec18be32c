"""Settings as JSON text, by which they are compared, hashed and written into tables."""

import hashlib
import json
from dataclasses import fields
from functools import cache
from typing import Any


@cache
def _field_names(kind: Any) -> list[str]:
    return [each.name for each in fields(kind)]


def _as_dict(settings: Any) -> dict[str, Any]:
    kind: Any = type(settings)
    return {"type": kind.__name__} | {name: getattr(settings, name) for name in _field_names(kind)}


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False, default=_as_dict
)


def canonical(value: Any) -> str:
    """Equal settings give equal text. Keys keep their order, which for classes has a meaning."""
    return _ENCODER.encode(value)


def text_hash(text: str | bytes) -> str:
    data = text.encode() if isinstance(text, str) else text
    return hashlib.sha256(data).hexdigest()[:16]
