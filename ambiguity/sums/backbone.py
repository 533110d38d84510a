"""PySAT on a system of sums, and its backbone: the variables on which all models agree."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.sums.encodings import NATIVE
from ambiguity.sums.solver import MINICARD, Backend, Solver
from ambiguity.sums.system import Constraint, Sums
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import NEVER, Deadline


def backbone(solver: Solver, candidates: Iterable[int]) -> Iterator[tuple[int, bool]]:
    """Yield each of the `candidates`, and whether it holds in every model.

    They are literals of the model that `solver` found last.
    """
    undecided = set(candidates)
    for literal in sorted(undecided, key=abs):
        if literal not in undecided:
            continue
        solver.prefer(-x for x in undecided)
        if solver.solve([-literal]):
            # Two models that differ on a variable show that it is not forced.
            refuted = undecided.difference(solver.model())
            undecided -= refuted
            yield from ((x, False) for x in refuted)
        else:
            undecided.remove(literal)
            solver.add([[literal]])
            yield literal, True


class CellSolver(Solver):
    """A solver with a variable for each of a few `cells`, true for a mine."""

    def __init__(
        self,
        cells: Sequence[Cell],
        constraints: Iterable[Constraint],
        deadline: Deadline = NEVER,
        max_conflicts: int | None = None,
    ) -> None:
        super().__init__(len(cells), MINICARD, deadline, max_conflicts)
        self._cells = cells
        self._variable = {cell: number for number, cell in enumerate(cells, start=1)}
        for constraint in constraints:
            self.require(constraint.cells, constraint.mines, constraint.mines)

    def require(self, cells: Iterable[Cell], least: int, most: int) -> None:
        """Require between `least` and `most` mines among `cells`."""
        self.add_between([self._variable[cell] for cell in cells], least, most)

    def mines(self) -> set[Cell]:
        """Return the mines of the layout that `solve` found."""
        return {self._cells[literal - 1] for literal in self.model() if literal > 0}


def loading_work(system: Sums, backend: Backend) -> float:
    """Estimate the microseconds that it takes to make a solver."""
    work = 1.5 * float(np.abs(system.weights).sum())
    if system.has_total and backend.encoding != NATIVE:
        work += 8 * system.variables**1.5
    return work


def _literals(chosen: Mask, values: Mask) -> list[int]:
    """Return the literals that give the `chosen` variables their `values`."""
    numbers = np.flatnonzero(chosen) + 1
    literals: list[int] = np.where(values[chosen], numbers, -numbers).tolist()
    return literals


class SumsSolver(Solver):
    """A solver whose variable v + 1 is the system's variable v."""

    def __init__(
        self, system: Sums, backend: Backend, deadline: Deadline, max_conflicts: int | None = None
    ) -> None:
        super().__init__(system.variables, backend, deadline, max_conflicts)
        self._copies: dict[int, list[int]] = {}
        self._fixed = np.zeros(system.variables, dtype=np.bool_)
        self._work_so_far, self._switch = 0.0, self.fresh()
        self._longest_row = int(np.diff(system.starts).max(initial=0))
        # A weight of -w on x is a weight of w on "not x", less w.
        literals, weights = np.sign(system.weights) * (system.columns + 1), np.abs(system.weights)
        shift = system.by_rows(np.maximum(-system.weights, 0))
        counted, starts = literals.repeat(weights).tolist(), np.append(0, weights.cumsum())
        for term in np.flatnonzero(weights > 1).tolist():
            begin, end = starts[term : term + 2].tolist()
            counted[begin + 1 : end] = self._copies_of(counted[begin], end - begin - 1)
        ranges = zip((system.least + shift).tolist(), (system.most + shift).tolist(), strict=True)
        spans = pairwise(starts[system.starts].tolist())
        for (begin, end), (least, most) in zip(spans, ranges, strict=True):
            self.add_between(counted[begin:end], least, most)

    def _copies_of(self, literal: int, count: int) -> list[int]:
        """Return literals that equal `literal`, since a constraint counts each only once."""
        copies = self._copies.setdefault(literal, [])
        while len(copies) < count:
            copies.append(copy := self.fresh())
            self.add([[literal, -copy], [-literal, copy]])
        return copies[:count]

    def values(self) -> Mask:
        """Return the model that `solve` found."""
        return np.array(self.model(), dtype=np.int32) > 0

    def lean_towards(self, chosen: Mask, values: Mask) -> None:
        self.prefer(_literals(chosen, values))

    def fix(self, chosen: Mask, values: Mask) -> None:
        self.add([literal] for literal in _literals(chosen & ~self._fixed, values))
        self._fixed |= chosen

    def flip_any(self, chosen: Mask, values: Mask, conflicts: int) -> bool | None:
        """Look for a model that differs from `values` on some `chosen` variable, or on many."""
        self.add([[-self._switch]])  # That ends the last question. Sooner, it would lose the model.
        flips, self._switch = _literals(chosen, ~values), self.fresh()
        self.add([[-self._switch, *flips]])
        self.prefer(flips)
        return self.solve_within(conflicts, [self._switch])

    def take_work(self) -> float:
        """Estimate the microseconds of search since the last call."""
        effort = self._solver.accum_stats()
        work = effort["propagations"] * 0.2 + effort["decisions"] * 0.2
        work += effort["conflicts"] * (5 + self._longest_row / 30)
        work, self._work_so_far = work - self._work_so_far, work
        return float(work) + 10
