from itertools import combinations, product

import numpy as np
import pytest

from ambiguity.formats.screenshots.lattice import best_rectangle
from ambiguity.formats.screenshots.signs import Sign, impossible_cells
from tools.screenshots.games import played


@pytest.mark.parametrize("seed", range(20))
def test_the_best_rectangle_is_the_best_of_all(seed):
    scores = np.random.default_rng(seed).integers(-9, 8, size=(5, 6))
    spans = product(combinations(range(6), 2), combinations(range(7), 2))
    best = max(scores[top:bottom, left:right].sum() for (top, bottom), (left, right) in spans)
    assert scores[best_rectangle(scores)].sum() == best


@pytest.mark.parametrize("lost", [False, True])
def test_no_cell_of_a_true_game_is_impossible_whatever_its_flags(lost):
    for seed in range(40):
        assert not impossible_cells(played(seed, 16, 16, 40, lost).signs).any()


@pytest.mark.parametrize(
    "row",
    [
        [Sign.ZERO, Sign.HIDDEN],
        [Sign.TWO, Sign.FLAG],
        [Sign.MINE, Sign.ONE, Sign.EXPLODED],
        [Sign.ONE, Sign.CROSSED],
        [Sign.ONE, Sign.HIDDEN, Sign.ONE, Sign.HIDDEN, Sign.ONE],
    ],
)
def test_impossible_rows(row):
    assert impossible_cells(np.array([row])).any()
