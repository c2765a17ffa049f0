"""Gymnasium's base classes and spaces, or as much of them as a learner needs where it is not installed."""
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

try:
    import gymnasium
except ImportError:
    gymnasium = None


class PlainSpace:
    """A box of numbers from `low` to `high`. One of whole numbers has `n` of them."""

    def __init__(self, low: Any, high: Any) -> None:
        self.low, self.high = np.asarray(low), np.asarray(high)
        self.shape, self.dtype = self.low.shape, self.low.dtype
        if self.dtype.kind == "i":
            self.n = int(self.high.max()) + 1
        self.seed()

    def seed(self, seed: int | None = None) -> None:
        self._random = np.random.default_rng(seed)

    def sample(self, mask: Any = None) -> Any:
        if self.dtype.kind != "i":
            return self._random.uniform(self.low, self.high).astype(self.dtype)
        return (self._random.random((*self.shape, self.n)) + (0 if mask is None else np.asarray(mask))).argmax(-1)

    def contains(self, value: Any) -> bool:
        return bool(np.shape(value) == self.shape and np.all((self.low <= value) & (value <= self.high)))

    __contains__ = contains


class PlainBase:
    @cached_property
    def np_random(self) -> np.random.Generator:
        return np.random.default_rng()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> Any:
        if seed is not None:
            self.np_random = np.random.default_rng(seed)

    def close(self) -> None:
        """An environment holds nothing that outlasts it."""


if TYPE_CHECKING or gymnasium is None:
    EnvBase = PlainBase
    VectorBase = PlainBase
else:
    EnvBase = gymnasium.Env
    # Before 1.0 that class took other arguments, and stepped in two halves.
    VectorBase = gymnasium.vector.VectorEnv if int(gymnasium.__version__.split(".")[0]) > 0 else PlainBase


def autoreset_mode(name: str) -> Any:
    """Returns Gymnasium's value of that name, which it has from release 1.1 on, or else the name itself."""
    return getattr(getattr(gymnasium, "vector", None), "AutoresetMode", str)(name)


def register_games(names: list[str]) -> None:
    """Gives each game an id for `gymnasium.make`, such as dicelab/RunForIt-v0. dicelab/Game-v0 takes any `game`."""
    games = {name.title().replace("-", ""): {"game": name} for name in names}
    games["Game"] = {}
    for title, arguments in games.items() if gymnasium else ():
        gymnasium.register(f"dicelab/{title}-v0", "dicelab:Env", kwargs=arguments,
                           vector_entry_point="dicelab._env:vector_env_for_gymnasium")


def box(low: Any, high: Any) -> Any:
    return gymnasium.spaces.Box(low, high, dtype=np.float32) if gymnasium else PlainSpace(low, high)


def discrete(count: int, games: int | None = None) -> Any:
    """One action, or one for each of so many games."""
    if gymnasium:
        return gymnasium.spaces.MultiDiscrete([count] * games) if games else gymnasium.spaces.Discrete(count)
    return PlainSpace(np.zeros(games or (), np.int64), np.full(games or (), count - 1))
