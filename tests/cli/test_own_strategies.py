import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from program import ROOT, parse, refused, rows, run, start, wait_until

EXAMPLES = ROOT / "docs" / "examples"
PYTHON_BOT = f"bot:{sys.executable} '{EXAMPLES}/bot.py'"


def result(line, strategy, opponent="random"):
    return run(line + " --games 300", "x=" + strategy, opponent).stdout


def build_plugin(source=None):
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-Wextra", "-I", ROOT / "strategies" / "outside", "-x", "c", "-",
                    "-o", "mine.so"], input=source or (EXAMPLES / "plugin.c").read_text(), text=True, check=True)


def write_bot(body):
    Path("bot.py").write_text("import json, os, subprocess, sys, time\n" + body)
    return f"flaky=bot:{sys.executable} bot.py"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("game, built_in", [("run-for-it", "threshold:15"), ("gioul", "rear")])
def test_the_example_bot_and_plugin_copy_the_built_in(game, built_in):
    build_plugin()
    assert result(game, PYTHON_BOT) == result(game, "plugin:mine.so") == result(game, built_in)


def test_a_plugin_gets_its_arguments():
    build_plugin()
    assert result("run-for-it", "plugin:mine.so,20") == result("run-for-it", "threshold:20")
    refused("run-for-it plugin:mine.so,x random", "must be a number of points")


@pytest.mark.parametrize("old, new, code, phrase", [
    ("return DICELAB_PLUGIN_VERSION", "return 99", 2, "version 99"),
    ("void dicelab_plugin_destroy", "void other", 2, "lacks the symbol dicelab_plugin_destroy"),
    ("? 0 : 1", "? 0 : 2", 1, "illegal choice 2")])
def test_a_faulty_plugin_is_named(old, new, code, phrase):
    build_plugin((EXAMPLES / "plugin.c").read_text().replace(old, new))
    outcome = run("run-for-it plugin:mine.so random", code=code)
    assert phrase in outcome.stderr and "plugin:mine.so" in outcome.stderr and outcome.stdout == ""


def test_a_bot_is_told_the_position():
    bot = write_bot("for line in sys.stdin:\n    open('asked', 'a').write(line)\n    print(0, flush=True)")
    run("replay run-for-it --from 35,60 --dice 1-2-3-5-5-6", bot, "random")
    run("replay gioul --dice 3-5", bot, "random")
    race, board = Path("asked").read_text().splitlines()[:2]
    assert race.startswith('{"game":"run-for-it","rules":{"target":100,"retry":"always"},"scores":[35,60],"run":3,')
    assert race.endswith('"choices":["stop","roll"]}')
    assert f'"mine":[{"0," * 24}15]' in board and '"numbers":[5,3],"passed":false' in board
    assert board.endswith('"choices":[{"from":24,"number":5},{"from":24,"number":3}]}')


def test_a_bot_that_uses_its_seed_is_repeatable_and_fair():
    bot = write_bot("for line in sys.stdin: print(json.loads(line)['seed'] % 2, flush=True)")
    line = "run-for-it --games 1k"
    [output] = {run(line, bot, "random", "--threads", threads).stdout for threads in (1, 3)}
    assert float(parse(output)[0]["win_rate"]) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("body, phrase", [
    ("input(); sys.exit(3)", "exited with code 3"),
    ("time.sleep(99)", "no answer within 3 s"),
    ("input(); print('stop', flush=True); time.sleep(99)", "answered 'stop'"),
    ("input(); print(2, flush=True); time.sleep(99)", "answered '2'"),
    ("while True: print(0)", "floods"),
    ("while True: print('x' * 999, end='')", "floods")])
def test_a_faulty_bot_ends_the_run_and_leaves_nothing(body, phrase):
    bot = write_bot("child = subprocess.Popen(['sleep', '99'], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)\n"
                    "open('pids', 'a').write(f'{os.getpid()} {child.pid} ')\n"
                    "print('last words', file=sys.stderr, flush=True)\n" + body)
    errors = run("run-for-it --threads 1 --bot-timeout 3 -o out.csv", bot, "random", code=1).stderr
    for expected in (phrase, "'flaky'", '"choices":["stop","roll"]', "last words"):
        assert expected in errors
    assert not Path("out.csv").exists()
    wait_until(lambda: not any(is_running(pid) for pid in Path("pids").read_text().split()))


def test_no_shell_runs_a_bot():
    assert "could not start" in run("run-for-it 'bot:no-such-program; touch made' random", code=1).stderr
    assert os.listdir() == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stalled_bot_ends_with_the_run(stop):
    bot = write_bot("os.symlink(str(os.getpid()), 'pid'); time.sleep(99)")
    process = start("run-for-it --threads 1", bot, "random")
    wait_until(Path("pid").is_symlink)
    process.send_signal(stop)
    process.wait(timeout=8)
    wait_until(lambda: not is_running(os.readlink("pid")))


