"""Envelopes, with their border and corner cells as the paper defines them, and walls."""

from collections.abc import Callable, Collection, Set
from itertools import compress
from typing import Literal, get_args

import numpy as np

from ambiguity.board.cells import (
    Cell,
    CellSet,
    box_around,
    cells_of,
    count_around,
    dilate,
    mask_of,
    moved,
    neighbours,
)
from ambiguity.support.arrays import Mask, Size

Wall = Literal["top", "bottom", "left", "right"]


def walls_beside(cells: Collection[Cell], size: Size) -> tuple[Wall, ...]:
    """Return the walls of a board that `cells` touch."""
    if isinstance(cells, CellSet):
        rows, columns = (np.flatnonzero(cells.mask.any(axis)).tolist() for axis in (1, 0))
    else:
        rows, columns = [row for row, _ in cells], [column for _, column in cells]
    touched = (0 in rows, size[0] - 1 in rows, 0 in columns, size[1] - 1 in columns)
    return tuple(compress(get_args(Wall), touched))


def _by_mask(rule: Callable[[Mask], Mask], cells: Collection[Cell], size: Size) -> Set[Cell]:
    """Apply a rule for masks to the part of the board around `cells`."""
    if isinstance(cells, CellSet):
        return CellSet(rule(cells.mask))
    rows, columns = box_around(cells, 1, size)
    box_size = (rows.stop - rows.start, columns.stop - columns.start)
    mask = rule(mask_of(moved(cells, -rows.start, -columns.start), box_size))
    return frozenset(moved(cells_of(mask), rows.start, columns.start))


def envelope_on_board(hidden: Collection[Cell], size: Size) -> Set[Cell]:
    """Return the hidden cells and their neighbours."""
    if len(hidden) < 20:
        return frozenset(hidden).union(*(neighbours(cell, size) for cell in hidden))
    return _by_mask(dilate, hidden, size)


def border_of(envelope: Set[Cell], size: Size) -> Set[Cell]:
    """Return the cells with fewer than eight neighbours in the envelope."""
    return _by_mask(lambda mask: mask & (count_around(mask) < 8), envelope, size)


def corners_of(envelope: Set[Cell], size: Size) -> Set[Cell]:
    """Return the cells with at least two orthogonal neighbours outside the envelope."""

    def corners(mask: Mask) -> Mask:
        ones = np.pad(mask, 1).view(np.uint8)
        inside = ones[:-2, 1:-1] + ones[2:, 1:-1] + ones[1:-1, :-2] + ones[1:-1, 2:]
        return mask & (inside <= 2)

    return _by_mask(corners, envelope, size)
