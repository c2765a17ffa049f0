import os
import pty
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from program import command, refused, rows, run, start, wait_until_busy

RACE = "run-for-it threshold:10 threshold:15"


@pytest.mark.parametrize("line", [RACE + " random --games 100k", "gioul spread random --games 10k",
                                  "gul-bara rear random --match-to 3 --matches 2k --first rolled"])
def test_the_same_bytes_from_any_threads_and_target(line):
    targets = run("list").stdout.splitlines()[-1].split(": ")[1].split(", ")
    outputs = {run(line, "--threads", threads).stdout for threads in (1, 2, 7, 64)}
    outputs |= {run(line, "--isa", target).stdout for target in targets}
    assert len(outputs) == 1
    assert run(line, "--seed", 2).stdout not in outputs


@pytest.mark.parametrize("line", [RACE + " --games 1", RACE + " --games 1 --first listed", "gioul rear rear --games 1k",
                                  "gioul rear rear --from 1/23:15 --games 100",
                                  "gioul spread rear --match-to 2 --matches 1"])
def test_no_interval_is_empty(line):
    for row in rows(line):
        for column in [name[:-4] for name in row if name.endswith("_low") and row[name]]:
            low, value, high = (float(row[column + end]) for end in ("_low", "", "_high"))
            assert low <= value <= high and low < high, column


def test_games_are_rounded_up_to_whole_sets():
    found = rows(RACE + " --players 3 --games 10")
    assert [(row["strategy"], row["games"], row["starts"]) for row in found] == \
        [("threshold:10", "12", "4"), ("threshold:15", "12", "4"), ("threshold:15", "12", "4")]
    assert found[1]["opponents"] == "threshold:10 vs threshold:15"


def test_a_position_implies_the_listed_order():
    first, second = rows(RACE + " --from 95,0 --games 10k")
    assert (first["first"], first["from"], first["starts"], second["starts"]) == ("listed", "95,0", "10000", "0")
    assert float(first["points_per_turn"]) < 15


def test_names_ignore_case_and_dashes():
    assert run("RUN Gul_Bara a=SPREAD b=Rear --rule Pass=Started_Ladders --games 100").stdout == \
        run("gul-bara a=spread b=rear --games 100").stdout


def test_labels_stay_text():
    labels = ["=1+1", 'a,"b"\nc', "-x", "[x]"]
    found = rows("run-for-it --games 4", *[label + "=random" for label in labels])
    assert [row["strategy"] for row in found] == ["'=1+1", 'a,"b"\nc', "'-x", "[x]"]


def test_a_random_seed_is_reported_and_repeats():
    first = run(RACE + " --games 1k --seed random").stdout
    assert run(RACE + " --games 1k --seed", re.search(r",true,(\d+),", first)[1]).stdout == first


def test_the_summary_says_who_is_ahead():
    assert "threshold:15 is ahead" in run(RACE + " --games 4M").stderr
    assert "cannot be told apart" in run(RACE + " --games 100").stderr
    assert "counts points, not dice" in run("run-for-it threshold:3 random --games 2").stderr
    assert run(RACE + " --games 2 --quiet").stderr == ""


