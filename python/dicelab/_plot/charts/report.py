"""A report: a narrow panel for each question, with the variants side by side."""
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from .. import marks, style
from ..figure import Chart, Panel
from ..metrics import Metric
from ..request import Request
from ..style import INK, plain
from ..table import PART, Table
from . import captions

MEASURES = {metric.column: metric for metric in (
    Metric("seat_win_rate", "Games won", percent=True),
    Metric("tie_rate", "Games that end level", percent=True),
    Metric("head_start", "Head start"),
    Metric("head_start_gap", "Gap between the seats with head starts", percent=True),
    Metric("minutes_mean", "Mean minutes"),
    Metric("rolls_mean", "Mean rolls"),
    Metric("turns_mean", "Mean turns"),
    Metric("turns_p50", "Half end within"),
    Metric("turns_p90", "90% end within"),
    Metric("turns_p99", "99% end within"),
    Metric("simple_rule_win_rate", "Three lines against the best players", percent=True),
    Metric("skill", "These players against chance", percent=True),
    Metric("best_threshold", "Best fixed points to stop at"),
    Metric("best_threshold_win_rate", "A fixed stop against these players", percent=True),
    Metric("lead_changes", "Lead changes a game"),
    Metric("comeback_rate", "Winners behind at half-time", percent=True),
    Metric("decisions", "Decisions a game"),
    Metric("bust_rate", "Turns that bank nothing", percent=True),
)}
AGAINST_EVEN = ("seat_win_rate", "simple_rule_win_rate", "skill", "best_threshold_win_rate")
WHOLE = ("turns_p50", "turns_p90", "turns_p99", "best_threshold", "head_start")


@dataclass(frozen=True)
class Question:
    title: str
    measures: tuple[str, ...]
    compared: tuple[str, ...]  # those that get a panel when there are variants


QUESTIONS = (
    Question("Is it fair?", ("seat_win_rate", "tie_rate", "head_start", "head_start_gap"), ("seat_win_rate",)),
    Question("How long does it last?", ("minutes_mean", "rolls_mean", "turns_mean", "turns_p50", "turns_p90",
                                        "turns_p99"), ("minutes_mean",)),
    Question("Is there much to learn?", ("simple_rule_win_rate", "skill", "best_threshold", "best_threshold_win_rate",
                                         "decisions"), ("simple_rule_win_rate",)),
    Question("Does it stay exciting?", ("comeback_rate", "lead_changes", "bust_rate"), ("comeback_rate",)),
)


def seat_name(seat: float) -> str:
    return "Starter" if seat == 1 else f"Seat {seat:.0f}"


def rules_of(variant: Table) -> dict[str, str]:
    return dict(rule.partition("=")[::2] for rule in variant.first("rules").split())


def subject_of(name: str, variants: Sequence[Table]) -> str:
    """Returns what a varied name stands for: the players, the position, a rule, or else the name itself."""
    for column in ("players", "from"):
        if all(variant.first(name) == variant.first(column) for variant in variants):
            return column
    # A rule may be left out where it has its default.
    for rule in dict.fromkeys(rule for variant in variants for rule in rules_of(variant)):
        if all(rules_of(variant).get(rule, variant.first(name)) == variant.first(name) for variant in variants):
            return rule.replace("-", " ").replace("_", " ")
    return variants[0].spellings[name]


def variant_names(table: Table, variants: pd.Series) -> list[str]:
    """Returns names like `3 players, target 40`. Stacked reports are also named by the settings that differ."""
    columns = list(table.frame)
    groups = list(table.groups(variants))
    varied = {name: subject_of(name, groups) for name in columns[columns.index("variant") + 1:columns.index("measure")]}
    in_order = sorted(varied.items(), key=lambda item: item[1] != "players")
    names = [", ".join(f"{group.first(name)} player" + "s" * (group.first(name) != "1") if subject == "players"
                       else f"{subject} {group.first(name)}" for name, subject in in_order) for group in groups]
    if len(set(names)) < len(names):
        names = [" ".join(filter(None, words)) for words in zip(names, captions.differences(groups))]
    return captions.numbered(names)


def measures_of(table: Table) -> pd.DataFrame:
    """A row for each measure of each variant, in the units drawn."""
    measure = table.text("measure").str.lower()
    table.refuse(~measure.isin(list(MEASURES)), "measure", "a measure of a report")
    variants = table.group_numbers(table.frame[PART], table.counts("variant"))
    scale = measure.map(lambda name: MEASURES[name].scale)
    data = table.estimates(Metric("value", "")).assign(value=table.numbers("value")).mul(scale, axis=0)
    even = 100 / table.numbers("players", optional=True, whole=True)
    even = even.where(measure.isin(AGAINST_EVEN) & ((table.text("from") == "") | (measure == "seat_win_rate")))
    return data.assign(measure=measure, variant=variants.map(dict(enumerate(variant_names(table, variants)))),
                       seat=table.numbers("seat", optional=True, whole=True), even=even)


