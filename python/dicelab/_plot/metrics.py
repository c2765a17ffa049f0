"""The measures of a result, and how their values are spelled."""
import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Metric:
    column: str
    label: str
    percent: bool = False
    of_matchup: bool = False  # the same for every player of a matchup
    contests: str = ""  # for a win rate: what is won

    @property
    def axis(self) -> str:
        return f"{self.label} (%)" if self.percent else self.label

    @property
    def scale(self) -> int:
        return 100 if self.percent else 1

    def even(self, players: float) -> float | None:
        """The value, as drawn, that favours nobody."""
        if self.column in ("win_rate", "match_win_rate", "first_mover_win_rate"):
            return 100 / players
        return 0 if self.column == "net_points" else None

    def spell(self, value: float, low: float, high: float) -> str:
        """A value and its interval, with the digits that the interval's width justifies."""
        if math.isnan(value):
            return "no value"
        unit = "%" if self.percent else ""
        if not high > low:
            return f"{value:.4f}{unit}"
        digits = digits_for(high - low)
        return f"{value:.{digits}f}{unit} ({low:.{digits}f} to {high:.{digits}f})"


def digits_for(width: float) -> int:
    """The decimals that show two significant digits of a width."""
    return min(max(1 - math.floor(math.log10(width)), 0), 6)


METRICS = {metric.column: metric for metric in (
    Metric("win_rate", "Games won", percent=True, contests="games"),
    Metric("mean_points", "Points a game"),
    Metric("net_points", "Net points a game"),
    Metric("points_per_turn", "Points a turn"),
    Metric("mean_turns", "Turns a game", of_matchup=True),
    Metric("first_mover_win_rate", "Games won by the first mover", percent=True, of_matchup=True),
    Metric("double_win_rate", "Games won double", percent=True),
    Metric("tie_rate", "Games tied", percent=True),
    Metric("match_win_rate", "Matches won", percent=True, contests="matches"),
)}

# What a choice is worth: among others, or to one who plays alone.
WORTHS = (Metric("win_chance", "Chance of winning", percent=True), Metric("mean_turns", "Turns still to play"),
          Metric("mean_points", "Mean points"))