@pytest.mark.parametrize("line, phrases", [
    ("giul spread rear", ["'giul'", "Did you mean 'gioul'"]),
    ("run chess a b", ["'chess'", "run-for-it"]),
    ("gioul spred rear", ["'spred'", "Did you mean 'spread'"]),
    ("gioul threshold:10 rear", ["'threshold:10'", "runner"]),
    ("gioul spread:3 rear", ["no arguments"]),
    ("run-for-it threshold random", ["threshold:15"]),
    ("run-for-it threshold:-5 random", ["'-5'"]),
    (RACE + " --rule targt=50", ["'targt'", "Did you mean 'target'"]),
    (RACE + " --rule target=0", ["'0'", "1 to 100000"]),
    (RACE + " --rule retry=twice", ["'twice'", "always, once, never"]),
    (RACE + " --rule target", ["NAME=VALUE"]),
    ("gioul spread", ["2 players, not 1"]),
    ("gioul spread rear rear", ["2 players, not 3"]),
    (RACE + " --players 17", ["'17'", "1 to 16"]),
    *[(f"{RACE} --games {games}", [f"'{games}'", "2.5M"]) for games in ("0", "-5", "1e30", "ten")],
    (RACE + " --seed -1", ["'-1'"]),
    (RACE + " --threads 0", ["'0'"]),
    (RACE + " --confidence 95", ["'95'", "0.95"]),
    (RACE + " --isa mmx", ["'mmx'", "scalar"]),
    (RACE + " --gmes 5", ["Did you mean '--games'"]),
    (RACE + " --games", ["--games"]),
    (RACE + " --from 100,0", ["'100'", "0 to 99"]),
    (RACE + " --from 1,2,3", ["3 scores for 2 players"]),
    (RACE + " --from 5,5 --first rotate", ["--first listed"]),
    (RACE + " --match-to 3", ["not played in matches"]),
    ("gioul spread rear --match-to 3 --games 5", ["--matches"]),
    ("gioul spread rear --from '24:15 23/24:15'", ["16 checkers"]),
    ("gioul spread rear --from '24:16/24:15'", ["'16'", "1 to 15"]),
    ("gioul spread rear --from '24:14 1/24:15'", ["shared point"]),
    ("gioul spread rear --from -/24:15", ["finished game"]),
    ("replay gioul spread rear --dice '3-3 7-1'", ["'7-1'"]),
    (f"replay {RACE} --dice '1-2-3'", ["1-2-3 does not fit turn 1"]),
    ("moves run-for-it --roll 1-1", ["gioul"]),
    (RACE + " --games 1e15 -o missing/out.csv", ["missing/out.csv", "No such file"]),
    (RACE + " --games 1e15 -o .", ["folder"]),
])
def test_bad_input_is_refused(line, phrases):
    refused(line, *phrases)


def test_a_full_disk_keeps_the_old_file():
    Path("out.csv").write_text("old")
    result = run(RACE + " --games 10 -o out.csv", code=1,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "out.csv" in result.stderr
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], "old")
    assert "No space left" in run(RACE + " --games 10 -o /dev/full", code=1).stderr


def test_output_keeps_a_link_and_its_permissions():
    Path("real.csv").touch(mode=0o600)
    Path("link.csv").symlink_to("real.csv")
    run(RACE + " --games 10 -o link.csv")
    assert Path("real.csv").read_text() == run(RACE + " --games 10").stdout
    assert Path("link.csv").is_symlink() and Path("real.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("stop, code", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupt_leaves_no_file(stop, code):
    process = start("gioul spread rear --games 1e15 -o out.csv")
    wait_until_busy(process)
    process.send_signal(stop)
    assert process.wait(timeout=30) == code
    assert os.listdir() == []


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    process = subprocess.Popen(command(RACE + " --games 1e12"), stderr=theirs)
    os.close(theirs)
    shown = b""
    while b"left" not in shown:
        shown += os.read(ours, 1000)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=30) == 130
    assert b"\r" not in run(RACE + " --games 50M").stderr.encode()


def test_every_command_has_help_with_examples():
    commands = re.findall(r"^  (\w+) ", run("").stdout.split("Commands:")[1].split("Games:")[0], re.MULTILINE)
    assert {"run", "replay", "moves", "list"} <= set(commands)
    for name in commands:
        assert "Examples:\n  dicelab " in run(name + " --help").stdout
    assert re.fullmatch(r"dicelab \d+\.\d+\.\d+\n", run("--version").stdout)


def test_no_control_character_reaches_a_terminal():
    Path("game.txt").write_text("A\x1b[2Jnn: 1-2-3-5-5-6 stop\n")
    for line, shown in [("pig 'a\x1b[2J\x9b=random' random --games 2", "a\\x1b[2J\\u009b"),
                        ("sweep pig '{n}=random' random --vary 'n=a\x1b,b' --games 2", "a\\x1b"),
                        ("review run-for-it --record game.txt", "A\\x1b[2Jnn")]:
        result = run(line)
        assert shown in result.stdout and not {"\x1b", "\x9b"} & set(result.stdout + result.stderr)
