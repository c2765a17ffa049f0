"""The policy of a game with a sheet or a board: the choices that best play takes most often."""
from collections import Counter
from collections.abc import Iterator
from math import nan

import pandas as pd

from .. import marks
from ..figure import Chart
from ..metrics import Metric
from ..request import Request
from ..table import Table
from .companion import Companion

SHARE = Metric("share", "Share of the decisions listed", percent=True)


def chart(batches: Iterator[Table], request: Request, companion: Companion | None) -> Chart:
    counts: Counter[str] = Counter()
    for table in batches:
        counts.update(table.text("choice"))
    total = counts.total()
    result = Chart("What best play chooses", f"{total:,} decisions, each counted once however often it comes up")
    shown = result.at_most(marks.MOST_BARS, counts.most_common(), "choices")
    shares = [100 * count / total for _, count in shown]
    data = pd.DataFrame({"label": [name for name, _ in shown], "value": shares, "low": nan, "high": nan})
    result.panels.append(marks.bars(data, SHARE, "Choice"))
    return result
