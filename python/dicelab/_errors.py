"""What the package raises, and what it warns with."""
import warnings
from collections.abc import Iterable


class InputError(ValueError):
    """The input is wrong. `field` names the option or argument at fault, as the program calls it, or is empty."""
    __module__ = "dicelab"

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class RunError(RuntimeError):
    """The input was right, but the work failed."""
    __module__ = "dicelab"


class ResultWarning(UserWarning):
    """The work went on, but its result may not be what was meant."""
    __module__ = "dicelab"


def warn(messages: Iterable[str], depth: int = 1) -> None:
    """`depth` is how many of the package's functions lie between the user's line and this one."""
    for message in messages:
        warnings.warn(message, ResultWarning, stacklevel=depth + 2)
