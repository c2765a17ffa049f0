"""`play`, through a real terminal."""
import os
import pty
import re
import select
import signal
import subprocess
import termios
from pathlib import Path

import pytest
from program import command, read, rows, run


class Terminal:
    def __init__(self, line):
        self.ours, theirs = pty.openpty()
        self.process = subprocess.Popen(command(line), stdin=theirs, stdout=theirs, stderr=theirs,
                                        env={**os.environ, "TERM": "vt100", "LC_ALL": "C"})
        os.close(theirs)
        self.shown = self.until_asked()

    def until_asked(self):
        text = b""
        while not text.endswith(b"\n> "):
            assert select.select([self.ours], [], [], 60)[0], text
            try:
                text += os.read(self.ours, 4096)
            except OSError:
                self.process.wait()
                break
        return text.decode().replace("\r\n", "\n")

    def type(self, line):
        os.write(self.ours, line.encode() + b"\n")
        self.shown = self.until_asked()
        return self.shown

    @property
    def is_over(self):
        return self.process.returncode is not None


def seed_for(roll):
    return next(seed for seed in range(500)
                if sorted(rows(f"replay gioul rear rear --format csv --seed {seed}")[0]["roll"]) == sorted(roll))


def test_a_gioul_player_is_told_the_rule_and_can_undo():
    table = Terminal(f"play gioul rear --seed {seed_for('6-1')} --record game.csv")
    assert "15X" in table.shown and "To play: 6 1" in table.shown
    assert "24/20 is a distance of 4" in table.type("24/20")
    assert "must be played" in table.type("cannot move")
    assert "So far: 24/18. To play: 1" in table.type("24/18")
    assert "O (rear) rolls" in table.type("18-17")
    table.type("undo")
    assert "To play: 6 1" in table.type("undo")
    assert "nothing to undo" in table.type("undo")
    assert "Hint: 24/" in table.type("hint")
    table.type("24/23/17")
    assert "Player 1 (you) gave up" in table.type("quit") and table.process.returncode == 0
    assert read("game.csv")[0]["steps"] == "24/23 23/17"


def test_a_long_ladder_can_be_finished():
    table = Terminal(f"play gioul rear --seed {seed_for('2-2')}")
    assert "To play: 3 3 3 3 4" in table.type("24/22(3) 22/20")
    assert re.search(r"rolls 2-2:( 24/\d+(\(\d\))?){4,8}\.", table.type("finish"))
    table.type("quit")


def test_a_ladder_is_forced_only_if_it_has_one_ending():
    table = Terminal("play gioul random --seed 3 --first rolled")
    while not table.is_over:
        table.type("finish")
    # Only the bearing off at the end of this game leaves a ladder no choice.
    forced = [line for line in table.shown.splitlines() if re.search(r"(rolls (\d)-\2|is passed).*is forced", line)]
    assert forced and all("off" in line for line in forced)
    assert "(you) gave up 0.0 percentage points" in table.shown


@pytest.mark.parametrize("game, opponent", [("gioul", "expert:level=2.5"), ("gul-bara", "spread"),
                                            ("run-for-it --players 3", "threshold:15"), ("threes", "optimal"),
                                            ("farkle --rule target=1500", "random"), ("hog --players 1", "")])
def test_a_whole_game_by_its_hints_is_reviewed_as_its_record_is(game, opponent):
    table = Terminal(f"play {game} {opponent} --seed 3 --record game.csv -o review.csv")
    while not table.is_over:
        table.type(re.search("Hint: (.*?)(, which|\\.\n)", table.type("hint"))[1])
    assert table.process.returncode == 0 and re.search("win|ends", table.shown)
    assert "The dice look fair" in table.shown
    assert read("game.csv")[-1]["points"] != ""
    assert rows(f"review {game} --record game.csv") == read("review.csv")
    assert max(float(row["loss"]) for row in read("review.csv") if row["player"] == "1") < 0.01


def test_ctrl_c_keeps_the_record():
    table = Terminal("play pig threshold:20 --seed 1 --record game.csv")
    assert "is no choice" in table.type("fly")
    table.type("1")
    table.process.send_signal(signal.SIGINT)
    assert table.process.wait(10) == 130 and read("game.csv")[0]["strategy"] == "you"
    assert termios.tcgetattr(table.ours)[3] & termios.ECHO


def test_a_line_can_be_edited_and_recalled():
    left, up, to_start = "\x1b[D", "\x1b[A", "\x01"
    table = Terminal("play pig threshold:20 --seed 1")
    assert "'flée' is no choice" in table.type(f"le{left}é{to_start}f")
    assert "'flées' is no choice" in table.type(f"{up}s")
    os.write(table.ours, b"\x04")
    assert table.process.wait(10) == 0 and termios.tcgetattr(table.ours)[3] & termios.ECHO


def test_a_number_is_a_name_where_choices_are_named_by_numbers():
    Path("pick.lua").write_text("""rules{ rounds = 1 }
        function dice(turn) return d(6) end
        function choices(turn, roll) return { stop{ name = "3", gain = 30 }, stop{ name = "1", gain = 10 } } end""")
    shown = run("play pick.lua random --seed 1", input=b"2\n1\n").stdout
    assert "  - 3 (banks 30)\n  - 1 (banks 10)" in shown
    assert "'2' is no choice" in shown and "Banks 10 points." in shown
