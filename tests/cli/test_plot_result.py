"""--result, which tells a chart what its own file leaves out."""
import os
from pathlib import Path

import pytest

from program import run
from test_plot import cli, panels, play, svg, texts, words
from test_plot_captions import chart

RACE = "pig a=random b=threshold:9 --players 3 --rule target=20 --games 30"
FIELD = "tournament pig a=random b=threshold:9 c=threshold:4 --players 3 --rule target=20 --games 30"
SOLVE = "solve pig --players 3 --rule target=8"
SWEEP = "sweep pig random random --players '{n}' --rule 'target={t}' --vary n=2,3 --vary t=20,30 --games 30"
TUNE = "tune pig 'threshold:{t}' random --vary t=2..9 --players 3 --rule target=20 --generations 2 --games 30"


@pytest.mark.parametrize("command, option, alone", [
    (RACE, "--distribution", "3 players"), (RACE, "--convergence", "3 players"),
    (RACE, "--games-out", "3 players; player 1 starts"), (FIELD, "--ratings", "3 players"),
    (SOLVE, "--policy", "3 players"), (TUNE, "--progress", ""),
])
def test_the_result_says_what_was_played(command, option, alone, capsys):
    run(f"{command} --from 1,2,3 {option} in.csv -o result.csv")
    assert alone in " ".join(words(svg()))
    assert capsys.readouterr().err.count("hint: --result") == 1
    drawn = " ".join(words(svg("--result=result.csv")))
    assert "Pig: " in drawn and "3 players; the first listed starts; from 1,2,3; target=" in drawn
    assert "hint" not in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--distribution", "--convergence", "--games-out"])
def test_settings_that_differ_stand_over_their_matchups(option):
    run(f"{SWEEP} {option} in.csv -o result.csv")
    details = dict.fromkeys(panel.detail for panel in chart(result="result.csv").panels)
    assert sorted(details) == [f"target={target} players={players}" for target in (20, 30) for players in (2, 3)]
    assert "3 players; everybody starts equally often; target=30" in \
        chart(result="result.csv", where=(("matchup", "4"),)).note


def test_stacked_files_take_stacked_results():
    stacks = {"in.csv": "", "result.csv": ""}
    for line in (RACE, RACE.replace("a=", "z=").replace("target=20", "target=25")):
        stacks["result.csv"] += run(line + " --distribution in.csv").stdout
        stacks["in.csv"] += Path("in.csv").read_text()
    for name, text in stacks.items():
        Path(name).write_text(text)
    assert [panel.detail for panel in chart(result="result.csv").panels[::3]] == ["target=20", "target=25"]
    assert chart(result="result.csv", where=(("strategy", "z"),)).note.endswith("target=25")


def test_players_are_counted_whatever_their_labels_and_the_rows_drawn():
    run("pig random 'me vs you=random' random --games 30 --convergence in.csv")
    assert "3 players" in chart().note
    run(RACE + " --convergence in.csv")
    assert "3 players" in chart(where=(("player", "1"),)).note


def test_a_list_of_games_gets_its_labels():
    run(RACE + " --games-out in.csv -o result.csv")
    assert texts(panels(result="result.csv")[1].get_legend().get_texts()) == ["a", "b #1", "b #2"]


@pytest.mark.parametrize("command, other, cause", [
    (RACE + " --distribution", RACE.replace("b=", "z="), "player 2 of its matchup 1 is z, not b"),
    (RACE + " --convergence", RACE.replace("players 3", "players 4"), "has 4 players, not 3"),
    (RACE + " --games-out", RACE.replace("players 3", "players 2"), "has 2 players, not 3"),
    (RACE + " --distribution", SWEEP, "it has 4 matchups, not 1"),
    (FIELD + " --ratings", FIELD.replace("c=", "z="), "only one of the two files has c"),
    (FIELD + " --ratings", FIELD.replace("players 3", "players 2"), "it has 2 players, not 3"),
    (FIELD + " --ratings", FIELD.replace("target=20", "target=25"), "its rules"),
    (SOLVE + " --policy", SOLVE.replace("players 3", "players 2"), "has 2 players, not 3"),
    (SOLVE + " --policy", SOLVE.replace("=8", "=9"), "target=9, but the policy's scores go up to 7"),
    (SOLVE + " --policy", SOLVE.replace("=8", "=7"), "target=7"),
    (SOLVE + " --policy", RACE, "not the result of one solve"),
])
def test_the_result_of_another_run_is_refused(command, other, cause, capsys):
    run(f"{command} in.csv")
    run(f"{other} -o result.csv")
    assert cli.main(["in.csv", "--result", "result.csv"]) == 2
    message = capsys.readouterr().err
    assert "--result result.csv is of another run" in message and cause in message
    assert not Path("in.png").exists()


@pytest.mark.parametrize("arguments, cause", [
    ("in.csv --result absent.csv", "dicelab-plot: --result absent.csv: cannot be read"),
    ("in.csv --result in.csv", "dicelab-plot: --result in.csv: this is a distribution"),
    ("in.csv --result result.csv -o link.png", "would replace --result result.csv"),
    ("- --result - -o out.png", "cannot both be standard input"),
])
def test_a_wrong_result_file_is_named(arguments, cause, capsys):
    run(RACE + " --distribution in.csv -o result.csv")
    os.symlink("result.csv", "link.png")
    assert cli.main(arguments.split()) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("command", [RACE, "advise pig --from 1,2 --points 3", "replay pig random random --format csv"])
def test_every_kind_of_file_takes_the_option(command, capsys):
    play(command)
    assert svg("--result=result.csv") == svg()
    assert "hint" not in capsys.readouterr().err


def test_a_check_needs_no_file():
    assert cli.main(["--output=out.png", "--result=result.csv", "--check", "--", "in.csv"]) == 0
