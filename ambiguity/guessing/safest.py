"""The plainest way to guess, which needs nothing but the odds."""

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.support.arrays import Array

_DIGITS = 10  # Equal chances may differ by rounding, which must not choose between them.


def safest_first(chances: Array, most: int) -> list[Cell]:
    """Return the cells that may be empty, by their chance of a mine and then in reading order.

    >>> safest_first(np.array([[0.5, np.nan, 1], [0.5, 1e-300, 0]]), 9)
    [(1, 2), (1, 1), (0, 0), (1, 0)]
    """
    rows, columns = np.nonzero(chances < 1)
    risks = chances[rows, columns]
    order = np.lexsort((risks.round(_DIGITS), risks > 0))[:most]
    return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))
