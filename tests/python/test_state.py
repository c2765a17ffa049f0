"""`dicelab.State`."""
import copy
import functools
import pickle
import random
import re
import sys
from pathlib import Path

import dicelab
import pytest
from program import ROOT, call
from test_env import GAMES


def play_on(state, generator, moves=10**6):
    while not state.is_over and (moves := moves - 1) >= 0:
        assert bool(state.rolls) != (len(state.choices) >= 2)
        state = state.roll(generator) if state.rolls else state.choose(generator.randrange(len(state.choices)))
    return state


@pytest.mark.parametrize("game", GAMES)
def test_a_state_is_a_value_that_can_be_pickled(game):
    start = dicelab.State(game)
    assert (start.seat, start.turn, start.begins_turn) == (0, 1, True)
    assert sum(start.rolls.values()) == pytest.approx(1) == sum(chance for chance, _ in start.outcomes())
    middle = play_on(start, random.Random(1), 3)
    assert start == dicelab.State(game) != middle
    endings = [play_on(state, random.Random(2))
               for state in (middle, copy.deepcopy(middle), pickle.loads(pickle.dumps(middle)))]
    assert len(set(endings)) == 1 and sum(endings[0].wins) == pytest.approx(1) and len(endings[0].points) == 2


def test_a_search_finds_the_values_of_the_solver():
    @functools.cache
    def wins(state):
        if state.is_over:
            return state.wins[0]
        if state.choices:
            return (max if state.seat == 0 else min)(wins(state.choose(choice)) for choice in state.choices)
        return sum(chance * wins(later) for chance, later in state.outcomes())
    rules = {"rounds": 2, "ties": "share"}
    exact = dicelab.solve("run-for-it", rules={**rules, "retry": "once"}, first="listed").win_rate[0]
    assert wins(dicelab.State("run-for-it", rules={**rules, "retry": "once"})) == pytest.approx(exact, abs=1e-10)


def test_text_goes_both_ways():
    state = dicelab.State("gioul").roll("1-6")
    assert (state.dice, state.choices, state.numbers()["mine_24"]) == ("6-1", ["24/18", "24/23"], 15)
    later = state.choose("24/18/17")
    assert later == state.choose("24/23").choose("23/17") and str(later) == "24:14 17:1/24:15"
    assert (later.seat, later.position) == (1, "24:15/24:14 17:1")
    assert dicelab.State("gioul", from_=later.position).numbers() == later.numbers()
    race = dicelab.State("run-for-it", from_=(35, 60, 10)).roll("1-2-3-5-5-6").choose("stop")
    assert (race.players, race.position, race.numbers(0)["score"]) == (3, "60,10,50", 50)


@pytest.mark.parametrize("misuse, phrase", [
    (lambda state: state.choose(0), "a roll comes next"), (lambda state: state.wins, "the game is over"),
    (lambda state: state.roll("7"), "cannot show"), (lambda state: state.roll("6").choose(2), "from 0 to 1"),
    (lambda state: state.roll("6").choose("fly"), "is no choice"), (lambda state: state.numbers(2), "seat"),
    (lambda state: dicelab.State("pig", games=3), "no option"), (lambda state: dicelab.State("pog"), "pig")])
def test_misuse_is_an_input_error(misuse, phrase):
    with pytest.raises(dicelab.InputError, match=phrase):
        misuse(dicelab.State("pig"))


def test_a_pickle_notices_that_its_game_file_has_changed():
    text = "function dice() return d(6) end function choices(turn, roll) return { stop{ gain = %d } } end"
    Path("mine.lua").write_text(text % 3)
    stored = pickle.dumps(dicelab.State("mine.lua").roll("4"))
    assert str(pickle.loads(stored)) == "3,0"
    Path("mine.lua").write_text(text % 5)
    with pytest.raises(dicelab.InputError, match="game file changed"):
        pickle.loads(stored)


def test_the_example_searches_well_enough_to_beat_random():
    printed = call(sys.executable, ROOT / "docs" / "examples" / "search.py")
    assert float(re.search(r"([\d.]+)%", printed)[1]) > 80
