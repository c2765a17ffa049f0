"""Words that say what was played, and what sets stacked runs apart."""
from collections.abc import Sequence

import pandas as pd

from ..table import FROM_TURN, Table

GAMES = {"run-for-it": "Run For It", "gioul": "Gioul", "gul-bara": "Gul Bara", "pig": "Pig"}
SETTINGS = ("game", "rules", "players", "first", "from", FROM_TURN, "match_to", "paired", "seed")


def constant(table: Table, column: str) -> str:
    """The column's value if all rows agree."""
    return table.first(column) if table.text(column).nunique() == 1 else ""


def heading(table: Table, subject: str) -> str:
    game = constant(table, "game")
    return f"{GAMES.get(game.lower(), game)}: {subject}" if game else subject[:1].upper() + subject[1:]


def note(table: Table, data: pd.DataFrame, *more: str) -> str:
    """How far the figures can be trusted, and the rules."""
    parts = list(more)
    if data["low"].notna().any():
        levels = sorted(table.numbers("confidence", optional=True).dropna().unique())
        parts.append(f"{' and '.join(f'{100 * level:g}%' for level in levels)} confidence intervals".strip())
    position, turn = constant(table, "from"), constant(table, FROM_TURN)
    parts.append(" ".join(filter(None, (position and f"from {position}", turn and f"at turn {turn}"))))
    parts.append(constant(table, "rules"))
    return "; ".join(filter(None, parts))


def settings(run: Table) -> list[str]:
    """The settings and rules that hold for all rows of a run."""
    words = []
    for column in SETTINGS:
        if column == "rules":
            every = [rules.split() for rules in run.text(column).unique()]
            words += [rule for rule in every[0] if all(rule in rules for rules in every)]
        elif value := constant(run, column):
            words.append(value if column == "game" else f"{column.strip()}={value.lower()}")
    return words


def differences(runs: Sequence[Table]) -> list[str]:
    """For each run, the settings that not all share. Different games are told apart by name, not by every rule."""
    every = [settings(run) for run in runs]
    played = [run.first("game") for run in runs]
    captions = []
    for game, words in zip(played, every):
        peers = [other for name, other in zip(played, every) if name == game]
        own = [word for word in words if not all(word in other for other in peers)]
        captions.append(" ".join(([game] if len(peers) < len(runs) else []) + own))
    return captions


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
