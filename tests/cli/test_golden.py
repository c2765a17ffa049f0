import math

import pytest
from program import golden, rows, rule_options, standard_error


def test_every_known_move():
    for case in golden("gioul_moves.csv"):
        found = rows(f"moves gioul --from '{case['from']}' --roll {case['roll']} {rule_options(case['rules'])}")
        assert len(found) == int(case["plays"]), case
        assert {row["position"].split("/")[0] + "|" + row["unused"] for row in found} == set(case["endings"].split(";"))


def test_every_known_game():
    for case in golden("gioul_games.csv"):
        last = rows(f"replay gioul {case['first']} {case['second']} --dice '{case['dice']}' --format csv "
                    + rule_options(case["rules"]))[-1]
        assert [last[key] for key in ("winner", "points", "turn", "position")] == \
            [case[key] for key in ("winner", "points", "turns", "position")], case


@pytest.mark.parametrize("case", golden("gioul_rates.csv"))
def test_gioul_rates(case):
    first, second = rows(f"gioul {case['first']} {case['second']} --games 400k")
    for row, column, known, known_error in ((first, "win_rate", "win_rate", 0.0004),
                                            (first, "mean_points", "mean_points", 0.0007),
                                            (second, "mean_points", "opponent_mean_points", 0.0007),
                                            (first, "mean_turns", "mean_turns", 0.02)):
        assert abs(float(row[column]) - float(case[known])) < 4 * math.hypot(standard_error(row, column), known_error)


@pytest.mark.parametrize("case", golden("run_for_it_exact.csv"))
def test_run_for_it_solved(case):
    row = rows(f"solve run-for-it {case['strategies']} --first {case['first']} {rule_options(case['rules'])}")[0]
    for column, tolerance in (("win_rate", 1e-9), ("mean_points", 1e-7), ("mean_turns", 1e-7)):
        assert float(row[column]) == pytest.approx(float(case[column]), abs=tolerance)


@pytest.mark.parametrize("case", golden("run_for_it_exact.csv"))
def test_run_for_it_rates(case):
    row = rows(f"run-for-it {case['strategies']} --first {case['first']} --games 10M {rule_options(case['rules'])}")[0]
    for column in ("win_rate", "mean_points", "mean_turns"):
        assert abs(float(row[column]) - float(case[column])) < 4 * standard_error(row, column)


def test_the_example_turn_scores_20():
    [turn] = rows("replay run-for-it threshold:20 threshold:10 --dice '1-2-3-5-5-6 1-3-4' --format csv")
    assert (turn["position"], turn["winner"]) == ("20,0", "")
