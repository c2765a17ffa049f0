"""Records as backgammon programs write them: one net move for each checker, and match files in two columns."""
import itertools
import random
from pathlib import Path

import pytest
from program import read, refused, rows, run

CROWDED = "gioul --from '24:2 23 10 9 8 7 6 5 4:2 3 2:2 1/3:5'"
HEADING = " 1 point match\n\n Game 1\n Left : 0                        Right : 0\n"


def review(game, text):
    Path("game.mat").write_text(text)
    return rows(f"review {game} --record game.mat")


def judged(plays):
    return [[row[name] for name in ("game_number", "turn", "player", "roll", "passed", "from", "loss", "luck")]
            for row in plays]


def net_moves(steps, chance):
    """Joins the steps of each checker. `chance` says which checker of a point moves on."""
    moves = []
    for step in steps.split():
        source, target = step.split("/")
        arrived = [move for move in moves if move[1] == source]
        if arrived:
            chance.choice(arrived)[1] = target
        else:
            moves.append([source, target])
    return " ".join("/".join(move) for move in sorted(moves, key=lambda move: -int(move[0])))


def match_file(turns, chance):
    lines = ['; [Site "Home"]', "", " 9 point match"]
    for number, game in itertools.groupby(turns, lambda turn: turn["match_game"]):
        cells = []
        for turn in game:
            cells += [""] * (not cells and turn["player"] == "2")
            cells.append(f"{turn['roll'].replace('-', '')}: {net_moves(turn['steps'], chance)}")
            if turn["received_steps"]:
                cells += [f"passed: {net_moves(turn['received_steps'], chance)}", ""]
        lines += ["", f" Game {number}", f" {'Ann Lee : 0':<32}Ben : 0"]
        for row, (left, right) in enumerate(itertools.zip_longest(cells[::2], cells[1::2], fillvalue=""), 1):
            lines.append(f"{row:3}) {left:<27} {right}".replace("off", "0"))
        lines.append(f"      Wins {turn['points']} points")
    return "\n".join(lines)


def test_a_ladder_may_be_written_with_one_move_for_each_checker():
    [play] = review(CROWDED, "11: 24/2 24/1 23/7 10/3 9/5 8/2 7/4 4/2 2/1\n")
    assert judged([play]) == judged(review(CROWDED, f"11: {play['steps']}\n"))
    assert len(play["steps"].split()) == 24


def test_net_moves_that_no_steps_make_are_refused():
    Path("game.txt").write_text("11: 24/2 24/1 23/7 10/3 9/5 8/2 7/4 4/2 11/10\n")
    refused(f"review {CROWDED} --record game.txt", "line 1", "no legal steps by the numbers 1 1 1 1 2")


@pytest.mark.parametrize("game, strategies", [
    ("gioul", "random random"), ("gioul", "tuned spread"), ("gul-bara", "spread random"),
    ("gioul --rule receiver=skips", "runner spread"), ("gioul --rule ladder-play=most", "random rear")])
def test_a_match_in_two_columns_of_net_moves_is_reviewed_as_its_replay_is(game, strategies):
    run(f"replay {game} {strategies} --match-to 9 --seed 1 --format csv -o game.csv")
    plays = review(game, match_file(read("game.csv"), random.Random(1)))
    assert judged(plays) == judged(rows(f"review {game} --record game.csv"))
    assert {(row["player"], row["strategy"]) for row in plays} == {("1", "Ann Lee"), ("2", "Ben")}


def test_a_game_of_a_match_may_be_given_up():
    plays = review("gioul", HEADING + """\
  1) 61: 24/18 24/23             52: 24/19 24/22
  2)  Doubles => 2                Takes
  3) 21: 24/21                    Doubles => 4
  4)  Drops                       Wins 2 points

 Game 2
 Right : 2                       Left : 0
  1)                             43: 24/17
  2) 31: 24/20
 Right wins 1 point and the match
""")
    assert [(row["game_number"], row["strategy"], row["roll"]) for row in plays] == [
        ("1", "Left", "6-1"), ("1", "Right", "5-2"), ("1", "Left", "2-1"), ("2", "Left", "4-3"), ("2", "Right", "3-1")]


@pytest.mark.parametrize("cells", [
    "  1) 66:                         passed: 20/8 16/4 21: 7/4\n",
    "  1) 66: Cannot Move             passed 6 6 6 6: 20/8 16/4\n  2)                             21: 7/4\n",
    "1)\t66:\n2)\t\t20/8 16/4 21: 7/4\n"])
def test_passed_numbers_stand_in_the_column_of_their_player(cells):
    plays = review("gioul --from '24/7 20 16'", HEADING + cells)
    assert [(row["player"], row["roll"], row["passed"]) for row in plays] == \
        [("1", "6-6", ""), ("2", "", "6 6 6 6"), ("2", "2-1", "")]


def test_forced_passed_numbers_need_no_cell():
    plays = review("gioul --from '24/7 20'", HEADING + "  1) 66:                         21: 7/4\n")
    assert [(row["player"], row["passed"]) for row in plays][1] == ("2", "6 6 6 6")


@pytest.mark.parametrize("text, phrase", [
    (HEADING + "  1) 66:                         21: 7/4\n", "line 5: the numbers 6 6 6 6 were passed"),
    (HEADING + "  1) 21: 24/21\n  2) 21: 21/18\n", "line 6: it is not the turn of"),
    (HEADING + "  1) 71: 24/16\n", "line 5"),
    (HEADING + " Game 2\n  1) 21: 24/21\n", "line 6: the players and their scores must follow"),
    (HEADING + " Game 2\n Left : 0   Other : 0\n", "line 6: the players of the first game are Left and Right"),
    ("  1) 21: 24/21\n" + HEADING, "line 1: this play comes before the first heading"),
    (HEADING, "holds no play")])
def test_a_fault_in_a_match_file_is_refused_with_its_line(text, phrase):
    Path("game.mat").write_text(text)
    refused("review gioul --from '24/7 20 16' --record game.mat", phrase)
