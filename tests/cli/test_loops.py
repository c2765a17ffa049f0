"""Games that go round and round, within a turn or from turn to turn, and whose answers are known."""
from pathlib import Path

import pytest
from program import game_file, refused, rows, run


def solved(line, column):
    return float(rows("solve " + line)[0][column])


@pytest.mark.parametrize("strategy", ["optimal", "random", "optimal:goal=points"])
@pytest.mark.parametrize("game, n", [("sixes-in-a-row.lua", 18), ("sixes-in-a-row.lua", 30), ("all-sixes.lua", 5),
                                     ("all-sixes.lua", 12)])
def test_a_turn_that_is_sure_to_score_in_the_end_scores(game, n, strategy):
    line = f"{game_file(game)} {strategy} --players 1 --rule n={n}"
    assert solved(line, "mean_points") == 1
    assert float(rows(line + " --games 100")[0]["mean_points"]) == 1


@pytest.mark.parametrize("settle, mean", [(1, 2), (3, 3)])
def test_best_play_waits_as_long_as_that_pays(settle, mean):
    Path("wait.lua").write_text(f"""rules{{ rounds = 1 }} opening = {{ x = 0 }}
        function dice() return d(6) end
        function choices(turn, roll)
          local x = roll[1] == 6 and turn.x + 1 or 0
          if x == 20 then return {{ stop{{ gain = 2 }} }} end
          return {{ stop{{ gain = {settle} }}, go_on{{ x = x }}, go_on{{ x = 0 }} }}
        end""")
    assert solved("wait.lua --players 1", "mean_points") == mean


def test_a_long_loop_can_be_replayed_only_while_it_can_be_shown():
    assert "Banks 1 point" in run(f"replay {game_file('all-sixes.lua')} random").stdout
    refused("replay all-sixes.lua random --rule n=12", "too many rolls to be shown")


@pytest.mark.parametrize("e", [7, 14])
def test_a_rare_score_takes_its_time(e):
    line = f"{game_file('rare-score.lua')} --rule e={e}"
    assert solved(line + " --players 1", "mean_turns") == pytest.approx(10 ** e, rel=1e-12)
    assert solved(line + " --first listed", "win_rate") == pytest.approx(1 / (2 - 10 ** -e), abs=1e-12)


def test_a_result_is_refused_if_what_it_leaves_out_adds_up():
    Path("rare.lua").write_text("""rules{ target = 2 } opening = { x = 0 }
        function dice(turn) return turn.x == 0 and die({ 0, 1, 2 }, { 1e15, 1, 1 }) or d(1000) end
        function choices(turn, roll)
          if turn.x == 2 or roll[1] == 2 and turn.x == 0 then return { stop{ gain = 1 } } end
          return { roll[1] == 1 and go_on{ x = turn.x + 1 } }
        end""")
    refused("solve rare.lua random", "cannot be solved exactly")


@pytest.mark.parametrize("command", ["solve", "run", "replay"])
def test_a_turn_that_the_rules_keep_from_ending_is_refused(command):
    refused(f"{command} {game_file('cannot-end.lua')} optimal optimal --rule rounds=3 --rule ties=earlier "
            "--rule first-bank=4 --from 7,0 --turn 4", "may never end")


def test_a_game_that_is_nearly_always_wiped_is_solved_or_refused_at_once():
    def turns_alone(target):
        return 3 * (1.5 ** target - 1)
    game = game_file("wipe.lua")
    assert solved(f"{game} threshold:1", "mean_turns") == pytest.approx(turns_alone(100), rel=1e-11)
    assert solved(f"{game} --players 1 --rule target=30", "mean_turns") == pytest.approx(turns_alone(30), rel=1e-11)
    assert solved(f"{game} threshold:1", "mean_points") == pytest.approx(100, abs=1e-9)
    [both, _] = rows(f"solve {game} threshold:1 threshold:1")
    # The loser has banked 2 on average since the last wipe.
    assert [float(both[column]) for column in ("mean_turns", "mean_points")] == pytest.approx([turns_alone(100), 51])
    assert solved(f"{game} --rule target=30", "mean_turns") == pytest.approx(turns_alone(30), rel=1e-3)
    refused(f"solve {game}", "turns on average", "lower target")


def test_one_large_gain_is_answered_or_refused_at_once():
    refused(f"{game_file('jackpot.lua')} optimal:goal=points random", "too large to solve")
    Path("jackpot.lua").write_text(Path("jackpot.lua").read_text().replace("100000", "10000"))
    assert float(rows("jackpot.lua optimal:goal=points random --games 10k")[0]["win_rate"]) > 0.5


def test_a_policy_holds_through_long_ties():
    line = f"{game_file('one-reroll.lua')} --rule rounds=1"
    run(f"solve {line} --policy q.csv")
    assert rows(f"{line} a=table:q.csv b=table:q.csv --games 100k") == rows(f"{line} a=optimal b=optimal --games 100k")
    lines = Path("q.csv").read_text().splitlines(keepends=True)
    Path("q.csv").write_text("".join(each for each in lines if not each.startswith("0,5,2,")))
    refused(f"{line} table:q.csv table:q.csv --games 100k", "opponent 5", "is missing")


def test_a_first_bank_is_solved_from_a_score_below_it():
    rules = "--rule ending=round --rule first-bank=5 --from 0,4"
    own = solved(f"pig random optimal --rule target=10 {rules}", "win_rate")
    best = solved(f"pig --rule target=10 {rules}", "win_rate")
    costs = [float(row["cost"]) for row in rows(f"review pig random --rule target=10 {rules}")]
    assert sum(costs) == pytest.approx(best - own, abs=1e-5)
    line = f"{game_file('first-bank.lua')} optimal optimal --rule target=5 --rule ties=earlier {rules}"
    [played, _] = rows(line + " --games 100k --confidence 0.9999")
    assert float(played["win_rate_low"]) < solved(line, "win_rate") < float(played["win_rate_high"])
