"""`report`, held against the solver and against replays."""
from pathlib import Path

import pytest
from program import game_file, parse, read, refused, rows, run, standard_error


def report(line):
    return {(row["measure"], row["seat"]) if row["seat"] else row["measure"]: row for row in rows("report " + line)}


def assert_near(row, exact):
    assert abs(float(row["value"]) - float(exact)) < 4 * standard_error(row, "value")


def test_rates_and_length_agree_with_the_solver():
    found = report("run-for-it --players 3 --games 60k")
    exact = rows("solve run-for-it --players 3 --first listed")
    for seat, row in enumerate(exact, 1):
        assert_near(found["seat_win_rate", str(seat)], row["win_rate"])
    assert_near(found["turns_mean"], exact[0]["mean_turns"])
    assert_near(found["skill"], rows("solve run-for-it optimal random random")[0]["win_rate"])
    assert [found["best_threshold"][name] for name in ("value", "value_low", "value_high")] == ["15"] * 3
    assert_near(found["best_threshold_win_rate"], rows("solve run-for-it threshold:15 optimal optimal")[0]["win_rate"])
    assert (float(found["tie_rate"]["value"]), found["tie_rate"]["value_low"]) == (0, "")
    assert found["skill"]["strategy"] == "optimal"


def test_level_endings_are_counted_before_they_are_settled():
    rules = "threshold:15 --rule ending=round"
    shared = rows(f"solve run-for-it {rules} --players 2 --rule ties=share --first listed")[0]["tie_rate"]
    assert_near(report(f"run-for-it {rules} --games 40k")["tie_rate"], shared)


def pips(side):
    return sum(int(point) * int(count) for point, count in (entry.split(":") for entry in side.split() if entry != "-"))


