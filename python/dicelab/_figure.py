"""dicelab-plot for data frames."""
import io
import os
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Union

import pandas as pd

from ._errors import InputError, warn
from ._plot import request
from ._plot.metrics import METRICS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Rows = Union[pd.DataFrame, str, os.PathLike[str]]


def name_of(rows: Rows, name: str, texts: dict[str, str]) -> str:
    """A frame becomes the text of its CSV."""
    if isinstance(rows, (str, os.PathLike)):
        return os.fspath(rows)
    if not isinstance(rows, pd.DataFrame):
        raise InputError(f"plot takes a data frame or the name of a CSV file, not {type(rows).__name__}")
    texts[name] = (rows.reset_index() if any(rows.index.names) else rows).to_csv(index=False)
    return name


def as_png(figure: "Figure") -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def plot(frame: Rows, *, metric: str | None = None, player: int | str | None = None, title: str | None = None,
         curves: bool = False, where: Mapping[str, Any] | None = None, result: Rows | None = None) -> "Figure":
    """The chart that dicelab-plot draws of this frame or CSV file, as a matplotlib figure.

    The keywords are that program's options. A notebook shows the figure, and `savefig` writes it.
    """
    from ._plot.figure import in_style, lay_out
    from ._plot.kinds import chart_of

    if metric is not None and request.canonical(metric) not in METRICS:
        raise InputError(f"unknown metric {metric!r}. Accepted: {', '.join(METRICS)}", "metric")
    texts: dict[str, str] = {}
    source = name_of(frame, "the frame", texts)
    conditions = tuple((request.canonical(column), str(value)) for column, value in (where or {}).items())
    asked = request.Request(metric and request.canonical(metric), None if player is None else str(player), title,
                            curves, conditions, None if result is None else name_of(result, "the result", texts))
    try:
        chart = chart_of(source, asked, texts)
    except request.InputError as error:
        raise InputError(str(error)) from None
    with in_style():
        figure = lay_out(chart)
    warn(chart.omissions)

    # A notebook shows a figure by itself only once pyplot is in use.
    figure._repr_png_ = partial(as_png, figure)
    return figure
