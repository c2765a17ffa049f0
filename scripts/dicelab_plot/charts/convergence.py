"""An estimate and its interval as games accumulate: a panel for each matchup."""
from .. import marks
from ..figure import Chart
from ..request import Request
from ..table import Table
from . import captions

MOST_MATCHUPS = 12


def chart(table: Table, request: Request) -> Chart:
    metric = table.metric(request.metric or "win_rate")
    player, games = table.counts("player"), table.counts("games")
    number = table.counts("matchup")
    matchup = table.group_numbers(table.runs(number, player, games), number)
    data = table.estimates(metric).assign(x=games)
    players = player.groupby(matchup).transform("nunique")
    if request.player:
        table = table.rows(table.is_player(request.player))

    result = Chart("Convergence", captions.note(table, data))
    for rows in result.at_most(MOST_MATCHUPS, list(table.groups(matchup)), "matchups"):
        seats = list(rows.groups(player))
        labels = captions.numbered([seat.first("strategy") for seat in seats])
        even = metric.even(players[rows.frame.index[0]])
        lines = [marks.Curve(label, data.loc[seat.frame.index].assign(even=even)) for label, seat in zip(labels, seats)]
        result.panels.append(marks.curves(
            lines[:marks.MOST_CURVES], "Games played", metric.axis, title=captions.versus(rows), games=True, log=True,
            size=(6.5, 3.6)))
    return result
