"""An estimate and its interval as games accumulate: a panel for each matchup."""
from dataclasses import replace

from .. import marks
from ..figure import Chart
from ..request import Request
from ..table import Table
from . import captions
from .companion import Companion, describe_matchups, lineups_in

MOST_MATCHUPS = 12


def chart(table: Table, request: Request, companion: Companion | None) -> Chart:
    is_alone = "net_points" in table.frame and not table.has("net_points") and not table.has("opponents")
    usual = "win_rate" if not is_alone else "mean_turns" if table.has("mean_turns") else "mean_points"
    metric = table.metric(request.metric or usual)
    player, games = table.counts("player"), table.counts("games")
    number = table.counts("matchup")
    runs = table.runs(number, player, games)
    matchup, lineups = table.group_numbers(runs, number), lineups_in(table, runs)
    data = table.estimates(metric).assign(x=games)
    if request.player:
        table = table.rows(table.is_player(request.player))

    result = Chart("Convergence", captions.confidence(table, data))
    matchups = result.at_most(MOST_MATCHUPS, list(table.groups(matchup)), "matchups")
    shown = [lineups[matchup[rows.frame.index[0]]] for rows in matchups]
    for rows, lineup, detail in zip(matchups, shown, describe_matchups(result, lineups, shown, companion)):
        seats = list(rows.groups(player))
        labels = captions.numbered([seat.first("strategy") for seat in seats])
        even = metric.even(lineup.players) if lineup.players else None
        lines = [marks.Curve(label, data.loc[seat.frame.index].assign(even=even)) for label, seat in zip(labels, seats)]
        panel = marks.curves(lines[:marks.MOST_CURVES], "Games played", metric.axis, title=captions.versus(rows),
                             games=True, log=True, size=(6.5, 3.6))
        result.panels.append(replace(panel, detail=detail))
    return result
