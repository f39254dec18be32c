"""A commented config to start from, and the schema with which editors complete it."""

import json
from pathlib import Path
from string import Template
from textwrap import indent

from prlab.config.model import Config
from prlab.config.starter_methods import USUAL_METHODS, method_lines
from prlab.config.starter_reading import GUESSES, read_somehow
from prlab.errors import InputError
from prlab.paths import LABS_CONFIG, PROJECT
from prlab.sources.files import SHIPPED
from prlab.text.notes import NOTABLE, sentence

SCHEMA = "config.schema.json"
STARTERS = PROJECT / "config" / "starters"
TEXT = "report.md"
NO_TEST_FILE = "# test: more.csv  # or split: {test: 0.3}; default: cross-validation"
FOLDS = "# validation: {folds: 10, repeats: 20}"
NEXT = "Edit the config, then build the report with: prlab run"


def schema() -> str:
    return json.dumps(Config.model_json_schema(), indent=1, ensure_ascii=False) + "\n"


def write(path: Path, train: str | None, test: str | None, labs: bool, language: str = "en") -> str:
    """Write the config, its schema and the skeleton of the text, and say what to do next."""
    if path.exists():
        raise InputError(f"{path} is there already, and was left as it is")
    if labs and train:
        raise InputError("give a data file or --labs, not both")
    paths = [file for file in (train, test) if file and not file.startswith(SHIPPED)]
    if missing := [file for file in paths if not Path(file).is_file()]:
        raise InputError(f"there is no file {missing[0]}")
    advice = NEXT
    if labs:
        text = LABS_CONFIG.read_text("utf-8")
    elif train is None:
        text = _starter("gaussian")
    else:
        text, remarks = _for_files(train, test)
        advice = "\n".join(remarks)
    if not path.with_name(SCHEMA).exists():
        path.with_name(SCHEMA).write_text(schema(), "utf-8")
    written = str(path)
    if not (labs or (own := path.with_name(TEXT)).exists()):
        own.write_bytes((STARTERS / f"text.{language}.md").read_bytes())
        written += f", and {own} for your own words"
    text = text.replace("language: en", f"language: {language}", 1)
    path.write_text(f"# yaml-language-server: $schema={SCHEMA}\n{text}", "utf-8")
    return f"Wrote {written}. {advice}"


def _for_files(train: str, test: str | None) -> tuple[str, list[str]]:
    """The config's text, and what to tell the user."""
    try:
        found, keys = read_somehow(train, test)
    except InputError as error:
        keys, features, classes, methods = {}, ["…"], ["…", "……"], USUAL_METHODS
        remarks = [f"The data file needs a setting there before `prlab run` can read it:\n{error}"]
        validation = FOLDS
    else:
        features, classes, methods = found.features, found.classes, method_lines(found)
        remarks = [GUESSES[key].format(_quoted(value)) for key, value in keys.items()]
        remarks += [sentence(note) for note in found.notes if note["kind"] in NOTABLE]
        remarks.append(NEXT)
        validation = "validation: none" if min(map(len, found.train)) < 2 else FOLDS
    examples = {"label": 1, "classes": classes[-8:], "categories": features[:1]}
    values = {key: f"# {key}: {_quoted(value)}" for key, value in examples.items()}
    values |= {key: f"{key}: {_quoted(value)}" for key, value in keys.items()}
    text = Template(_starter("files")).substitute(
        values,
        train=_quoted(Path(train).as_posix()),
        test=f"test: {_quoted(Path(test).as_posix())}" if test else NO_TEST_FILE,
        features=_quoted(features[:8]),
        methods=indent("\n".join(methods), "    "),
        validation=validation,
        positive=_quoted(classes[-1]),
    )
    return text, remarks


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _starter(source: str) -> str:
    return "".join((STARTERS / f"{name}.yaml").read_text("utf-8") for name in ("report", source))
