"""An experiment's figures, drawn from its result files."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from prlab.figures import gallery
from prlab.figures.choice import drawings
from prlab.figures.context import PlottedExperiment
from prlab.figures.sheet import Sheet
from prlab.figures.svg import svg
from prlab.settings.experiment import ExperimentInfo


def sheets(info: ExperimentInfo, language: str) -> Iterator[tuple[gallery.Picture, Sheet]]:
    """Each figure, finished, with its entry in the index."""
    seen: Counter[str] = Counter()
    for kind, sheet, point, grid, classifier in drawings(PlottedExperiment(info, language)):
        if sheet is None:
            continue
        seen[kind] += 1
        file = f"{kind}.svg" if seen[kind] == 1 else f"{kind}_{seen[kind]}.svg"
        values = sheet.values | {"notes": sheet.notes, "where": point.title if point else ""}
        name = point.name if point else None
        sheet.finish()
        yield (
            gallery.Picture(kind, file, name, grid, classifier, sheet.caption, values, sheet.half),
            sheet,
        )


def draw(info: ExperimentInfo, language: str, folder: Path) -> None:
    """Make the folder, with an SVG file for each figure and their index."""
    folder.mkdir()
    pictures = []
    for picture, sheet in sheets(info, language):
        (folder / picture.file).write_bytes(svg(sheet.figure).encode())
        pictures.append(picture)
    gallery.write(folder, pictures)
