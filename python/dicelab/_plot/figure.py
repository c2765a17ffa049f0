"""A chart is a heading over a grid of panels. This lays it out and encodes it."""
import io
import math
import warnings
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TypeVar

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .style import MUTED, SETTINGS, plain

DOTS_PER_INCH = 130
MOST_PANELS = 24
LETTERS_PER_INCH = 11

Item = TypeVar("Item")


@dataclass(frozen=True)
class Panel:
    draw: Callable[[Axes], None]
    title: str = ""
    width: float = 7.5  # inches
    height: float = 4.0
    detail: str = ""  # under the title
    figures: str = ""  # in words, for one who cannot see it

    def heading(self, width: float) -> str:
        letters = int((width - 1.5) * LETTERS_PER_INCH)
        return "\n".join(plain(text, letters, 2) for text in (self.title, self.detail) if text)


@dataclass
class Chart:
    title: str
    note: str = ""
    panels: list[Panel] = field(default_factory=list)
    columns: int | None = None
    omissions: list[str] = field(default_factory=list)
    hint: str = ""  # for the terminal

    def at_most(self, most: int, items: Sequence[Item], what: str) -> Sequence[Item]:
        """The items that fit. The picture and the terminal both say what was left out."""
        omission = f"only the first {most} of {len(items):,} {what} are drawn; choose others with --where"
        if len(items) > most and omission not in self.omissions:
            self.omissions.append(omission)
        return items[:most]


def lay_out(chart: Chart) -> Figure:
    panels = chart.at_most(MOST_PANELS, chart.panels, "panels")
    columns = chart.columns or math.ceil(math.sqrt(len(panels)) - 0.5)
    rows = [panels[i:i + columns] for i in range(0, len(panels), columns)]
    heights = [max(panel.height + 0.3 * (bool(panel.title) + bool(panel.detail)) for panel in row) for row in rows]
    panel_width = max(panel.width for panel in panels)
    width = panel_width * columns

    title = plain(chart.title, int(width * 8.5), 2)
    notes = "\n".join(plain(note, int(width * 13), 5) for note in (chart.note, *chart.omissions) if note)
    title_height = 0.1 + 0.24 * len(title.splitlines())
    heading = title_height + 0.17 * len(notes.splitlines())
    height = heading + sum(heights) + 0.2

    figure = Figure(figsize=(width, height), dpi=DOTS_PER_INCH, constrained_layout=True)
    grid = figure.add_gridspec(len(rows), columns, height_ratios=heights)
    # The layout makes room for a suptitle alone, so blank lines under the title hold the place of the notes.
    blank_lines = math.ceil((heading - title_height) / 0.2)
    figure.suptitle(title + "\n " * blank_lines, fontsize=12, fontweight="bold")
    figure.text(0.5, 1 - (title_height + 0.02) / height, notes, ha="center", va="top", fontsize=9, color=MUTED)
    for index, panel in enumerate(panels):
        axes = figure.add_subplot(grid[divmod(index, columns)])
        axes.set_title(panel.heading(panel_width))
        panel.draw(axes)
    return figure


def lay_out_alone(panel: Panel) -> Figure:
    """Without any heading, for a page that has its own."""
    figure = Figure(figsize=(panel.width, panel.height), dpi=DOTS_PER_INCH, constrained_layout=True)
    panel.draw(figure.add_subplot())
    return figure


def in_style() -> AbstractContextManager[None]:
    """What is drawn within it depends on no matplotlibrc."""
    context: AbstractContextManager[None] = matplotlib.style.context(["default", SETTINGS])
    return context


def encode(draw: Callable[[], Figure], file_format: str) -> tuple[bytes, bool]:
    """The picture, which depends on no clock, and whether the font lacked a letter."""
    picture = io.BytesIO()
    with in_style(), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        draw().savefig(picture, format=file_format, metadata={"Date": None} if file_format == "svg" else {})
    return picture.getvalue(), any("Glyph" in str(warning.message) for warning in caught)


def render(chart: Chart, file_format: str) -> tuple[bytes, list[str]]:
    """The picture, and what its reader should be warned of."""
    picture, lacks_letters = encode(lambda: lay_out(chart), file_format)
    messages = list(chart.omissions)
    if file_format == "png" and lacks_letters:
        messages.append("the font lacks some letters of the labels, which show as boxes; an SVG keeps them")
    return picture, messages
