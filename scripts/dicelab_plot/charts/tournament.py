"""A tournament's cross table."""
import itertools

import pandas as pd

from .. import marks, style
from ..figure import Panel
from ..metrics import Metric
from ..table import Table
from . import captions
from .runs import MATCHUP, PLAYER, RUN, even_value


def is_gauntlet(table: Table) -> bool:
    """Whether one strategy heads every matchup and sits in no other seat."""
    names, leads = table.text("strategy"), table.frame[PLAYER] == 1
    return bool(table.frame[RUN].nunique() == 1 and leads.sum() > 1 and names[leads].nunique() == 1
                and not names[~leads].isin(names[leads]).all() and not names[~leads].duplicated().any())


def is_cross_table(table: Table) -> pd.Series:
    """Marks the rows of each run that has several matchups, all under the same settings, and is no gauntlet."""
    found = pd.Series(False, index=table.frame.index)
    several = table.frame.groupby(RUN)[MATCHUP].transform("nunique") > 1
    for run in table.rows(several).groups(table.frame[RUN]):
        alike = all(run.text(column).nunique() == 1 for column in captions.SETTINGS)
        found[run.frame.index] = alike and run.frame[MATCHUP].duplicated().any() and not is_gauntlet(run)
    return found


def entrants(run: Table) -> tuple[list[str], list[int]]:
    """The entrants, and which one each row is. The order of all pairs tells apart two with the same label."""
    names = list(run.text("strategy"))
    count = round(len(names) ** 0.5 + 0.5)
    listed = names[:1] + names[1:2 * count - 1:2]
    pairs = list(itertools.chain.from_iterable(itertools.combinations(range(len(listed)), 2)))
    if run.frame[PLAYER].max() == 2 and [listed[entrant] for entrant in pairs] == names:
        return captions.numbered(listed), pairs
    codes, labels = pd.factorize(run.text("strategy"))
    return list(labels), list(codes)


def cross_table(run: Table, metric: Metric) -> Panel:
    """The best entrant comes first. A cell is the mean over the matchups in which its row meets its column."""
    labels, entrant = entrants(run)
    seats = run.estimates(metric).assign(entrant=entrant, matchup=run.frame[MATCHUP], seat=run.frame[PLAYER])
    order = seats.groupby("entrant")["value"].mean().sort_values(ascending=False, kind="stable").index
    seats["row"] = order.get_indexer(seats["entrant"])
    others = seats[["matchup", "seat", "row"]].rename(columns={"seat": "other_seat", "row": "column"})
    meetings = seats.merge(others, on="matchup").query("seat != other_seat").groupby(["row", "column"])
    cells = meetings[["value", "low", "high"]].mean()
    cells.loc[meetings.size() > 1, ["low", "high"]] = float("nan")  # a mean of intervals is no interval

    scale = marks.Scale(metric.axis, cells["value"].min(), cells["value"].max())
    if (even := even_value(run, metric)) is not None:
        reach = (cells["value"] - even).abs().max()
        scale = marks.Scale(metric.axis, even - reach, even + reach, style.DIVERGING)
    names = [labels[index] for index in order]
    across = "Opponent" if run.frame[PLAYER].max() == 2 else "Mean of the tables shared with"
    return marks.heat_map(cells.reset_index(), marks.Side(across, names), marks.Side("Strategy", names), scale,
                          from_top=True)
