"""The progress of `tune` and of `train`."""
import pandas as pd

from .. import marks
from ..figure import Chart, Panel
from ..metrics import METRICS, Metric
from ..request import InputError, Request
from ..table import PART, Table
from . import captions
from .companion import Companion, describe

SMALL = (5.0, 2.8)
NOT_MEASURES = ("games_trained", "generation", "games", "opponents", "confidence", *captions.SETTINGS)


def runs_of(table: Table) -> list[tuple[str, Table]]:
    runs = list(table.groups(table.frame[PART]))
    return [(f"run {number}" if len(runs) > 1 else "", run) for number, run in enumerate(runs, 1)]


def measures(table: Table) -> list[str]:
    """The columns that start with a number, other than the ends of intervals."""
    ends = {name + end for name in table.spellings for end in ("_low", "_high")}
    filled = {name: table.rows(table.text(name) != "") for name in table.spellings
              if name not in ends and name not in NOT_MEASURES and table.has(name)}
    return [name for name, rows in filled.items() if rows.first(name)[0] in "0123456789+-\u2212.,"]


def tuning(table: Table, request: Request, companion: Companion | None) -> Chart:
    def panel(label: str, columns: dict[str, str]) -> Panel:
        lines = [marks.Curve(" ".join(filter(None, (name, which))), pd.DataFrame(
            {"x": run.counts("generation"), "value": run.numbers(column, optional=True)}))
            for which, run in runs_of(table) for column, name in columns.items()]
        return marks.curves(lines[:marks.MOST_CURVES], "Generation", label, markers=False, size=SMALL)

    panels = [panel("Score", {"best_score": "best", "mean_score": "mean"})]
    panels += [panel("Step size" if name == "step_size" else table.spellings[name], {name: ""})
               for name in measures(table) if name not in ("best_score", "mean_score")]
    result = Chart(captions.heading(table, "tuning"), panels=panels)
    if companion:
        describe(result, "tuning", companion.table)
    return result


def learning(table: Table, request: Request) -> Chart:
    metrics = [table.metric(request.metric)] if request.metric else [
        METRICS.get(name, Metric(name, name.replace("_", " ").capitalize())) for name in measures(table)]
    if not metrics:
        raise InputError("there is no column of numbers beside games_trained")
    opponents = captions.constant(table, "opponents")
    result = Chart(captions.heading(table, "training"),
                   captions.note(table, table.estimates(metrics[0]), opponents and f"against {opponents}"), columns=1)
    for metric in metrics:
        lines = [marks.Curve(which, run.estimates(metric).assign(x=run.counts("games_trained"), even=metric.even(2)))
                 for which, run in result.at_most(marks.MOST_CURVES, runs_of(table), "runs")]
        result.panels.append(marks.curves(lines, "Games trained", metric.axis, games=True,
                                          size=(7.5, 2.6 if len(metrics) > 1 else 4.0)))
    return result
