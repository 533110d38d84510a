"""Check that a DRAT proof refutes a formula, by dratify."""

import contextlib
from pathlib import Path

import dratify

from .files import Fault, text_of

# dratify's own engine in Rust is some 15 times faster, but is not built for every machine.
with contextlib.suppress(ImportError):
    import cdclkit_native

    dratify.register_native(cdclkit_native)


def check_proof(clauses: list[list[int]], proof: Path) -> None:
    """Refuse a proof unless unit propagation confirms each step (RUP), up to the empty clause.

    Each such step follows from the formula, whatever was deleted. A RAT step need not: dratify
    keeps a propagated literal after its reason is deleted, and would then accept the opposite.
    """
    formula = dratify.CNF()
    for clause in clauses:
        formula.add_dimacs(clause)
    try:
        result = dratify.check_proof(formula, text_of(proof), check_rat=False)
    except ValueError as error:
        raise Fault(f"the proof {proof.name} is malformed: {error}") from None
    if not result.ok:
        raise Fault(f"the proof {proof.name} is refused: {result.reason}")


def dimacs_of(clauses: list[list[int]]) -> str:
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    lines = (" ".join(map(str, [*clause, "0\n"])) for clause in clauses)
    return f"p cnf {variables} {len(clauses)}\n" + "".join(lines)
