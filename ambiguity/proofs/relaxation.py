"""Bounds on the number of mines, from a linear program over the clues. All are mere proposals."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ambiguity.board.components import component_roots
from ambiguity.sums.linear_programs import LinearProgram, Relaxed
from ambiguity.sums.system import Sums
from ambiguity.sums.weighted import FINE_SCALE, WeightedSum
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline


class Relaxation:
    """The fewest mines that the clues allow in fractions; with `sign` -1, the most.

    In a system with no total, any point is as good as another.
    """

    def __init__(self, system: Sums, sign: int, work: float, deadline: Deadline) -> None:
        self._has_total, self._sign, self._work = system.has_total, sign, work
        costs = np.full(system.variables, float(sign * system.has_total))
        self._program = LinearProgram(system.without_total(), costs, deadline)

    def _within_work(self, steps: Generator[float, None, Relaxed]) -> Relaxed | None:
        spent = 0.0
        try:
            while spent <= self._work:
                spent += next(steps)
        except StopIteration as end:
            return Relaxed(*end.value)
        return None

    def solve(self, literal: int = 0) -> tuple[Array | None, list[Array]]:
        """Return the best point at which a `literal` holds, if any is found, and multipliers.

        The rows times these show that no point is better, or that there is none.
        """
        if literal:
            self._program.fix(abs(literal) - 1, int(literal > 0))
        point, proposals = None, []
        if (result := self._within_work(self._program.solve())) is not None:
            point = result.point
            total = [0 if point is None else self._sign] * self._has_total
            proposals.append(np.append(self._program.multipliers(), total))
        if literal:
            self._program.free(abs(literal) - 1)
        return point, proposals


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
