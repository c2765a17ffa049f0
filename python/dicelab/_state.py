"""A game in progress, for search and self-play."""
import random
from functools import cached_property
from typing import Any, Protocol

from . import _core
from ._errors import InputError, warn
from ._request import Call, Word, whole, word

ROLL, CHOICE, NOTHING = range(3)


class Randomness(Protocol):
    def random(self) -> float:
        """Returns a number from 0 up to 1."""


class Rules:
    """All states of one game share this. A pickle holds only the words that name the game."""

    def __init__(self, call: Call) -> None:
        self.call = call

    @cached_property
    def core(self) -> _core.Rules:
        return _core.Rules(self.call)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.call,)


def state_of(rules: Rules, game: _core.Game) -> "State":
    state = State.__new__(State)
    state._rules, state._game = rules, game
    return state


def restored(rules: Rules, stored: Any) -> "State":
    return state_of(rules, rules.core.restore(stored))


class State:
    """A game at one moment, with no strategy and no dice of its own. Seat 0 is the first to roll.

    A state never changes: `choose` and `roll` return a new one. A player with one choice is not asked, so either a roll
    comes next, or two or more choices, or the game is over. States are equal if the rules treat them alike from here
    on, so they can be the keys of a dict. The keywords `rules`, `players`, `from_` and `turn` are those of `run`.
    """

    __slots__ = ("_rules", "_game")

    def __init__(self, game: Word, **options: Any) -> None:
        call = Call("State", word(game, "game"))
        call.add_options(options)
        self._rules = Rules(call)
        self._game = self._rules.core.begin()
        warn(self._rules.core.warnings, 1)

    @property
    def is_over(self) -> bool:
        return self._game.next() == NOTHING

    @property
    def players(self) -> int:
        return self._game.players()

    @property
    def seat(self) -> int:
        """The seat that rolls or chooses next, from 0."""
        return self._game.seat()

    @property
    def turn(self) -> int:
        """The number of the turn in the game, from 1."""
        return self._game.turn()

    @property
    def begins_turn(self) -> bool:
        return self._game.begins_turn()

    @property
    def choices(self) -> list[str]:
        """The names of the choices, in the order in which a bot is offered them. It is empty unless one comes next."""
        return [text for text, _ in self._game.moves()] if self._game.next() == CHOICE else []

    @property
    def rolls(self) -> dict[str, float]:
        """The chance of each roll. It is empty unless a roll comes next."""
        return dict(self._game.moves()) if self._game.next() == ROLL else {}

    @property
    def dice(self) -> str:
        """The roll that is being played. It is empty if there is none."""
        return self._game.roll_text()

    @property
    def position(self) -> str:
        """The position as `from_` takes it, which has the player who is to move first."""
        return self._game.position()

    @property
    def key(self) -> bytes:
        """A few bytes that equal states of one game share."""
        return self._game.key()

    @property
    def wins(self) -> list[float]:
        """Each seat's share of the win, in a game that is over."""
        self._require(NOTHING, "wins")
        return self._game.result()[0]

    @property
    def points(self) -> list[int]:
        """Each seat's points, in a game that is over."""
        self._require(NOTHING, "points")
        return self._game.result()[1]

    def numbers(self, seat: int | None = None) -> dict[str, int]:
        """Returns by name what `Env` would show this seat, or else the seat that is to move."""
        return self._game.numbers(self.seat if seat is None else whole(seat, "seat", 0, self.players - 1))

    def choose(self, choice: int | str) -> "State":
        """Returns the state after a choice, by its index or its name. In Gioul a name may hold several steps."""
        self._require(CHOICE, "choose")
        if isinstance(choice, str):
            names = self.choices
            game = self._game.after(names.index(choice)) if choice in names else self._game.after_text(choice)
        else:
            game = self._game.after(whole(choice, "choice", 0, len(self.choices) - 1))
        return state_of(self._rules, game)

    def roll(self, dice: str | Randomness = random) -> "State":
        """Returns the state after one of `rolls`, or after a fair roll that a generator draws."""
        self._require(ROLL, "roll")
        moves = self._game.moves()
        if isinstance(dice, str):
            faces = sorted(dice.split("-"))
            places = [place for place, (text, _) in enumerate(moves) if sorted(text.split("-")) == faces]
            if not places:
                raise InputError(f"the dice cannot show {dice!r} here; write a roll like {moves[-1][0]!r}", "dice")
            return state_of(self._rules, self._game.after(places[0]))
        left = dice.random()
        place = 0
        while place + 1 < len(moves) and (left := left - moves[place][1]) >= 0:
            place += 1
        return state_of(self._rules, self._game.after(place))

    def outcomes(self) -> list[tuple[float, "State"]]:
        """Returns the chance of each state that the next roll can lead to. Rolls with the same effect count as one."""
        self._require(ROLL, "outcomes")
        return [(chance, state_of(self._rules, game)) for chance, game in self._game.outcomes()]

    def _require(self, wanted: int, what: str) -> None:
        if self._game.next() != wanted:
            found = ("a roll comes next", "a choice comes next", "the game is over")
            raise InputError(f"{what} needs a state in which {found[wanted]}, but {found[self._game.next()]}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.key == other.key and self._rules.call == other._rules.call

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self._game.text()

    def __repr__(self) -> str:
        doing = (f"seat {self.seat} to roll", f"seat {self.seat} to choose", "over")[self._game.next()]
        return f"<State of {self._rules.call.game}: {self}, {doing}>"

    def __copy__(self) -> "State":
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> "State":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return restored, (self._rules, self._game.store())
