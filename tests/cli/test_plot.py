"""dicelab-plot. Most tests look at the laid-out figure in this process; those of the launcher start it."""
import csv
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from program import ROOT, parse, read, run

PACKAGE = ROOT / "python" / "dicelab"
sys.path.insert(0, str(PACKAGE))
from _plot import cli, figure, kinds, reading  # noqa: E402
from _plot.request import Request  # noqa: E402

PLOT = ROOT / "scripts" / "plot"
DUEL = "run-for-it threshold:10 threshold:15 --games 2k"
SWEEP = "sweep run-for-it threshold:15 'threshold:{t}' --games 1k --vary t=20,5,10"
GRID = SWEEP + " --players '{n}' --vary n=2,3"


def save(text, name="in.csv"):
    Path(name).write_bytes(text.encode())
    return parse(text)


def play(*lines):
    """Stacks the output of the commands in in.csv, and returns the rows of each in turn."""
    texts = [run(line).stdout for line in lines]
    save("".join(texts))
    return [row for text in texts for row in parse(text)]


def panels(**request):
    drawn = figure.lay_out(kinds.chart_of("in.csv", Request(**request)))
    return [axes for axes in drawn.axes if axes.get_label() != "<colorbar>"]


def percent(rows, column="win_rate"):
    return pytest.approx([100 * float(row[column]) for row in rows])


def bars(axes):
    return [bar.get_width() for bar in axes.patches]


def curves(axes):
    return [line for line in axes.lines if line.get_transform() == axes.transData]


def cells(axes):
    return axes.images[0].get_array().tolist()


def texts(labels):
    return [label.get_text() for label in labels]


def svg(*options):
    assert cli.main(["in.csv", "-o", "out.svg", *options]) == 0
    return Path("out.svg").read_bytes()


def words(picture):
    return [element.text for element in ElementTree.fromstring(picture).iterfind(".//{*}text")]


def test_a_run_is_bars_with_intervals():
    rows = play(DUEL)
    [axes] = panels()
    assert bars(axes) == percent(rows)
    whiskers = axes.collections[0].get_segments()
    assert [ends[0][0] for ends in whiskers] == percent(rows, "win_rate_low")
    assert [ends[1][0] for ends in whiskers] == percent(rows, "win_rate_high")
    assert texts(axes.get_yticklabels()) == ["threshold:10", "threshold:15"]
    assert axes.get_xlabel() == "Games won (%)"


def test_metric_and_player_choose_the_bars():
    rows = play(DUEL)
    for who in ("2", "threshold:15"):
        assert bars(panels(metric="net_points", player=who)[0]) == [float(rows[1]["net_points"])]
    assert bars(panels(metric="mean_turns")[0]) == [float(rows[0]["mean_turns"])]


def test_matches_show_the_matches_won():
    rows = play("gioul rear spread --match-to 3 --matches 100")
    assert bars(panels()[0]) == percent(rows, "match_win_rate")


def test_exact_values_have_no_intervals():
    rows = play("solve run-for-it threshold:10 threshold:15")
    [axes] = panels()
    assert bars(axes) == percent(rows)
    assert not axes.collections


def test_stacked_runs_are_told_apart():
    rows = play(DUEL, DUEL + " --rule target=50")
    [axes] = panels()
    assert bars(axes) == percent(rows)
    assert texts(axes.get_yticklabels())[1:3] == ["threshold:15 (target=100)", "threshold:10 (target=50)"]


def test_runs_stack_without_a_second_header():
    save(run(DUEL).stdout + run(DUEL + " --players 3").stdout.split("\n", 1)[1])
    assert bars(panels()[0]) == percent(read("in.csv"))


def test_a_sweep_is_the_curve_of_the_varied_player():
    rows = sorted((row for row in play(SWEEP) if row["player"] == "2"), key=lambda row: int(row["t"]))
    [axes] = panels()
    [curve] = curves(axes)
    assert list(curve.get_xdata()) == [5, 10, 20]
    assert list(curve.get_ydata()) == percent(rows)
    band = axes.collections[0].get_paths()[0].vertices
    assert [max(y for x, y in band if x == t) for t in (5, 10, 20)] == percent(rows, "win_rate_high")


def test_a_role_is_not_confused_with_a_strategy_that_a_value_spells():
    rows = play("sweep run-for-it 'threshold:{t}' threshold:15 --vary t=10,15 --first listed --games 1k")
    assert list(curves(panels(player="threshold:15")[0])[0].get_ydata()) == percent(rows[1::2])


