"""Each command as a function. Its options and their help come from the program's own list."""
import inspect
import keyword
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _core
from ._errors import warn
from ._frames import Tables, frame_of
from ._progress import ProgressBar, is_watched
from ._request import Call, is_list, word


@dataclass(frozen=True)
class Option:
    name: str
    takes: str  # flag, value, values or table
    help: str
    default: str

    @property
    def keyword(self) -> str:
        name = "rules" if self.name == "rule" else self.name.replace("-", "_")
        return name + "_" if keyword.iskeyword(name) else name

    def describe(self) -> str:
        text = re.sub(r"--([a-z][a-z-]*)", lambda found: f"`{Option(found[1], '', '', '').keyword}`", self.help)
        if self.name == "output":
            text = "also write the result to this CSV file"
        elif self.takes == "table":
            text += f": to a file, or with True into `frame.attrs['tables']['{self.keyword}']`"
        return textwrap.fill(f"{self.keyword}: {text}" + (f" (default {self.default})" if self.default else ""), 116,
                             initial_indent="    ", subsequent_indent="        ")


@dataclass(frozen=True)
class Command:
    name: str
    operands: str  # game, strategies (after a game) or inputs
    summary: str
    options: list[Option]

    def describe(self) -> str:
        summary = re.sub(r" Exits 0 if.*", " The column `verdict` has the answer.", self.summary, flags=re.DOTALL)
        result = "Returns a data frame with the columns of the program's CSV, and its summary in `attrs['summary']`."
        return "\n".join([summary, "", result, "", "Keywords:", *(option.describe() for option in self.options)])

    def signature(self) -> inspect.Signature:
        kind = inspect.Parameter
        game, strategies, inputs = (kind(name, kind.POSITIONAL_OR_KEYWORD, default=kind.empty if name == "game" else ())
                                    for name in ("game", "strategies", "inputs"))
        operands = {"game": [game], "strategies": [game, strategies], "inputs": [inputs]}[self.operands]
        return inspect.Signature([*operands, *(kind(option.keyword, kind.KEYWORD_ONLY, default=None)
                                               for option in self.options)])


COMMANDS = {name: Command(name, operands, summary, [Option(*option) for option in options])
            for name, operands, summary, options in _core.commands() if name != "play"}


def execute(call: Call) -> Any:
    call.suit_functions()
    if call.command == "replay":
        call.options.setdefault("format", ["csv"])
    bar = ProgressBar()
    try:
        table, others, text, warnings, summary = _core.execute(call, bar.show if is_watched() else None)
    finally:
        bar.wipe()
    warn(warnings, 2)
    if text:
        return text
    frame = frame_of(table)
    if "role" in frame and call.functions:
        frame["role"] = frame["role"].str.replace(r"=<function \d+>$", "", regex=True)
    frame.attrs["summary"] = summary
    if others:
        frame.attrs["tables"] = Tables({name.replace("-", "_"): frame_of(each) for name, each in others.items()})
    return frame


def function_for(name: str) -> Callable[..., Any]:
    command = COMMANDS[name]
    operands = inspect.Signature([parameter for parameter in command.signature().parameters.values()
                                  if parameter.kind != parameter.KEYWORD_ONLY])

    def function(*values: Any, **options: Any) -> Any:
        named = {key: options.pop(key) for key in operands.parameters if key in options}
        given = operands.bind(*values, **named).arguments
        call = Call(name, word(given.get("game", ""), "game"))
        call.strategies = call.seated(given.get("strategies", ()))
        inputs = given.get("inputs", ())
        call.inputs = [word(each, "inputs") for each in (inputs if is_list(inputs) else [inputs])]
        call.add_options(options)
        return execute(call)

    function.__name__ = function.__qualname__ = name
    function.__module__ = "dicelab"
    function.__doc__ = command.describe()
    setattr(function, "__signature__", command.signature())
    return function
