"""Environments for reinforcement learning, with Gymnasium's interface."""
import copy
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from . import _spaces
from ._errors import InputError
from ._games import AUTORESET_MODES, Games, Seeds
from ._request import LARGEST_SEED, Strategy, Word, is_list, whole
from ._state import State

Info = dict[str, Any]
Self = TypeVar("Self")


class Learning:
    """This is what one game and many have in common: how they are seeded and copied."""

    _games: Games
    np_random: np.random.Generator
    _source_of_dice: np.random.Generator | None = None

    def _reset(self, seed: Seeds, chosen: Any) -> tuple[Any, Any]:
        """Without one seed for all, the dice go on, unless `np_random` is new: then they follow from that."""
        own_seeds = self._games.own_seeds(seed, chosen)
        common_seed = None
        if seed is not None and not is_list(seed) and chosen.all():
            common_seed = whole(seed, "seed", 0, LARGEST_SEED)
            getattr(super(), "reset")(seed=common_seed)
        elif self.np_random is not self._source_of_dice:
            common_seed = int(self.np_random.integers(2**63))
        view = self._games.reset(common_seed, own_seeds, chosen)
        self._source_of_dice = self.np_random
        return view

    def __copy__(self: Self) -> Self:
        """Two environments that shared a game would spoil each other's, so every copy is a deep one."""
        return copy.deepcopy(self)


def refuse_options(names: Any, known: str) -> None:
    if names:
        raise InputError(f"reset takes {known}, not {', '.join(map(repr, names))}; rules and positions are given when "
                         "the environment is made", "options")


class Env(Learning, _spaces.EnvBase):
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
        refuse_options(options, "no options")
        observations, masks = self._reset(seed, np.ones(1, bool))
        return observations[0], {"action_mask": masks[0]}

    def step(self, action: int) -> tuple[Any, float, bool, bool, Info]:
        """Plays on to the learner's next choice. Returns observation, reward, terminated, truncated and info."""
        observations, masks, rewards, ended, illegal, _ = self._games.step(action, "Disabled")
        info = {"action_mask": masks[0], "illegal_action": bool(illegal[0])}
        return observations[0], float(rewards[0]), bool(ended[0]), False, info

    def action_masks(self) -> Any:
        """Returns True for each action that is on offer."""
        return self._games.masks[0].astype(bool)

    @property
    def game_state(self) -> State:
        """The game as it stands, for a learner that looks ahead. It knows nothing of the dice to come."""
        state = self._games.state(0)
        if state is None:
            raise InputError("no game is in progress; call reset first")
        return state

    def render(self) -> str | None:
        if self.render_mode != "ansi":
            return None
        state = self._games.state(0)
        if state is None:
            return ""
        offered = state.choices[:self._games.masks[0].sum()]
        return f"{state}\n" + "".join(f"{action}: {name}\n" for action, name in enumerate(offered))


class VectorEnv(Learning, _spaces.VectorBase):
    """`num_envs` games of an `Env` side by side. Everything is an array with a row for each.

    With `autoreset_mode="SameStep"`, a game that ends is followed by a new one in the same step, so the observation is
    already of that; the old game's last one is in `info["final_obs"]`. With "NextStep", the next step begins the new
    game and ignores its action. With "Disabled", `reset` must begin it.
    """

    metadata: Info = {"render_modes": [], "autoreset_mode": _spaces.autoreset_mode("SameStep")}

    def __init__(self, game: Word, opponents: Strategy | Sequence[Strategy] = "random", num_envs: int = 1024, *,
                 illegal: str = "lose", autoreset_mode: Any = "SameStep", **options: Any) -> None:
        self._autoreset = getattr(autoreset_mode, "value", autoreset_mode)
        if self._autoreset not in AUTORESET_MODES:
            raise InputError(f"autoreset_mode is one of {', '.join(AUTORESET_MODES)}, not {autoreset_mode!r}",
                             "autoreset_mode")
        self.metadata = {**self.metadata, "autoreset_mode": _spaces.autoreset_mode(self._autoreset)}
        self._games = games = Games(game, opponents, num_envs, illegal, options)
        self.num_envs = num_envs
        self.observation_names: list[str] = games.names
        self.single_observation_space = _spaces.box(games.low, games.high)
        self.single_action_space = _spaces.discrete(games.actions)
        self.observation_space = _spaces.box(np.tile(games.low, (num_envs, 1)), np.tile(games.high, (num_envs, 1)))
        self.action_space = _spaces.discrete(games.actions, num_envs)

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Any, Info]:
        """Begins all games anew, or those that `options["reset_mask"]` chooses. Returns the observations and the info.

        With a list of seeds, each game is that of an `Env` with its seed.
        """
        options = options or {}
        refuse_options(set(options) - {"reset_mask"}, "only the option 'reset_mask'")
        chosen = np.array(options.get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.dtype != bool or chosen.shape != (self.num_envs,):
            raise InputError(f"reset_mask is an array of {self.num_envs} booleans", "options")
        observations, masks = self._reset(seed, chosen)
        return observations, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        """Takes an action for each game. Returns observations, rewards, terminated, truncated and info."""
        observations, masks, rewards, ended, illegal, last = self._games.step(actions, self._autoreset)
        everywhere = np.ones(self.num_envs, bool)
        info = {"action_mask": masks, "_action_mask": everywhere, "illegal_action": illegal,
                "_illegal_action": everywhere}
        if self._autoreset == "SameStep":
            final_info = {"action_mask": np.zeros_like(masks), "_action_mask": ended, "illegal_action": illegal,
                          "_illegal_action": ended}
            info.update(final_obs=last, _final_obs=ended, final_info=final_info, _final_info=ended)
        return observations, rewards, ended, np.zeros(self.num_envs, bool), info

    def action_masks(self) -> Any:
        """Returns a row for each game, with True for each action that is on offer."""
        return self._games.masks.astype(bool)


def vector_env_for_gymnasium(autoreset_mode: Any = "NextStep", **options: Any) -> VectorEnv:
    """`gymnasium.make_vec` calls this. Gymnasium's own wrappers expect a new game in the step after the end."""
    return VectorEnv(autoreset_mode=autoreset_mode, **options)
