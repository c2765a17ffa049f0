"""Tells apart the runs and matchups of a result file, in which matchup numbers may start again."""
from dataclasses import replace

from ..metrics import Metric
from ..table import Table
from . import captions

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


def even_value(table: Table, metric: Metric) -> float | None:
    """The value that favours nobody, if it is the same in all rows."""
    players = table.numbers("players", optional=True, whole=True)
    if metric.column != "net_points" and not (captions.constant(table, "players") and players.iloc[0] > 0):
        return None
    return metric.even(players.iloc[0])
