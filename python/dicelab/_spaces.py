"""Gymnasium's base classes and spaces, or as much of them as a learner needs where it is not installed."""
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
    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> Any:
        """Gymnasium seeds a generator of its own here."""

    def close(self) -> None:
        """An environment holds nothing that outlasts it."""


if TYPE_CHECKING or gymnasium is None:
    EnvBase = PlainBase
    VectorBase = PlainBase
else:
    EnvBase = gymnasium.Env
    # Before 1.0 that class took other arguments, and stepped in two halves.
    VectorBase = gymnasium.vector.VectorEnv if int(gymnasium.__version__.split(".")[0]) > 0 else PlainBase

SAME_STEP = getattr(getattr(getattr(gymnasium, "vector", None), "AutoresetMode", None), "SAME_STEP", "SameStep")


def box(low: Any, high: Any) -> Any:
    return gymnasium.spaces.Box(low, high, dtype=np.float32) if gymnasium else PlainSpace(low, high)


def discrete(count: int, games: int | None = None) -> Any:
    """One action, or one for each of so many games."""
    if gymnasium:
        return gymnasium.spaces.MultiDiscrete([count] * games) if games else gymnasium.spaces.Discrete(count)
    return PlainSpace(np.zeros(games or (), np.int64), np.full(games or (), count - 1))
