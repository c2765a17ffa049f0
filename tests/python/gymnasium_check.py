"""Gymnasium's own checker. Debian 12 lacks it, so scripts/check-gymnasium runs this, and scripts/test does not."""
import dicelab
import pytest
from gymnasium.utils.env_checker import check_env
from test_env import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_gymnasium_accepts_it(game):
    env = dicelab.Env(game, render_mode="ansi")
    # The checker also resets and samples without a seed.
    env.reset(seed=1)
    env.action_space.seed(1)
    check_env(env, skip_render_check=True)
