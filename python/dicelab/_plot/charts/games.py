"""A row a game, as `--games-out` writes it. The rows are counted batch by batch, so there may be any number."""
from collections import Counter, defaultdict
from collections.abc import Iterator

import pandas as pd

from ..figure import Chart
from ..request import InputError, Request
from ..table import PART, Table
from . import captions
from .companion import Companion, Lineup, describe_matchups
from .distribution import MOST_MATCHUPS, Shares, histogram

Tallies = defaultdict[str, Counter[int]]  # the games with each value of each column


def tally(batches: Iterator[Table]) -> dict[tuple[int, int], Tallies]:
    """By stacked file and matchup. Matchups beyond those that can be drawn are only listed."""
    matchups: dict[tuple[int, int], Tallies] = {}
    for table in batches:
        part, numbers = table.frame[PART].iloc[0], table.counts("matchup")
        for number in numbers.unique():
            matchups.setdefault((part, number), defaultdict(Counter))
        for (its_part, number), tallies in list(matchups.items())[:MOST_MATCHUPS]:
            if its_part != part or not len(rows := table.rows(numbers == number)):
                continue
            for column in table.spellings:
                if column in ("turns", "starter") or column.startswith("points_") and rows.first(column):
                    tallies[column].update(rows.counts(column).value_counts().to_dict())
    return matchups


def shares(games: Counter[int]) -> pd.Series:
    return pd.Series(games) / games.total()


def lineup_of(part: int, number: int, tallies: Tallies) -> Lineup:
    players, starts = sum(column.startswith("points_") for column in tallies), tallies["starter"]
    if len(starts) == 1:
        starter = f"player {min(starts)} starts"
    elif len(starts) == players and len(set(starts.values())) == 1:
        starter = captions.STARTERS["rotate"]
    else:
        starter = "the starter varies"
    return Lineup(part, number, players, {}, starter)


def chart(batches: Iterator[Table], request: Request, companion: Companion | None) -> Chart:
    result = Chart("Games", columns=2)
    matchups = tally(batches)
    stacked = len({part for part, _ in matchups}) > 1
    lineups = [lineup_of(*key, tallies) for key, tallies in matchups.items()]
    shown = result.at_most(MOST_MATCHUPS, lineups, "matchups")
    for lineup, detail in zip(shown, describe_matchups(result, lineups, shown, companion)):
        tallies = matchups[lineup.run, lineup.number]
        labels = captions.numbered(list(companion.matchup(lineup).text("strategy"))) if companion else []
        name = f"Run {lineup.run}, matchup {lineup.number}" if stacked else f"Matchup {lineup.number}"
        title = f"{name}: {captions.games(tallies['turns'].total())}"
        points = [Shares(dict(enumerate(labels, 1)).get(player, f"player {player}"),
                         shares(tallies[f"points_{player}"]), player)
                  for player in range(1, len(tallies))
                  if f"points_{player}" in tallies and request.player in (None, str(player))]
        if points:
            result.panels += [histogram([Shares("", shares(tallies["turns"]))], "turns", title, detail),
                              histogram(points, "points", title, detail)]
    if not result.panels:
        raise InputError(f"--player {request.player}: no such player; a list of games has only their numbers, from 1"
                         if request.player else "no game has points")
    return result
