"""Large distributions and policies are read in batches, whose text is not kept."""
import tracemalloc
from pathlib import Path

import pytest

from program import run
from test_plot import DUEL, Request, cli, kinds, panels, reading, save, svg

DISTRIBUTION = "sweep pig 'threshold:{{t}}' threshold:20 --vary t=1..{} --games 2k --distribution in.csv"


@pytest.mark.parametrize("command", ["solve pig --rule target=40 --policy in.csv", DISTRIBUTION.format(150)])
def test_memory_stays_under_three_times_the_file(command, monkeypatch):
    run(command)
    monkeypatch.setattr(reading, "BATCH_ROWS", 2000)
    tracemalloc.start()
    try:
        kinds.chart_of("in.csv", Request())
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * Path("in.csv").stat().st_size


@pytest.mark.parametrize("command", ["solve run-for-it --policy in.csv", DISTRIBUTION.format(1)])
def test_batches_change_neither_the_picture_nor_an_error(command, monkeypatch, capsys):
    run(command)
    expected = svg()
    monkeypatch.setattr(reading, "BATCH_ROWS", 101)
    assert svg() == expected
    lines = Path("in.csv").read_text().splitlines()
    save("\n".join([*lines[:-1], "x" + lines[-1]]))
    assert cli.main(["in.csv"]) == 2
    assert f"line {len(lines)}: " in capsys.readouterr().err


@pytest.mark.parametrize("batch", [37, 50_000])
def test_distributions_stack_without_a_second_header(batch, monkeypatch):
    def heights():
        return [[bar.get_height() for bar in axes.patches] for axes in panels()[::3]]

    run(DUEL + " --distribution in.csv")
    text, alone = Path("in.csv").read_text(), heights()
    save(text + 2 * text.split("\n", 1)[1])
    monkeypatch.setattr(reading, "BATCH_ROWS", batch)
    assert heights() == 3 * alone