def test_a_sweep_of_words_is_bars():
    rows = play("sweep gioul '{s}' rear --vary s=spread,random --games 200")
    [axes] = panels()
    assert texts(axes.get_yticklabels()) == ["spread", "random"]
    assert bars(axes) == percent(rows[::2])


def test_two_names_are_a_heat_map_or_curves():
    rows = {(row["n"], row["t"]): row for row in play(GRID) if row["player"] == "2"}
    expected = [percent([rows[n, t] for t in ("5", "10", "20")]) for n in "23"]
    assert cells(panels()[0]) == expected
    [axes] = panels(curves=True)
    assert [list(curve.get_ydata()) for curve in curves(axes)] == expected
    assert texts(axes.get_legend().get_texts()) == ["n = 2", "n = 3"]
    assert list(curves(panels(where=(("n", "3"),))[0])[0].get_ydata()) == expected[1]


def test_a_third_name_makes_panels_on_one_scale():
    play(GRID + " --rule 'target={goal}' --vary goal=50,100")
    short, long = panels()
    assert short.get_title().endswith("goal = 50") and long.get_title().endswith("goal = 100")
    assert cells(short) != cells(long)
    assert short.images[0].get_clim() == long.images[0].get_clim()


def test_stacked_sweeps_share_a_panel():
    play(SWEEP, SWEEP.replace("20,5,10", "25,30"), SWEEP + " --rule target=50")
    [axes] = panels()
    assert [len(curve.get_xdata()) for curve in curves(axes)] == [5, 3]
    assert texts(axes.get_legend().get_texts()) == ["target=100", "target=50"]


def test_a_tournament_is_a_cross_table_with_the_best_first():
    rows = play("tournament gioul runner spread rear --games 400")
    rates = {(row["strategy"], row["opponents"]): 100 * float(row["win_rate"]) for row in rows}
    [axes] = panels()
    order = ["spread", "rear", "runner"]
    assert texts(axes.get_yticklabels()) == texts(axes.get_xticklabels()) == order
    assert cells(axes) == [pytest.approx([rates.get((row, column)) for column in order]) for row in order]


def test_entrants_with_one_label_stay_apart():
    play("tournament gioul rear rear spread --games 200")
    assert len(set(texts(panels()[0].get_yticklabels()))) == 3


def test_a_gauntlet_is_a_bar_for_each_opponent():
    rows = play("tournament gioul spread rear runner --gauntlet --games 200")
    assert bars(panels()[0]) == percent(rows[::2])


def test_ratings_are_ranked():
    run("tournament gioul runner spread rear --games 400 --ratings in.csv")
    [axes] = panels()
    assert bars(axes) == pytest.approx(sorted((float(row["rating"]) for row in read("in.csv")), reverse=True))
    assert texts(axes.get_yticklabels()) == ["spread", "rear", "runner"]


def test_games_in_batches_draw_as_their_distribution(monkeypatch):
    def heights(axes):
        return [bar.get_height() for bar in axes.patches]

    run("gioul spread rear --games 300 --distribution in.csv --games-out games.csv")
    turns, points, margin = panels()
    doubles = [row for row in read("in.csv") if (row["measure"], row["player"], row["value"]) == ("points", "1", "2")]
    assert heights(points)[2:3] == percent(doubles, "share")
    assert sum(heights(margin)) == pytest.approx(200, abs=1e-3)
    os.replace("games.csv", "in.csv")
    monkeypatch.setattr(reading, "BATCH_ROWS", 70)
    assert [heights(axes) for axes in panels()] == [pytest.approx(heights(axes), abs=1e-4) for axes in (turns, points)]


def test_convergence_is_on_a_logarithmic_axis():
    run("run-for-it threshold:10 threshold:15 --games 1M --convergence in.csv")
    [axes] = panels(player="2")
    assert axes.get_xscale() == "log"
    assert list(curves(axes)[0].get_ydata()) == percent([row for row in read("in.csv") if row["player"] == "2"])


@pytest.mark.parametrize("players", [2, 3])
def test_a_policy_maps_the_least_points_at_which_it_stops(players):
    run(f"solve run-for-it optimal optimal --players {players} --rule target=50 --policy in.csv")
    least = {}
    for row in read("in.csv"):
        if row["action"] == "stop" and row.get("opponent_2", "0") == "0":
            place = int(row.get("opponent") or row["opponent_1"]) // 5, int(row["score"]) // 5
            least[place] = min(least.get(place, 99), int(row["points"]))
    drawn = cells(panels()[0])
    assert least and {(y, x): v for y, row in enumerate(drawn) for x, v in enumerate(row) if v is not None} == least


