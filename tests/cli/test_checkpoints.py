import json
import os
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from program import DICELAB, refused, rows, run, start, wait_until, wait_until_busy

RACE = "run-for-it threshold:10 threshold:15"
DETAILS = ("--distribution", "--convergence", "--games-out")


def sets_saved(path="c.json"):
    progress = json.loads(Path(path).read_text())["studies"][0]["progress"]
    return sum(int(matchup["tally"]["sets"]) for matchup in progress if matchup)


def with_details(line, tag):
    output = run(line + "".join(f" {option} {tag}{option}" for option in DETAILS)).stdout
    return [output] + [Path(tag + option).read_text() for option in DETAILS]


def test_fifty_kills_at_random_moments_change_nothing():
    """Each study is short and saves as it ends, so the kills fall before, within and after saves and outputs."""
    studies = 120
    Path("all.toml").write_text("[defaults]\ngame = 'gioul'\nstrategies = ['spread', 'random']\ngames = '8k'\n"
                                + "".join(f"[run.s{i}]\nseed = {i}\n" for i in range(studies)))
    run("experiment all.toml --threads 1 --quiet")
    expected = {path: path.read_bytes() for path in Path().glob("*.csv")}
    for path in expected:
        path.unlink()
    moments = random.Random(1)
    killed = 0
    while killed < 50:
        process = start("experiment all.toml --quiet --checkpoint c.json")
        time.sleep(moments.uniform(0, 0.15))
        process.kill()
        assert process.wait() in (0, -9), process.stderr.read()
        killed += process.returncode == -9
        assert all(path.read_bytes() == expected[path] for path in Path().glob("*.csv"))
    run("experiment all.toml --quiet --checkpoint c.json")
    assert {path: path.read_bytes() for path in Path().glob("*.csv")} == expected


def test_a_killed_run_resumes_from_its_last_periodic_save():
    process = start(RACE + " --isa scalar --threads 1 --games 1e15 --checkpoint c.json")
    wait_until(lambda: Path("c.json").exists() and sets_saved() > 0)
    process.kill()
    process.wait()
    line = f"{RACE} --games {2 * sets_saved() + 1000}"
    resumed = run(line + " --checkpoint c.json")
    assert "\n1,000 games in" in resumed.stderr
    assert resumed.stdout == run(line).stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_and_a_second_process_is_refused(stop):
    line = "sweep gioul spread rear --rule checkers={c} --vary c=15,3 --precision 0.00001 --checkpoint c.json"
    process = start(line + " --threads 1")
    wait_until_busy(process)
    assert "in use" in run(line, code=2).stderr
    process.send_signal(stop)
    assert process.wait(timeout=30) == 130
    assert sets_saved() > 0 and os.listdir() == ["c.json"]


@pytest.mark.parametrize("line", [
    "sweep run-for-it threshold:{t} random --vary t=10,30 --precision 0.004",
    "tournament gioul rear spread random", "run run-for-it random optimal threshold:5 --first rolled"])
def test_more_games_extend_a_run(line):
    for games in (1, 1001):
        with_details(f"{line} --games {games} --checkpoint c.json", "short")
    assert with_details(line + " --games 20k --checkpoint c.json", "a") == with_details(line + " --games 20k", "b")


def test_an_undecided_comparison_goes_on():
    line = "compare run-for-it optimal threshold:15"
    run(line + " --games 50 --checkpoint c.json", code=4)
    assert run(line + " --checkpoint c.json").stdout == run(line).stdout


def test_a_random_seed_is_kept():
    assert len({run(RACE + " --games 1k --seed random --checkpoint c.json").stdout for _ in range(2)}) == 1


@pytest.mark.parametrize("change, phrase", [
    ("--seed 2", 'seed "1", not "2"'), ("--rule retry=once", "retry=once"), ("--unpaired", "paired"),
    ("--distribution d.csv", "without --distribution"), ("--shard 1/2", "shard 1/1"), ("-o c.json", "its own file")])
def test_another_plan_is_refused(change, phrase):
    run(RACE + " --games 1k --checkpoint c.json")
    saved = Path("c.json").read_bytes()
    refused(f"{RACE} --games 1k --checkpoint c.json {change}", phrase)
    refused(RACE + " --games 10 --checkpoint c.json", "already holds 1000 games")
    assert Path("c.json").read_bytes() == saved


def test_a_changed_strategy_file_is_another_plan():
    line = "gioul linear:w.csv rear --games 10 --checkpoint c.json"
    Path("w.csv").write_text("feature,weight\npips,1\n")
    run(line)
    Path("w.csv").write_text("feature,weight\npips,2\n")
    refused(line, "'w.csv' has changed")


@pytest.mark.parametrize("damage, phrase", [
    (lambda text: text[:len(text) // 2], "cut short"), (lambda text: "", "cut short"),
    (lambda text: text.replace('"sets":"500"', '"sets":"400"'), "checksum"),
    (lambda text: text.replace('"format_version":1', '"format_version":99'), "format version 99"),
    (lambda text: "[" * 100000 + "]" * 100000, "nested"), (lambda text: "[" * 100000, "cut short"),
    (lambda text: "{}", "no checkpoint")])
def test_a_damaged_checkpoint_is_refused_and_left(damage, phrase):
    run(RACE + " --games 1k --checkpoint c.json")
    damaged = damage(Path("c.json").read_text())
    Path("c.json").write_text(damaged)
    refused(RACE + " --games 1k --checkpoint c.json", "c.json", phrase)
    assert Path("c.json").read_text() == damaged


def test_a_full_disk_keeps_the_last_checkpoint():
    run(RACE + " --games 1k --checkpoint c.json")
    saved = Path("c.json").read_bytes()
    run(RACE + " --games 2k --checkpoint c.json", code=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)))
    assert Path("c.json").read_bytes() == saved


def test_a_closed_pipe_is_quiet():
    result = subprocess.run(f"{DICELAB} {RACE} --games 1e15 -o /dev/null --games-out - | head -1", shell=True,
                            capture_output=True, text=True, timeout=60)
    assert (result.stdout.startswith("matchup,index"), result.stderr) == (True, "")


def test_totals_stay_exact_past_two_to_the_32():
    games = 2**32 + 2**20
    first, second = rows(f"run-for-it threshold:5 threshold:5 --rule target=1 --games {games}")
    assert [int(row[column]) for row in (first, second) for column in ("wins", "starts")] == [games // 2] * 4
    assert int(first["games"]) == games
    assert float(first["first_mover_win_rate"]) == pytest.approx(39131 / (39131 + 8100), abs=4e-5)
