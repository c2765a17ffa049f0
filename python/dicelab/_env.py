"""Environments for reinforcement learning, with Gymnasium's interface."""
import secrets
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _core, _spaces
from ._errors import InputError, warn
from ._request import LARGEST_SEED, Call, Strategy, Word, whole, word

Info = dict[str, Any]

MOST_GAMES = 1_000_000


class Games:
    """Any number of games, and the arrays that go with them."""

    def __init__(self, game: Word, opponents: Any, count: int, illegal: str, options: dict[str, Any]) -> None:
        if illegal not in ("lose", "raise"):
            raise InputError(f"illegal is 'lose' or 'raise', not {illegal!r}", "illegal")
        call = Call("Env", word(game, "game"))
        call.strategies = call.seated(opponents)
        call.add_options(options)
        self.core = _core.Games(call, whole(count, "num_envs", 1, MOST_GAMES))
        warn(self.core.warnings(), 2)
        names, low, high = zip(*self.core.observed())
        self.names = list(names)
        self.low, self.high = np.array(low, np.float32), np.array(high, np.float32)
        self.count, self.actions = count, self.core.actions()
        self.refuses_illegal, self.is_seeded = illegal == "raise", False

    def _view(self) -> tuple[Any, Any]:
        return np.empty((self.count, len(self.names)), np.float32), np.empty((self.count, self.actions), np.int8)

    def reset(self, seed: int | None) -> tuple[Any, Any]:
        seed = None if seed is None else whole(seed, "seed", 0, LARGEST_SEED)
        view = self._view()
        self.core.reset(secrets.randbits(64) if seed is None and not self.is_seeded else seed, *view)
        self.is_seeded = True
        return view

    def step(self, actions: Any, goes_on: bool) -> tuple[Any, Any, Any, Any, Any, Any]:
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iub" or actions.size != self.count:
            raise InputError(f"step takes {self.count} whole number{'s' * (self.count > 1)}: the index of a choice")
        observations, masks = self._view()
        results = (observations, masks, np.empty(self.count, np.float32), np.empty(self.count, bool),
                   np.empty(self.count, bool), np.zeros(observations.shape, np.float32))
        self.core.step(np.ascontiguousarray(actions, np.int64), self.refuses_illegal, goes_on, *results)
        return results


class Env(_spaces.EnvBase):
    """One game after another, in which the learner has the first seat.

    An action is the index of a choice, as for a bot, and `info["action_mask"]` has a 1 for each that is on offer. Any
    other loses the game, or with `illegal="raise"` raises InputError. The reward is 1 for a win, 0 for a shared one and
    -1 for a loss, and comes at the end. `observation_names` says what each number of an observation is.

    The keywords `rules`, `players`, `from_`, `turn` and `first` are those of `run`, but the starter is random unless
    `first` or `from_` is given. With `render_mode="ansi"`, `render` gives the position and the choices in words.
    """
    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(self, game: Word, opponents: Strategy | Sequence[Strategy] = "random", *, illegal: str = "lose",
                 render_mode: str | None = None, **options: Any) -> None:
        self._games = Games(game, opponents, 1, illegal, options)
        self.render_mode = render_mode
        self.observation_names: list[str] = self._games.names
        self.observation_space = _spaces.box(self._games.low, self._games.high)
        self.action_space = _spaces.discrete(self._games.actions)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Begins a game, and returns the observation and the info. After a seed, all later games follow from it."""
        observations, masks = self._games.reset(seed)
        super().reset(seed=seed)
        return observations[0], {"action_mask": masks[0]}

    def step(self, action: int) -> tuple[Any, float, bool, bool, Info]:
        """Plays on to the learner's next choice. Returns observation, reward, terminated, truncated and info."""
        observations, masks, rewards, ended, illegal, _ = self._games.step(action, False)
        info = {"action_mask": masks[0], "illegal_action": bool(illegal[0])}
        return observations[0], float(rewards[0]), bool(ended[0]), False, info

    def render(self) -> str | None:
        return self._games.core.text(0) if self.render_mode == "ansi" else None


class VectorEnv(_spaces.VectorBase):
    """`num_envs` games of an `Env` side by side. Everything is an array with a row for each.

    A game that ends is followed by a new one in the same step, so the observation is already of that; the last one of
    the old game is in `info["final_obs"]`.
    """
    metadata: Info = {"render_modes": [], "autoreset_mode": _spaces.SAME_STEP}

    def __init__(self, game: Word, opponents: Strategy | Sequence[Strategy] = "random", num_envs: int = 1024, *,
                 illegal: str = "lose", **options: Any) -> None:
        self._games = games = Games(game, opponents, num_envs, illegal, options)
        self.num_envs = num_envs
        self.observation_names: list[str] = games.names
        self.single_observation_space = _spaces.box(games.low, games.high)
        self.single_action_space = _spaces.discrete(games.actions)
        self.observation_space = _spaces.box(np.tile(games.low, (num_envs, 1)), np.tile(games.high, (num_envs, 1)))
        self.action_space = _spaces.discrete(games.actions, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Begins all games anew, and returns the observations and the info."""
        observations, masks = self._games.reset(seed)
        super().reset(seed=seed)
        return observations, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        """Takes an action for each game. Returns observations, rewards, terminated, truncated and info."""
        observations, masks, rewards, ended, illegal, last = self._games.step(actions, True)
        everywhere = np.ones(self.num_envs, bool)
        info = {"action_mask": masks, "_action_mask": everywhere, "illegal_action": illegal,
                "_illegal_action": everywhere, "final_obs": last, "_final_obs": ended}
        return observations, rewards, ended, np.zeros(self.num_envs, bool), info
