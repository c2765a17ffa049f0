"""The learned Gioul player, a play at a time."""
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from . import _core
from ._errors import InputError
from ._request import LARGEST_SEED, assignments, whole, word

LARGEST_INT = 2**31 - 1


class ExpertPlay(NamedTuple):
    """In the words of `moves`, with the chance of winning afterwards in the network's opinion."""
    steps: str
    position: str
    unused: str
    win_chance: float


def expert_play(position: str, roll: str | Sequence[int] | None = None, *, passed: str | Sequence[int] | None = None,
                game: str = "gioul", rules: Mapping[str, Any] | Sequence[str] = (), turn: int = 0, level: float = 5,
                goal: str = "match", depth: int = 0, beam: int | None = None, effort: float | None = None,
                network: str | os.PathLike[str] | None = None, match_to: int = 0, match_score: Sequence[int] = (0, 0),
                seed: int = 1) -> ExpertPlay:
    """What `expert` plays in Gioul, as in `expert_play("24:15/24:15", "6-1")`.

    `passed` numbers may take the place of the roll. `turn` counts from 1. Under `ladder-after` it is needed for a
    position that can arise both before and after doubles begin to climb. `level`, `goal`, `depth`, `beam` and `effort`
    are the settings of `expert:`; outside a match, the goal `match` is `wins`. Below `level` 5 some steps are random,
    by `seed`. `network` is a file from `train`. In `match_score` the player's own points come first.
    """
    if (roll is None) == (passed is None):
        raise InputError("expert_play takes either a roll or passed numbers", "roll")
    if not isinstance(match_score, Sequence) or isinstance(match_score, str) or len(match_score) != 2:
        raise InputError("match_score is two numbers of points, such as (3, 1)", "match_score")
    seed, turn = whole(seed, "seed", 0, LARGEST_SEED), whole(turn, "turn", 0, LARGEST_INT)
    numbers = word(roll, "roll") if passed is None else word(passed, "passed")
    given = {"level": level, "goal": goal, "depth": depth, "beam": beam, "effort": effort}
    settings = ",".join(f"{name}={word(value, name)}" for name, value in given.items() if value is not None)
    return ExpertPlay(*_core.expert_play(
        word(position, "from"), numbers, game, assignments(rules, "rule"), turn, passed is not None, settings, seed,
        "" if network is None else word(network, "network"), whole(match_to, "match_to", 0, LARGEST_INT),
        [whole(points, "match_score", 0, LARGEST_INT) for points in match_score]))
