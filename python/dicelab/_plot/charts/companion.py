"""The result file of `--result`, which says what was played where the file that is drawn does not."""
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ..figure import Chart
from ..request import InputError
from ..table import Table
from . import captions
from .runs import PLAYER, RUN, with_keys

COLUMNS = ("matchup", "player", "strategy", "games", *captions.SETTINGS)


@dataclass(frozen=True)
class Lineup:
    """What the file that is drawn tells of one matchup."""
    run: int
    number: int
    players: int  # 0 if unknown
    labels: dict[int, str]  # by player
    starter: str = ""


def lineups_in(table: Table, runs: pd.Series) -> list[Lineup]:
    """For files with a player's `strategy` and `opponents` in a row; in the order of the file."""
    seats = pd.DataFrame({"run": runs, "number": table.counts("matchup"),
                          "player": table.numbers("player", optional=True, whole=True).fillna(0).astype("int64"),
                          "label": table.text("strategy"), "opponents": table.text("opponents")})
    matchups: dict[tuple[int, int], dict[int, tuple[str, str]]] = {}
    for run, number, player, label, opponents in seats.drop_duplicates().itertuples(index=False):
        named = matchups.setdefault((run, number), {})
        if player:
            named[player] = label, opponents
    return [Lineup(run, number, table_size(named), {player: label for player, (label, _) in named.items() if label})
            for (run, number), named in matchups.items()]


def table_size(seats: dict[int, tuple[str, str]]) -> int:
    """The opponents count even if --where has left out their rows. A label may itself hold the word vs."""
    if not seats:
        return 0
    (_, opponents), *others = seats.values()
    if not opponents:
        return max(seats)
    return 2 + opponents.count(" vs ") - sum(label.count(" vs ") for label, _ in others)


class Companion:
    def __init__(self, name: str, table: Table, filtered: bool) -> None:
        """With `filtered`, --where may have left out any part of the file that is drawn."""
        self.name, self.filtered = name, filtered
        self.table = with_keys(table)
        self.table.numbers("players", optional=True, whole=True)  # so that a fault is blamed on this file
        self.games = self.table.numbers("games", optional=True, whole=True)
        self._keys = pd.DataFrame({"run": self.table.frame[RUN], "number": self.table.counts("matchup")})

    def refusal(self, reason: str) -> InputError:
        return InputError(f"--result {self.name} is of another run: {reason}")

    def require_lineups(self, lineups: Sequence[Lineup]) -> None:
        theirs: dict[tuple[int, int], dict[int, str]] = {}
        for key, player, label in zip(self._keys.itertuples(index=False, name=None), self.table.frame[PLAYER],
                                      self.table.text("strategy")):
            theirs.setdefault(key, {})[player] = label
        if len(theirs) != len(lineups) and not self.filtered:
            raise self.refusal(f"it has {len(theirs):,} matchup{'' if len(theirs) == 1 else 's'}, not {len(lineups):,}")
        for lineup in lineups:
            which = f"matchup {lineup.number}" + (f" of run {lineup.run}" if lineup.run > 1 else "")
            if not (labels := theirs.get((lineup.run, lineup.number))):
                raise self.refusal(f"it has no {which}")
            miscounted = self.filtered and any(" vs " in label for label in labels.values())
            if lineup.players not in (0, len(labels)) and not miscounted:
                raise self.refusal(f"its {which} has {len(labels)} players, not {lineup.players}")
            for player, label in lineup.labels.items():
                if labels.get(player) != label:
                    raise self.refusal(f"player {player} of its {which} is {labels.get(player, 'nobody')}, not {label}")

    def matchup(self, lineup: Lineup) -> Table:
        return self.table.rows((self._keys["run"] == lineup.run) & (self._keys["number"] == lineup.number))


def describe(chart: Chart, subject: str, played: Table) -> None:
    chart.title = captions.heading(played, subject)
    chart.note = captions.joined(chart.note, captions.played(played))


def describe_matchups(chart: Chart, every: Sequence[Lineup], shown: Sequence[Lineup],
                      companion: Companion | None) -> list[str]:
    """Puts what the matchups shown have in common over the chart, and returns what sets each apart."""
    if companion is None:
        starter, details = captions.shared_and_own([lineup.starter for lineup in shown])
        chart.note = captions.joined(chart.note, captions.players(lineup.players for lineup in shown), starter)
        return details
    companion.require_lineups(every)
    matchups = [companion.matchup(lineup) for lineup in shown]
    describe(chart, chart.title.lower(), Table.join(matchups))
    return captions.differences(matchups)
