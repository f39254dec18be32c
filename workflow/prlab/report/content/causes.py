"""Why a fit failed, in the report's language."""

from typing import Any

from prlab.text.document import Content
from prlab.text.phrases import Phrases


def cause(details: dict[str, Any], language: str) -> Content:
    """From a `FitError`'s details. A kind that causes.yaml lacks is the message itself."""
    say = Phrases(language, "causes")
    if details["kind"] not in say:
        return details["kind"]
    values = {k: cause(v, language) if isinstance(v, dict) else v for k, v in details.items()}
    return say(details["kind"], **values)
