"""Find a pattern in a layout."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from ambiguity.board.cells import Cell, moved
from ambiguity.board.layout import Layout, valid_layout
from ambiguity.board.symmetries import Symmetry
from ambiguity.shapes.cores import core
from ambiguity.shapes.patterns import WALLS, Pattern, Setting, normalised, valid_mines
from ambiguity.support.arguments import switch
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.errors import InputError

FRAME = 2
"""The paper's patterns have this many empty rings around their mines."""

# The turns of a board that bring each of its walls to the top, or each corner to the top left.
_VIEWS = {
    "plane": (Symmetry.IDENTITY,),
    "edge": (
        Symmetry.IDENTITY,
        Symmetry.MIRROR_TOP_BOTTOM,
        Symmetry.TRANSPOSE,
        Symmetry.TURN_ANTICLOCKWISE,
    ),
    "corner": (
        Symmetry.IDENTITY,
        Symmetry.MIRROR_LEFT_RIGHT,
        Symmetry.MIRROR_TOP_BOTTOM,
        Symmetry.HALF_TURN,
    ),
}


def empty_cells(pattern: Pattern, where: Setting, exact: bool) -> list[Cell]:
    """Return the cells that an occurrence needs empty: its whole frame, or those of its core."""
    if not exact:
        return sorted(core(pattern, where=where).difference(pattern))
    lines = (
        range(0 if wall else -FRAME, max(cell[axis] for cell in pattern) + FRAME + 1)
        for axis, wall in enumerate(WALLS[where])
    )
    return sorted({(row, column) for row, column in product(*lines)}.difference(pattern))


def corners_of_matches(mask: Mask, pattern: Pattern, empty: list[Cell], where: Setting) -> Array:
    """Return each place of cell (0,0) at which `pattern` is mined and `empty` is not."""
    cells = [*pattern, *empty]
    spans = []
    for axis, wall in enumerate(WALLS[where]):
        first, last = min(0, *(c[axis] for c in cells)), max(c[axis] for c in cells)
        count = max(mask.shape[axis] - (last - first), 0)
        spans.append((-first, min(count, 1) if wall else count))
    (top, rows), (left, columns) = spans
    match = np.ones((rows, columns), dtype=np.bool_)
    for row, column in moved(pattern, top, left):
        match &= mask[row : row + rows, column : column + columns]
    places = np.stack(np.divmod(np.flatnonzero(match), max(columns, 1)), axis=1)
    places += (top, left)
    for row, column in empty if len(places) else ():
        places = places[~mask[places[:, 0] + row, places[:, 1] + column]]
    return places


def find_occurrences(
    layout: Layout, pattern: Iterable[Cell], *, where: Setting = "plane", exact: bool = True
) -> list[frozenset[Cell]]:
    """Return the mines of each occurrence of one orientation of a pattern.

    An `exact` occurrence is the paper's: it has no other mine within two empty rings. Otherwise
    only the empty cells of the pattern's core must be empty, which keeps that core ambiguous.
    An edge or corner pattern is looked for at all four walls or corners.
    """
    mask = valid_layout(layout).mask
    if not (mines := valid_mines(pattern, where)):
        raise InputError("a pattern needs at least one mine")
    wanted = normalised(mines, where)
    empty = empty_cells(wanted, where, switch(exact, "exact"))
    found = set()
    for view in _VIEWS[where]:
        seen = view.of_grid(mask)
        for row, column in corners_of_matches(seen, wanted, empty, where).tolist():
            found.add(frozenset(view.inverse.on_grid(moved(wanted, row, column), seen.shape)))
    return sorted(found, key=sorted)
