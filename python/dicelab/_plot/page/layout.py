"""Puts findings, charts and tables into the template."""
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2

from ..controls import escaped
from ..kinds import chart_of
from ..request import InputError, Request
from .pictures import Picture, pictures
from .tables import Sheet, sheets_of

BOARD_LINE = re.compile(r"[XO]'s point | {10}-+$| {10}.* pips, \d+ off$")


@dataclass
class Block:
    form: str  # paragraph, list or board
    lines: list[str]


@dataclass
class Exhibit:
    title: str
    note: str
    pictures: list[Picture] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)


@dataclass
class Section:
    title: str
    findings: list[Block]
    exhibits: list[Exhibit]
    command: str
    brief: dict[str, Any] | None  # Only the page of a report has this.


def form_of(line: str) -> str:
    if BOARD_LINE.match(line):
        return "board"
    if line.startswith("- "):
        return "list"
    # The page has tables of its own, so those of the terminal go, with the line that leads to them.
    return "" if not line or line.endswith(":") or re.match(r"  (\s|.*  )", line) else "paragraph"


def blocks_of(findings: str) -> list[Block]:
    return [Block(form, [line if form == "board" else line.strip().removeprefix("- ") for line in lines])
            for form, lines in groupby(findings.splitlines(), form_of) if form]


def exhibit(csv: str, request: Request, prefix: str) -> Exhibit:
    try:
        chart = chart_of(csv, request)
        drawn = pictures(chart, prefix)
    except InputError as error:
        return Exhibit("", f"There is no chart: {str(error).removeprefix(f'{csv}: ')}", sheets=sheets_of(csv))
    return Exhibit(chart.title, "; ".join(filter(None, (chart.note, *chart.omissions))), drawn, sheets_of(csv))


def page_of(description: str, request_of: Callable[[Sequence[str]], Request]) -> bytes:
    """`request_of` reads the plot options of a CSV."""
    page = json.loads(Path(description).read_text("utf-8"))
    sections = [Section(escaped(section["title"]), blocks_of(section["findings"]),
                        [exhibit(sheet["csv"], request_of(sheet["options"]), f"c{place}-{number}")
                         for number, sheet in enumerate(section["sheets"])], section["command"],
                        section["brief"])
                for place, section in enumerate(page["sections"])]
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True,
                                   trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined)
    return templates.get_template("report.html" if sections[0].brief else "studies.html").render(
        title=escaped(page["title"]) or sections[0].exhibits[0].title, command=page["command"],
        version=page["version"], sections=sections).encode()
