"""The module as a guest in a Python process, which has its own locale, signals, threads and exit."""
import copy
import json
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import dicelab
import pytest
from program import call, game_file, rows


def test_a_game_file_does_not_follow_the_locale():
    call("localedef", "-i", "de_DE", "-f", "UTF-8", Path("de_DE.UTF-8").resolve())
    script = f"""
import locale, dicelab
locale.setlocale(locale.LC_ALL, "de_DE.UTF-8")
assert locale.strcoll("brain", "Skull") < 0
print(dicelab.run("{game_file('sorted-words.lua')}", ["threshold:10", "threshold:20"], games=1000).wins[0])
assert locale.strcoll("brain", "Skull") < 0"""
    assert call("env", f"LOCPATH={os.getcwd()}", sys.executable, "-B", "-c", script).strip() == \
        rows("sorted-words.lua threshold:10 threshold:20 --games 1k")[0]["wins"]


@pytest.mark.parametrize("work", [
    "dicelab.run('gioul', ['spread', 'rear'], games='1e12')",
    "dicelab.run('gioul', ['spread', 'rear'], games=2)",
    "dicelab.run('pig', [lambda decision: 0, 'random'], games='1e12', threads=2)",
    "dicelab.run('pig', [lambda decision: time.sleep(2.02) or 0, 'random'])",
    "dicelab.Env('gioul', ['expert']).reset()"])
def test_the_interpreter_exits_quietly_while_a_daemon_thread_works(work):
    script = f"""
import threading, time, dicelab
class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.4)
def work():
    while True:
        {work}
dicelab.lingers = SlowToGo()
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)"""
    result = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")


def test_signal_handlers_run_during_a_call_and_can_end_it():
    heard = []

    def handler(number, frame):
        heard.append(number)
        if len(heard) == 3:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise TimeoutError

    before = signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
    try:
        with pytest.raises(TimeoutError):
            dicelab.run("gioul", ["spread", "rear"], games="1e12")
    finally:
        signal.signal(signal.SIGALRM, before)
    assert dicelab.run("pig", ["random", "random"], games=10).games[0] == 10


def test_a_result_with_further_tables_can_be_stored():
    """`to_parquet` writes `attrs` as JSON."""
    frame = dicelab.run("pig", ["random", "random"], games=10, distribution=True)
    assert json.loads(json.dumps(frame.attrs)) == {"summary": frame.attrs["summary"], "tables": ["distribution"]}
    for other in (pickle.loads(pickle.dumps(frame)), copy.deepcopy(frame)):
        [(name, table)] = other.attrs["tables"].items()
        assert name == "distribution" and table.equals(frame.attrs["tables"][name])
