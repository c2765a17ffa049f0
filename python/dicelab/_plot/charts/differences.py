"""Each value's gap to the best, on the same dice."""
from .. import marks
from ..figure import MOST_PANELS, Chart
from ..metrics import Metric
from ..request import Request
from ..table import PART, Table
from . import captions

AMONG_OTHERS = Metric("difference", "Win rate minus that of the best (points)")
ALONE = Metric("difference", "Turns or points behind the best")


def chart(table: Table, request: Request) -> Chart:
    columns = list(table.frame)
    varied = columns[:columns.index("difference")]
    scale = (table.text("players") == "1").map({True: 1, False: 100})
    data = table.estimates(AMONG_OTHERS).assign(value=table.numbers("difference")).mul(scale, axis=0)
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
        metric = ALONE if group.first("players") == "1" else AMONG_OTHERS
        result.panels.append(marks.bars(shown, metric, "Value", title))
    return result
