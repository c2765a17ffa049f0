"""A CSV as tables for people: estimates beside their intervals, and without what is the same in every row."""
import math
from dataclasses import dataclass

import pandas as pd

from ..charts import report
from ..kinds import RESULTS, kind_of
from ..metrics import METRICS, Metric, digits_for
from ..reading import Source, open_text
from ..table import Table

MOST_ROWS = 40
MOST_MISTAKES = 15
TABULATED = {"results", "ratings", "advice", "differences", "a review", "the kinds of a review", "an equilibrium",
             "a review of a record", "simple rules"}
OF_A_RESULT = ("strategy", "opponents", "games", "win_rate", "match_win_rate", "tie_rate", "mean_points", "mean_turns")
LEFT_OUT = {"matchup", "best_matchup", "seed", "confidence", "stopped_by", "mean_points", "net_points", "rules"}
SHARES = ("share", "win_chance")


@dataclass(frozen=True)
class Cell:
    text: str
    interval: str = ""
    is_number: bool = False


@dataclass(frozen=True)
class Sheet:
    title: str
    header: list[str]
    rows: list[list[Cell]]
    note: str = ""


def estimate(value: float, low: float, high: float, unit: str, whole: bool = False) -> Cell:
    if math.isnan(value):
        return Cell("")
    if whole:
        ends = "" if low == high or math.isnan(low) else \
            f"{low:.0f} or more" if math.isnan(high) else f"{low:.0f} to {high:.0f}"
        return Cell(f"{value:,.0f}", ends, True)
    if not high > low:
        return Cell((f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}") + unit, is_number=True)
    digits = digits_for(high - low)
    return Cell(f"{value:.{digits}f}{unit}", f"{low:.{digits}f} to {high:.{digits}f}", True)


def report_sheets(table: Table) -> list[Sheet]:
    data = report.measures_of(table)
    cells = [estimate(row["value"], row["low"], row["high"], " percentage points" if row["measure"] == "head_start_gap"
                      else "%" * report.MEASURES[row["measure"]].percent,
                      row["measure"] in report.WHOLE)
             for _, row in data.iterrows()]
    headings = [report.MEASURES[name].label if not seat > 0 else
                report.seat_name(seat) + (" wins" if name == "seat_win_rate" else " begins on")
                for name, seat in zip(data["measure"], data["seat"])]
    data = data.assign(cell=cells, heading=headings)
    if data["variant"].nunique() == 1:
        order = [name for question in report.QUESTIONS for name in question.measures]
        data = data.sort_values("measure", key=lambda names: names.map(order.index), kind="stable")
        return [Sheet("All measures", ["Measure", "Value"], [[Cell(name), cell] for name, cell
                                                             in zip(data["heading"], data["cell"])])]
    sheets = []
    for question in report.QUESTIONS:
        own = data[data["measure"].isin(question.measures)]
        own = own.assign(order=own["measure"].map(question.measures.index)).sort_values(["order", "seat"])
        header = list(own["heading"].unique())
        found = dict(zip(zip(own["variant"], own["heading"]), own["cell"]))
        rows = [[Cell(variant), *(found.get((variant, name), Cell("")) for name in header)]
                for variant in data["variant"].unique()]
        if header:
            sheets.append(Sheet(question.title, ["Variant", *header], rows))
    return sheets


def column_cells(table: Table, column: str, is_share: bool) -> list[Cell]:
    if column + "_low" not in table.frame and (column not in ("loss", "cost", "luck", "times_a_game") and not is_share):
        return [Cell(text) for text in table.text(column)]
    data = table.estimates(Metric(column, "")) * (100 if is_share else 1)
    return [estimate(*row, "%" * is_share) for row in zip(data["value"], data["low"], data["high"])]


def shown_columns(table: Table, is_result: bool) -> list[str]:
    columns = [name for name in table.frame if not name.startswith(" ") and not name.endswith(("_low", "_high"))]
    if is_result:
        wanted = [*columns[columns.index("role") + 1:], *OF_A_RESULT] if "role" in columns else OF_A_RESULT
        return [name for name in wanted if table.has(name)]
    return [name for name in columns if table.has(name) and name not in LEFT_OUT
            and (len(table) == 1 or table.text(name).nunique() > 1 or name + "_low" in table.frame)]


def sheets_of(path: str) -> list[Sheet]:
    with open_text(path) as text:
        source = Source(text, kind_of)
        if source.kind.name == "a report":
            return report_sheets(Table.join(source.batches()))
        if source.kind.name not in TABULATED:
            return []
        first = next(source.batches())
    most = MOST_MISTAKES if source.kind.name == "a review" else MOST_ROWS
    table = first.rows(pd.Series(range(len(first)), first.frame.index) < most)
    columns = shown_columns(table, source.kind is RESULTS)
    in_chances = table.has("opponents") or table.has("win_chance") or table.first("goal") == "wins" or table.has("luck")

    def is_share(name: str) -> bool:
        return name.endswith("_rate") or name in SHARES or (in_chances and name in ("loss", "cost", "luck")) or \
            (name == "difference" and not (table.text("players") == "1").any())

    header = [METRICS[name].label if name in METRICS else table.spellings[name].replace("_", " ") for name in columns]
    rows = [list(row) for row in zip(*(column_cells(table, name, is_share(name)) for name in columns))]
    return [Sheet("", header, rows, f"These are the first {most} rows." if len(first) > most else "")]
