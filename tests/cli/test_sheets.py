"""Games with a sheet or a board, in every command."""
import json
import re
import sys
from pathlib import Path

import pytest
from program import game_file, golden, read, refused, rows, rule_options, run, standard_error

SLOW = {("ur", "pieces=3"), ("ur", "pieces=4"), ("ur", ""), ("yahtzee", ""), ("yahtzee", "joker=free")}
SMALL_UR = "--rule pieces=2"


@pytest.mark.parametrize("case", [case for case in golden("lasting_games.csv")
                                  if (case["game"], case["rules"]) not in SLOW])
def test_known_values(case):
    players = len(case["strategies"].split())
    row = rows(f"solve {case['game']} --players {players} --first listed {rule_options(case['rules'])}")[0]
    assert float(row[case["column"]]) == pytest.approx(float(case["value"]), abs=float(case["within"]))


def test_the_best_turn_of_pickomino():
    [row] = rows("solve pickomino --players 1 --rule rounds=1")
    assert float(row["mean_points"]) == pytest.approx(1.6447296740, abs=1e-9)


def test_the_rule_of_28_takes_its_published_turns():
    [row] = rows("cant-stop --games 4k",
                 "maximize:climbed == 1 ? steps - 6 * board.runners : stops == (risk >= 28)")
    assert abs(float(row["mean_turns"]) - 10.74) < 4 * standard_error(row, "mean_turns")


@pytest.mark.parametrize("game", ["yahtzee", "cant-stop", "ur", "zilch", "chutes-and-ladders", "pickomino"])
def test_the_bytes_do_not_rest_on_the_threads(game):
    assert len({run(f"{game} random random --games 300 --threads {threads}").stdout for threads in (1, 3)}) == 1


def test_a_best_response_is_read_back_from_its_policy():
    best = rows(f"solve ur {SMALL_UR} --best-response random --policy policy.csv")[0]
    assert rows(f"solve ur table:policy.csv random {SMALL_UR}")[0]["win_rate"] == best["win_rate"]
    assert float(best["win_rate"]) > float(rows(f"solve ur optimal random {SMALL_UR}")[0]["win_rate"])
    run(f"solve ur {SMALL_UR} --policy part.csv --slice me.waiting=1")
    assert {row["me.waiting"] for row in read("part.csv")} == {"1"}
    refused(f"ur table:part.csv random {SMALL_UR}", "has no row", "at the position")


def test_a_policy_stands_for_kept_dice_too():
    best = rows("solve yahtzee --players 1 --rule rounds=1 --policy policy.csv")[0]
    again = rows("solve yahtzee table:policy.csv --rule rounds=1")[0]
    assert float(again["mean_points"]) == pytest.approx(float(best["mean_points"]), abs=1e-9)


def test_three_players_are_solved():
    line = "cant-stop optimal random random --rule sides=2 --rule shortest=2 --rule target=1"
    exact, played = rows("solve " + line)[0], rows(line + " --games 6k")[0]
    assert abs(float(exact["win_rate"]) - float(played["win_rate"])) < 4 * standard_error(played, "win_rate")


def test_advice_in_the_middle_of_a_turn():
    boxes = " ".join(f"boxes[{box}]=1" for box in range(1, 13))
    advice = rows(f"advise yahtzee --from '100 {boxes}' --turn 13 --memory rolls=2 --roll 1-2-4-5-6")
    assert (advice[0]["choice"], float(advice[0]["mean_points"])) == ("keep 4-5-6", pytest.approx(122))


def test_a_replay_gives_positions_and_a_record():
    run(f"replay ur random optimal {SMALL_UR} --format csv -o game.csv")
    position = read("game.csv")[3]["position"]
    assert rows(f"ur random random {SMALL_UR} --games 10 --from '{position}'")[0]["from"] == position
    assert rows(f"review ur {SMALL_UR} --record game.csv")


def test_a_person_sees_the_board():
    played = run(f"play ur {SMALL_UR}", input=b"1\n" * 300)
    assert "waiting and 0 home" in played.stdout + played.stderr


def test_a_report_has_best_play_or_the_named_strategy():
    assert "skill" in {row["measure"] for row in rows(f"report ur {SMALL_UR} --games 500")}
    assert rows("report ur random --games 200")


