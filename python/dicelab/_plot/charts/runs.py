"""Tells apart the runs and matchups of a result file, in which matchup numbers may start again."""
from dataclasses import replace

import pandas as pd

from ..metrics import Metric
from ..table import Table

RUN = " run"
MATCHUP = " matchup"
PLAYER = " player"


def with_keys(table: Table) -> Table:
    """Adds the three key columns and sorts by them."""
    matchup, player = table.counts("matchup"), table.counts("player")
    run = table.runs(matchup, player)
    frame = table.frame.assign(**{RUN: run, MATCHUP: matchup, PLAYER: player}).sort_values([RUN, MATCHUP, PLAYER])
    frame[MATCHUP] = frame.groupby([RUN, MATCHUP]).ngroup()
    return replace(table, frame=frame.reset_index(drop=True))


def estimates_with_even(table: Table, metric: Metric) -> pd.DataFrame:
    """Adds `even`, the value that favours nobody at each row's size of table, or NaN."""
    players = table.numbers("players", optional=True, whole=True)
    return table.estimates(metric).assign(even=pd.Series(metric.even(players.where(players > 0)), players.index, float))
