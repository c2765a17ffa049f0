"""Each value's gap to the best, on the same dice."""
from .. import marks
from ..figure import MOST_PANELS, Chart
from ..metrics import Metric
from ..request import Request
from ..table import PART, Table
from . import captions


def chart(table: Table, request: Request) -> Chart:
    columns = list(table.frame)
    varied = columns[:columns.index("difference")]
    alone = (table.text("players") == "1").all()
    metric = Metric("difference", "Gap to the best" if alone else "Win rate minus that of the best (points)")
    data = table.estimates(metric).assign(value=table.numbers("difference")) * (1 if alone else 100)
    distinct = table.text("distinct").str.lower().isin(["true", "yes", "1"])
    result = Chart(captions.heading(table, "each value against the best, on the same dice"),
                   captions.note(table, data, "orange cannot be told from the best"))
    groups = list(table.groups(table.frame[PART], table.text("best_matchup")))
    for group in result.at_most(MOST_PANELS, groups, "settings"):
        own = [name for name in varied if group.text(name).nunique() > 1] or varied
        rows = result.at_most(marks.MOST_BARS, list(group.frame.index), "values")
        texts = {name: group.text(name) for name in own}
        labels = [" ".join(f"{table.spellings[name]}={texts[name][row]}" for name in own) for row in rows]
        title = " ".join(f"{table.spellings[name]}={group.first(name)}" for name in varied if name not in own)
        shown = data.loc[rows].assign(label=labels, colour=(~distinct[rows]).astype(int), even=0)
        result.panels.append(marks.bars(shown, metric, "Value", title))
    return result
