"""PySAT's solvers behind one small interface that a deadline or Ctrl-C can stop."""

import math
import signal
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Self, get_args

import pysolvers
from pysat.solvers import Solver as PySatSolver

from ambiguity.sums.encodings import ENCODINGS, NATIVE, Clause, Encoding, Formula
from ambiguity.support.deadline import NEVER, Deadline, run_stoppable
from ambiguity.support.errors import InputError, one_of

NATIVE_SOLVERS = ("minicard", "gluecard3", "gluecard4")
# Those that take assumptions, phases and a conflict budget.
SolverName = Literal[
    "minicard", "gluecard3", "gluecard4", "cadical153", "cadical195", "cadical300", "glucose3",
    "glucose4", "glucose42", "maplechrono", "maplecm", "maplesat", "mergesat3", "minisat22",
]  # fmt: skip
SOLVERS = get_args(SolverName)
BackendEncoding = Literal["native", Encoding]

# The search runs in slices, between which a deadline can stop it. They are counted in conflicts
# and never timed, so that a formula always gets the same model.
_FIRST_SLICE = 200
_LONGEST_SLICE = 4000
_SLICE_WORK = 5_000_000  # Conflicts times variables: some tenths of a second.


class TooHard(Exception):
    """A solver used up the conflicts that it was allowed."""


@dataclass(frozen=True)
class Backend:
    """A PySAT solver, and how cardinality constraints reach it."""

    solver: str = "minicard"
    encoding: str = NATIVE
    with_proof: bool = False  # It logs the clauses that it learns. The caller gives it a thread.

    @classmethod
    def chosen(cls, solver: str | None, encoding: str | None) -> Self:
        solver = one_of("minicard" if solver is None else solver, "the solver", SOLVERS)
        native = solver in NATIVE_SOLVERS
        if encoding is None:
            encoding = NATIVE if native else "direct"
        if one_of(encoding, "the encoding", (NATIVE, *ENCODINGS)) == NATIVE and not native:
            raise InputError(f"only {', '.join(NATIVE_SOLVERS)} have native cardinality")
        return cls(solver, encoding)


MINICARD = Backend()


class Solver:
    """An incremental solver over the variables 1 to `variables`. Use it in a `with` block."""

    def __init__(
        self,
        variables: int,
        backend: Backend = MINICARD,
        deadline: Deadline = NEVER,
        max_conflicts: int | None = None,
    ) -> None:
        self._solver = PySatSolver(name=backend.solver, with_proof=backend.with_proof)
        self._encoding = backend.encoding
        # Gluecard heeds a budget or an interrupt only when it restarts. With native cardinality
        # constraints, it may go on for hundreds of thousands of conflicts without doing so.
        self._may_overrun = backend.solver.startswith("gluecard") and backend.encoding == NATIVE
        self._may_overrun &= not backend.with_proof
        self._variables = self._top = variables
        self._deadline = deadline
        self._conflicts_left = math.inf if max_conflicts is None else max_conflicts
        # MapleSAT crashes if it has heard of no variable. A tautology names one.
        self._solver.add_clause([1, -1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._solver is not None:
            self._solver.delete()

    def fresh(self) -> int:
        """Return a new variable, which models leave out."""
        self._top += 1
        return self._top

    def add(self, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            self._solver.add_clause(clause)

    def add_between(self, literals: Sequence[int], least: int, most: int) -> None:
        """Require that at least `least` and at most `most` of `literals` hold."""
        self._deadline.check()
        count = len(literals)
        if self._encoding == NATIVE and max(least, 0) <= min(most, count):
            if most < count:
                self._solver.add_atmost(list(literals), most)
            if least > 0:
                self._solver.add_atmost([-x for x in literals], count - least)
            return
        formula = Formula(self._top)
        formula.between(
            literals, least, most, "direct" if self._encoding == NATIVE else self._encoding
        )
        self._top = formula.variables
        self.add(formula.clauses)

    def prefer(self, literals: Iterable[int]) -> None:
        """Ask the search to try `literals` first."""
        self._solver.set_phases(list(literals))

    def _solve_slice(self, conflicts: int, assumptions: Sequence[int]) -> bool | None:
        solver = self._solver
        solver.conf_budget(conflicts)

        def search(_stop: object = None) -> bool | None:
            answer: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
            return answer

        if not self._may_overrun:
            return search()
        # If the deadline passes, the thread keeps the solver, and frees it when the slice ends.
        self._solver = None
        answer = run_stoppable(search, self._deadline)
        self._solver = solver
        return answer

    def solve_within(self, conflicts: float, assumptions: Sequence[int] = ()) -> bool | None:
        """Say whether a model exists, or return None after about that many conflicts."""
        longest = min(max(_SLICE_WORK // (self._top + 1), 50), _LONGEST_SLICE)
        piece = _FIRST_SLICE
        while conflicts > 0:
            self._deadline.check()
            try:
                answer = self._solve_slice(piece, assumptions)
            except pysolvers.error:
                raise interruption() from None
            if answer is not None:
                return bool(answer)
            conflicts -= piece
            self._conflicts_left -= piece
            piece = min(2 * piece, longest)
        return None

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        """Say whether a model exists. Raises `TooHard` once all calls have used `max_conflicts`."""
        answer = self.solve_within(self._conflicts_left, assumptions)
        if answer is None:
            raise TooHard
        return answer

    def model(self) -> list[int]:
        """Return a literal for each variable, in order, after `solve` found a model."""
        literals: list[int] = (self._solver.get_model() or [])[: self._variables]
        # PySAT leaves out the last variables if no constraint mentions them.
        return literals + [-x for x in range(len(literals) + 1, self._variables + 1)]

    def failed_assumptions(self) -> list[int]:
        return list(self._solver.get_core() or [])


def interruption() -> KeyboardInterrupt:
    """Repair what Ctrl-C inside a solver leaves behind, and return the error to raise."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    return KeyboardInterrupt()
