"""Where the files are that a config names in FILE.py:Class."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from prlab.external.loading import IN_FILE
from prlab.paths import shortest


def with_located_code(settings: Any, folders: Sequence[Path], is_method: bool = False) -> Any:
    """A file is sought beside each config in `folders`, and else in the working directory."""

    def located(value: Any, key: str = "") -> Any:
        return with_located_code(value, folders, key.rpartition(".")[2] == "method")

    if isinstance(settings, dict):
        # An entry's name is its method unless it gives another, as in {mine.py:Mine: {}}.
        named = {k: {"method": k} | (v or {}) for k, v in settings.items() if _is_entry(k, v)}
        return {key: located(value, key) for key, value in (settings | named).items()}
    if isinstance(settings, list):
        return [with_located_code(entry, folders, True) for entry in settings]
    if is_method and isinstance(settings, str) and (found := IN_FILE.fullmatch(settings)):
        for path in (folder / found["file"] for folder in folders):
            if path.is_file():
                return f"{shortest(path)}:{found['name']}"
    return settings


def _is_entry(key: str, value: Any) -> bool:
    return bool(IN_FILE.fullmatch(key)) and isinstance(value, dict | None)
