"""Boards as flat arrays, row after row, inside a rim that is one cell wide.

A cell is an index. Thanks to the rim every cell of the board has eight neighbours, so no loop
checks for an edge. The `stride` is the length of a row with its two cells of rim.

Lists of cells hold int64, since numba compiles a routine anew for each type of argument.
"""

from ambiguity.support.kernels import inner_loop

NO_CELL = 0  # A corner of the rim.


@inner_loop
def cell_at(row: int, column: int, stride: int) -> int:
    return (row + 1) * stride + column + 1


@inner_loop
def position_of(cell: int, stride: int) -> tuple[int, int]:
    """Return a cell's row and column."""
    return cell // stride - 1, cell % stride - 1


@inner_loop
def around(cell: int, stride: int) -> tuple[int, int, int, int, int, int, int, int]:
    """Return the neighbours of a cell that is not in the rim, in ascending order."""
    above, below = cell - stride, cell + stride
    return above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1
