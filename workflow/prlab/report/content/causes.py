"""Why a fit failed, in the report's language. The result tables hold the message in English."""

import re

from prlab.text.document import Content
from prlab.text.phrases import PLACEHOLDER, Phrases, templates


def cause(message: str, language: str) -> Content:
    """A message that causes.yaml does not know, as from a new method, stays as it is."""
    for key, template in templates("en", "causes").items():
        if found := re.fullmatch(_pattern(template), message, re.DOTALL):
            values = {
                name: cause(text, language) if name == "part" else text
                for name, text in found.groupdict().items()
            }
            return Phrases(language, "causes")(key, **values)
    return message


def _pattern(template: str) -> str:
    words, names = (PLACEHOLDER.split(template)[start::3] for start in (0, 1))
    groups = [f"(?P<{name}>.*?)" for name in names]
    return "".join(re.escape(w) + group for w, group in zip(words, [*groups, ""], strict=True))
