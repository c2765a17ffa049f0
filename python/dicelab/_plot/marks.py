"""The three forms that a panel takes: bars, curves and a heat map.

Their data are frames with the columns `value`, `low` and `high`; an interval that does not apply is NaN. Bars and
curves may also have `even`, the value that favours nobody.
"""
import math
from collections.abc import Sequence
from dataclasses import dataclass

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter
from matplotlib.transforms import ScaledTranslation

from . import style
from .figure import Panel
from .metrics import Metric, digits_for
from .style import INK, MUTED, plain

MOST_BARS = 60
MOST_CURVES = 16
MOST_MARKERS = 40
MOST_TICKS = 25
MOST_CELLS_WITH_TEXT = 20  # along either side
INCHES_PER_LETTER = 0.08
EVEN_LINE = {"color": MUTED, "linestyle": "--", "linewidth": 1}


def widest(labels: Sequence[str]) -> float:
    return INCHES_PER_LETTER * max((len(line) for label in labels for line in label.splitlines()), default=0)


def add_legend(axes: Axes, handles: Sequence[Artist], labels: Sequence[str]) -> None:
    """The labels are set afterwards, since matplotlib would drop one that starts with an underscore."""
    if any(labels):
        legend = axes.legend(handles, ["label"] * len(labels), loc="upper left", bbox_to_anchor=(1.01, 1))
        for text, label in zip(legend.get_texts(), labels):
            text.set_text(label)


def common_even(data: pd.DataFrame) -> float | None:
    """The value that favours nobody, if it is the same in all rows."""
    if "even" in data and data["even"].notna().all() and data["even"].nunique() == 1:
        return float(data["even"].iloc[0])
    return None


def bars(data: pd.DataFrame, metric: Metric, what: str, title: str = "") -> Panel:
    """A bar for each row, from the top. `label` names it; `colour` and `group`, if there, are numbers."""
    labels = [plain(label, 48, 4) for label in data["label"]]
    figures = [metric.spell(*row) for row in zip(data["value"], data["low"], data["high"])]
    gaps = data["group"].ne(data["group"].shift()).cumsum().to_numpy() if "group" in data else 0
    places = np.arange(len(data)) + 0.5 * gaps

    def draw(axes: Axes) -> None:
        colours = [style.colour(index) for index in data.get("colour", [0])]
        axes.barh(places, data["value"], height=0.68, color=colours, alpha=0.8)
        known = data[["low", "high"]].notna().all(axis=1).to_numpy()
        if known.any():
            low, high = data["low"].to_numpy()[known], data["high"].to_numpy()[known]
            axes.errorbar((low + high) / 2, places[known], xerr=abs(high - low) / 2, fmt="none", ecolor=INK, capsize=4)
        if (even := common_even(data)) is not None:
            axes.axvline(even, **EVEN_LINE)
        elif "even" in data and data["even"].notna().any():
            axes.vlines(data["even"], places - 0.5, places + 0.5, **EVEN_LINE | {"color": INK})
        for place, text in zip(places, figures):
            axes.text(1.02, place, text, transform=axes.get_yaxis_transform(), va="center", fontsize=9)
        axes.set_yticks(places, labels)
        axes.set(xlabel=metric.axis, ylabel=plain(what, 24), ylim=(places[-1] + 0.7, places[0] - 0.7))
        axes.grid(axis="x")

    pitch = 0.19 * max(2, *(len(label.splitlines()) for label in labels))
    return Panel(draw, title, max(7.5, 4.5 + widest(labels) + widest(figures)), 1.2 + pitch * (np.ptp(places) + 1),
                 figures="; ".join(f"{label}: {figure}" for label, figure in zip(data["label"], figures)))


@dataclass(frozen=True)
class Curve:
    label: str
    data: pd.DataFrame  # with a column `x`


