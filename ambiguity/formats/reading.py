"""What the readers and writers of formats return, and the checks that they share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, Codes, cell_text, count_around, first_cell
from ambiguity.board.layout import Layout, state_after_click
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, known_mines
from ambiguity.formats.record import Record
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError, Remedy, with_remedies

STANDARD_TOTALS = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (16, 30): 99, (30, 16): 99}
"""The total of each size of the classic levels."""


class Note(NamedTuple):
    """A note that comes with a remedy. A note without one is a plain string."""

    text: str
    remedy: Remedy


def spelled(remark: str | Note, *spell: Callable[[Remedy], str]) -> str:
    """Return a remark as a sentence, with its remedy in a front end's words or else in Python's."""
    if isinstance(remark, str):
        return remark
    return with_remedies(remark.text, [remark.remedy], *spell)


@dataclass(frozen=True)
class Reading:
    """A state, a layout or both, with notes on each choice that the reader made."""

    state: State | None = None
    layout: Layout | None = None
    notes: tuple[str | Note, ...] = ()
    record: Record | None = None  # The moves, if the input is a replay or a save.
    box: tuple[int, int, int, int] | None = None  # In a screenshot: left, top, right and bottom.

    @property
    def is_unplayed(self) -> bool:
        """Whether it has a layout, and no cell is open."""
        is_covered = self.state is None or np.isin(self.state.cells, (HIDDEN, FLAG)).all()
        return self.layout is not None and bool(is_covered)

    def noting(self, *notes: str | Note) -> "Reading":
        return replace(self, notes=(*notes, *self.notes))


class Writing(NamedTuple):
    content: str | bytes
    notes: tuple[str, ...] = ()
    """What the format could not hold, or the games will not take."""

    def noting(self, note: str) -> "Writing":
        return Writing(self.content, (*self.notes, note))


USE_GRID = Remedy("write a grid", "to", "grid")


def as_state(reading: Reading, start: Cell | None = None) -> State:
    """Return the state, or else what a click on the layout's start shows."""
    if reading.layout is not None and (start is not None or reading.state is None):
        start = reading.layout.start if start is None else start
        if start is None:
            raise InputError(
                "this is a layout with no start, and a state is needed",
                remedies=[Remedy("name the first click", "start", "R,C")],
            )
        return state_after_click(reading.layout, start)
    assert reading.state is not None
    if start is None:
        return reading.state
    if (reading.state.cells == HIDDEN).any():
        raise InputError("a start applies to layouts, and this is a state")
    return state_after_click(as_layout(reading), start)


def as_layout(reading: Reading, start: Cell | None = None) -> Layout:
    """Return the layout, which a state gives only if none of its cells is hidden.

    `start` replaces the layout's own.
    """
    if reading.layout is not None:
        return reading.layout if start is None else Layout(reading.layout.mask, start)
    assert reading.state is not None
    cells = reading.state.without_marks().cells
    if (cells == HIDDEN).any():
        raise InputError(
            "this is a state with hidden cells, and a layout is needed: "
            "mark each mine with * and every other cell with ."
        )
    return Layout(numbered_mines(cells), start)


def with_game_total(state: State, total: int | None) -> State:
    """Return the state of a real game. A whole board has a total, even if it was not read."""
    return State(state.marked_cells, total, total_unread=True, is_part=state.is_part)


def check_count(what: str, found: int, needed: int, size: tuple[int, int]) -> None:
    """Refuse a link that holds too few or too many of `what` for its width and height."""
    if found != needed:
        cause = f"the link has {found:,} {what}, but {size[0]}x{size[1]} needs {needed:,}"
        raise InputError(f"{cause}: was it cut short?" if found < needed else cause)


def numbered_mines(cells: Codes) -> Mask:
    """Return the mines of a layout that shows its numbers, which must all be right."""
    mines = known_mines(cells)
    check_numbers(cells, mines)
    return mines


def check_numbers(cells: Codes, mines: Mask) -> None:
    """Refuse clues that disagree with the layout that comes with them."""
    wrong = (cells < BLANK) & ((cells != count_around(mines)) | mines)
    if wrong.any():
        cell = first_cell(wrong)
        raise InputError(
            f"the {cells[cell]} at cell {cell_text(cell)} disagrees with the layout's mines"
        )


def layout_in_play(mines: Mask, opened: Mask) -> Layout:
    """Return a layout that starts at the first open zero, or else the first open cell."""
    for starts in (opened & ~mines & (count_around(mines) == 0), opened & ~mines):
        if starts.any():
            return Layout(mines, first_cell(starts))
    return Layout(mines)


def lost_start(layout: Layout, format_name: str) -> tuple[str, ...]:
    if layout.start is None:
        return ()
    return (f"{format_name} cannot hold the start, {cell_text(layout.start)}",)


def clues_and_flags(state: State, format_name: str) -> tuple[Codes, tuple[str, ...]]:
    """Return cells for a format that needs a total, and has only clues, hidden cells and flags."""
    if state.total is None:
        raise InputError(
            f"{format_name} needs a total", remedies=[Remedy("give it", "total", "N"), USE_GRID]
        )
    if (state.cells == BLANK).any():
        raise InputError(f"{format_name} cannot hold blank cells", remedies=[USE_GRID])
    notes = []
    if (state.cells > FLAG).any():
        notes.append(f"{format_name} cannot hold shown or exploded mines, so they became flags")
    if state.has_marks:
        notes.append(f"{format_name} cannot hold a flag that is not proved, so each became hidden")
    return np.minimum(state.without_marks().cells, FLAG), tuple(notes)
