import pytest
from program import parse, refused, rows, run


@pytest.mark.parametrize("options", ["", "--games 4", "--seed 2", "--keep-luck"])
def test_points_decide_a_lost_game(options):
    advice = rows(f"advise gioul --from '7:1 6:14/1:1' --roll 6-1 {options}")
    assert advice[0]["position"] == "6:14/1:1"
    assert [float(row["net_points"]) for row in advice] == [-1, -2]
    for row in advice:
        assert (float(row["win_rate"]), float(row["win_rate_low"]), row["stopped_by"]) == (0, 0, "games")
    assert [row["best"] for row in advice] == ["true", "true" if "--games" in options else "false"]


def test_tied_plays_are_called_tied():
    result = run("advise gioul --roll 6-1")
    assert [row["best"] for row in parse(result.stdout)] == ["true", "true"]
    assert "tied" in result.stderr and "is the best" not in result.stderr


def test_a_few_games_give_no_firm_loss():
    for seed in range(1, 4):
        for row in rows(f"advise gioul --roll 1-1 --games 32 --seed {seed}")[1:]:
            assert float(row["loss_low"]) < 0 and row["best"] == "true"


def test_advice_follows_its_figures_where_best_replies_cycle():
    result = run("advise pig --from 13,61,61 --points 40")
    stop, roll = parse(result.stdout)
    assert float(roll["win_chance"]) > float(stop["win_chance"])
    assert (stop["best"], roll["best"]) == ("false", "true")
    assert "cycle here" in result.stderr and "\nRoll." in result.stderr


@pytest.mark.parametrize("level", [1, 4])
def test_a_player_that_slips_is_not_solved(level):
    refused(f"solve gioul expert:level={level} rear --rule checkers=1", "player 1 does not always")
