"""Words that say what was played, and what sets stacked runs apart."""
from collections.abc import Iterable, Sequence

import pandas as pd

from ..table import FROM_TURN, Table

GAMES = {"run-for-it": "Run For It", "gioul": "Gioul", "gul-bara": "Gul Bara", "pig": "Pig", "farkle": "Farkle",
         "hog": "Hog", "martian-dice": "Martian Dice", "shut-the-box": "Shut the Box", "threes": "Threes",
         "two-dice-pig": "Two-Dice Pig", "zombie-dice": "Zombie Dice"}
SETTINGS = ("game", "rules", "players", "first", "from", FROM_TURN, "match_to", "paired", "seed")
STARTERS = {"rotate": "everybody starts equally often", "listed": "the first listed starts",
            "rolled": "a roll-off decides who starts"}


def constant(table: Table, column: str) -> str:
    """The column's value if all rows agree."""
    return table.first(column) if table.text(column).nunique() == 1 else ""


def heading(table: Table, subject: str) -> str:
    game = constant(table, "game")
    return f"{GAMES.get(game.lower(), game)}: {subject}" if game else subject[:1].upper() + subject[1:]


def joined(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def players(counts: Iterable[float]) -> str:
    sizes = [f"{count:.0f}" for count in sorted({count for count in counts if count > 0})]
    if sizes == ["1"]:
        return "1 player"
    if len(sizes) > 3:
        return f"{sizes[0]} to {sizes[-1]} players"
    return " or ".join(filter(None, (", ".join(sizes[:-1]), *sizes[-1:]))) + " players" if sizes else ""


def shared_rules(table: Table) -> list[str]:
    first, *others = (rules.split() for rules in table.text("rules").unique())
    return [rule for rule in first if all(rule in rules for rules in others)]


def played(table: Table) -> str:
    """The number of players, who starts, the position and the rules, as far as the columns say."""
    starters = [STARTERS.get(first, f"first={first}") for first in table.text("first").str.lower().unique() if first]
    position, turn = constant(table, "from"), constant(table, FROM_TURN)
    return joined(players(table.numbers("players", optional=True, whole=True)), ", or ".join(starters),
                  " ".join(filter(None, (position and f"from {position}", turn and f"at turn {turn}"))),
                  " ".join(shared_rules(table)))


def confidence(table: Table, data: pd.DataFrame) -> str:
    if data["low"].isna().all():
        return ""
    levels = sorted(table.numbers("confidence", optional=True).dropna().unique())
    return f"{' and '.join(f'{100 * level:g}%' for level in levels)} confidence intervals".strip()


def note(table: Table, data: pd.DataFrame, *more: str) -> str:
    """How far the figures can be trusted, and what was played."""
    return joined(*more, confidence(table, data), played(table))


def settings(run: Table) -> list[str]:
    """The settings and rules that hold for all rows of a run."""
    words = []
    for column in SETTINGS:
        if column == "rules":
            words += shared_rules(run)
        elif value := constant(run, column):
            words.append(value if column == "game" else f"{column.strip()}={value.lower()}")
    return words


def differences(runs: Sequence[Table]) -> list[str]:
    """For each run, the settings that not all share. Different games are told apart by name, not by every rule."""
    every = [settings(run) for run in runs]
    names = [run.first("game") for run in runs]
    captions = []
    for game, words in zip(names, every):
        peers = [other for name, other in zip(names, every) if name == game]
        own = [word for word in words if not all(word in other for other in peers)]
        captions.append(" ".join(([game] if len(peers) < len(runs) else []) + own))
    return captions


def shared_and_own(phrases: Sequence[str]) -> tuple[str, list[str]]:
    """What all panels would say is said once, over the chart."""
    return (phrases[0], [""] * len(phrases)) if len(set(phrases)) == 1 else ("", list(phrases))


def numbered(labels: Sequence[str]) -> list[str]:
    """Labels that occur more than once get a number."""
    series = pd.Series(labels, dtype=object)
    counts = series.groupby(series).cumcount() + 1
    return [f"{label} #{count}".strip() if twice else label
            for label, count, twice in zip(labels, counts, series.duplicated(keep=False))]


def games(count: float) -> str:
    return f"{count:,.0f} game{'' if count == 1 else 's'}"


def versus(rows: Table) -> str:
    return " vs ".join(filter(None, (rows.first("strategy"), rows.first("opponents"))))
