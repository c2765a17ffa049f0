import re
from pathlib import Path

import pytest
from program import read, refused, rows, run, standard_error


@pytest.mark.parametrize("line", [
    "run-for-it random optimal threshold:20 --rule retry=once",
    "run-for-it optimal threshold:10 random threshold:15 --rule target=47 --from 3,20,0,31"])
def test_the_simulator_agrees_with_the_solver(line):
    for exact, played in zip(rows("solve " + line), rows(f"run {line} --games 2M")):
        assert list(exact) == list(played) and exact["games"] == exact["win_rate_low"] == ""
        for column in ("win_rate", "mean_points", "net_points", "first_mover_win_rate", "mean_turns"):
            assert abs(float(exact[column]) - float(played[column])) < 4 * standard_error(played, column)
        assert float(exact["points_per_turn"]) == pytest.approx(float(played["points_per_turn"]), abs=0.03)


def test_four_optimal_players_report_that_best_replies_cycle():
    result = run("solve run-for-it --players 4")
    assert 0 < float(re.search(r"best replies cycle .* by up to (\S+)", result.stderr)[1]) < 1e-3
    assert "cycle" not in run("solve run-for-it").stderr


def test_five_players_are_solved():
    seats = [float(row["win_rate"]) for row in rows("solve run-for-it --players 5 --first listed")]
    assert seats == pytest.approx([0.254487, 0.222500, 0.195730, 0.173188, 0.154095], abs=2e-6)


def test_a_long_game_loses_no_chance_to_rounding():
    assert [row["win_rate"] for row in rows("solve run-for-it --rule target=3000")] == ["0.500000000000"] * 2


def test_optimal_does_not_dawdle_once_a_game_is_decided():
    """The one behind cannot catch up, so the game lasts as long as the leader takes alone."""
    decided = float(rows("solve run-for-it --from 900,0 --rule target=1000")[0]["mean_turns"])
    alone = float(rows("solve run-for-it optimal:goal=points --players 1")[0]["mean_turns"])
    assert decided == pytest.approx(2 * alone - 1, abs=1e-6)


def test_a_best_response_to_any_expression_is_read_back():
    opponent = "'stop-if:points>=20 and bust_chance>=0'"
    response = rows(f"solve pig --rule target=60 --best-response {opponent} --policy br.csv")
    assert rows(f"solve pig table:br.csv {opponent} --rule target=60")[0]["win_rate"] == response[0]["win_rate"]
    assert float(rows("pig table:br.csv random --rule target=60 --games 10k")[0]["win_rate"]) > 0.8


@pytest.mark.parametrize("strategy", ["stop-if:points>=15 or bust_chance>2", "maximize:stops ? points : 14.5",
                                      "stop-if:points>=15 and round_number>0"])
def test_the_kind_of_a_strategy_never_changes_the_dice_of_run_for_it(strategy):
    def figures(text):
        return [(row["wins"], row["mean_points"]) for row in rows(f"run-for-it '{text}' threshold:10 --games 20k")]
    assert figures(strategy) == figures("threshold:15")


def test_the_policy_takes_the_better_choice_and_matches_the_advice():
    run("solve run-for-it --policy policy.csv")
    policy = read("policy.csv")
    for row in policy:
        assert (row["action"] == "roll") == (float(row["win_if_roll"]) > float(row["win_if_stop"]))
    [row] = [row for row in policy if (row["score"], row["opponent"], row["points"]) == ("35", "60", "15")]
    stop, roll = rows("advise run-for-it --from 35,60 --run 3")
    assert (stop["win_chance"], roll["win_chance"]) == (row["win_if_stop"], row["win_if_roll"])
    after_banking = rows("solve run-for-it optimal optimal --from 60,50")[1]
    assert float(stop["win_chance"]) == pytest.approx(float(after_banking["win_rate"]), abs=1e-11)


def test_the_best_response_gains_on_optimal_play_but_not_against_it():
    def rate(line):
        return float(rows("solve run-for-it " + line)[0]["win_rate"])
    assert rate("--best-response optimal") == pytest.approx(0.5, abs=1e-10)
    assert rate("--best-response threshold:30") > rate("optimal threshold:30") + 1e-4
    assert rate("--best-response random --players 3 --from 3,0,11") > rate("optimal random random --from 3,0,11")


@pytest.mark.parametrize("line, phrase", [
    ("solve run-for-it --players 6", "64,000,000 positions"),
    ("solve run-for-it random random --rule target=100000", "400,000,000 positions"),
    ("run-for-it optimal random --players 16", "too large"),
    ("advise run-for-it --from 35,60", "--run"),
    ("advise run-for-it --from 35,60 --run 6", "no choice"),
    ("advise run-for-it --from 95,60 --run 1", "no choice"),
    ("advise run-for-it --from 35,60 --points 7", "7 points")])
def test_bad_input_is_refused(line, phrase):
    refused(line, phrase)


def test_each_cell_of_a_grid_is_its_own_solution():
    grid = rows("solve pig threshold:{t} optimal --rule target=30 --rule ending=round --rule ties={w} "
                "--vary t=10,20 --vary w=share,earlier")
    assert [(row["matchup"], row["t"], row["w"]) for row in grid[::2]] == [
        ("1", "10", "share"), ("2", "10", "earlier"), ("3", "20", "share"), ("4", "20", "earlier")]
    for row in grid:
        alone = rows(f"solve pig threshold:{row['t']} optimal --rule '{row['rules']}'")[int(row["player"]) - 1]
        assert all(row[column] == value for column, value in alone.items() if column != "matchup")
    refused("solve pig --rule target={n} --vary n=10,20 --policy policy.csv", "--policy", "--vary")


def test_a_default_vary_is_only_for_sweeps():
    Path("study.toml").write_text("[defaults]\ngame = 'pig'\nvary = { t = '5,9' }\n[solve.exact]\n"
                                  "[sweep.played]\nstrategies = ['threshold:{t}', 'random']\ngames = 10\n"
                                  "[solve.grid]\nrules = { target = '{n}' }\nvary = { n = '5..7' }\n"
                                  "plot = 'grid.png'\n")
    run("experiment study.toml")
    assert [len(read(f"{name}.csv")) for name in ("exact", "played", "grid")] == [2, 4, 6]


@pytest.mark.parametrize("table", [
    "run-for-it threshold:15 optimal", "two-dice-pig threshold:15 random --rule target=30 --rule ending=round",
    "threes --players 2", "ur random optimal --rule pieces=1", "gioul spread random --rule checkers=1",
    "pig --players 1 --rule target=30"])
def test_an_exact_distribution_has_the_exact_means_and_the_shares_of_a_run(table):
    result = rows(f"solve {table} --distribution exact.csv")
    exact = {(row["player"], row["measure"], int(row["value"])): float(row["share"]) for row in read("exact.csv")}

    def moment(power, *series):
        return sum(value ** power * share for (*own, value), share in exact.items() if tuple(own) == series)

    assert moment(0, "", "turns") == pytest.approx(1, abs=1e-9)
    assert moment(1, "", "turns") == pytest.approx(float(result[0]["mean_turns"]), abs=1e-6)
    for row in result:
        assert moment(1, row["player"], "points") == pytest.approx(float(row["mean_points"]), abs=1e-6)
    games = 20_000
    named = table.replace("--players", "optimal --players")
    run(f"{named} --games {games} --distribution played.csv")
    for row in read("played.csv"):
        share = exact[row["player"], row["measure"], int(row["value"])]
        assert abs(float(row["share"]) - share) < 7 * (share / games) ** 0.5 + 3 / games
