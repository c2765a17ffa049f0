"""Transcripts of commands, as tests/released keeps them. Run as a script, it prints that of one command line."""
import lzma
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from program import DICELAB, ROOT, call

RELEASED = ROOT / "tests" / "released"


def lay_out(release, folder, line=""):
    for path in (RELEASED / release / "stored").iterdir():
        if path.suffix != ".xz":
            shutil.copy(path, folder)
        elif path.name.split(".")[0] in line:
            (folder / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    if "plugin:" in line:
        call("cc", "-shared", "-fPIC", "-I", folder, folder / "plugin.c", "-o", folder / "plugin.so")


def transcript(release, line):
    """The exit code, the standard output and each new CSV of a command that is run among the stored files."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lay_out(release, folder, line)
        before = set(folder.iterdir())
        result = subprocess.run([DICELAB, *shlex.split(line)], cwd=folder, capture_output=True, timeout=300)
        text = f"$ dicelab {line}\nexit {result.returncode}\n{result.stdout.decode()}"
        for path in sorted(set(folder.glob("*.csv")) - before):
            text += f"--- {path.name}\n{path.read_bytes().decode()}"
        return text


if __name__ == "__main__":
    print(transcript(sys.argv[1], sys.argv[2]), end="")
