"""The method that settles nearly all states alone: the compiled repair search."""

from collections.abc import Generator
from functools import lru_cache

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.findings import Findings
from ambiguity.board.state import State
from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.repair.settle_kernel import NO_TOTAL, Reach, settle_grid
from ambiguity.support.arrays import Array, Mask, Size
from ambiguity.support.kernels import is_compiled
from ambiguity.support.stoppable import NO_STOP, run_stoppable

PATIENCE = 5
"""The search restarts this often on a cell before it leaves that cell to other methods."""

_FIRST_PATIENCE = 3  # The flips of easy cells take many hard ones along, so those can wait.
_BRIEF_CELLS, _BRIEF_WORK = 2500, 50_000

_ASSUMPTIONS_IN_A_MICROSECOND = 5
_FIRST_WORK = 1500
_FIRST_WORK_FOR_A_CELL = 0.4
_CALL_WORK = 100
_CALL_WORK_FOR_A_CELL = 0.05
# The work that is well spent on deciding one cell, and on one change to the hint.
_WORTH_OF_A_FINDING, _WORTH_OF_A_CHANGE = 150, 20
_WORK_FOR_A_FLIP, _WORK_FOR_A_STEP = 50, 5
_HEAD_START = 12_000
_WEIGHT_OF_STALLING = 3  # In the search for a first layout.


@lru_cache(maxsize=8)
def _no_hint(size: Size) -> Mask:
    return np.zeros(size, np.bool_)


def settled_at_once(state: State) -> Codes | None:
    """Return each cell's status if one short call of compiled code decides them all.

    That is the usual case, in which a schedule would cost as much as the search. None says
    nothing about the state.
    """
    cells, total = state.cells, state.total
    if cells.size > _BRIEF_CELLS or not is_compiled(settle_grid):
        return None
    size = cells.shape
    no_hint, layout_size = _no_hint(size), (size[0] + 2) * (size[1] + 2)
    status = np.zeros(size, np.uint8)
    reach, _ = settle_grid(
        cells,
        NO_TOTAL if total is None else min(total, layout_size),
        no_hint,
        status,
        np.zeros(layout_size, np.bool_),
        min(_FIRST_PATIENCE, PATIENCE),
        _FIRST_WORK * _ASSUMPTIONS_IN_A_MICROSECOND,
        False,
        NO_STOP,
    )
    return status if reach == Reach.COMPLETE else None


class RepairSearch:
    """Calls of the kernel, each of which goes on from where the last one stopped."""

    def __init__(self, shared: SharedState, more_work: float = 0) -> None:
        self._shared = shared
        self._allowed = more_work + _FIRST_WORK + _FIRST_WORK_FOR_A_CELL * shared.state.cells.size
        self._patience = min(_FIRST_PATIENCE, PATIENCE)
        self._is_spent = False  # Another call would do the same again.
        self._last_work = 0.0
        self.is_gaining = True

    def _call_kernel(self, rest: State) -> tuple[int, int, Mask]:
        shared, (height, width) = self._shared, rest.cells.shape
        total = NO_TOTAL if rest.total is None else min(rest.total, height * width + 1)
        allowance = int(self._allowed * _ASSUMPTIONS_IN_A_MICROSECOND)
        layout = np.zeros((height + 2, width + 2), dtype=np.bool_)

        def work(stop: Array) -> tuple[int, int]:
            return settle_grid(
                rest.cells,
                total,
                shared.hint,
                shared.findings.status,
                layout.ravel(),
                self._patience,
                allowance,
                shared.layout_only,
                stop,
            )

        brief = height * width <= _BRIEF_CELLS or self._allowed <= _BRIEF_WORK
        reach, assumptions = run_stoppable(work, shared.deadline, brief=brief)
        return reach, assumptions, layout[1:-1, 1:-1]

    def go_on(self) -> float:
        """Search on, and return the work that it took."""
        shared, findings = self._shared, self._shared.findings
        rest = shared.rest() if shared.revision else shared.state
        before, hint = findings.status.copy(), shared.hint
        reach, assumptions, layout = self._call_kernel(rest)
        searched = assumptions / _ASSUMPTIONS_IN_A_MICROSECOND
        work = searched + _CALL_WORK + _CALL_WORK_FOR_A_CELL * rest.cells.size
        self._last_work = work
        if reach == Reach.INCONSISTENT:
            shared.refute()
            return work
        if reach == Reach.COMPLETE and rest is shared.state:
            # This is the usual end, so it skips all bookkeeping.
            findings.consistent, findings.layout = True, layout
            return work
        if reach in (Reach.COMPLETE, Reach.INCOMPLETE):
            shared.witness(layout)
        elif findings.consistent is None:
            shared.clues_fit = reach == Reach.TOTAL_UNMET
            shared.suggest(np.ascontiguousarray(layout))
        shared.revision += 1
        gained = np.count_nonzero(shared.hint != hint) * _WORTH_OF_A_CHANGE
        gained += (
            np.count_nonzero(Findings(before).undecided_cells() & ~findings.undecided_cells())
            * _WORTH_OF_A_FINDING
        )
        shared.searched |= findings.layout is not None and searched < self._allowed
        self._plan_next_call(searched, int(gained))
        return work

    def _plan_next_call(self, searched: float, gained: int) -> None:
        is_worth_it, self._is_spent = gained > searched, False
        if searched >= self._allowed:
            self._allowed *= 4 if gained > 4 * searched else 2
        elif self._patience < PATIENCE:
            self._patience = min(self._patience + 2, PATIENCE)
        else:
            self._is_spent = True
        self.is_gaining = is_worth_it and not self._is_spent

    def as_method(self) -> Method:
        shared = self._shared
        revision, hint = shared.revision, shared.hint
        # The search has had its turn already, so the other methods go first.
        work = self._last_work if shared.findings.layout is None else _HEAD_START
        while True:
            is_stalled = shared.findings.layout is None and not self.is_gaining
            yield _WEIGHT_OF_STALLING * work if is_stalled else work
            while self._is_spent and shared.revision == revision:
                yield WAIT
            if shared.findings.layout is not None:
                if shared.roomiest is not None:
                    return  # Its walks back to a tight total would fail.
                if shared.hint is not hint:
                    self._patience = min(_FIRST_PATIENCE, PATIENCE)
            work = self.go_on()
            revision, hint = shared.revision, shared.hint


def repair_once(
    state: State, hint: Mask, findings: Findings, shared: SharedState, *, layout_only: bool
) -> float:
    """Search a variant of the shared state, and return the work that it took."""
    hint, backend, deadline = np.ascontiguousarray(hint), shared.backend, shared.deadline
    variant = SharedState(state, findings, backend, deadline, layout_only=layout_only, hint=hint)
    cells = int(np.count_nonzero(findings.undecided_cells()))
    return RepairSearch(
        variant, cells * (_WORK_FOR_A_STEP if layout_only else _WORK_FOR_A_FLIP)
    ).go_on()


def layout_from(
    hint: Mask, state: State, shared: SharedState
) -> Generator[float, None, Mask | None]:
    """Return a layout of a variant, close to `hint`, if a short search finds one."""
    findings = Findings.nothing_yet(state)
    yield repair_once(state, hint, findings, shared, layout_only=True)
    return findings.layout
