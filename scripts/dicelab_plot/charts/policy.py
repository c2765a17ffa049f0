"""A policy, as a map of the least points of a turn at which it stops."""
import pandas as pd

from .. import marks
from ..figure import Chart
from ..request import Request
from ..table import PART, Table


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


def chart(table: Table, request: Request) -> Chart:
    action = table.text("action").str.lower()
    table.refuse(~action.isin(["stop", "roll"]), "action", "stop or roll")
    table.refuse(table.frame[PART] != table.frame[PART].iloc[0], "score", "of the first policy; draw one at a time")
    first, *others = [name for name in table.spellings if name == "opponent" or name.startswith("opponent_")]
    states = pd.DataFrame({"score": table.counts("score"), "opponent": table.counts(first),
                           "value": table.counts("points").where(action == "stop")})
    rest = pd.DataFrame({name: table.counts(name) for name in others}, index=states.index)
    maps = [(title, states[rows].groupby(["score", "opponent"], as_index=False)["value"].min())
            for title, rows in slices(rest)]

    least, most = pd.concat([cells["value"] for _, cells in maps]).agg(["min", "max"]).fillna(0)
    scale = marks.Scale("Least points of the turn at which it stops", least, most, whole=True)
    across = marks.Side("Own score", sorted(states["score"].unique()))
    down = marks.Side("Next player's score" if others else "Opponent's score", sorted(states["opponent"].unique()))
    return Chart("When the policy stops", "grey: it rolls on until the rules end the turn", [
        marks.heat_map(cells.assign(column=pd.Index(across.ticks).get_indexer(cells["score"]),
                                    row=pd.Index(down.ticks).get_indexer(cells["opponent"])),
                       across, down, scale, title) for title, cells in maps], columns=len(maps))
