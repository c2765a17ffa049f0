"""Prints python/dicelab/__init__.pyi. Run it with scripts/python after a change of options."""
import textwrap

from dicelab._commands import COMMANDS

HEAD = """\
# Made by tests/python/stub.py from the program's list of commands.
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pandas import DataFrame

from ._env import Env as Env, VectorEnv as VectorEnv
from ._errors import InputError as InputError, ResultWarning as ResultWarning, RunError as RunError
from ._expert import ExpertPlay as ExpertPlay, expert_play as expert_play
from ._figure import plot as plot
from ._request import Strategy, Word, tabled as tabled
from ._state import State as State

__version__: str
_Value = Word | float | None
_Values = Word | Iterable[Any] | Mapping[str, Any] | None
_Strategies = Strategy | Sequence[Strategy]
"""
OPERANDS = {"game": "game: Word", "strategies": "game: Word, strategies: _Strategies = ...",
            "inputs": "inputs: Word | Sequence[Word] = ..."}
TYPES = {"flag": "bool", "value": "_Value", "values": "_Values", "table": "Word | bool | None"}
OWN_TYPES = {"against": "_Strategies | None", "best-response": "Strategy | None", "from": "_Values", "roll": "_Values",
             "passed": "_Values"}
RESULTS = {"list": "str", "replay": "DataFrame | Any"}


def stub():
    text = HEAD
    for command in COMMANDS.values():
        keywords = [f"{option.keyword}: {OWN_TYPES.get(option.name, TYPES[option.takes])} = ...".replace(" ", "\0")
                    for option in command.options]
        line = f"def {command.name}({OPERANDS[command.operands]}, *, {', '.join(keywords)})"
        line += f"\0->\0{RESULTS.get(command.name, 'DataFrame')}:"
        text += "\n" + textwrap.fill(line, 120, subsequent_indent=" " * 8, break_on_hyphens=False).replace("\0", " ")
        text += f'\n    """{command.summary.splitlines()[0]}"""\n'
    return text


if __name__ == "__main__":
    print(stub(), end="")
