"""What the user asked for, and the error for a request that cannot be met."""
from dataclasses import dataclass


class InputError(Exception):
    """The command line or the CSV is wrong."""


@dataclass(frozen=True)
class Request:
    metric: str | None = None
    player: str | None = None
    title: str | None = None
    curves: bool = False
    where: tuple[tuple[str, str], ...] = ()
    result: str | None = None


def canonical(name: str) -> str:
    """Names are read without regard to letter case, and `-`, `_` and a space are alike."""
    return name.strip("\ufeff \t\xa0").lower().replace("-", "_").replace(" ", "_")


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path
