"""Ratings on the Elo scale, the best first."""
from .. import marks
from ..figure import Chart
from ..metrics import Metric
from ..request import Request
from ..table import PART, Table
from . import captions

RATING = Metric("rating", "Rating (Elo; the mean is 0)")


def chart(table: Table, request: Request) -> Chart:
    data = table.estimates(RATING).assign(value=table.numbers("rating"), even=0)
    result = Chart(captions.heading(table, "ratings"), captions.note(table, data))
    runs = list(table.groups(table.frame[PART], *map(table.text, captions.SETTINGS)))
    for run, title in zip(runs, captions.numbered(captions.differences(runs))):
        rows = data.loc[run.frame.index].assign(label=captions.numbered(list(run.text("strategy"))))
        ranking = list(rows.sort_values("value", ascending=False, kind="stable").index)
        shown = rows.loc[result.at_most(marks.MOST_BARS, ranking, "ratings")]
        result.panels.append(marks.bars(shown, RATING, "Strategy", title))
    return result
