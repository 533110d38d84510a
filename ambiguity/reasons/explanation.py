"""Why a cell is safe, a certain mine, or undetermined."""

from collections.abc import Set
from dataclasses import dataclass, field
from functools import cached_property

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
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, beside_clues, valid_state
from ambiguity.inference.analysis import analyze
from ambiguity.inference.clue_sums import ClueSum, clue_sum_of
from ambiguity.inference.conflicts import keeping
from ambiguity.inference.engines import find_layout, settle_consistent
from ambiguity.inference.flags import with_proved_flags
from ambiguity.reasons.chains import easiest_chain, every_step
from ambiguity.reasons.fewest import MOST_CLUES
from ambiguity.reasons.steps import Step
from ambiguity.reasons.walk import denying, few_clues
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import NEVER, Deadline, TimeLeft
from ambiguity.support.errors import InputError, NoAnswerError, Remedy
from ambiguity.support.notebook import Pictured


@dataclass(frozen=True)
class Explanation(Pictured):
    """The answer of `explain`."""

    state: State
    cell: Cell
    status: str
    """"safe", "certain-mine" or "undetermined"."""
    steps: tuple[Step, ...] = ()
    """The steps that settle the cell or, if all were asked for, every cell that can be settled."""
    uses_total: bool = False
    """Whether the cell is settled only with the total."""
    witnesses: tuple[Layout, ...] = ()
    """For an undetermined cell, a fitting layout where it is mined and one where it is not."""
    none_is_safe: bool = False
    """Whether the cell was chosen for want of a safe one."""
    chain: tuple[Step, ...] = field(default=(), repr=False)
    """The steps that settle the cell, even if all were asked for."""
    _time_left: TimeLeft = field(default_factory=lambda: TimeLeft(NEVER), repr=False, compare=False)

    @property
    def _grounds(self) -> State:
        return self.state.without_marks().with_total(self.total if self.uses_total else None)

    @cached_property
    def clues(self) -> Set[Cell]:
        """A minimal set of clues that settles the cell in one go. Easy steps may take more."""
        cited = frozenset().union(*(step.clues for step in self.chain))
        if len(self.chain) <= 1 and len(cited) <= MOST_CLUES:
            return cited
        with self._time_left.spending() as deadline:
            return frozenset(few_clues(self._grounds, self.cell, cited, deadline))

    @cached_property
    def clue_sum(self) -> ClueSum | None:
        """If a sum of those clues is a reason, the one that refutes the cell's other value."""
        if self.witnesses:
            return None
        denied = denying(self._grounds, self.cell, self.status == "certain-mine")
        denied = keeping(denied, self.clues)
        with self._time_left.spending() as deadline:
            return clue_sum_of(denied, deadline)

    @property
    def total(self) -> int | None:
        return self.state.total

    @property
    def reason(self) -> str:
        """The explanation in words."""
        from ambiguity.reports.explanation import reason_for

        return reason_for(self)

    def __str__(self) -> str:
        return self.reason


def _witnesses(state: State, cell: Cell, deadline: Deadline) -> tuple[Layout, Layout]:
    """Return two layouts that differ only near `cell`, if that is possible."""
    mined = find_layout(state.with_cells(cell, FLAG), deadline)
    assert mined is not None, "an undetermined cell can be mined"
    opened = state.with_cells(cell, BLANK)
    radius = 1
    while True:
        outside: Mask = opened.cells == HIDDEN
        outside[box_around([cell], radius, state.cells.shape)] = False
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
    cell, state = valid_cell(cell, "the cell", state.cells.shape), state.without_marks()
    if state.cells[cell] == FLAG:
        raise InputError(
            f"the cell {cell_text(cell)} is not hidden, but flagged",
            remedies=[Remedy("test it", "without_flags")],
        )
    if state.cells[cell] != HIDDEN:
        raise InputError(f"the cell {cell_text(cell)} is not hidden")
    return cell


def _with_flags_that_clues_prove(played: State, asked: Mask | None, deadline: Deadline) -> State:
    """A flag that only the total proves stays a mark, so the step that proves it is told.

    Flags may prove each other, so the reason for a flagged cell starts from none of them.
    """
    if not played.has_marks or (asked is not None and (asked & played.marks.mask).any()):
        return played
    proved = with_proved_flags(played.with_total(None), deadline)
    return played.with_cells(proved.marked_cells == FLAG, FLAG)


def explain(
    state: State, cell: Cell | None = None, *, all: bool = False, timeout: float | None = None
) -> Explanation:
    """Give the evidence for a hidden cell's status: a chain of small steps, or two layouts.

    With no `cell`, take the easiest safe cell; failing that, the easiest certain mine; failing
    that, an undetermined cell. With `all`, the steps settle every cell that can be settled.

    >>> result = explain(State([[10, 10, 10], [1, 2, 1]]), (0, 1))
    >>> [(step.name, sorted(step.clues)) for step in result.steps]
    [('1-2-1', [(1, 0), (1, 1)]), (None, [(1, 2)])]
    """
    played, deadline = valid_state(state), Deadline(timeout)
    if all and cell is not None:
        raise InputError("ask for one cell or for all, not for both")
    asked = None if cell is None else mask_of([_hidden_cell(played, cell)], played.cells.shape)
    shown = _with_flags_that_clues_prove(played, asked, deadline)
    state = shown.without_marks()
    status = settle_consistent(state, deadline, "cell to explain")
    wanted = _worth_explaining(state, status) if asked is None else asked
    first = first_cell(wanted)
    none_is_safe = asked is None and bool(status[first] != SAFE)
    if none_is_safe and played.total_unread:
        analyze(played, timeout=timeout)  # It asks for the total, if that could make a cell safe.
        deadline.check()
    if status[first] == UNDETERMINED:
        witnesses = _witnesses(state, first, deadline)
        return Explanation(shown, first, "undetermined", (), False, witnesses, none_is_safe)
    settled = (status == SAFE) | (status == CERTAIN_MINE)
    found, chain = easiest_chain(state, settled, wanted, deadline)
    return Explanation(
        shown,
        found,
        "safe" if status[found] == SAFE else "certain-mine",
        steps=every_step(state, settled, deadline) if all else chain,
        uses_total=any(step.uses_total for step in chain),
        none_is_safe=none_is_safe,
        chain=chain,
        _time_left=TimeLeft(deadline),
    )
