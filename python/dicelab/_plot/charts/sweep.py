"""A sweep: a curve or bars for one varied name, a heat map for two, and a panel for each value of any more."""
import re
from dataclasses import dataclass, replace

import pandas as pd

from .. import marks
from ..figure import MOST_PANELS, Chart, Panel
from ..metrics import METRICS, Metric
from ..request import InputError, Request, canonical
from ..style import spell
from ..table import Table
from . import captions
from .runs import MATCHUP, PLAYER, RUN, estimates_with_even

PLACEHOLDER = re.compile(r"\{[\w-]+\}")
RESULT_COLUMNS = {
    *"matchup player strategy opponents games wins double_wins starts wins_starting matches match_wins".split(),
    "confidence", "stopped_by", "verdict", "role", *captions.SETTINGS,
    *(metric + end for metric in METRICS for end in ("", "_low", "_high")),
}


@dataclass(frozen=True)
class Dimension:
    name: str  # empty for the one that tells stacked sweeps apart
    values: pd.Series

    @property
    def numeric(self) -> bool:
        return bool(pd.api.types.is_numeric_dtype(self.values))

    def levels(self) -> list[float | str]:
        return sorted(self.values.unique()) if self.numeric else list(self.values.unique())

    def caption(self, value: float | str) -> str:
        return f"{self.name} = {spell(value)}" if self.name else spell(value)


def placeholders(table: Table) -> dict[str, str]:
    """The names in the roles, as they were typed."""
    return {canonical(found[1:-1]): found[1:-1]
            for role in table.text("role").unique() for found in PLACEHOLDER.findall(role)}


def varied_names(table: Table) -> list[str]:
    """The columns that follow `role` or that a role names, unless they are notes that someone added."""
    columns = list(table.spellings)
    if "role" not in columns:
        return []
    named = {*columns[columns.index("role") + 1:], *placeholders(table)} - RESULT_COLUMNS
    return [name for name in columns if name in named and table.has(name)
            and table.frame[name].groupby(table.frame[MATCHUP]).nunique().max() == 1
            and (table.frame[name] != "").groupby(table.frame[RUN]).nunique().max() == 1]


def is_swept(table: Table) -> pd.Series:
    return (table.frame[varied_names(table)] != "").any(axis=1).astype(bool)


def lineup(table: Table) -> str:
    """The strategies as typed. The last, which may be repeated to fill the table, is named once."""
    roles = list(table.text("role")[table.frame[MATCHUP] == table.frame[MATCHUP].iloc[0]])
    while len(roles) > 2 and roles[-1] == roles[-2]:
        roles.pop()
    return " vs ".join(roles)


def subject(table: Table) -> str:
    lineups = {lineup(run) for run in table.groups(table.frame[RUN])}
    return lineups.pop() if len(lineups) == 1 else "sweeps"


def subjects(table: Table, player: str | None) -> Table:
    """A row for each matchup: the player asked for, or the first whose role has a placeholder, or the first."""
    if player:
        table = table.rows(table.is_player(player))
    fixed = ~table.text("role").str.contains(PLACEHOLDER.pattern)
    return table.rows(table.frame.index.isin(fixed.astype(int).groupby(table.frame[MATCHUP]).idxmin()))


def run_captions(table: Table, rows: Table, names: list[str]) -> pd.Series:
    """What sets each row's run apart. Runs that only continue one another's range get the same caption."""
    runs = list(table.groups(table.frame[RUN]))
    lineups = [lineup(run) for run in runs]
    words = [" ".join(filter(None, (played if len(set(lineups)) > 1 else "", difference)))
             for played, difference in zip(lineups, captions.differences(runs))]
    keys = [run.frame[RUN].iloc[0] for run in runs]
    cells = rows.frame[names].assign(**{" words": rows.frame[RUN].map(dict(zip(keys, words))), RUN: rows.frame[RUN]})
    if cells.drop_duplicates().drop(columns=RUN).duplicated().any():
        words = [f"run {word}" if word.startswith("#") else word for word in captions.numbered(words)]
    return rows.frame[RUN].map(dict(zip(keys, words)))


