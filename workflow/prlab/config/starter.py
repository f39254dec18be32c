"""A commented config to start from, and the schema with which editors complete it."""

import json
from pathlib import Path
from string import Template

from prlab.config.model import Config
from prlab.errors import InputError
from prlab.paths import LABS_CONFIG, PROJECT
from prlab.sources.files import read_files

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
            found = read_files(train, test)
            features, classes = found.features, found.classes
        except InputError as error:
            features, classes = ["…"], ["…"]
            advice = f"The data file needs a setting there before `prlab run` can read it:\n{error}"
        files = {"train": train, "test": test} if test else {"train": train}
        values = {split: Path(file).as_posix() for split, file in files.items()}
        quoted = {
            key: json.dumps(value, ensure_ascii=False)
            for key, value in (values | {"features": features[:8], "positive": classes[-1]}).items()
        }
        quoted["test"] = f"test: {quoted['test']}" if test else NO_TEST_FILE
        text = Template(_starter("files")).substitute(quoted)
    if not path.with_name(SCHEMA).exists():
        path.with_name(SCHEMA).write_text(schema(), "utf-8")
    path.write_text(f"# yaml-language-server: $schema={SCHEMA}\n{text}", "utf-8")
    return f"Wrote {path}. {advice}"


def _starter(source: str) -> str:
    return "".join((STARTERS / f"{name}.yaml").read_text("utf-8") for name in ("report", source))
