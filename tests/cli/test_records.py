"""`review --record`, and plays as people write them."""
import re
from pathlib import Path

import pytest
from program import ROOT, call, read, refused, rows, run

TYPED = (ROOT / "docs" / "examples" / "game.txt").read_text()


def review(game, text, encoding="utf-8"):
    Path("game.txt").write_bytes(text.encode(encoding))
    return rows(f"review {game} --record game.txt")


def judged(plays):
    return [[row[name] for name in ("turn", "player", "from", "loss", "luck")] for row in plays]


@pytest.mark.parametrize("game, strategies, more", [
    ("gioul", "random spread", "--index 2"), ("gul-bara", "rear tuned", "--match-to 3"),
    ("gioul --rule ladder-play=most --from '24:5 9/12:6'", "runner random", ""),
    ("run-for-it", "threshold:10 random optimal", "--index 3"), ("pig", "threshold:10 threshold:25", ""),
    ("run-for-it --rule dice=7 --rule ending=round", "random random", ""), ("hog", "random random", ""),
    ("farkle --rule target=1500", "random threshold:300", ""), ("shut-the-box --rule ties=share", "random random", ""),
    ("zombie-dice --rule target=5 --rule ending=at-once", "random threshold:1", "")])
def test_a_replay_is_a_record(game, strategies, more):
    run(f"replay {game} {strategies} {more} --format csv -o game.csv")
    run(f"review {game} --record game.csv -o review.csv")
    plays, turns = read("review.csv"), read("game.csv")
    assert len({(row["game_number"], row["turn"]) for row in plays}) == len(turns)
    assert any(float(row["loss"]) > 0 for row in plays)
    assert all((row["blunder"] == "true") == (float(row["loss"]) >= 0.05) for row in plays)
    assert not any(float(row["loss"]) > 1e-9 for row in plays if row["strategy"] == "optimal")


def test_errors_and_luck_account_for_the_result():
    run("replay run-for-it random threshold:20 --seed 5 --format csv -o game.csv")
    swing = sum((float(row["luck"]) - float(row["loss"])) * (1 if row["player"] == "1" else -1)
                for row in rows("review run-for-it --record game.csv"))
    at_start = float(rows("solve run-for-it --first listed")[0]["win_rate"])
    assert at_start + swing == pytest.approx(read("game.csv")[-1]["winner"] == "1", abs=1e-6)


@pytest.mark.parametrize("change, encoding", [
    (lambda text: text.replace("\n", "\r\n"), "utf-16"), (lambda text: text.replace(" ", "\xa0"), "cp1252"),
    (lambda text: re.sub(r"\d\. \w+: (\d)-(\d)", r"\1\2:", text), "utf-8"),
    (lambda text: re.sub(r"\d\. \w+: (\d)-(\d)", r"\1 , \2:", text), "utf-8"),
    (lambda text: re.sub(r"(\w): (\d)-(\d)", r"\1 \2\3", text), "utf-8"),
    (lambda text: re.sub(r"(\d)\. \w+:", lambda found: f"{2 - int(found[1]) % 2}:", text), "utf-8"),
    (lambda text: "# columns: turn, roll, play\n" + text.replace("\n", " # next, roll, play\n"), "utf-8"),
    (lambda text: text.replace("/", "-").replace("(", " x").replace(")", ","), "utf-8-sig"),
    (lambda text: re.sub(r"(?m)^(.+)$", r'"\1",,', text.replace("-", "\u2013")), "utf-8"),
    (lambda text: "Player;Roll;Play\n" + re.sub(r"\d\. (\w+): (\S+) ", r"\1;\2;", text.partition("\n")[2]), "utf-8")])
def test_a_typed_game_is_read_however_it_was_saved(change, encoding):
    assert judged(review("gioul", change(TYPED), encoding)) == judged(review("gioul", TYPED))


def test_a_typed_turn_game():
    plays = review("run-for-it", "Ann: 1 2 3 5 5 6 stop\nBo: 1-1-4-4-5-6: roll\n3-3-4-5-6\n223456 bust\n")
    assert [(row["player"], row["strategy"], row["choice"]) for row in plays] == \
        [("1", "Ann", "stop"), ("2", "Bo", "roll"), ("2", "Bo", "bust"), ("1", "Ann", "bust")]
    run("review run-for-it --record game.txt -o out.csv")
    call(ROOT / "scripts" / "plot", "out.csv")


