"""The clauses that the repair search or a SAT solver learns. Propagation confirms each."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ambiguity.board.state import BLANK, FLAG, HIDDEN
from ambiguity.proofs.evidence_kernel import BRIEF_CELLS, prove_cells
from ambiguity.proofs.partial_proof import CONTRADICTION, FalseClaim, PartialProof
from ambiguity.repair.repair_kernel import Repair
from ambiguity.sums.backbone import SumsSolver
from ambiguity.sums.solver import MINICARD, Backend
from ambiguity.sums.system import Sums
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline, run_stoppable

_FAILURES = 4
_SLICE = 4000
_LOGGING = Backend("gluecard4", with_proof=True)


def _scout(solver: SumsSolver, goals: Sequence[int], conflicts: int) -> tuple[list[int], set[int]]:
    """Return the `goals` that follow within so many `conflicts` each, and those that models deny.

    It stops after a few failures. The solver that logs would overrun such a budget by far, and log
    its failures too.
    """
    proved, denied, failures, literals = [], set[int](), 0, np.array(goals)
    for goal in goals:
        if goal in denied:
            continue
        answer = solver.solve_within(conflicts, [-goal] if goal else [])
        if answer:
            model = np.array([1, *solver.model()])
            denied.update(literals[model[np.abs(literals)] != literals].tolist())
        elif answer is None:
            if (failures := failures + 1) == _FAILURES:
                break
        else:
            proved.append(goal)
            solver.add([[goal]] if goal else [])
    return proved, denied


class _LoggingSolver(SumsSolver):
    def lemmas(self) -> list[list[int]]:
        """Return the learnt clauses, over the system's own variables.

        Copies of a literal stand for its weight. The weighted row propagates all that they do.
        """
        original = {copy: x for x, copies in self._copies.items() for copy in copies}
        original |= {-copy: -x for copy, x in original.items()}
        learnt = (line.split()[:-1] for line in self._solver.get_proof() if line[0] != "d")
        clauses = ({original.get(x, x) for x in map(int, words)} for words in learnt)
        return [[*clause] for clause in clauses if clause and all(-x not in clause for x in clause)]


def _lemmas_for(
    system: Sums, clauses: list[list[int]], goals: Sequence[int], deadline: Deadline
) -> list[list[int]]:
    """Return lemmas after which propagation gives the `goals`, which must follow."""

    def work(stop: Array) -> list[list[int]]:
        with _LoggingSolver(system, _LOGGING, deadline) as solver:
            solver.add(clauses)
            for goal in goals:
                while not stop[0] and solver.solve_within(_SLICE, [-goal] if goal else []) is None:
                    pass
            return solver.lemmas()

    return run_stoppable(work, deadline)


def by_search(proof: PartialProof, rows: Array, conflicts: int, sums: Sums | None = None) -> None:
    part = proof.subsystem(sums or proof.sums_for_sat, rows)
    if not (goals := proof.goals_in(part)):
        return
    links = np.array(sorted(proof.links), dtype=np.int64).reshape(-1, 2)
    inside = links[np.isin(np.abs(links) - 1, part.variables).all(axis=1)]
    links = np.sign(inside) * (part.variables.searchsorted(np.abs(inside) - 1) + 1)
    clauses, hint = np.vstack([links, -links]).tolist(), proof.hint[part.variables]
    with SumsSolver(part.system, MINICARD, proof.deadline) as solver:
        solver.add(clauses)
        solver.lean_towards(np.ones_like(hint), hint)
        proved, denied = _scout(solver, goals, conflicts)
    if proved:
        for lemma in _lemmas_for(part.system, clauses, proved, proof.deadline):
            proof.log.clause(part.outside(lemma))
        proof.conclude(part, proved)
    if denied and len(rows) == len(proof.sums.clues):
        raise FalseClaim
    if len(rows) == proof.clue_rows:
        proof.clues_fit |= CONTRADICTION in denied
        proof.needs_total[part.variables[[abs(x) - 1 for x in denied - {CONTRADICTION}]]] = True


def by_repairs(proof: PartialProof) -> None:
    """Log the conflicts of the repair search. They prove nearly all that the clues settle."""
    cells, codes = proof.sums.cells, proof.state.cells.copy()
    codes.flat[cells] = np.array([HIDDEN, FLAG, BLANK])[proof.proved]
    hint, untried = np.zeros(codes.shape, np.bool_), np.zeros(codes.size, np.bool_)
    hint.flat[cells], untried[cells] = proof.hint, proof.goals != 0
    proved = np.zeros(codes.size, np.int8)
    outcome, lemmas = run_stoppable(
        lambda stop: prove_cells(codes, hint, untried, proved, stop),
        proof.deadline,
        brief=codes.size <= BRIEF_CELLS,
    )
    literals = np.sign(lemmas) * (cells.searchsorted(np.abs(lemmas) - 1) + 1)
    for is_clause, clause in groupby(literals.tolist(), bool):
        if is_clause:
            proof.log.clause([*clause], lasting=True)
    proof.proved += proved[cells]
    proof.goals[proof.proved != 0] = 0
    proof.needs_total |= (proof.goals != 0) & ~untried[cells]
    proof.clues_fit |= outcome == Repair.FOUND
    proof.is_refuted |= outcome == Repair.IMPOSSIBLE
