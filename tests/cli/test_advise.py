from pathlib import Path

import pytest
from program import ROOT, call, parse, refused, rows, run


@pytest.mark.parametrize("options", ["", "--games 4", "--seed 2", "--keep-luck"])
def test_points_decide_a_lost_game(options):
    advice = rows(f"advise gioul --from '7:1 6:14/1:1' --roll 6-1 {options}")
    assert advice[0]["position"] == "6:14/1:1"
    assert [float(row["net_points"]) for row in advice] == [-1, -2]
    for row in advice:
        assert (float(row["win_rate"]), float(row["win_rate_low"]), row["stopped_by"]) == (0, 0, "games")
    assert [row["best"] for row in advice] == ["true", "true" if "--games" in options else "false"]


def test_tied_plays_are_called_tied():
    result = run("advise gioul --roll 1-1 --candidates 2 --games 200")
    assert [row["best"] for row in parse(result.stdout)] == ["true", "true"]
    assert "tied" in result.stderr and "is the best" not in result.stderr


def test_a_few_games_give_no_firm_loss():
    for seed in range(1, 4):
        for row in rows(f"advise gioul --roll 1-1 --games 32 --seed {seed}")[1:]:
            assert float(row["loss_low"]) < 0 and row["best"] == "true"


def test_advice_follows_its_figures_where_best_replies_cycle():
    result = run("advise pig --from 13,61,61 --points 40")
    stop, roll = parse(result.stdout)
    best, other = sorted([stop, roll], key=lambda row: -float(row["win_chance"]))
    assert (best["best"], other["best"]) == ("true", "false")
    assert "best replies cycle" in result.stderr and f"is: {best['choice']}." in result.stderr


def test_small_gioul_is_advised_and_reviewed_by_its_solution():
    small = "gioul --rule checkers=2"
    best, *others = rows(f"advise {small} --from '12 7/9 3' --roll 6-1")
    assert (best["games"], best["stopped_by"], best["network_win_rate"]) == ("0", "exact", "")
    for play in best, *others:
        reply = rows(f"solve {small} --from '{'/'.join(reversed(play['position'].split('/')))}'")
        assert float(play["win_rate"]) == pytest.approx(float(reply[1]["win_rate"]), abs=1e-11)
        assert float(play["mean_points"]) == pytest.approx(float(reply[1]["mean_points"]), abs=1e-11)
    [review] = rows(f"review {small} optimal optimal")
    assert (review["kind"], float(review["cost"])) == ("no mistake", 0)
    run(f"replay {small} optimal optimal --format csv -o game.csv")
    assert {float(play["loss"]) for play in rows(f"review {small} --record game.csv")} == {0}


def test_passed_numbers_are_valued_at_the_turn_that_follows_them():
    rules = "gioul --rule checkers=1 --rule ladder-after=2"
    for turn in 4, 5:
        [play] = rows(f"advise {rules} --from 22/9 --turn {turn} --passed 3")
        exact = rows(f"solve {rules} --from 19/9 --turn {turn}")[0]
        assert float(play["win_rate"]) == pytest.approx(float(exact["win_rate"]), abs=1e-11)


@pytest.mark.parametrize("level", [1, 4])
def test_a_player_that_slips_is_not_solved(level):
    refused(f"solve gioul expert:level={level},effort=0.01 rear --rule checkers=1", "player 1 does not always")


def test_a_given_play_is_judged_even_if_no_beam_would_find_it():
    poor = "24/19(4) 19/7 24/18 19/13"
    plays = rows(f"advise gioul --roll 5-5 --candidates 2 --games 300 --play '{poor}'")
    [given] = [row for row in plays if row["given"] == "true"]
    assert (given["position"], given["games"]) == ("24:10 19:2 18:1 13:1 7:1/24:15", "300")
    assert len(plays) == 3 and float(given["loss"]) > 0


def test_no_games_give_the_opinion_of_the_network():
    plays = rows("advise gioul --roll 6-1 --games 0")
    assert [(row["games"], row["win_rate_low"]) for row in plays] == [("0", "")] * 2
    assert float(plays[0]["win_rate"]) == pytest.approx(float(plays[0]["network_win_rate"]), abs=1e-8)
    assert float(plays[0]["win_rate"]) - float(plays[1]["win_rate"]) == pytest.approx(float(plays[1]["loss"]))


def test_advice_stops_at_a_precision():
    [play] = rows("advise gioul --roll 6-1 --candidates 1 --precision 0.02")
    assert play["stopped_by"] == "precision" and 0.015 < float(play["win_rate_high"]) - float(play["win_rate"]) <= 0.02


def test_a_ladder_is_charted_by_the_position_that_it_leaves():
    run("advise gioul --roll 2-2 --games 0 -o advice.csv")
    call(ROOT / "scripts" / "plot", "advice.csv", "-o", "advice.svg")
    assert "leaves 24:" in Path("advice.svg").read_text() and "24/22" not in Path("advice.svg").read_text()


def test_passed_numbers_have_their_moves():
    assert [(row["position"], row["unused"]) for row in rows("moves gioul --from '24 13/6' --passed '5 6 6 6 6'")] == \
        [("6:1 2:1/6:1", "")]


def test_a_level_between_two_plays_between_them():
    rates = [float(rows(f"gioul expert:level={level} spread --games 3k")[0]["win_rate"]) for level in (2, 2.5, 3)]
    assert rates[0] + 0.02 < rates[1] < rates[2] - 0.02
