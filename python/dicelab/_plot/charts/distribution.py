"""How game length, final points and margin are distributed: a row of panels for each matchup."""
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import marks, style
from ..figure import Chart, Panel
from ..request import Request
from ..table import PART, Table, run_numbers
from . import captions
from .companion import Companion, describe_matchups, lineups_in
from .runs import RUN

MEASURES = {"turns": "Turns a game", "points": "Final points", "margin": "Margin (points)"}
KEYS = ("matchup", "player", "strategy", "opponents", "measure")
MOST_MATCHUPS = 8
MOST_BINS = 120
MOST_BARS_SIDE_BY_SIDE = 24


@dataclass(frozen=True)
class Shares:
    label: str
    shares: pd.Series  # of all games, by value
    player: int = 1


def binned(series: Sequence[Shares]) -> tuple[Sequence[float], list[Sequence[float]], int]:
    """The edges of the bins, each series in percent, and the values to a bin. Scores in fives get bins of five."""
    values = sorted({int(value) for each in series for value in each.shares.index})
    step = 5 if all((value - values[0]) % 5 == 0 for value in values) and len(values) > 1 else 1
    count = (values[-1] - values[0]) // step + 1
    merged = math.ceil(count / MOST_BINS)
    edges = values[0] - step / 2 + float(step * merged) * np.arange(math.ceil(count / merged) + 1)
    heights = [100 * np.histogram(each.shares.index, edges, weights=each.shares.to_numpy())[0] for each in series]
    return edges, heights, step * merged if merged > 1 else 1


def histogram(series: Sequence[Shares], measure: str, title: str, detail: str) -> Panel:
    labels = [style.plain(each.label, 26) for each in series]

    def draw(axes: Axes) -> None:
        edges, heights, bin_width = binned(series)
        step, handles = edges[1] - edges[0], []
        centres = np.add(edges[:-1], step / 2)
        for index, (each, height) in enumerate(zip(series, heights)):
            colour = style.colour(each.player - 1) if each.label else style.MUTED
            if len(series) == 1 or len(height) * len(series) <= MOST_BARS_SIDE_BY_SIDE:
                width = 0.85 * step / len(series)
                handles.append(axes.bar(centres + width * (index - (len(series) - 1) / 2), height, width, color=colour))
            else:
                axes.stairs(height, edges, color=colour, fill=True, alpha=0.12)
                handles.append(axes.stairs(height, edges, color=colour, linewidth=1.5,
                                           linestyle=style.DASHES[index % len(style.DASHES)]))
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.set(xlabel=MEASURES[measure] + (f", in bins of {bin_width}" if bin_width > 1 else ""),
                 ylabel="Share of games (%)")
        axes.grid(axis="y")
        marks.add_legend(axes, handles, labels)

    return Panel(draw, title, 4.2 + marks.widest(labels) / 1.5, max(3.2, 0.8 + 0.24 * len(labels)), detail)


def condensed(batches: Iterator[Table]) -> tuple[Table, pd.DataFrame]:
    """Text is kept once for each series of values. A row becomes numbers: its `series`, `value` and `share`."""
    heads, points, count = [], [], 0
    for table in batches:
        table.refuse(~table.text("measure").str.lower().isin(MEASURES), "measure", f"one of {', '.join(MEASURES)}")
        values, shares = table.numbers("value", whole=True), table.numbers("share")
        table.refuse(~shares.between(0, 1), "share", "a share from 0 to 1")
        series = table.group_numbers(*map(table.text, KEYS))
        heads.append(table.rows(~series.duplicated()).only(*KEYS))
        points.append(pd.DataFrame({"series": (count + series).astype("int32"), "value": values, "share": shares}))
        count += len(heads[-1])
    return Table.join(heads), pd.concat(points, ignore_index=True)


def split_into_runs(heads: Table, points: pd.DataFrame) -> Table:
    """Gives each stacked file series of its own, in `points` too, even where no header parts it from the next."""
    identity = heads.group_numbers(heads.numbers("player", optional=True, whole=True).fillna(0),
                                   heads.counts("matchup"), heads.text("measure").str.lower())
    part, key = (pd.Series(column.to_numpy("int32")[points["series"]]) for column in (heads.frame[PART], identity))
    points["series"], pairs = pd.factorize(run_numbers(part, key, points["value"]) * len(heads) + points["series"])
    runs, places = np.divmod(pairs.to_numpy(), len(heads))
    return replace(heads, frame=heads.frame.iloc[places].assign(**{RUN: runs}).reset_index(drop=True))


def chart(batches: Iterator[Table], request: Request, companion: Companion | None) -> Chart:
    table, points = condensed(batches)
    table = split_into_runs(table, points)
    measure = table.text("measure").str.lower()
    player = table.numbers("player", optional=True, whole=True).fillna(0)
    matchup = table.group_numbers(table.frame[RUN], table.counts("matchup"))
    lineups = lineups_in(table, table.frame[RUN])
    if request.player:
        wanted = table.is_player(request.player)
        table = table.rows(wanted | (player == 0) & matchup.isin(matchup[wanted]))

    result = Chart("Distributions", columns=measure.nunique())
    shown = result.at_most(MOST_MATCHUPS, list(matchup[table.frame.index].unique()), "matchups")
    details = describe_matchups(result, lineups, [lineups[number] for number in shown], companion)
    for number, detail in zip(shown, details):
        rows = table.rows(matchup[table.frame.index] == number)
        named = rows.rows(rows.text("strategy") != "")
        title = captions.versus(named) if len(named) else f"Matchup {rows.first('matchup')}"
        for name in MEASURES:
            seats = list(rows.rows(measure[rows.frame.index] == name).groups(player))
            labels = captions.numbered([seat.first("strategy") for seat in seats])
            series = [Shares(label, points[points["series"].isin(seat.frame.index)].set_index("value")["share"],
                             int(player[seat.frame.index[0]])) for label, seat in zip(labels, seats)]
            if series:
                result.panels.append(histogram(series, name, title, detail))
    return result
