"""Rows of text, turned into numbers and labels a column at a time so that an error can name its line."""
import math
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from .metrics import METRICS, Metric
from .request import InputError, canonical

# Columns of our own. No canonical name has a space.
LINE = " line"
PART = " part"  # which of the stacked files a row is from
FROM_TURN = " turn"  # the setting of --turn, kept apart from a replay's turn and from a varied name

GROUPED = re.compile(r"-?[1-9]\d{0,2}([,.' \xa0\u202f]\d{3})+")
FORMULA_GUARD = re.compile(r"^'(?=[\t\r]|\s*[=+\-@])")
LARGEST = 1e100


def label_in(cell: str) -> str:
    """The text on one line, without the quote that guards a formula."""
    return unicodedata.normalize("NFC", " ".join(FORMULA_GUARD.sub("", cell).split()))


def parse_number(text: str, whole: bool = False) -> float:
    """The number in a cell, or NaN. A comma is a decimal comma, unless it groups the digits of a whole number."""
    text = text.strip().lstrip("'").replace("\u2212", "-")
    if text.endswith("%"):
        return round(parse_number(text[:-1]) / 100, 14)
    if whole and GROUPED.fullmatch(text):
        text = re.sub(r"[^-\d]", "", text)
    elif "," in text and "." in text:
        text = text.replace(min(",.", key=text.rindex), "")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return math.nan
    return number if abs(number) < LARGEST and (number.is_integer() or not whole) else math.nan


def run_numbers(part: pd.Series, *keys: pd.Series) -> pd.Series:
    """Numbers the stacked files. Each ends at a header, or before a row whose keys it has had already."""
    columns = [pd.factorize(key)[0].astype(np.int32) for key in (*keys, part)]
    order = np.lexsort(columns)
    repeats = np.logical_and.reduce([np.diff(column[order]) == 0 for column in columns])
    twin_above = np.full(len(part), -1, np.int32)
    twin_above[order[1:][repeats]] = order[:-1][repeats]
    starts = np.diff(part, prepend=0)  # a file that --where has emptied keeps its number
    start = 0
    for row in np.flatnonzero(twin_above >= 0):
        if twin_above[row] >= start:
            start, starts[row] = row, 1
    return pd.Series(starts.cumsum(), index=part.index)


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    spellings: dict[str, str]  # each column's name in lower case, but with the header's own dashes
    decimal_commas: bool  # whether a cell that may be text, such as 35,60, is a number

    @staticmethod
    def join(batches: Iterable["Table"]) -> "Table":
        tables = list(batches)
        frame = pd.concat([table.frame for table in tables], ignore_index=True).fillna("")
        return Table(frame, {k: v for table in tables for k, v in table.spellings.items()}, tables[0].decimal_commas)

    def __len__(self) -> int:
        return len(self.frame)

    def has(self, column: str) -> bool:
        """Whether the column is there and holds anything."""
        return column in self.frame and bool((self.frame[column] != "").any())

    def rows(self, mask: pd.Series) -> "Table":
        return replace(self, frame=self.frame[mask])

    def only(self, *columns: str) -> "Table":
        """Without the other columns, and with equal cells stored once. Text is most of a large file's memory."""
        kept = {name: cells.map(sys.intern) for name, cells in self.frame.items() if name in columns}
        return replace(self, frame=self.frame[[LINE, PART]].assign(**kept))

    def groups(self, *keys: pd.Series) -> Iterator["Table"]:
        """The rows that agree in all keys, in the order of the file."""
        for _, frame in self.frame.groupby(self.group_numbers(*keys)):
            yield replace(self, frame=frame)

    def group_numbers(self, *keys: pd.Series) -> pd.Series:
        columns = pd.DataFrame(dict(enumerate(keys)), index=self.frame.index)
        return columns.groupby(list(columns), sort=False).ngroup()

    def runs(self, *keys: pd.Series) -> pd.Series:
        return run_numbers(self.frame[PART], *keys)

    def text(self, column: str) -> pd.Series:
        """The cells as labels; all empty if there is no such column."""
        if column not in self.frame:
            return pd.Series("", index=self.frame.index, dtype=object)
        cells = self.frame[column]
        return cells.map({cell: label_in(cell) for cell in cells.unique()})

    def first(self, column: str) -> str:
        return label_in(self.frame[column].iloc[0]) if column in self.frame else ""

    def numbers(self, column: str, optional: bool = False, whole: bool = False) -> pd.Series:
        """An empty cell is NaN if the column is optional."""
        if column not in self.frame:
            if not optional:
                raise InputError(f"the column '{column}' is missing")
            return pd.Series(math.nan, index=self.frame.index)
        cells = self.frame[column]
        numbers = cells.map({cell: parse_number(cell, whole) for cell in cells.unique()}).astype(float)
        wrong = numbers.isna()
        if optional:
            wrong &= self.text(column) != ""
        self.refuse(wrong, column, "a whole number" if whole else "a number")
        return numbers

    def counts(self, column: str) -> pd.Series:
        numbers = self.numbers(column, whole=True)
        self.refuse(~numbers.between(0, 2**62), column, "a count")
        return numbers.astype("int64")

    def values(self, column: str) -> pd.Series:
        """Numbers if every cell is one, or else text."""
        text = self.text(column)
        numbers = text.map({cell: parse_number(cell) if self.decimal_commas or "," not in cell else math.nan
                            for cell in text.unique()})
        return text if numbers.isna().any() else numbers

    def refuse(self, wrong: pd.Series, column: str, expected: str) -> None:
        if wrong.any():
            row = self.frame[wrong].iloc[0]
            raise InputError(f"line {row[LINE]}: {column} is {row[column][:40]!r}, which is not {expected}")

    def estimates(self, metric: Metric) -> pd.DataFrame:
        """`value`, `low` and `high` in the units drawn, NaN where empty."""
        columns = {}
        for name, suffix in (("value", ""), ("low", "_low"), ("high", "_high")):
            numbers = self.numbers(metric.column + suffix, optional=True)
            if metric.percent:
                self.refuse((numbers < 0) | (numbers > 1), metric.column + suffix, "a share from 0 to 1")
            columns[name] = numbers * metric.scale
        return pd.DataFrame(columns)

    def metric(self, wanted: str) -> Metric:
        if not self.has(wanted):
            held = ", ".join(name for name in METRICS if self.has(name))
            raise InputError(f"there are no values of {wanted}" + (f"; --metric can be {held}" if held else ""))
        return METRICS[wanted]

    def matches(self, column: str, value: str) -> pd.Series:
        text = self.text(column)
        if (text == value).any():
            return text == value
        return text.isin([cell for cell in text.unique()
                          if canonical(cell) == canonical(value) or parse_number(cell) == parse_number(value)])

    def is_player(self, who: str) -> pd.Series:
        """The rows of the player with this number, role or label."""
        for column in ("player", "role", "strategy"):
            if column in self.frame and (found := self.matches(column, who)).any():
                return found
        numbers, labels = (", ".join([cell for cell in self.text(column).unique() if cell][:8])
                           for column in ("player", "strategy"))
        raise InputError(f"--player {who}: no such player; give a number ({numbers})"
                         + (f" or a label ({labels})" if labels else ""))
