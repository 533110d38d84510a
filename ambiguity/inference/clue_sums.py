"""Counting arguments that a person can follow: these clues need more mines than those allow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import STEPS, Cell, cells_of, count_around
from ambiguity.board.state import BLANK, HIDDEN, State, known_mines
from ambiguity.sums.system import TOTAL, Sums, sums_of
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline

_FEW_CLUES = 3  # One takes in that many at a glance.
LARGEST_WEIGHT = 12
_MOST_TRIED = 4096  # So many sums are tried sooner than a linear program is loaded.
_ALWAYS_TRIED = 6  # Of so few rows, a sum that was not tried is not simple.


@dataclass(frozen=True)
class ClueSum:
    """Shows that no layout fits, as `needed` is more than `allowed`. Flags are not counted.

    Each clue has a weight: how often it is counted. The total counts as a clue that touches every
    cell, on the needing side if its weight is positive, and on the other if it is negative.
    """

    needing: Mapping[Cell, int]
    allowing: Mapping[Cell, int]
    total_weight: int
    needed: int
    """The mines that the needing clues lack."""
    allowed: int
    """Those that the allowing clues lack, and all that the `other_cells` can hold."""
    other_cells: int
    """The hidden cells that count more often for the needing clues than for the allowing."""


class Weights(NamedTuple):
    """How often each clue and the total count: positive if they need mines, negative if not."""

    of_clues: Array
    of_total: int

    def of_cells(self) -> Array:
        """Return how often a mine in each cell counts."""
        height, width = self.of_clues.shape
        padded = np.pad(self.of_clues, 1)
        views = (padded[1 + down :, 1 + right :][:height, :width] for down, right in STEPS)
        return np.asarray(self.of_total + sum(views))


def _small_multipliers(system: Sums) -> Array | None:
    """Try every sum with small multipliers. In a minimal conflict, none of them is zero."""
    rows = len(system.clues)
    for values in ((1, -1), (1, -1, 2, -2), (1, -1, 2, -2, 3, -3)):
        if not rows or len(values) ** rows > _MOST_TRIED:
            break
        matrix = np.zeros((rows, system.variables), np.int64)
        matrix[np.repeat(np.arange(rows), np.diff(system.starts)), system.columns] = system.weights
        tried = np.array(values)[np.indices((len(values),) * rows).reshape(rows, -1).T]
        most = np.maximum(tried * system.least, tried * system.most).sum(axis=1)
        if len(refuting := tried[most < np.minimum(tried @ matrix, 0).sum(axis=1)]):
            return np.asarray(refuting[np.abs(refuting).sum(axis=1).argmin()])
    return None


def _multipliers_by_program(system: Sums, deadline: Deadline) -> Array | None:
    from ambiguity.sums.linear_programs import LinearProgram
    from ambiguity.sums.weighted import refuting_sum

    program = LinearProgram(system, np.zeros(system.variables), deadline)
    for _ in program.solve():
        pass
    found = refuting_sum(system, program.multipliers())
    return None if found is None else found.multipliers


def refuting_weights(state: State, deadline: Deadline) -> Weights | None:
    """Return weights under which the clues need more mines than they allow, if any are found."""
    system = sums_of(state).pooled()
    multipliers = _small_multipliers(system)
    if multipliers is None and len(system.clues) > _ALWAYS_TRIED:
        multipliers = _multipliers_by_program(system, deadline)
    if multipliers is None:
        return None
    weights = -multipliers // np.gcd.reduce(multipliers)
    is_clue = system.clues != TOTAL
    of_clues = np.zeros(state.cells.shape, dtype=np.int64)
    of_clues.ravel()[system.clues[is_clue]] = weights[is_clue]
    return Weights(of_clues, int(weights[~is_clue].sum()))


def clue_sum_of(state: State, deadline: Deadline) -> ClueSum | None:
    """Return the sum that refutes a state which holds only the clues of a minimal conflict.

    There is none if no simple sum does, or if the clues are too few to need one.
    """
    clues = np.count_nonzero(state.cells < BLANK)
    if clues <= (_FEW_CLUES if state.total is None else 0):
        return None
    weights = refuting_weights(state, deadline)
    if weights is None or np.abs(weights.of_clues).max() > LARGEST_WEIGHT:
        return None
    of_clues, of_total = weights
    lacking = state.cells.astype(np.int64) - count_around(known_mines(state.cells))
    left = state.mines_left or 0
    excess = np.maximum(weights.of_cells(), 0)[state.cells == HIDDEN]
    needed = int((np.maximum(of_clues, 0) * lacking).sum()) + max(of_total, 0) * left
    allowed = int((np.maximum(-of_clues, 0) * lacking).sum()) + max(-of_total, 0) * left
    return ClueSum(
        needing={clue: int(of_clues[clue]) for clue in cells_of(of_clues > 0)},
        allowing={clue: int(-of_clues[clue]) for clue in cells_of(of_clues < 0)},
        total_weight=of_total,
        needed=needed,
        allowed=allowed + int(excess.sum()),
        other_cells=int(np.count_nonzero(excess)),
    )
