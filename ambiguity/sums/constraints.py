"""A state as one cardinality constraint for each clue."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Box, Cell, Codes, cells_of, count_around, moved, neighbours
from ambiguity.board.state import BLANK, FLAG, HIDDEN, known_mines
from ambiguity.support.deadline import Deadline


class Constraint(NamedTuple):
    """The `clue` says that exactly `mines` of the hidden `cells` are mined."""

    clue: Cell
    cells: tuple[Cell, ...]
    mines: int


def constraints_of(codes: Codes, box: Box) -> list[Constraint]:
    """Return the constraints of the clues in `box`, in reading order.

    A clue that touches no hidden cell is left out if it is right.
    """
    top, left = max(box[0].start - 1, 0), max(box[1].start - 1, 0)
    codes = codes[top : box[0].stop + 1, left : box[1].stop + 1]
    hidden = codes == HIDDEN
    needed = codes.astype(np.int8) - count_around(known_mines(codes)).view(np.int8)
    speaking = (codes < BLANK) & ((count_around(hidden) > 0) | (needed != 0))
    speaking[: box[0].start - top] = speaking[box[0].stop - top :] = False
    speaking[:, : box[1].start - left] = speaking[:, box[1].stop - left :] = False
    touched = set(moved(cells_of(hidden & (count_around(speaking) > 0)), top, left))
    clues = moved(cells_of(speaking), top, left)
    return [
        Constraint(clue, tuple(cell for cell in neighbours(clue) if cell in touched), mines)
        for clue, mines in zip(clues, needed[speaking].tolist(), strict=True)
    ]


def constraints_in_bands(codes: Codes, deadline: Deadline) -> Iterator[Constraint]:
    """Yield all constraints a few rows at a time, so that a huge board heeds the deadline."""
    height, width = codes.shape
    band = max(50_000 // width, 1)
    for top in range(0, height, band):
        deadline.check()
        yield from constraints_of(codes, (slice(top, top + band), slice(0, width)))


def constraints_on(codes: Codes, cells: Iterable[Cell]) -> list[Constraint]:
    """Return the constraints of those `cells` that are clues."""
    constraints = []
    for clue in sorted(cell for cell in cells if codes[cell] < BLANK):
        around = {near: int(codes[near]) for near in neighbours(clue, codes.shape)}
        hidden = tuple(near for near, code in around.items() if code == HIDDEN)
        known = sum(code >= FLAG for code in around.values())
        constraints.append(Constraint(clue, hidden, int(codes[clue]) - known))
    return constraints


def constraints_around(
    hidden: Set[Cell], mines: Set[Cell], clues: Iterable[Cell]
) -> list[Constraint]:
    """Return what `clues` say about `hidden`, given the layout and that other mines are flagged."""
    around = ((clue, tuple(c for c in neighbours(clue) if c in hidden)) for clue in clues)
    return [Constraint(clue, cells, sum(c in mines for c in cells)) for clue, cells in around]


def cells_in(constraints: Iterable[Constraint]) -> list[Cell]:
    """Return the cells that `constraints` mention, in reading order."""
    return sorted({cell for constraint in constraints for cell in constraint.cells})