def mark_even(axes: Axes, lines: Sequence[Curve]) -> None:
    """One level line if the tables are of one size. Otherwise the even share follows each curve's number of players."""
    if (even := common_even(pd.concat([line.data for line in lines]))) is not None:
        bottom, top = axes.get_ylim()
        if bottom < even < top:
            axes.axhline(even, zorder=1, **EVEN_LINE)
        return
    points = [line.data.reindex(columns=["x", "even", "value"]).dropna().sort_values("x") for line in lines]
    for path, data in {tuple(zip(each["x"], each["even"])): each for each in points if len(each)}.items():
        axes.add_collection(LineCollection([path], zorder=1, **EVEN_LINE))
        axes.autoscale_view()
        # The label goes to the end where the curve is farther off, on the other side of the line.
        leads = (data["value"] - data["even"]).to_numpy()
        end = 0 if abs(leads[0]) >= abs(leads[-1]) else -1
        text = f"even share of {100 / path[0][1]:.0f}" if data["even"].nunique() == 1 else "even share"
        stretch = path[-2:] if end else path[:2]
        run, rise = np.subtract(stretch[-1], stretch[0])
        beside = ScaledTranslation(0, (-8 if leads[end] > 0 else 8) / 72, axes.figure.dpi_scale_trans)
        axes.text(*path[end], text, transform=axes.transData + beside, va="center", ha="right" if end else "left",
                  rotation=math.degrees(math.atan2(rise, run)), rotation_mode="anchor", transform_rotates_text=True,
                  fontsize=8, color=MUTED, in_layout=False)


def curves(lines: Sequence[Curve], x_label: str, y_label: str, *, title: str = "",
           games: bool = False, log: bool = False, markers: bool = True,
           limits: tuple[float, float] | None = None, size: tuple[float, float] = (7.5, 4.0)) -> Panel:
    """Curves with their bands. With `games`, x is a count of games and is abbreviated."""
    labels = [plain(line.label, 30, 3) for line in lines]

    def draw(axes: Axes) -> None:
        handles = []
        for index, line in enumerate(lines):
            data = line.data.dropna(subset=["value"]).sort_values("x", kind="stable")
            x = data["x"].to_numpy(float)
            marked = len(x) == 1 or (markers and len(x) <= MOST_MARKERS)
            handles += axes.plot(x, data["value"].to_numpy(float), color=style.colour(index), markersize=4,
                                 linestyle=style.DASHES[index % len(style.DASHES)],
                                 marker=style.MARKERS[index % len(style.MARKERS)] if marked else "")
            if "low" in data and data["low"].notna().any():
                band = axes.fill_between if len(x) > 1 else axes.vlines
                band(x, data["low"].to_numpy(float), data["high"].to_numpy(float), color=style.colour(index),
                     alpha=min(0.22, 0.7 / len(lines)), linewidth=0 if len(x) > 1 else 6)
        if limits:
            axes.update_datalim([(lines[0].data["x"].iloc[0], limit) for limit in limits])
            axes.autoscale_view()
        mark_even(axes, lines)
        mark_x_axis(axes, np.unique(np.concatenate([line.data["x"].to_numpy(float) for line in lines])), games, log)
        axes.set(xlabel=plain(x_label, 60), ylabel=plain(y_label))
        axes.grid()
        add_legend(axes, handles, labels)

    legend_height = 0.8 + sum(0.07 + 0.16 * len(label.splitlines()) for label in labels)
    return Panel(draw, title, size[0] + widest(labels), max(size[1], legend_height))


def mark_x_axis(axes: Axes, x: Sequence[float], games: bool, log: bool) -> None:
    if log and x[0] > 0 and x[-1] >= 30 * x[0]:
        axes.set_xscale("log")
        axes.xaxis.set_minor_formatter(NullFormatter())
    elif not games and len(x) <= 12 and all(np.diff(x) >= (x[-1] - x[0]) / 14):
        axes.set_xticks(x)
    else:
        whole = all(value == round(value) for value in x)
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=whole, steps=[1, 2, 5, 10]))
    if games:
        axes.xaxis.set_major_formatter(FuncFormatter(lambda count, _: style.abbreviate(count)))


@dataclass(frozen=True)
class Side:
    """An axis of a heat map: its name, and what its rows or columns stand for."""
    name: str
    ticks: Sequence[float | str]

    def marks(self) -> tuple[range, list[str]]:
        """Every name is marked while there is room; of many numbers, some are enough."""
        most = MOST_BARS if isinstance(self.ticks[0], str) else MOST_TICKS
        step = 1 if len(self.ticks) <= most else 5 * math.ceil(len(self.ticks) / 100)
        roundest = min(range(step), key=lambda start: sum(len(style.spell(tick).rstrip("0"))
                                                          for tick in self.ticks[start::step]))
        places = range(roundest, len(self.ticks), step)
        return places, [plain(style.spell(self.ticks[place]), 28) for place in places]


