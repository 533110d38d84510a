"""The step that applies the total exactly, by counting."""

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, Findings
from ambiguity.inference.methods.scheduler import WAIT, Step
from ambiguity.inference.methods.shared import Inquiry
from ambiguity.support.arrays import Array
from ambiguity.support.stoppable import run_stoppable

_FEW_CELLS = 100
_FIRST_WORK = 5000
_WORK_FOR_A_CELL = 20
_PRICE = 4  # A count that proves too wide has gained nothing.
_MOST_WORK = 1e8


def _count(inquiry: Inquiry, allowed: float) -> None:
    """Finish the inquiry, unless that takes more work than `allowed`. The clues must fit."""
    rest = inquiry.rest()

    def work(stop: Array) -> Findings | None:
        from ambiguity.counting.circuit.circuit import TooWideError
        from ambiguity.counting.circuit.mine_counts import judge_by_counts

        try:
            return judge_by_counts(rest, inquiry.layout_only, stop, allowed)
        except TooWideError:
            return None

    counted = run_stoppable(work, inquiry.deadline, brief=allowed <= _FIRST_WORK)
    if counted is None:
        return
    if not counted.consistent:
        inquiry.refute()
    elif counted.layout is not None:
        inquiry.witness(counted.layout)
    else:
        inquiry.findings.consistent = True
        np.copyto(inquiry.findings.status, counted.status, where=counted.status > 0)


def count_few_cells(inquiry: Inquiry) -> None:
    """Finish an endgame, where nothing is quicker than counting."""
    if inquiry.clues_fit and inquiry.state.total is not None:
        status = inquiry.findings.status
        if (
            np.count_nonzero(inquiry.near & (status != SAFE) & (status != CERTAIN_MINE))
            <= _FEW_CELLS
        ):
            _count(inquiry, _FIRST_WORK)


def by_counts(inquiry: Inquiry) -> Step:
    allowed = _FIRST_WORK + _WORK_FOR_A_CELL * inquiry.near_count
    while inquiry.state.total is not None and allowed < _MOST_WORK:
        yield _PRICE * allowed
        while not inquiry.clues_fit:
            yield WAIT
        _count(inquiry, allowed)
        allowed *= 8