def test_a_large_game_is_refused_with_its_count():
    refused("solve ur --most-positions 5k", "positions so far", "5,000", "--most-positions")


def test_a_solution_from_the_cache_gives_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.setenv("DICELAB_CACHE", str(tmp_path / "cache"))
    line = "ur optimal random --rule pieces=3 --games 300 --threads 1"
    first = run(line).stdout
    assert len(list((tmp_path / "cache").iterdir())) == 1
    assert run(line).stdout == first


def test_shards_add_up_to_the_whole():
    line = "cant-stop random 'stop-if:risk >= 20' --games 400"
    for shard in (1, 2):
        run(f"{line} --shard {shard}/2 -o part{shard}.json")
    assert run("merge part1.json part2.json").stdout == run(line).stdout


def test_an_experiment_and_a_checkpoint_give_the_bytes_of_a_run():
    line = "cant-stop random 'maximize:stops == (risk >= 28)'"
    Path("study.toml").write_text('[run.duel]\ngame = "cant-stop"\ngames = 400\n'
                                  'strategies = ["random", "maximize:stops == (risk >= 28)"]\n')
    run("experiment study.toml")
    run(f"{line} --games 200 --checkpoint kept")
    assert read("duel.csv") == rows(f"{line} --games 400 --checkpoint kept") == rows(f"{line} --games 400")


def test_playing_as_if_alone():
    name = game_file("under-ten-chips.lua")
    exact = rows(f"solve {name} optimal:goal=points optimal --rule target=20")[0]
    assert 0.4 < float(exact["win_rate"]) < 0.5
    refused("ur optimal:goal=points random", "read or change the other players")


def test_a_bot_gets_the_sheets_and_the_changes():
    Path("bot.py").write_text("import sys\nfor line in sys.stdin:\n"
                              "    open('asked.jsonl', 'a').write(line)\n    print(0, flush=True)\n")
    run(f"ur 'bot:{sys.executable} bot.py' random --games 2 --threads 1")
    asked = json.loads(Path("asked.jsonl").read_text().splitlines()[0])
    assert len(asked["sheets"]) == 2 and len(asked["sheets"][0]["track"]) == 14 and asked["board"]["round"] > 1
    assert asked["choices"][0]["changes"]["me.waiting"] == asked["sheets"][0]["waiting"] - 1


def write_game(body, head=""):
    Path("game.lua").write_text(
        "rules{ target = 9 } sheet{ a = 0, r = row(3) } board{ b = 0 } " + head + "\n"
        "function dice() return d(2) end\n"
        "function choices(turn, roll) return { move('go', function(me, others, board)\n"
        + body + "\nend) } end\n")


@pytest.mark.parametrize("body, cause", [
    ("me.z = 1", "a sheet has no 'z'"),
    ("return board.z", "the board has no 'z'"),
    ("return me.r[5]", "places 1 to 3"),
    ("me.r[4] = 1", "places 1 to 3"),
    ("me.r = { 1 }", "list of 3 numbers"),
    ("me.a = 0.5", "whole number"),
    ("others[1].a = 30001", "others[1].a"),
    ("me.score = -1", "me.score"),
    ("me.seat = 2", "cannot be changed"),
    ("board.round = 2", "cannot be changed"),
])
@pytest.mark.parametrize("command", ["game.lua random random", "solve game.lua"])
def test_a_mistake_in_a_move_says_where(command, body, cause):
    write_game(body)
    refused(command, "line 4", cause, "'go'", "after the roll", "at the position 0,0")


@pytest.mark.parametrize("head, body, cause", [
    ("", "return 5", "a move returns"),
    ("", "return finish{}", 'ending = "finish"'),
    ("", "return go_on{ keep = { 7 } }", "the roll does not have"),
    ("", "return stop{}", "does not end"),
    ("", "return go_on{}", "does not end"),
    ("local n = 0", "n = n + 1; return stop{ gain = n }", "in two ways"),
    ("", "roll[1] = roll[1] + 1; return stop{ gain = roll[1] }", "in two ways"),
    ("feature('lead', function() return 1 end)", "return stop{ gain = 1 }", "lead"),
    ("function opening(me) me.a = 1; return {} end", "return stop{ gain = 1 }", "only read"),
    ("function opening(me) return me.a == 0 and { x = 1 } or { y = 1 } end", "me.a = 1; return stop{ gain = 1 }",
     "the same names"),
    ("players(3, 4)", "return stop{ gain = 1 }", "3 to 4"),
])
def test_other_mistakes(head, body, cause):
    write_game(body, head)
    refused("game.lua random random --games 10", cause)


