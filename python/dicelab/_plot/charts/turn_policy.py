"""The policy of a game whose turn remembers something, or has other choices than to stop or to roll on."""
import re
from collections.abc import Iterator

import pandas as pd

from .. import marks
from ..figure import Chart, Panel
from ..metrics import WORTHS
from ..request import InputError, Request
from ..table import Table
from .companion import Companion, describe

MOST_MAPS = 6
NAMES = {"score": "Own score", "opponent": "Opponent's score", "opponent_1": "Next player's score", "turn": "Turn",
         "lead": "Lead over the opponent"}


def is_standing(name: str) -> bool:
    return name in ("score", "opponent", "turn", "last_turn") or bool(re.fullmatch(r"opponent_\d+", name))


def situation_columns(table: Table) -> list[str]:
    """What tells decisions apart stands between the scores and the points. A run only repeats the points."""
    names = list(table.spellings)
    scores = [name for name in names if name == "score" or name.startswith("opponent")]
    return scores + [name for name in names[names.index(scores[-1]) + 1:names.index("points")]
                     if name != "run" and "_if_" not in name and name != "action"]


def is_plain_built_in(table: Table) -> bool:
    columns = situation_columns(table)
    return len(columns) > 1 and all(name == "score" or name.startswith("opponent") for name in columns)


def situations(table: Table) -> pd.DataFrame:
    """One who can no longer win has no score, and is drawn as on 0."""
    return pd.DataFrame({name: table.numbers(name, optional=True, whole=True).fillna(0).astype("int64")
                         for name in situation_columns(table)})


def simplified(cells: pd.DataFrame, chart: Chart) -> pd.DataFrame:
    """Last turns are another game, and where only the gap between the scores matters, that is one axis."""
    if "last_turn" in cells and (cells["last_turn"] == 0).any():
        if (cells["last_turn"] == 1).any():
            chart.omissions.append("the last turns are left out; --where last_turn=1 draws them")
        return cells[cells["last_turn"] == 0].drop(columns="last_turn")
    if "turn" in cells and "opponent" in cells and (cells[["score", "opponent"]].min(axis=1) == 0).all():
        return cells.assign(opponent=cells["score"] - cells["opponent"]).drop(columns="score") \
            .rename(columns={"opponent": "lead"})
    return cells


def spelled(values: pd.Series) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def maps(cells: pd.DataFrame, keys: list[str], scale: marks.Scale, chart: Chart) -> list[Panel]:
    """The first two keys that vary are the axes. The fullest settings of the others get a map each."""
    varying = [key for key in keys if cells[key].nunique() > 1]
    axes = [key for key in varying if key != "roll"][:2]
    rest = [key for key in varying if key not in axes]
    if fixed := spelled(cells[[key for key in keys if key not in varying and key != "roll"]].iloc[0]):
        chart.note = f"{fixed}; {chart.note}"
    sides = [marks.Side(NAMES.get(key, key), sorted(cells[key].unique())) for key in axes]
    sides += [marks.Side("", [""])] * (2 - len(axes))
    places = [pd.Index(side.ticks).get_indexer(cells[key]) for side, key in zip(sides, axes)] + [0, 0]
    cells = cells.assign(column=places[0], row=places[1])
    if not rest:
        return [marks.heat_map(cells, sides[0], sides[1], scale)]
    groups = cells.groupby(rest).ngroup()
    fullest = list(groups.value_counts(sort=False).sort_index().sort_values(ascending=False, kind="stable").index)
    shown = [cells[groups == group] for group in sorted(chart.at_most(MOST_MAPS, fullest, "maps"))]
    return [marks.heat_map(own, sides[0], sides[1], scale, spelled(own[rest].iloc[0])) for own in shown]


def stop_chart(batches: Iterator[Table], request: Request, companion: Companion | None) -> Chart:
    found = []
    for table in batches:
        action = table.text("action").str.lower()
        table.refuse(~action.isin(["stop", "hold", "bank", "roll"]), "action", "stop, hold, bank or roll")
        decisions = situations(table)
        keys = list(decisions)
        found.append(decisions.assign(value=table.counts("points").where(action != "roll")).groupby(keys).min())
    result = Chart("When the policy stops", "grey: it rolls on until the rules end the turn, or never comes there")
    cells = simplified(pd.concat(found).groupby(keys).min().reset_index(), result)
    least, most = cells["value"].agg(["min", "max"]).fillna(0)
    scale = marks.Scale("Least points of the turn at which it stops", least, most, whole=True)
    result.panels = maps(cells, [key for key in cells if key != "value"], scale, result)
    if companion:
        describe(result, "when the policy stops", companion.table)
    return result


def first_decisions(batches: Iterator[Table]) -> Table:
    """Those of the first kind of turn in the file, at its points."""
    kept, first = [], None
    for table in batches:
        within_turn = situations(table).assign(points=table.counts("points"))
        within_turn = within_turn[[name for name in within_turn if not is_standing(name)]]
        first = within_turn.iloc[0] if first is None else first
        kept.append(table.rows((within_turn == first).all(axis=1)))
    return Table.join(kept)


def in_natural_order(name: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def choice_chart(batches: Iterator[Table], request: Request, companion: Companion | None) -> Chart:
    table = first_decisions(batches)
    result = Chart("What the policy chooses")
    result.omissions.append("only the file's first kind of turn is drawn; choose another with --where")
    cells = simplified(situations(table).assign(points=table.counts("points"), roll=table.text("roll")), result)
    keys, choices = list(cells), table.text("choice")[cells.index]
    if len(cells.drop(columns="roll").drop_duplicates()) > cells["roll"].nunique():
        names = sorted(choices.unique(), key=in_natural_order)
        numbers = {name: number for number, name in enumerate(names, 1)}
        result.note = ", ".join(f"{numbers[name]}: {name}" for name in result.at_most(24, names, "names of choices"))
        scale = marks.Scale("Choice", 1, len(names), whole=True)
        result.panels = maps(cells.assign(value=choices.map(numbers)), keys, scale, result)
    else:
        metric = next((metric for metric in WORTHS if table.has(metric.column)), None)
        if metric is None:
            raise InputError("this table says what to choose, but has no numbers to draw")
        situation = cells.drop(columns="roll")
        own = cells[(situation == situation.iloc[0]).all(axis=1)]
        result.note = spelled(situation.iloc[0])
        data = table.estimates(metric).assign(label=cells["roll"] + ": " + choices)
        shown = result.at_most(marks.MOST_BARS, list(own.index), "rolls")
        result.panels = [marks.bars(data.loc[shown], metric, "Roll and choice")]
    if companion:
        describe(result, "what the policy chooses", companion.table)
    return result
