"""Checkpoints and parts whose games have changed since, and the games so far of unfinished ones."""
import json
import signal
from pathlib import Path

import pytest
from program import parse, read, refused, rows, run, start, wait_until
from released import lay_out

GUL_BARA = "gul-bara spread spread --from 6:8/1:6"
COMPARE = "compare run-for-it threshold:10 optimal"


@pytest.fixture(autouse=True)
def among_the_files_of_release_1_1(in_scratch_folder):
    lay_out("1.1", Path())


def test_a_finished_study_keeps_its_result_and_says_what_has_changed():
    old = run("merge gul-bara.json")
    for _ in range(2):
        kept = run(f"{GUL_BARA} --games 2k --checkpoint gul-bara.json --games-out games.csv")
        assert kept.stdout == old.stdout and len(read("games.csv")) == 2000
        assert "climb the ladder" in kept.stderr and "climb the ladder" in old.stderr
    assert not Path("gul-bara.json.old").exists()


@pytest.mark.parametrize("line, checkpoint, change, code", [
    (f"{GUL_BARA} --games 3k --games-out games.csv", "gul-bara.json", "climb the ladder", 0),
    (f"{COMPARE} --first listed", "compare-capped.json", "both sides", 3),
    ("run-for-it 'stop-if:points >= 15 * exp(-lead / 100)' threshold:15 --games 3k", "exp.json", "exp, log and ^", 0)])
def test_a_changed_study_that_needs_more_games_begins_again(line, checkpoint, change, code):
    before = Path(checkpoint).read_bytes()
    again = run(f"{line} --checkpoint {checkpoint}", code=code)
    assert again.stdout == run(line, code=code).stdout
    assert change in again.stderr and f"{checkpoint}.old" in again.stderr
    assert Path(checkpoint + ".old").read_bytes() == before
    assert "warning" not in run(f"{line} --checkpoint {checkpoint}", code=code).stderr


def test_no_old_file_is_replaced():
    Path("gul-bara.json.old").write_text("mine")
    games = Path("gul-bara.json.games").read_bytes()
    run(f"{GUL_BARA} --games 3k --games-out games.csv --checkpoint gul-bara.json")
    assert Path("gul-bara.json.old").read_text() == "mine"
    assert Path("gul-bara.json.old.2.games").read_bytes() == games
    assert rows("merge --partial gul-bara.json.old.2")[0]["games"] == "2000"


def test_the_first_turn_resumes_what_was_played_without_a_turn():
    line = "gul-bara spread rear --from '24:14 20/24:14 19' --games 3k"
    refused(line + " --checkpoint gul-bara-early.json", "--turn")
    resumed = run(line + " --turn 1 --checkpoint gul-bara-early.json")
    assert resumed.stdout == run(line + " --turn 1").stdout and "Resuming from 2,000 games" in resumed.stderr
    run(f"{GUL_BARA} --games 10 --checkpoint new.json")
    refused(f"{GUL_BARA} --games 20 --checkpoint new.json --turn 1", "another plan")


def test_old_and_new_parts_merge_only_if_their_games_are_the_same():
    run(f"{GUL_BARA} --games 2k --shard 2/2 -o new.json")
    for option in ("", "--partial"):
        refused(f"merge gul-bara-part-1.json new.json {option}", "must not be mixed", "climb the ladder")
    run("risk.lua threshold:15 random --games 10k --shard 2/2 -o new.json")
    assert run("merge risk-part-1.json new.json").stdout == run("risk.lua threshold:15 random --games 10k").stdout


def test_a_partial_merge_gives_the_games_so_far():
    refused("merge risk-begun.json", "unfinished", "--partial")
    so_far = rows("merge --partial risk-begun.json")
    assert so_far == [{**row, "stopped_by": "unfinished"}
                      for row in rows(f"risk.lua threshold:15 threshold:10 --games {so_far[0]['games']}")]
    assert int(rows("merge --partial pig-begun.json")[0]["games"]) == 98_850
    refused("merge pig-part-2.json", "1/2", "--partial")
    halves = [rows(f"merge --partial pig-part-{part}.json")[0] for part in (1, 2)]
    assert sum(int(half["wins"]) for half in halves) == int(rows("merge pig-part-1.json pig-part-2.json")[0]["wins"])
    refused("merge --partial pig-part-1.json --manifest m.json", "finished")


def stop_after_a_save(line, checkpoint):
    with start(f"{line} --checkpoint {checkpoint}") as process:
        wait_until(lambda: Path(checkpoint).exists() and '"tally"' in Path(checkpoint).read_text())
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


def test_a_partial_merge_takes_one_study_of_an_experiment_and_the_matchups_that_have_games():
    Path("study.toml").write_text("""[defaults]\ngame = "gioul"\nstrategies = ["spread", "rear", "random"]
                                     [tournament.long]\ngames = "1e12"\n[tournament.later]\n""")
    stop_after_a_save("experiment study.toml", "study.json")
    refused("merge --partial study.json", "--study", "'later'")
    refused("merge --partial study.json --study later", "no game")
    refused("merge --partial study.json --study long --ratings r.csv", "every matchup")
    result = run("merge --partial study.json --study long")
    assert [row["strategy"] for row in parse(result.stdout)] == ["spread", "rear"]
    assert "1 of its 3 matchups" in result.stderr


def write_bot(choice):
    Path("brain.py").write_text(f"import random\ndef choose(decision):\n    return int({choice})\n")
    Path("bot.py").write_text("import json, sys, brain\nfor line in sys.stdin:\n"
                              "    print(brain.choose(json.loads(line)), flush=True)\n")
    return "run-for-it 'bot:python3 -B bot.py' threshold:15"


def test_a_bot_that_answers_differently_is_another_plan():
    line = write_bot("decision['points'] < 15")
    run(line + " --games 100 --checkpoint c.json")
    run(line + " --games 100 --shard 1/2 -o 1.json")
    write_bot("decision['points'] < 15 or False")
    assert run(line + " --games 200 --checkpoint c.json").stdout == run(line + " --games 200").stdout
    write_bot("decision['points'] < (15 if decision['scores'][0] < 70 else 10)")
    before = Path("c.json").read_bytes()
    refused(line + " --games 300 --checkpoint c.json", "bot.py' has changed")
    assert Path("c.json").read_bytes() == before
    run(line + " --games 100 --shard 2/2 -o 2.json")
    refused("merge 1.json 2.json", "bot.py' has changed")


def test_a_bot_with_dice_of_its_own_still_resumes():
    line = write_bot("random.random() < 0.5")
    assert "answers differently" in run(line + " --games 10 --checkpoint c.json").stderr
    assert "Resuming from 10 games" in run(line + " --games 20 --checkpoint c.json").stderr
    assert json.loads(Path("c.json").read_text())["studies"][0]["answers"] == {"bot:python3 -B bot.py": {}}