def slices(data: pd.DataFrame, dimensions: list[Dimension]) -> list[tuple[str, pd.DataFrame]]:
    """The data for each combination of values, with its caption."""
    if not dimensions:
        return [("", data)]
    places = [pd.Index(each.levels()).get_indexer(each.values[data.index]) for each in dimensions]
    return [(", ".join(each.caption(each.values[rows.index[0]]) for each in dimensions), rows)
            for _, rows in data.groupby(places if len(places) > 1 else places[0])]


def heat_maps(chart: Chart, data: pd.DataFrame, dimensions: list[Dimension], metric: Metric) -> list[Panel]:
    across, down = (marks.Side(each.name, each.levels()) for each in dimensions[:2])
    data = data.assign(column=pd.Index(across.ticks).get_indexer(dimensions[0].values),
                       row=pd.Index(down.ticks).get_indexer(dimensions[1].values))
    scale = marks.Scale(metric.axis, data["value"].min(), data["value"].max())
    return [marks.heat_map(cells, across, down, scale, title)
            for title, cells in chart.at_most(MOST_PANELS, slices(data, dimensions[2:]), "panels")]


def curve_panels(chart: Chart, data: pd.DataFrame, dimensions: list[Dimension], metric: Metric) -> list[Panel]:
    data = data.assign(x=dimensions[0].values)
    limits = data[["value", "low"]].min().min(), data[["value", "high"]].max().max()
    return [marks.curves([marks.Curve(label, line) for label, line
                          in chart.at_most(marks.MOST_CURVES, slices(rows, dimensions[1:2]), "curves")],
                         dimensions[0].name, metric.axis, title=title, limits=limits)
            for title, rows in chart.at_most(MOST_PANELS, slices(data, dimensions[2:]), "panels")]


def bar_panels(chart: Chart, data: pd.DataFrame, dimensions: list[Dimension], metric: Metric) -> list[Panel]:
    data = data.assign(label=dimensions[0].values.map(spell))
    return [marks.bars(rows.loc[chart.at_most(marks.MOST_BARS, list(rows.index), "bars")], metric,
                       dimensions[0].name, title)
            for title, rows in chart.at_most(MOST_PANELS, slices(data, dimensions[1:]), "panels")]


def panels_of_one_grid(chart: Chart, table: Table, metric: Metric, request: Request) -> list[Panel]:
    rows = subjects(table, request.player)
    names = varied_names(table)
    spellings = table.spellings | placeholders(table)
    every = [Dimension(spellings[name], rows.values(name)) for name in names]
    dimensions = [each for each in every if each.values.nunique() > 1] or every[:1]
    fixed = [each.caption(each.values.iloc[0]) for each in every if not any(each is other for other in dimensions)]
    as_map = len(dimensions) > 1 and not request.curves
    if request.curves and not dimensions[0].numeric:
        if len(dimensions) == 1 or not dimensions[1].numeric:
            raise InputError(f"--curves needs numbers along the axis, and the values of {dimensions[0].name} are not")
        dimensions[:2] = dimensions[1], dimensions[0]
    if (runs := run_captions(table, rows, names)).nunique() > 1:
        dimensions.append(Dimension("", runs))

    data = estimates_with_even(rows, metric)
    if as_map:
        drawn = heat_maps(chart, data, dimensions, metric)
    else:
        drawn = (curve_panels if dimensions[0].numeric else bar_panels)(chart, data, dimensions, metric)
    who = "" if metric.of_matchup else captions.constant(rows, "role")
    if who and table.frame[PLAYER][table.text("role") == who].nunique() > 1:
        who += f" as player {rows.frame[PLAYER].iloc[0]}"
    return [replace(panel, title=", ".join(filter(None, (who and f"Results of {who}", *fixed, panel.title))))
            for panel in drawn]


def panels(chart: Chart, table: Table, metric: Metric, request: Request) -> list[Panel]:
    """Stacked sweeps share panels if they vary the same names."""
    grids = table.groups(*(table.frame[name] != "" for name in varied_names(table)))
    return [panel for grid in grids for panel in panels_of_one_grid(chart, grid, metric, request)]
