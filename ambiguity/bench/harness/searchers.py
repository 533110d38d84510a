"""Answer the questions with any solver that can look for a layout, such as the built-in peers.

The `bench` extra installs Exact and CP-SAT.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import NamedTuple

import numpy as np

from ambiguity.bench.harness.answers import CONSISTENT, Question, SolverAnswer, with_verdict
from ambiguity.board.state import State
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.solver import Solver
from ambiguity.sums.system import Sums, sums_of
from ambiguity.support.arrays import Array

_EXACT_OPTIONS = (
    ("verbosity", "0"),
    # These two would drop layouts, which is sound for one question only.
    ("inp-purelits", "0"),
    ("inp-dombreaklim", "0"),
    # These two cost more than they save.
    ("inp-probing", "0"),
    ("inp-atmostone", "0"),
)


class Searcher(ABC):
    """A solver that has been given a state's pooled sums."""

    @abstractmethod
    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        """Return a literal for each variable, or None if no layout has any of `one_of`."""

    def settled(self, first: set[int]) -> set[int]:
        """Return those literals of the layout `first` that hold in every layout."""
        candidates = set(first)
        while candidates and (other := self.layout([-x for x in sorted(candidates, key=abs)])):
            candidates &= other
        return candidates

    def forced(self, literals: set[int]) -> Iterator[int]:
        """Try to flip some literals of a layout one at a time, and yield those that cannot flip."""
        candidates = set(literals)
        for literal in sorted(literals, key=abs):
            if literal not in candidates:
                continue
            if other := self.layout([-literal]):
                candidates &= other
            else:
                yield literal


def ask(searcher: Searcher, state: State, sums: Sums, question: Question) -> SolverAnswer:
    """Answer any question but the odds."""
    first = searcher.layout()
    if first is None:
        return SolverAnswer(Verdict.INCONSISTENT)
    if question is Question.CONSISTENT:
        return SolverAnswer(CONSISTENT)
    if question is Question.SAFE:
        safe = sums.cells_of(map(abs, islice(searcher.forced({x for x in first if x < 0}), 1)))
        return SolverAnswer(CONSISTENT, frozenset(safe)).answering(question)
    settled = searcher.settled(first)
    safe = sums.cells_of(-literal for literal in settled if literal < 0)
    mines = sums.cells_of(literal for literal in settled if literal > 0)
    return with_verdict(state, safe, mines)


class PySatSearcher(Searcher):
    def __init__(self, sums: Sums, solver: Solver) -> None:
        self._solver = solver
        for _, variables, least, most in sums.rows():
            solver.add_between(variables, least, most)

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        assert one_of is None or len(one_of) == 1  # All cells are left to the sat engine.
        return set(self._solver.model()) if self._solver.solve(one_of or ()) else None


class ExactSearcher(Searcher):
    """The cutting-planes solver. It keeps what it has learnt between calls."""

    def __init__(self, sums: Sums) -> None:
        from exact import Exact

        self.solver = Exact(_EXACT_OPTIONS)
        self.names = [str(variable) for variable in range(1, sums.variables + 1)]
        for name in self.names:
            self.solver.addVariable(name)
        for _, variables, least, most in sums.rows():
            self.solver.addConstraint([(1, str(x)) for x in variables], True, least, True, most)

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        if one_of is not None:
            [literal] = one_of
            self.solver.setAssumptions([(str(abs(literal)), int(literal > 0))])
        ending, _ = self.solver.toOptimum()
        self.solver.clearAssumptions()
        if ending in ("UNSAT", "INCONSISTENT"):
            return None
        values = self.solver.getLastSolutionFor(self.names)
        return {x if mined else -x for x, mined in enumerate(values, start=1)}

    def settled(self, first: set[int]) -> set[int]:
        """Try each candidate, with hints to flip the others too: that beats Exact's `propagate`."""
        candidates = set(first)
        self.solver.setSolutionHints([(str(abs(x)), int(x < 0)) for x in candidates])
        for literal in sorted(first, key=abs):
            if literal not in candidates:
                continue
            if other := self.layout([-literal]):
                self.solver.clearSolutionHints([str(abs(x)) for x in candidates - other])
                candidates &= other
            else:
                self.solver.fix(str(abs(literal)), int(literal > 0))
        return candidates


