"""What the repair search finds, written down: flips of a layout, and why other cells cannot flip.

Here a cell is its index in reading order. A list of flips is one array, with END after each.
Python's lists start with a spare entry, from which numba learns their type.
"""

import numpy as np

from ambiguity.repair.flat_kernel import NO_CELL, position_of
from ambiguity.repair.grid_kernel import (
    FREE,
    NO_CONFLICT,
    NO_DECISION,
    SearchGrid,
    adopt_trail,
    apply_clue,
    assume,
    change_at,
    code_at,
    is_mined,
    new_grid,
    propagate,
    settle_trail,
    surplus,
    undo,
)
from ambiguity.repair.repair_kernel import EVERY_CLUE, Repair, search
from ambiguity.repair.settle_kernel import load_grid
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import helper, inner_loop, kernel

END = -1
BRIEF_CELLS = 2500  # On a board of this size, no call is long enough to need a thread.

_PATIENCE, _ASSUMPTIONS, _ASSUMPTIONS_FOR_A_CELL = 3, 20_000, 50
_LEMMA_ROOM = 1 << 14
_MOST_DETOURS = 200


@inner_loop
def _index_of(cell: int, stride: int) -> int:
    row, column = position_of(cell, stride)
    return row * (stride - 2) + column


@helper
def _loaded(codes: Array, layout: Array, stop: Array) -> tuple[SearchGrid, Array, Array]:
    """Return a grid with an allowance, its hidden cells that touch a clue, and its clues."""
    grid = new_grid(codes.shape[0], codes.shape[1], stop)
    cells, clues = np.empty(len(grid.code), np.int64), np.empty(len(grid.code), np.int64)
    counts = load_grid(grid, codes, layout, cells, clues, np.zeros_like(grid.code))
    grid.allowance[0] = _ASSUMPTIONS + _ASSUMPTIONS_FOR_A_CELL * counts.near
    return grid, cells[: counts.near], clues[: counts.clues]


@inner_loop
def _cross_off(grid: SearchGrid, cells: Array) -> None:
    """Clear the `cells` that the trail changes."""
    for place in range(grid.trail_length[0]):
        if change_at(grid, place):
            cells[_index_of(grid.trail[place], grid.stride)] = False


@kernel
def find_flips(codes: Array, layout: Array, wanted: Array, stop: Array) -> Array:
    """List a flip for each `wanted` cell of a `layout`, if one is easy. The total is ignored."""
    grid, cells, _ = _loaded(codes, layout, stop)
    flips, untried = [END], wanted.copy()
    for cell in cells:
        if not untried[_index_of(cell, grid.stride)]:
            continue
        if search(grid, cell, EVERY_CLUE, _PATIENCE) == Repair.FOUND:
            for place in range(grid.trail_length[0]):
                if change_at(grid, place):
                    flips.append(_index_of(grid.trail[place], grid.stride))
            flips.append(END)
            _cross_off(grid, untried)
            undo(grid, 0)
    return np.array(flips)[1:]


@inner_loop
def _has_any(flips: Array, place: int, marks: Array, mark: int) -> bool:
    """Say whether some cell of the flip that starts at `place` has this `mark`."""
    while flips[place] != END and marks[flips[place]] != mark:
        place += 1
    return bool(flips[place] != END)


@kernel
def balance_flips(
    flips: Array, starts: Array, gains: Array, adding: Array, removing: Array, wanted: Array
) -> Array:
    """Join each flip that has a `wanted` cell with others, until together they gain no mine.

    The others are tried in the order of `adding` and `removing`. The cells of each result are
    cleared in `wanted`.
    """
    balanced, cells, joined = [END], [END], np.full(len(wanted), -1)
    for number in range(len(gains)):
        if not _has_any(flips, starts[number], wanted, True):
            continue
        other, gain, added, removed = number, 0, 0, 0
        cells.clear()
        for _ in range(abs(gains[number]) + _MOST_DETOURS):
            if not _has_any(flips, starts[other], joined, number):
                gain += gains[other]
                for cell in flips[starts[other] : starts[other + 1] - 1]:
                    joined[cell] = number
                    cells.append(cell)
            if gain < 0 and added < len(adding):
                other, added = adding[added], added + 1
            elif gain > 0 and removed < len(removing):
                other, removed = removing[removed], removed + 1
            else:
                break
        if gain == 0:
            for cell in cells:
                wanted[cell] = False
                balanced.append(cell)
            balanced.append(END)
    return np.array(balanced)[1:]


@helper
def _keep_lemmas(found: Array, stride: int, lemmas: list[int]) -> bool:
    """Append those of the last search to `lemmas`, unless they overflowed."""
    if found[0] == len(found):
        return False
    for literal in found[1 : found[0]]:
        lemmas.append(np.sign(literal) * (_index_of(abs(literal), stride) + 1))
    return True


@kernel
def prove_cells(
    codes: Array, hint: Array, untried: Array, proved: Array, stop: Array
) -> tuple[int, Array]:
    """Look for a layout of the clues near `hint`, and then try to flip each `untried` cell.

    Cells that flip are cleared in `untried`. In `proved`, those that cannot get 1 for a mine and
    -1 for empty. Return how the search for a layout ended, as a `Repair`, and the lemmas after
    which propagation gives all this: one more than each cell, negative for "empty", and then 0.
    """
    grid, cells, clues = _loaded(codes, hint, stop)
    found, lemmas = np.empty(_LEMMA_ROOM, np.int64), [0]
    for clue in clues:
        if apply_clue(grid, clue) != NO_CONFLICT:
            return Repair.IMPOSSIBLE.value, np.array(lemmas)[1:]
    outcome = Repair.FOUND if propagate(grid, 0) == NO_CONFLICT else Repair.IMPOSSIBLE
    settle_trail(grid)
    for clue in clues:
        if outcome == Repair.FOUND and surplus(grid.code, clue, grid.stride):
            outcome = search(grid, NO_CELL, clue, 2 * _PATIENCE, found)
            adopt_trail(grid)
            if outcome == Repair.IMPOSSIBLE and not _keep_lemmas(found, grid.stride, lemmas):
                outcome = Repair.GAVE_UP
    for cell in cells if outcome == Repair.FOUND else cells[:0]:
        if not code_at(grid.code, cell) & FREE or not untried[_index_of(cell, grid.stride)]:
            continue
        answer = search(grid, cell, EVERY_CLUE, _PATIENCE, found)
        if answer == Repair.FOUND:
            _cross_off(grid, untried)
            undo(grid, 0)
        elif answer == Repair.IMPOSSIBLE and _keep_lemmas(found, grid.stride, lemmas):
            assume(grid, cell, is_mined(grid.code, cell), NO_DECISION)
            propagate(grid, 0)
            settle_trail(grid)
    for cell in cells:
        if not code_at(grid.code, cell) & FREE:
            proved[_index_of(cell, grid.stride)] = 1 if is_mined(grid.code, cell) else -1
    return outcome.value, np.array(lemmas)[1:]
