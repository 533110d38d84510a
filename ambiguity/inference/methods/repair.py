"""The method that settles nearly all states alone: the compiled repair search and random walk."""

from functools import lru_cache

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.findings import Findings
from ambiguity.board.state import State
from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.repair.settle_kernel import NO_TOTAL, Reach, settle_grid
from ambiguity.repair.walk_kernel import COST_OF_A_MINE
from ambiguity.support.arrays import Array, Mask, Size
from ambiguity.support.deadline import NO_STOP, run_stoppable
from ambiguity.support.kernels import is_compiled

_FIRST_PATIENCE, _MOST_PATIENCE = 3, 12
_BRIEF_CELLS, _BRIEF_WORK = 2500, 50_000

_ASSUMPTIONS_IN_A_MICROSECOND = 5
_FIRST_WORK = 1500  # And one for each hidden cell.
_CALL_WORK, _CALL_WORK_FOR_A_CELL = 100, 0.05
# The work that is well spent on deciding one cell, and on one change to the hint.
_WORTH_OF_A_FINDING, _WORTH_OF_A_CHANGE = 150, 10
_MOST_KEPT_LAYOUTS, _MOST_KEPT_CELLS = 500, 1 << 22
_HEAD_START = 12_000
_WEIGHT_OF_STALLING = 3  # In the search for a first layout.


@lru_cache(maxsize=8)
def _blanks(size: Size) -> tuple[Mask, Array, Mask]:
    """Return an empty hint, reduced costs that are all 0, and no room to keep layouts."""
    with_rim = (size[0] + 2) * (size[1] + 2)
    return np.zeros(size, np.bool_), np.zeros(with_rim, np.int8), np.zeros((0, with_rim), np.bool_)


def settled_at_once(state: State) -> Codes | None:
    """Return each cell's status if one short call of compiled code decides them all.

    That is the usual case, in which a schedule would cost as much as the search. None says
    nothing about the state.
    """
    cells, total = state.cells, state.total
    if cells.size > _BRIEF_CELLS or not is_compiled(settle_grid):
        return None
    no_hint, no_costs, no_room = _blanks(size := cells.shape)
    status, layout_size = np.zeros(size, np.uint8), len(no_costs)
    reach, _ = settle_grid(
        cells,
        NO_TOTAL if total is None else min(total, layout_size),
        no_hint,
        no_costs,
        status,
        np.zeros(layout_size, np.bool_),
        no_room,
        _FIRST_PATIENCE,
        _FIRST_WORK * _ASSUMPTIONS_IN_A_MICROSECOND,
        False,
        NO_STOP,
    )
    return status if reach == Reach.COMPLETE else None


class RepairSearch:
    """Calls of the kernel, each of which goes on from where the last one stopped."""

    def __init__(self, shared: SharedState, room: int = 0) -> None:
        """With `room` for some layouts, only flips whose layouts are kept count."""
        self._shared, self._room = shared, room
        self._allowed = _FIRST_WORK + int(np.count_nonzero(shared.findings.status))
        self._patience = _FIRST_PATIENCE
        self._last_work = 0.0
        self.is_gaining = True

    def _call_kernel(self, rest: State) -> tuple[int, int, Mask]:
        shared, (height, width) = self._shared, rest.cells.shape
        total = NO_TOTAL if rest.total is None else min(rest.total, height * width + 1)
        allowance = int(self._allowed * _ASSUMPTIONS_IN_A_MICROSECOND)
        layout = np.zeros((height + 2, width + 2), dtype=np.bool_)
        kept = np.zeros((self._room, *layout.shape), dtype=np.bool_)
        status = shared.findings.status.copy() if self._room else shared.findings.status
        hint, costs = shared.hint, np.zeros(layout.shape, np.int8)
        if shared.limit is not None and shared.findings.layout is not None:
            hint = shared.limit.layout
            costs[1:-1, 1:-1] = (COST_OF_A_MINE * shared.limit.reduced_costs).clip(-99, 99).round()

        def work(stop: Array) -> tuple[int, int]:
            return settle_grid(
                rest.cells,
                total,
                hint,
                costs.ravel(),
                status,
                layout.ravel(),
                kept.reshape(-1, layout.size),
                self._patience,
                allowance,
                shared.layout_only,
                stop,
            )

        brief = self._allowed + _CALL_WORK_FOR_A_CELL * layout.size <= _BRIEF_WORK
        reach, assumptions = run_stoppable(work, shared.deadline, brief=brief)
        for other in kept[kept[:, 0, 0], 1:-1, 1:-1]:
            shared.witness(other)
        return reach, assumptions, layout[1:-1, 1:-1]

    def go_on(self) -> float:
        """Search on, and return the work that it took."""
        shared, findings = self._shared, self._shared.findings
        rest = shared.rest() if shared.revision else shared.state
        before, hint = findings.status.copy(), shared.hint
        reach, assumptions, layout = self._call_kernel(rest)
        searched = assumptions / _ASSUMPTIONS_IN_A_MICROSECOND
        self._last_work = work = searched + _CALL_WORK + _CALL_WORK_FOR_A_CELL * rest.cells.size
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
        elif shared.limit is not None and findings.layout is not None and searched < self._allowed:
            shared.limit = shared.limit._replace(layout=findings.layout)  # The guess was bad.
        shared.revision += 1
        decided = np.count_nonzero(Findings(before).undecided_cells() & ~findings.undecided_cells())
        changed = np.count_nonzero(shared.hint != hint)
        gained = decided * _WORTH_OF_A_FINDING + changed * _WORTH_OF_A_CHANGE
        # Along wires every change spreads far, and PySAT decides cells far more cheaply.
        self._plan_next_call(searched, gained * shared.share_off_wires**2)
        return work

    def _plan_next_call(self, searched: float, gained: float) -> None:
        self.is_gaining = gained > searched
        if searched >= self._allowed:
            self._allowed *= 4 if gained > 4 * searched else 2
            return
        self._patience = min(self._patience + 1, _MOST_PATIENCE)
        if self._shared.findings.layout is None:
            self.is_gaining = False
        else:
            self._shared.searched = True

    def as_method(self) -> Method:
        shared = self._shared
        # The search has had its turn already, so the other methods go first.
        work = self._last_work if shared.findings.layout is None else _HEAD_START
        while True:
            is_stalled = shared.findings.layout is None and not self.is_gaining
            yield _WEIGHT_OF_STALLING * work if is_stalled else work
            if shared.findings.layout is not None and shared.limit is not None:
                return
            work = self.go_on()


def by_repair_from_the_limit(shared: SharedState) -> Method:
    """Take over if the total turns out tight. Flips are then easiest from the limit's layout."""
    while shared.limit is None or shared.findings.layout is None:
        yield WAIT
    search = RepairSearch(shared)
    while True:
        yield search.go_on()


def by_kept_walks(shared: SharedState) -> Method:
    """Flip cells, and witness a layout for each."""
    room = min(_MOST_KEPT_CELLS // shared.near.size + 1, _MOST_KEPT_LAYOUTS)
    search = RepairSearch(shared, room)
    while True:
        yield search.go_on()
