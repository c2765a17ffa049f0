from collections import Counter

import pytest
from program import read, refused, rows, run

SWEEP = "sweep run-for-it threshold:{t} threshold:15"
RACE = "run-for-it threshold:10 threshold:15"


def test_a_cell_is_the_run_of_its_values():
    found = rows(SWEEP + " --vary t=5..30:5 --players {n} --vary n=2,3 --games 6k")
    assert [(row["t"], row["n"]) for row in found if row["player"] == "1"][:3] == [("5", "2"), ("5", "3"), ("10", "2")]
    cell = [row for row in found if row["matchup"] == "4"]
    assert [row["role"] for row in cell] == ["threshold:{t}", "threshold:15", "threshold:15"]
    for row, alone in zip(cell, rows(RACE + " --players 3 --games 6k")):
        assert {**row, "matchup": "1"}.items() >= alone.items()


def test_names_fill_rules_and_positions():
    found = rows(f"sweep {RACE} --rule target={{g}} --from {{p}} --vary g=50,60 --vary 'p=0,5;0,10' --games 10")
    assert (found[-1]["rules"], found[-1]["from"], found[-1]["p"]) == ("target=60 retry=always", "0,10", "0,10")


def test_decimal_ranges_reach_their_end_and_only_text_is_guarded():
    found = rows("sweep run-for-it a{x}=random random --vary x=-0.1..0.2:0.1,@b --games 2")
    assert [row["x"] for row in found[::2]] == ["-0.1", "0", "0.1", "0.2", "'@b"]


def test_the_summary_names_the_best_and_its_equals():
    summary = run(SWEEP + " --vary t=5..30:5 --games 4M").stderr
    assert "The best is t=15" in summary and "beats every other" in summary
    assert "t=10 scores the most points a turn" in summary
    assert "over 6 pairs: t=15." in run(SWEEP + " --vary t=14,15,25,30 --games 20k").stderr


@pytest.mark.parametrize("line", [
    RACE + " --players {n} --vary n=2..4", RACE + " --from 0,{h} --vary h=0,10",
    "run-for-it threshold:{t} threshold:{t} --vary t=10,15",
    "run-for-it threshold:{t} random --rule target={t}0 --vary t=5,10"])
def test_no_value_is_best_if_it_changes_the_contest(line):
    summary = run(f"sweep {line} --games 10k").stderr
    assert "best" not in summary and "the most points" not in summary and "\nIt wins " in summary


def test_equals_do_not_score_the_most_points_a_turn():
    assert "the most points" not in run(SWEEP + " --vary t=9,10,15 --games 4M").stderr


def test_the_summary_names_the_engine_that_played():
    assert "the plain engine and seed" in run("gioul rear spread --rule ladder-play=most --games 10").stderr
    if "fastest first: scalar" not in run("list").stdout:
        assert "plain engine" not in run("gioul rear spread --games 10").stderr
        assert "plain engine for 2 of 3" in run("tournament gioul expert rear spread --games 10").stderr


def test_a_tournament_rates_its_entrants():
    result = run("tournament gioul random rear runner spread --games 20k --ratings ratings.csv")
    assert "no significant cycle" in result.stderr and "vs 4" in result.stderr
    ratings = {row["strategy"]: row for row in read("ratings.csv")}
    assert (ratings["spread"]["rank"], ratings["runner"]["rank"], ratings["rear"]["games"]) == ("1", "4", "60000")
    assert float(ratings["spread"]["rating_low"]) > float(ratings["rear"]["rating_high"])


@pytest.mark.parametrize("line, code, verdict", [
    ("run-for-it optimal threshold:15", 0, "better"),
    ("run-for-it threshold:15 optimal", 3, "not-better"),
    ("run-for-it threshold:15 optimal --expect not-worse", 3, "worse"),
    ("gioul rear rear", 3, "not-better"),
    ("gioul rear rear --expect not-worse", 0, "not-worse"),
    ("gioul rear rear --metric points", 3, "not-better"),
    ("gioul rear rear --from 1/23:15", 3, "not-better"),
    ("gioul spread rear --match-to 3", 0, "better"),
    (RACE + " --metric points --margin 0.5", 0, "better"),
    (RACE + " --games 100", 4, "undecided")])
def test_compare_gives_a_verdict_and_an_exit_code(line, code, verdict):
    row = rows("compare " + line, code=code)[0]
    assert (row["verdict"], row["stopped_by"]) == (verdict, "games" if code == 4 else "verdict")


def test_precision_is_reached_and_does_not_depend_on_threads():
    line = SWEEP + " --vary t=10,30 --precision 0.001"
    assert len({run(line, "--threads", threads).stdout for threads in (1, 2, 7, 64)}) == 1
    for row in rows(line):
        low, rate, high = (float(row["win_rate" + end]) for end in ("_low", "", "_high"))
        assert row["stopped_by"] == "precision" and 0.0009 < max(rate - low, high - rate) <= 0.001
    assert rows(line + " --games 1k")[0]["stopped_by"] == "games"


