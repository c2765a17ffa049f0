"""What users do with game files and house rules."""
import json
import os
import shutil
from collections import Counter
from pathlib import Path

import pytest
from program import ROOT, call, golden, read, refused, rows, rule_options, run, standard_error

EXAMPLE = ROOT / "docs" / "examples" / "under-ten.lua"


def value(line, column="win_rate"):
    return float(rows(line)[0][column])


@pytest.mark.parametrize("row", golden("game_files.csv"), ids=lambda row: f"{row['game']} {row['rules']}")
def test_the_known_values(row):
    players = len(row["strategies"].split())
    line = f"solve {row['game']} {row['strategies']} --first listed --players {players} {rule_options(row['rules'])}"
    assert value(line, row["column"]) == pytest.approx(float(row["value"]), abs=float(row["within"]))


@pytest.mark.parametrize("rule, points", [("dice=5", 293.600946), ("table=patch", 542.063244)])
def test_farkles_other_tables(rule, points):
    line = f"solve farkle optimal:goal=points --players 1 --rule rounds=1 --rule {rule}"
    assert value(line, "mean_points") == pytest.approx(points, abs=1e-6)


@pytest.mark.parametrize("game, rest", [
    ("run-for-it", "optimal threshold:15 --rule retry=once"), ("run-for-it", "--players 3 --rule target=60"),
    ("pig", "optimal 'stop-if:points > 20 - lead / 8' --from 13,40"), ("pig", "--best-response random")])
def test_a_printed_source_is_the_same_game(game, rest):
    Path("mine.lua").write_text(run(f"list {game} --source").stdout)
    for mine, built_in in zip(rows(f"solve mine.lua {rest}"), rows(f"solve {game} {rest}"), strict=True):
        assert mine["game"] == "mine.lua"
        for column in ("win_rate", "mean_points", "mean_turns"):
            assert float(mine[column]) == pytest.approx(float(built_in[column]), abs=1e-7)


def test_a_house_rule_is_named_only_when_it_is_changed():
    line = "run-for-it threshold:10 optimal --games 1k"
    assert run(f"{line} --rule dice=6 --rule ending=at-once").stdout == run(line).stdout
    assert rows(f"{line} --rule dice=7 --rule ending=round")[0]["rules"] == \
        "target=100 retry=always dice=7 ending=round"


@pytest.mark.parametrize("game", ["run-for-it", "pig", "hog"])
def test_a_lone_strategy_plays_solitaire(game):
    line = f"{game} random --games 1k"
    assert run(line).stdout == run(f"{line} --players 1").stdout and len(rows(line)) == 1


def test_pairing_at_least_halves_the_games_needed():
    line = "farkle threshold:300 threshold:350 --games 200k"
    paired, unpaired = (standard_error(rows(f"{line} {how}")[0], "win_rate") for how in ("", "--unpaired"))
    assert (unpaired / paired) ** 2 >= 2


def test_every_way_of_playing_gives_the_same_bytes():
    shutil.copy(EXAMPLE, "mine.lua")
    line = "sweep mine.lua threshold:{t} optimal random --vary t=8,12 --rule ending={e} --vary e=round,at-once " \
        "--rule ties=share --rule target=30 --games 3k"
    whole = run(f"{line} --threads 1 --isa scalar").stdout
    assert "tie_rate" in whole
    run(line.replace("3k", "900") + " --checkpoint saved.json")
    assert run(f"{line} --threads 3 --checkpoint saved.json").stdout == whole
    for part in (1, 2):
        run(f"{line} --shard {part}/2 -o part{part}.json")
    assert run("merge part1.json part2.json").stdout == whole
    Path("mine.lua").write_text(EXAMPLE.read_text() + "-- changed\n")
    assert "mine.lua" in run(f"{line} --checkpoint saved.json", code=2).stderr


