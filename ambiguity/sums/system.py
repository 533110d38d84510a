"""A state as a system of linear constraints over variables that are 0 or 1."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, vstack

from ambiguity.board.cells import STEPS, count_around, dilate
from ambiguity.board.components import component_roots
from ambiguity.board.state import BLANK, HIDDEN, State, beside_clues, known_mines, mines_left
from ambiguity.support.arrays import Array, Mask

TOTAL = -1
"""Stands for the total where a row's clue is expected."""

_NO_VARIABLE = -1


class Links(NamedTuple):
    """Pairs of variables that decide each other."""

    ones: Array
    others: Array
    opposite: Mask  # Or else they are equal.


@dataclass(frozen=True)
class System:
    """Says that `least <= matrix @ x <= most`, in whole numbers.

    The total, if there is one, is the last row, and only there can `least` and `most` differ.
    Cells that touch no clue are interchangeable, so they share one variable. It stands for one of
    them, and the total's range leaves room for the others.
    """

    matrix: Any
    least: Array
    most: Array
    clues: Array  # For each row its clue, as an index into the flattened board, or TOTAL.
    cells: Array  # The hidden cells, as such indices.
    variable: Array  # For each of those cells,
    negated: Mask  # and whether the cell is mined when that variable is 0.

    @property
    def variables(self) -> int:
        return int(self.matrix.shape[1])

    @property
    def has_total(self) -> bool:
        return bool(len(self.clues) and self.clues[-1] == TOTAL)

    def mined(self, values: Mask) -> Mask:
        """Return, for each of `cells`, whether these values of the variables mine it."""
        mined: Mask = values[self.variable] ^ self.negated
        return mined

    def assignment(self, cells: Mask, mines: Mask) -> tuple[Mask, Mask]:
        """Return the variables of some `cells` of the board, and the values that `mines` gives."""
        among = cells.ravel()[self.cells]
        chosen, values = np.zeros((2, self.variables), dtype=np.bool_)
        chosen[self.variable[among]] = True
        values[self.variable[among]] = mines.ravel()[self.cells[among]] ^ self.negated[among]
        return chosen, values

    def rows(self, chosen: Mask) -> Self:
        return replace(
            self,
            matrix=self.matrix[np.flatnonzero(chosen)],
            least=self.least[chosen],
            most=self.most[chosen],
            clues=self.clues[chosen],
        )

    def without_total(self) -> Self:
        return self.rows(self.clues != TOTAL)

    def with_total(self, weights: Array, least: int, most: int) -> Self:
        """Return the system with this row as its total."""
        clues = self.without_total()
        return replace(
            self,
            matrix=vstack([clues.matrix, csr_array(weights[np.newaxis])], format="csr"),
            least=np.append(clues.least, least),
            most=np.append(clues.most, most),
            clues=np.append(clues.clues, TOTAL),
        )

    def given(self, fixed: Mask, values: Mask) -> Self:
        """Return the system with the `fixed` variables' values put in, so that no row has them."""
        constant = self.matrix @ (fixed & values).astype(np.int64)
        matrix = self.matrix.copy()
        matrix.data[fixed[matrix.indices]] = 0
        matrix.eliminate_zeros()
        return replace(self, matrix=matrix, least=self.least - constant, most=self.most - constant)


def system_of(state: State) -> System:
    """Return a row for each clue that touches a hidden cell or is wrong, and one for the total."""
    hidden = state.cells == HIDDEN
    near = hidden & beside_clues(state.cells)
    near_count, far_count = int(near.sum()), int((hidden & ~near).sum())
    variables = near_count + min(far_count, 1)
    variable = np.where(hidden, near_count, _NO_VARIABLE)
    variable[near] = np.arange(near_count)

    needed = state.cells.astype(np.int64) - count_around(known_mines(state.cells))
    speaking = (state.cells < BLANK) & (dilate(hidden) | (needed != 0))
    rows, columns = np.nonzero(speaking)
    padded = np.pad(variable, 1, constant_values=_NO_VARIABLE)
    around = np.stack([padded[rows + 1 + down, columns + 1 + right] for down, right in STEPS], 1)
    touches = around != _NO_VARIABLE
    row_ends = np.append(0, touches.sum(axis=1).cumsum())
    ones = np.ones(row_ends[-1], dtype=np.int64)
    system = System(
        matrix=csr_array((ones, around[touches], row_ends), shape=(len(rows), variables)),
        least=needed[speaking],
        most=needed[speaking],
        clues=np.flatnonzero(speaking),
        cells=np.flatnonzero(hidden),
        variable=variable[hidden],
        negated=np.zeros(near_count + far_count, dtype=np.bool_),
    )
    if (left := mines_left(state)) is None:
        return system
    left = min(left, hidden.size + 1)  # As impossible as more, but it fits an array.
    return system.with_total(np.ones(variables, np.int64), left - max(far_count - 1, 0), left)


def _links(system: System) -> Links:
    """Return the pairs of variables that one row ties together."""
    matrix = system.matrix
    is_pair = (np.diff(matrix.indptr) == 2) & (system.least == system.most)
    first, needed = matrix.indptr[:-1][is_pair], system.least[is_pair]
    weight, other_weight = matrix.data[first], matrix.data[first + 1]
    opposite = (weight == other_weight) & (needed == weight)
    linked = opposite | ((weight == -other_weight) & (needed == 0))
    return Links(matrix.indices[first[linked]], matrix.indices[first[linked] + 1], opposite[linked])


def merged(system: System, links: Links) -> System:
    """Give one variable to those that the rows are known to link. The same layouts fit."""
    ones, others, opposite = links
    # Node 2v says that variable v is 1, and node 2v + 1 that it is 0. If a loop of links ties the
    # two together, nothing is negated, and some link becomes the impossible row 2x = 1.
    roots = component_roots(
        2 * system.variables,
        np.concatenate([2 * ones, 2 * ones + 1]),
        np.concatenate([2 * others + opposite, 2 * others + ~opposite]),
    )[::2]
    negated = roots % 2 == 1
    kept, variable = np.unique(roots // 2, return_inverse=True)
    substitution = csr_array(
        (np.where(negated, -1, 1), variable, np.arange(len(variable) + 1)),
        shape=(len(variable), len(kept)),
    )
    matrix, constant = system.matrix @ substitution, system.matrix @ negated.astype(np.int64)
    matrix.eliminate_zeros()
    result = replace(
        system,
        matrix=matrix,
        least=system.least - constant,
        most=system.most - constant,
        variable=variable[system.variable],
        negated=system.negated ^ negated[system.variable],
    )
    return result.rows((np.diff(matrix.indptr) > 0) | (result.least > 0) | (result.most < 0))


def without_wires(system: System) -> System:
    """Merge variables for as long as some row ties two together."""
    while len((links := _links(system)).ones):
        system = merged(system, links)
    return system
