"""Recognises each CSV by its header and hands it to its chart."""
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from .charts import advice, convergence, distribution, games, policy, progress, ratings, replay, results
from .figure import Chart
from .reading import Source, open_text
from .request import InputError, Request
from .table import FROM_TURN, Table

Batches = Iterator[Table]


@dataclass(frozen=True)
class Kind:
    name: str
    columns: str  # those that tell it from the kinds below it
    chart: Callable[[Batches, Request], Chart]
    options: str = ""


def whole(chart: Callable[[Table, Request], Chart]) -> Callable[[Batches, Request], Chart]:
    return lambda batches, request: chart(Table.join(batches), request)


def refuse_moves(batches: Batches, request: Request) -> Chart:
    raise InputError("a list of moves has no numbers to draw; 'dicelab advise' rates the moves, and that can be drawn")


# Results come first, since a varied name may be any other file's column.
KINDS = (
    Kind("results", "matchup player strategy wins win_rate", whole(results.chart), "metric player curves"),
    Kind("tuning progress", "generation best_score mean_score", whole(progress.tuning)),
    Kind("a learning curve", "games_trained", whole(progress.learning), "metric"),
    Kind("ratings", "strategy rating", whole(ratings.chart)),
    Kind("a distribution", "matchup player measure value share", distribution.chart, "player"),
    Kind("convergence", "matchup player strategy games win_rate", whole(convergence.chart), "metric player"),
    Kind("a list of games", "matchup starter winner turns points_1", games.chart, "player"),
    Kind("a policy", "score opponent points action", policy.chart),
    Kind("a policy", "score opponent_1 points action", policy.chart),
    Kind("a replay", "turn player strategy position", whole(replay.chart)),
    Kind("advice", "choice win_chance", whole(advice.chart)),
    Kind("advice", "steps win_chance", whole(advice.chart), "metric"),
    Kind("advice", "steps win_rate", whole(advice.chart), "metric"),
    Kind("a list of moves", "position unused steps", refuse_moves, "metric player curves"),
)


def kind_of(names: list[str]) -> Kind | None:
    return next((kind for kind in KINDS if set(kind.columns.split()).issubset(names)), None)


def selected(batches: Batches, where: tuple[tuple[str, str], ...]) -> Batches:
    """The rows that have, in each column named, one of the values given for it."""
    columns: dict[str, str] = {}
    found = False
    for table in batches:
        columns |= {name.strip(): spelling for name, spelling in table.spellings.items()}
        for column in dict(where):
            held = FROM_TURN if column == "turn" and column not in table.spellings else column
            first, *others = (table.matches(held, value) for name, value in where if name == column)
            for other in others:
                first |= other
            table = table.rows(first)
        if len(table):
            found = True
            yield table
    for column, _ in where:
        if column not in columns:
            raise InputError(f"--where: there is no column '{column}'; the columns are {', '.join(columns)}")
    if not found:
        raise InputError(f"--where: no row has {' and '.join('='.join(condition) for condition in where)}")


def chart_of(path: str, request: Request) -> Chart:
    with open_text(path) as text:
        source = Source(text, kind_of)
        kind = source.kind
        for option in ("metric", "player", "curves"):
            if getattr(request, option) and option not in kind.options.split():
                raise InputError(f"--{option} does not apply to {kind.name}")
        chart = kind.chart(selected(source.batches(), request.where), request)
    return chart if request.title is None else replace(chart, title=request.title)
