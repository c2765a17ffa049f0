"""The games of a learning environment, and the arrays that go with them."""
import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _core
from ._errors import InputError, warn
from ._request import LARGEST_SEED, Call, Word, is_list, whole, word
from ._state import Rules, State, state_of

MOST_GAMES = 1_000_000
AUTORESET_MODES = ("Disabled", "SameStep", "NextStep")
Seeds = int | Sequence[int | None] | None


class Games:
    """Any number of games. A copy, like one from a pickle, goes on by itself with the same dice."""

    def __init__(self, game: Word, opponents: Any, count: int, illegal: str, options: dict[str, Any]) -> None:
        if illegal not in ("lose", "raise"):
            raise InputError(f"illegal is 'lose' or 'raise', not {illegal!r}", "illegal")
        self.call = call = Call("Env", word(game, "game"))
        call.strategies = call.seated(opponents)
        call.add_options(options)
        self.core = _core.Games(call, whole(count, "num_envs", 1, MOST_GAMES))
        warn(self.core.warnings(), 2)
        names, low, high = zip(*self.core.observed())
        self.names = list(names)
        self.low, self.high = np.array(low, np.float32), np.array(high, np.float32)
        self.count, self.actions = count, self.core.actions()
        self.refuses_illegal = illegal == "raise"
        self.masks = np.zeros((count, self.actions), np.int8)
        variant = {name: words for name, words in call.options.items() if name in ("rule", "from", "turn", "players")}
        self.rules = Rules(Call("State", call.game, options={"players": [str(len(call.strategies) + 1)], **variant}))

    def own_seeds(self, seed: Seeds, chosen: Any) -> dict[int, int]:
        """Returns the seeds of the games that get dice of their own. One seed for all games gives none."""
        if seed is None or (not is_list(seed) and chosen.all()):
            return {}
        if isinstance(seed, (int, np.integer)):
            first = whole(seed, "seed", 0, LARGEST_SEED)
            seed = [(first + lane) % 2**64 for lane in range(self.count)]
        if not is_list(seed) or len(seed) != self.count:
            raise InputError(f"seed is a whole number or a list of {self.count}, not {seed!r}", "seed")
        return {lane: whole(own, "seed", 0, LARGEST_SEED) for lane, own in enumerate(seed)
                if own is not None and chosen[lane]}

    def reset(self, common_seed: int | None, own_seeds: dict[int, int], chosen: Any) -> tuple[Any, Any]:
        view = np.empty((self.count, len(self.names)), np.float32), np.empty_like(self.masks)
        self.core.reset(common_seed, own_seeds, chosen, *view)
        self.masks = view[1]
        return view

    def step(self, actions: Any, autoreset: str) -> tuple[Any, Any, Any, Any, Any, Any]:
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iub" or actions.size != self.count:
            raise InputError(f"step takes {self.count} whole number{'s' * (self.count > 1)}: the index of a choice")
        observations = np.empty((self.count, len(self.names)), np.float32)
        results = (observations, np.empty_like(self.masks), np.empty(self.count, np.float32),
                   np.empty(self.count, bool), np.empty(self.count, bool), np.zeros(observations.shape, np.float32))
        self.core.step(np.ascontiguousarray(actions, np.int64), self.refuses_illegal,
                       AUTORESET_MODES.index(autoreset), *results)
        self.masks = results[1]
        return results

    def state(self, lane: int) -> State | None:
        game = self.core.game(lane)
        return None if game is None else state_of(self.rules, game)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Games":
        other = Games.__new__(Games)
        vars(other).update(vars(self), core=self.core.copy(), masks=copy.copy(self.masks))
        return other

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "core": self.core.store()}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored)
        self.core = _core.Games(self.call, self.count)
        self.core.restore(stored["core"])
