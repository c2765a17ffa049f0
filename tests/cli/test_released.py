"""Holds the program to what tests/released records."""
from pathlib import Path

import pytest
from program import rows, run
from released import RELEASED, lay_out, transcript


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/commands/*")),
                         ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_command_writes_what_it_wrote(path):
    pinned = path.read_bytes().decode()
    assert transcript(path.parts[-3], pinned.splitlines()[0].removeprefix("$ dicelab ")) == pinned


def test_a_training_checkpoint_resumes():
    """Training rounds as the build does, so the network is judged by its play and not by its bytes."""
    line = "train gioul --rule checkers=1 --games 60k --save one.net"
    lay_out("1.0", Path(), line)
    assert "Going on after 13,152 games" in run(line).stderr
    assert float(rows("solve gioul network:one.net optimal --rule checkers=1")[0]["win_rate"]) > 0.499


@pytest.mark.parametrize("record, plays", [("gioul-record.csv", (46, "1/off")), ("game.txt", (4, "24/22 24/23"))])
def test_a_record_of_gioul_is_read_whole(record, plays):
    """The judge may grow stronger, so only the plays are held to what the record says."""
    lay_out("1.1", Path())
    reviewed = rows(f"review gioul --record {record}")
    assert (len(reviewed), reviewed[-1]["steps"]) == plays