class CpSatSearcher(Searcher):
    """CP-SAT on one core. It starts afresh each time, so each call is asked to flip many cells."""

    def __init__(self, sums: Sums) -> None:
        from ortools.sat.python import cp_model

        self._solver = cp_model.CpSolver()
        self._solver.parameters.num_workers = 1
        self._solver.parameters.linearization_level = 2  # The full linear program.
        self._solver.parameters.symmetry_level = 0
        self._solver.parameters.cp_model_probing_level = 0
        self._model = cp_model.CpModel()
        self._mined = {x: self._model.new_bool_var("") for x in range(1, sums.variables + 1)}
        for _, variables, least, most in sums.rows():
            count = cp_model.LinearExpr.sum([self._mined[x] for x in variables])
            self._model.add_linear_constraint(count, least, most)

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        from ortools.sat.python import cp_model

        model = self._model.clone()
        if one_of is not None:
            model.add_bool_or(self._mined[x] if x > 0 else ~self._mined[-x] for x in one_of)
            for literal in one_of:
                model.add_hint(self._mined[abs(literal)], literal > 0)
        ending = self._solver.solve(model)
        if ending == cp_model.INFEASIBLE:
            return None
        if ending not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError(f"CP-SAT ended with {self._solver.status_name(ending)}")
        return {x if self._solver.value(mined) else -x for x, mined in self._mined.items()}


class HighsSearcher(Searcher):
    """The probing loop: one warm linear program, in which each call fixes a variable.

    Fractions are rounded one by one, and where that fails, HiGHS branches. It trusts floats.
    """

    def __init__(self, sums: Sums) -> None:
        import highspy

        self._statuses, self._count = highspy.HighsModelStatus, sums.variables
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        highs.addVars(self._count, np.zeros(self._count), np.ones(self._count))
        matrix = sums.starts[:-1], sums.columns, sums.weights
        highs.addRows(len(sums.least), sums.least, sums.most, len(sums.columns), *matrix)

    def _point(self) -> Array | None:
        self._highs.run()
        status = self._highs.getModelStatus()
        if status == self._statuses.kInfeasible:
            return None
        if status not in (self._statuses.kOptimal, self._statuses.kModelEmpty):
            raise RuntimeError(f"HiGHS ended with {status}")
        return np.array(self._highs.getSolution().col_value)

    def _rounded(self, point: Array | None) -> Array | None:
        """Return a point in whole numbers, or None if one variable can be rounded neither way."""
        fixed = []
        while point is not None and (off := np.abs(point - point.round())).max(initial=0) > 1e-6:
            fixed.append(variable := int(off.argmax()))
            nearest = round(point[variable])
            for value in (nearest, 1 - nearest):
                self._highs.changeColBounds(variable, value, value)
                if (point := self._point()) is not None:
                    break
        for variable in fixed:
            self._highs.changeColBounds(variable, 0, 1)
        return point

    def _by_branching(self) -> Array | None:
        highs, every = self._highs, np.arange(self._count, dtype=np.int32)
        basis = highs.getBasis()
        highs.changeColsIntegrality(self._count, every, np.ones(self._count, np.uint8))
        point = self._point()
        highs.changeColsIntegrality(self._count, every, np.zeros(self._count, np.uint8))
        highs.setBasis(basis)
        return point

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        for literal in one_of or ():
            self._highs.changeColBounds(abs(literal) - 1, literal > 0, literal > 0)
        point = self._point()
        if point is not None and (point := self._rounded(point)) is None:
            point = self._by_branching()
        for literal in one_of or ():
            self._highs.changeColBounds(abs(literal) - 1, 0, 1)
        numbers = np.arange(1, self._count + 1)
        return None if point is None else set(np.where(point > 0.5, numbers, -numbers).tolist())

    def settled(self, first: set[int]) -> set[int]:
        return set(self.forced(first))


class Peer(NamedTuple):
    module: str
    searcher: Callable[[Sums], Searcher]

    @property
    def installed(self) -> bool:
        return find_spec(self.module.partition(".")[0]) is not None

    def load(self) -> None:
        import_module(self.module)

    def answer(self, state: State, question: Question) -> SolverAnswer:
        sums = sums_of(state).pooled()
        if not all(row.possible for row in sums.rows()):
            return SolverAnswer(Verdict.INCONSISTENT)
        return ask(self.searcher(sums), state, sums, question)


PEERS = {
    "exact": Peer("exact", ExactSearcher),
    "cp-sat": Peer("ortools.sat.python.cp_model", CpSatSearcher),
    "highs": Peer("highspy", HighsSearcher),
}
