"""A commented config to start from, and the schema with which editors complete it."""

import json
from contextlib import suppress
from pathlib import Path
from string import Template

from prlab.config.model import Config
from prlab.errors import InputError
from prlab.paths import LABS_CONFIG, PROJECT
from prlab.sources.files import LabelError, LabelledSamples, read_files
from prlab.text.notes import NOTABLE, sentence

SCHEMA = "config.schema.json"
STARTERS = PROJECT / "config" / "starters"
NO_TEST_FILE = "# test: more.csv  # without one, errors come from cross-validation"


def schema() -> str:
    return json.dumps(Config.model_json_schema(), indent=1, ensure_ascii=False) + "\n"


def write(path: Path, train: str | None, test: str | None, labs: bool) -> str:
    """Write the config and its schema, and say what to do next."""
    if path.exists():
        raise InputError(f"{path} is there already, and was left as it is")
    if labs and train:
        raise InputError("give a data file or --labs, not both")
    if missing := [file for file in (train, test) if file and not Path(file).is_file()]:
        raise InputError(f"there is no file {missing[0]}")
    advice = "Edit it, then build the report with: prlab run"
    if labs:
        text = LABS_CONFIG.read_text("utf-8")
    elif train is None:
        text = _starter("gaussian")
    else:
        try:
            found, label = _read(train, test)
            features, classes = found.features, found.classes
            remarks = [sentence(note) for note in found.notes if note["kind"] in NOTABLE]
            if label:
                remarks.insert(
                    0, f"The classes seem to be in column {label}, so it says label: {label}."
                )
            advice = "\n".join([*remarks, advice])
        except InputError as error:
            features, classes, label = ["…"], ["…", "……"], None
            advice = f"The data file needs a setting there before `prlab run` can read it:\n{error}"
        files = {"train": train, "test": test} if test else {"train": train}
        values = {split: Path(file).as_posix() for split, file in files.items()}
        examples = {"features": features[:8], "classes": classes[-8:], "positive": classes[-1]}
        quoted = {
            key: json.dumps(value, ensure_ascii=False) for key, value in (values | examples).items()
        }
        quoted["test"] = f"test: {quoted['test']}" if test else NO_TEST_FILE
        quoted["label"] = f"label: {label}" if label else "# label: 1"
        text = Template(_starter("files")).substitute(quoted)
    if not path.with_name(SCHEMA).exists():
        path.with_name(SCHEMA).write_text(schema(), "utf-8")
    path.write_text(f"# yaml-language-server: $schema={SCHEMA}\n{text}", "utf-8")
    return f"Wrote {path}. {advice}"


def _read(train: str, test: str | None) -> tuple[LabelledSamples, int | None]:
    """The samples, and the position of the labels if they are not in the last column."""
    try:
        return read_files(train, test), None
    except LabelError as error:
        if error.likely is not None:
            with suppress(InputError):
                return read_files(train, test, label=error.likely + 1), error.likely + 1
        raise


def _starter(source: str) -> str:
    return "".join((STARTERS / f"{name}.yaml").read_text("utf-8") for name in ("report", source))
