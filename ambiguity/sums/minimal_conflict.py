"""Find minimal sets of clues and assumed cells that cannot all hold."""

from collections.abc import Mapping, Sequence

from ambiguity.board.cells import Cell
from ambiguity.sums.encodings import Formula
from ambiguity.sums.solver import Solver
from ambiguity.sums.system import Constraint, cells_in
from ambiguity.support.deadline import NEVER, Deadline

EASY_CONFLICTS = 5000
"""Beyond this many, the reason is likely a sum, which PySAT cannot see."""


def minimal_conflict(
    constraints: Sequence[Constraint],
    *,
    given: Mapping[Cell, bool] | None = None,
    flags: Sequence[Cell] = (),
    deadline: Deadline = NEVER,
    max_conflicts: int | None = None,
) -> list[Cell] | None:
    """Return a minimal set of clues and `flags` that no layout obeys, or None if one obeys all.

    `given` fixes cells as mined or empty. Later constraints are dropped first, so list
    the preferred ones first. Raises `TooHard` after `max_conflicts`.
    """
    given = given or {}
    cells = sorted({*cells_in(constraints), *given, *flags})
    variable = {cell: number for number, cell in enumerate(cells, start=1)}
    formula = Formula(len(cells))
    switches: dict[int, Cell] = {}
    for constraint in constraints:
        deadline.check()
        switch, first = formula.fresh(), len(formula.clauses)
        switches[switch] = constraint.clue
        formula.between([variable[c] for c in constraint.cells], constraint.mines, constraint.mines)
        for clause in formula.clauses[first:]:
            clause.append(-switch)
    switches |= {variable[flag]: flag for flag in flags}
    formula.clauses += [[variable[c] if mined else -variable[c]] for c, mined in given.items()]

    with Solver(formula.variables, deadline=deadline, max_conflicts=max_conflicts) as solver:
        solver.add(formula.clauses)
        if solver.solve(list(switches)):
            return None
        needed: list[int] = []
        doubtful = list(switches)
        failed = set(solver.failed_assumptions())
        while doubtful := [switch for switch in doubtful if switch in failed]:
            switch = doubtful.pop()
            if solver.solve(doubtful):
                needed.append(switch)
                solver.add([[switch]])
            else:
                failed = set(solver.failed_assumptions())
        return sorted(switches[switch] for switch in needed)
