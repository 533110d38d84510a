"""Settle a whole state with the repair search, keeping the total out of it.

A cell that no layout of the clues can flip is settled, whatever the total. A cell is undetermined
once two layouts that both meet the total differ on it. All else is left to other methods.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED, UNLESS_TOTAL, UNRESOLVED
from ambiguity.board.state import BLANK, FLAG, HIDDEN
from ambiguity.repair.flat_kernel import NO_CELL, around, cell_at, position_of
from ambiguity.repair.grid_kernel import (
    CLUE,
    EMPTY,
    FREE,
    MINED,
    NO_CONFLICT,
    NO_DECISION,
    PLACED,
    SearchGrid,
    adopt_trail,
    apply_clue,
    assume,
    change_at,
    clue_code,
    code_at,
    counts_in,
    is_mined,
    new_grid,
    number_at,
    propagate,
    settle_trail,
    surplus,
    undo,
)
from ambiguity.repair.repair_kernel import EVERY_CLUE, Repair, search
from ambiguity.repair.walk_kernel import (
    Walk,
    new_walk,
    note_flip,
    note_layout,
    take_step,
    walk_to,
)
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel

NO_TOTAL = -1

_NO_STATUS = 0
_MARGIN = 6  # Few changes add or remove more mines than this.
_WALKS_FOR_A_FAILURE = 10  # So many walks must succeed for each one that fails.


class Reach(IntEnum):
    """How far `settle_grid` came."""

    COMPLETE = 0  # The layout fits, and every hidden cell has its final status.
    INCONSISTENT = 1  # No layout fits. This is proved.
    NO_LAYOUT = 2  # The search gave up before it had a layout of the clues.
    TOTAL_UNMET = 3  # The layout fits the clues, but none was found that meets the total too.
    INCOMPLETE = 4  # The layout fits, but some cells are still undecided.


class _Loaded(NamedTuple):
    """How many there are of each kind of cell."""

    clues: int
    near: int
    far: int
    known_mines: int


@inner_loop
def _sum_around(code: Array, stride: int, mask: int, sums: Array) -> None:
    """Add up some bits of each cell's neighbours. Slices let the compiler use vector code."""
    above, here, below, middle = code, code[stride:], code[2 * stride :], sums[stride + 1 :]
    for at in range(len(code) - 2 * stride - 2):
        total = (above[at] & mask) + (above[at + 1] & mask) + (above[at + 2] & mask)
        total += (below[at] & mask) + (below[at + 1] & mask) + (below[at + 2] & mask)
        middle[at] = total + (here[at] & mask) + (here[at + 2] & mask)


@inner_loop
def load_grid(
    grid: SearchGrid, codes: Array, hint: Array, near_cells: Array, clues: Array, scratch: Array
) -> _Loaded:
    """Fill an empty grid, with `hint` as its layout, and both lists in ascending order.

    Clues that are right and touch no hidden cell are not listed. Most clues of a game are such.
    """
    code, stride = grid.code, grid.stride
    clue_count = near_count = hidden = known_mines = 0
    for row in range(codes.shape[0]):
        symbols, hints, line = codes[row], hint[row], code[cell_at(row, 0, stride) :]
        for column in range(len(symbols)):
            symbol, free = np.int64(symbols[column]), FREE | MINED if hints[column] else FREE
            closed = free if symbol == HIDDEN else PLACED | MINED if symbol >= FLAG else EMPTY
            line[column] = clue_code(symbol) if symbol < BLANK else closed  # type: ignore[arg-type]
            hidden += int(symbol == HIDDEN)
            known_mines += int(symbol >= FLAG)
    _sum_around(code, stride, ~CLUE & 0xFFFF, scratch)
    for cell in range(len(code)):
        if code_at(code, cell) & CLUE:
            counts = counts_in(code_at(scratch, cell))
            if counts.free or counts.placed != number_at(code, cell):
                clues[clue_count] = cell
                clue_count += 1
    scratch[:] = 0
    for clue in clues[:clue_count]:
        for near in around(clue, stride):
            scratch[near] = code_at(code, near) & FREE
    for cell in range(len(code)):
        near_cells[near_count] = cell
        near_count += code_at(scratch, cell)
    return _Loaded(clue_count, near_count, hidden - near_count, known_mines)


