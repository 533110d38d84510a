"""Minimal sets of clues and assumed cells that cannot all hold: by PySAT, or by packing."""

from collections.abc import Mapping, Sequence

import numpy as np

from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.state import FLAG, HIDDEN, State
from ambiguity.sums.encodings import Formula
from ambiguity.sums.solver import Solver
from ambiguity.sums.system import Constraint, cells_in, constraints_of
from ambiguity.support.deadline import NEVER, Deadline

EASY_CONFLICTS = 5000
"""Beyond this many, the reason is likely a sum, which PySAT cannot see."""

Claim = tuple[int, Cell, tuple[Cell, ...]]
"""How many mines, or how many empty cells, a clue or flag needs among some cells."""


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


def _exceeding(claims: list[Claim], room: int) -> list[Cell] | None:
    """Take the largest disjoint claims until they pass `room`. Without any one, they do not."""
    chosen: list[Cell] = []
    used: set[Cell] = set()
    for need, owner, cells in sorted(claims, key=lambda claim: -claim[0]):
        if room >= 0 and used.isdisjoint(cells):
            chosen.append(owner)
            used.update(cells)
            room -= need
    return sorted(chosen) if room < 0 else None


def packed_conflict(state: State, deadline: Deadline) -> list[Cell] | None:
    """Return a minimal set of clues and flags that rules the total out, if one is easy to see.

    The state must be consistent without its total.
    """
    bare = state.without_flags()
    left, hidden = bare.mines_left or 0, int(np.count_nonzero(bare.cells == HIDDEN))
    live = [
        constraint
        for constraint in constraints_of(bare.cells, np.s_[0 : bare.height, 0 : bare.width])
        if any(state.cells[cell] == HIDDEN for cell in constraint.cells)
    ]
    deadline.check()
    mines: list[Claim] = [(c.mines, c.clue, c.cells) for c in live]
    mines += [(1, flag, (flag,)) for flag in cells_of(state.cells == FLAG)]
    if (too_few := _exceeding(mines, left)) is not None:
        return too_few
    return _exceeding([(len(c.cells) - c.mines, c.clue, c.cells) for c in live], hidden - left)
