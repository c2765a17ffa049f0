"""The learned Gioul player, a play at a time."""
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from . import _core
from ._errors import InputError
from ._request import LARGEST_SEED, assignments, whole, word


class ExpertPlay(NamedTuple):
    """In the words of `moves`, with the chance of winning afterwards in the network's opinion."""
    steps: str
    position: str
    unused: str
    win_chance: float


def expert_play(position: str, roll: str | Sequence[int] | None = None, *, passed: str | Sequence[int] | None = None,
                game: str = "gioul", rules: Mapping[str, Any] | Sequence[str] = (), turn: int = 0, level: float = 5,
                goal: str = "wins", seed: int = 1) -> ExpertPlay:
    """What `expert` plays in Gioul, as in `expert_play("24:15/24:15", "6-1")`.

    `passed` numbers may take the place of the roll. `turn` counts from 1. Under `ladder-after` it is needed for a
    position that can arise both before and after doubles begin to climb. Below `level` 5 some steps are random, by
    `seed`.
    """
    if (roll is None) == (passed is None):
        raise InputError("expert_play takes either a roll or passed numbers", "roll")
    seed, turn = whole(seed, "seed", 0, LARGEST_SEED), whole(turn, "turn", 0, 2**31 - 1)
    numbers = word(roll, "roll") if passed is None else word(passed, "passed")
    return ExpertPlay(*_core.expert_play(word(position, "from"), numbers, game, assignments(rules, "rule"), turn,
                                         passed is not None, f"level={word(level, 'level')},goal={goal}", seed))
