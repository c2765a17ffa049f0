"""--turn, and what is taken for the turn without it."""
import pytest
from program import parse, refused, rows, run

LATE = "--from '6:5 5:5 4:5/6:5 5:5 4:5'"
ADVISE = "advise gul-bara --games 20 --candidates 2"


def test_advice_from_a_late_position_climbs_the_ladder():
    result = run(f"{ADVISE} {LATE} --roll 1-1")
    [best, *_] = parse(result.stdout)
    assert (best["position"].split("/")[0], best["win_rate"]) == ("-", "1.00000000")
    assert "warning" not in result.stderr and "turn" not in best


@pytest.mark.parametrize("command", ["run gul-bara spread rear", "compare gul-bara spread rear", "review gul-bara rear",
                                     "replay gul-bara rear rear", "report gul-bara", "play gul-bara",
                                     "advise gul-bara --roll 4-4", "moves gul-bara --roll 6-1"])
def test_a_position_that_can_arise_early_or_late_needs_its_turn(command):
    refused(command + " --from '24:14 20/24:14 19'", "--turn", "from turn 3 on", "from turn 7 on")


def test_the_start_is_the_first_turn():
    assert {len(row["steps"].split()) for row in rows("moves gul-bara --from 24:15/24:15 --roll 5-5")} == {4}


def test_known_values_of_late_positions():
    assert float(rows("gul-bara spread spread --from 6:8/1:6 --games 100k")[0]["win_rate"]) == \
        pytest.approx(0.266, abs=0.005)
    assert float(rows("solve gul-bara --bear-off 6:15")[0]["mean_rolls"]) == pytest.approx(7.71, abs=0.005)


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
    assert [row["steps"] for row in rows(question)] == [row["steps"] for row in rows(question + " --turn 8")]
    refused(question + " --turn 7", "turn 8 or later")


@pytest.mark.parametrize("command", [
    f"run gul-bara spread expert {LATE} --games 500", f"run gul-bara spread tuned {LATE} --games 5k",
    "solve gul-bara --bear-off 6:15"])
def test_a_late_position_plays_as_with_no_delay(command):
    def figures(line):
        return [{**row, "rules": "", "turn": ""} for row in rows(line)]
    assert figures(command) == figures(command + " --turn 40") == figures(command + " --rule ladder-after=0")
    assert figures(command + " --turn 3") == figures(command + " --rule ladder-after=2 --turn 1") != figures(command)
    assert "--turn" not in run(command).stderr


def test_each_position_of_a_sweep_has_its_own_turn():
    line = "gul-bara expert rear --games 100"
    swept = rows(f"sweep {line} --from {{p}} --vary 'p=24:15/24:15;6:8/1:6;'")
    assert [row["wins"] for row in swept] == [row["wins"] for more in ("24:15/24:15 --turn 1", "6:8/1:6 --turn 7")
                                              for row in rows(f"{line} --from {more}")]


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
