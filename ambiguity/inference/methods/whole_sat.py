"""The method that is complete: PySAT on the whole state."""

from contextlib import closing

import numpy as np

from ambiguity.inference.methods.scheduler import Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.sums.backbone import SumsSolver, loading_work
from ambiguity.sums.system import Sums

_FIRST_CONFLICTS, _PARTS = 200, 32
_LOWEST_SHARE = 1 / 6
_CALL_WORK_FOR_A_VARIABLE, _CALL_WORK_FOR_A_CELL = 0.3, 0.005


def _find_layout(shared: SharedState, system: Sums, solver: SumsSolver) -> Method:
    hint, conflicts = None, _FIRST_CONFLICTS
    while shared.findings.consistent is None:
        if hint is not shared.hint:
            hint = shared.hint
            solver.lean_towards(*system.assignment(shared.near, hint))
        solver.fix(*shared.settled_in(system))
        found = solver.solve_within(conflicts)
        if found:
            shared.witness(shared.board_mask(system, system.mined(solver.values())))
        elif found is not None:
            shared.refute()
        yield solver.take_work()
        conflicts += conflicts // 2


def _test_variables(
    shared: SharedState, system: Sums, solver: SumsSolver, conflicts: int
) -> Method:
    """Try to flip any variable of a group. Split a group that takes more `conflicts`."""
    call_work = _CALL_WORK_FOR_A_VARIABLE * system.variables
    call_work += _CALL_WORK_FOR_A_CELL * shared.near.size
    groups = [np.arange(system.variables)]
    while groups:
        solver.fix(*shared.settled_in(system))
        undecided, first = system.assignment(
            shared.findings.undecided_cells(), shared.first_layout()
        )
        chosen, group = np.zeros_like(undecided), groups.pop()
        if not len(group := group[undecided[group]]):
            continue
        chosen[group] = True
        found = solver.flip_any(chosen, first, conflicts)
        if found:
            shared.witness(shared.board_mask(system, system.mined(solver.values())))
            groups.append(group)
        elif found is not None:
            shared.settle_variables(system, chosen, first)
        elif len(group) > 1:
            groups += np.array_split(group, _PARTS)
        yield call_work + solver.take_work()


def _decide(shared: SharedState) -> Method:
    yield loading_work(shared.system(), shared.backend)
    system = shared.system()
    with SumsSolver(system, shared.backend, shared.deadline) as solver:
        yield from _find_layout(shared, system, solver)
        conflicts = _FIRST_CONFLICTS
        while True:
            yield from _test_variables(shared, system, solver, conflicts)
            conflicts *= 4
            yield 0


def by_sat(shared: SharedState) -> Method:
    """Find a layout and test each cell, starting over whenever the system improves."""
    # The more of the state is wires, the more this method gains on the others.
    yield shared.system_work * shared.share_off_wires**2
    while True:
        improvements = shared.improvements
        share = max(shared.system().variables / (shared.near_count + 1), _LOWEST_SHARE)
        with closing(_decide(shared)) as attempt:
            while shared.improvements == improvements:
                yield next(attempt) * share**2
