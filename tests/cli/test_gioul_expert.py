"""Gioul's expert: its ladders, matches, other rules, and what earlier releases stored of it."""
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from program import parse, read, refused, rows, run, standard_error
from released import lay_out

# It writes down each question, and takes the first choice.
SPY = """import sys
for line in sys.stdin:
    with open("asked.txt", "a") as asked:
        asked.write(line)
    print(0, flush=True)
"""

# One play wins most often, and another wins 2 points more often.
GAMBLE = "24:5 22 21 20:2 19 18 17 16 12 7/24:6 23 21:2 20 15 14 12 11 10"
GAMBLE_ROLL = "6-3"


def played(position, roll, strategy="expert", more=""):
    return rows(f"replay gioul {strategy} rear --from '{position}' --dice {roll} --format csv {more}")[0]


def checkers(side):
    return sum(int(entry.split(":")[1]) for entry in side.split() if entry != "-")


def test_the_ladders_that_anybody_can_judge():
    assert played("7 6 5:3 4 3:5 2:4/24:11 3:2 1:2", "2-2")["winner"] == "1"
    assert checkers(played("16 14 12 11 6:2 2:2 1:7/2 1:6", "1-1")["position"].split("/")[0]) == 6
    assert played("24:15/24:15", "5-5")["position"] == "24:11 19:1 14:1 12:1 7:1/24:15"
    wall = played("24:15/24:15", "1-1")["position"].split("/")[0]
    assert {4, 5, 6, 7} <= {int(entry.split(":")[0]) for entry in wall.split()}


def test_a_ladder_is_shown_as_net_moves_that_read_back():
    result = run("advise gioul --roll 3-3 --games 0 --candidates 1")
    shown = result.stderr.split("  1.  ")[1].splitlines()[0]
    best = parse(result.stdout)[0]
    assert len(best["steps"].split()) == 16 and len(shown.split()) <= 6
    given = [row for row in rows("advise gioul --roll 3-3 --games 0 --candidates 1 --play", shown)
             if row["given"] == "true"]
    assert given[0]["position"] == best["position"]


def test_the_score_of_a_match_changes_the_play():
    def best(options):
        return rows(f"advise gioul --from '{GAMBLE}' --roll {GAMBLE_ROLL} --games 0 {options}")[0]

    for_wins, level, behind = best(""), best("--match-to 5 --match-score 4-4"), best("--match-to 5 --match-score 3-4")
    assert level["steps"] == for_wins["steps"] != behind["steps"]
    assert level["match_win_rate"] == for_wins["win_rate"] and behind["goal"] == "match"
    assert float(behind["win_rate"]) < float(for_wins["win_rate"])
    assert float(behind["mean_points"]) > float(for_wins["mean_points"])
    assert best("--match-to 5 --match-score 3-4 --goal wins")["steps"] == for_wins["steps"]


def test_a_match_is_played_for_the_match_and_replays_as_it_was_run():
    line = "gioul {} expert:goal=wins --match-to 3 --matches 40 --games-out {}"
    for strategy, name in (("expert", "usual.csv"), ("expert:goal=match", "match.csv"),
                           ("expert:goal=wins", "wins.csv")):
        run(line.format(strategy, name))
    assert read("usual.csv") == read("match.csv") != read("wins.csv")
    differs = next(ours["index"] for ours, theirs in zip(read("match.csv"), read("wins.csv")) if ours != theirs)
    replay = f"replay gioul expert expert:goal=wins --match-to 3 --index {differs} --format csv"
    endings = [turn for turn in rows(replay)
               if turn["winner"]]
    assert [(turn["winner"], turn["turn"]) for turn in endings] == \
        [(game["winner"], game["turns"]) for game in read("match.csv") if game["index"] == differs]


def test_a_bot_is_told_the_turn_and_its_own_side_of_the_score():
    Path("spy.py").write_text(SPY)
    turns = rows(f"replay gioul spread 'bot:{sys.executable} spy.py' --match-to 7 --format csv")
    asked = [json.loads(line) for line in Path("asked.txt").read_text().splitlines()]
    scores, score = [], [0, 0]
    for ending in (turn for turn in turns if turn["winner"]):
        scores.append(list(score))
        score[2 - int(ending["winner"])] += int(ending["points"])
    assert list(map(list, dict.fromkeys(tuple(question["match_score"]) for question in asked))) == scores
    assert {question["match_to"] for question in asked} == {7} and asked[0]["turn"] == 2
    os.remove("asked.txt")
    run(f"gioul 'bot:{sys.executable} spy.py' rear --from '24:13 18 13/24:14 11' --turn 9 --games 1")
    first = json.loads(Path("asked.txt").read_text().splitlines()[0])
    assert (first["turn"], first["match_to"], first["match_score"]) == (9, 0, [0, 0])


def test_a_person_plays_a_match_to_its_end_and_its_record_is_reviewed_alike():
    result = run("play gioul spread --match-to 5 --match-score 2-2 --seed 3 --record match.csv -o review.csv",
                 input=b"finish\n" * 400)
    assert "Game 2, at" in result.stdout and "the match, " in result.stdout and "of match chance" in result.stdout
    assert rows("review gioul --record match.csv --match-to 5 --match-score 2-2") == read("review.csv")
    refused("review gioul --record match.csv --match-to 5 --match-score 4-4", "the match to 5 is over")


@pytest.mark.parametrize("options, phrase", [
    ("--match-score 1-1", "needs --match-to"), ("--match-to 3 --match-score 3-0", "0 to 2"),
    ("--match-to 3 --match-score 1", "two numbers"), ("--goal match", "needs --match-to")])
def test_a_wrong_match_is_refused(options, phrase):
    refused(f"advise gioul --roll 6-1 {options}", phrase)


def test_under_other_rules_it_learns_and_is_the_same_player_everywhere(tmp_path):
    line = "gioul expert:effort=0.03 spread --rule doubles=plain --rule pass=none --games 60"

    def result(more, cache):
        return run(f"{line} {more}", env={**os.environ, "DICELAB_CACHE": cache})

    first = result("--threads 2", str(tmp_path / "cache"))
    assert "warning" not in first.stderr and len(list((tmp_path / "cache").iterdir())) == 1
    assert result("", str(tmp_path / "cache")).stdout == first.stdout
    assert result("--threads 1 --isa scalar", "off").stdout == first.stdout


def test_a_released_network_gives_the_values_that_it_gave():
    lay_out("1.0", Path())
    advice = rows("advise gioul --rule checkers=2 --network two.net --from '20 9/22 14' --roll 4-2 --games 0")
    assert [row["win_rate"] for row in advice[:2]] == ["0.645763397217", "0.644691467285"]


def test_an_unfinished_run_of_the_earlier_expert_begins_again():
    lay_out("1.1", Path())
    line = "gioul expert spread --games 300"
    shutil.copy("gioul-expert.json", "run.json")
    result = run(line + " --checkpoint run.json")
    assert "better search" in result.stderr and Path("run.json.old").exists()
    assert result.stdout == run(line).stdout


def test_a_bear_off_has_the_value_that_playing_it_out_finds():
    [row] = rows("advise gioul --from '6 5 3 1/6:2 2' --roll 6-4 --candidates 1 --keep-luck --games 20k")
    assert abs(float(row["network_win_rate"]) - float(row["win_rate"])) < 4 * standard_error(row, "win_rate")
    rates = [row["win_rate"] for row in rows("advise gioul --from '5 3:2 2/6 4 2:2' --roll 6-1 --games 0")]
    assert rates == sorted(rates, reverse=True)
