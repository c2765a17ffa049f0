"""A replay: each player's score, or pips left, after every turn. A match has a panel for each game."""
import re
from dataclasses import replace

import pandas as pd

from .. import marks
from ..figure import MOST_PANELS, Chart, Panel
from ..request import Request
from ..table import Table
from . import captions

SCORES = re.compile(r"\d{1,15}(,\d{1,15})*")
SIDE = r"(-|\d{1,2}:\d{1,2}( \d{1,2}:\d{1,2})*)"
BOARD = re.compile(f"{SIDE}/{SIDE}")


def standings(position: str) -> list[int]:
    if SCORES.fullmatch(position):
        return [int(score) for score in position.split(",")]
    return [sum(int(point) * int(count) for point, count in re.findall(r"(\d+):(\d+)", side))
            for side in position.split("/")]


def seat_labels(game: Table) -> list[str]:
    names = dict(zip(game.counts("player"), game.text("strategy")))
    return captions.numbered([names.get(seat, f"player {seat}")
                              for seat in range(1, max(len(standings(each)) for each in game.text("position")) + 1)])


def starter(game: Table) -> str:
    labels, seat = seat_labels(game), game.counts("player").iloc[0]
    return f"{labels[seat - 1]} starts" if game.counts("turn").iloc[0] == 1 and 1 <= seat <= len(labels) else ""


def game_panel(game: Table, title: str) -> Panel:
    positions = game.text("position")
    values = pd.DataFrame([standings(position) for position in positions], index=positions.index)
    labels = seat_labels(game)
    lines = [marks.Curve(label, pd.DataFrame({"x": game.counts("turn"), "value": values[seat]}))
             for seat, label in enumerate(labels)]
    winner = game.numbers("winner", optional=True, whole=True).iloc[-1]
    outcome = f"{labels[int(winner) - 1]} wins" if 1 <= winner <= len(labels) else "unfinished"
    if outcome == "unfinished" and game.has("points"):
        outcome = "a tie"
    elif outcome != "unfinished" and len(labels) == 1:
        outcome = f"{labels[0]}, alone"
    return marks.curves(lines, "Turn", "Pips left" if "/" in positions.iloc[0] else "Score", markers=False,
                        title=f"{title}: {outcome}" if title else outcome, size=(6.0, 3.6))


def chart(table: Table, request: Request) -> Chart:
    readable = table.text("position").map(lambda text: bool(SCORES.fullmatch(text) or BOARD.fullmatch(text)))
    table.refuse(~readable, "position", "a position such as 35,60 or 24:15/24:15")
    games = list(table.groups((table.counts("turn").diff() <= 0).cumsum()))
    result = Chart("Replay")
    shown = result.at_most(MOST_PANELS, games, "games")
    shared, details = captions.shared_and_own([starter(game) for game in shown])
    result.note = captions.joined(captions.players(len(seat_labels(game)) for game in shown), shared)
    result.panels = [replace(game_panel(game, f"Game {number}" if len(games) > 1 else ""), detail=detail)
                     for number, (game, detail) in enumerate(zip(shown, details), 1)]
    return result
