"""The openings of a layout: the connected zeros and their rim, which one click uncovers."""

import numpy as np

from ambiguity.board.cells import dilate
from ambiguity.support.arrays import Mask


def three_bv(mines: Mask) -> int:
    """Return the 3BV: the fewest clicks that win without chords.

    That is one for each opening, and one for each clue that lies in none.

    >>> three_bv(np.array([[False, False, True, False]]))
    2
    """
    # Imported here, as checking a state must start quickly.
    from scipy import ndimage

    zeros = ~dilate(mines)
    _, openings = ndimage.label(zeros, np.ones((3, 3)))
    return int(openings + np.count_nonzero(~mines & ~dilate(zeros)))