def test_an_experiment_finds_the_file_beside_it():
    Path("lab").mkdir()
    shutil.copy(EXAMPLE, "lab/mine.lua")
    Path("lab/study.toml").write_text("[defaults]\ngame = 'mine.lua'\n[solve.exact]\n[advise.help]\nroll = '4-3'\n"
                                      "[tournament.all]\nstrategies = ['random', 'optimal', 'threshold:9']\n")
    run("experiment lab/study.toml")
    assert [len(read(f"lab/{name}.csv")) for name in ("exact", "all")] == [2, 6]
    assert read("lab/help.csv")[0]["best"] == "true"


def test_a_shared_win_has_no_winner():
    first = rows("threes random optimal --games 2k --games-out games.csv")[0]
    games = read("games.csv")
    tied = [game for game in games if game["winner"] == ""]
    assert tied == [game for game in games if game["points_1"] == game["points_2"]]
    assert int(first["ties"]) == len(tied) > 0
    assert float(first["win_rate"]) == pytest.approx((int(first["wins"]) + len(tied) / 2) / 2000)


def test_where_the_lowest_wins_fewer_points_are_better():
    run("compare threes optimal:goal=points random --metric points --margin 0.5")
    refused("threes threshold:5 random", "winner=lowest", "maximize:")


def test_one_who_plays_alone_is_judged_by_turns():
    assert "The best is t=20," in run("sweep pig threshold:{t} --players 1 --vary t=5,20,60").stderr
    row = rows("pig threshold:20 --players 1 --precision 0.01 --convergence looks.csv")[0]
    assert read("looks.csv")[-1]["mean_turns"] == row["mean_turns"]
    call(ROOT / "scripts" / "plot", "looks.csv", "-o", "looks.svg")
    assert "Turns a game" in Path("looks.svg").read_text()
    assert 0.005 < float(row["mean_turns_high"]) - float(row["mean_turns"]) <= 0.01
    assert 17 <= int(rows("tune pig threshold:{t} --players 1 --vary t=2..60")[0]["strategy"].split(":")[1]) <= 26


def test_a_replay_shows_fair_dice():
    turns = rows("replay two-dice-pig threshold:15 --players 1 --rule rounds=4000 --format csv")
    faces = Counter(face for turn in turns for roll in turn["roll"].split() for face in roll.split("-"))
    even = sum(faces.values()) / 6
    assert sum((count - even) ** 2 / even for count in faces.values()) < 20.5  # 1 in 1,000 for five degrees


def test_given_dice_are_played_by_the_rules():
    line = "replay farkle threshold:300 threshold:2000 --format csv " \
        "--dice '5-1-2-3-4-4 6-6-6-2 2-2-3-3-4-6 1-1-1-1-1-1'"
    assert [(turn["banked"], turn["position"]) for turn in rows(line)] == [("750", "750,0"), ("0", "750,0"),
                                                                           ("2000", "2750,0")]
    refused("replay farkle random random --dice 1-2-3", "roll 1")


@pytest.mark.parametrize("game", ["hog --rule target=30", "shut-the-box --players 1", "farkle --rule target=500",
                                  "run-for-it --rule rounds=3 --rule first-bank=15", "threes --rule dice=3",
                                  "run-for-it --rule ending=last-turn --players 3 --rule target=25",
                                  "zombie-dice --rule target=3 --rule ending=at-once", "pig --players 1"])
def test_a_policy_is_read_back_and_drawn(game):
    name, rest = game.split(" ", 1)
    best = rows(f"solve {game} --policy policy.csv")
    again = rows(f"solve {name} table:policy.csv --players {len(best)} {rest}")
    for column in ("first_mover_win_rate", "mean_points", "mean_turns"):
        assert float(again[0][column]) == pytest.approx(float(best[0][column]), abs=1e-9)
    call(ROOT / "scripts" / "plot", "policy.csv")
    assert Path("policy.png").read_bytes().startswith(b"\x89PNG")


