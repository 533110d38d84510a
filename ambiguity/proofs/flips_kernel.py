"""List the changes that the repair search finds for the cells of a layout."""

import numpy as np

from ambiguity.repair.flat_kernel import position_of
from ambiguity.repair.grid_kernel import change_at, new_grid, undo
from ambiguity.repair.repair_kernel import EVERY_CLUE, Repair, search
from ambiguity.repair.settle_kernel import load_grid
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import kernel


@kernel
def find_flips(
    codes: Array, layout: Array, wanted: Array, patience: int, allowance: int, stop: Array
) -> tuple[Array, Array]:
    """Try to flip each `wanted` cell of a `layout` that fits the clues, and mend the clues.

    Return the cells of all flips in one list, by their index in reading order, and where each flip
    ends in it. Those cells are cleared in `wanted`. The total is ignored.
    """
    height, width = codes.shape
    grid = new_grid(height, width, stop)
    near_cells, clues = np.empty(len(grid.code), np.int64), np.empty(len(grid.code), np.int64)
    near = load_grid(grid, codes, layout, near_cells, clues, np.zeros_like(grid.code)).near
    grid.allowance[0] = allowance
    cells, ends = np.empty(near, np.int64), np.empty(near, np.int64)
    listed = flips = 0
    for cell in near_cells[:near]:
        if not wanted[position_of(cell, grid.stride)]:
            continue
        if search(grid, cell, EVERY_CLUE, patience) != Repair.FOUND:
            continue
        if listed + grid.trail_length[0] > len(cells):
            cells = np.concatenate((cells, cells))
        for place in range(grid.trail_length[0]):
            if change_at(grid, place):
                row, column = position_of(grid.trail[place], grid.stride)
                wanted[row, column] = False
                cells[listed] = row * width + column
                listed += 1
        ends[flips] = listed
        flips += 1
        undo(grid, 0)
    return cells[:listed], ends[:flips]
