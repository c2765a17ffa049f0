import sys

from program import ROOT, refused, rows, run, standard_error


def wins(strategy, *more):
    return rows("pig --games 400 --rule target=40", strategy, "threshold:20", *more)[0]["wins"]


def test_the_simulator_agrees_with_the_solver():
    line = "pig optimal random threshold:10 --rule target=30"
    for exact, played in zip(rows("solve " + line), rows("run " + line)):
        for column in ("win_rate", "mean_points", "mean_turns"):
            assert abs(float(exact[column]) - float(played[column])) < 4 * standard_error(played, column)


def test_tables_expressions_and_bots_play_pig():
    run("solve pig --rule target=40 --policy policy.csv")
    assert wins("table:policy.csv") == wins("optimal")
    assert wins("stop-if:points >= 15") == wins("threshold:15")
    # A bot and an expression that counts the rolls both roll every die, so they share their dice.
    assert wins(f"bot:{sys.executable} '{ROOT}/docs/examples/bot.py'") == wins("stop-if:points >= 15 and run > 0")
    refused("solve pig 'stop-if:run > 4' optimal", "cannot be solved")


def test_sweeps_and_tournaments_play_pig():
    assert "The best is t=20" in run("sweep pig threshold:{t} threshold:20 --vary t=10,20,40 --games 20k").stderr
    assert len(rows("tournament pig optimal random threshold:20 --games 1k")) == 6


def test_given_dice_are_replayed():
    turns = rows("replay pig threshold:10 threshold:10 --dice '6 5 4 1 3' --format csv")
    assert [(turn["roll"], turn["position"]) for turn in turns] == [("6 5", "11,0"), ("4 1", "11,0"), ("3", "11,0")]