def brief(row: pd.Series) -> str:
    whole = row["measure"] in WHOLE
    digits = 0 if whole else 2 if row["value"] < 10 else 1
    return f"{row['value']:.{digits}f}" + "%" * MEASURES[row["measure"]].percent


def narrow_bars(data: pd.DataFrame, names: Sequence[str], title: str, axis: str) -> Panel:
    labels, figures = [plain(name, 22) for name in names], [brief(row) for _, row in data.iterrows()]
    places = np.arange(len(data))

    def draw(axes: Axes) -> None:
        axes.barh(places, data["value"], height=0.62, color=style.colour(0), alpha=0.8)
        axes.hlines(places, data["low"], data["high"], color=INK, linewidth=1.5)
        if data["even"].notna().any():
            axes.vlines(data["even"], places - 0.45, places + 0.45, **marks.EVEN_LINE | {"color": INK})
        for place, text in zip(places, figures):
            axes.text(1.02, place, text, transform=axes.get_yaxis_transform(), va="center")
        axes.set_yticks(places, labels)
        axes.set(xlabel=axis, ylim=(len(data) - 0.4, -0.6))
        axes.grid(axis="x")

    pitch = 0.12 + 0.16 * max(len(label.splitlines()) for label in labels)
    return Panel(draw, title, 4.2, 0.9 + pitch * max(len(data), 3),
                 detail="A dashed line is an even share" if data["even"].notna().any() else "",
                 figures="; ".join(f"{name}: {figure}" for name, figure in zip(names, figures)))


def seat_dots(seats: pd.DataFrame, title: str) -> Panel:
    """Each variant is a row, and each seat a dot at its distance from an even share."""
    names = list(seats["variant"].unique())
    labels = [plain(name, 22) for name in names]
    seats = seats.assign(place=seats["variant"].map(names.index), edge=seats["value"] - seats["even"])

    def draw(axes: Axes) -> None:
        spans = seats.groupby("place")["edge"]
        axes.hlines(range(len(names)), spans.min(), spans.max(), color=style.BLANK, zorder=1)
        for starts, label, marker in ((False, "Other seats", "o"), (True, "Starter", "D")):
            some = seats[(seats["seat"] == 1) == starts]
            axes.scatter(some["edge"], some["place"], color=style.colour(starts), marker=marker, s=28, label=label)
        axes.hlines(seats["place"], seats["low"] - seats["even"], seats["high"] - seats["even"], color=INK)
        axes.axvline(0, **marks.EVEN_LINE)
        axes.set_yticks(range(len(names)), labels)
        axes.set(xlabel="Percentage points above an even share", ylim=(len(names) - 0.4, -0.6))
        axes.grid(axis="x")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncol=2, columnspacing=0.6, handletextpad=0)

    starters = seats[seats["seat"] == 1]
    pitch = 0.12 + 0.16 * max(len(label.splitlines()) for label in labels)
    return Panel(draw, title, 4.2, 1.2 + pitch * max(len(names), 3), detail=" ", figures="; ".join(
        f"{name}: the starter is {edge:+.1f} percentage points from even"
        for name, edge in zip(names, starters["edge"])))


def single_panels(question: Question, data: pd.DataFrame) -> list[Panel]:
    """Returns a panel for the win rates that answer a question about one variant, if there are any."""
    shown = data[data["measure"].isin(question.measures) & data["measure"].isin(AGAINST_EVEN)]
    names = [seat_name(seat) if seat > 0 else MEASURES[name].label
             for name, seat in zip(shown["measure"], shown["seat"])]
    return [narrow_bars(shown, names, question.title, "Games won (%)")] if names else []


def compared_panels(question: Question, data: pd.DataFrame) -> list[Panel]:
    panels = []
    for name in question.compared:
        shown = data[data["measure"] == name]
        if name == "seat_win_rate" and len(shown):
            panels.append(seat_dots(shown, question.title))
        elif len(shown):
            panels.append(narrow_bars(shown, list(shown["variant"]), question.title, MEASURES[name].axis))
    return panels


def chart(table: Table, request: Request) -> Chart:
    data = measures_of(table)
    strategy = captions.constant(table, "strategy")
    result = Chart(captions.heading(table, "a report"),
                   captions.note(table, data, strategy and f"everybody plays {strategy}"))
    variants = result.at_most(marks.MOST_BARS, list(data["variant"].unique()), "variants")
    data = data[data["variant"].isin(variants)]
    for question in QUESTIONS:
        result.panels += (single_panels if len(variants) == 1 else compared_panels)(question, data)
    if not result.panels:
        result.panels = [narrow_bars(rows, [f"{variant} {seat_name(seat) if seat > 0 else ''}".strip()
                                            for variant, seat in zip(rows["variant"], rows["seat"])],
                                     "", MEASURES[name].axis)
                         for name, rows in data.groupby("measure", sort=False)]
    result.columns = min(len(result.panels), 2)
    return result
