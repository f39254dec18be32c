"""Where an experiment's samples come from: the source, and a table of its classes."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from prlab.report.content import reading
from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import WHOLE, leading, setting
from prlab.report.content.setting import MAX_MATRICES, features, first_classes, priors
from prlab.sources.base import Design, Source
from prlab.sources.distributions import Distributions
from prlab.sources.gaussian import Gaussian, NormalMixture
from prlab.sources.named import MATRICES, Named
from prlab.sources.normal import Normal
from prlab.sources.pulses import Pulses
from prlab.text.canonical import canonical
from prlab.text.document import Block, Code, Content, Math
from prlab.text.phrases import Phrases, number

MAX_PARTS = MAX_ROWS // 3  # components of mixtures, in one table


def source(context: ChapterContext) -> list[Block]:
    source, stream = context.base.source, context.base.settings.draw.stream
    if (design := source.design) is None:
        return context.paragraph(*reading.samples(context), *features(context))
    say = Phrases(context.language, "sources")
    numbers = say(f"rng.{stream.rng}", seed=str(stream.seed))
    if any(step[0] in ("rand", "randn") for step in stream.script or ()):
        numbers = say.sentences([numbers, say("rng.skips")])
    if isinstance(source, Pulses):
        return context.paragraph(say("pulses", count=source.samples, **asdict(source)), numbers)
    text = context.paragraph(
        *_opening(source, design, say), *features(context), *_chance(design, say), numbers
    )
    return text + _classes(context, design, say) + _parts(context, say)


def _opening(source: Source, design: Design, say: Phrases) -> list[Content]:
    count, d = len(design.classes), len(design.features)
    known = {
        "count": count,
        "d": d,
        "features": say("features.one" if d == 1 else "features.many", d=d),
    }
    classes = "one" if count == 1 else "many"
    if isinstance(source, Gaussian):
        return [say(f"{'mixtures' if source.has_mixtures else 'gaussian'}.{classes}", **known)]
    if isinstance(source, Distributions):
        names = {part.name for each in source.mixtures.values() for part in each.parts}
        return [
            say(f"distributions.{classes}", **known),
            say("distributions.independent") if d > 1 else (),
            say("distributions.dirichlet") if "dirichlet" in names else (),
        ]
    option = partial(Phrases(say.language, "methods"), "option")
    options = [option(name=k, value=canonical(v)) for k, v in source.own_options.items()]
    return [say(f"generated.{classes}", name=source.name, **known), source.description, *options]


def _chance(design: Design, say: Phrases) -> list[Content]:
    """The splits whose classes have random sizes."""
    if not design.random:
        return []
    totals = [say(f"total.{split}", count=sum(getattr(design, split))) for split in design.random]
    return [say("total.drawn", totals=totals, priors=design.priors[:MAX_MATRICES])]


def _classes(context: ChapterContext, design: Design, say: Phrases) -> list[Block]:
    weights, truth = priors(context.base) or [], context.base.source.gaussians()
    has_priors = weights[1:] and not context.is_swept("priors")
    lines: list[Line] = []
    for c, name in enumerate(context.base.classes[:MAX_MATRICES]):
        line: Line = {"class": name, "prior": number(weights[c] if has_priors else None)}
        for split, sizes in (("train", design.train), ("test", design.test or [])):
            if split in design.random:
                line[say(f"columns.expected_{split}")] = number(sum(sizes) * design.priors[c])
            else:
                line[split] = number(sizes[c] if any(sizes) else None)
        if truth:
            line[say("columns.mean")] = leading(truth.means[c].tolist())
            line[say("columns.cov")] = leading(truth.covs[c, : WHOLE + 1, : WHOLE + 1].tolist())
        lines.append(line)
    caption = (
        say("captions.classes" if truth else "captions.sizes"),
        first_classes(context, MAX_MATRICES),
        context.here(of_samples=True),
    )
    return context.table("classes", lines, *caption)


def _parts(context: ChapterContext, say: Phrases) -> list[Block]:
    """The distributions of classes that are not normal, with a row for each part of a mixture."""
    source = context.base.source
    describe: Callable[[Any, Phrases], Line]
    if isinstance(source, Distributions):
        mixtures, describe, caption = list(source.mixtures.values()), _named, "distributions"
    elif isinstance(source, Gaussian) and source.has_mixtures:
        mixtures = [
            NormalMixture([1], [n]) if isinstance(n, Normal) else n for n in source.distributions
        ]
        describe, caption = _normal, "mixtures"
    else:
        return []
    has_weights = any(each.parts[1:] for each in mixtures)
    lines: list[Line] = []
    for name, mixture in zip(context.base.classes, mixtures, strict=True):
        for weight, part in zip(*mixture, strict=True):
            line: Line = {"class": name}
            line[say("columns.weight")] = number(weight if has_weights else None)
            lines.append(line | describe(part, say))
    rest = say("first_parts", shown=MAX_PARTS, count=len(lines)) if lines[MAX_PARTS:] else ()
    captions = say(f"captions.{caption}"), rest, context.here()
    return context.table("components", lines[:MAX_PARTS], *captions)


def _normal(part: Normal, say: Phrases) -> Line:
    return {say("columns.part_mean"): leading(part.mean), say("columns.part_cov"): _cov(part.cov)}


def _cov(cov: list[Any]) -> Content:
    """From a matrix or its diagonal. A multiple of I is written so."""
    if isinstance(cov[0], list):
        return leading(cov)
    if len(set(cov)) == 1:
        return Math((number(cov[0]), " I")) if cov[1:] else number(cov[0])
    places = range(min(len(cov), WHOLE + 1))
    return leading([[cov[i] * (i == j) for j in places] for i in places])


def _named(part: Named, say: Phrases) -> Line:
    """A value that all features share is given once."""
    pieces: list[Content] = []
    for key, value in part.parameters.items():
        if key in MATRICES:
            shown = _cov(value)
        else:
            shown = setting(value[0] if isinstance(value, list) and len(set(value)) == 1 else value)
        pieces += [", ", Code(key), "\u00a0=\u00a0", shown]
    return {say("columns.distribution"): Code(part.name), say("columns.parameters"): (*pieces[1:],)}
