"""Other people's solvers as searchers for layouts. The `bench` extra installs Exact and CP-SAT."""

from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from ambiguity.bench.harness.answers import Question, SolverAnswer
from ambiguity.bench.harness.asking import Searcher, ask
from ambiguity.board.state import State
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.solver import Solver
from ambiguity.sums.system import Sums, sums_of

_EXACT_OPTIONS = (
    ("verbosity", "0"),
    # These two would drop layouts, which is sound for one question only.
    ("inp-purelits", "0"),
    ("inp-dombreaklim", "0"),
    # These two cost more than they save.
    ("inp-probing", "0"),
    ("inp-atmostone", "0"),
)


class PySatSearcher(Searcher):
    def __init__(self, sums: Sums, solver: Solver) -> None:
        self._solver = solver
        for _, variables, least, most in sums.rows():
            solver.add_between(variables, least, most)

    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        assert one_of is None or len(one_of) == 1, (
            "the sat engine answers the question of all cells"
        )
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


class Peer(NamedTuple):
    package: str
    module: str
    searcher: Callable[[Sums], Searcher]

    @property
    def installed(self) -> bool:
        return find_spec(self.package) is not None

    def load(self) -> None:
        import_module(self.module)

    def answer(self, state: State, question: Question) -> SolverAnswer:
        sums = sums_of(state).pooled()
        if not all(row.possible for row in sums.rows()):
            return SolverAnswer(Verdict.INCONSISTENT)
        return ask(self.searcher(sums), state, sums, question)


PEERS = {
    "exact": Peer("exact", "exact", ExactSearcher),
    "cp-sat": Peer("ortools", "ortools.sat.python.cp_model", CpSatSearcher),
}
