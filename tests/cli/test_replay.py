import pytest
from program import rows, run


@pytest.mark.parametrize("line, games", [
    ("run-for-it threshold:10 random threshold:20", 12), ("run-for-it threshold:10 random --unpaired", 10),
    ("run-for-it optimal threshold:15 optimal --rule target=52", 30),
    ("gioul spread random --first rolled", 10), ("gul-bara runner random", 10)])
def test_replays_are_the_games_of_the_run(line, games):
    endings = [rows(f"replay {line} --seed 9 --format csv --index {index + 1}")[-1] for index in range(games)]
    for row in rows(f"run {line} --seed 9 --games {games}"):
        assert int(row["wins"]) == sum(end["winner"] == row["player"] for end in endings)
        assert float(row["mean_turns"]) == pytest.approx(sum(int(end["turn"]) for end in endings) / games)


def test_shown_faces_replay_to_the_same_game():
    line = "replay run-for-it threshold:10 threshold:20 --format csv"
    drawn = rows(line + " --index 1e12 --first listed")
    assert rows(line, "--dice", " ".join(turn["roll"] for turn in drawn)) == drawn


def test_the_winner_starts_the_next_game_of_a_match():
    turns = rows("replay gioul random random --match-to 15 --format csv")
    endings = [turn for turn in turns if turn["winner"]]
    assert [turn["player"] for turn in turns if turn["turn"] == "1"][1:] == [end["winner"] for end in endings[:-1]]
    scores = {seat: sum(int(end["points"]) for end in endings if end["winner"] == seat) for seat in "12"}
    assert min(scores.values()) < 15 <= scores[endings[-1]["winner"]] <= 16


def test_dice_that_run_out_end_the_replay():
    [turn] = rows("replay run-for-it threshold:20 random --dice 1-2-3-5-5-6 --format csv")
    assert (turn["position"], turn["banked"], turn["winner"]) == ("0,0", "", "")


def test_rolls_are_taken_as_players_write_them():
    assert rows("replay gioul spread rear --format csv --dice '61 55'") == \
        rows("replay gioul spread rear --format csv --dice '6-1 5-5'")


def test_text_shows_the_board_and_the_faces():
    assert "13X" in run("replay gioul spread rear --dice 6-1").stdout
    assert "2-2-2-3-4-5   no 1, but three of a kind" in run("replay run-for-it random random --dice 2-2-2-3-4-5").stdout
