import shutil
import signal
from pathlib import Path

import pytest
from program import DICELAB, ROOT, call, cpu_seconds, parse, read, refused, rows, run, start, wait_until


def test_tune_finds_the_best_threshold_and_reports_fresh_dice():
    line = "tune run-for-it threshold:{t} threshold:10 --vary t=1..30 --search-games 1M --games 10k"
    [found, _] = rows(line + " --save best.txt --progress progress.csv")
    best = Path("best.txt").read_text().strip()
    assert 10 < int(best.split(":")[1]) <= 15
    assert found == rows(f"run-for-it {best} threshold:10 --games 10k")[0]
    assert list(read("progress.csv")[0]) == ["generation", "games", "best_score", "mean_score", "step_size", "t"]


def test_tune_improves_weights_the_same_on_any_threads():
    Path("start.csv").write_text("feature,weight\npoints_held,0\nblocked_steps,0\ncheckers_off,0\n")
    line = "tune gioul linear:start.csv rear --generations 4 --search-games 500 --games 2k --save new.csv"
    [output] = {run(line, "--threads", threads).stdout for threads in (1, 3)}
    assert output == run("gioul linear:new.csv rear --games 2k").stdout
    assert float(parse(output)[0]["win_rate"]) > 0.75
    refused("tune gioul spread rear", "nothing to tune")


@pytest.mark.parametrize("seed, values", [(11, "5..30"), (9, "0..100")])
def test_tune_does_not_settle_between_or_beyond_good_values(seed, values):
    [found, _] = rows(f"tune run-for-it threshold:{{a}} threshold:15 --vary a={values} --seed {seed}")
    assert float(found["win_rate"]) > 0.49


def test_tune_can_replace_the_weights_that_it_plays_against():
    Path("w.csv").write_text("feature,weight\npoints_held,0\nblocked_steps,0\n")
    [new, _] = rows("tune gioul linear:w.csv linear:w.csv --generations 2 --search-games 200 --games 1k --save w.csv")
    assert float(new["win_rate"]) > 0.6


def test_tune_stays_within_a_narrow_range():
    run("tune pig 'stop-if:{a} > 0' random --vary a=1000000.1..1000000.2 --rule target=9 --games 2 --save s.txt")
    assert 1000000.1 <= float(Path("s.txt").read_text().split(":")[1].split()[0]) <= 1000000.2


@pytest.mark.parametrize("values", ["5..100", "0..2000"])
def test_tune_looks_over_the_whole_range(values):
    for seed in range(1, 31):
        [found, _] = rows(f"tune run-for-it threshold:{{t}} threshold:15 --vary t={values} --seed {seed} --games 20k")
        assert float(found["win_rate"]) > 0.48, seed


def test_tune_says_when_nothing_made_a_difference():
    line = "tune run-for-it threshold:{t} threshold:15 --games 10 --vary t="
    assert "nothing that was tried made a difference" in run(line + "30..100").stderr
    assert "made a difference" not in run(line + "25..100").stderr


def test_tune_replaces_only_the_file_that_it_starts_from():
    for name in "abc":
        shutil.copy(ROOT / "docs" / "examples" / "table.csv", f"{name}.csv")
        shutil.copy(ROOT / "docs" / "examples" / "start.csv", f"w{name}.csv")
    refused("tune run-for-it threshold:{t} table:a.csv --vary t=5..30 --save a.csv", "its own file")
    refused("tune gioul linear:wa.csv linear:wb.csv --save wb.csv", "its own file")
    refused("tune gioul linear:wa.csv rear --save new.csv --progress wa.csv", "its own file")
    refused("tune run-for-it table:{f}.csv random --vary f=a,b,c --save b.csv", "its own file")


def test_an_opponent_may_come_from_a_pipe():
    table = ROOT / "docs" / "examples" / "table.csv"
    output = call("bash", "-c", f"{DICELAB} tune run-for-it threshold:{{t}} old=table:<(cat {table}) --vary t=5..30")
    assert float(parse(output)[0]["win_rate"]) > 0.47


def test_a_stopped_search_keeps_its_best_and_goes_on_to_the_same_answer():
    line = ("tune run-for-it 'stop-if:points >= {a} - lead / {b}' threshold:15 --vary a=5..25 --vary b=2..30 "
            "--generations 40 --search-games 200k --games 10k --threads 1")
    process = start(line + " --checkpoint search.bin --save best.txt")
    wait_until(lambda: cpu_seconds(process) > 1)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate()
    best = Path("best.txt").read_text().strip()
    assert process.returncode == 130 and not output and best in errors.decode()
    run("run-for-it", best, "random", "--games", 10)
    resumed = run(line + " --checkpoint search.bin")
    assert "Going on" in resumed.stderr and resumed.stdout == run(line).stdout
    refused(line + " --checkpoint search.bin --seed 2", "another search")
