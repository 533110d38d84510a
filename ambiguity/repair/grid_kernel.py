"""The repair search's board: one layout, the assumptions made about it, and what they force.

Every hidden cell has a value in the current layout. It is also in one of three conditions:
free, so that a search may flip it; assumed, and so on the trail, which can be undone; or settled
for good. Only the trail tells the last two apart.

A cell's code has four fields of four bits. No field of eight codes adds up to more than 8, so one
sum over a cell's neighbours counts the free cells, the placed mines and all mines at once:

    a free cell         FREE, or FREE | MINED
    any other mine      PLACED | MINED
    a clue              one more than its number, in the top field
    anything else       EMPTY
"""

from typing import NamedTuple

import numpy as np

from ambiguity.repair.flat_kernel import around
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inlined, inner_loop

_PLACED_SHIFT, _MINED_SHIFT, _CLUE_SHIFT = 4, 8, 12
_FIELD_MASK = 0xF

EMPTY = 0
FREE = 1  # A hidden cell that is neither settled nor assumed.
PLACED = 1 << _PLACED_SHIFT  # A mine that is known, settled or assumed.
MINED = 1 << _MINED_SHIFT  # A mine in the current layout.
CLUE = _FIELD_MASK << _CLUE_SHIFT  # Only a clue has any of these bits.

Causes = int
"""A set of decisions, with a bit for each. It is never negative."""

NO_DECISION = 0
NO_CONFLICT = -1

_NO_LIMIT = 1 << 62
_MAX_LEVELS = 4096
_DECISION = record(
    place=np.int64,  # Where the decided cell is on the trail.
    mended=np.int64,  # Before this place, no cell on the trail had a broken clue beside it.
)


class SearchGrid(NamedTuple):
    code: Array
    stride: int
    trail: Array  # The assumed cells, in order,
    code_before: Array  # and the code that each of them had.
    trail_length: Array  # One number.
    causes: Array  # For an assumed cell, the decisions that it follows from; else NO_DECISION.
    decisions: Array  # A _DECISION for each level of the search, from 1 on.
    allowance: Array  # One number: how many more assumptions may be made.
    stop: Array


class Counts(NamedTuple):
    """What lies around a cell."""

    free: int
    placed: int
    mined: int  # The placed mines too.


@helper
def new_grid(height: int, width: int, stop: Array) -> SearchGrid:
    size = (height + 2) * (width + 2)
    return SearchGrid(
        code=np.zeros(size, np.uint16),
        stride=width + 2,
        trail=np.empty(size, np.int64),
        code_before=np.empty(size, np.uint16),
        trail_length=np.zeros(1, np.int64),
        causes=np.zeros(size, np.int64),
        decisions=np.empty(_MAX_LEVELS, _DECISION),
        allowance=np.full(1, _NO_LIMIT, np.int64),
        stop=stop,
    )


@inlined
def must_stop(grid: SearchGrid) -> bool:
    return bool(grid.stop[0] or grid.allowance[0] < 0)


@inner_loop
def code_at(code: Array, cell: int) -> int:
    # An unsigned index spares numba's check for negative ones.
    return np.int64(code[np.uint64(cell)])  # type: ignore[return-value]


@inner_loop
def clue_code(number: int) -> int:
    return (number + 1) << _CLUE_SHIFT


@inner_loop
def number_at(code: Array, clue: int) -> int:
    return (code_at(code, clue) >> _CLUE_SHIFT) - 1


@inner_loop
def counts_in(total: int) -> Counts:
    """Read the sum of the codes around a cell."""
    return Counts(
        free=total & _FIELD_MASK,
        placed=(total >> _PLACED_SHIFT) & _FIELD_MASK,
        mined=(total >> _MINED_SHIFT) & _FIELD_MASK,
    )


@inner_loop
def count_around(code: Array, cell: int, stride: int) -> Counts:
    total = 0
    for near in around(cell, stride):
        total += code_at(code, near)
    return counts_in(total)


