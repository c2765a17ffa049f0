"""What dicelab-plot writes to the disk and to the terminal."""
import contextlib
import errno
import os
import stat
import subprocess
from pathlib import Path

import pytest

from test_plot import DUEL, PLOT, cli, play, save, svg, words

UNRULY = "a\x1b[2J\x9b\u202e\u2067\né"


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


@pytest.mark.parametrize("arguments", [
    [UNRULY], ["in.csv", UNRULY], ["in.csv", "--where", UNRULY], ["in.csv", "--where", f"player={UNRULY}"],
    ["in.csv", "--player", UNRULY], ["in.csv", "-o", UNRULY], ["in.csv", "-o", f"{UNRULY}.svg"],
    ["in.csv", "-o", f"{UNRULY}/out.svg"],
])
def test_messages_escape_control_characters(arguments, capsys):
    play(DUEL)
    with contextlib.suppress(SystemExit):
        cli.main(arguments)
    assert r"a\x1b[2J\x9b\u202e\u2067\né" in capsys.readouterr().err


def test_labels_cannot_change_the_direction_of_text():
    save("strategy,rating,rules\nab\u202ecd,1,x\u2067y\n")
    drawn = words(svg("--title", "one\u200f two"))
    assert {"abcd", "xy", "one two"} <= set(drawn)
