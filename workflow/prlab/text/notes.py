"""Turns the notes on how a data file was read into English sentences for the log."""

from typing import Any

from prlab.paths import REPORT

# The kinds of note that may change a result: what was dropped, merged or guessed. They are shown
# in the terminal and on the report's first page too.
NOTABLE = (
    "missing_rows",
    "other_classes",
    "lost_classes",
    "skipped_amid",
    "skipped_counts",
    "numbered_header",
    "rival_header",
    "row_names",
    "running_number",
    "identifier",
    "id_feature",
    "names",
    "coded_category",
    "merged_values",
    "unseen_values",
    "empty_feature",
    "matlab_unused",
    "rival_label",
    "merged_labels",
    "cased_labels",
    "mark_as_class",
    "mark_as_missing",
    "lone_classes",
    "by_position",
    "further_features",
    "overlap",
)


def sentence(note: dict[str, Any]) -> str:
    import yaml  # only jobs that read a file have notes

    templates = yaml.load((REPORT / "en" / "reading.yaml").read_bytes(), yaml.CBaseLoader)
    values = {k: ", ".join(map(str, v)) if isinstance(v, list) else v for k, v in note.items()}
    return templates[note["kind"]].format(**values)
