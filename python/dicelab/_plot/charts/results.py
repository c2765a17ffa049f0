"""The result file of run, compare, solve, sweep and tournament. Stacked files get panels of their own."""
from dataclasses import replace

import pandas as pd

from .. import marks
from ..figure import Chart, Panel
from ..metrics import Metric
from ..request import InputError, Request
from ..table import Table
from . import captions, sweep, tournament
from .runs import MATCHUP, PLAYER, RUN, estimates_with_even, with_keys


def matchup_bars(chart: Chart, table: Table, metric: Metric, request: Request) -> Panel:
    """A bar for each player, in a group for each matchup."""
    if request.player:
        table = table.rows(table.is_player(request.player))
    elif metric.of_matchup or tournament.is_gauntlet(table):
        table = table.rows(~table.frame[MATCHUP].duplicated())
    shown = chart.at_most(marks.MOST_BARS, list(table.frame.index), "bars")
    table = table.rows(table.frame.index.isin(shown))
    matchups = list(table.groups(table.frame[MATCHUP]))
    labels: list[str] = []
    for matchup, difference in zip(matchups, captions.differences(matchups)):
        names = matchup.text("strategy")
        if len(matchups) > 1 and len(matchup) == 1 or metric.of_matchup:
            names = (names + " vs " + matchup.text("opponents")).str.removesuffix(" vs ")
        labels += [f"{name} ({difference})" if difference else name for name in captions.numbered(list(names))]
    data = estimates_with_even(table, metric).assign(label=labels, group=table.frame[MATCHUP],
                                                     colour=table.frame[PLAYER] - 1)
    if len(matchups) == len(table):
        what = "Matchup" if len(table) > 1 or metric.of_matchup else "Strategy"
        return marks.bars(data.drop(columns=["group", "colour"]), metric, what)
    return marks.bars(data, metric, "Strategy")


def games_played(table: Table) -> str:
    games = table.numbers("games", optional=True, whole=True).dropna()
    if games.empty:
        return "exact values"
    span = (f"{games.min():,.0f} to " if games.max() > games.min() else "") + captions.games(games.max())
    return span + (" a matchup" if table.frame[MATCHUP].nunique() > 1 else "")


def subject(table: Table, swept: pd.Series, in_tournament: pd.Series) -> str:
    if swept.all():
        return sweep.subject(table)
    if table.frame[MATCHUP].nunique() == 1:
        return captions.versus(table)
    return "tournament" if in_tournament.all() else "matchups"


def usual_metric(table: Table) -> str:
    if (table.text("players") == "1").all():
        return "mean_points" if table.text("rules").str.contains(r"(?:^| )rounds=[1-9]").all() else "mean_turns"
    return "match_win_rate" if (table.text("match_win_rate") != "").all() else "win_rate"


def rivals_chart(table: Table, metric: Metric) -> Chart:
    """Of compare --against: the two that are compared, each at its table."""
    firsts = table.rows(table.frame[PLAYER] == 1)
    lead = table.estimates(Metric("difference", "")).iloc[0]
    found = f"verdict: {table.first('verdict')}; difference {Metric('difference', '').spell(*lead)}"
    data = estimates_with_even(firsts, metric).assign(label=captions.numbered(list(firsts.text("strategy"))))
    return Chart(captions.heading(table, f"against {firsts.first('opponents')}, on the same dice"),
                 captions.note(table, data, found, games_played(table)), [marks.bars(data, metric, "Strategy")])


def chart(table: Table, request: Request) -> Chart:
    metric = table.metric(request.metric or usual_metric(table))
    table = with_keys(table)
    table.refuse(table.text("win_rate") == "", "win_rate", "a number")
    table = table.rows((table.text(metric.column) != "").groupby(table.frame[MATCHUP]).transform("any"))
    if table.has("difference") and table.has("verdict") and len(table.frame[MATCHUP].unique()) == 2 \
            and not (request.player or request.curves):
        return rivals_chart(table, metric)
    swept = sweep.is_swept(table)
    in_tournament = ~swept & (request.player is None) & tournament.is_cross_table(table)
    if request.curves and not swept.any():
        raise InputError("--curves needs a sweep, and nothing is varied here")

    runs = list(table.rows(in_tournament).groups(table.frame[RUN])) if in_tournament.any() else []
    cross_tables = [tournament.cross_table(run, metric) for run in runs]
    drawn = pd.concat([table.estimates(metric)[~in_tournament], *(cells for _, cells in cross_tables)])
    verdict = captions.constant(table, "verdict")
    note = captions.note(table, drawn, verdict and f"verdict: {verdict}", games_played(table))
    result = Chart(captions.heading(table, subject(table, swept, in_tournament)), note)
    if swept.any():
        result.panels += sweep.panels(result, table.rows(swept), metric, request)
    if runs:
        result.panels += [replace(panel, title=title)
                          for (panel, _), title in zip(cross_tables, captions.numbered(captions.differences(runs)))]
    if (rest := ~swept & ~in_tournament).any():
        result.panels.append(matchup_bars(result, table.rows(rest), metric, request))
    return result
