"""From Python's values to the words of a command line."""
import numbers
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ._errors import InputError

Function = Callable[[dict[str, Any]], int]
Word = str | os.PathLike[str]

STRATEGY_OPTIONS = ("against", "best-response")
MOST_VARIED = 100_000
LARGEST_SEED = 2**64 - 1


@dataclass(frozen=True)
class Tabled:
    function: Function

    def __call__(self, decision: dict[str, Any]) -> int:
        return self.function(decision)


Strategy = str | Function | tuple[str, Function]


def tabled(function: Function) -> Tabled:
    """A function that is asked once for each position, and then plays as a table does: exactly, or on the kernel.

    Its choice must follow from the position, so its decisions have no `seed`, no `round_number` in a race and no `run`
    in Pig. In a game file, `roll` is the first of the rolls that offer the same choices. Gioul is too large for it.
    """
    if not callable(function):
        raise InputError(f"tabled takes a function, not {function!r}", "strategies")
    return function if isinstance(function, Tabled) else Tabled(function)


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping)) and \
        getattr(value, "ndim", 1) > 0


def is_labelled(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], str) and callable(value[1])


def word(value: Any, name: str) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return str(np.format_float_positional(value, trim="-") if abs(float(value)) < 1e20 else value)
    text = os.fspath(value) if isinstance(value, (str, os.PathLike)) else None
    if isinstance(text, str) and "\0" not in text and not any("\ud800" <= letter <= "\udfff" for letter in text):
        return text
    if is_list(value) and name in ("from", "vary", "passed", "roll"):
        return {"passed": " ", "roll": "-"}.get(name, ",").join(word(each, name) for each in value)
    raise InputError(f"{name} takes text or a number, not {value!r}", name)


def whole(value: Any, name: str, least: int, most: int) -> int:
    if not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} is a whole number from {least} to {most:,}, not {value!r}", name)
    return int(value)


def varied(values: Any) -> str:
    """A closing semicolon makes semicolons the separator, so that a value may hold commas."""
    if not is_list(values):
        return word(values, "vary")
    words = [word(value, "vary") for value, _ in zip(values, range(MOST_VARIED + 1))]
    if not words or any(";" in each for each in words):
        raise InputError("each name of vary needs one value or more, and none may hold a semicolon", "vary")
    return ";".join(words) + ";"


def assignments(value: Any, name: str) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={varied(each) if name == 'vary' else word(each, name)}" for key, each in value.items()]
    if name == "roll" and is_list(value):
        value = list(value)
        return [word(value, name)] if value and isinstance(value[0], numbers.Integral) else \
            [word(each, name) for each in value]
    return [word(each, name) for each in value] if is_list(value) and name not in ("from", "passed") else \
        [word(value, name)]


@dataclass
class Call:
    command: str
    game: str = ""
    strategies: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    options: dict[str, list[str]] = field(default_factory=dict)  # a flag has no words
    functions: dict[str, tuple[Function, bool]] = field(default_factory=dict)  # with whether each is tabled
    plotter: tuple[str, ...] = (sys.executable, str(Path(__file__).parent / "_plot" / "__main__.py"))

    def strategy(self, given: Any) -> str:
        if isinstance(given, str):
            return word(given, "strategies")
        label, function = given if is_labelled(given) else (None, given)
        if not callable(function):
            raise InputError(f"a strategy is text, a function or (label, function), not {given!r}", "strategies")
        guest = (function.function, True) if isinstance(function, Tabled) else (function, False)
        known = [name for name, other in self.functions.items() if other[0] is guest[0] and other[1] == guest[1]]
        name = known[0] if known else f"<function {len(self.functions) + 1}>"
        self.functions[name] = guest
        label = word(label or getattr(guest[0], "__name__", type(guest[0]).__name__), "strategies")
        return f"{label}={name}"

    def seated(self, given: Any) -> list[str]:
        if is_labelled(given):
            raise InputError(f"({given[0]!r}, function) may be two strategies or one with a label; write "
                             f"[{given[0]!r}, function] or [({given[0]!r}, function)]", "strategies")
        return [self.strategy(each) for each in (given if is_list(given) else [given])]

    def add_options(self, options: Mapping[str, Any]) -> None:
        for keyword, value in options.items():
            name = {"rules": "rule"}.get(keyword, keyword.rstrip("_").replace("_", "-"))
            if value is None or value is False:
                continue
            value = [value] if is_labelled(value) else value
            words = [] if value is True else self.seated(value) if name in STRATEGY_OPTIONS else \
                assignments(value, name)
            if words or value is True:
                self.options.setdefault(name, []).extend(words)

    def suit_functions(self) -> None:
        for name in ("checkpoint", "shard"):
            if self.functions and name in self.options:
                raise InputError(f"{name} cannot be used with a function, since nothing would show that it has changed;"
                                 " write its policy as a table", name)
        # Python runs one function at a time, and threads that wait for it only slow it down.
        if not all(is_tabled for _, is_tabled in self.functions.values()):
            self.options.setdefault("threads", ["1"])
