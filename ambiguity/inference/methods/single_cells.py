"""The step for stubborn cells: give one the other value, and ask if anything still fits."""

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
from ambiguity.inference.methods.scheduler import WAIT, Step
from ambiguity.inference.methods.shared import Inquiry
from ambiguity.support.arrays import Mask

Decide = Callable[[Inquiry], Step]
Search = Generator[float, None, Mask | None]
"""A step that returns the mines of a layout, or None if there is none."""

_OPEN = (UNRESOLVED, UNLESS_TOTAL)
_FIRST_RADIUS = 4
_FIRST_WORK = 5000
_WORK, _WORK_FOR_A_CELL = 100, 0.02


def _layout_of(state: State, hint: Mask, inquiry: Inquiry, decide: Decide) -> Search:
    findings, hint = Findings.nothing_yet(state), np.ascontiguousarray(hint)
    backend, deadline = inquiry.backend, inquiry.deadline
    yield from decide(Inquiry(state, findings, backend, deadline, layout_only=True, hint=hint))
    if not findings.consistent or findings.layout is None:
        return None
    return findings.layout | known_mines(state.cells)


def _roomy_layout(inquiry: Inquiry, decide: Decide) -> Generator[float, None, Mask]:
    """Return a layout of the clues that has not yet used up what a tight total has to spare.

    From there a flip has room, and it is easy to walk away from a limit, but not towards it.
    """
    rest, towards_total = inquiry.rest(), -1 if inquiry.spare > 0 else 1
    for spare in range(inquiry.spare, 0, towards_total):
        nearer = rest.with_total(max((rest.total or 0) - spare, 0))
        if (layout := (yield from _layout_of(nearer, inquiry.hint, inquiry, decide))) is not None:
            return layout
    return inquiry.first_layout()


class _Trial:
    """The search for a layout that differs from the first one at `cell`."""

    def __init__(self, inquiry: Inquiry, cell: Cell, decide: Decide) -> None:
        self._inquiry, self._cell = inquiry, cell
        self._layout_of = partial(_layout_of, inquiry=inquiry, decide=decide)
        self._first = inquiry.first_layout()
        self._flipped = with_cells(inquiry.rest(), cell, BLANK if self._first[cell] else FLAG)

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

    def _other_layout(self, roomy: Mask | None) -> Search:
        inquiry, hint = self._inquiry, self._first
        if roomy is not None:
            hint = roomy
        elif inquiry.findings.status[self._cell] == UNRESOLVED and inquiry.near[self._cell]:
            layout = yield from self._by_the_clues()
            if layout is None or inquiry.meets_total(layout):
                return layout
            hint = layout
        return (yield from self._layout_of(self._flipped, hint))

    def run(self, roomy: Mask | None) -> Step:
        inquiry = self._inquiry
        if (layout := (yield from self._other_layout(roomy))) is not None:
            inquiry.witness(layout)
        elif inquiry.far[self._cell]:
            inquiry.settle(inquiry.far, self._first)
        else:
            inquiry.settle(mask_of([self._cell], self._first.shape), self._first)


def by_single_cells(inquiry: Inquiry, decide: Decide) -> Step:
    """Ask `decide` for each layout, so that every method of the engine can work on one cell."""
    status, roomy, allowed = inquiry.findings.status, None, _FIRST_WORK
    while inquiry.findings.layout is None or not (inquiry.searched or inquiry.spare):
        yield WAIT
    while True:
        if inquiry.spare and roomy is None:
            roomy = yield from _roomy_layout(inquiry, decide)
        # The layouts that easy cells give decide many hard ones too, so those wait a round.
        for cell in CellSet(inquiry.findings.open_cells()):
            if status[cell] not in _OPEN:
                continue
            spent = _WORK + _WORK_FOR_A_CELL * status.size
            yield spent
            with closing(_Trial(inquiry, cell, decide).run(roomy)) as trial:
                while spent < allowed and status[cell] in _OPEN:
                    spent += (work := next(trial, 0))
                    yield work
        allowed *= 8
