"""dicelab plays millions of dice games between strategies, and says who wins and how sure that is.

    frame = dicelab.run("run-for-it", ["threshold:10", "optimal"], games=10_000_000)
    dicelab.plot(frame)

Each command of the program is a function that takes the game, a list of strategies and its options as keywords, and
returns a data frame. A strategy is text as on the command line, or a function from a decision to the index of a choice.
"""
from ._commands import function_for as _function_for
from ._core import game_names as _game_names, version as _version
from ._env import Env, VectorEnv
from ._errors import InputError, ResultWarning, RunError
from ._expert import ExpertPlay, expert_play
from ._figure import plot
from ._request import tabled
from ._spaces import register_games as _register_games
from ._state import State

__version__ = _version
_register_games(_game_names())

# Without `list`, which a star import should not replace.
__all__ = ["Env", "ExpertPlay", "InputError", "ResultWarning", "RunError", "State", "VectorEnv", "advise", "compare",
           "distill", "experiment", "expert_play", "merge", "moves", "plot", "replay", "report", "review", "run",
           "solve", "sweep", "tabled", "tournament", "train", "tune"]

advise = _function_for("advise")
compare = _function_for("compare")
distill = _function_for("distill")
experiment = _function_for("experiment")
list = _function_for("list")
merge = _function_for("merge")
moves = _function_for("moves")
replay = _function_for("replay")
report = _function_for("report")
review = _function_for("review")
run = _function_for("run")
solve = _function_for("solve")
sweep = _function_for("sweep")
tournament = _function_for("tournament")
train = _function_for("train")
tune = _function_for("tune")
