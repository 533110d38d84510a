"""The openings of a layout: the connected zeros and their rim, which one click uncovers."""

import numpy as np

from ambiguity.board.cells import Box, Cell, dilate
from ambiguity.support.arrays import Mask


class Openings:
    """All openings, found at once, so that a click costs only as much as it uncovers."""

    def __init__(self, mines: Mask) -> None:
        # Imported here, as checking a state must start quickly.
        from scipy import ndimage

        self._numbers, self.count = ndimage.label(~dilate(mines), np.ones((3, 3)))
        self._boxes: list[Box] = ndimage.find_objects(self._numbers)

    def around(self, zero: Cell) -> tuple[Box, Mask]:
        """Return a box round the opening that holds `zero`, and the opening's cells in it."""
        number = self._numbers.item(zero)
        rows, columns = self._boxes[number - 1]
        box = np.s_[
            max(rows.start - 1, 0) : rows.stop + 1, max(columns.start - 1, 0) : columns.stop + 1
        ]
        return box, dilate(self._numbers[box] == number)


def three_bv(mines: Mask) -> int:
    """Return the 3BV: the fewest clicks that win without chords.

    That is one for each opening, and one for each clue that lies in none.

    >>> three_bv(np.array([[False, False, True, False]]))
    2
    """
    in_openings = dilate(~dilate(mines))
    return int(Openings(mines).count + np.count_nonzero(~mines & ~in_openings))
