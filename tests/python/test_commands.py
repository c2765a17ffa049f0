"""Each command as a function."""
import inspect
import io
import json
import os
import pty
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import dicelab
import numpy as np
import pandas as pd
import pytest
from program import ROOT, call, run
from stub import stub

CALLS = [
    ("run-for-it threshold:10 optimal --games 10k --rule target=200 --seed 18446744073709551615",
     lambda: dicelab.run("run-for-it", ["threshold:10", "optimal"], games=1e4, rules={"target": 200}, seed=2**64 - 1)),
    ("sweep pig 'threshold:{t}' random --from '{p}' --vary t=10..20:5 --vary 'p=0,5;5,0' --games 1k",
     lambda: dicelab.sweep("pig", ["threshold:{t}", "random"], from_="{p}", games=np.int64(1000),
                           vary={"t": np.arange(10, 21, 5), "p": [(0, 5), "5,0"]})),
    ("tournament gioul rear spread random --games 200 --unpaired",
     lambda: dicelab.tournament("gioul", ("rear", "spread", "random"), games=200, unpaired=True)),
    ("compare run-for-it optimal threshold:10 --against random",
     lambda: dicelab.compare("run-for-it", ["optimal", "threshold:10"], against="random")),
    ("solve threes --rule ties=share", lambda: dicelab.solve(game="threes", rules="ties=share")),
    ("advise run-for-it --from 35,60 --run 3", lambda: dicelab.advise("run-for-it", from_=(35, 60), run=3)),
    ("advise gioul --roll 6-1 --games 0 --play 24/17",
     lambda: dicelab.advise("gioul", roll=(6, 1), games=0, play="24/17")),
    ("report hog --games 500 --rule target=20", lambda: dicelab.report("hog", games=500, rules={"target": 20})),
    ("review run-for-it threshold:15 --top 5", lambda: dicelab.review("run-for-it", "threshold:15", top=5)),
    ("replay gioul rear spread --format csv", lambda: dicelab.replay("gioul", ["rear", "spread"])),
    ("moves gioul --roll 6-5", lambda: dicelab.moves("gioul", roll="6-5")),
]


@pytest.mark.parametrize("line, function", CALLS, ids=[line.split()[0] for line, _ in CALLS])
def test_a_frame_has_the_numbers_of_the_program(line, function):
    frame = function()
    written = pd.read_csv(io.StringIO(run(line).stdout), dtype=str, keep_default_na=False)
    assert list(frame) == list(written) and len(frame) == len(written)
    for name in frame:
        read = {"f": float, "i": int, "u": int, "b": "true".__eq__}.get(frame[name].dtype.kind, str)
        assert [None if pd.isna(cell) or cell == "" else cell for cell in frame[name]] == \
            [read(cell) if cell else None for cell in written[name]], name
    if line.split()[0] != "moves":
        assert dicelab.plot(frame).axes


def test_columns_have_their_types():
    frame = dicelab.sweep("pig", ["threshold:{t}", "=a=random"], vary={"t": [10, 20]}, games=100)
    assert [str(frame[name].dtype) for name in ("wins", "win_rate", "paired", "seed", "double_wins", "t")] == \
        ["int64", "float64", "bool", "uint64", "Int64", "int64"]
    assert frame.strategy[1] == "=a"


def test_further_tables_and_files():
    frame = dicelab.run("pig", ["random", "random"], games=100, distribution=True, games_out=Path("games.csv"),
                        output="out.csv")
    assert Path("out.csv").read_text() == run("pig random random --games 100").stdout
    assert len(pd.read_csv("games.csv")) == frame.games[0] == 100
    assert len(pd.concat([frame, frame.copy()])) == 4 and "first mover" in frame.attrs["summary"]
    assert "Pig" in dicelab.plot(frame.attrs["tables"]["distribution"], result=frame)._suptitle.get_text()
    dicelab.report("pig", "threshold:20", games=200, html="page.html")
    assert "<svg" in Path("page.html").read_text()
    assert "threshold:P" in dicelab.list("pig")