def test_a_table_that_lacks_a_row_says_which():
    Path("short.csv").write_text("points,action\n5,roll\n10,stop\n")
    refused("run-for-it table:short.csv random --rule dice=7", "short.csv", "points 15 is missing")


def test_a_policy_too_large_for_a_file_can_be_sliced():
    refused("solve farkle --policy policy.csv", "--slice")
    run("solve farkle --policy policy.csv --slice score=0 --slice opponent=0")
    first_stops = {row["dice"]: row["points"] for row in reversed(read("policy.csv")) if row["action"] == "stop"}
    for dice, points in first_stops.items():
        assert rows(f"advise farkle --memory dice={dice} --points {points}")[0]["best"] == "true"
    assert first_stops["3"] == "400"
    assert rows("advise farkle --memory dice=3 --points 300")[1]["best"] == "true"


def test_advice_in_a_last_turn():
    stop, roll = rows("advise pig --rule ending=round --rule ties=share --from 90,104 --turn 2 --points 13")
    assert (float(stop["win_chance"]), float(roll["win_chance"])) == pytest.approx((0, 5 / 6))
    refused("advise pig --rule ending=round --from 90,104 --points 13", "--turn")


@pytest.mark.parametrize("line, phrase", [
    ("solve farkle --players 3", "expert"), ("hog optimal --players 5", "expert"),
    ("pig random random --rule overshoot=bust", "score of 99"), ("hog random random --rule least-bank=61", "never end"),
    ("run-for-it random random --rule overshoot=bust --rule ending=round", "tie"),
    ("hog 'stop-if:opponent > 3' --players 1", "alone"), ("pig 'stop-if:need < 9' random --rule rounds=2", "rounds"),
    ("solve pig --rule rounds=2 --rule winner=lowest", "ties=share"),
    ("sweep hog random random --rule ties={ties} --vary ties=earlier,share", "result column"),
    ("solve farkle --rule target=100000", "too large"),
    ("hog random random --rule winner=lowest", "rounds"), ("solve pig 'stop-if:run > 3' --players 1", "simulate")])
def test_what_cannot_be_done_is_refused(line, phrase):
    refused(line, phrase)


BOT = """import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    open("asked.json", "w").write(line)
    print(max(range(len(asked["choices"])), key=lambda i: (asked["choices"][i]["gain"],
          (asked["choices"][i]["kind"] == "stop") == (asked["points"] + asked["choices"][i]["gain"] >= 3))), flush=True)
"""

PLUGIN = """#include "dicelab_plugin.h"
uint32_t dicelab_plugin_version(void) { return DICELAB_PLUGIN_VERSION; }
const char* dicelab_plugin_create(const dicelab_setup* setup, void** instance) { return NULL; }
void dicelab_plugin_destroy(void* instance) {}
int32_t dicelab_plugin_choose(void* instance, const dicelab_decision* asked) {
    if (*dicelab_values(asked->fields, "roll") < 1 || !dicelab_values(asked->choices[1].fields, "shotguns")) return -1;
    return *dicelab_values(asked->fields, "points") + *dicelab_values(asked->choices[0].fields, "gain") < 3;
}
"""


def test_a_bot_and_a_plugin_see_the_same_turn():
    Path("bot.py").write_text(BOT)
    Path("mine.c").write_text(PLUGIN)
    call("cc", "-shared", "-fPIC", "-I", ROOT / "strategies" / "outside", "mine.c", "-o", "mine.so")
    setting = "random --rule ending=at-once --games 600 --threads 1"
    bot, plugin = (rows(f"zombie-dice {who} {setting}")[0] for who in ("'a=bot:python3 bot.py'", "a=plugin:mine.so"))
    assert bot == plugin
    exact = value("solve zombie-dice threshold:3 random --rule ending=at-once")
    assert abs(float(bot["win_rate"]) - exact) < 4 * standard_error(bot, "win_rate")
    asked = json.loads(Path("asked.json").read_text())
    assert [choice["name"] for choice in asked["choices"]] == ["stop", "roll"]
    assert len(asked["roll"]) == 3 and asked["choices"][1]["memory"].keys() == asked["turn"].keys()


