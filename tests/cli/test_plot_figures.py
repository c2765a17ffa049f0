"""The figures and marks that dicelab-plot works out for itself."""
import re

import pytest

from program import read, run
from test_plot import GRID, cells, cli, panels, play, save, svg, texts


@pytest.mark.parametrize("field", [
    "run-for-it threshold:5 threshold:10 threshold:15 threshold:20 threshold:25 --players 3 --games 6k",
    "pig a=threshold:5 a=threshold:20 threshold:12 random --players 3 --games 600",
    "pig a=threshold:5 a=threshold:20 threshold:12 random --players 3 --games 600 --gauntlet",
    "pig a=threshold:5 a=threshold:20 random --first listed --games 600",
    "pig a=threshold:5 a=threshold:20 random --first rolled --games 600",
    "gioul rear spread random --match-to 3 --matches 100",
])
def test_a_cross_table_agrees_with_the_terminal(field):
    summary = run(f"tournament {field} -o in.csv").stderr
    rows = dict(re.findall(r"^ +\d +(.+?)  .*\) +(.*)", summary, re.MULTILINE))
    printed = {(row, column): float(cell[:-1]) for row in rows
               for column, cell in zip(rows, rows[row].split()) if cell != "-"}
    [axes] = panels()
    names = texts(axes.get_yticklabels())
    drawn = {(row, column): cell for row, line in zip(names, cells(axes))
             for column, cell in zip(names, line) if cell is not None}
    assert drawn == pytest.approx(printed, abs=0.051)
    assert " ".join(axes.get_title().split()) + ":" in summary.splitlines()
    assert sum(axes.images[0].get_clim()) == pytest.approx(100)


def test_other_metrics_of_a_cross_table_are_means():
    rows = play("tournament run-for-it threshold:10 threshold:15 threshold:20 random --players 3 --games 600")
    shared = [float(row["mean_points"]) for row in rows
              if row["strategy"] == "random" and "threshold:20" in row["opponents"]]
    [axes] = panels(metric="mean_points")
    order = texts(axes.get_yticklabels())
    assert cells(axes)[order.index("random")][order.index("threshold:20")] == pytest.approx(sum(shared) / len(shared))
    assert "mean over the tables" in axes.get_title()


def dashed(axes):
    return [segment.tolist() for lines in axes.collections if lines.get_linestyle()[0][1]
            for segment in lines.get_segments()]


def test_the_even_share_follows_the_number_of_players_along_the_axis():
    play("sweep pig threshold:20 random --players '{n}' --vary n=5,2,4 --games 200")
    [axes] = panels()
    assert dashed(axes) == [[[2, 50], [4, 25], [5, 20]]]
    assert axes.get_ylim()[0] < 20
    assert axes.texts[0].get_rotation() % 360 > 270  # a level label would be struck through
    assert not dashed(panels(metric="mean_points")[0])


def test_each_curve_has_its_even_share():
    play(GRID.replace("n=2,3", "n=2,4"))
    [axes] = panels(curves=True)
    assert dashed(axes) == [[[t, share] for t in (5, 10, 20)] for share in (50, 25)]
    assert texts(axes.texts) == ["even share of 2", "even share of 4"]


def test_each_bar_has_its_even_share():
    play("pig random random --games 100", "pig random random --players 4 --games 100")
    assert [ends[0][0] for ends in dashed(panels()[0])] == [50, 50, 25, 25, 25, 25]


def test_each_panel_has_its_even_share():
    play("sweep pig '{s}' random --vary s=random,threshold:9 --players '{n}' --games 100 --vary n=2",
         "sweep pig '{s}' random --vary s=random,threshold:9 --players 4 --games 100")
    assert [axes.lines[-1].get_xdata()[0] for axes in panels()] == [50, 25]


def test_a_policy_marks_where_it_stops_and_later_rolls_again():
    run("solve run-for-it --policy in.csv")
    stopped, expected = set(), set()
    for row in read("in.csv"):
        place = int(row["score"]) // 5, int(row["opponent"]) // 5
        if row["action"] == "stop":
            stopped.add(place)
        elif place in stopped:
            expected.add(place)
    [axes] = panels()
    assert expected and {(round(x), round(y)) for x, y in axes.collections[0].get_offsets()} == expected
    assert "rolls again" in axes.get_legend().get_texts()[0].get_text()


def test_a_policy_may_say_hold_or_bank_and_have_rows_for_no_points(capsys):
    header = "score,opponent,points,action\n"
    save(header + "0,0,5,roll\n0,0,10,stop\n0,5,5,stop\n")
    expected = svg()
    save(header + "0,0,0,stop\n0,0,5,roll\n0,0,10,Hold\n0,5,0,roll\n0,5,5,bank\n5,5,0,roll\n")
    assert svg() == expected
    assert not panels()[0].get_legend()
    save(header + "0,0,0,roll\n")
    assert cli.main(["in.csv"]) == 2
    assert "0 points" in capsys.readouterr().err
