"""The exact figures of docs/run-for-it.md, read from the page and held against the solver."""
import re
from collections import Counter

import pytest
from program import ROOT, read, rows, run

PAGE = (ROOT / "docs" / "run-for-it.md").read_text()


def cells(heading):
    """The rest of each table row that begins with this cell."""
    return [row.replace("**", "").split(" | ") for row in re.findall(rf"^\| {heading} \| (.*) \|$", PAGE, re.MULTILINE)]


def solved(*words):
    return rows("solve run-for-it", *words)[0]


def wins(*words):
    return 100 * float(solved(*words)["win_rate"])


def rounded_like(figure, value):
    return f"{value:.{len(figure.rstrip('%').partition('.')[2])}f}" + "%" * figure.endswith("%")


def test_thresholds():
    [thresholds], [points], [rates] = cells("stop at"), cells("points a turn"), cells("wins against `threshold:15`")
    for threshold, a_turn, rate in zip(thresholds, points, rates, strict=True):
        exact = solved(f"threshold:{threshold}", "threshold:15")
        assert a_turn == rounded_like(a_turn, float(exact["points_per_turn"]))
        assert rate == rounded_like(rate, 100 * float(exact["win_rate"]))


@pytest.mark.parametrize("threshold", [10, 15, 20])
def test_tables_of_up_to_four(threshold):
    [rates] = cells(f"stop at {threshold}")
    for players, rate in zip((2, 3, 4), rates):
        assert rate == rounded_like(rate, wins(f"threshold:{threshold}", "threshold:15", "--players", players))


def test_ten_overtakes_fifteen_at_a_target_of_115():
    def ten_wins(target):
        return wins("threshold:10", "threshold:15", "--rule", f"target={target}")
    assert [target for target in range(15, 205, 5) if ten_wins(target) > 50] == list(range(115, 205, 5))
    [targets], [rates] = cells("target"), cells("10 wins against 15")
    assert "115" in targets
    for target, rate in zip(targets, rates, strict=True):
        assert rate == rounded_like(rate, ten_wins(target))


def test_the_map_stops_mostly_at_ten_until_ten_behind():
    run("solve run-for-it --policy policy.csv")
    least = {}
    for row in read("policy.csv"):
        if row["action"] == "stop":
            least.setdefault((int(row["score"]), int(row["opponent"])), int(row["points"]))

    def at(lead):
        return Counter(points for (score, opponent), points in least.items() if score - opponent == lead)
    assert [at(lead) for lead in (0, -5, -10, -15)] == [{10: 14, 15: 2}, {10: 13, 15: 3}, {10: 7, 15: 9},
                                                        {10: 1, 15: 14}]
    assert not [scores for scores in least if min(scores) >= 80]


def test_rules_of_thumb():
    rates = dict(re.findall(r"^\| `(.*)` \| (\S+%) \|$", PAGE, re.MULTILINE))
    assert rates["stop-if:points >= (lead >= 0 ? 10 : 15)"] == "48.9%"
    for strategy, rate in rates.items():
        assert rate == rounded_like(rate, wins(strategy, "optimal"))


def test_going_first():
    section = PAGE.partition("## Going first")[2]
    rates = [wins("optimal", "optimal", "--from", f"0,{head}") for head in (0, 5, 10)]
    rates += [wins("threshold:15", "--players", players, "--first", "listed") for players in (3, 4)]
    assert re.findall(r"[\d.]+%", section)[:5] == [f"{rate:.1f}%" for rate in rates]


def test_what_a_threshold_gets_wrong():
    run("review run-for-it threshold:15 optimal --kinds kinds.csv")
    for kind in read("kinds.csv")[:4]:
        [[cost]] = cells(kind["kind"])
        assert cost == rounded_like(cost, 100 * float(kind["cost"]))
