"""The learned player of turn games. Most tests learn for a small share of the usual work."""
import signal
from pathlib import Path

import pytest
from program import game_file, read, refused, rows, run, standard_error, start, wait_until_busy

SMALL_UR = "ur --rule pieces=2"


@pytest.mark.parametrize("game, effort, least", [
    ("run-for-it", 0.05, 0.498), ("pig --rule target=50", 0.05, 0.495), ("risk.lua --rule rounds=1", 0.05, 0.495),
    ("risk.lua --rule target=20 --rule ending=last-turn", 0.05, 0.495),
    ("run-for-it --rule target=50 --rule overshoot=bust", 0.05, 0.495), (SMALL_UR, 0.05, 0.49),
    ("zilch --rule target=1000", 0.05, 0.48),
    ("cant-stop --rule sides=2 --rule shortest=3 --rule target=2", 0.03, 0.48)])
def test_it_comes_near_to_best_play(game, effort, least):
    game_file("risk.lua")
    assert least < float(rows(f"solve {game} expert:effort={effort} optimal")[0]["win_rate"]) <= 0.5 + 1e-9


def test_it_heeds_its_seat_and_the_last_round():
    game_file("pearls.lua")
    line = "solve pearls.lua --rule target=12 --players 3 --first listed"
    for learned, best in zip(rows(line, "expert:effort=0.1"), rows(line), strict=True):
        assert float(learned["win_rate"]) == pytest.approx(float(best["win_rate"]), abs=0.01)


@pytest.mark.parametrize("game", ["farkle --rule target=2000 --players 3", "cant-stop --players 2",
                                  "yahtzee --rule rounds=2 --rule upper-bonus=0 --players 2"])
def test_the_bytes_rest_on_neither_the_machine_nor_the_cache(game, tmp_path, monkeypatch):
    line = f"{game} expert:effort=0.01 --games 60"
    monkeypatch.setenv("DICELAB_CACHE", str(tmp_path / "cache"))
    first = run(line, "--threads", 1)
    again = run(line, "--threads", 3)
    monkeypatch.setenv("DICELAB_CACHE", "off")
    assert first.stdout == again.stdout == run(line, "--threads", 3, "--isa", "scalar").stdout
    assert "On fresh dice it won" in again.stderr


def test_the_summary_names_the_yardsticks():
    summary = run("pig expert:effort=0.02 random --games 10").stderr
    assert "against threshold:2" in summary and "against optimal:goal=points" in summary


def test_the_levels_rise():
    rates = [float(rows(f"pig expert:effort=0.02,level={level} threshold:20 --games 4k")[0]["win_rate"])
             for level in range(1, 6)]
    assert all(lower + 0.02 < higher for lower, higher in zip(rates, rates[1:]))
    refused("solve pig expert:effort=0.02,level=3 optimal", "cannot be solved")


def test_one_who_plays_alone_has_the_solution_where_it_is_quick():
    assert rows("solve pig expert --players 1")[0]["mean_turns"] == rows("solve pig --players 1")[0]["mean_turns"]


def test_sixteen_can_play():
    [mine, *_] = rows("run-for-it expert:effort=0.05 threshold:10 --players 16 --games 8k")
    assert float(mine["win_rate_low"]) > 1 / 16


def test_a_turn_without_a_bound_is_played_by_steps():
    Path("safe.lua").write_text("""
        rules{ rounds = 1, ties = "share" }
        opening = { safe = 0 }
        function dice(turn) return d(6) end
        function choices(turn, roll)
          if turn.safe == 1 then return { stop{}, go_on{ gain = 1 } } end
          if roll[1] == 1 then return {} end
          return { stop{ gain = roll[1] }, go_on{ gain = roll[1], safe = roll[1] // 6 } }
        end""")
    refused("solve safe.lua", "no bound")
    assert float(rows("safe.lua expert:effort=0.01 random --games 200")[0]["win_rate"]) > 0.5


def test_a_large_game_is_reported_advised_reviewed_and_played():
    game = "run-for-it --players 6"
    report = rows(f"report {game} --games 300")
    assert {row["strategy"] for row in report} == {"expert"}
    assert len([row for row in report if row["measure"] == "seat_win_rate"]) == 6

    advice = run("advise run-for-it --from 20,35,0,50,15,40 --run 1 --games 300")
    assert "is: roll" in advice.stderr and "estimates" in advice.stderr and "exact" not in advice.stderr

    review = run(f"review {game} threshold:30 --games 120 --kinds kinds.csv")
    assert "of expert" in review.stderr and "the learned player" in review.stderr
    assert float(read("kinds.csv")[-1]["cost_low"]) > 0.05

    played = run(f"play {game} --seed 1", input=b"hint\n" + b"finish\n" * 100).stdout
    assert "(expert)" in played and "between experts" in played and "the figures are estimates" in played