def test_the_detail_files_agree_with_the_result():
    line = "run-for-it threshold:10 random threshold:20 --seed 5"
    first = rows(line + " --games 9k --distribution d.csv --convergence c.csv --games-out g.csv")[0]
    games = read("g.csv")
    assert [int(game["index"]) for game in games] == list(range(1, 9001))
    assert sum(game["winner"] == "1" for game in games) == int(first["wins"])
    last = rows(f"replay {line} --index 1234 --format csv")[-1]
    assert last["position"] == ",".join(games[1233][f"points_{seat}"] for seat in (1, 2, 3))

    def histogram(measure, player):
        return {int(row["value"]): int(row["games"]) for row in read("d.csv")
                if (row["measure"], row["player"]) == (measure, player)}
    assert histogram("turns", "") == Counter(int(game["turns"]) for game in games)
    assert histogram("points", "2") == Counter(int(game["points_2"]) for game in games)
    assert histogram("margin", "1") == \
        Counter(int(game["points_1"]) - max(int(game["points_2"]), int(game["points_3"])) for game in games)
    looks = [row for row in read("c.csv") if row["player"] == "1"]
    assert looks[-1]["win_rate_low"] == first["win_rate_low"]
    assert looks[10]["win_rate"] == rows(line, "--games", looks[10]["games"])[0]["win_rate"]


@pytest.mark.parametrize("line, phrase", [
    (SWEEP + " --vary t=", "empty"),
    (SWEEP + " --vary t=30..5:5", "reversed"),
    (SWEEP + " --vary t=5..30:0", "zero step"),
    (SWEEP + " --vary t=5..x", "FROM..TO:STEP"),
    (SWEEP, "{t} in 'threshold:{t}' is never varied"),
    (SWEEP + " --vary t=5 --vary u=1", "never used"),
    (SWEEP + " --vary t=5 --vary T=6", "varied twice"),
    (SWEEP + " --vary t=1..999999999999", "100,000"),
    (SWEEP + " --rule target={g} --vary t=1..1000 --vary g=1..101", "100,000"),
    (SWEEP + " --vary t=5,x --games 1e15", "'x'"),
    (f"sweep {RACE} --players {{players}} --vary players=2,3", "result column"),
    ("tournament gioul spread", "not 1"),
    ("tournament run-for-it --players 10 " + "random " * 12, "100,000"),
    (f"compare {RACE} random", "2 players"),
    (f"compare {RACE} --alpha 0", "--alpha"),
    (RACE + " --precision 0", "--precision"),
    (RACE + " -o a.csv --distribution ./a.csv", "its own file")])
def test_bad_input_is_refused(line, phrase):
    refused(line, phrase)


@pytest.mark.parametrize("start", ["--from 0,0", "--first listed", "--from 60,30"])
def test_a_comparison_is_of_the_strategies_and_not_of_the_sides(start):
    assert rows(f"compare run-for-it threshold:10 optimal {start}", code=3)[0]["verdict"] == "not-better"
    assert rows(f"compare run-for-it optimal threshold:10 {start}")[0]["verdict"] == "better"
    assert {row["win_rate"] for row in rows(f"compare run-for-it optimal optimal {start}", code=3)} == {"0.50000000"}


@pytest.mark.parametrize("game, one, other, size", [
    ("run-for-it --from 60,30", "threshold:10", "threshold:15", "--games"),
    ("pig --from 20,5 --turn 2 --rule rounds=3 --rule ties=share", "threshold:10", "threshold:15", "--games"),
    ("gioul --from '24:10 9:5/24:15' --match-to 3", "spread", "rear", "--matches")])
def test_both_sides_are_the_games_of_two_runs(game, one, other, size):
    both = rows(f"compare {game} {one} {other} {size} 30 --alpha 1e-12 --beta 1e-12", code=4)
    listed, exchanged = rows(f"{game} {one} {other} {size} 15"), rows(f"{game} {other} {one} {size} 15")[::-1]
    for row, *halves in zip(both, listed, exchanged):
        for column in ("games", "wins", "starts", "wins_starting"):
            assert int(row[column]) == sum(int(half[column]) for half in halves)
        assert float(row["mean_points"]) * int(row["games"]) == \
            pytest.approx(sum(float(half["mean_points"]) * int(half["games"]) for half in halves))
        if row["points_per_turn"]:
            rates = sorted(float(half["points_per_turn"]) for half in halves)
            assert rates[0] <= float(row["points_per_turn"]) <= rates[1]


def test_points_without_a_bound_get_a_useful_interval():
    [row, _] = rows("compare farkle threshold:300 threshold:350 --rule target=3000")
    [exact, _] = rows("solve farkle threshold:300 threshold:350 --rule target=3000")
    for column in ("net_points", "mean_points"):
        low, high = float(row[column + "_low"]), float(row[column + "_high"])
        assert low < float(exact[column]) < high < low + 400


def test_one_who_wins_every_game_is_rated_above_the_mean():
    run("tournament run-for-it threshold:15 threshold:30 --rule target=2000 --games 20 --ratings ratings.csv")
    winner, loser = read("ratings.csv")
    assert winner["wins"] == "20" and float(winner["rating_low"]) > 0 > float(loser["rating_high"])
    assert float(winner["rating_high"]) > 2 * float(winner["rating"])
