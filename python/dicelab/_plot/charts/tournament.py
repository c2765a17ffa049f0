"""A tournament's cross table."""
import itertools
import math
from dataclasses import replace

import pandas as pd

from .. import marks, style
from ..figure import Panel
from ..metrics import Metric
from ..table import Table
from . import captions
from .runs import MATCHUP, PLAYER, RUN, estimates_with_even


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


def seatings(tables: int, size: int, first_matters: bool, gauntlet: bool) -> list[int]:
    """The entrant in each seat of each table, in dicelab's order; nothing if no field makes so many tables."""
    kept, head = int(not first_matters), int(gauntlet)
    orders = math.factorial(size - kept)
    count = size
    while math.comb(count - head, size - head) * orders < tables:
        count += 1
    if math.comb(count - head, size - head) * orders != tables:
        return []
    return [entrant for chosen in itertools.islice(itertools.combinations(range(count), size), tables // orders)
            for order in itertools.permutations(chosen[kept:]) for entrant in chosen[:kept] + order]


def entrants(run: Table) -> tuple[list[str], list[int]]:
    """The entrants, and which one each row is. The order of the tables tells apart two with the same label."""
    names, sizes = run.text("strategy"), run.frame[MATCHUP].value_counts()
    if sizes.nunique() == 1 and run.group_numbers(run.frame[MATCHUP], names).duplicated().any():
        for gauntlet in (False, True):
            seated = seatings(len(sizes), int(sizes.iloc[0]), run.first("first").lower() == "listed", gauntlet)
            listed = dict(zip(seated, names))
            if [listed[entrant] for entrant in seated] == list(names):
                return captions.numbered([listed[entrant] for entrant in sorted(listed)]), seated
    codes, labels = pd.factorize(names)
    return list(labels), list(codes)


def encounters(seats: pd.DataFrame, metric: Metric) -> pd.DataFrame:
    """Each row against each column, over the tables that the two share. Win rates are those of the terminal."""
    others = seats[["matchup", "seat", "row", "value"]].set_axis(["matchup", "other_seat", "column", "theirs"], axis=1)
    meetings = seats.merge(others, on="matchup").query("seat != other_seat").groupby(["row", "column"])
    cells = meetings[["value", "low", "high"]].mean()
    cells.loc[meetings.size() > 1, ["low", "high"]] = math.nan  # a mean of intervals is no interval
    if metric.contests:
        cells["value"] *= 100 / (cells["value"] + meetings["theirs"].mean())
        if seats["seat"].max() > 2:
            cells[["low", "high"]] = math.nan  # these bound a share of all games
    return cells.reset_index()


def cross_table(run: Table, metric: Metric) -> tuple[Panel, pd.DataFrame]:
    """The panel, in which the best entrant comes first, and its cells."""
    labels, entrant = entrants(run)
    seats = estimates_with_even(run, metric).assign(entrant=entrant, matchup=run.frame[MATCHUP], seat=run.frame[PLAYER])
    order = seats.groupby("entrant")["value"].mean().sort_values(ascending=False, kind="stable").index
    cells = encounters(seats.assign(row=order.get_indexer(seats["entrant"])), metric)

    if metric.contests:
        meaning = f"Each row's share of the {metric.contests} that it or the other won"
        label, even = "Share (%)", metric.even(2)
    else:
        meaning = "Each row's mean over the tables that it shares with the other"
        label, even = metric.axis, marks.common_even(seats)
    values = cells["value"].dropna()
    scale = marks.Scale(label, values.min(), values.max())
    if even is not None:
        reach = max(abs(values - even), default=0)
        scale = marks.Scale(label, even - reach, even + reach, style.DIVERGING)
    names = [labels[index] for index in order]
    panel = marks.heat_map(cells, marks.Side("Opponent", names), marks.Side("Strategy", names), scale, from_top=True)
    return replace(panel, detail=meaning), cells