@inner_loop
def _first_layout(grid: SearchGrid, clues: Array, patience: int) -> Repair:
    """Settle what single clues force, then mend the clues in ascending order.

    Each search keeps the earlier clues, so after FOUND the layout fits them all.
    """
    for clue in clues:
        if apply_clue(grid, clue) != NO_CONFLICT:
            return Repair.IMPOSSIBLE
    if propagate(grid, 0) != NO_CONFLICT:
        return Repair.IMPOSSIBLE
    settle_trail(grid)
    for clue in clues:
        if surplus(grid.code, clue, grid.stride):
            outcome = search(grid, NO_CELL, clue, patience)
            if outcome != Repair.FOUND:
                return outcome
            adopt_trail(grid)
    return Repair.FOUND


@inner_loop
def _approach_total(grid: SearchGrid, walk: Walk, far: int) -> None:
    """Walk a layout of the clues towards the total."""
    for cell in walk.cells:
        if is_mined(grid.code, cell):
            walk.tally[0].mines += 1
    # Well inside the range, most flips of a cell will meet the total too.
    margin = min(_MARGIN, far // 2)
    walk_to(grid, walk, walk.least + margin, walk.most - margin)


@inner_loop
def _recall(grid: SearchGrid, walk: Walk, codes: Array, status: Array, found: Array) -> None:
    """Start `found` with the cells that are already known to flip, to spare their tests."""
    highest = _NO_STATUS
    for row in range(codes.shape[0]):
        for column in range(codes.shape[1]):
            highest = max(highest, status[row, column])
    if highest < UNDETERMINED:  # As on a first call.
        return
    for row in range(codes.shape[0]):
        for column in range(codes.shape[1]):
            if status[row, column] == UNDETERMINED:
                found[cell_at(row, column, grid.stride)] = UNDETERMINED
    for cell in walk.cells:
        row, column = position_of(cell, grid.stride)
        if status[row, column] == UNLESS_TOTAL:
            found[cell] = UNLESS_TOTAL


@inner_loop
def _test_cells(grid: SearchGrid, walk: Walk, found: Array, patience: int) -> None:
    """Try to flip each near cell, leaving the layout as it is.

    A cell that cannot flip is settled in the grid. Each cell that a flip changes gets a status
    in `found`. A cell on which the search gives up stays free, and without a status.
    """
    fits = note_layout(walk, walk.tally[0].mines)
    for cell in walk.cells:
        if not code_at(grid.code, cell) & FREE or found[cell] != _NO_STATUS:
            continue
        outcome = search(grid, cell, EVERY_CLUE, patience)
        if outcome == Repair.FOUND:
            flip_fits = note_flip(grid, walk)
            for place in range(grid.trail_length[0]):
                if change_at(grid, place) and found[grid.trail[place]] != UNDETERMINED:
                    found[grid.trail[place]] = UNDETERMINED if fits and flip_fits else UNLESS_TOTAL
            undo(grid, 0)
        elif outcome == Repair.IMPOSSIBLE:
            # The layout fits, so what this forces agrees with it, and there is no conflict.
            assume(grid, cell, is_mined(grid.code, cell), NO_DECISION)
            propagate(grid, 0)
            settle_trail(grid)


@inner_loop
def _test_with_total(
    grid: SearchGrid, walk: Walk, found: Array, first: Array, patience: int
) -> None:
    """Flip each UNLESS_TOTAL cell, hold it, and walk back to the total, which `first` meets.

    A failed walk visits most cells, so this stops once failures are more than rare. The grid's
    layout then still fits the clues, but need not meet the total.
    """
    code, tally, credit = grid.code, walk.tally[0], 0
    for cell in walk.cells:
        if found[cell] != UNLESS_TOTAL:
            continue
        if search(grid, cell, EVERY_CLUE, patience) != Repair.FOUND:
            continue
        take_step(grid, walk)
        # The cell passes for settled during one walk, which is safe since a walk proves nothing.
        when_free = code[cell]
        code[cell] = PLACED | MINED if is_mined(code, cell) else EMPTY
        arrived = walk_to(grid, walk, walk.least, walk.most)
        code[cell] = when_free
        credit += 1 if arrived else -_WALKS_FOR_A_FAILURE
        if credit < 0 or not walk_to(grid, walk, walk.least, walk.most):
            return
        note_layout(walk, tally.mines)
        for place in range(tally.logged):
            changed = walk.log[place]
            if is_mined(code, changed) != first[changed]:
                found[changed] = UNDETERMINED
        tally.logged = 0


@inner_loop
def _test_far_cells(grid: SearchGrid, walk: Walk) -> None:
    """Look for a layout that leaves the far cells a mine, and one that leaves them a gap."""
    tally = walk.tally[0]
    for least, most in ((walk.least, walk.most - 1), (walk.least + 1, walk.most)):
        unseen = tally.fewest_seen > most or tally.most_seen < least
        if unseen and len(walk.cells) and walk_to(grid, walk, least, most):
            note_layout(walk, tally.mines)


@inner_loop
def _report(grid: SearchGrid, walk: Walk, codes: Array, found: Array, status: Array) -> Reach:
    """Write each hidden cell's status. Return COMPLETE if none is undecided, or else INCOMPLETE."""
    for cell in walk.cells:
        if not code_at(grid.code, cell) & FREE:
            found[cell] = CERTAIN_MINE if is_mined(grid.code, cell) else SAFE
        elif found[cell] == _NO_STATUS:
            found[cell] = UNRESOLVED
    # The far cells are alike. Each can be mined if the near cells need not take all the mines,
    # and empty if the near cells need not leave a mine for every one of them.
    far_cells_vary = walk.tally[0].fewest_seen < walk.most and walk.tally[0].most_seen > walk.least
    outcome = Reach.COMPLETE
    for row in range(codes.shape[0]):
        for column in range(codes.shape[1]):
            if codes[row, column] == HIDDEN:
                value = found[cell_at(row, column, grid.stride)]
                if value == _NO_STATUS:
                    value = UNDETERMINED if far_cells_vary else UNLESS_TOTAL
                status[row, column] = value
                if value == UNRESOLVED or value == UNLESS_TOTAL:  # noqa: SIM109
                    outcome = Reach.INCOMPLETE
    return outcome


@kernel
def settle_grid(
    codes: Array,
    total: int,
    hint: Array,
    status: Array,
    layout: Array,
    patience: int,
    allowance: int,
    layout_only: bool,
    stop: Array,
) -> tuple[int, int]:
    """Write what can be proved of each hidden cell to `status`, starting from the layout `hint`.

    What `status` already says of cells that flip is kept, so a later call can go on from here.
    Each search makes up to `patience` attempts. All of them give up after `allowance` assumptions,
    or once `stop[0]` is set. With `layout_only`, no cell is tested.

    `layout`, which is flat, empty and has a rim, gets the mines among the hidden cells that touch
    a clue. After NO_LAYOUT they fit only the first clues, and after INCONSISTENT they mean nothing.
    Return a `Reach`, and the assumptions made. Plain numbers leave compiled code far more cheaply.
    """
    grid = new_grid(codes.shape[0], codes.shape[1], stop)
    size = len(grid.code)
    near_cells, clues = np.empty(size, np.int64), np.empty(size, np.int64)
    found = np.zeros(size, np.uint8)
    loaded = load_grid(grid, codes, hint, near_cells, clues, np.empty(size, np.uint16))
    least, most = -size, size
    if total != NO_TOTAL:
        most = total - loaded.known_mines
        least = most - loaded.far
    walk = new_walk(near_cells[: loaded.near], least, most, size)

    _recall(grid, walk, codes, status, found)
    grid.allowance[0] = allowance

    first = _first_layout(grid, clues[: loaded.clues], 2 * patience)
    if first == Repair.IMPOSSIBLE or most < 0 or least > loaded.near:
        return Reach.INCONSISTENT.value, allowance - grid.allowance[0]
    if first == Repair.FOUND:
        _approach_total(grid, walk, loaded.far)
    for cell in walk.cells:
        layout[cell] = is_mined(grid.code, cell)
    fits = first == Repair.FOUND and least <= walk.tally[0].mines <= most
    if first == Repair.FOUND and not layout_only:
        _test_cells(grid, walk, found, patience)
    if fits and not layout_only:
        _test_with_total(grid, walk, found, layout, patience)
        if loaded.far:
            _test_far_cells(grid, walk)
    outcome = _report(grid, walk, codes, found, status)
    if not fits:
        outcome = Reach.TOTAL_UNMET if first == Repair.FOUND else Reach.NO_LAYOUT
    return outcome.value, allowance - grid.allowance[0]
