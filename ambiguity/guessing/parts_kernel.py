"""What the exact search needs to know of a part of the game, and which guess cannot wait."""

import numpy as np

from ambiguity.board.state import HIDDEN
from ambiguity.counting.position_kernel import Position
from ambiguity.guessing.endgame import MINE
from ambiguity.guessing.listing_kernel import ANY_COUNT, layouts_at_fixed_count, listed
from ambiguity.search.flat_kernel import around
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel


@kernel
def numbers_shown(stride: int, clicks: Array, cells: Array, mined: Array) -> Array:
    """Return what each of `clicks` shows in each layout of `cells`, counting only those cells."""
    shown = np.zeros((len(mined), len(clicks)), np.uint8)
    for click in range(len(clicks)):
        for column in range(len(cells)):
            if cells[column] in around(clicks[click], stride):
                for row in range(len(mined)):
                    shown[row, click] += mined[row, column]
        for column in range(len(cells)):
            if cells[column] == clicks[click]:
                for row in range(len(mined)):
                    if mined[row, column]:
                        shown[row, click] = MINE
    return shown


@inner_loop
def _tells_apart(outside: int, stride: int, cells: Array, mined: Array) -> bool:
    """Say whether a cell shows different numbers in two layouts of other cells."""
    difference = 0
    for column in range(len(cells)):
        if cells[column] == outside:
            return False
        if cells[column] in around(outside, stride):
            difference += int(mined[0, column]) - int(mined[1, column])
    return difference != 0


@kernel
def coin_flip(position: Position) -> Array:
    """Return the cells of a component with two layouts that nothing can tell apart, or none."""
    for number in range(position.levels[0].components):
        if layouts_at_fixed_count(position, number) != 2:
            continue
        cells, mined = listed(position, 0, number, ANY_COUNT, 2)
        blind = True
        for cell in cells:
            for near in around(cell, position.stride):
                if position.code[0, near] == HIDDEN:
                    blind = blind and not _tells_apart(near, position.stride, cells, mined)
        if blind:
            return cells
    return np.empty(0, np.int64)
