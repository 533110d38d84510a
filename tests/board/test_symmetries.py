import numpy as np
import pytest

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
