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

def run(game: Word, strategies: _Strategies = ..., *, games: _Value = ..., matches: _Value = ...,
        precision: _Value = ..., confidence: _Value = ..., rules: _Values = ..., from_: _Values = ...,
        turn: _Value = ..., most_positions: _Value = ..., players: _Value = ..., first: _Value = ...,
        seed: _Value = ..., unpaired: bool = ..., match_to: _Value = ..., bot_timeout: _Value = ...,
        output: Word | bool | None = ..., quiet: bool = ..., distribution: Word | bool | None = ...,
        convergence: Word | bool | None = ..., games_out: Word | bool | None = ..., manifest: _Value = ...,
        checkpoint: _Value = ..., shard: _Value = ..., threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """Play one matchup and report win rates and expected points."""

def sweep(game: Word, strategies: _Strategies = ..., *, vary: _Values = ..., differences: Word | bool | None = ...,
        games: _Value = ..., matches: _Value = ..., precision: _Value = ..., confidence: _Value = ...,
        rules: _Values = ..., from_: _Values = ..., turn: _Value = ..., most_positions: _Value = ...,
        players: _Value = ..., first: _Value = ..., seed: _Value = ..., unpaired: bool = ..., match_to: _Value = ...,
        bot_timeout: _Value = ..., output: Word | bool | None = ..., quiet: bool = ...,
        distribution: Word | bool | None = ..., convergence: Word | bool | None = ...,
        games_out: Word | bool | None = ..., manifest: _Value = ..., checkpoint: _Value = ..., shard: _Value = ...,
        threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """Play a grid of matchups on the same dice, and find the best values."""

def tournament(game: Word, strategies: _Strategies = ..., *, gauntlet: bool = ..., ratings: Word | bool | None = ...,
        equilibrium: Word | bool | None = ..., games: _Value = ..., matches: _Value = ..., precision: _Value = ...,
        confidence: _Value = ..., rules: _Values = ..., from_: _Values = ..., turn: _Value = ...,
        most_positions: _Value = ..., players: _Value = ..., first: _Value = ..., seed: _Value = ...,
        unpaired: bool = ..., match_to: _Value = ..., bot_timeout: _Value = ..., output: Word | bool | None = ...,
        quiet: bool = ..., distribution: Word | bool | None = ..., convergence: Word | bool | None = ...,
        games_out: Word | bool | None = ..., manifest: _Value = ..., checkpoint: _Value = ..., shard: _Value = ...,
        threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """Play all pairs of strategies, and rate them."""

def compare(game: Word, strategies: _Strategies = ..., *, against: _Strategies | None = ..., expect: _Value = ...,
        metric: _Value = ..., margin: _Value = ..., alpha: _Value = ..., beta: _Value = ..., games: _Value = ...,
        matches: _Value = ..., precision: _Value = ..., confidence: _Value = ..., rules: _Values = ...,
        from_: _Values = ..., turn: _Value = ..., most_positions: _Value = ..., players: _Value = ...,
        first: _Value = ..., seed: _Value = ..., unpaired: bool = ..., match_to: _Value = ...,
        bot_timeout: _Value = ..., output: Word | bool | None = ..., quiet: bool = ...,
        distribution: Word | bool | None = ..., convergence: Word | bool | None = ...,
        games_out: Word | bool | None = ..., manifest: _Value = ..., checkpoint: _Value = ..., shard: _Value = ...,
        threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """Play until it is clear whether the first strategy is better."""

def solve(game: Word, strategies: _Strategies = ..., *, policy: Word | bool | None = ...,
        best_response: Strategy | None = ..., slice: _Values = ..., bear_off: _Value = ...,
        distribution: Word | bool | None = ..., vary: _Values = ..., rules: _Values = ..., from_: _Values = ...,
        turn: _Value = ..., most_positions: _Value = ..., players: _Value = ..., first: _Value = ...,
        output: Word | bool | None = ..., quiet: bool = ..., manifest: _Value = ..., threads: _Value = ...,
        isa: _Value = ...) -> DataFrame:
    """Work out exact win rates, points and length, with no dice rolled."""

def advise(game: Word, *, roll: _Values = ..., run: _Value = ..., points: _Value = ..., memory: _Values = ...,
        players: _Value = ..., passed: _Values = ..., goal: _Value = ..., play: _Values = ..., match_to: _Value = ...,
        match_score: _Value = ..., candidates: _Value = ..., games: _Value = ..., precision: _Value = ...,
        keep_luck: bool = ..., seed: _Value = ..., confidence: _Value = ..., network: _Value = ...,
        rules: _Values = ..., from_: _Values = ..., turn: _Value = ..., most_positions: _Value = ...,
        output: Word | bool | None = ..., quiet: bool = ..., threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """Say what to do in a position, and what each choice is worth."""

def report(game: Word, strategies: _Strategies = ..., *, vary: _Values = ..., players: _Value = ...,
        measures: _Values = ..., seconds_a_roll: _Value = ..., seconds_a_decision: _Value = ...,
        distribution: Word | bool | None = ..., html: _Value = ..., games: _Value = ..., seed: _Value = ...,
        confidence: _Value = ..., rules: _Values = ..., from_: _Values = ..., turn: _Value = ...,
        most_positions: _Value = ..., bot_timeout: _Value = ..., output: Word | bool | None = ..., quiet: bool = ...,
        threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """Say whether a game is fair, how long it lasts, and how much depth and suspense it has."""

def review(game: Word, strategies: _Strategies = ..., *, record: _Value = ..., top: _Value = ...,
        kinds: Word | bool | None = ..., games: _Value = ..., seed: _Value = ..., confidence: _Value = ...,
        match_to: _Value = ..., match_score: _Value = ..., rules: _Values = ..., from_: _Values = ...,
        turn: _Value = ..., most_positions: _Value = ..., players: _Value = ..., first: _Value = ...,
        network: _Value = ..., bot_timeout: _Value = ..., output: Word | bool | None = ..., quiet: bool = ...,
        threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """List a strategy's costliest mistakes, and say what they have in common."""

def distill(game: Word, strategies: _Strategies = ..., *, lines: _Value = ..., games: _Value = ..., seed: _Value = ...,
        confidence: _Value = ..., rules: _Values = ..., from_: _Values = ..., turn: _Value = ...,
        most_positions: _Value = ..., players: _Value = ..., first: _Value = ..., bot_timeout: _Value = ...,
        output: Word | bool | None = ..., quiet: bool = ..., threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """Find the best rule that a person can remember, of one line, of two, and so on."""

def tune(game: Word, strategies: _Strategies = ..., *, vary: _Values = ..., save: _Value = ...,
        progress: Word | bool | None = ..., checkpoint: _Value = ..., metric: _Value = ..., generations: _Value = ...,
        population: _Value = ..., search_games: _Value = ..., games: _Value = ..., matches: _Value = ...,
        precision: _Value = ..., confidence: _Value = ..., rules: _Values = ..., from_: _Values = ...,
        turn: _Value = ..., most_positions: _Value = ..., players: _Value = ..., first: _Value = ...,
        seed: _Value = ..., unpaired: bool = ..., match_to: _Value = ..., bot_timeout: _Value = ...,
        output: Word | bool | None = ..., quiet: bool = ..., manifest: _Value = ..., threads: _Value = ...,
        isa: _Value = ...) -> DataFrame:
    """Search a strategy's {name} parameters, or the weights of a linear: file."""

def train(game: Word, *, save: _Value = ..., players: _Value = ..., effort: _Value = ..., games: _Value = ...,
        start: _Value = ..., learning_rate: _Value = ..., beam: _Value = ..., checkpoint: _Value = ...,
        curve: Word | bool | None = ..., rules: _Values = ..., seed: _Value = ..., quiet: bool = ...,
        threads: _Value = ..., isa: _Value = ...) -> DataFrame:
    """Teach a network to play a game, by playing itself."""

def experiment(inputs: Word | Sequence[Word] = ..., *, dry_run: bool = ..., html: _Value = ...,
        checkpoint: _Value = ..., manifest: _Value = ..., quiet: bool = ..., threads: _Value = ...,
        isa: _Value = ...) -> DataFrame:
    """Carry out the studies of a file, and write their CSVs and plots."""

def merge(inputs: Word | Sequence[Word] = ..., *, partial: bool = ..., study: _Value = ...,
        output: Word | bool | None = ..., quiet: bool = ..., distribution: Word | bool | None = ...,
        convergence: Word | bool | None = ..., ratings: Word | bool | None = ..., equilibrium: Word | bool | None = ...,
        differences: Word | bool | None = ..., manifest: _Value = ...) -> DataFrame:
    """Join the parts that --shard wrote into the result of the whole run."""

def replay(game: Word, strategies: _Strategies = ..., *, index: _Value = ..., dice: _Value = ..., format: _Value = ...,
        rules: _Values = ..., from_: _Values = ..., turn: _Value = ..., most_positions: _Value = ...,
        players: _Value = ..., first: _Value = ..., seed: _Value = ..., unpaired: bool = ..., match_to: _Value = ...,
        bot_timeout: _Value = ..., output: Word | bool | None = ..., quiet: bool = ...) -> DataFrame | Any:
    """Show one game of a run turn by turn, or play one with given dice."""

def moves(game: Word, *, roll: _Values = ..., passed: _Values = ..., rules: _Values = ..., from_: _Values = ...,
        turn: _Value = ..., most_positions: _Value = ..., output: Word | bool | None = ...,
        quiet: bool = ...) -> DataFrame:
    """List every distinct way in which a Gioul roll can be played."""

def list(inputs: Word | Sequence[Word] = ..., *, source: bool = ..., rules: _Values = ...) -> str:
    """Show the games with their strategies, rules and features, and this CPU's vector targets."""
