"""The distributions of a report: how long games last, how close they end, and how the leader's chance grows."""
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import marks, style
from ..figure import Chart, Panel
from ..request import Request
from ..table import PART, Table
from . import captions, report

MOST_VARIANTS = 8
MOST_BINS = 40

# The rarest values at the far end are left out, since they would squeeze all the others.
SHOWN_SHARE = 0.998
SPREADS = {"turns": ("How long is a game?", "Turns"), "margin": ("How close is the end?", "The winner's margin")}
LEADER = "leader_wins"

# A moment at which hardly any game has a leader says little, so it needs this share of the games of the fullest one.
FEWEST_LEADS = 0.05


def quantile(rows: pd.DataFrame, share: float) -> int:
    return int(rows["value"][rows["share"].cumsum() >= share * rows["share"].sum()].iloc[0])


def edges_for(rows: pd.DataFrame) -> np.ndarray:
    """Returns the edges of bins that each hold as many of the values that can occur."""
    values = rows["value"].to_numpy(int)
    step = max(1, int(np.gcd.reduce(values - values[0])))
    last = quantile(rows, SHOWN_SHARE)
    width = step * -(-((last - values[0]) // step + 1) // MOST_BINS)
    return np.arange(values[0] - step / 2, last + width, width)


def add_names(axes: Axes, names: Sequence[str]) -> None:
    if len(names) > 1:
        axes.legend(axes.get_lines()[:len(names)], [style.plain(name, 30) for name in names], loc="lower center",
                    bbox_to_anchor=(0.45, 1), ncol=1 + (max(map(len, names)) < 16), columnspacing=0.8)


def height_for(names: Sequence[str]) -> float:
    rows = 0 if len(names) == 1 else -(-len(names) // (1 + (max(map(len, names)) < 16)))
    return 2.7 + 0.23 * rows


def spread(variants: Sequence[pd.DataFrame], names: Sequence[str], title: str, axis: str) -> Panel:
    def draw(axes: Axes) -> None:
        # Each variant has bins of its own, so their heights are scaled to the narrowest.
        narrowest = min(np.diff(edges_for(rows))[0] for rows in variants)
        for index, rows in enumerate(variants):
            edges = edges_for(rows)
            centres = (edges[:-1] + edges[1:]) / 2
            heights = 100 * np.histogram(rows["value"], edges, weights=rows["share"])[0] * narrowest / np.diff(edges)
            if len(variants) == 1:
                axes.bar(centres, heights, 0.85 * (edges[1] - edges[0]), color=style.colour(0), alpha=0.8)
            else:
                axes.plot(centres, heights, color=style.colour(index), marker="." if len(centres) < 3 else "",
                          linestyle=style.DASHES[index % len(style.DASHES)])
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axes.set(xlabel=axis, ylabel="Share of games (%)", ylim=(0, None))
        axes.grid(axis="y")
        add_names(axes, names)

    figures = [f"{name}: " * bool(name) + f"half are from {quantile(rows, 0.25)} to {quantile(rows, 0.75)}"
               for name, rows in zip(names, variants)]
    return Panel(draw, title, 4.2, height_for(names), figures="; ".join(figures),
                 detail=figures[0].capitalize() if len(variants) == 1 else " ")


def leader(variants: Sequence[pd.DataFrame], names: Sequence[str]) -> Panel:
    def draw(axes: Axes) -> None:
        for index, rows in enumerate(variants):
            axes.plot(rows["value"], 100 * rows["share"], color=style.colour(index), marker=".",
                      linestyle=style.DASHES[index % len(style.DASHES)])
        for even in {100 / rows["players"].iloc[0] for rows in variants}:
            axes.axhline(even, **marks.EVEN_LINE)
        axes.set(xlabel="Share of the game played (%)", ylabel="The leader wins (%)", xlim=(0, 100), ylim=(0, 102))
        axes.grid(axis="y")
        add_names(axes, names)

    return Panel(draw, "How safe is a lead?", 4.2, height_for(names), detail="A dashed line is an even share",
                 figures="; ".join(f"{name}: " * bool(name) + f"the leader's chance goes from "
                                   f"{rows['share'].iloc[0]:.0%} to {rows['share'].iloc[-1]:.0%}"
                                   for name, rows in zip(names, variants)))


def chart(table: Table, request: Request) -> Chart:
    measure = table.text("measure").str.lower()
    table.refuse(~measure.isin([*SPREADS, LEADER]), "measure", f"one of {', '.join([*SPREADS, LEADER])}")
    variant = table.group_numbers(table.frame[PART], table.counts("variant"))
    names = report.variant_names(table, variant)
    data = pd.DataFrame({"variant": variant, "measure": measure, "value": table.numbers("value", whole=True),
                         "share": table.numbers("share_of_games"), "players": table.numbers("players", whole=True)})
    out_of = table.numbers("out_of")
    data = data[out_of >= FEWEST_LEADS * out_of.groupby([variant, measure]).transform("max")]
    result = Chart(captions.heading(table, "the course of a game"), columns=3)
    data = data[data["variant"].isin(result.at_most(MOST_VARIANTS, list(variant.unique()), "variants"))]
    for name in (*SPREADS, LEADER):
        groups = dict(list(data[data["measure"] == name].sort_values("value", kind="stable").groupby("variant")))
        rows, own = list(groups.values()), [names[number] if len(names) > 1 else "" for number in groups]
        if rows:
            result.panels.append(leader(rows, own) if name == LEADER else spread(rows, own, *SPREADS[name]))
    return result
