"""A policy, as a map of the least points of a turn at which it stops."""
import re
from collections.abc import Iterator

import pandas as pd

from .. import marks
from ..figure import Chart
from ..request import InputError, Request
from ..table import PART, Table
from . import captions
from .companion import Companion, Lineup, describe
from .runs import MATCHUP

STOPS = ("stop", "hold", "bank")
SUMMARY = {"value": "min", "last_roll": "max"}
ROLLS_AGAIN = "stops, but rolls again at some higher points"


def slices(scores: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """A map has room for one opponent. The others are held level at a low, a middling and a high score."""
    if not len(scores.columns):
        return [("", pd.Series(True, index=scores.index))]
    held = scores.drop_duplicates().sort_values(list(scores))
    level = held[held.nunique(axis=1) == 1]
    held = level if len(level) else held
    picks = [held.iloc[place] for place in sorted({0, len(held) // 2, len(held) * 4 // 5})]
    return [(", ".join(f"{name} = {score}" for name, score in pick.items()), (scores == pick).all(axis=1))
            for pick in picks]


def positions(batches: Iterator[Table]) -> pd.DataFrame:
    """A row for each set of scores, with the least points at which it stops and the most at which it rolls."""
    found, first_part = [], None
    for table in batches:
        first_part = first_part or table.frame[PART].iloc[0]
        if not len(table := table.rows(table.counts("points") > 0)):
            continue
        action, points = table.text("action").str.lower(), table.counts("points")
        table.refuse(~action.isin([*STOPS, "roll"]), "action", "stop, hold, bank or roll")
        table.refuse(table.frame[PART] != first_part, "score", "of the first policy; draw one at a time")
        first, *others = [name for name in table.spellings if name == "opponent" or name.startswith("opponent_")]
        decisions = pd.DataFrame({"score": table.counts("score"), "opponent": table.counts(first),
                                  "value": points.where(action != "roll"), "last_roll": points.where(action == "roll"),
                                  **{name: table.counts(name) for name in others}})
        found.append(by_position(decisions))
    if not found:
        raise InputError("every row is for 0 points, where there is nothing to decide")
    return by_position(pd.concat(found))


def by_position(decisions: pd.DataFrame) -> pd.DataFrame:
    return decisions.groupby([name for name in decisions if name not in SUMMARY], as_index=False).agg(SUMMARY)


def check_solved(companion: Companion, players: int, scores: list[int]) -> None:
    """A policy comes from one solved race, in which an opponent's scores go up to the last below the target."""
    companion.require_lineups([Lineup(1, 1, players, {})])
    if companion.games.notna().any() or companion.table.frame[MATCHUP].nunique() > 1:
        raise companion.refusal("it is not the result of one solve")
    if not companion.table.has("rules"):
        return
    if not (target := re.search(r"\btarget=(\d{1,9})\b", companion.table.first("rules"))):
        raise companion.refusal("its game is no race to a target")
    falls_short = len(scores) > 1 and 2 * scores[-1] - scores[-2] < int(target[1])
    if scores[-1] >= int(target[1]) or falls_short and not companion.filtered:
        raise companion.refusal(f"it has {target[0]}, but the policy's scores go up to {scores[-1]}")


def chart(batches: Iterator[Table], request: Request, companion: Companion | None) -> Chart:
    states = positions(batches)
    others = [name for name in states if name.startswith("opponent_")]
    maps = [(title, states[rows]) for title, rows in slices(states[others])]

    least, most = pd.concat([cells["value"] for _, cells in maps]).agg(["min", "max"]).fillna(0)
    scale = marks.Scale("Least points of the turn at which it stops", least, most, whole=True)
    across = marks.Side("Own score", sorted(states["score"].unique()))
    down = marks.Side("Next player's score" if others else "Opponent's score", sorted(states["opponent"].unique()))
    result = Chart("When the policy stops", "grey: it rolls on until the rules end the turn", columns=len(maps))
    if companion:
        check_solved(companion, 2 + len(others), sorted(states["opponent"].unique()))
        describe(result, "when the policy stops", companion.table)
    else:
        result.note = captions.joined(result.note, captions.players([2 + len(others)]))
    for title, cells in maps:
        placed = cells.assign(column=pd.Index(across.ticks).get_indexer(cells["score"]),
                              row=pd.Index(down.ticks).get_indexer(cells["opponent"]),
                              dotted=cells["last_roll"] > cells["value"])
        result.panels.append(marks.heat_map(placed, across, down, scale, title, dot_key=ROLLS_AGAIN))
    return result
