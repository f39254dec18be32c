"""An experiment's figures, drawn from its result files."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from prlab.figures import gallery
from prlab.figures.choice import choose_figures
from prlab.figures.context import PlottedExperiment
from prlab.figures.layout import ReportFigure
from prlab.figures.svg import svg
from prlab.settings.experiment import ExperimentInfo


def figures(info: ExperimentInfo, language: str) -> Iterator[tuple[gallery.Picture, ReportFigure]]:
    """Each finished figure with its entry in the index."""
    seen: Counter[str] = Counter()
    for kind, figure, point, grid, classifier in choose_figures(PlottedExperiment(info, language)):
        if figure is None:
            continue
        seen[kind] += 1
        file = f"{kind}.svg" if seen[kind] == 1 else f"{kind}_{seen[kind]}.svg"
        values = figure.values | {"notes": figure.notes, "where": point.title if point else ""}
        if point and classifier:
            values["classifier"] = point.names.in_sentence(classifier)
        name = point.name if point else None
        figure.finish()
        yield (
            gallery.Picture(
                kind, file, name, grid, classifier, figure.caption, values, figure.half
            ),
            figure,
        )


def draw(info: ExperimentInfo, language: str, folder: Path) -> None:
    """Make the folder, with an SVG file for each figure and their index."""
    folder.mkdir()
    pictures = []
    for picture, figure in figures(info, language):
        (folder / picture.file).write_bytes(svg(figure).encode())
        pictures.append(picture)
    gallery.write(folder, pictures)
