"""One linear program over the clues, solved again and again from its last basis.

It works in floating point, so all that it returns is a proposal.
"""

from typing import Any, NamedTuple

import highspy
import numpy as np

from ambiguity.board.components import component_roots
from ambiguity.sums.system import Sums
from ambiguity.sums.weighted import FINE_SCALE, WeightedSum
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline
from ambiguity.support.stoppable import run_stoppable

_BRIEF_VARIABLES = 5000


class Relaxation:
    """The fewest mines that the clues allow in fractions; with `sign` -1, the most.

    In a system with no total, any point is as good as another.
    """

    def __init__(self, system: Sums, sign: int, pivots: int, deadline: Deadline) -> None:
        self._total_multiplier = [sign] * system.has_total
        self._deadline, self._is_brief = deadline, system.variables <= _BRIEF_VARIABLES
        highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs = highs
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("presolve", "off")
        highs.setOptionValue("simplex_iteration_limit", min(pivots, 2**31 - 1))
        count, rows = system.variables, len(system.clues) - system.has_total
        terms = int(system.starts[rows])
        highs.addVars(count, np.zeros(count), np.ones(count))
        costs = np.full(count, float(sign * system.has_total))
        highs.changeColsCost(count, np.arange(count, dtype=np.int32), costs)
        bounds = system.least[:rows], system.most[:rows]
        matrix = system.starts[:rows], system.columns[:terms], system.weights[:terms]
        highs.addRows(rows, *bounds, terms, *matrix)

    def solve(self, literal: int = 0) -> tuple[Array | None, list[Array]]:
        """Return the best point at which a `literal` holds, if any is found, and multipliers.

        The rows times some of those show that no point is better, or that there is none.
        """
        highs, variable = self._highs, abs(literal) - 1
        if literal:
            highs.changeColBounds(variable, literal > 0, literal > 0)
        if (seconds := self._deadline.seconds_left) is not None:
            highs.setOptionValue("time_limit", highs.getRunTime() + seconds)
        run_stoppable(lambda _: highs.run(), self._deadline, brief=self._is_brief)
        point, multipliers = None, []
        if (status := highs.getModelStatus()) == highspy.HighsModelStatus.kOptimal:
            solution = highs.getSolution()
            point = np.array(solution.col_value)
            multipliers = [np.append(np.negative(solution.row_dual), self._total_multiplier)]
        elif status == highspy.HighsModelStatus.kInfeasible:
            ray = np.append(highs.getDualRay()[2], [0] * len(self._total_multiplier))
            multipliers = [-ray, ray]
        if literal:
            highs.changeColBounds(variable, 0, 1)
        return point, multipliers


class ComponentBound(NamedTuple):
    """The mines among some `variables`, times the total's sign, are at `least` so many."""

    rows: Array
    variables: Array
    least: int


def rounded_bounds(system: Sums, found: WeightedSum) -> list[ComponentBound]:
    """Split a sum that bounds the total, at the fine scale, by the components of the clues.

    Each has a whole number of mines, so its share can be rounded up. If that changes fewer than
    two, nothing is gained over the sum itself, and nothing is returned.
    """
    lengths, firsts = np.diff(system.starts)[:-1], system.columns[system.starts[:-2]]
    root = component_roots(
        system.variables, system.columns[: lengths.sum()], firsts.repeat(lengths)
    )
    shares = np.zeros(system.variables, dtype=np.int64)
    np.add.at(shares, root[firsts], -(found.multipliers * system.least)[:-1])
    np.add.at(shares, root, np.minimum(found.weights, 0))
    if np.count_nonzero(shares % FINE_SCALE) < 2:
        return []
    least, row_root = (-(-shares // FINE_SCALE)).tolist(), root[firsts]
    return [
        ComponentBound(np.flatnonzero(row_root == one), np.flatnonzero(root == one), least[one])
        for one in np.unique(row_root)
    ]