def test_a_released_bot_plays_under_house_rules():
    row = rows(f"run-for-it 'bot:python3 {ROOT}/docs/examples/bot.py' threshold:30 --rule dice=7 --games 200")[0]
    assert float(row["win_rate"]) > 0.6


def test_the_cache_never_changes_a_result():
    def solved(cache, threads=2):
        line = f"farkle optimal threshold:300 --rule target=6000 --games 20k --threads {threads}"
        return run(line, env={**os.environ, "DICELAB_CACHE": cache}).stdout

    fresh = solved("off", 3)
    assert list(Path().iterdir()) == []
    assert solved("cache", 1) == fresh
    [kept] = Path("cache").iterdir()
    identity, whole = kept.stat().st_ino, kept.read_bytes()
    assert solved("cache") == fresh and kept.stat().st_ino == identity
    kept.write_bytes(whole[:5000] + bytes(64) + whole[5064:])
    assert solved("cache", 1) == fresh and kept.read_bytes() == whole


def test_a_turn_graph_comes_from_the_cache_until_its_file_or_its_rules_change():
    def shown(cache, more=""):
        environment = {**os.environ, "DICELAB_CACHE": cache}
        return [run(f"{line} {more}", env=environment).stdout
                for line in ("mine.lua threshold:3 random --games 300", "replay mine.lua threshold:3 random")]

    text = (ROOT / "games" / "zombie-dice.lua").read_text()
    Path("mine.lua").write_text(text)
    fresh = shown("off")
    assert shown("cache") == fresh
    [kept] = Path("cache").iterdir()
    identity = kept.stat().st_ino
    assert shown("cache") == fresh and kept.stat().st_ino == identity
    assert shown("cache", "--rule target=9") == shown("off", "--rule target=9") != fresh
    assert list(Path("cache").iterdir()) == [kept]
    Path("mine.lua").write_text(text.replace("rules{", "local mine = rules{") + "\nprint('to ' .. mine.target)")
    for target in (9, 11, 9):
        assert f"to {target}" in run(f"mine.lua random random --games 2 --rule target={target}",
                                     env={**os.environ, "DICELAB_CACHE": "cache"}).stderr


def test_the_cache_removes_only_what_it_wrote():
    def leave(name, start):
        Path("cache", name).write_bytes(start)
        os.truncate(Path("cache", name), 600 << 20)
        os.utime(Path("cache", name), (0, 0))
        return name

    Path("cache").mkdir()
    others = {leave("homework-week-02.solution.pdf", b"%PDF"), leave("0123456789abcdef.solution", b"mine"),
              leave("0123456789abcdef.solution.bak", b"dicelab solution ")}
    own = {leave(f"{digit * 16}.solution", b"dicelab solution ") for digit in "ab"}
    draft = leave("cccccccccccccccc.solution.12.345", b"dicelab solution ")
    run("farkle optimal random --rule target=6000 --games 2", env={**os.environ, "DICELAB_CACHE": "cache"})
    left = {path.name for path in Path("cache").iterdir()}
    assert others <= left and len(own & left) == 1 and draft not in left


def test_a_rule_and_a_memory_may_be_negative():
    Path("below.lua").write_text("""local rule = rules{ shift = -5, rounds = 1 }
        opening = { debt = -2 }
        function dice(turn) return d(6) end
        function choices(turn, roll) return { stop{ gain = roll[1] - rule.shift }, bust{} } end""")
    assert float(rows("solve below.lua --players 1")[0]["mean_points"]) == 8.5
    assert float(rows("solve below.lua --players 1 --rule shift=-3")[0]["mean_points"]) == 6.5
    assert float(rows("advise below.lua --players 1 --memory debt=-2 --roll 4")[0]["mean_points"]) == 9
