"""What a person sees at a terminal, and how ordinary slips are answered."""
import os
import pty
import subprocess

import pytest
from program import command, game_file, refused, run


def shown(line):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(command(line), stdout=theirs, stderr=subprocess.DEVNULL)
    os.close(theirs)
    text = b""
    try:
        while piece := os.read(ours, 4096):
            text += piece
    except OSError:
        pass
    os.close(ours)
    assert process.wait() == 0
    return text.decode().replace("\r\n", "\n")


def test_a_terminal_gets_the_answer_first_and_no_csv():
    lines = shown("solve run-for-it").splitlines()
    assert lines[0].startswith("The first mover wins 55.") and "-o FILE" in lines[1] and len(lines) == 2


@pytest.mark.parametrize("line", ["pig threshold:20 threshold:25 --games 1k", "advise run-for-it --from 35,60 --run 3",
                                  "tournament gioul spread rear random --games 100", "moves gioul --roll 6-5",
                                  "solve gioul --bear-off 6:3"])
def test_the_csv_is_there_for_the_asking(line):
    csv = run(line).stdout
    assert csv.splitlines()[0] not in shown(line) and len(shown(line).splitlines()) > 1
    assert shown(line + " -o -") == csv == shown(line + " --quiet")


def test_moves_are_listed_in_columns():
    assert "24/18 24/19" in shown("moves gioul --roll 6-5")


def test_slips_name_the_way_on():
    game_file("risk.lua")
    refused("pig threshold:20 random --target 50", "--rule target=50")
    refused("report risk.lua --rounds=3", "--rule rounds=3")
    refused("solve pig --players 2..5", "dicelab report", "--players '{n}' --vary n=2..5")
    refused("report risk", "'risk.lua'")
    refused("risk random random", "'risk.lua'")
    refused("risk.lua", "dicelab report risk.lua", "dicelab risk.lua random random")
