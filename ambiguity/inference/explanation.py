"""Why a cell is safe, a certain mine, or undetermined."""

from collections.abc import Set
from dataclasses import dataclass, field

import numpy as np

from ambiguity.board.cells import (
    Cell,
    Codes,
    box_around,
    cell_text,
    first_cell,
    mask_of,
    valid_cell,
)
from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED
from ambiguity.board.layout import Layout
from ambiguity.board.state import (
    BLANK,
    FLAG,
    HIDDEN,
    MARK,
    State,
    beside_clues,
    size_of,
    valid_state,
    with_cells,
    without_marks,
)
from ambiguity.inference.clue_sums import ClueSum, clue_sum_of
from ambiguity.inference.deductions import denying, easiest_of
from ambiguity.inference.engines import find_layout, settle_consistent
from ambiguity.inference.flags import with_proved_flags
from ambiguity.inference.shrinking import keeping
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError, NoAnswerError, Remedy
from ambiguity.support.notebook import Pictured


@dataclass(frozen=True)
class Explanation(Pictured):
    """The answer of `explain`."""

    state: State
    cell: Cell
    status: str
    """"safe", "certain-mine" or "undetermined"."""
    clues: Set[Cell] = frozenset()
    """A minimal set of clues that settles the cell, taking given and proved flags as mines."""
    uses_total: bool = False
    witnesses: tuple[Layout, ...] = ()
    """For an undetermined cell, a fitting layout where it is mined and one where it is not."""
    clue_sum: ClueSum | None = field(default=None, hash=False)
    """If a sum of the clues is the reason, the one that refutes the cell's other value."""

    @property
    def total(self) -> int | None:
        return self.state.total

    @property
    def reason(self) -> str:
        """The explanation in a sentence."""
        from ambiguity.reports.explanation import reason_for

        return reason_for(self)

    def __str__(self) -> str:
        return self.reason


def _witnesses(state: State, cell: Cell, deadline: Deadline) -> tuple[Layout, Layout]:
    """Return two layouts that differ only near `cell`, if that is possible."""
    mined = find_layout(with_cells(state, cell, FLAG), deadline)
    assert mined is not None, "an undetermined cell can be mined"
    opened = with_cells(state, cell, BLANK)
    radius = 1
    while True:
        outside: Mask = opened.cells == HIDDEN
        outside[box_around([cell], radius, size_of(state))] = False
        fixed = State(np.where(outside, np.where(mined, FLAG, BLANK), opened.cells), state.total)
        if (empty := find_layout(fixed, deadline)) is not None:
            return Layout(mined), Layout(empty)
        assert outside.any(), "an undetermined cell can be empty"
        radius *= 3


def _worth_explaining(state: State, status: Codes) -> Mask:
    """Return the safe cells, or else the certain mines, or else some undetermined cells."""
    undetermined = status == UNDETERMINED
    near = undetermined & beside_clues(state.cells)
    for cells in (status == SAFE, status == CERTAIN_MINE, near, undetermined):
        if cells.any():
            return np.asarray(cells)
    raise NoAnswerError("no cell is hidden, so there is no move to explain")


def _hidden_cell(state: State, cell: Cell) -> Cell:
    cell, state = valid_cell(cell, "the cell", size_of(state)), without_marks(state)
    if state.cells[cell] == FLAG:
        raise InputError(
            f"the cell {cell_text(cell)} is not hidden, but flagged",
            remedies=[Remedy("test it", "without_flags")],
        )
    if state.cells[cell] != HIDDEN:
        raise InputError(f"the cell {cell_text(cell)} is not hidden")
    return cell


def explain(state: State, cell: Cell | None = None, *, timeout: float | None = None) -> Explanation:
    """Give the evidence for a hidden cell's status.

    With no `cell`, take the easiest safe cell; failing that, the easiest certain mine;
    failing that, an undetermined cell.

    >>> sorted(explain(State([[10, 10, 10], [1, 2, 1]])).clues)
    [(1, 0), (1, 1), (1, 2)]
    """
    played, deadline = valid_state(state), Deadline(timeout)
    asked = None if cell is None else mask_of([_hidden_cell(played, cell)], size_of(played))
    shown = with_proved_flags(played, deadline)
    if asked is not None and (asked & played.marks.mask).any():
        shown = with_cells(shown, asked, MARK)
    state = without_marks(shown)
    status = settle_consistent(state, deadline, "cell to explain")
    wanted = _worth_explaining(state, status) if asked is None else asked
    if status[first := first_cell(wanted)] == UNDETERMINED:
        witnesses = _witnesses(state, first, deadline)
        return Explanation(shown, first, "undetermined", witnesses=witnesses)
    safe, mines = wanted & (status == SAFE), wanted & (status == CERTAIN_MINE)
    found = easiest_of(state, safe, mines, deadline)
    name = "certain-mine" if found.mined else "safe"
    denied = keeping(denying(state, found.cell, found.mined), found.clues)
    clue_sum = clue_sum_of(denied if found.uses_total else denied.with_total(None), deadline)
    clues = frozenset(found.clues)
    return Explanation(shown, found.cell, name, clues, found.uses_total, clue_sum=clue_sum)