@dataclass(frozen=True)
class Scale:
    label: str
    low: float
    high: float
    colours: str = style.SEQUENTIAL
    whole: bool = False


def cell_texts(cells: pd.DataFrame, scale: Scale) -> list[tuple[int, int, float, str]]:
    """Each cell's row, column, value and text. All have the digits that the widest interval justifies."""
    width = (cells["high"] - cells["low"]).max()
    digits = 0 if scale.whole else digits_for(width if width > 0 else (scale.high - scale.low or 1) / 30)
    texts = []
    for row, column, value, low, high in cells.itertuples(index=False):
        reach = f"\n±{max(high - value, value - low, 10**-digits):.{digits}f}" if high > low else ""
        texts.append((row, column, value, f"{value:.{digits}f}{reach}"))
    return texts


def mark_dots(axes: Axes, cells: pd.DataFrame, key: str, cell_inches: float, beside_text: bool) -> None:
    """White with a dark rim, to show on every colour. The key goes under the axis."""
    shift = 0.34 if beside_text else 0
    diameter = float(np.clip(72 * cell_inches * (0.3 if beside_text else 0.7), 1.2, 5))
    axes.scatter(cells["column"] + shift, cells["row"] + shift, diameter**2, "white", edgecolors=INK,
                 linewidths=diameter / 9)
    dot = Line2D([], [], linestyle="", marker="o", markersize=5, color=INK, markerfacecolor="white")
    below = axes.transAxes + ScaledTranslation(0, -0.45, axes.figure.dpi_scale_trans)
    axes.legend([dot], [key], loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, borderaxespad=0,
                handletextpad=0.1)


def heat_map(cells: pd.DataFrame, across: Side, down: Side, scale: Scale, title: str = "",
             from_top: bool = False, dot_key: str = "") -> Panel:
    """`column` and `row` place each cell; the others are grey. With `dot_key`, those that are `dotted` get a dot."""
    dotted = cells[cells["dotted"]] if dot_key else cells[:0]
    shape = len(down.ticks), len(across.ticks)
    cells = cells.reindex(columns=["row", "column", "value", "low", "high"]).dropna(subset=["value"])
    texts = cell_texts(cells, scale) if max(shape) <= MOST_CELLS_WITH_TEXT else []
    (x_places, x_labels), (y_places, y_labels) = across.marks(), down.marks()
    cell_width = max(0.3, 0.12 + widest([text for *_, text in texts]))
    width = max(4.4, len(x_places) * cell_width)
    height = max(3.0, len(y_places) * (0.4 if any("\n" in text for *_, text in texts) else 0.26))
    slanted = widest(x_labels) > width / len(x_places)

    def draw(axes: Axes) -> None:
        grid = np.full(shape, np.nan)
        grid[cells["row"].to_numpy(int), cells["column"].to_numpy(int)] = cells["value"].to_numpy(float)
        margin = 0 if scale.high > scale.low else 1
        image = axes.imshow(grid, cmap=scale.colours, vmin=scale.low - margin, vmax=scale.high + margin,
                            aspect="auto", interpolation="nearest", origin="upper" if from_top else "lower")
        axes.figure.colorbar(image, ax=axes, label=scale.label,
                             ticks=MaxNLocator(6, integer=scale.whole, steps=[1, 2, 5, 10]))
        for row, column, value, text in texts:
            lightness = np.dot(matplotlib.colors.to_rgb(image.to_rgba(value)), (0.299, 0.587, 0.114))
            axes.text(column, row, text, ha="center", va="center", fontsize=8, in_layout=False,
                      color="black" if lightness > 0.5 else "white")
        if len(dotted):
            mark_dots(axes, dotted, dot_key, min(width / shape[1], height / shape[0]), bool(texts))
        axes.set_xticks(x_places, x_labels, **({"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
                                               if slanted else {}))
        axes.set_yticks(y_places, y_labels)
        axes.set(xlabel=plain(across.name), ylabel=plain(down.name), facecolor=style.BLANK)

    foot = 0.65 * widest(x_labels) * slanted + (0.3 if len(dotted) else 0)
    return Panel(draw, title, width + 1.9 + widest(y_labels), height + 0.8 + foot)
