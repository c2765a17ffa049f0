"""`review` of strategies."""
import re
from pathlib import Path

import pytest
from program import read, refused, rows, run, standard_error


def cost(mistakes):
    return sum(float(row["cost"]) for row in mistakes)


@pytest.mark.parametrize("game, strategy, opponent", [
    ("run-for-it", "threshold:15", "threshold:10"),
    ("run-for-it --players 3 --rule target=50", "random", "threshold:15"),
    ("run-for-it --from 35,60", "'stop-if:points > lead'", "optimal"),
    ("run-for-it --rule ending=round --rule ties=share", "threshold:10", "threshold:15"),
    ("pig --rule target=30 --rule ending=last-turn", "optimal:goal=points", "threshold:10"),
    ("farkle --rule target=1000 --rule dice=4", "threshold:300", "threshold:350"),
    ("two-dice-pig --rule target=25", "threshold:10", "threshold:20"),
    ("threes --rule ties=share", "maximize:-gain", "optimal:goal=points")])
def test_the_costs_add_up_to_the_gap_to_the_best_response(game, strategy, opponent):
    best = float(rows(f"solve {game} --best-response {opponent}")[0]["win_rate"])
    own = float(rows(f"solve {game} {strategy} {opponent}")[0]["win_rate"])
    assert best - own > 1e-3
    assert cost(rows(f"review {game} {strategy} {opponent} --top 20")) == pytest.approx(best - own, abs=1e-8)


def test_alone_the_costs_are_turns():
    turns = [float(rows(f"solve pig {strategy} --players 1")[0]["mean_turns"])
             for strategy in ("threshold:10", "optimal")]
    assert cost(rows("review pig threshold:10 --players 1")) == pytest.approx(turns[0] - turns[1], abs=1e-7)


def test_the_costliest_mistake_is_one_that_advise_confirms():
    result = run("review run-for-it threshold:15 optimal --top 3 --kinds kinds.csv -o out.csv")
    first, second, _, rest = mistakes = read("out.csv")
    advice = {row["choice"]: row
              for row in rows(f"advise run-for-it --from {first['from']} --points {first['points']}")}
    assert float(first["loss"]) == pytest.approx(float(advice[first["choice"]]["loss"]), abs=1e-9)
    assert advice[first["best"]]["best"] == "true"
    assert float(first["cost"]) > float(second["cost"]) and (rest["from"], rest["kind"]) == ("", "the rest")
    *kinds, whole = read("kinds.csv")
    assert cost(kinds) == pytest.approx(float(whole["cost"])) == pytest.approx(cost(mistakes))
    assert "stops too early when behind by 20 or more: 0.09 percentage points of win rate" in result.stderr


def test_best_play_makes_no_mistake():
    result = run("review run-for-it optimal optimal -o out.csv")
    assert "makes no mistake" in result.stderr and cost(read("out.csv")) == 0


def test_a_bot_is_judged_on_played_games():
    Path("ten.py").write_text("import json, sys\nfor line in sys.stdin:\n"
                              "    print(int(json.loads(line)['points'] < 10), flush=True)\n")
    run("review run-for-it 'bot:python3 ten.py' optimal --games 2k --kinds kinds.csv")
    whole = read("kinds.csv")[-1]
    exact = cost(rows("review run-for-it threshold:10 optimal"))
    assert abs(float(whole["cost"]) - exact) < 4 * standard_error(whole, "cost") < exact / 2


def test_in_gioul_errors_rank_the_strategies_as_a_tournament_does():
    strategies = ["expert", "tuned", "spread", "random", "runner"]
    run("tournament gioul --games 600 --ratings ratings.csv", *strategies)
    assert [row["rank"] for row in read("ratings.csv")] == list("12345")
    errors = []
    for strategy in strategies:
        result = run(f"review gioul {strategy} spread --games 120 --kinds kinds.csv")
        *kinds, whole = read("kinds.csv")
        assert [kind["kind"] for kind in kinds] == ["ordinary rolls", "ladders", "passed numbers", "bearing off"]
        assert float(whole["loss_low"]) < float(whole["loss"]) < float(whole["loss_high"])
        assert len(re.findall("That loses", result.stderr)) == 3
        errors.append(float(whole["loss"]))
    assert errors == sorted(errors)


def test_threads_change_no_byte():
    for line in ("gul-bara spread rear --games 10", "pig threshold:20 threshold:25 --rule target=40"):
        assert run(f"review {line} --threads 1").stdout == run(f"review {line} --threads 3").stdout


def test_refusals():
    refused("review pig", "needs a strategy")
    refused("review pig threshold:20 --network mine.net", "mine.net")
