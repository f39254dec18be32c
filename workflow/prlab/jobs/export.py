"""Which sets of samples an experiment exports, and the folder of each."""

import re
from unicodedata import normalize

from prlab.config.teaching import Export
from prlab.errors import InputError
from prlab.results.export_limits import check_size
from prlab.results.tables import as_text
from prlab.settings.point import Point, by_draw
from prlab.sources import SOURCES
from prlab.sources.base import Draw

MAX_FOLDERS = 10_000
MAX_NAME_LENGTH = 60  # Windows limits a whole path to 260 characters
DRAWING_KEYS = (*SOURCES, "rng", "draws", "replicate")


def folders(points: list[Point]) -> dict[str, tuple[Draw, int]]:
    """Each draw with its replicate's number, by its folder. That is "" for the only one.

    Each seed has a folder, even where the samples are a file's and the same for all.
    """
    sets = [
        p for group in by_draw(points) for p in {p.swept.get("seed"): p for p in group}.values()
    ]
    keys = [key for key in points[0].swept if key == "seed" or _tells_apart(key, sets)]
    names = ["_".join(_part(key, point) for key in keys) for point in sets]
    # Windows and macOS ignore case, and one name may be all that is left of two values.
    is_ambiguous = len({normalize("NFKC", name).casefold() for name in names}) < len(names)
    if is_ambiguous or max(map(len, names)) > MAX_NAME_LENGTH:
        numbers = {point.name: number for number, point in enumerate(points, 1)}
        names = [f"point-{numbers[point.name]}" for point in sets]
    return {name: (point.draw, point.replicate) for name, point in zip(names, sets, strict=True)}


def _tells_apart(key: str, sets: list[Point]) -> bool:
    values = {as_text(point.swept[key]) for point in sets}
    return key.partition(".")[0] in DRAWING_KEYS and len(values) > 1


def _part(key: str, point: Point) -> str:
    words = (re.sub(r"[^\w.+-]+", "_", text) for text in (key, as_text(point.swept[key])))
    return "-".join(word.strip("_.") for word in words)


def check_export(export: Export, points: list[Point]) -> None:
    """As far as can be told without reading a file."""
    if not export.formats:
        return
    draws = folders(points).values()
    if len(draws) > MAX_FOLDERS:
        raise InputError(
            f"export: the sweep has {len(draws):,} sets of samples; the limit is {MAX_FOLDERS:,}"
        )
    for design in filter(None, (draw.source.design for draw, _ in draws)):
        train = sum(design.train)
        check_size(export.formats, max(train, design.rows - train), len(design.features))
    # One stream of MATLAB's gives a longer training set the numbers of another folder's test set.
    seeds = [draw.stream.seed for draw, _ in draws if draw.stream.rng == "matlab"]
    if not export.test_labels and len(set(seeds)) < len(seeds):
        raise InputError(
            "export.test_labels: with rng: matlab, one folder's training samples could give away "
            "another's test labels. Use rng: numpy, or give each set of samples its own seed"
        )
    if not (export.test_labels or any(draw.source.has_test for draw, _ in draws)):
        raise InputError(
            "export.test_labels: there are no test samples. A file gets them from `test` or `split`"
        )
