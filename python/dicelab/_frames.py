"""The library's tables as data frames."""
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

Column = tuple[str, str, Any, bytes]


class Tables(Mapping[str, pd.DataFrame], list[str]):
    """The further tables of a result, by option.

    pandas compares and copies `attrs`, which frames cannot bear, and `to_parquet` writes them as JSON. So this is also
    the list of the tables' names, which is what JSON makes of it.
    """

    def __init__(self, frames: dict[str, pd.DataFrame]) -> None:
        list.__init__(self, frames)
        self._frames = frames

    def __getitem__(self, option: str) -> pd.DataFrame:  # type: ignore[override]
        return self._frames[option.replace("-", "_")]

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __reduce__(self) -> tuple[type["Tables"], tuple[dict[str, pd.DataFrame]]]:
        return Tables, (self._frames,)

    def __deepcopy__(self, memo: dict[int, object]) -> "Tables":
        return self

    def __repr__(self) -> str:
        return f"<the tables {', '.join(self)}>"


def values_of(dtype: str, values: Any, missing: bytes) -> Any:
    if dtype == "str":
        return values
    array, mask = np.frombuffer(values, dtype).copy(), np.frombuffer(missing, bool).copy()
    if not mask.any():
        return array
    if dtype == "float64":
        return np.where(mask, np.nan, array)
    return (pd.arrays.BooleanArray if dtype == "bool" else pd.arrays.IntegerArray)(array, mask)


def frame_of(columns: list[Column]) -> pd.DataFrame:
    return pd.DataFrame({name: values_of(dtype, values, missing) for name, dtype, values, missing in columns})
