import numpy as np
import pytest

from ambiguity.board.cells import CellSet
from ambiguity.board.symmetries import Symmetry

GRID = np.arange(6).reshape(2, 3)
IMAGES = {
    Symmetry.IDENTITY: GRID,
    Symmetry.MIRROR_LEFT_RIGHT: np.fliplr(GRID),
    Symmetry.MIRROR_TOP_BOTTOM: np.flipud(GRID),
    Symmetry.HALF_TURN: np.rot90(GRID, 2),
    Symmetry.TRANSPOSE: GRID.T,
    Symmetry.TURN_CLOCKWISE: np.rot90(GRID, -1),
    Symmetry.TURN_ANTICLOCKWISE: np.rot90(GRID),
    Symmetry.ANTITRANSPOSE: np.rot90(GRID, 2).T,
}


@pytest.mark.parametrize("symmetry", Symmetry)
def test_a_symmetry_moves_grids_and_cells_as_its_name_says(symmetry):
    image, cells = IMAGES[symmetry], list(np.ndindex(GRID.shape))
    assert np.array_equal(symmetry.of_grid(GRID), image)
    assert [image[cell] for cell in symmetry.on_grid(cells, GRID.shape)] == list(range(6))
    assert symmetry.inverse.of(symmetry.of(cells)) == cells


@pytest.mark.parametrize("size", [(1, 1), (16, 30), (30, 16), (40, 41), (200, 150)])
def test_a_set_of_cells_lists_them_in_reading_order_whatever_its_size(size):
    mask = np.random.default_rng(0).random(size) < 0.7
    plain = [
        (row, column) for row in range(size[0]) for column in range(size[1]) if mask[row, column]
    ]
    assert repr(list(CellSet(mask))) == repr(plain)
