import signal
from pathlib import Path

import pytest
from program import read, refused, rows, run, start, wait_until_busy

TRAIN = "train gioul --rule checkers=3 --games 6k"


def test_an_interrupted_run_ends_in_the_same_files():
    run(TRAIN, "--save", "whole.net", "--curve", "whole.csv", "--threads", 1)
    process = start(TRAIN, "--save", "cut.net", "--curve", "cut.csv", "--threads", 1)
    wait_until_busy(process)
    process.send_signal(signal.SIGINT)
    assert b"cut.net.checkpoint" in process.communicate()[1]
    assert process.returncode == 130
    assert not Path("cut.net").exists()
    refused(TRAIN + " --save cut.net --seed 2", "another run", "seed 2")

    assert "Going on after" in run(TRAIN, "--save", "cut.net", "--curve", "cut.csv", "--threads", 3).stderr
    assert Path("cut.net").read_bytes() == Path("whole.net").read_bytes()
    assert Path("cut.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert not Path("cut.net.checkpoint").exists()
    curve = read("whole.csv")
    assert next(iter(curve[0])) == "games_trained"
    assert (curve[0]["games_trained"], curve[-1]["games_trained"]) == ("0", "6000")


def test_a_trained_network_plays_and_a_damaged_one_is_refused():
    run("train gul-bara --games 40 --start expert --save a,b.net")
    assert "other rules" not in run("gul-bara network:a,b.net rear --games 10").stderr
    assert "direction=same" in run("gioul network:a,b.net,level=2,goal=points rear --games 10").stderr
    damaged = bytearray(Path("a,b.net").read_bytes())
    damaged[5000] ^= 1
    Path("bad.net").write_bytes(damaged)
    refused("gioul network:bad.net rear", "bad.net", "checksum")


@pytest.mark.parametrize("line, phrase", [
    ("train gioul", "--save"), ("train run-for-it --save a.net --beam 2", "--beam"),
    ("train gioul spread --save a.net", "playing itself"), ("train gioul --save no/a.net", "cannot write"),
    ("train gioul --save a.net --curve ./a.net", "--curve"), ("train gioul --save a.net --games 0", "--games"),
    ("train gioul --save a.net --start no.net", "no.net"), ("train gioul --save -", "ordinary file"),
    ("advise gioul --run 3", "--run"), ("advise run-for-it --run 3 --roll 3-3", "--roll"),
    ("advise gioul", "--roll"), ("advise gioul --roll 3-3 --passed 6", "--passed"),
    ("advise gioul --passed '5 5 6'", "5 6 6 6 6"), ("solve gioul spread rear", "checkers=2"),
    ("solve gioul --bear-off 7:1", "outside home")])
def test_bad_input_is_refused(line, phrase):
    refused(line, phrase)


def test_advice_ranks_plays_that_the_rules_allow():
    question = "gioul --from '24:13 18 13/24:14 11' --roll 5-5"
    advice = rows(f"advise {question} --games 60 --candidates 4")
    assert [row["rank"] for row in advice] == ["1", "2", "3", "4"] and advice[0]["best"] == "true"
    assert {row["position"] for row in advice} <= {row["position"] for row in rows(f"moves {question}")}
    for row in advice[1:]:
        assert float(row["loss"]) == pytest.approx(float(advice[0]["win_rate"]) - float(row["win_rate"]), abs=1e-7)


def test_the_ladder_shortens_the_bear_off():
    [plain] = rows("solve gioul --bear-off 6:15 --rule doubles=plain")
    [ladder] = rows("solve gioul --bear-off 6:15")
    assert float(plain["mean_rolls"]) == pytest.approx(12.2663, abs=5e-4)
    assert float(ladder["mean_rolls"]) < float(plain["mean_rolls"]) - 1


def test_a_small_game_is_solved_as_it_is_simulated():
    matchup = "gioul optimal random --rule checkers=2"
    for exact, played in zip(rows("solve " + matchup), rows(f"run {matchup} --games 100k --confidence 0.9999")):
        for column in ("win_rate", "mean_points", "net_points", "double_win_rate", "first_mover_win_rate",
                       "mean_turns"):
            assert float(played[column + "_low"]) <= float(exact[column]) <= float(played[column + "_high"])