def test_advice_marks_the_best_choice():
    rows = play("advise run-for-it --from 35,60 --run 1")
    [axes] = panels()
    assert bars(axes) == percent(rows, "win_chance")
    assert set(texts(axes.get_yticklabels())) == {"stop", "roll (best)"}


def test_gioul_advice_has_intervals():
    save("steps,win_rate,win_rate_low,win_rate_high\n24/18 24/23,0.5,0.25,0.75\n")
    assert {"24/18 24/23", "50% (25 to 75)"} <= set(words(svg()))


def test_tuning_has_a_panel_for_each_parameter():
    save("generation,games,best_score,mean_score,step_size,Held\n1,10,0.5,0.4,1,-3\n2,20,0.6,0.5,0.5,7\n")
    drawn = {axes.get_ylabel(): [list(curve.get_ydata()) for curve in curves(axes)] for axes in panels()}
    assert drawn == {"Score": [[0.5, 0.6], [0.4, 0.5]], "Step size": [[1, 0.5]], "held": [[-3, 7]]}


def test_a_learning_curve_draws_its_measures_and_not_its_settings():
    save("games_trained,opponents,games,win_rate,win_rate_low,win_rate_high,training_error,game,seed\n"
         "0,spread,99,0.25,0.2,0.3,,gioul,1\n1000,spread,99,0.75,0.7,0.8,0.125,gioul,1\n")
    drawn = {axes.get_ylabel(): list(curves(axes)[0].get_ydata()) for axes in panels()}
    assert drawn == {"Games won (%)": [25, 75], "Training error": [0.125]}


def test_a_replay_shows_pips_or_scores():
    play("replay gioul spread rear --dice '6-1 5-3' --format csv")
    assert [list(curve.get_ydata()) for curve in curves(panels()[0])] == [[353, 353], [360, 352]]
    last = play("replay run-for-it threshold:10 threshold:15 --format csv")[-1]
    [axes] = panels()
    assert ",".join(f"{curve.get_ydata()[-1]:.0f}" for curve in curves(axes)) == last["position"]
    assert axes.get_title() == last["strategy"] + " wins"


@pytest.mark.parametrize("command", ["run --games 100", "replay --format csv"])
def test_labels_are_plain_text(command):
    labels = ["$a_1$ \\frac", "_hidden", "NA", "nan", "@sum", "two\nlines", "<b>&", "A" + "x" * 500 + "Z"]
    verb, *options = command.split()
    save(run(f"{verb} run-for-it --rule target=500", *(f"{label}=random" for label in labels), *options).stdout)
    drawn = words(svg("--title", "$5 or $6"))
    assert {*labels[:5], "two lines", "<b>&", "$5 or $6"} <= set(drawn)
    assert any(word.endswith("xZ") for word in drawn) and max(map(len, drawn)) < 200


def test_letters_that_the_font_lacks_draw_one_warning(capsys):
    play("run-for-it 大胆=threshold:20 random --games 100")
    assert cli.main(["in.csv"]) == 0
    assert capsys.readouterr().err.count("an SVG keeps them") == 1


def test_what_does_not_fit_is_said(capsys, monkeypatch):
    monkeypatch.setattr("_plot.marks.MOST_BARS", 3)
    play(DUEL, DUEL)
    assert any("first 3 of 4 bars" in word for word in words(svg()))
    assert "first 3 of 4 bars" in capsys.readouterr().err


def with_semicolons(text):
    out = io.StringIO()
    csv.writer(out, delimiter=";").writerows(
        [cell.replace(".", ",") if re.fullmatch(r"-?[\d.]+", cell) else cell for cell in row]
        for row in csv.reader(io.StringIO(text)))
    return out.getvalue()


def test_a_file_saved_by_a_spreadsheet_draws_the_same():
    play("run-for-it café=threshold:10 threshold:15 --games 2k")
    text, expected = Path("in.csv").read_bytes().decode(), svg()
    header, body = text.split("\n", 1)
    for content in (text.replace("\n", "\r\n").encode("utf-8-sig"),
                    text.replace(",", "\t").encode("utf-16"),
                    with_semicolons(text).replace(";2000;", ";2.000;").encode("cp1252"),
                    f"My results\n\n{header.upper().replace('_', '-')}\n{body},,,\n".encode()):
        Path("in.csv").write_bytes(content)
        assert svg() == expected