def test_errors_and_warnings():
    with pytest.raises(dicelab.InputError, match="Did you mean 'games'") as caught:
        dicelab.run("pig", ["random", "random"], gmes=5)
    assert isinstance(caught.value, ValueError) and caught.value.field == "gmes"
    for wrong in ({"games": 0.5}, {"rules": {"target": object()}}, {"from_": "0\0"}):
        with pytest.raises(dicelab.InputError):
            dicelab.run("pig", ["random", "random"], **wrong)
    with pytest.raises(dicelab.RunError, match="the bot"):
        dicelab.run("pig", ["bot:true", "random"])
    with pytest.raises(dicelab.InputError, match="not a CSV that dicelab writes"):
        dicelab.plot(pd.DataFrame({"a": [1]}))
    with pytest.warns(dicelab.ResultWarning, match="counts points") as seen:
        dicelab.run("run-for-it", ["threshold:3", "random"], games=2)
    assert seen[0].filename == __file__


@pytest.mark.parametrize("strategy", ["spread", lambda decision: 0], ids=["built in", "function"])
def test_ctrl_c_stops_a_call_and_leaves_the_interpreter_usable(strategy):
    """The timer is a Python thread, so it also shows that the call lets go of the interpreter."""
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        dicelab.run("gioul", [strategy, "rear"], games="1e12")
    time.sleep(0.01)
    assert dicelab.run("pig", ["random", "random"], games=10).games[0] == 10


def test_a_terminal_shows_progress():
    ours, theirs = pty.openpty()
    script = "import dicelab; dicelab.run('gioul', ['spread', 'rear'], games='1e12')"
    with subprocess.Popen([sys.executable, "-c", script], stderr=theirs) as process:
        shown = b""
        while b"playing" not in shown:
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
    assert b"%" in shown


def test_the_expert_plays_as_it_does_in_a_game():
    for roll in ("6-1", "3-3"):
        played = dicelab.replay("gioul", ["expert", "rear"], dice=roll)
        assert dicelab.expert_play("24:15/24:15", roll).steps == played.steps[0]
    assert dicelab.expert_play("6 5/24:15", passed=[6, 5]) == ("6/off 5/off", "-/24:15", "", 1)
    with pytest.raises(dicelab.InputError, match="shared point"):
        dicelab.expert_play("24/1", "6-1")


def test_the_expert_needs_the_turn_where_the_position_does_not_tell_it():
    early = "24:14 20/24:14 19"
    with pytest.raises(dicelab.InputError, match="--turn"):
        dicelab.expert_play(early, "4-4", game="gul-bara")
    assert [len(dicelab.expert_play(early, "4-4", game="gul-bara", turn=turn).steps.split()) for turn in (6, 7)] == \
        [4, 12]
    assert len(dicelab.expert_play("6:15/6:15", "4-4", game="gul-bara").steps.split()) == 12


def test_every_command_has_its_stub_and_its_help():
    assert (ROOT / "python" / "dicelab" / "__init__.pyi").read_text() == stub()
    assert "from_" in inspect.signature(dicelab.advise).parameters and "rules: " in dicelab.run.__doc__


def test_the_notebook_runs():
    names = {}
    for cell in json.loads((ROOT / "docs" / "examples" / "stopping.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code":
            *statements, shown = "".join(cell["source"]).splitlines()
            exec("\n".join(statements), names)
            last = eval(shown, names)
    assert last._repr_png_().startswith(b"\x89PNG")
    assert names["exact"].win_rate[0] == pytest.approx(0.497, abs=5e-4)


def test_the_manual_runs():
    page = (ROOT / "docs" / "python.md").read_text()
    listings = "".join(part.partition("```")[0] for part in page.split("```python\n")[1:])
    call(sys.executable, "-W", "error::UserWarning", "-c", listings)
