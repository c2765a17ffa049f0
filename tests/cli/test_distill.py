"""`distill`, held against the solver."""
import re
from pathlib import Path

import pytest
from program import ROOT, call, parse, read, refused, rows, run

# Of the three dice on offer, the middle one is the best.
MIDDLE = """rules{ rounds = 2, ties = "share" }
opening = { die = 0 }
function dice(turn) return turn.die == 0 and d(1) or d(2) end
function choices(turn, roll)
  if turn.die == 0 then return { go_on{ die = 1 }, go_on{ die = 2 }, go_on{ die = 3 } } end
  return { stop{ gain = roll[1] + ({ 1, 3, 0 })[turn.die] } }
end
"""


def exact(game, strategy, *opponents):
    return float(rows(f"solve {game}", strategy, *opponents)[0]["win_rate"])


def test_run_for_it_in_four_lines_is_within_half_a_point_of_best_play():
    result = run("distill run-for-it --lines 4 --threads 1")
    found = parse(result.stdout)
    rates = [float(row["win_rate"]) for row in found]
    assert [row["lines"] for row in found] == list("1234") and rates == sorted(rates) and rates[3] >= 0.496
    for row in found:
        assert exact("run-for-it", row["strategy"], "optimal") == float(row["win_rate"])
        assert row["strategy"].count("?") < int(row["lines"])
        assert all(int(number) % 5 == 0 for number in re.findall(r"\d+", row["strategy"]))
    assert len(re.findall(r"^- (If|Otherwise) ", result.stderr, re.MULTILINE)) == 4
    assert run("distill run-for-it --lines 4 --threads 3").stdout == result.stdout


def test_one_line_is_the_best_threshold_against_the_named_opponent():
    game = "pig --rule target=40"
    best = max(float(row["win_rate"]) for row in rows(f"solve {game} 'threshold:{{t}}' threshold:8 --vary t=1..40")
               if row["player"] == "1")
    assert float(rows(f"distill {game} threshold:8 --lines 1")[0]["win_rate"]) == pytest.approx(best, abs=1e-11)


def test_where_there_are_dice_to_keep_the_rule_has_prices():
    found = rows("distill farkle --rule target=1000 --lines 2")
    assert "bust_chance" in found[1]["strategy"]
    assert float(found[1]["win_rate"]) > exact("farkle --rule target=1000", "threshold:300", "optimal")


def test_a_choice_that_no_weight_finds_gets_a_price():
    Path("middle.lua").write_text(MIDDLE)
    rule = rows("distill middle.lua --lines 1")[0]["strategy"]
    assert "(die == " in rule and exact("middle.lua", rule, "optimal") == 0.5
    assert exact("middle.lua", "maximize:die", "optimal") == exact("middle.lua", "maximize:-die", "optimal") == 0


def test_one_who_plays_alone_is_judged_by_turns():
    found = rows("distill run-for-it --players 1 --lines 2")
    assert found[1]["win_rate"] == "" and float(found[1]["mean_turns"]) <= float(found[0]["mean_turns"])
    assert float(found[1]["mean_turns"]) < 1.01 * float(rows("solve run-for-it --players 1")[0]["mean_turns"])


def test_it_is_a_study_with_a_chart():
    Path("study.toml").write_text('[distill.mine]\ngame = "run-for-it"\nlines = 2\nplot = "mine.svg"\n')
    run("experiment study.toml")
    assert read("mine.csv") == rows("distill run-for-it --lines 2")
    assert "Lines in the rule" in Path("mine.svg").read_text()
    call(ROOT / "scripts" / "plot", "mine.csv")


def test_refusals():
    refused("distill chutes-and-ladders --rule target=20", "no choice")
    refused("distill gioul spread rear", "only its opponents")
    refused("distill pig --lines 0", "--lines")


def test_where_the_others_have_a_last_turn_the_rule_may_play_past_the_target():
    game = "pig --rule target=10 --rule ending=last-turn"
    assert float(rows(f"distill {game} --lines 3")[2]["win_rate"]) > exact(game, "threshold:10", "optimal") + 0.05
    longer = run("distill pig --rule target=30 --rule ending=last-turn --lines 1").stderr
    assert "'stop-if:" in longer and "never stop on a score that has already lost" in longer
