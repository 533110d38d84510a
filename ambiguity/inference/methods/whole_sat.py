"""The step that is complete: PySAT on the whole state."""

from contextlib import closing

import numpy as np

from ambiguity.inference.methods.scheduler import Step
from ambiguity.inference.methods.shared import Inquiry
from ambiguity.sums.backbone import SumsSolver, loading_work
from ambiguity.sums.system import Sums

_FIRST_CONFLICTS = 200
_SHORTEST_TURN = 2000  # Handing over findings takes a pass over the board, so turns are not tiny.


def _find_layout(inquiry: Inquiry, system: Sums, solver: SumsSolver) -> Step:
    hint, conflicts = None, _FIRST_CONFLICTS
    while inquiry.findings.consistent is None:
        if hint is not inquiry.hint:
            hint = inquiry.hint
            solver.lean_towards(*system.assignment(inquiry.near, hint))
        solver.fix(*inquiry.settled_in(system))
        found = solver.solve_within(conflicts)
        if found:
            inquiry.witness(inquiry.board_mask(system, system.mined(solver.values())))
        elif found is not None:
            inquiry.refute()
        yield solver.take_work()
        conflicts += conflicts // 2


def _test_variables(inquiry: Inquiry, system: Sums, solver: SumsSolver, conflicts: int) -> Step:
    """Try once to flip each open variable, and pass over those that take more `conflicts`."""
    untried = np.ones(system.variables, dtype=np.bool_)
    while True:
        solver.fix(*inquiry.settled_in(system))
        is_open, first = system.assignment(inquiry.findings.open_cells(), inquiry.first_layout())
        if not (is_open & untried).any():
            return
        stuck, work = np.zeros_like(is_open), 0.0
        for variable in np.flatnonzero(is_open & untried).tolist():
            if work > _SHORTEST_TURN:
                break
            if not is_open[variable]:
                continue
            untried[variable] = False
            found = solver.solve_with(variable, not first[variable], conflicts)
            if found:
                values = solver.values()
                is_open &= values == first
                inquiry.witness(inquiry.board_mask(system, system.mined(values)))
                solver.lean_towards(is_open, ~first)
            elif found is not None:
                stuck[variable] = True
            work += solver.take_work()
        inquiry.settle_variables(system, stuck, first)
        yield work


def _decide(inquiry: Inquiry) -> Step:
    yield loading_work(inquiry.system(), inquiry.backend)
    system = inquiry.system()
    with SumsSolver(system, inquiry.backend, inquiry.deadline) as solver:
        yield from _find_layout(inquiry, system, solver)
        conflicts = _FIRST_CONFLICTS
        while True:
            yield from _test_variables(inquiry, system, solver, conflicts)
            conflicts *= 4
            yield 0


def by_sat(inquiry: Inquiry) -> Step:
    """Find a layout and test each cell, starting over whenever the system improves."""
    while True:
        improvements = inquiry.improvements
        with closing(_decide(inquiry)) as attempt:
            while inquiry.improvements == improvements:
                yield next(attempt)