@pytest.mark.parametrize("game, question, column", [
    ("pig --rule target=30", "--from 10,20 --points 8", "win_chance"),
    ("pig --rule target=30 --players 3", "--from 10,20,5 --points 8", "win_chance"),
    ("pig --rule target=30 --players 1", "--points 8", "mean_turns"),
    ("threes --players 1", "--roll 1-2-3-5-6", "mean_points"),
    (SMALL_UR, "--from '0 waiting=1 track[6]=1 / 0 waiting=1 track[8]=1' --roll 1-0-0-0", "win_chance"),
    ("yahtzee --rule rounds=2 --players 1", "--roll 1-2-3-5-5", "mean_points")])
def test_advice_that_is_played_out_agrees_with_the_solver(game, question, column):
    run(f"train {game} --effort 0.04 --save mine.net")
    exact = {row["choice"]: float(row[column]) for row in rows(f"advise {game} {question}")}
    line = f"advise {game} {question} --network mine.net --games 1k --candidates 2"
    [best] = [row for row in rows(line) if row["best"] == "true"]
    value = exact[best["choice"]]
    assert abs(float(best[column]) - value) < 4 * standard_error(best, column) + 0.01 * value
    [plain] = [row for row in rows(line + " --keep-luck") if row["choice"] == best["choice"]]
    assert standard_error(best, column) < standard_error(plain, column) / 2


def test_training_gives_the_expert_and_goes_on_after_an_interrupt():
    train = "train pig --effort 0.15"
    run(train, "--save", "whole.net", "--curve", "whole.csv")
    process = start(train, "--save", "cut.net", "--curve", "cut.csv", "--threads", 1)
    wait_until_busy(process)
    process.send_signal(signal.SIGINT)
    assert b"cut.net.checkpoint" in process.communicate()[1]
    refused(train + " --save cut.net --players 3", "another run", "3 players")
    assert "Going on after" in run(train, "--save", "cut.net", "--curve", "cut.csv").stderr
    assert Path("cut.net").read_bytes() == Path("whole.net").read_bytes()
    curve = read("cut.csv")
    assert curve == read("whole.csv") and float(curve[0]["win_rate"]) < float(curve[-1]["win_rate"])
    assert run("pig mine=network:whole.net random --games 1k").stdout == \
        run("pig mine=expert:effort=0.15 random --games 1k").stdout


def test_a_network_must_fit_its_game():
    run("train pig --effort 0.01 --save mine.net")
    assert "other rules" in run("pig network:mine.net,level=4 random --rule target=50 --games 10").stderr
    refused("pig network:mine.net random --players 3", "for 2 players, and not for 3")
    refused("ur network:mine.net random", "without a sheet")
    refused("gioul network:mine.net random", "not a dicelab network")
    Path("cut.net").write_bytes(Path("mine.net").read_bytes()[:-9])
    refused("pig network:cut.net random", "cut.net", "cut short")


def test_an_expert_that_has_failed_says_so():
    # Only the first choice, eight times in a row, wins. A threshold takes that, and random choices never come upon it.
    Path("far.lua").write_text("""
        rules{ rounds = 1, ties = "share" }
        board{ spare = 0 }
        opening = { steps = 0, astray = 0 }
        function dice() end
        function choices(turn)
          if turn.steps == 8 then
            local gain = turn.astray == 0 and 100 or 0
            return { move("end", function(me, others) return stop{ gain = gain + others[1].score // 1000 } end) }
          end
          local list = {}
          for way = 0, 9 do
            list[way + 1] = go_on{ steps = turn.steps + 1, astray = turn.astray > 0 and turn.astray or way, gain = 1 }
          end
          if turn.astray > 0 then table.insert(list, stop{}) end
          for penalty = 1, 30 do table.insert(list, bust{ penalty = penalty }) end
          return list
        end""")
    assert "has failed to learn" in run("far.lua expert:effort=0.01 random --games 2").stderr


@pytest.mark.parametrize("line, phrase", [
    ("pig expert:effort=0 random", "0.01 to 1000"), ("pig expert:level=6 random", "1 to 5"),
    ("pig expert:depth=1 random", "effort"), ("pig network random", "network:mine.net"),
    ("train pig --save a.net --games 5", "--effort"), ("train ur --save a.net --players 3", "from 2 to 2"),
    ("train gioul --save a.net --players 2", "--players")])
def test_bad_input_is_refused(line, phrase):
    refused(line, phrase)
