"""Arrays whose rows have named fields, for the kernels."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

Record = Any
"""One row of such an array."""


def record(**fields: DTypeLike) -> np.dtype[Any]:
    """Return a type of rows whose fields are attributes, in compiled code and in plain Python.

    >>> points = np.zeros(2, record(row=np.int32, column=np.int32))
    >>> points[1].column = 5
    >>> points.tolist()
    [(0, 0), (0, 5)]
    """
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))
