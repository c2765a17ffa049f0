"""The best rule of each size: what each further line gains."""
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import marks, style
from ..figure import Chart, Panel
from ..metrics import Metric
from ..request import Request
from ..table import PART, Table
from . import captions


def metric_of(table: Table) -> Metric:
    if table.has("win_rate"):
        return Metric("win_rate", "Games won", percent=True)
    has_rounds = any(rule.startswith("rounds=") and rule != "rounds=0" for rule in table.first("rules").split())
    return Metric("mean_points", "Mean points") if has_rounds else Metric("mean_turns", "Mean turns")


def chart(table: Table, request: Request) -> Chart:
    metric = metric_of(table)
    data = table.estimates(metric).assign(lines=table.counts("lines"), part=table.frame[PART])
    opponents = captions.constant(table, "opponents")
    players = table.numbers("players", optional=True, whole=True)

    def draw(axes: Axes) -> None:
        for index, (_, rows) in enumerate(data.groupby("part")):
            axes.plot(rows["lines"], rows["value"], color=style.colour(index), marker="o")
            axes.vlines(rows["lines"], rows["low"], rows["high"], color=style.INK)
        if metric.percent and players.nunique() == 1 and not table.has("from"):
            axes.axhline(100 / players.iloc[0], **marks.EVEN_LINE)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.set(xlabel="Lines in the rule", ylabel=metric.axis)
        axes.grid(axis="y")

    figures = "; ".join(f"{lines:.0f} lines: {value:.1f}" for lines, value in zip(data["lines"], data["value"]))
    return Chart(captions.heading(table, "the best rule of each size"),
                 captions.note(table, data, opponents and f"against {opponents}"),
                 panels=[Panel(draw, "", 5.0, 3.2, figures=figures)])
