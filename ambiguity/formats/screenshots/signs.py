"""What one square of a screenshot can show, and which cells no game could show together.

The rules raise doubt, and never choose a reading.
"""

from enum import IntEnum

import numpy as np

from ambiguity.board.cells import count_around
from ambiguity.support.arrays import Array, Mask


class Sign(IntEnum):
    """A clue's sign is its number."""

    ZERO = 0
    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    HIDDEN = 9
    QUESTION = 10
    FLAG = 11
    MINE = 12
    EXPLODED = 13
    CROSSED = 14  # A flag that a lost game shows to be wrong.
    STRANGE = 15  # A cell with some other picture on it.
    OUTSIDE = 16  # No cell at all.


NUMBERS = tuple(Sign(clue) for clue in range(1, 9))
EMPTY = (Sign.ZERO, Sign.HIDDEN)
MINES = (Sign.MINE, Sign.EXPLODED)

_MANY_ONES = 10
_FEWEST_MINES = 3


def impossible_cells(signs: Array) -> Mask:
    """Return the clues that no layout fits by simple counting, and zeros beside hidden cells.

    A flag may be wrong, so it counts as a hidden cell. It also stops an opening from spreading.
    A strange cell may be anything.
    """
    is_clue = signs <= Sign.EIGHT
    mines = np.isin(signs, MINES)
    unknown = ~is_clue & ~mines & (signs != Sign.CROSSED)
    unopened = (signs == Sign.ZERO) & (count_around(signs == Sign.HIDDEN) > 0)
    while True:
        missing, room = signs - count_around(mines).astype(int), count_around(unknown)
        broken = is_clue & ((missing < 0) | (missing > room))
        safe = unknown & (count_around(is_clue & (missing == 0)) > 0)
        mined = unknown & (count_around(is_clue & (missing == room)) > 0)
        if broken.any() or not (safe | mined).any():
            return np.asarray(broken | unopened)
        mines |= mined
        unknown &= ~(safe | mined)


def shows_every_mine(signs: Array, unclear: Mask) -> bool:
    """Whether several mines are clearly shown, and no clue needs more, as when a game is over."""
    mines, clues = np.isin(signs, MINES) & ~unclear, (signs <= Sign.EIGHT) & ~unclear
    is_short = clues & (signs > count_around(mines | (signs == Sign.FLAG) | unclear))
    # A solver draws mines too, but only beside clues, and none that stands out.
    is_over = (
        (mines & (count_around(signs <= Sign.EIGHT) == 0)).any()
        or np.count_nonzero(signs == Sign.EXPLODED) == 1
        or not ((signs == Sign.HIDDEN) | unclear).any()
    )
    return bool(is_over and np.count_nonzero(mines) >= _FEWEST_MINES and not is_short.any())


def suspect_hidden_cells(signs: Array) -> Mask:
    """Return the hidden cells, if there are many 1s and no zero at all.

    Zeros that are all taken for hidden cells would break no rule, but would leave such a board.
    """
    if (signs == Sign.ZERO).any() or np.count_nonzero(signs == Sign.ONE) < _MANY_ONES:
        return np.zeros(signs.shape, bool)
    return np.asarray(signs == Sign.HIDDEN)
