"""Linear programs over a system, in which a variable may lie anywhere from 0 to 1.

They are solved in floating point, so all that they return is a proposal.
"""

import math
from collections.abc import Generator
from typing import NamedTuple

import highspy
import numpy as np

from ambiguity.sums.system import Sums
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline, run_stoppable

_STATUS = highspy.HighsModelStatus
_BRIEF_VARIABLES = 10_000
_FIRST_PIVOTS = 200
_TOLERANCE = 1e-6

# In rough microseconds.
_CALL_WORK, _CALL_WORK_FOR_A_VARIABLE = 100, 0.4
_PIVOT_WORK, _PIVOT_WORK_FOR_A_VARIABLE = 10, 0.005


class Relaxed(NamedTuple):
    """The end of a linear program."""

    point: Array | None  # The best that obeys the rows, if one was found.
    cost: float  # Infinite without a point.


class LinearProgram:
    """Minimises `costs`. Each run starts from the last basis, so a small change takes few pivots.

    The slow methods are generators, which yield their work and return their result.
    """

    def __init__(self, system: Sums, costs: Array, deadline: Deadline) -> None:
        self._count, self._rows, self._deadline = system.variables, len(system.least), deadline
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        # The system is simplified already, and presolving it again costs more than it saves.
        highs.setOptionValue("presolve", "off")
        highs.addVars(self._count, np.zeros(self._count), np.ones(self._count))
        matrix = system.starts[:-1], system.columns, system.weights
        highs.addRows(self._rows, system.least, system.most, len(system.columns), *matrix)
        highs.changeColsCost(self._count, np.arange(self._count, dtype=np.int32), costs)

    def fix(self, variable: int, value: int) -> None:
        self._highs.changeColBounds(variable, value, value)

    def free(self, variable: int) -> None:
        self._highs.changeColBounds(variable, 0, 1)

    def _run(self, pivots: int) -> float:
        highs = self._highs
        highs.setOptionValue("simplex_iteration_limit", pivots)
        if (seconds := self._deadline.seconds_left) is not None:
            highs.setOptionValue("time_limit", highs.getRunTime() + seconds)
        brief = self._count <= _BRIEF_VARIABLES and pivots == _FIRST_PIVOTS
        run_stoppable(lambda _: highs.run(), self._deadline, brief=brief)
        made = max(highs.getInfoValue("simplex_iteration_count")[1], 0)
        work = _CALL_WORK + _CALL_WORK_FOR_A_VARIABLE * self._count
        return work + made * (_PIVOT_WORK + _PIVOT_WORK_FOR_A_VARIABLE * self._count)

    def solve(self) -> Generator[float, None, Relaxed]:
        pivots, status = _FIRST_PIVOTS, _STATUS.kIterationLimit
        while status in (_STATUS.kIterationLimit, _STATUS.kTimeLimit):
            yield self._run(pivots)
            pivots, status = min(4 * pivots, 2**31 - 1), self._highs.getModelStatus()
        if status != _STATUS.kOptimal:
            return Relaxed(None, math.inf)
        point = np.array(self._highs.getSolution().col_value)
        return Relaxed(point, self._highs.getObjectiveValue())

    def multipliers(self) -> Array:
        """Return multipliers of the rows that confirm the last result.

        After a point, adding that sum to the costs shows that none is better. Otherwise the sum
        alone is impossible.
        """
        if self._highs.getModelStatus() == _STATUS.kOptimal:
            return -np.array(self._highs.getSolution().row_dual)
        _, found, ray = self._highs.getDualRay()  # type: ignore[attr-defined]
        return -np.array(ray) if found else np.zeros(self._rows)

    def dive(self, start: Relaxed) -> Generator[float, None, Mask | None]:
        """Fix fractions one by one, each the cheaper way, and return the values at the end.

        No choice is taken back, so failure proves nothing.
        """
        point, cost = start
        while point is not None:
            fractions = np.abs(point - point.round())
            if fractions.max(initial=0) < _TOLERANCE:
                return point > 0.5
            variable = int(fractions.argmax())
            nearest = round(point[variable])
            self.fix(variable, nearest)
            best = yield from self.solve()
            if best.cost > cost + 0.1:
                self.fix(variable, 1 - nearest)
                if (other := (yield from self.solve())).cost < best.cost:
                    best = other
                else:
                    self.fix(variable, nearest)
            point, cost = best
        return None
