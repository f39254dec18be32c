"""What it takes to make the report again: seeds, versions, the config and the methods' code."""

from collections.abc import Sequence
from typing import Any

import yaml
from yaml.representer import SafeRepresenter

from prlab.report.content.context import Line, table
from prlab.results.reader import ExperimentResults
from prlab.sources import source_key
from prlab.text.document import Block, Code, Content, Heading, Listing, Paragraph
from prlab.text.phrases import MISSING, Phrases, number

MAX_SEEDS = 4
MAX_LINES = 400  # of the config
LINE_WIDTH = 100


def chapters(
    say: Phrases, experiments: Sequence[ExperimentResults], settings: dict[str, Any]
) -> list[Block]:
    versions = [f"{name}\u00a0{version}" for name, version in settings["versions"].items()]
    lines = [_seeds(say, experiment) for experiment in experiments]
    config = _as_yaml(settings["config"]).splitlines()
    blocks: list[Block] = [
        Heading(say("appendix.reproduction"), appendix=True),
        Heading(say("appendix.seeds"), 2),
        Paragraph(say("appendix.same", versions=versions)),
        *table("/seeds", say("appendix.caption"), lines, say, 1),
        Heading(say("appendix.config"), 2),
        Listing("\n".join(config[:MAX_LINES]), "yaml"),
        *([Paragraph(say("appendix.cut", count=len(config)))] if config[MAX_LINES:] else []),
        Heading(say("appendix.code"), appendix=True),
    ]
    for key in ("own_listings", "listings"):
        blocks += [Paragraph(say(f"appendix.{key}"))] if settings[key] else []
        for file, text in settings[key].items():
            blocks += [Heading(Code(file), 3, numbered=False), Listing(text.strip(), "python")]
    return blocks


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
        "source": Code(source_key(draw.source)),
        "generator": say(f"appendix.rng.{draw.stream.rng}") if draw.source.design else MISSING,
        "seed": listed,
        "points": number(experiment.info.size),
        "replicates": number(experiment.base.settings.replicates),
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
