"""Gymnasium's own checker, vectors and wrappers. Debian 12 lacks them, so only scripts/check-gymnasium runs this."""
import dicelab
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector as wrappers
from test_env import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_gymnasium_accepts_it(game):
    env = dicelab.Env(game, render_mode="ansi")
    # The checker also resets and samples without a seed.
    env.reset(seed=1)
    env.action_space.seed(1)
    check_env(env, skip_render_check=True)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("game", ["run-for-it", "gioul", "shut-the-box"])
def test_a_vector_env_plays_as_gymnasiums_own(game, mode):
    ours = dicelab.VectorEnv(game, num_envs=4, autoreset_mode=mode)
    theirs = SyncVectorEnv([lambda: dicelab.Env(game)] * 4, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is mode and ours.action_space == theirs.action_space
    assert np.array_equal(ours.reset(seed=[4, 3, 2, 1])[0], theirs.reset(seed=[4, 3, 2, 1])[0])
    generator, endings = np.random.default_rng(1), 0
    for _ in range(400):
        actions = generator.integers(2, size=4)
        *own, own_info = ours.step(actions)
        *expected, info = theirs.step(actions)
        assert all(map(np.array_equal, own, expected)) and np.array_equal(own_info["action_mask"], info["action_mask"])
        assert np.array_equal(ours.action_masks(), theirs.call("action_masks"))
        ended = own[2]
        endings += ended.sum()
        if ended.any() and mode is AutoresetMode.SAME_STEP:
            assert np.array_equal(own_info["final_obs"][ended], np.stack(info["final_obs"][ended]))
            assert np.array_equal(own_info["_final_info"], info["_final_info"])
            assert all(np.array_equal(own_info["final_info"][key], value) for key, value in info["final_info"].items())
        if ended.any() and mode is AutoresetMode.DISABLED:
            assert np.array_equal(*(envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs)))
    assert endings > 4


def test_the_stock_wrappers_take_a_registered_game():
    def episodes(how):
        envs = gymnasium.make_vec("dicelab/RunForIt-v0", 8, how, opponents=["threshold:15"])
        envs = wrappers.NormalizeReward(wrappers.NormalizeObservation(wrappers.RecordEpisodeStatistics(envs)))
        envs.reset(seed=list(range(8)))
        seen = []
        for _ in range(100):
            observations, _, ended, _, info = envs.step(np.zeros(8, int))
            seen += [(*observations[lane], info["episode"]["r"][lane], info["episode"]["l"][lane])
                     for lane in np.flatnonzero(ended)]
        return seen
    assert episodes(None) == episodes("sync") != []
    assert isinstance(gymnasium.make_vec("dicelab/Pig-v0", 2), dicelab.VectorEnv)


def test_any_game_has_an_id():
    env = gymnasium.make("dicelab/Game-v0", game="gul-bara", opponents="spread", max_episode_steps=1)
    env.reset(seed=1)
    assert env.step(0)[3] and env.get_wrapper_attr("action_masks")().any()
