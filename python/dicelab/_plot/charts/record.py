"""The review of a game that was played: each player's errors and luck as they add up."""
import pandas as pd

from .. import marks
from ..figure import Chart
from ..request import Request
from ..table import FROM_TURN, PART, Table
from . import captions

MOST_GAMES = 6


def chart(table: Table, request: Request) -> Chart:
    in_chances = table.has("blunder")
    unit, scale = ("percentage points of win chance", 100) if in_chances else ("turns or points", 1)
    result = Chart(captions.heading(table, "errors and luck"), " ".join(captions.shared_rules(table)), columns=2)
    games = list(table.groups(table.frame[PART], table.text("game_number")))
    for number, game in enumerate(result.at_most(MOST_GAMES, games, "games"), 1):
        turns = game.counts(FROM_TURN if FROM_TURN in game.frame else "turn")
        for column, heading in (("loss", "Errors"), ("luck", "Luck")):
            lines = []
            for player in game.groups(game.counts("player")):
                sums = (player.numbers(column) * scale).groupby(turns).sum().cumsum()
                name = " ".join(filter(None, (f"Player {player.first('player')}", player.first("strategy"))))
                lines.append(marks.Curve(name, pd.DataFrame({"x": sums.index, "value": sums.to_numpy()})))
            result.panels.append(marks.curves(sorted(lines, key=lambda line: line.label), "Turn", f"Sum, in {unit}",
                                              title=f"Game {number}: {heading.lower()}" if len(games) > 1 else heading,
                                              markers=False, size=(5.5, 3.6)))
    return result
