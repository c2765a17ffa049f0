"""The learning environments."""
import copy
import os
import pickle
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


def steps(env, count=40):
    """Plays the last choice on offer, and returns all that it was shown."""
    seen = []
    for _ in range(count):
        actions = np.maximum(env.action_masks().sum(axis=-1) - 1, 0)
        observation, reward, ended, _, _ = env.step(actions)
        seen.append((observation.tolist(), np.asarray(reward).tolist()))
        if isinstance(env, dicelab.Env) and ended:
            env.reset()
    return seen


@pytest.mark.parametrize("game", ["run-for-it", "gioul", "farkle"])
@pytest.mark.parametrize("make", [dicelab.Env, lambda game: dicelab.VectorEnv(game, num_envs=3)])
def test_a_copy_goes_on_by_itself_with_the_same_dice(game, make):
    env = make(game)
    assert pickle.loads(pickle.dumps(env)).reset(seed=1)[0].tolist() == env.reset(seed=1)[0].tolist()
    steps(env, 5)
    copies = [copy.copy(env), copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = steps(env, 200)
    assert all(steps(other, 200) == expected for other in copies)


def test_an_environment_with_a_function_is_copied():
    env = dicelab.Env("pig", lambda decision: 0)
    env.reset(seed=1)
    assert steps(copy.deepcopy(env)) == steps(env)


def test_each_seed_of_a_list_gives_the_games_of_an_env():
    envs = dicelab.VectorEnv("gioul", num_envs=3)
    envs.reset(seed=[7, 2, 7])
    seen = steps(envs, 300)
    for lane, seed in enumerate([7, 2, 7]):
        env = dicelab.Env("gioul")
        env.reset(seed=seed)
        rewards = [reward for _, reward in steps(env, 300)]
        assert [reward[lane] for _, reward in seen] == rewards and any(rewards)


@pytest.mark.parametrize("seed", [None, 5, [1, None, 3, 4]])
def test_a_reset_mask_leaves_the_other_games_alone(seed):
    envs = dicelab.VectorEnv("gioul", num_envs=4)
    with pytest.raises(dicelab.InputError, match="first reset"):
        envs.reset(options={"reset_mask": np.array([True, False, False, False])})
    envs.reset(seed=1)
    before = np.array(steps(envs, 10)[-1][0])
    chosen = np.array([True, False, True, False])
    after, _ = envs.reset(seed=seed, options={"reset_mask": chosen})
    assert (after == before).all(axis=1).tolist() == (~chosen).tolist()


@pytest.mark.parametrize("env, arguments, phrase", [
    (dicelab.Env, {"options": {"from_": "5,0"}}, "no options, not 'from_'"),
    (dicelab.VectorEnv, {"options": {"mask": 1}}, "only the option 'reset_mask'"),
    (dicelab.VectorEnv, {"options": {"reset_mask": [True]}}, "1024 booleans"),
    (dicelab.VectorEnv, {"seed": [1, 2]}, "a list of 1024")])
def test_a_reset_refuses_what_it_cannot_honour(env, arguments, phrase):
    with pytest.raises(dicelab.InputError, match=phrase):
        env("pig").reset(**arguments)


def test_a_generator_that_is_set_decides_the_dice():
    def games(seed):
        env = dicelab.Env("pig")
        env.reset(seed=9)
        env.np_random = np.random.default_rng(seed)
        env.reset()
        return steps(env)
    assert games(1) == games(1) != games(2)


def test_the_modes_of_autoreset():
    def until_ended(mode):
        envs = dicelab.VectorEnv("pig", num_envs=1, rules={"target": 20}, autoreset_mode=mode)
        envs.reset(seed=1)
        while not (result := envs.step([0]))[2][0]:
            pass
        return envs, result
    _, (new, _, _, _, info) = until_ended("SameStep")
    assert info["_final_info"][0] and not info["final_info"]["action_mask"].any() and info["action_mask"].all()
    envs, (last, *_) = until_ended("NextStep")
    observation, reward, ended, _, _ = envs.step([-1])
    assert (last == info["final_obs"]).all() and (observation == new).all() and (reward[0], ended[0]) == (0, False)
    with pytest.raises(dicelab.InputError, match="call reset"):
        until_ended("Disabled")[0].step([0])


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


def test_an_episode_in_a_game_with_a_board():
    env = dicelab.Env("ur", "random", rules={"pieces": 2})
    observation, info = env.reset(seed=1)
    waiting = set()
    for _ in range(1000):
        waiting.add(float(observation[list(env.observation_names).index("me.waiting")]))
        observation, reward, is_over, _, info = env.step(0)
        if is_over:
            break
    assert is_over and waiting <= {0, 1, 2} and 1 in waiting
