"""--turn, and what is taken for the turn without it."""
import pytest
from program import parse, refused, rows, run

LATE = "--from '6:5 5:5 4:5/6:5 5:5 4:5'"
ADVISE = "advise gul-bara --games 20 --candidates 2"


def test_advice_takes_the_earliest_turn_and_says_so():
    result = run(f"{ADVISE} {LATE} --roll 1-1")
    [best, *_] = parse(result.stdout)
    assert (best["position"].split("/")[0], best["win_rate"]) == ("-", "1.00000000")
    assert "turn 13" in result.stderr and "turn" not in best


@pytest.mark.parametrize("turn, climbs", [(1, False), (6, False), (7, True)])
def test_the_ladder_begins_with_the_fourth_roll_of_the_starter(turn, climbs):
    [advised, *_] = rows(f"{ADVISE} {LATE} --roll 1-1 --turn {turn}")
    assert (len(advised["steps"].split()) > 4, advised["turn"]) == (climbs, str(turn))
    assert {len(row["steps"].split()) for row in rows(f"moves gul-bara {LATE} --roll 5-5 --turn {turn}")} == \
        {8 if climbs else 4}
    [played] = rows(f"replay gul-bara rear rear {LATE} --dice 5-5 --turn {turn} --format csv")
    assert (len(played["steps"].split()), played["turn"]) == (8 if climbs else 4, str(turn))


def test_a_passed_ladder_tells_the_turn():
    question = f"{ADVISE} --from '24:14 18/24:13 18 13' --passed '6 6'"
    assert "turn 8" in run(question).stderr
    refused(question + " --turn 7", "turn 8 or later")


@pytest.mark.parametrize("command", [
    f"run gul-bara spread expert {LATE} --games 500", f"run gul-bara spread tuned {LATE} --games 5k",
    "solve gul-bara optimal rear --rule checkers=1 --from 14/9", "solve gul-bara --bear-off 6:15"])
def test_a_late_turn_plays_as_no_delay_and_no_turn_warns(command):
    def figures(line):
        return [{**row, "rules": "", "turn": ""} for row in rows(line)]
    assert figures(command + " --turn 40") == figures(command + " --rule ladder-after=0") != figures(command)
    assert figures(command + " --turn 3") == figures(command + " --rule ladder-after=2")
    assert figures(command + " --turn 1") == figures(command)
    assert "--turn" in run(command).stderr
    assert "--turn" not in run(command + " --turn 1").stderr + run(command + " --rule ladder-after=0").stderr


def test_a_turn_can_be_swept_and_is_part_of_the_plan():
    line = f"sweep gul-bara spread rear {LATE} --games 10 --turn {{n}} --vary n=1,9"
    assert [list(row.items())[-3:] for row in rows(line)][-1] == [("turn", "9"), ("role", "rear"), ("n", "9")]
    refused(line.replace("{n} --vary n", "{turn} --vary turn"), "result column")
    line = f"gul-bara spread rear {LATE} --games 10 --checkpoint c.json"
    assert run(line + " --turn 9 --manifest m.json").stdout == run("merge m.json").stdout
    refused(line, "turn 9")


def test_a_turn_needs_a_position():
    refused("gul-bara spread rear --turn 9", "--from")
    refused(f"gul-bara spread rear {LATE} --turn 0", "--turn")
