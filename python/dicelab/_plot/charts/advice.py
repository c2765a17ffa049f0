"""Advice: the worth of each choice or play, in the order of the file."""
import re

from .. import marks
from ..figure import Chart
from ..metrics import WORTHS, Metric
from ..request import Request
from ..table import FROM_TURN, PART, Table
from . import captions

MOST_STEPS = 4


def seating(table: Table) -> list[str]:
    """A position has a score or a side for each player, and begins with the one who is advised."""
    counts = [len(re.split("[,/]", position)) for position in table.text("from").unique() if position]
    return [captions.players(counts), "the first listed is to play"] if counts else []


def chart(table: Table, request: Request) -> Chart:
    rollout = Metric("win_rate", "Chance of winning", percent=True)
    metric = next((own for own in (WORTHS[0], rollout, *WORTHS[1:]) if own.column in table.frame), WORTHS[0])
    if request.metric not in (None, "win_rate"):
        metric = table.metric(str(request.metric))
    what, heading = ("steps", "Play") if "steps" in table.frame else ("choice", "Choice")
    asked = table.group_numbers(table.frame[PART], *map(table.text, ("from", FROM_TURN, "roll", "points", "memory")))
    best = table.text("best").str.lower().isin(["true", "yes", "1"])
    # A best play below the first rank is tied even if --where has left out the others.
    tied = (best.groupby(asked).transform("sum") > 1) | (table.numbers("rank", optional=True) > 1)
    labels = table.text(what).replace("", "no move")
    if what == "steps":
        # The steps of a ladder say little, and fill the picture.
        is_long = labels.str.count("/") > MOST_STEPS
        labels = labels.mask(is_long & (table.text("position") != ""),
                             "leaves " + table.text("position").str.partition("/")[0])
    labels = labels.mask(table.text("given").str.lower() == "true", labels + " (given)")
    labels = labels.mask(best, labels + tied.map({True: " (tied for best)", False: " (best)"}))
    data = table.estimates(metric).assign(label=labels, colour=best.astype(int),
                                          value=table.numbers(metric.column) * metric.scale)
    result = Chart(captions.heading(table, "advice"), captions.note(table, data, *seating(table)))
    questions = list(table.groups(asked))
    for question, difference in zip(questions, captions.differences(questions)):
        roll, points = question.first("roll"), question.first("points")
        title = ", ".join(filter(None, (difference, roll and f"Roll {roll}", points and f"{points} points this turn",
                                        question.first("memory"))))
        shown = data.loc[result.at_most(marks.MOST_BARS, list(question.frame.index), "plays")]
        result.panels.append(marks.bars(shown, metric, heading, title=title))
    return result
