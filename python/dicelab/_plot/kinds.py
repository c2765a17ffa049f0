"""Recognises each CSV by its header and hands it to its chart."""
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from types import MappingProxyType

from .charts import (advice, convergence, course, differences, distill, distribution, equilibrium, games, policy,
                     progress, ratings, record, replay, report, results, review, sheet_policy, turn_policy)
from .charts.companion import COLUMNS, Companion
from .figure import Chart
from .reading import Source, open_text
from .request import InputError, Request, name_of
from .table import FROM_TURN, Table

Batches = Iterator[Table]
Drawing = Callable[[Batches, Request, Companion | None], Chart]


@dataclass(frozen=True)
class Kind:
    name: str
    columns: str  # those that tell it from the kinds below it
    chart: Drawing
    options: str = ""
    lacks: str = ""  # what --result adds; the other kinds do not read it


def whole(chart: Callable[[Table, Request, Companion | None], Chart]) -> Drawing:
    return lambda batches, request, companion: chart(Table.join(batches), request, companion)


def alone(chart: Callable[[Table, Request], Chart]) -> Drawing:
    return lambda batches, request, _: chart(Table.join(batches), request)


def any_policy(batches: Batches, request: Request, companion: Companion | None) -> Chart:
    first = next(batches)
    chart = policy.chart if turn_policy.is_plain_built_in(first) else turn_policy.stop_chart
    return chart(chain([first], batches), request, companion)


def refuse_moves(batches: Batches, request: Request, companion: Companion | None) -> Chart:
    raise InputError("a list of moves has no numbers to draw; 'dicelab advise' rates the moves, and that can be drawn")


GAME = "the game and rules"
RESULTS = Kind("results", "matchup player strategy wins win_rate", alone(results.chart), "metric player curves")

# Results come first, since a varied name may be any other file's column.
KINDS = (
    RESULTS,
    Kind("differences", "difference distinct", alone(differences.chart)),
    Kind("the distributions of a report", "variant measure value out_of", alone(course.chart)),
    Kind("simple rules", "lines strategy win_rate mean_turns", alone(distill.chart)),
    Kind("a report", "variant measure value", alone(report.chart)),
    Kind("a review", "choice best loss times_a_game cost", alone(review.chart)),
    Kind("a review of a record", "player roll best loss luck", alone(record.chart)),
    Kind("the kinds of a review", "kind loss cost", alone(review.kinds_chart)),
    Kind("an equilibrium", "strategy share win_rate", alone(equilibrium.chart)),
    Kind("tuning progress", "generation best_score mean_score", whole(progress.tuning), lacks=GAME),
    Kind("a learning curve", "games_trained", alone(progress.learning), "metric"),
    Kind("ratings", "strategy rating", whole(ratings.chart), lacks="who starts, and from where"),
    Kind("a distribution", "matchup player measure value share", distribution.chart, "player", GAME),
    Kind("convergence", "matchup player strategy games win_rate", whole(convergence.chart), "metric player", GAME),
    Kind("a list of games", "matchup starter winner turns points_1", games.chart, "player", GAME),
    Kind("a policy", "score points roll choice action", turn_policy.choice_chart, lacks=GAME),
    Kind("a policy", "score points action", any_policy, lacks=GAME),
    Kind("a replay", "turn player strategy position", alone(replay.chart)),
    Kind("advice", "choice loss best", alone(advice.chart)),
    *(Kind("a policy", f"points roll choice {worth}", sheet_policy.chart)
      for worth in ("win_chance", "mean_turns", "mean_points")),
    Kind("advice", "choice win_chance", alone(advice.chart)),
    Kind("advice", "steps win_chance", alone(advice.chart), "metric"),
    Kind("advice", "steps win_rate", alone(advice.chart), "metric"),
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


class BlamedError(InputError):
    """Its message names the file at fault."""


@contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except BlamedError:
        raise
    except InputError as error:
        raise BlamedError(f"{name}: {error}") from None


def read_companion(path: str, filtered: bool, texts: Mapping[str, str]) -> Companion:
    with blaming(f"--result {path}"), open_text(path, texts) as text:
        source = Source(text, kind_of)
        if source.kind is not RESULTS:
            raise InputError(f"this is {source.kind.name}; give the result, which dicelab writes with -o")
        return Companion(path, Table.join(table.only(*COLUMNS) for table in source.batches()), filtered)


def chart_of(path: str, request: Request, texts: Mapping[str, str] = MappingProxyType({})) -> Chart:
    """`texts` stand in for the files of their names."""
    with blaming(name_of(path)), open_text(path, texts) as text:
        source = Source(text, kind_of)
        kind = source.kind
        for option in ("metric", "player", "curves"):
            if getattr(request, option) and option not in kind.options.split():
                raise InputError(f"--{option} does not apply to {kind.name}")
        companion = None
        if kind.lacks and request.result is not None:
            companion = read_companion(request.result, bool(request.where), texts)
        chart = kind.chart(selected(source.batches(), request.where), request, companion)
    if kind.lacks and not companion:
        chart.hint = f"--result FILE, the result of the same command, adds {kind.lacks}"
    return chart if request.title is None else replace(chart, title=request.title)
