"""Perfect play without the total.

The true layout serves the repair search only as one layout that fits the clues. A cell is
settled when no other layout can flip it, which depends on nothing but the clues in view.
The grid holds the true layout throughout, since every flip that a search finds is undone.
"""

from typing import NamedTuple

import numpy as np

from ambiguity.repair.flat_kernel import around, cell_at
from ambiguity.repair.grid_kernel import (
    EMPTY,
    FREE,
    MINED,
    NO_DECISION,
    PLACED,
    SearchGrid,
    apply_clue,
    apply_clues_around,
    assume,
    change_at,
    clue_code,
    code_at,
    count_around,
    is_mined,
    new_grid,
    settle_trail,
    undo,
)
from ambiguity.repair.repair_kernel import EVERY_CLUE, Repair, search
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inner_loop, kernel

# The bits of a cell's marks. The first two keep a cell from being in a list twice.
_UNMARKED = 0
_WAITING = 1
_TESTED = 2
_FLIPPED = 4  # Another cell's test flipped it, and no clue has appeared beside it since.

_LENGTHS = record(waiting=np.int64, tested=np.int64)


class Agenda(NamedTuple):
    """The hidden cells that touch a clue. Either list may also hold cells settled since."""

    marks: Array
    waiting: Array  # A stack of the cells to test.
    tested: Array  # The cells that their test did not settle.
    lengths: Array  # One _LENGTHS.


@helper
def new_agenda(size: int) -> Agenda:
    """Return an agenda for `begin` to fill."""
    return Agenda(
        marks=np.zeros(size, np.uint8),
        waiting=np.empty(size, np.int64),
        tested=np.empty(size, np.int64),
        lengths=np.empty(1, _LENGTHS),
    )


@inner_loop
def _schedule(agenda: Agenda, cell: int) -> None:
    """Have a cell tested, even if it has been flipped before."""
    lengths = agenda.lengths[0]
    if not agenda.marks[cell] & _WAITING:
        agenda.waiting[lengths.waiting] = cell
        lengths.waiting += 1
    agenda.marks[cell] = (agenda.marks[cell] & _TESTED) | _WAITING


@inner_loop
def schedule_around(grid: SearchGrid, agenda: Agenda, clue: int) -> None:
    for near in around(clue, grid.stride):
        if code_at(grid.code, near) & FREE:
            _schedule(agenda, near)


@inner_loop
def drop_tested(agenda: Agenda, place: int) -> None:
    """Take a cell off the list of the tested, and move the last one to its `place`."""
    lengths = agenda.lengths[0]
    agenda.marks[agenda.tested[place]] &= _WAITING | _FLIPPED
    lengths.tested -= 1
    agenda.tested[place] = agenda.tested[lengths.tested]


@inner_loop
def show_clue(grid: SearchGrid, cell: int) -> None:
    """Give a safe cell its clue. Only this tells the player anything of the true layout."""
    grid.code[cell] = clue_code(count_around(grid.code, cell, grid.stride).mined)


@inner_loop
def open_trail(grid: SearchGrid, agenda: Agenda) -> None:
    """Open or flag the cells on the trail, and all that single clues then settle.

    The trail must hold only settled cells. The true layout fits, so no conflict can arise.
    Afterwards the trail is empty, and the free cells beside each new clue are waiting.
    """
    opened = 0
    while opened < grid.trail_length[0]:
        cell = grid.trail[opened]
        apply_clues_around(grid, cell)
        if not is_mined(grid.code, cell):
            show_clue(grid, cell)
            apply_clue(grid, cell)
        opened += 1
    for place in range(opened):
        if not is_mined(grid.code, grid.trail[place]):
            schedule_around(grid, agenda, grid.trail[place])
    settle_trail(grid)


@inner_loop
def _test_waiting(grid: SearchGrid, agenda: Agenda, patience: int) -> tuple[bool, bool]:
    """Empty the stack. Say whether a cell was settled, and whether a search gave up."""
    lengths = agenda.lengths[0]
    progress = gave_up = False
    while lengths.waiting:
        lengths.waiting -= 1
        cell = agenda.waiting[lengths.waiting]
        agenda.marks[cell] &= _TESTED | _FLIPPED
        if not code_at(grid.code, cell) & FREE:
            continue
        if not agenda.marks[cell] & _FLIPPED:
            outcome = search(grid, cell, EVERY_CLUE, patience)
            if outcome == Repair.IMPOSSIBLE:
                assume(grid, cell, is_mined(grid.code, cell), NO_DECISION)
                open_trail(grid, agenda)
                progress = True
                continue
            gave_up |= outcome == Repair.GAVE_UP
            for place in range(grid.trail_length[0]):
                if change_at(grid, place):
                    agenda.marks[grid.trail[place]] |= _FLIPPED
            undo(grid, 0)
        if not agenda.marks[cell] & _TESTED:
            agenda.marks[cell] |= _TESTED
            agenda.tested[lengths.tested] = cell
            lengths.tested += 1
    return progress, gave_up


@inner_loop
def play_on(grid: SearchGrid, agenda: Agenda, patience: int, thorough: bool) -> bool:
    """Play until no cell is waiting. Return False if a search of the last round gave up.

    A new clue can spoil a flip that was found far away, so `thorough` play ends with a whole
    round in which nothing changes. Only then does True prove the rest undetermined.
    """
    lengths = agenda.lengths[0]
    while True:
        progress, gave_up = _test_waiting(grid, agenda, patience)
        if not (progress and thorough):
            return not gave_up
        for place in range(lengths.tested):
            cell = agenda.tested[place]
            agenda.marks[cell] = _UNMARKED
            if code_at(grid.code, cell) & FREE:
                _schedule(agenda, cell)
        lengths.tested = 0


@inner_loop
def begin(grid: SearchGrid, agenda: Agenda, mines: Array, hidden: Array) -> None:
    """Start a game in which all but `hidden` is open or flagged, and apply single clues."""
    code, stride = grid.code, grid.stride
    agenda.lengths[0].waiting = agenda.lengths[0].tested = 0
    for row in range(mines.shape[0]):
        for column in range(mines.shape[1]):
            cell = cell_at(row, column, stride)
            agenda.marks[cell] = _UNMARKED
            if hidden[row, column]:
                code[cell] = FREE | MINED if mines[row, column] else FREE
            else:
                code[cell] = PLACED | MINED if mines[row, column] else EMPTY
    # An open cell that touches no hidden one tells nothing, and needs no clue.
    for row in range(mines.shape[0]):
        for column in range(mines.shape[1]):
            cell = cell_at(row, column, stride)
            is_open = not (hidden[row, column] or mines[row, column])
            if is_open and count_around(code, cell, stride).free:
                assume(grid, cell, False, NO_DECISION)
    open_trail(grid, agenda)


@kernel
def play(mines: Array, hidden: Array, patience: int, stop: Array) -> tuple[Array, bool]:
    """Return what stays hidden, and whether all of that is proved undetermined."""
    height, width = mines.shape
    grid = new_grid(height, width, stop)
    agenda = new_agenda(len(grid.code))
    begin(grid, agenda, mines, hidden)
    sure = play_on(grid, agenda, patience, True)
    left = np.empty((height, width), np.bool_)
    for row in range(height):
        for column in range(width):
            left[row, column] = grid.code[cell_at(row, column, grid.stride)] & FREE
    return left, sure