@pytest.mark.parametrize("game, strategy", [("run-for-it --rule dice=7", "threshold:15"), ("gioul", "spread")])
def test_the_course_of_the_games_is_that_of_their_replays(game, strategy):
    games, changes, comebacks, busts, lengths = 20, 0, 0, 0, []
    for index in range(1, games + 1):
        turns = rows(f"replay {game} {strategy} {strategy} --first listed --index {index} --format csv")
        scores = [[-pips(side) for side in turn["position"].split("/")] if game == "gioul" else
                  list(map(int, turn["position"].split(","))) for turn in turns]
        leaders = [each.index(max(each)) for each in scores if each[0] != each[1]]
        changes += sum(one != other for one, other in zip(leaders, leaders[1:]))
        half = scores[len(turns) // 2 - 1]
        comebacks += half[int(turns[-1]["winner"]) - 1] < max(half)
        busts += sum(turn.get("banked") == "0" for turn in turns)
        lengths.append(len(turns))
    found = {name: float(row["value"]) for name, row in report(f"{game} {strategy} --games {games}").items()}
    assert (found["lead_changes"], found["comeback_rate"]) == (changes / games, comebacks / games)
    assert (found["turns_p50"], found["turns_p90"]) == (sorted(lengths)[9], sorted(lengths)[17])
    assert found.get("bust_rate", 0) == pytest.approx(busts / sum(lengths), abs=1e-8)


def test_a_decision_is_a_roll_with_two_choices():
    Path("once.lua").write_text("rules{ rounds = 3, ties = 'share' }\nfunction dice() return d(4) end\n"
                                "function choices(turn, roll)\n  if roll[1] == 1 then return { stop{ gain = 1 }, "
                                "stop{ gain = 2 } } end\n  return { stop{ gain = roll[1] } }\nend\n")
    found = report("once.lua --games 10k")
    assert_near(found["decisions"], 6 / 4)
    assert "best_threshold" not in found


def test_variants_are_compared_only_at_one_size_of_table_and_only_where_they_differ():
    measures = "--measures seat_win_rate,minutes_mean"
    clear = run(f"report run-for-it threshold:15 --rule 'ending={{e}}' --vary e=at-once,round --players 2,5 {measures} "
                "--games 20k").stderr
    assert "The fairest is ending round, for every number of players" in clear
    assert "With 5 players, the shortest is ending at-once" in clear
    unclear = run(f"report run-for-it threshold:15 --rule 'target={{t}}' --vary t=99,100 --games 2k {measures}").stderr
    assert unclear.count("much alike") == 2 and "fairest" not in unclear


def test_threads_change_no_byte():
    for line in ("pig --rule target=30 --games 3k", "gul-bara tuned --games 300", "hog --players 1 --games 2k"):
        assert run(f"report {line} --threads 1").stdout == run(f"report {line} --threads 3").stdout


def test_a_report_is_a_study_with_a_chart():
    Path("study.toml").write_text('[defaults]\ngames = 500\n[report.mine]\ngame = "threes"\nplot = "mine.svg"\n')
    run("experiment study.toml")
    assert read("mine.csv") == rows("report threes --games 500")
    assert "Is it fair?" in Path("mine.svg").read_text()


def test_refusals():
    refused("report pig threshold:20 threshold:25", "one strategy")
    refused("report pig --rule 'target={value}' --vary value=10,20", "'value' is a result column")
    refused("report pig --rule 'target={t}' --vary t=1..201", "the limit is 200")
    refused("report pig --measures turns_men", "turns_mean")
    refused("report gioul spread --measures head_start", "none of these measures")
    refused("report gioul --players 3", "--players")


def test_from_a_position_the_first_listed_always_starts():
    result = run("report run-for-it random --from 60,30 --games 5k")
    assert "where equals win 50%" not in result.stderr and "head_start" not in result.stdout
    found = report("run-for-it --rule rounds=3 --from 10,0 --games 5k")
    assert_near(found["skill"], rows("solve run-for-it optimal random --rule rounds=3 --from 10,0")[0]["win_rate"])


def test_one_game_shows_nothing():
    assert "Is it fair? Too few games to tell" in run("report run-for-it --games 1").stderr


def test_each_variant_has_its_own_player():
    line = f"report {game_file('risk.lua')} --rule rounds=1 --games 20k"
    result = run(line + " --players {n} --vary n=2,5")
    found = parse(result.stdout)
    two = [{name: row[name] for name in row if name != "n"} for row in found if row["n"] == "2"]
    assert two == rows(line)
    assert_near(two[0], rows("solve risk.lua --rule rounds=1 --first listed")[0]["win_rate"])
    five = [row for row in found if row["n"] == "5" and row["measure"] == "seat_win_rate"]
    assert {row["strategy"] for row in five} == {"expert"}
    # The last seat knows what it has to beat.
    assert float(five[4]["value_low"]) > float(five[0]["value_high"]) + 0.05


def test_no_threshold_is_reported_that_rests_on_the_order_of_the_choices():
    assert "best_threshold" not in report(f"{game_file('three-rolls.lua')} --games 1k")
    assert "best_threshold" in report("farkle threshold:300 --rule target=1000 --games 1k")


def test_scores_are_compared_only_after_whole_rounds():
    assert not {"comeback_rate", "lead_changes", "bust_rate"} & set(report("threes --games 1k"))
    Path("coin.lua").write_text("rules{ rounds = 2, ties = 'share' } function dice() return d(2) end\n"
                                "function choices(turn, roll) return { stop{ gain = roll[1] } } end\n")
    found = report("coin.lua --games 20k")
    # Who is behind after the first round can at best draw level, which happens in one game of eight.
    assert_near(found["comeback_rate"], 1 / 8)
    assert float(found["lead_changes"]["value"]) == 0


def test_head_starts_are_the_most_even_of_all():
    found = report("run-for-it --players 3 --rule target=60 --measures head_start,head_start_gap")

    def gap(scores):
        solved = rows(f"solve run-for-it --players 3 --rule target=60 --from {scores}")
        rates = [float(row["win_rate"]) for row in solved]
        return max(rates) - min(rates)
    gaps = {f"0,{second},{third}": gap(f"0,{second},{third}") for second in (0, 5, 10, 15) for third in (0, 5, 10, 15)}
    best = min(gaps, key=gaps.get)
    assert ",".join(f"{float(found['head_start', seat]['value']):.0f}" for seat in "123") == best != "0,0,0"
    assert float(found["head_start_gap"]["value"]) == pytest.approx(gaps[best], abs=1e-9) and len(found) == 4


def test_minutes_come_from_the_rolls_and_the_decisions():
    Path("once.lua").write_text("rules{ rounds = 3, ties = 'share' }\nfunction dice() return d(4) end\n"
                                "function choices(turn, roll) return { stop{ gain = 1 }, stop{ gain = 2 } } end\n")
    result = run("report once.lua --games 100 --seconds-a-roll 20 --seconds-a-decision 10 "
                 "--measures rolls_mean,minutes_mean")
    assert [(row["measure"], float(row["value"])) for row in parse(result.stdout)] == \
        [("rolls_mean", 6), ("minutes_mean", 3)]
    assert "About 3 minutes" in result.stderr and "20 seconds a roll and 10 a decision" in result.stderr


def test_verdicts_go_by_size_and_depth_by_the_simple_rule():
    Path("plain.lua").write_text("rules{ target = 30 } function dice() return d(6) end\n"
                                 "function choices(turn, roll)\n"
                                 "  return { stop{ gain = roll[1] }, stop{ gain = 0 } }\nend\n")
    result = run("report plain.lua --games 20k")
    found = {row["measure"]: float(row["value"]) for row in parse(result.stdout)}
    assert found["skill"] > 0.9 and found["simple_rule_win_rate"] == pytest.approx(0.5)
    assert "Little depth" in result.stderr
    assert "Nearly even" in run("report run-for-it --rule ending=round --measures seat_win_rate").stderr
    assert "Unfair" in run("report plain.lua --rule target=6 --measures seat_win_rate").stderr


def test_the_leader_who_is_never_caught_always_wins():
    Path("first.lua").write_text("rules{ target = 10 } function dice() return d(1) end\n"
                                 "function choices(turn, roll) return { stop{ gain = 1 } } end\n")
    run("report first.lua --games 10 --distribution course.csv")
    shares = {(row["measure"], row["value"]): float(row["share_of_games"]) for row in read("course.csv")}
    assert shares["turns", "19"] == shares["margin", "1"] == shares["leader_wins", "50"] == 1


def test_there_is_no_verdict_on_leads_where_nobody_leads():
    assert "Does it stay exciting?\n" in run("report ur --rule pieces=1 --measures comeback_rate --games 500").stderr
