"""The mix of a tournament's entrants that none of them beats."""
from .. import marks
from ..figure import Chart
from ..metrics import Metric
from ..request import Request
from ..table import PART, Table
from . import captions

SHARE = Metric("share", "Share of the mix", percent=True)
AGAINST_MIX = Metric("win_rate", "Games won against the mix", percent=True)


def chart(table: Table, request: Request) -> Chart:
    rates = table.estimates(AGAINST_MIX).assign(even=100 / table.numbers("players", optional=True, whole=True))
    shares = table.estimates(SHARE).assign(value=table.numbers("share") * 100)
    result = Chart(captions.heading(table, "the mix that no entrant beats"), captions.note(table, rates), columns=1)
    for run in table.groups(table.frame[PART]):
        labels = dict(zip(run.frame.index, captions.numbered(list(run.text("strategy")))))
        order = shares.loc[run.frame.index].assign(rate=rates["value"]).sort_values(["value", "rate"], ascending=False)
        rows = result.at_most(marks.MOST_BARS, list(order.index), "entrants")
        for data, metric in ((shares, SHARE), (rates, AGAINST_MIX)):
            result.panels.append(marks.bars(data.loc[rows].assign(label=[labels[row] for row in rows]), metric,
                                            "Strategy"))
    return result
