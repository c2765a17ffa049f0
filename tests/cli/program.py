"""Runs the built program as a user would."""
import csv
import io
import os
import shlex
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DICELAB_BUILD", ROOT / "build"))
DICELAB = str(BUILD / "dicelab")


def command(line, *more):
    return [DICELAB, *shlex.split(line), *map(str, more)]


def run(line, *more, code=0, **options):
    result = subprocess.run(command(line, *more), capture_output=True, timeout=300, **options)
    result.stdout = result.stdout.decode()
    result.stderr = result.stderr.decode()
    assert result.returncode == code, result.stderr
    return result


def call(*words):
    """Runs any other program, and returns what it printed."""
    result = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=800)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def start(line, *more, **options):
    return subprocess.Popen(command(line, *more), stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def parse(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def read(path):
    return parse(Path(path).read_bytes().decode())


def rows(line, *more, **options):
    return parse(run(line, *more, **options).stdout)


def refused(line, *phrases):
    """Bad input: exit 2, nothing written, and a message with each phrase."""
    before = set(Path().iterdir())
    result = run(line, code=2)
    assert result.stdout == ""
    assert set(Path().iterdir()) == before
    for phrase in phrases:
        assert phrase in result.stderr


def golden(name):
    return read(ROOT / "tests" / "golden" / name)


def game_file(name):
    """Copies a game of tests/games, or an example of the manual, into the current folder."""
    [source] = [path for folder in ("tests/games", "docs/examples") if (path := ROOT / folder / name).exists()]
    Path(name).write_bytes(source.read_bytes())
    return name


def rule_options(rules):
    return " ".join(f"--rule {rule}" for rule in rules.split())


def standard_error(row, column):
    return (float(row[column + "_high"]) - float(row[column + "_low"])) / 2 / 1.96


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def cpu_seconds(process):
    return int(Path(f"/proc/{process.pid}/stat").read_text().split()[13]) / os.sysconf("SC_CLK_TCK")


def wait_until_busy(process):
    """Returns once the process has used a tenth of a second, so it is past its start-up."""
    wait_until(lambda: cpu_seconds(process) >= 0.1)
