import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from program import BUILD, DICELAB, ROOT, call, run, wait_until

# Shared memory between ranks and loopback for the launcher, so that nothing leaves this machine.
MPIRUN = shlex.split("mpirun --allow-run-as-root --oversubscribe --host localhost --bind-to none --mca pml ob1 "
                     "--mca btl self,vader --mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo "
                     "--mca plm isolated")
RACE = "run-for-it threshold:10 threshold:15"

pytestmark = pytest.mark.skipif(not (BUILD / "dicelab-mpi").exists(), reason="built without DICELAB_MPI")


def launch(ranks, line):
    return subprocess.Popen([*MPIRUN, "-n", str(ranks), BUILD / "dicelab-mpi", *shlex.split(line)], text=True,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def mpi(ranks, line, code=0):
    process = launch(ranks, line)
    output, errors = process.communicate(timeout=120)
    assert process.returncode == code, errors
    return output, errors


@pytest.mark.parametrize("ranks, line", [
    (1, RACE), (4, "sweep run-for-it threshold:{t} random --vary t=5..30:5 --precision 0.002 --threads 2"),
    (2, f"sweep '{ROOT}/docs/examples/under-ten.lua' optimal random --rule ties={{t}} --vary t=share,earlier "
        "--rule ending=round --games 50k"),
    (2, "ur optimal random --rule pieces=2 --games 5k"),
    (3, "tournament gul-bara spread rear random --match-to 3 --matches 2k"),
    (2, f"compare run-for-it \"bot:{sys.executable} '{ROOT}/docs/examples/bot.py'\" threshold:25 --margin 0.05")])
def test_ranks_give_the_same_bytes(ranks, line):
    assert mpi(ranks, line)[0] == run(line).stdout


def test_the_detail_files_are_the_same():
    files = ["games-out", "distribution", "convergence"]
    mpi(3, RACE + " --games 50k" + "".join(f" --{name} a-{name}" for name in files))
    run(RACE + " --games 50k" + "".join(f" --{name} b-{name}" for name in files))
    assert all(Path("a-" + name).read_bytes() == Path("b-" + name).read_bytes() for name in files)


def test_errors_keep_their_exit_codes():
    assert mpi(2, "gioul spred rear", code=2)[1].count("Did you mean") == 1
    assert "exited with code 1" in mpi(3, "run-for-it bot:false random", code=1)[1]


def test_a_job_whose_rank_dies_fails_and_resumes():
    def saved():
        progress = Path("c.json").exists() and json.loads(Path("c.json").read_text())["studies"][0]["progress"][0]
        return int(progress["tally"]["sets"]) if progress else 0
    process = launch(2, RACE + " --games 1e15 --isa scalar --threads 1 --checkpoint c.json -o out.csv")
    wait_until(saved)
    ranks = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    os.kill(int(ranks[-1]), signal.SIGKILL)
    process.communicate(timeout=60)
    assert process.returncode != 0 and not Path("out.csv").exists()
    line = f"{RACE} --games {2 * saved() + 100000}"
    assert mpi(3, line + " --checkpoint c.json")[0] == run(line).stdout


def test_dicelab_itself_has_no_mpi():
    assert "libmpi" not in call("ldd", DICELAB)


def test_standard_output_comes_with_a_warning():
    assert "give -o FILE" in mpi(1, RACE + " --games 10")[1]
    assert "give -o FILE" not in mpi(1, RACE + " --games 10 -o r.csv")[1]
