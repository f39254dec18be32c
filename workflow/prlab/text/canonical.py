"""Settings as JSON text, by which they are compared, hashed and written into tables."""

import hashlib
import json
from dataclasses import fields
from typing import Any


def _as_dict(settings: Any) -> dict[str, Any]:
    own = {each.name: getattr(settings, each.name) for each in fields(settings)}
    return {"type": type(settings).__name__} | own


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False, default=_as_dict
)


def canonical(value: Any) -> str:
    """Equal settings give equal text. Keys keep their order, which for classes has a meaning."""
    return _ENCODER.encode(value)


def text_hash(text: str | bytes) -> str:
    data = text.encode() if isinstance(text, str) else text
    return hashlib.sha256(data).hexdigest()[:16]
