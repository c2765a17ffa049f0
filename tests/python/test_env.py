"""The learning environments."""
import os
import re
import signal
import sys
import threading

import dicelab
import numpy as np
import pytest
from program import ROOT, call

GAMES = ["run-for-it", "pig", "gioul", "gul-bara", "farkle", "hog", "shut-the-box", "threes", "two-dice-pig"]


def episode(env, seed):
    observation, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    seen = [observation]
    while True:
        assert observation in env.observation_space and info["action_mask"].sum() >= 2
        observation, reward, ended, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        seen.append(observation)
        if ended:
            assert observation in env.observation_space and not info["action_mask"].any()
            return np.array(seen), reward
        assert reward == 0 and not truncated


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_stepped_and_repeated(game):
    env = dicelab.Env(game)
    seen, reward = episode(env, 1)
    assert reward in (1, -1) and seen.shape[1] == len(env.observation_names)
    assert np.array_equal(seen, episode(env, 1)[0])
    with pytest.raises(dicelab.InputError, match="call reset"):
        env.step(0)


def mean_reward(env, choose, steps):
    """Of each lane's first games, so that short games do not count more often."""
    observations, info = env.reset(seed=1)
    sums, games = np.zeros(env.num_envs), np.zeros(env.num_envs)
    for _ in range(steps):
        observations, rewards, ended, _, info = env.step(choose(observations))
        sums += rewards * (games < 10)
        games += ended
    assert games.min() >= 10
    return sums.mean() / 10


@pytest.mark.parametrize("options", [{}, {"first": "listed"}, {"rules": {"dice": 7}}, {"from_": (30, 50)}])
def test_rewards_agree_with_the_solver(options):
    env = dicelab.VectorEnv("run-for-it", ["optimal"], 2000, **options)
    names = env.observation_names
    at_stake = [names.index(name) for name in ("points", "choice_0.gain") if name in names]
    exact = dicelab.solve("run-for-it", ["threshold:10", "optimal"], **options).win_rate[0]
    assert mean_reward(env, lambda seen: seen[:, at_stake].sum(axis=1) < 10, 200) == \
        pytest.approx(2 * exact - 1, abs=0.03)


def test_a_shared_win_is_worth_nothing():
    env = dicelab.VectorEnv("shut-the-box", rules={"ties": "share"}, num_envs=500)
    env.reset(seed=1)
    endings = set()
    for _ in range(20):
        _, rewards, ended, _, info = env.step(np.zeros(500, int))
        endings |= set(rewards[ended])
    assert endings == {-1, 0, 1}


def test_an_action_that_is_not_on_offer():
    env = dicelab.Env("gioul", ["expert:level=2.5"], first="listed", render_mode="ansi")
    env.reset(seed=1)
    assert re.search(r"^0: 24/\d+$", env.render(), re.MULTILINE)
    with pytest.raises(dicelab.InputError, match="no choice"):
        env.step(30)
    _, reward, ended, _, info = env.step(29)
    assert (reward, ended, info["illegal_action"]) == (-1, True, True)
    strict = dicelab.Env("gioul", lambda decision: 0, illegal="raise")
    strict.reset(seed=1)
    with pytest.raises(dicelab.InputError, match="no choice"):
        strict.step(29)
    assert not strict.step(0)[2]


@pytest.mark.parametrize("call, phrase", [
    (lambda: dicelab.VectorEnv("pig", num_envs=-2), "not -2"), (lambda: dicelab.Env("pig").reset(seed=1.0), "seed"),
    (lambda: dicelab.VectorEnv("pig", num_envs=2**70), "1,000,000"),
    (lambda: dicelab.expert_play("24:15/24:15", 61, turn=None), "turn"),
    (lambda: dicelab.Env("pig", ("threshold:20", lambda decision: 0)), "two strategies or one with a label")])
def test_odd_arguments_are_input_errors(call, phrase):
    with pytest.raises(dicelab.InputError, match=phrase):
        call()


def test_ctrl_c_stops_a_batch():
    games = dicelab.VectorEnv("gioul", "expert:depth=1", num_envs=1_000_000)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        games.reset(seed=1)
    with pytest.raises(dicelab.InputError, match="call reset first"):
        games.step(np.zeros(1_000_000, int))


def test_the_example_learns_to_beat_every_threshold():
    printed = call(sys.executable, ROOT / "docs" / "examples" / "q_learning.py")
    learned, threshold = map(float, re.findall(r"([\d.]+)%", printed))
    assert learned > threshold + 1.5
