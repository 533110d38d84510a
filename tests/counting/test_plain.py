"""The compiled counters, judged by one in whole numbers and plain Python."""

import numpy as np
import pytest

from ambiguity import odds
from ambiguity.bench.families import instance
from ambiguity.board.cells import cells_of
from ambiguity.board.state import HIDDEN
from ambiguity.sums.system import cells_in, constraints_on
from tests.counting.plain_counter import count_plainly


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("family", ["expert", "stuck", "scatter-14", "lattice-7"])
def test_plain_and_compiled_odds_agree(family, exact):
    for number in range(12):
        board = instance(family, 0, number).state
        hidden = cells_of(board.cells == HIDDEN)
        constraints = [
            c for c in constraints_on(board.cells, np.ndindex(board.cells.shape)) if c.cells
        ]
        far = len(hidden) - len(cells_in(constraints))
        plain, result = count_plainly(constraints, far, board.mines_left), odds(board, exact=exact)
        assert result.layouts == (plain.layouts if exact else None)
        chances = [plain.near.get(cell, plain.far) for cell in hidden]
        np.testing.assert_allclose(result.probabilities[board.cells == HIDDEN], chances, atol=1e-12)
