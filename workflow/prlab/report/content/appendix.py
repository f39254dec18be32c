"""What it takes to make the report again: the files, seeds, versions, config and programs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from yaml.representer import SafeRepresenter

from prlab.report.content import reading
from prlab.report.content.context import Line, table
from prlab.results.reader import ExperimentResults
from prlab.text.document import Block, Code, Content, Heading, Listing, Paragraph
from prlab.text.phrases import MISSING, Phrases, number

MAX_SEEDS = 4
MAX_LINES = 400  # of the config
LINE_WIDTH = 100
LANGUAGES = {".py": "python", ".m": "matlab", ".r": "r", ".yaml": "yaml"}


def chapters(
    say: Phrases,
    experiments: Sequence[ExperimentResults],
    titles: dict[str, str],
    settings: dict[str, Any],
) -> list[Block]:
    """`titles` are those of the experiments that have a chapter."""
    versions = [f"{name} {version}" for name, version in settings["versions"].items()]
    lines = [_seeds(say, experiment) for experiment in experiments]
    is_random = any(line["seed"] != MISSING for line in lines)
    config = _as_yaml(settings["config"]).splitlines()
    programs = settings["programs"]
    if settings["program"] is None:
        files = {each.name: f"{each.info.folder}/program.py" for each in experiments}
        programs = {files[name]: programs[name] for name in titles}
    programs |= settings["own_code"]
    blocks: list[Block] = [
        Heading(say("appendix.reproduction"), appendix=True),
        Heading(say("appendix.files"), 2),
        *_files(experiments, titles, settings["language"]),
        Heading(say("appendix.seeds" if is_random else "appendix.versions"), 2),
        Paragraph(say("appendix.same", versions=versions)),
        *(table("/seeds", say("appendix.caption"), lines, say, 1) if is_random else []),
        Heading(say("appendix.config"), 2),
        Listing("\n".join(config[:MAX_LINES]), "yaml"),
        *([Paragraph(say("appendix.cut", count=len(config)))] if config[MAX_LINES:] else []),
        Heading(say("appendix.code"), appendix=True, new_page=False),
    ]
    for file, text in programs.items():
        language = LANGUAGES.get(Path(file).suffix.lower(), "")
        blocks += [Heading(Code(file), 3, numbered=False), Listing(text.strip(), language)]
    return blocks


def _files(
    experiments: Sequence[ExperimentResults], titles: dict[str, str], language: str
) -> list[Block]:
    """Experiments often read the same files in the same way."""
    found: list[tuple[list[str], list[Block]]] = []
    for each in experiments:
        if each.base.source.design is None and (blocks := reading.how_read(each, language)):
            names = next((names for names, same in found if same == blocks), None)
            if names is None:
                found.append((names := [], blocks))
            names.append(titles.get(each.name, each.name))
    join = Phrases(language, "layout").join
    return [
        block
        for names, blocks in found
        for block in [*([Heading(join(names), 3, numbered=False)] if found[1:] else []), *blocks]
    ]


def _seeds(say: Phrases, experiment: ExperimentResults) -> Line:
    points, draw = experiment.info.points, experiment.base.settings.draw
    folded = [point.seed for point in points if set(point.validations.values()) - {"loo"}]
    folded += [own.seed for point in points for own in point.classifiers.values() if own.seed]
    seeds = [point.draw.stream.seed for point in points] if draw.source.is_random else folded
    shown = [str(seed) for seed in dict.fromkeys(seeds)]
    listed: Content = (
        ", ".join([*shown[:MAX_SEEDS], "…"] if shown[MAX_SEEDS:] else shown) or MISSING
    )
    return {
        "experiment": experiment.name,
        "generator": say(f"appendix.rng.{draw.stream.rng}") if draw.source.design else MISSING,
        "seed": listed,
        "points": number(experiment.info.size if experiment.info.size > 1 else None),
        "replicates": number(
            experiment.base.settings.replicates if experiment.replicated else None
        ),
    }


def _as_yaml(config: dict[str, Any]) -> str:
    """As people write it: what fits on a line stays on one."""
    tree = SafeRepresenter(sort_keys=False).represent_data(config)
    _fold(tree, 0)
    return yaml.serialize(tree, Dumper=yaml.CSafeDumper, allow_unicode=True, width=LINE_WIDTH)


def _fold(node: yaml.Node, depth: int) -> int:
    """Choose each collection's style, and give its length on one line."""
    if isinstance(node, yaml.ScalarNode):
        return len(node.value)
    assert isinstance(node, yaml.CollectionNode)
    mapping = isinstance(node, yaml.MappingNode)
    children = [child for pair in node.value for child in pair] if mapping else node.value
    length = sum(_fold(child, depth + 1) + 2 for child in children)
    flat = not mapping and all(isinstance(child, yaml.ScalarNode) for child in children)
    node.flow_style = flat or (depth > 2 and length < 0.7 * LINE_WIDTH)
    return length