@pytest.mark.parametrize("label, encoding", [
    *((label, encoding) for label in ("très", "Zoë’s") for encoding in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")),
    ("策略", "utf-8"), ("策略", "utf-16")])
def test_a_label_late_in_a_file_is_read_in_each_encoding(label, encoding):
    text = "strategy,rating\n" + "random,1.5\n" * 20_000 + f"{label},2\n"
    Path("in.csv").write_bytes(text.encode(encoding))
    with reading.open_text("in.csv") as file:
        assert file.read() == text


@pytest.mark.parametrize("change, arguments, cause", [
    (lambda text: "", "in.csv", "is empty"),
    (lambda text: "name,age\nAda,36\n", "in.csv", "not a CSV that dicelab writes"),
    (lambda text: "\x89PNG\r\n\x1a\n\0\0\0\r", "in.csv", "not a text file"),
    (lambda text: text.split("\n")[0], "in.csv", "no rows"),
    (lambda text: text[:-60], "in.csv", "line 3 has"),
    (lambda text: text.replace("retry", "\0", 1), "in.csv", "line 2 holds a zero byte"),
    (lambda text: text.replace(",0.", ",x", 1), "in.csv", "line 2: win_rate is 'x"),
    (lambda text: text.replace(",0.", ",7.", 1), "in.csv", "a share from 0 to 1"),
    (lambda text: text + "strategy,rating\na,1\n", "in.csv", "line 4 starts ratings below results"),
    (lambda text: run("moves gioul --from 24:15/24:15 --roll 6-1").stdout, "in.csv", "no numbers to draw"),
    (lambda text: "strategy,rating\na,1\n", "in.csv --metric win-rate", "--metric does not apply to ratings"),
    (str, "absent.csv", "No such file"),
    (str, "in.csv -o out.jpg", ".png or .svg"),
    (str, "in.csv --metric double_win_rate", "--metric can be win_rate, mean_points"),
    (str, "in.csv --player 3", "threshold:10, threshold:15"),
    (str, "in.csv --curves", "needs a sweep"),
    (str, "in.csv --where colour=red", "no column 'colour'"),
    (str, "in.csv --where matchup=2", "no row has matchup=2"),
    (str, "-", "add -o"),
])
def test_bad_input_exits_2_with_the_cause(change, arguments, cause, capsys):
    Path("in.csv").write_text(change(run(DUEL).stdout))
    assert cli.main(arguments.split()) == 2
    assert cause in capsys.readouterr().err
    assert os.listdir() == ["in.csv"]


def test_a_failed_write_exits_1_and_keeps_the_old_picture(capsys, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    play(DUEL)
    Path("in.png").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert cli.main(["in.csv"]) == 1
    assert "cannot write in.png: No space" in capsys.readouterr().err
    assert Path("in.png").read_text() == "old" and sorted(os.listdir()) == ["in.csv", "in.png"]


def test_an_installed_copy_draws_the_same_bytes_from_a_pipe():
    play(DUEL)
    assert cli.main(["in.csv"]) == 0
    Path("prefix/bin").mkdir(parents=True)
    shutil.copy(PLOT, "prefix/bin/dicelab-plot")
    shutil.copytree(PACKAGE, "prefix/lib/python3/dist-packages/dicelab")
    Path("link").symlink_to("prefix/bin/dicelab-plot")
    Path("matplotlibrc").write_text("font.size: 30\nsavefig.dpi: 20\n")
    subprocess.run(["./link", "-", "-o", "piped.png"], input=Path("in.csv").read_bytes(), check=True)
    assert Path("piped.png").read_bytes() == Path("in.png").read_bytes()
    assert Path("in.png").read_bytes().startswith(b"\x89PNG")


def test_a_checkout_asks_for_the_missing_packages():
    shutil.copytree(PACKAGE, "python/dicelab")
    Path("scripts").mkdir()
    os.chdir("scripts")
    shutil.copy(PLOT, "plot")
    Path("install-packages").write_text('#!/bin/sh\necho "$@" > asked\n')
    Path("install-packages").chmod(0o755)
    without_packages = [sys.executable, "-I", "-S", "plot"]
    assert "examples:" in subprocess.run([*without_packages, "--help"], capture_output=True, text=True).stdout
    assert not Path("asked").exists()
    result = subprocess.run([*without_packages, "in.csv"], capture_output=True, text=True)
    assert Path("asked").read_text() == "plot\n"
    assert result.returncode == 1 and "python3-matplotlib python3-pandas" in result.stderr


def test_the_policy_of_a_board_shows_its_choices():
    run("solve ur --rule pieces=2 --policy in.csv")
    choices = [row["choice"] for row in read("in.csv")]
    [axes] = panels()
    assert bars(axes)[0] == pytest.approx(100 * max(map(choices.count, set(choices))) / len(choices))
