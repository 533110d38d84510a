"""Names for numpy's types, and arrays whose rows have named fields."""

from functools import cache
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Mask = NDArray[np.bool_]
Size = tuple[int, int]  # rows, columns

Record = Any
"""One row of an array of records."""


def _field(name: str) -> property:
    def write(row: Record, value: object) -> None:
        row[name] = value

    return property(itemgetter(name), write)


@cache
def with_attributes(fields: np.dtype[Any]) -> np.dtype[Any]:
    """Return the same rows, with an attribute for each field. `np.record` is ten times slower."""
    row = type("Row", (np.void,), {name: _field(name) for name in fields.names or ()})
    return np.dtype((row, fields))


def record(**fields: DTypeLike) -> np.dtype[Any]:
    """Return a type of rows whose fields are attributes, in compiled code and in plain Python.

    >>> points = np.zeros(2, record(row=np.int32, column=np.int32))
    >>> points[1].column = 5
    >>> points.tolist()
    [(0, 0), (0, 5)]
    """
    return with_attributes(np.dtype(list(fields.items()), align=True))
