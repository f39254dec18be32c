"""How a file was read, in words for the log."""

from typing import Any

from prlab.paths import REPORT

# The kinds of note that may change a result, and so are shown in the terminal too.
NOTABLE = (
    "missing_rows",
    "skipped_lines",
    "running_number",
    "empty_feature",
    "merged_labels",
    "by_position",
    "overlap",
    "lone_classes",
)


def sentence(note: dict[str, Any]) -> str:
    import yaml  # only jobs that read a file have notes

    templates = yaml.load((REPORT / "en" / "reading.yaml").read_bytes(), yaml.CBaseLoader)
    values = {k: ", ".join(map(str, v)) if isinstance(v, list) else v for k, v in note.items()}
    return templates[note["kind"]].format(**values)