@inner_loop
def surplus(code: Array, clue: int, stride: int) -> int:
    """Return how many more mines the current layout puts around `clue` than it needs."""
    return count_around(code, clue, stride).mined - number_at(code, clue)


@inner_loop
def is_mined(code: Array, cell: int) -> bool:
    return code_at(code, cell) & MINED != 0


@inlined
def assume(grid: SearchGrid, cell: int, mined: bool, causes: Causes) -> None:
    """Give a free cell a value, and put it on the trail."""
    place = grid.trail_length[0]
    grid.trail[place] = cell
    grid.code_before[place] = grid.code[cell]
    grid.trail_length[0] = place + 1
    grid.allowance[0] -= 1
    grid.code[cell] = PLACED | MINED if mined else EMPTY
    grid.causes[cell] = causes


@inlined
def undo(grid: SearchGrid, length: int) -> None:
    """Cut the trail to `length`. The cells beyond become free, with their old values."""
    for place in range(length, grid.trail_length[0]):
        cell = grid.trail[place]
        grid.code[cell] = grid.code_before[place]
        grid.causes[cell] = NO_DECISION
    grid.trail_length[0] = length


@inner_loop
def adopt_trail(grid: SearchGrid) -> None:
    """Empty the trail. Its cells become free, but keep their new values."""
    for place in range(grid.trail_length[0]):
        cell = grid.trail[place]
        grid.code[cell] = (grid.code[cell] & MINED) | FREE
        grid.causes[cell] = NO_DECISION
    grid.trail_length[0] = 0


@inner_loop
def settle_trail(grid: SearchGrid) -> None:
    """Empty the trail, whose cells stay as they are for good. None may follow from a decision."""
    grid.trail_length[0] = 0


@inlined
def change_at(grid: SearchGrid, place: int) -> int:
    """Return 1 if the trail's cell at `place` gained a mine, -1 if it lost one, or 0."""
    now = code_at(grid.code, grid.trail[place]) & MINED
    before = code_at(grid.code_before, place) & MINED
    return (now - before) >> _MINED_SHIFT


@inlined
def apply_clue(grid: SearchGrid, clue: int) -> Causes:
    """Assume what one clue forces. Return NO_CONFLICT, or the causes if it cannot be met.

    Only settled and assumed cells count, so what follows holds in every layout that agrees with
    them, whatever the current layout says of the free cells.
    """
    code = grid.code
    counts = count_around(code, clue, grid.stride)
    missing = number_at(code, clue) - counts.placed
    if 0 < missing < counts.free or missing == counts.free == 0:
        return NO_CONFLICT
    # Having enough mines, or too many, is the doing of the placed mines alone. Having just
    # enough room, or too little, is that of the empty cells alone. Free cells have no causes.
    culprit = PLACED if missing <= 0 else EMPTY
    causes = NO_DECISION
    for near in around(clue, grid.stride):
        if code_at(code, near) & PLACED == culprit:
            causes |= grid.causes[near]
    if missing < 0 or missing > counts.free:
        return causes
    for near in around(clue, grid.stride):
        if code_at(code, near) & FREE:
            assume(grid, near, missing > 0, causes)
    return NO_CONFLICT


@inlined
def apply_clues_around(grid: SearchGrid, cell: int) -> Causes:
    """Apply each clue beside `cell`, up to the first conflict. Return as `apply_clue` does."""
    for clue in around(cell, grid.stride):
        if code_at(grid.code, clue) & CLUE:
            conflict = apply_clue(grid, clue)
            if conflict != NO_CONFLICT:
                return conflict
    return NO_CONFLICT


@inner_loop
def propagate(grid: SearchGrid, place: int) -> Causes:
    """Follow the assumptions from `place` on. Return as `apply_clue` does.

    Without a conflict, no single clue beside them forces a free cell any more.
    """
    while place < grid.trail_length[0]:
        conflict = apply_clues_around(grid, grid.trail[place])
        if conflict != NO_CONFLICT:
            return conflict
        place += 1
    return NO_CONFLICT
