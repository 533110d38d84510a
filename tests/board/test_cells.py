import numpy as np
import pytest

from ambiguity.board.cells import CellSet


@pytest.mark.parametrize("size", [(1, 1), (16, 30), (30, 16), (40, 41), (200, 150)])
def test_a_set_of_cells_lists_them_in_reading_order_whatever_its_size(size):
    mask = np.random.default_rng(0).random(size) < 0.7
    plain = [
        (row, column) for row in range(size[0]) for column in range(size[1]) if mask[row, column]
    ]
    assert repr(list(CellSet(mask))) == repr(plain)
