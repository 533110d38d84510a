"""Try every small layout of a box against single-clue rules, sharing nothing with the search.

A set of cells has a word for each row and a bit for each column. Around the box lies a margin of
open cells: one ring of clues, and one more so that these have all their neighbours.
"""

import numpy as np

from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel

_MARGIN = 2
_GIVEN = 2  # The caller chooses this many of the lowest cells.


@inner_loop
def _with_left_and_right(cells: int) -> int:
    return cells | (cells << 1) | (cells >> 1)


@inner_loop
def _stalls(mines: Array, hidden: Array, side: int) -> bool:
    """Hide the box, and say whether single clues leave any of it hidden.

    A clue settles its hidden cells exactly when they are all mined or all empty.
    """
    for row in range(_MARGIN, _MARGIN + side):
        hidden[row] = ((1 << side) - 1) << _MARGIN
    while True:
        left = progress = 0
        for row in range(_MARGIN - 1, _MARGIN + side + 1):
            mined = empty = 0
            for near in range(row - 1, row + 2):
                mined |= hidden[near] & mines[near]
                empty |= hidden[near] & ~mines[near]
            mixed = _with_left_and_right(mined) & _with_left_and_right(empty)
            deciding = ~(hidden[row] | mines[row] | mixed)
            settled = _with_left_and_right(deciding) & (mined | empty)
            for near in range(row - 1, row + 2):
                hidden[near] &= ~settled
            progress |= settled
            left |= hidden[row - 1]  # No later clue of this pass touches that row.
        if not (progress and left):
            return left != 0


@inner_loop
def _advance(cells: Array, area: int) -> bool:
    """Step to the next ascending choice of cells below `area`. Return False after the last."""
    count = len(cells)
    moving = count - 1
    while moving >= _GIVEN and cells[moving] == area - count + moving:
        moving -= 1
    if moving < _GIVEN:
        return False
    cells[moving] += 1
    for later in range(moving + 1, count):
        cells[later] = cells[later - 1] + 1
    return True


@kernel
def stalled_layouts(
    side: int, count: int, first: int, second: int, found: Array
) -> tuple[int, int]:
    """Try the layouts of `count` mines whose two lowest cells are given, if they touch column 0.

    Cells are numbered row by row. Write the stalled layouts to `found`, as far as it has room.
    Return how many were tried, and how many stalled.
    """
    cells: Array = np.zeros(count, np.int64)
    cells[0] = first
    for n in range(1, count):
        cells[n] = second + n - 1
    rows = side + 2 * _MARGIN
    mines, hidden = np.zeros(rows, np.int64), np.zeros(rows, np.int64)
    tried = stalled = 0
    more = cells[count - 1] < side * side
    while more:
        for row in range(rows):
            mines[row] = 0
        touches_column_0 = False
        for cell in cells:
            row, column = cell // side, cell % side
            mines[_MARGIN + row] |= 1 << (_MARGIN + column)
            touches_column_0 |= column == 0
        if touches_column_0:
            tried += 1
            if _stalls(mines, hidden, side):
                if stalled < len(found):
                    for n in range(count):
                        found[stalled, n] = cells[n]
                stalled += 1
        more = _advance(cells, side * side)
    return tried, stalled
