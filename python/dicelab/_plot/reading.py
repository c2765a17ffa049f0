"""Reads CSV as dicelab writes it and as spreadsheets save it again, a batch of rows at a time."""
import csv
import io
import math
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, Protocol, TextIO, TypeVar

import charset_normalizer
import pandas as pd

from .request import InputError, canonical
from .table import FROM_TURN, LINE, PART, Table

BATCH_ROWS = 20_000
MOST_LINES_ABOVE_HEADER = 20
LONGEST_HEADER = 1 << 16
ENCODINGS = ["utf_8", "utf_16", "utf_16_be", "utf_16_le", "cp1252"]

csv.field_size_limit(1 << 24)


def encoding_of(content: bytes) -> str:
    if content.startswith(b"PK\3\4"):
        raise InputError("this is a workbook or an archive; save the sheet as CSV")
    # A table of figures looks nothing like prose, so no reading is turned down for being untidy.
    match = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf).best()
    if match is None:
        raise InputError("this is not a text file, or it is cut short; give a CSV that dicelab wrote")
    return match.encoding


@contextmanager
def open_text(path: str, texts: Mapping[str, str] | None = None) -> Iterator[TextIO]:
    if texts and path in texts:
        yield io.StringIO(texts[path], newline="")
        return
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            # The bytes are read once for their encoding and again for their rows, so those of a pipe are kept.
            source = file if file.seekable() else io.BytesIO(file.read())
            start = source.tell()
            encoding = encoding_of(source.read())
            source.seek(start)
            yield io.TextIOWrapper(source, encoding, newline="")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def names_in(header: list[str]) -> list[str]:
    return [canonical(cell.lstrip("\ufeff").strip('"')) for cell in header]


def with_turn_setting(names: list[str]) -> list[str]:
    """`turn` is a setting in a file that has a starting position, unless it follows a sweep's `role`."""
    fixed = names[:names.index("role")] if "role" in names else names
    if "from" not in names or "turn" not in fixed:
        return names
    return [FROM_TURN if place == fixed.index("turn") else name for place, name in enumerate(names)]


class Named(Protocol):
    @property
    def name(self) -> str: ...


Kind = TypeVar("Kind", bound=Named)


class Source(Generic[Kind]):
    """The rows under the first line that `identify` takes for a header. Stacked files repeat the header."""

    def __init__(self, text: TextIO, identify: Callable[[list[str]], Kind | None]) -> None:
        self._text = text
        self._identify = identify
        first = ""
        for self._header_line in range(1, MOST_LINES_ABOVE_HEADER + 2):
            line = text.readline(LONGEST_HEADER)
            if "\0" in line:
                raise InputError("this is not a text file; give a CSV that dicelab wrote")
            first = first or line.strip()
            for self._delimiter in ",;\t|":
                header: list[str] = next(csv.reader([line], delimiter=self._delimiter, skipinitialspace=True), [])
                if kind := identify(names_in(header)):
                    self._header = header
                    self.kind: Kind = kind
                    return
        if not first:
            raise InputError("the file is empty")
        raise InputError(f"this is not a CSV that dicelab writes: it starts with {first[:60]!r}, where a header "
                         "such as 'matchup,player,strategy,...' belongs")

    def _lines(self) -> Iterator[str]:
        for number, line in enumerate(self._text, self._header_line + 1):
            if "\0" in line:
                raise InputError(f"line {number} holds a zero byte; the file is damaged, or mixes encodings")
            yield line

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(self._lines(), delimiter=self._delimiter, skipinitialspace=True)
        try:
            for cells in reader:
                if any(cells) and (len(cells) > 1 or cells[0].strip(" \t\x1a")):
                    yield self._header_line + reader.line_num, cells
        except csv.Error as error:
            raise InputError(f"line {self._header_line + reader.line_num} is not CSV: {error}") from None

    def batches(self) -> Iterator[Table]:
        header, part, empty = self._header, 1, True
        rows: list[list[str]] = []
        lines: list[int] = []
        for line, cells in self._rows():
            kind = None if cells[0].isdigit() else self._identify(names_in(cells))
            if rows and (kind or len(rows) == BATCH_ROWS):
                yield self._table(header, part, rows, lines)
                rows, lines = [], []
            if kind:
                if kind.name != self.kind.name:
                    raise InputError(f"line {line} starts {kind.name} below {self.kind.name}; "
                                     "stack only files of one kind")
                header, part = cells, part + 1
                continue
            rows.append(cells if len(cells) == len(header) else fitted(cells, header, line))
            lines.append(line)
            empty = False
        if empty:
            raise InputError("there is a header but no rows")
        if rows:
            yield self._table(header, part, rows, lines)

    def _table(self, header: list[str], part: int, rows: list[list[str]], lines: list[int]) -> Table:
        names = with_turn_setting(names_in(header))
        for name in filter(None, names):
            if names.count(name) > 1:
                raise InputError(f"the header has the column '{name}' twice")
        frame = pd.DataFrame(rows, columns=names, dtype=object).drop(columns="", errors="ignore")
        spellings = {name: cell.strip().lower() for name, cell in zip(names, header) if name}
        return Table(frame.assign(**{LINE: lines, PART: part}), spellings, self._delimiter != ",")


def fitted(cells: list[str], header: list[str], line: int) -> list[str]:
    """Spreadsheets add and drop empty cells at the end of a row. Any other misfit is damage."""
    lost = set(names_in(header[len(cells):])) - {"", "winner", "points"}
    if lost or any(cells[len(header):]):
        raise InputError(f"line {line} has {len(cells)} cells but the header has {len(header)}; "
                         "is the file cut short, or stacked without its header?")
    return (cells + [""] * len(header))[:len(header)]