@pytest.mark.parametrize("game, lines", [
    ("run-for-it", [(1, "1 2 3 5 5 6 stop"), (2, "1-1-4-4-5-6: roll"), (2, "33456")]),
    ("pig", [(1, "2: roll"), (1, "1:"), (2, "2 roll"), (2, "6: stop")])])
def test_players_may_be_numbered_in_a_turn_game(game, lines):
    plays = review(game, "".join(f"{player}: {play}\n" for player, play in lines))
    assert [int(row["player"]) for row in plays] == [player for player, _ in lines]
    assert plays == review(game, "".join(f"{play}\n" for _, play in lines))


def test_passed_numbers_have_a_line_of_their_own():
    game, blocked = "gioul --from '24/7 20 16'", "6-6 cannot move\n"
    plays = review(game, blocked + "passed 6 6 6 6: 20/8 16/4\n2-1 7/4\n")
    assert [(row["player"], row["roll"], row["passed"]) for row in plays] == \
        [("1", "6-6", ""), ("2", "", "6 6 6 6"), ("2", "2-1", "")]
    Path("game.txt").write_text(blocked + "2-1 7/4\n")
    refused(f"review {game} --record game.txt", "line 2", "their play is missing")


@pytest.mark.parametrize("position, roll, steps, rule", [
    ("24:15/7 24:14", "6-1", "24/18 24/23", "point 18 is blocked"),
    ("24:15/24:15", "6-1", "24/18", "the 1 still can"),
    ("24:15/24:15", "6-1", "13/7 24/23", "no checker on point 13"),
    ("24:15/24:15", "6-1", "24/18(2)", "take 12 pips, and the numbers 6 1 have only 7"),
    ("3:3/5:15", "6-5", "3/off(3)", "no number is left"),
    ("24:15/24:15", "6-1", "1/7 1/2", "the wrong way"),
    ("24:15/24:15", "5-5", "24/18 24/18", "played in that order"),
    ("24:15/24:15", "5-5", "24/19(3) 24/18", "24/18 does not fit the numbers that are left, 5 6"),
    ("6:2/6", "2-1", "6/off", "no number is left for 6/off"),
    ("24:15/24:15", "6-6", "2x24/18", "'2x24/18' is no move"),
    ("13 3/5:15", "3-1", "3/off 13/12", "until all are home"),
    ("5 2/5:15", "6-1", "2/off 5/4", "no checker is on a higher one"),
    ("24/8", "6-1", "24/23", "it must be the higher")])
def test_an_illegal_play_is_refused_with_its_line_and_its_rule(position, roll, steps, rule):
    Path("game.txt").write_text(f"# A note\n\n{roll}: {steps}\n")
    refused(f"review gioul --from '{position}' --record game.txt", "game.txt, line 3", rule)
    refused(f"advise gioul --from '{position}' --roll {roll} --play '{steps}'", rule)


def test_other_faults_of_a_record():
    for game, text, phrase in (("gioul", "X: 6-1 24/17\nX: 6-1 24/17", "line 2: it is not the turn of 'X'"),
                               ("gioul", "My game\n", "A note begins with #"), ("gioul", "# Nothing\n", "no play"),
                               ("pig --players 1", "O: 3 roll", "no player 2 among 1"),
                               ("run-for-it", "1-2-3 stop", "no roll of the 6 dice"),
                               ("run-for-it", "1-2-3-5-5-6", "a choice is missing")):
        Path("game.txt").write_text(text)
        refused(f"review {game} --record game.txt", phrase)
    run("replay run-for-it threshold:5 random --from 10,20 --format csv -o game.csv")
    refused("review run-for-it --record game.csv", "--from that the game was played with")


def test_loaded_dice_are_found_and_fair_ones_are_not():
    Path("game.txt").write_text("6 roll\n6 stop\n1\n" * 8)
    assert "do not look fair: in 24 rolls, 6s came 16 times, where 4.0" in run("review pig --record game.txt").stderr
    alarms = 0
    for seed in range(40):
        run(f"replay run-for-it random random --rule target=60 --seed {seed} --format csv -o game.csv")
        alarms += "not look fair" in run("review run-for-it --rule target=60 --record game.csv").stderr
    assert alarms <= 1
