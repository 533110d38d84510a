"""The method for hard cells: give one the other value, and ask if anything still fits."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial

import numpy as np

from ambiguity.board.cells import Cell, CellSet, box_around, mask_of
from ambiguity.board.findings import UNLESS_TOTAL, UNRESOLVED, Findings
from ambiguity.board.state import (
    BLANK,
    FLAG,
    HIDDEN,
    State,
    known_mines,
    only_clues_in,
    with_cells,
)
from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.support.arrays import Mask

Decide = Callable[[SharedState], Method]
Search = Generator[float, None, Mask | None]
"""A method that returns the mines of a layout, or None if there is none."""

_UNDECIDED = (UNRESOLVED, UNLESS_TOTAL)
_FIRST_RADIUS = 4
_FIRST_WORK = 5000
_WORK, _WORK_FOR_A_CELL = 100, 0.02


def _layout_of(state: State, hint: Mask, shared: SharedState, decide: Decide) -> Search:
    findings, hint = Findings.nothing_yet(state), np.ascontiguousarray(hint)
    backend, deadline = shared.backend, shared.deadline
    yield from decide(SharedState(state, findings, backend, deadline, layout_only=True, hint=hint))
    if not findings.consistent or findings.layout is None:
        return None
    return findings.layout | known_mines(state.cells)


class _Trial:
    """The search for a layout that differs from the first one at `cell`."""

    def __init__(self, shared: SharedState, cell: Cell, decide: Decide) -> None:
        self._shared, self._cell = shared, cell
        self._layout_of = partial(_layout_of, shared=shared, decide=decide)
        self._first = shared.first_layout()
        self._flipped = with_cells(shared.rest(), cell, BLANK if self._first[cell] else FLAG)

    def _by_the_clues(self) -> Search:
        """Leave the total out, and look in a window that grows until it decides."""
        radius, size = _FIRST_RADIUS, self._first.shape
        while True:
            window, frame = only_clues_in(self._flipped, box_around([self._cell], radius, size))
            first = self._first[frame]
            # With the outside free, no layout of the window means none of the whole board.
            if (yield from self._layout_of(window, first)) is None:
                return None
            # With the outside held, a layout of the window is one of the whole board.
            outside = np.ones(size, dtype=np.bool_)
            outside[box_around([self._cell], radius - 1, size)] = False
            held = (window.cells == HIDDEN) & outside[frame]
            closed = with_cells(window, held, np.where(first[held], FLAG, BLANK))
            if (mines := (yield from self._layout_of(closed, first))) is not None:
                layout = self._first.copy()
                layout[frame] = mines
                return layout
            radius *= 2

    def _other_layout(self) -> Search:
        shared, hint = self._shared, self._first
        if shared.roomiest is not None:
            hint = shared.roomiest  # It is easy to walk away from a limit, but not towards it.
        elif shared.findings.status[self._cell] == UNRESOLVED and shared.near[self._cell]:
            layout = yield from self._by_the_clues()
            if layout is None or shared.meets_total(layout):
                return layout
            hint = layout
        return (yield from self._layout_of(self._flipped, hint))

    def run(self) -> Method:
        shared = self._shared
        if (layout := (yield from self._other_layout())) is not None:
            shared.witness(layout)
        elif shared.far[self._cell]:
            shared.settle(shared.far, self._first)
        else:
            shared.settle(mask_of([self._cell], self._first.shape), self._first)


def by_single_cells(shared: SharedState, decide: Decide) -> Method:
    """Ask `decide` for each layout, so that every method of the engine can work on one cell."""
    status, allowed = shared.findings.status, _FIRST_WORK
    while not shared.searched:
        yield WAIT
    while True:
        # The layouts that easy cells give decide many hard ones too, so those wait a round.
        for cell in CellSet(shared.findings.undecided_cells()):
            if status[cell] not in _UNDECIDED:
                continue
            spent = _WORK + _WORK_FOR_A_CELL * status.size
            yield spent
            with closing(_Trial(shared, cell, decide).run()) as trial:
                while spent < allowed and status[cell] in _UNDECIDED:
                    spent += (work := next(trial, 0))
                    yield work
        allowed *= 8
