"""Ratings on the Elo scale, the best first."""
from .. import marks
from ..figure import Chart
from ..metrics import Metric
from ..request import Request
from ..table import PART, Table
from . import captions
from .companion import Companion, describe
from .runs import RUN

RATING = Metric("rating", "Rating (Elo; the mean is 0)")


def table_size(run: Table) -> int:
    """Each game counts for all at the table and has one winner. 0 if the counts do not tell."""
    games, wins = (run.numbers(column, optional=True, whole=True).sum() for column in ("games", "wins"))
    return int(games // wins) if wins and games % wins == 0 and games > wins else 0


def tournament_of(run: Table, place: int, companion: Companion) -> Table:
    """The rows of the result from which these ratings came."""
    number = run.frame[PART].iloc[0] if companion.filtered else place
    played = companion.table.rows(companion.table.frame[RUN] == number)
    if not len(played):
        raise companion.refusal("it has fewer tournaments")
    ours, theirs = set(run.text("strategy")), set(played.text("strategy"))
    if strangers := ours - theirs if companion.filtered else ours ^ theirs:
        raise companion.refusal(f"only one of the two files has {min(strangers)}")
    for column in ("game", "rules", "seed"):
        if run.has(column) and played.has(column) and not played.matches(column, run.first(column)).all():
            raise companion.refusal(f"it differs in its {column} from {run.first(column)}")
    sizes = set(played.counts("matchup").value_counts())
    if not companion.filtered and (players := table_size(run)) and sizes != {players}:
        raise companion.refusal(f"it has {captions.players(sizes)}, not {players}")
    return played


def chart(table: Table, request: Request, companion: Companion | None) -> Chart:
    data = table.estimates(RATING).assign(value=table.numbers("rating"), even=0)
    runs = list(table.groups(table.frame[PART], *map(table.text, captions.SETTINGS)))
    played = [tournament_of(run, place, companion) for place, run in enumerate(runs, 1)] if companion else runs
    sizes = [] if companion or request.where else map(table_size, runs)
    result = Chart("", captions.joined(captions.confidence(table, data), captions.players(sizes)))
    describe(result, "ratings", Table.join(played))
    for run, title in zip(runs, captions.numbered(captions.differences(played))):
        rows = data.loc[run.frame.index].assign(label=captions.numbered(list(run.text("strategy"))))
        ranking = list(rows.sort_values("value", ascending=False, kind="stable").index)
        shown = rows.loc[result.at_most(marks.MOST_BARS, ranking, "ratings")]
        result.panels.append(marks.bars(shown, RATING, "Strategy", title))
    return result
