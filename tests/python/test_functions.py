"""Functions as strategies."""
import json
import traceback
from pathlib import Path

import dicelab
import numpy as np
import pytest


def careful(decision):
    return 0 if decision["points"] >= 10 else 1


@pytest.mark.parametrize("game, rules", [("run-for-it", {}), ("pig", {"ending": "round"}), ("gioul", {}),
                                         ("farkle", {"target": 2000}), ("hog", {"rounds": 3})])
def test_a_function_is_asked_what_a_bot_is_asked(game, rules):
    Path("bot.py").write_text("import json, sys\nlog = open('asked', 'w')\nfor line in sys.stdin:\n"
                              "    print(line, end='', file=log, flush=True)\n"
                              "    print(json.loads(line)['seed'] % 2, flush=True)\n")
    asked = []

    def same(decision):
        asked.append(json.loads(json.dumps(decision)))
        decision["choices"].clear()
        return decision["seed"] % 2

    ours = dicelab.run(game, [same, "random"], rules=rules, games=6)
    bots = dicelab.run(game, ["same=bot:python3 bot.py", "random"], rules=rules, games=6, threads=1)
    assert ours.equals(bots)
    assert asked == [json.loads(line) for line in Path("asked").read_text().splitlines()]


def test_threads_change_nothing():
    frames = [dicelab.run("run-for-it", [strategy, "optimal"], games=4000, threads=3)
              for strategy in (careful, dicelab.tabled(careful), "careful=threshold:10")]
    assert frames[0].equals(frames[2]) and frames[1].equals(frames[2])


@pytest.mark.parametrize("threads", [1, 2])
def test_an_exception_comes_back_with_its_traceback(threads):
    def broken(decision):
        return decision["nothing"]

    for strategy in (broken, dicelab.tabled(broken)):
        with pytest.raises(KeyError) as caught:
            dicelab.run("hog", [strategy, "random"], threads=threads)
        assert traceback.extract_tb(caught.tb)[-1].name == "broken"


@pytest.mark.parametrize("answer", [None, 2, -1, "stop", 0.0])
def test_a_wrong_answer_is_named(answer):
    with pytest.raises(dicelab.InputError, match="'mine' returned .* 0 to 1"):
        dicelab.run("pig", [("mine", lambda decision: answer), "random"])


@pytest.mark.parametrize("game, rules", [("run-for-it", {}), ("pig", {"target": 30}),
                                         ("run-for-it", {"rounds": 2, "ties": "earlier"})])
def test_a_tabled_function_is_asked_once_and_can_be_solved(game, rules):
    asked = []

    def by_lead(decision):
        asked.append(json.dumps(decision))
        return int(decision["points"] < (10 if decision["scores"][0] >= decision["scores"][1] else 15))

    exact = dicelab.solve(game, [dicelab.tabled(by_lead), "random"], rules=rules).win_rate[0]
    assert len(asked) == len(set(asked)) and "seed" not in asked[0]
    played = dicelab.run(game, [by_lead, "random"], rules=rules, games=20_000, confidence=0.9999).iloc[0]
    assert played.win_rate_low < exact < played.win_rate_high


def test_a_tabled_function_plays_on_the_kernel_and_can_be_reviewed():
    frame = dicelab.sweep("run-for-it", [dicelab.tabled(careful), "threshold:{t}"], vary={"t": [15]}, games=100)
    assert frame.role[0] == "careful"
    assert "plain engine" not in frame.attrs["summary"] or "fastest first: scalar" in dicelab.list()
    reviews = [dicelab.review("run-for-it", strategy).cost.sum()
               for strategy in (dicelab.tabled(careful), "threshold:10")]
    assert reviews[0] == pytest.approx(reviews[1])


def test_refusals():
    for call, phrase in ((lambda: dicelab.run("gioul", [dicelab.tabled(careful), "rear"]), "too many positions"),
                         (lambda: dicelab.solve("pig", [careful, "random"]), "cannot be solved"),
                         (lambda: dicelab.run("pig", [careful, "random"], checkpoint="c.json"), "has changed"),
                         (lambda: dicelab.run("pig", [5, "random"]), "a strategy is text")):
        with pytest.raises(dicelab.InputError, match=phrase):
            call()


@pytest.mark.parametrize("flag", [bool, np.bool_])
def test_a_flag_is_no_choice(flag):
    def stops(decision):
        return flag(decision["points"] >= 20)

    for strategy in (stops, dicelab.tabled(stops)):
        with pytest.raises(dicelab.InputError, match="0 if should_stop else 1"):
            dicelab.run("pig", [strategy, "random"])
