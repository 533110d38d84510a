"""DRAT proofs that a formula has no model."""

import pysolvers
from pysat.solvers import Solver

from ambiguity.sums.encodings import Formula
from ambiguity.sums.solver import interruption
from ambiguity.support.errors import NoAnswerError


def refutation(formula: Formula) -> str:
    """Return a DRAT proof, as text, that `formula` is unsatisfiable."""
    # A proof needs a fresh solver and no assumptions. Glucose's lines are all RUP, which
    # even the simplest checkers accept.
    with Solver(name="glucose4", bootstrap_with=formula.clauses, with_proof=True) as solver:
        try:
            satisfiable = solver.solve()
        except pysolvers.error:
            raise interruption() from None
        if satisfiable:
            raise NoAnswerError("the formula has a model, so no proof can refute it")
        lines = [line.strip() for line in solver.get_proof()]
    # Glucose writes nothing when propagation alone refutes the formula.
    if not lines or lines[-1] != "0":
        lines.append("0")
    return "\n".join(lines) + "\n"
