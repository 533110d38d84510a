"""The operations on a system of sums, judged by dense matrices."""

import numpy as np
import pytest

from ambiguity.sums.system import sums_of
from tests.boards import random_state


def dense(system):
    matrix = np.zeros((len(system.clues), system.variables), np.int64)
    for row in range(len(matrix)):
        for term in range(system.starts[row], system.starts[row + 1]):
            assert system.weights[term] and not matrix[row, system.columns[term]]
            matrix[row, system.columns[term]] = system.weights[term]
    return matrix


@pytest.mark.parametrize("seed", range(60))
def test_operations_are_those_of_the_matrix(seed):
    rng, system = np.random.default_rng(seed), sums_of(random_state(seed))
    matrix, count = dense(system), system.variables
    values, multipliers = rng.random(count) < 0.5, rng.integers(-9, 9, len(matrix))
    assert np.array_equal(system.by_rows(system.weights), matrix.sum(axis=1))
    assert np.array_equal(system.column_sums(multipliers), multipliers @ matrix)
    assert np.array_equal(dense(system.only(multipliers > 0)), matrix[multipliers > 0])

    factor, new = rng.integers(-1, 2, count), rng.integers(0, count // 2 + 1, count)
    substitution = np.zeros((count, count), np.int64)
    substitution[np.arange(count), new] = factor
    changed = system.substituted(values, factor, new)
    assert np.array_equal(dense(changed), matrix @ substitution)
    assert np.array_equal(changed.least, system.least - matrix @ values)
    assert np.array_equal(changed.most, system.most - matrix @ values)
