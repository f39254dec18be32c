"""The price of refusing: the error among the decided samples against the share refused."""

from prlab.figures import tickers
from prlab.figures.context import PlottedPoint, column, distinct
from prlab.figures.layout import ReportFigure
from prlab.figures.style import as_dots, as_line
from prlab.results.rows import honest_split


def refusals(point: PlottedPoint) -> ReportFigure | None:
    if all(own.reject is None for own in point.settings.classifiers.values()):
        return None
    rows = [row for row in point.rows("rejection") if row.has("decided_error")]
    split, say = honest_split(distinct(rows, "split")), point.say
    rows = [row for row in rows if row["split"] == split]
    if not column(rows, "rejected").any():
        return None
    names = distinct(rows, "classifier")
    figure = ReportFigure("refusals", height=50, half=len(names) <= 3)
    figure.values["split"] = say(f"on.{split}")
    panel = figure.panel(x=say("axes.refused"), y=say("axes.decided_error"), grid="xy")
    panel.x_ticker = panel.y_ticker = tickers.percent
    for name in names:
        own = [row for row in rows if row["classifier"] == name]
        style = point.experiment.classifier_style(name)
        panel.line(
            column(own, "rejected"), column(own, "decided_error"), as_line(style), gid="curve"
        )
        chosen = point.rows("errors", classifier=name, split=split, label="")
        place = column(chosen, "rejected"), column(chosen, "decided_error")
        panel.line(*place, as_dots(style), markersize=5, zorder=3, gid="chosen")
        threshold = point.settings.classifiers[name].reject
        label = say("legend.reject", classifier=point.names.classifier(name), threshold=threshold)
        figure.add_to_legend(label, style)
    top = panel.axes.dataLim.y1 or 0.01
    panel.limit(y=(-0.03 * top, 1.06 * top))
    if point.settings.replicates > 1:
        figure.note("notes.replicates", replicates=point.settings.replicates)
    return figure
