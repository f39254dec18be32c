"""The `prlab` command: the workflow, for a folder that is not its checkout."""

import argparse
import io
import json
import os
import sys
from contextlib import redirect_stderr
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from prlab import __version__
from prlab.errors import InputError
from prlab.paths import PROJECT

CONFIG = "config.yaml"
CONFIG_ENDINGS = (".yaml", ".yml")
RUN_HELP = """\
usage: prlab run [CONFIG.yaml] [TARGET ...] [options]

Build the report in results/. Only what has changed is computed again.

  CONFIG.yaml           default: config.yaml, or without one the four labs
  TARGET                build just this file, such as results/lab3/errors.csv

  -n, --dry-run         list the jobs, and run none
  -c, --cores N         use N cores; default: all
  -d, --directory DIR   work in DIR
  -k, --keep-going      after an error, still build all that can be built
  -F, --forceall        compute everything again
  -p                    show Snakemake's own output; --verbose shows still more
  --config KEY=VALUE    set a top-level key for this run, such as seed=7

Every other option of Snakemake works too: see snakemake --help."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="prlab", description="Pattern recognition reports.")
    parser.add_argument("--version", action="version", version=f"prlab {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    init = commands.add_parser("init", help=f"write a commented {CONFIG} to start from")
    init.add_argument("train", nargs="?", help="a data file of your own to analyse")
    init.add_argument("test", nargs="?", help="a second file, with the test samples")
    init.add_argument("--labs", action="store_true", help="copy the four labs' config, to edit")
    init.add_argument("--language", choices=("en", "zh"), default="en", help="of the report")
    commands.add_parser("run", help="build the report")
    commands.add_parser("schema", help="print the config's JSON schema")

    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows' default for a pipe may lack Chinese
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if sys.argv[1:2] == ["run"]:
            run(sys.argv[2:])
            return
        args = parser.parse_args()
        from prlab.config import starter

        if args.command == "schema":
            print(starter.schema(), end="")
        else:
            print(starter.write(Path(CONFIG), args.train, args.test, args.labs, args.language))
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def run(words: list[str]) -> None:
    """Snakemake on the shipped workflow, with the folder's config.yaml unless another is given."""
    if {"-h", "--help"} & set(words):
        print(RUN_HELP)
        return
    from snakemake.cli import args_to_api

    from prlab.config.loading import FILES_KEY

    leading = list(takewhile(_is_config, words))
    parser, args = _parse([f"--snakefile={PROJECT / 'Snakefile'}", *words[len(leading) :]])
    # --config takes every word after it, and so may have taken a config's name or a target.
    settings = [word for word in args.config or [] if "=" in word]
    others = [*args.targets, *(word for word in args.config or [] if "=" not in word)]

    folder = Path(args.directory or "")
    named = [*leading, *(args.configfile or []), *filter(_is_config, others)]
    usual = (folder / Path(CONFIG).with_suffix(ending) for ending in CONFIG_ENDINGS)
    files = list(map(Path, named)) or list(filter(Path.exists, usual))[:1]
    args.targets = [_target(word, folder) for word in others if not _is_config(word)]
    # prlab reads them, since Snakemake takes only UTF-8 and names no line of a faulty file.
    paths = json.dumps([quote(os.fsencode(file.absolute())) for file in files])
    args.configfile, args.config = [], [*settings, f"{FILES_KEY}={paths}"]
    sys.exit(0 if args_to_api(args, parser) else 1)


def _parse(options: list[str]) -> tuple[Any, Any]:
    from snakemake.cli import parse_args
    from snakemake.exceptions import CliException

    try:
        with redirect_stderr(io.StringIO()) as remarks:  # it names the profile on every run
            return parse_args(options)
    except CliException as error:
        problem = str(error).rstrip(".")
    except SystemExit as stop:
        if not stop.code:
            raise
        problem = remarks.getvalue().rpartition("error: ")[2].strip()
    raise InputError(f"{problem}. See prlab run --help")


def _target(word: str, folder: Path) -> str:
    """As the rules spell it. An experiment's figures are made all together."""
    path = Path(word)
    if path.is_absolute() and path.is_relative_to(folder.absolute()):
        path = path.relative_to(folder.absolute())
    if (folder / path).is_file() and "results" not in path.parts:
        raise InputError(f"{word} is not a config. For a data file: prlab init {word}")
    return (path.parent if path.parent.name == "figures" else path).as_posix()


def _is_config(word: str | Path) -> bool:
    return str(word).lower().endswith(CONFIG_ENDINGS) and not str(word).startswith("-")