def test_a_game_that_cannot_end_is_not_solved():
    write_game("me.a = 1 - me.a; return stop{}")
    refused("solve game.lua", "never end", "goes round")


def test_a_mistake_is_reported_for_the_first_game_that_meets_it():
    write_game("me.a = me.a + roll[1]; if me.a == 16 then me.z = 1 end; return stop{ gain = 1 }")
    assert len({run(f"game.lua random random --threads {threads}", code=2).stderr for threads in (1, 4)}) == 1


def test_a_move_may_read_what_choices_left_in_a_global_name():
    Path("game.lua").write_text(
        "rules{ rounds = 2 } sheet{ a = 0 }\n"
        "function dice() return d(4) end\n"
        "function choices(turn, roll) face = roll[1]\n"
        "  return { move('go', function(me) me.a = me.a + 1; return stop{ gain = me.a == 2 and face or 0 } end) } end")
    assert float(rows("solve game.lua --players 1")[0]["mean_points"]) == 2.5


def test_a_refused_move_changes_nothing_and_a_row_is_a_list():
    write_game("me.r = { 3, 1, 2 }; table.sort(me.r); me.a = me.a + 1\n"
               "return roll[1] == 2 and stop{ gain = me.r[#me.r] }")
    turns = rows("replay game.lua random --dice '1 2' --format csv")
    assert [turn["position"] for turn in turns] == ["0", "3 a=1 r[1]=1 r[2]=2 r[3]=3"]


@pytest.mark.parametrize("line, cause", [
    ("ur random random --from '0 wating=3 / 0'", "waiting"),
    ("ur random random --from '0 track[15]=1 / 0'", "track"),
    ("ur random 'maximize:me.track'", "a row"),
    ("ur random 'maximize:bust_chance'", "moves decide"),
    ("yahtzee 'maximize:next.upper'", "plays alone"),
])
def test_wrong_positions_and_expressions(line, cause):
    refused(line, cause)


def test_a_review_of_one_who_plays_alone_counts_in_points():
    told = run("review yahtzee random --players 1 --rule rounds=1 --games 50").stderr
    losses = [float(loss) for loss in re.findall(r"That (?:is|loses) ([\d.]+) points", told)]
    assert len(losses) > 1 and all(1 < loss <= 50 for loss in losses)


STALLING = {
    # The switch can be turned at no cost, and a stop wins one time in six.
    "in a turn": ("""
        rules{ target = 1 }
        sheet{ switch = 0 }
        opening = { rolls = 0 }
        local flip = move("flip", function(me) me.switch = 1 - me.switch return go_on{} end)
        function dice(turn) return turn.rolls == 1 and d(6) or nil end
        function choices(turn, roll)
          if turn.rolls == 0 then return { flip, go_on{ rolls = 1 } } end
          return roll[1] == 6 and { stop{ gain = 1 } } or {}
        end""", 6 / 11),
    # Only the starter can ever score, so passing costs them nothing.
    "from turn to turn": ("""
        rules{ target = 1 }
        sheet{ steps = 0 }
        local step = move("step", function(me)
          if me.seat == 2 then return end
          me.steps = me.steps + 1
          return stop{ gain = me.steps // 3 }
        end)
        function dice() end
        function choices() return { stop{ name = "pass" }, step } end""", 1)}


@pytest.mark.parametrize("way", STALLING)
def test_best_play_does_not_go_round_for_ever(way):
    text, chance = STALLING[way]
    Path("stall.lua").write_text(text)
    assert float(rows("solve stall.lua --first listed")[0]["win_rate"]) == pytest.approx(chance, abs=1e-9)
    assert float(rows("advise stall.lua")[0]["win_chance"]) == pytest.approx(chance, abs=1e-8)
