"""The method that applies the total exactly, by counting."""

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, Findings
from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import run_stoppable

_FEW_CELLS = 100
_FIRST_WORK = 5000
_WORK_FOR_A_CELL = 20
_WEIGHT = 4  # A count that proves too wide has gained nothing.
_MOST_WORK = 1e8


def _count(shared: SharedState, allowed: float) -> None:
    """Finish the state, unless that takes more work than `allowed`. The clues must fit."""
    rest = shared.rest()

    def work(stop: Array) -> Findings | None:
        from ambiguity.counting.circuit.chances import judge_by_counts
        from ambiguity.counting.circuit.circuit import TooWideError

        try:
            return judge_by_counts(rest, shared.layout_only, stop, allowed)
        except TooWideError:
            return None

    counted = run_stoppable(work, shared.deadline, brief=allowed <= _FIRST_WORK)
    if counted is None:
        return
    if not counted.consistent:
        shared.refute()
    elif counted.layout is not None:
        shared.witness(counted.layout)
    else:
        shared.findings.consistent = True
        np.copyto(shared.findings.status, counted.status, where=counted.status > 0)


def count_few_cells(shared: SharedState) -> None:
    """Finish an endgame, where nothing is quicker than counting."""
    if shared.clues_fit and shared.state.total is not None and not shared.finished():
        unsettled = (shared.findings.status != SAFE) & (shared.findings.status != CERTAIN_MINE)
        if np.count_nonzero(shared.near & unsettled) <= _FEW_CELLS:
            _count(shared, _FIRST_WORK)


def by_counts(shared: SharedState) -> Method:
    allowed = _FIRST_WORK + _WORK_FOR_A_CELL * shared.near_count
    while shared.state.total is not None and allowed < _MOST_WORK:
        yield _WEIGHT * allowed
        while not shared.clues_fit:
            yield WAIT
        _count(shared, allowed)
        allowed *= 8
