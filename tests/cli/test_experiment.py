import os
import shutil
from pathlib import Path

import pytest
from program import ROOT, parse, refused, run

GOOD = "[defaults]\ngame = 'pig'\nstrategies = ['random', 'random']\n[run.first]\ngames = 1e15\n"


def test_each_study_equals_its_command():
    shutil.copytree(ROOT / "docs" / "examples", "lab")
    run("experiment lab/study.toml")
    os.chdir("lab")
    for name, line in {
        "duel": "run-for-it mine=table:table.csv optimal",
        "thresholds": "sweep run-for-it threshold:{t} threshold:15 --rule target={goal} --vary t=5..30:5 "
                      "--vary goal=50,100",
        "heuristics": "tournament gioul random rear runner spread --games 100k",
    }.items():
        assert Path(name + ".csv").read_text() == run(line + " --seed 7").stdout
    assert Path("thresholds.png").read_bytes().startswith(b"\x89PNG") and Path("ratings.csv").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    Path("s.toml").write_text("[run.a]\ngame = 'pig'\nstrategies = ['é=random', 'random']\ngames = 10\n",
                              encoding=encoding, newline="\r\n")
    run("experiment s.toml")
    assert Path("a.csv").read_text("utf-8") == run("pig é=random random --games 10").stdout


def test_a_dry_run_lists_and_estimates_and_writes_nothing():
    Path("s.toml").write_text(GOOD + "[sweep.b]\nfrom = '{p}'\nvary.p = ['0,5', '0,9']\n")
    result = run("experiment s.toml --dry-run")
    listed = parse(result.stdout)
    assert [(row["study"], row["from"]) for row in listed] == [("first", ""), ("b", "0,5"), ("b", "0,9")]
    assert float(listed[0]["estimated_games"]) == pytest.approx(1e15) and "days" in result.stderr
    assert os.listdir() == ["s.toml"]


@pytest.mark.parametrize("more, phrases", [
    ("[run.b]\ngmes = 5", ["line 7", "Did you mean 'games'"]),
    ("[swep.b]", ["line 6", "Did you mean 'sweep'"]),
    ("[run.b]\nvary = {t = 5}", ["line 7", "unknown key 'vary'"]),
    ("[run.b]\n\ngames = 'ten'", ["line 8", "'ten'"]),
    ("[run.b]\nstrategies = ['table:none.csv', 'random']", ["run.b", "none.csv"]),
    ("[run.b]\nunpaired = 'yes'", ["line 7", "true or false"]),
    ("[run.b]\noutput = 'first.csv'", ["its own file"]),
    ("[run.b]\nplot = 'b.jpg'", ["b.jpg"]),
    ("[run.b]\nplot = 'b.png'\nplot-options = ['--nonsense']", ["--nonsense"]),
    ("[run.b]\nstrategies = ['bot:no-such-program', 'random']", ["line 7", "no-such-program"]),
    ("[solve.b]\nplayers = 9", ["solve.b", "too large"]),
    ("[advise.b]\npoints = 1", ["advise.b", "no turn rolls with 1"]),
    ("[run.b]\nplot = 'b.png'\nplot-of = 'ratings'", ["line 8", "'ratings'"]),
    ("[sweep.first]", ["line 6", "already used on line 4"]),
    ("[run.b]\ngames = ", ["line 7"])])
def test_the_whole_file_is_checked_before_the_first_game(more, phrases):
    Path("s.toml").write_text(GOOD + more)
    refused("experiment s.toml", "s.toml", *phrases)


def test_no_study_replaces_the_strategy_of_another():
    shutil.copy(ROOT / "docs" / "examples" / "table.csv", "mine.csv")
    Path("s.toml").write_text("[defaults]\ngame = 'run-for-it'\nstrategies = ['random', 'random']\n[run.mine]\n"
                              "[solve.b]\nstrategies = ['table:mine.csv', 'random']\n")
    refused("experiment s.toml", "its own file")


def test_rules_merge_by_name_and_a_failed_plot_holds_nothing_up():
    Path("s.toml").write_text("[defaults]\ngame = 'run-for-it'\nstrategies = ['random', 'random']\ngames = 2\n"
                              "rules = {target = 50, retry = 'once'}\n"
                              "[run.a]\nrules.retry = 'never'\nplot = 'a.png'\nplot-options = ['--curves']\n"
                              "[run.b]\ngame = 'pig'\n")
    assert "could not be drawn: 'a.png'" in run("experiment s.toml", code=1).stderr
    assert [parse(Path(name).read_text())[0]["rules"] for name in ("a.csv", "b.csv")] == \
        ["target=50 retry=never", "target=100"]


def test_an_error_is_reported_on_the_line_of_its_field():
    Path("study.toml").write_text('[run.a]\ngame = "pig"\nrules = { target = 50 }\ngames = 10\n'
                                  'strategies = ["table:rules.csv", "random"]\n')
    refused("experiment study.toml", "line 5", "rules.csv")
