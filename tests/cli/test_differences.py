"""`compare --against`, `sweep --differences` and `tournament --equilibrium`."""
from pathlib import Path

import pytest
from program import ROOT, call, parse, read, refused, rows, run, standard_error

AGAINST = "compare run-for-it optimal threshold:15 --against threshold:10 threshold:20"
SWEEP = "sweep run-for-it 'threshold:{t}' optimal --vary t=5,10,11,15,20 --games 40k"

# Each die beats the next five times in nine. The opponent's is unknown when one is picked, since nobody looks.
CIRCLE = """
rules{ rounds = 1, ties = "share" }
opening = { die = 0 }
local DICE = { die{ 2, 4, 9 }, die{ 1, 6, 8 }, die{ 3, 5, 7 }, die{ 1, 2, 3 } }
function dice(turn) return turn.die == 0 and d(1) or DICE[turn.die] end
function choices(turn, roll)
  if turn.die > 0 then return { stop{ gain = roll[1] } } end
  return { go_on{ die = 1 }, go_on{ die = 2 }, go_on{ die = 3 }, go_on{ die = 4 } }
end
"""
PICKERS = [f"{name}=maximize:die == {number}" for number, name in enumerate(("red", "green", "blue", "poor"), 1)]


def test_against_reports_both_tables_on_the_same_games():
    found = rows(AGAINST)
    assert [row["strategy"] for row in found] == [name for first in ("optimal", "threshold:15")
                                                  for name in (first, "threshold:10", "threshold:20")]
    assert {(row["games"], row["verdict"], row["difference"]) for row in found} == \
        {(found[0]["games"], "better", found[0]["difference"])}
    assert float(found[0]["difference"]) == \
        pytest.approx(float(found[0]["win_rate"]) - float(found[3]["win_rate"]), abs=2e-8)
    alone = rows(f"run-for-it threshold:15 threshold:10 threshold:20 --games {found[0]['games']}")
    assert alone[0]["wins"] == found[3]["wins"]


def test_a_verdict_is_explained_beside_an_interval_that_reaches_zero():
    line = "compare farkle threshold:300 threshold:350 --against threshold:500 --players 4"
    for options, reaches_zero in (("", True), ("--alpha 0.001", False)):
        result = run(f"{line} {options}")
        assert result.stderr.startswith("Against 3 of threshold:500:")
        assert (float(parse(result.stdout)[0]["difference_low"]) <= 0) == reaches_zero
        assert ("can still reach 0" in result.stderr) == reaches_zero


def test_against_resumes_and_ignores_threads():
    run(AGAINST + " --games 300 --checkpoint c.json", code=4)
    assert run(AGAINST + " --checkpoint c.json --threads 3").stdout == run(AGAINST + " --threads 1").stdout


def test_against_in_points_and_in_matches():
    found = rows("compare gioul spread rear --against runner --metric points --margin 0.05")
    assert float(found[0]["difference"]) == \
        pytest.approx(float(found[0]["net_points"]) - float(found[2]["net_points"]), abs=2e-8)
    found = rows("compare gioul rear spread --against runner --match-to 3", code=3)
    assert float(found[0]["difference"]) == \
        pytest.approx(float(found[0]["match_win_rate"]) - float(found[2]["match_win_rate"]), abs=2e-8)


def test_differences_are_surer_than_independent_results():
    result = run(SWEEP + " --differences gaps.csv -o out.csv")
    gaps, rates = read("gaps.csv"), read("out.csv")[::2]
    assert [row["distinct"] for row in gaps] == ["true", "true", "false", "false", "true"]
    assert "on the same dice" in result.stderr
    assert Path("out.csv").read_text() == run(SWEEP).stdout
    # 11 plays as 15 does, so only the allowance for unseen differences is left.
    assert standard_error(gaps[3], "difference") < standard_error(rates[3], "win_rate") / 10


def test_shards_give_the_same_differences():
    run(SWEEP + " --differences whole.csv")
    for shard in (1, 2):
        run(SWEEP + f" --shard {shard}/2 -o {shard}.json")
    run("merge 1.json 2.json --differences merged.csv")
    assert Path("merged.csv").read_text() == Path("whole.csv").read_text()


@pytest.mark.parametrize("players", [2, 3])
def test_dice_that_beat_each_other_in_a_circle_are_mixed(players):
    Path("circle.lua").write_text(CIRCLE)
    result = run(f"tournament circle.lua --players {players} --games 300k --equilibrium mix.csv", *PICKERS)
    mix = read("mix.csv")
    shares = [float(row["share"]) for row in mix]
    assert sum(shares) == pytest.approx(1) and shares[3] == 0
    assert max(float(row["win_rate"]) for row in mix) == pytest.approx(1 / players, abs=1e-5)
    if players == 2:
        assert shares[:3] == pytest.approx([1 / 3] * 3, abs=0.02)
        assert "a mix" in result.stderr
    exact = {}
    run("solve circle.lua '{a}' '{b}' " + "'{c}' " * (players - 2) + "-o exact.csv",
        *(word for name in "abc"[:players] for word in ("--vary", f"{name}={';'.join(PICKERS)}")))
    weights = dict(zip(PICKERS, shares))
    for row in read("exact.csv")[::players]:
        exact[row["strategy"]] = exact.get(row["strategy"], 0) + \
            float(row["win_rate"]) * weights[row["b"]] * weights.get(row.get("c"), 1)
    for row in mix:
        assert abs(float(row["win_rate"]) - exact[row["strategy"]]) <= \
            (4 * standard_error(row, "win_rate") if row["win_rate_low"] else 1e-9)


def test_one_threshold_is_best_among_copies_of_itself():
    result = run("tournament run-for-it threshold:10 threshold:15 --players 3 --games 100k --equilibrium mix.csv")
    assert [float(row["share"]) for row in read("mix.csv")] == [0, 1]
    assert "settle on threshold:15" in result.stderr and "gains nothing" in result.stderr


def test_refusals():
    refused("compare pig threshold:20 --against threshold:25 random", "2 strategies before --against")
    refused("sweep pig random random --rule 'target={t}' --vary t=10,20 --differences d.csv", "{name} in a strategy")
    refused("sweep pig 'threshold:{distinct}' random --vary distinct=10,20 --differences d.csv", "column")
    refused("tournament pig random threshold:9 --gauntlet --equilibrium e.csv", "--gauntlet")
    refused("sweep pig 'threshold:{t}' --players 2 --vary t=10,20 --differences d.csv", "in every seat")


def test_the_chart_of_a_comparison_against_others_gives_the_difference():
    run(AGAINST + " -o out.csv")
    call(ROOT / "scripts" / "plot", "out.csv", "-o", "out.svg")
    assert "verdict: better; difference 0.0" in Path("out.svg").read_text()