@pytest.mark.parametrize("line", ["run-for-it", "run-for-it --players 5", "run-for-it --from 33,61",
                                  "run-for-it --rule target=5000"])
def test_an_expression_can_copy_a_threshold(line):
    assert result(line, "stop-if:points + score - score >= 15") == result(line, "threshold:15")


def test_expressions_see_the_real_scores_on_every_engine():
    expression = (EXAMPLES / "expression.txt").read_text().strip()
    assert result("run-for-it --players 4", expression) == result("run-for-it --players 4 --isa scalar", expression)
    assert result("run-for-it --from 3,0", "stop-if:score % 5 == 3") == result("run-for-it --from 3,0", "threshold:5")


def test_the_example_table_is_its_expression():
    assert result("run-for-it --players 3", f"table:{EXAMPLES}/table.csv") == \
        result("run-for-it --players 3", "stop-if:points >= (score < 70 ? 15 : 10)")


@pytest.mark.parametrize("setting", ["", "--players 3 --rule target=52"])
def test_a_written_policy_plays_as_optimal(setting):
    run(f"solve run-for-it {setting} --policy policy.csv")
    assert result("run-for-it " + setting, "table:policy.csv") == result("run-for-it " + setting, "optimal")
    refused("run-for-it table:policy.csv random --rule target=200", "policy.csv, line")


@pytest.mark.parametrize("text, phrase", [
    ("run,action\n1,roll\n2,roll\n3,stop\n4,stop\n", "run 5 is missing"),
    ("points,action\n5,roll\n5,stop\n", "line 3: this decision is already on line 2"),
    ("points,action\n3,stop\n", "line 2: the points 3 are no multiple of 5"),
    ("points,action\n5,maybe\n", "line 2: unknown action 'maybe'")])
def test_a_faulty_table_is_refused(text, phrase):
    Path("t.csv").write_text(text)
    refused("run-for-it table:t.csv random", "t.csv", phrase)


def test_files_that_cannot_be_strategies_are_refused():
    refused("gioul linear:none.csv rear", "none.csv", "No such file")
    refused("gioul linear:/dev/zero rear", "limit")
    refused("gioul linear:. rear", "directory")


def test_weights_play_as_their_expression():
    Path("w.csv").write_text("feature,weight\npoints_held,1\nstacking,-0.1\nblocked_steps,0.3\n")
    assert result("gioul", "linear:w.csv") == result("gioul", "maximize:10*points_held - stacking + 3*blocked_steps")
    assert result("gioul", "maximize:0") == result("gioul", "rear")
    assert result("gioul", f"linear:{EXAMPLES}/weights.csv") == result("gioul", "tuned")
    assert "tuned was made for" in run("gul-bara tuned rear --games 2").stderr


@pytest.mark.parametrize("line", [
    "run-for-it table:t.csv random -o t.csv", "solve run-for-it table:t.csv optimal --policy t.csv",
    "replay run-for-it table:t.csv random -o t.csv", "tune run-for-it threshold:{a} table:t.csv --vary a=5,10 -o t.csv",
    "run-for-it random random --checkpoint c -o c.lock", "run-for-it random random --checkpoint c --games-out c.games"])
def test_no_output_replaces_an_input(line):
    Path("t.csv").write_text((EXAMPLES / "table.csv").read_text())
    refused(line, "its own file")


def test_a_negative_value_is_raised_to_a_power_whole():
    found = rows("sweep run-for-it stop-if:points>={a}^2 random --vary a=-4,4 --games 1k")
    assert found[0]["wins"] == found[2]["wins"]


def test_closed_standard_streams_lose_nothing_silently():
    run("run-for-it --games 10", PYTHON_BOT, "random", preexec_fn=lambda: os.close(0))
    run("run-for-it random random --games 10 --checkpoint c.json", code=1, preexec_fn=lambda: os.close(1))


@pytest.mark.parametrize("word", ["hold", "Bank"])
def test_a_table_may_be_written_as_pig_tables_are(word):
    Path("t.csv").write_text("points,action\n" + "".join(f"{k},{word if k >= 20 else 'roll'}\n" for k in range(100)))
    assert result("pig", "table:t.csv") == result("pig", "threshold:20")


def test_a_character_that_only_looks_right_is_named():
    refused("pig 'stop-if:points\u00a0>= 20' random", "U+00A0, a no-break space")
    refused("pig random random --rule 'target\u200b=5'", "U+200B")
    for line, phrase in [("game\u00a0= 'pig'", "no-break space"), ("game = \u201cpig\u201d", "typographic quote")]:
        Path("e.toml").write_text(f"[run.a]\n{line}\n")
        refused("experiment e.toml", "line 2", phrase)


def test_a_label_cannot_steer_the_terminal():
    outcome = run("pig --games 10", "a\u009b\u202e=random", "random")
    assert "a\\u009b\\u202e" in outcome.stderr and "a\\u009b\u202e" in outcome.stdout
