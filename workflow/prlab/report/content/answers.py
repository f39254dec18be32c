"""The answer key: every student's answers in one table."""

from itertools import chain

from prlab.report.content.context import ChapterContext
from prlab.report.content.inline import swept_columns
from prlab.results.address import Address
from prlab.results.answers import answer_values, places
from prlab.text.document import Block, Content, Paragraph, Ref, Table
from prlab.text.phrases import Phrases, column

MAX_STUDENTS = 1_000
MAX_COLUMNS = 9  # a narrow table has several students in each row
FEW_STUDENTS = 12


def answer_key(context: ChapterContext) -> list[Block]:
    experiment, say = context.results, Phrases(context.language, "answers")
    if not (cells := experiment.info.answers):
        return []
    shown = places(experiment)[:MAX_STUDENTS]
    values = answer_values(experiment, shown)
    columns = (
        column(values[name], context.percent if _is_error(cell) else _spec(values[name]))
        for name, cell in cells.items()
    )
    points = [swept_columns(experiment.point_of(place), context.names) for place in shown]
    rows = [[*at.values(), *own] for at, *own in zip(points, *columns, strict=True)]
    header = [*points[0], *cells]

    key, file = f"{experiment.name}/answers", context.file("answers.csv")
    is_of_students = "seed" in experiment.swept_keys
    opening = say("students" if is_of_students else "other", table=Ref(key), file=file)
    cut = say("first", count=MAX_STUDENTS) if experiment.info.size > MAX_STUDENTS else ()
    across = max(MAX_COLUMNS // len(header), 1) if len(rows) > FEW_STUDENTS else 1
    stub = len(experiment.swept_keys) if across == 1 else 0
    return [
        Paragraph(say.sentences([opening, cut])),
        Table(key, _caption(context, say), header * across, _side_by_side(rows, across), stub),
    ]


def _is_error(cell: Address) -> bool:
    return (cell.table, cell.column) == ("errors", "error")


def _spec(values: list[float]) -> str:
    """Four decimals, as MATLAB shows them, unless the values are counts or tiny."""
    return ".4f" if any(value % 1 > 0 and abs(value) > 0.01 for value in values) else ""


def _caption(context: ChapterContext, say: Phrases) -> Content:
    """Where the answers are named after classifiers, it says what they are."""
    cells = context.experiment.info.answers
    split = next(iter(cells.values())).where.get("split")
    errors = {name: ("errors", "error", {"classifier": name, "split": split}) for name in cells}
    return say(f"errors.{split}") if cells == errors and split else say("caption")


def _side_by_side(rows: list[list[Content]], across: int) -> list[list[Content]]:
    blank: list[Content] = [""] * len(rows[0])
    padded = rows + [blank] * (-len(rows) % across)
    return [list(chain(*padded[i : i + across])) for i in range(0, len(padded), across)]
