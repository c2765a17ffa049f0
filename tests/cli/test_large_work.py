"""Signals, and running out of memory."""
import resource
import signal
import time
from pathlib import Path

import pytest
from program import run, start, wait_until_busy
from test_lost_work import plugin_that

ENDLESS = "run-for-it threshold:10 threshold:15 --games 1e15 --checkpoint saved.json"


def test_a_hangup_saves_and_cleans_up():
    process = start(ENDLESS, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    wait_until_busy(process)
    process.send_signal(signal.SIGHUP)
    assert process.wait(60) == 130
    assert [path.name for path in Path().iterdir()] == ["saved.json"]


def test_a_hangup_that_was_ignored_stays_ignored():
    process = start(ENDLESS, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    wait_until_busy(process)
    process.send_signal(signal.SIGHUP)
    time.sleep(0.5)
    assert process.poll() is None
    process.terminate()
    assert process.wait(60) == 130


def test_a_second_signal_ends_a_plugin_that_never_returns():
    process = start(plugin_that("for (volatile int i = 0;; i = 1) {}"))
    wait_until_busy(process)
    process.send_signal(signal.SIGINT)
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) in (130, -signal.SIGINT)


@pytest.mark.parametrize("line", [
    "solve run-for-it --rule target=10000", "moves gioul --roll 1-1",
    "sweep run-for-it 'stop-if:points > {a} + lead' random --vary a=1..100000 --rule target=500"])
def test_every_long_phase_stops_on_a_signal(line):
    process = start(line, "-o", "out.csv")
    wait_until_busy(process)
    process.terminate()
    assert process.wait(60) == 130
    assert list(Path().iterdir()) == []


def test_running_out_of_memory_is_a_message():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))
    sweep = "sweep pig threshold:{a} random --vary a=1..30000 --games 2k --threads 1 --distribution d.csv"
    assert "out of memory" in run(sweep, "--checkpoint", "saved.json", code=1, preexec_fn=cap).stderr
    assert not Path("d.csv").exists()
