"""A review of a strategy: what each kind of mistake costs, and the costliest situations."""
from .. import marks
from ..figure import Chart
from ..metrics import Metric
from ..request import Request
from ..table import FROM_TURN, PART, Table
from . import captions

MOST_SITUATIONS = 15


def measure(table: Table, column: str, per: str) -> Metric:
    """One who plays alone gives up turns or points, and not a chance."""
    if table.has("opponents") or "opponents" not in table.frame:
        return Metric(column, f"Win chance given up {per}", percent=True)
    has_rounds = table.text("rules").str.contains("rounds=[1-9]").all()
    return Metric(column, f"{'Points' if has_rounds else 'Turns'} lost {per}")


def situation(row: Table) -> str:
    def given(column: str, form: str) -> str:
        return form.format(row.first(column)) if row.first(column) else ""

    where = ", ".join(filter(None, (row.first("from"), given(FROM_TURN, "turn {}"), given("points", "{} points"),
                                    row.first("memory"), given("roll", "roll {}"), given("passed", "passed {}"))))
    return where if "/" in row.first("from") else f"{where}: {row.first('choice')}, not {row.first('best')}"


def chart(table: Table, request: Request) -> Chart:
    metric = measure(table, "cost", "a game")
    data = table.estimates(Metric("cost", "")).assign(value=table.numbers("cost")) * metric.scale
    result = Chart(captions.heading(table, "where a strategy goes wrong"), captions.played(table), columns=1)
    for run in table.groups(table.frame[PART]):
        costs = data.loc[run.frame.index]
        by_kind = costs.groupby(run.text("kind"), sort=False).sum(min_count=1).sort_values("value", ascending=False)
        shown = by_kind.head(marks.MOST_BARS)
        title = captions.versus(run) + (", by the listed mistakes" if "the rest" in shown.index else "")
        result.panels.append(marks.bars(shown.assign(label=shown.index), metric, "Kind", title))
        worst = run.frame.index[run.text("from") != ""][:MOST_SITUATIONS]
        if len(worst):
            labels = [situation(run.rows(run.frame.index == row)) for row in worst]
            result.panels.append(marks.bars(costs.loc[worst].assign(label=labels), metric, "Situation",
                                            "The costliest situations"))
    return result


def kinds_chart(table: Table, request: Request) -> Chart:
    result = Chart(captions.heading(table, "what each kind of decision costs"), columns=1)
    for run in table.groups(table.frame[PART]):
        for column, per in (("cost", "a game"), ("loss", "a decision")):
            metric = measure(run, column, per)
            data = run.estimates(Metric(column, "")).assign(value=run.numbers(column)) * metric.scale
            data = data.assign(label=run.text("kind"), colour=(run.text("kind") == "all").astype(int))
            result.panels.append(marks.bars(data.head(marks.MOST_BARS), metric, "Kind", captions.versus(run)))
            result.note = captions.note(table, data)
    return result
