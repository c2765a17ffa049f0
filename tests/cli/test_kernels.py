"""Checks which runs get the vector kernel, and what the summary says of those that do not."""
from pathlib import Path

import pytest
from program import run

pytestmark = pytest.mark.skipif("fastest first: scalar" in run("list").stdout, reason="this CPU has no vector target")


@pytest.mark.parametrize("line", [
    "farkle 'maximize:points + 100 * dice - lead / 50 + last_turn' threshold:300 --rule ending=last-turn",
    "farkle 'stop-if:points > 250 + 10 * round_number' random --rule three-ones=333",
    "pig 'stop-if:points > 20 - lead / 5' threshold:20 --rule rounds=1",
])
def test_an_expression_of_the_scores_keeps_the_kernel(line):
    summary = run(f"{line} --games 100").stderr
    assert "with --isa" in summary and "cannot play this" not in summary


@pytest.mark.parametrize("line, cause", [
    ("gioul rear spread --rule ladder-play=most", "the rule ladder-play=most"),
    ("gioul rear strong=expert", "'strong' is no heuristic"),
    ("ur random random", "the game has a sheet or a board"),
    ("pig threshold:20 'late=stop-if:run >= 5'", "'late' reads run"),
    ("run-for-it 'a=stop-if:points > round_number' random", "'a' reads round_number"),
    ("run-for-it random 'a=stop-if:points > lead' --from 3,0", "'a' reads the scores, and --from"),
    ("run-for-it random 'a=stop-if:points > lead' --rule target=5000", "'a' reads the scores, which have too many"),
    ("pig optimal random --rule rounds=2", "'optimal' sees every score and the round"),
])
def test_the_summary_names_what_prevents_the_kernel(line, cause):
    assert f"The faster vector kernel cannot play this, because {cause}" in run(f"{line} --games 4").stderr
    assert "cannot play this" not in run(f"{line} --games 4 --isa scalar").stderr


@pytest.mark.parametrize("isa", ["auto", "scalar"])
def test_a_table_heeds_its_place_in_the_round_beside_the_leader(isa):
    """The second seat, which never starts here, must play by the lines of turn 2 alone."""
    def results(least_by_turn):
        lines = [f"{score},{opponent},{turn},{points},{'stop' if points >= least else 'roll'}" for score in range(8)
                 for opponent in range(20) for turn, least in enumerate(least_by_turn, 1) for points in range(2, 21)]
        Path("place.csv").write_text("\n".join(["score,opponent,turn,points,action", *lines]))
        return run("pig threshold:2 table:place.csv threshold:2 --rule target=8 --rule ending=round --rule ties=share "
                   f"--first listed --games 3k --isa {isa}").stdout

    assert results([2, 6, 2]) == results([6, 6, 6]) != results([2, 2, 2])


def test_a_mistake_is_reported_alike_on_every_engine():
    line = "farkle 'maximize:points / (lead - 500)' threshold:300 --games 5k"
    [message] = {run(f"{line} {how}", code=2).stderr for how in ("", "--threads 1", "--isa scalar")}
    assert "gives no number" in message
