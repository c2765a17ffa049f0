"""What dicelab-plot writes to the disk and to the terminal."""
import errno
import os
import stat
import subprocess
from pathlib import Path

import pytest

from test_plot import DUEL, PLOT, cli, play


@pytest.mark.parametrize("link, arguments", [
    (os.symlink, "in.csv"), (os.link, "in.csv"), (os.symlink, "in.png -o here/in.png"),
    (os.symlink, "in.csv -o absent/../in.png"), (os.symlink, "in.csv --check"),
])
def test_the_picture_never_replaces_what_is_read(link, arguments, capsys):
    play(DUEL)
    before = Path("in.csv").read_bytes()
    link("in.csv", "in.png")
    os.symlink(".", "here")
    assert cli.main(arguments.split()) == 2
    assert "the same file" in capsys.readouterr().err
    assert Path("in.csv").read_bytes() == Path("in.png").read_bytes() == before


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_the_picture_never_replaces_standard_input(name):
    play(DUEL)
    os.rename("in.csv", "in.png")
    with open("in.png") as source:
        assert subprocess.run([PLOT, name, "-o", "in.png"], stdin=source).returncode == 2
    assert Path("in.png").read_text().startswith("matchup,")


@pytest.mark.parametrize("failure, code", [(errno.EINVAL, 0), (errno.EIO, 1)])
def test_the_folder_is_synced_after_the_rename_if_it_can_be(failure, code, monkeypatch):
    listings = []

    def sync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            listings.append(sorted(os.listdir(descriptor)))
            raise OSError(failure, os.strerror(failure))

    play(DUEL)
    monkeypatch.setattr(os, "fsync", sync)
    assert cli.main(["in.csv"]) == code
    assert listings == [["in.csv", "in.png"]]
