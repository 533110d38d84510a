"""The method that is complete: PySAT on the whole state."""

from contextlib import closing

import numpy as np

from ambiguity.inference.methods.scheduler import Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.sums.backbone import SumsSolver, loading_work
from ambiguity.sums.system import Sums

_FIRST_CONFLICTS = 200
_LOWEST_WEIGHT = 1 / 32
_SHORTEST_SLICE = 2000  # Handing over findings takes a pass over the board, so slices are not tiny.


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
    """Try once to flip each undecided variable, and pass over those that take more `conflicts`."""
    untried = np.ones(system.variables, dtype=np.bool_)
    while True:
        solver.fix(*shared.settled_in(system))
        undecided, first = system.assignment(
            shared.findings.undecided_cells(), shared.first_layout()
        )
        if not (undecided & untried).any():
            return
        stuck, work = np.zeros_like(undecided), 0.0
        for variable in np.flatnonzero(undecided & untried).tolist():
            if work > _SHORTEST_SLICE:
                break
            if not undecided[variable]:
                continue
            untried[variable] = False
            found = solver.solve_with(variable, not first[variable], conflicts)
            if found:
                values = solver.values()
                undecided &= values == first
                shared.witness(shared.board_mask(system, system.mined(values)))
                solver.lean_towards(undecided, ~first)
            elif found is not None:
                stuck[variable] = True
            work += solver.take_work()
        shared.settle_variables(system, stuck, first)
        yield work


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
    while True:
        improvements = shared.improvements
        weight = max(shared.system().variables / (shared.near_count + 1), _LOWEST_WEIGHT)
        with closing(_decide(shared)) as attempt:
            while shared.improvements == improvements:
                # The more of the state is wires, the more this method gains on the others.
                yield next(attempt) * weight
