"""Move mines until a layout needs no guess.

Where play is stuck, the hidden cells of one clue are all mined or all cleared, by swaps with
cells elsewhere. That can spoil an earlier deduction, so play restarts until it needs no swap.
Nothing here is a proof: the caller plays the result to check it.

A seed must always give the same board, so keep the random draws and their order as they are.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ambiguity.counting.diagrams.counter_kernel import touch
from ambiguity.game.play_kernel import (
    Agenda,
    begin,
    drop_tested,
    new_agenda,
    open_trail,
    play_on,
    schedule_around,
    show_clue,
)
from ambiguity.repair.flat_kernel import NO_CELL, around, cell_at, position_of
from ambiguity.repair.grid_kernel import (
    CLUE,
    EMPTY,
    FREE,
    MINED,
    PLACED,
    SearchGrid,
    apply_clue,
    code_at,
    count_around,
    is_mined,
    new_grid,
)
from ambiguity.repair.random_kernel import below, new_stream
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel

_RANDOM_TRIES = 64
_MAX_CHANGED_CLUES = 2 * 8 * 9  # Eight swaps of two cells, each changing itself and eight more.
_PATIENCE = 1


class _Partner(IntEnum):
    """The cells to swap with, from the most harmless on."""

    FAR = 0
    HIDDEN = 1
    SETTLED = 2


class _Mover(NamedTuple):
    mines: Array  # The caller's layout, kept equal to the grid's.
    start: int  # The first click, which must stay an opening.
    stream: Array
    changed: Array  # The clues that the latest swaps have changed,
    changed_count: Array  # and one number that says how many.


@inner_loop
def _clue_beside(grid: SearchGrid, cell: int, first: int) -> int:
    """Return a clue that touches `cell`, or NO_CELL, looking from its neighbour `first` on."""
    cells = around(cell, grid.stride)
    for turn in range(len(cells)):
        near = cells[(first + turn) % len(cells)]
        if code_at(grid.code, near) & CLUE:
            return near
    return NO_CELL


@inner_loop
def _partner(grid: SearchGrid, mover: _Mover, mined: bool, clue: int) -> int:
    """Return a cell that is `mined` or not and touches neither `clue` nor the start, or NO_CELL."""
    size = len(grid.code)
    for kind in (_Partner.FAR, _Partner.HIDDEN, _Partner.SETTLED):
        cell = NO_CELL
        for tries in range(size + _RANDOM_TRIES):
            # Random draws spread the swaps evenly; the scan after them misses no cell.
            cell = below(mover.stream, size) if tries < _RANDOM_TRIES else (cell + 1) % size
            code = code_at(grid.code, cell)
            is_rim, is_settled = code == EMPTY, not code & FREE
            if is_rim or is_mined(grid.code, cell) != mined:
                continue
            if is_settled != (kind == _Partner.SETTLED):
                continue
            if touch(cell, clue, grid.stride) or touch(cell, mover.start, grid.stride):
                continue
            if kind != _Partner.FAR or _clue_beside(grid, cell, 0) == NO_CELL:
                return cell
    return NO_CELL


@inner_loop
def _change_clue(grid: SearchGrid, mover: _Mover, cell: int) -> None:
    show_clue(grid, cell)
    mover.changed[mover.changed_count[0]] = cell
    mover.changed_count[0] += 1


@inner_loop
def _toggle(grid: SearchGrid, mover: _Mover, cell: int) -> None:
    """Add or remove a mine. A hidden cell stays hidden, and a flag and a clue become each other."""
    code = grid.code
    if code[cell] & FREE:
        code[cell] ^= MINED
    elif code[cell] & MINED:
        _change_clue(grid, mover, cell)
    else:
        code[cell] = PLACED | MINED
    row, column = position_of(cell, grid.stride)
    mover.mines[row, column] = is_mined(code, cell)
    for near in around(cell, grid.stride):
        if code[near] & CLUE:
            _change_clue(grid, mover, near)


@inner_loop
def _stuck_clue(grid: SearchGrid, agenda: Agenda, stream: Array) -> int:
    """Return a random clue that touches a hidden cell, or NO_CELL if there is none."""
    while agenda.lengths[0].tested:
        place = below(stream, agenda.lengths[0].tested)
        cell = agenda.tested[place]
        clue = _clue_beside(grid, cell, below(stream, 8))
        if grid.code[cell] & FREE and clue != NO_CELL:
            return clue
        drop_tested(agenda, place)
    return NO_CELL


@inner_loop
def _make_decisive(grid: SearchGrid, mover: _Mover, clue: int) -> bool:
    """Clear or mine all hidden cells of a clue, whichever is less work. Say if that succeeded."""
    counts = count_around(grid.code, clue, grid.stride)
    hidden_mines = counts.mined - counts.placed
    clear = 2 * hidden_mines < counts.free + below(mover.stream, 2)  # The draw breaks a tie.
    in_the_way = FREE | MINED if clear else FREE
    for cell in around(clue, grid.stride):
        if grid.code[cell] == in_the_way:
            partner = _partner(grid, mover, not clear, clue)
            if partner == NO_CELL:
                return False
            _toggle(grid, mover, cell)
            _toggle(grid, mover, partner)
    return True


@inner_loop
def _breach_wall(grid: SearchGrid, mover: _Mover) -> None:
    """If flags wall in an empty cell, let it trade places with one of them."""
    code = grid.code
    empty = wall = NO_CELL
    for cell in range(len(code)):
        if code[cell] == FREE:
            empty = cell
        elif code[cell] & PLACED and count_around(code, cell, grid.stride).free:
            wall = cell
    if empty != NO_CELL:
        _toggle(grid, mover, empty)
        _toggle(grid, mover, wall)


@inner_loop
def _unstick(grid: SearchGrid, agenda: Agenda, mover: _Mover) -> bool:
    """Swap some mines and apply the changed clues. Return False if all is open or none can move."""
    mover.changed_count[0] = 0
    clue = _stuck_clue(grid, agenda, mover.stream)
    if clue == NO_CELL:
        _breach_wall(grid, mover)
    elif not _make_decisive(grid, mover, clue):
        return False
    for place in range(mover.changed_count[0]):
        clue = mover.changed[place]
        if grid.code[clue] & CLUE:  # A later swap may have mined it.
            apply_clue(grid, clue)
            schedule_around(grid, agenda, clue)
    open_trail(grid, agenda)
    return bool(mover.changed_count[0] > 0)


@kernel
def move_mines(
    mines: Array, hidden: Array, row: int, column: int, seed: int, rounds: int, stop: Array
) -> None:
    """Change `mines` for at most `rounds` plays from the opening at the one cell not `hidden`.

    The number of mines stays the same, and none comes beside the opening.
    """
    grid = new_grid(mines.shape[0], mines.shape[1], stop)
    agenda = new_agenda(len(grid.code))
    mover = _Mover(
        mines=mines,
        start=cell_at(row, column, grid.stride),
        stream=new_stream(seed),
        changed=np.empty(_MAX_CHANGED_CLUES, np.int64),
        changed_count=np.empty(1, np.int64),
    )
    for _ in range(rounds):
        begin(grid, agenda, mines, hidden)
        swapped = False
        while not stop[0]:
            # After a swap this play no longer counts, so it need not be thorough.
            play_on(grid, agenda, _PATIENCE, not swapped)
            if not _unstick(grid, agenda, mover):
                break
            swapped = True
        if not swapped:
            return
