"""What a format provides, what its reader and writer return, and the checks that they share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, Codes, cell_text, count_around
from ambiguity.board.layout import Layout, state_after_click
from ambiguity.board.state import (
    BLANK,
    FLAG,
    HIDDEN,
    MARK,
    State,
    has_marks,
    known_mines,
    without_marks,
)
from ambiguity.formats.choices import Choices
from ambiguity.formats.record import Record
from ambiguity.formats.text import Content
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError, Remedy, with_remedies


class Note(NamedTuple):
    """A note that comes with a remedy. A note without one is a plain string."""

    text: str
    remedy: Remedy


def spelled(remark: str | Note, spell: Callable[[Remedy], str] | None = None) -> str:
    """Return a remark as a sentence, with its remedy in a front end's words or else in Python's."""
    if isinstance(remark, str):
        return remark
    if spell is None:
        return with_remedies(remark.text, [remark.remedy])
    return with_remedies(remark.text, [remark.remedy], spell)


@dataclass(frozen=True)
class Reading:
    """A state, a layout or both, with notes on each choice that the reader made."""

    state: State | None = None
    layout: Layout | None = None
    notes: tuple[str | Note, ...] = ()
    record: Record | None = None  # The moves, if the input is a replay or a save.
    box: tuple[int, int, int, int] | None = None  # In a screenshot: left, top, right and bottom.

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
    cells = without_marks(reading.state).cells
    if (cells == HIDDEN).any():
        raise InputError(
            "this is a state with hidden cells, and a layout is needed: "
            "mark each mine with * and every other cell with ."
        )
    return Layout(numbered_mines(cells), start)


def numbered_mines(cells: Codes) -> Mask:
    """Return the mines of a layout that shows its numbers, which must all be right."""
    mines = known_mines(cells)
    check_numbers(cells, mines)
    return mines


def check_numbers(cells: Codes, mines: Mask) -> None:
    """Refuse clues that disagree with the layout that comes with them."""
    wrong = (cells < BLANK) & ((cells != count_around(mines)) | mines)
    if wrong.any():
        cell = divmod(int(wrong.argmax()), cells.shape[1])
        raise InputError(
            f"the {cells[cell]} at cell {cell_text(cell)} disagrees with the layout's mines"
        )


def clues_fit(cells: Codes) -> bool:
    """Return whether each clue, taken alone, can be right. This never chooses between readings.

    It only shows that a reading is impossible, or that the usual one needs a question.
    """
    fewest = count_around(known_mines(cells) & (cells != MARK))
    most = count_around(cells >= HIDDEN)
    return not ((cells < BLANK) & ((cells < fewest) | (cells > most))).any()


def zero_touches_hidden(cells: Codes) -> bool:
    """Return whether a zero has a hidden neighbour, which a game would have opened."""
    return bool(((cells == 0) & (count_around(cells == HIDDEN) > 0)).any())


def layout_in_play(mines: Mask, opened: Mask) -> Layout:
    """Return a layout that starts at the first open zero, or else the first open cell."""
    for starts in (opened & ~mines & (count_around(mines) == 0), opened & ~mines):
        if starts.any():
            return Layout(mines, divmod(int(starts.argmax()), mines.shape[1]))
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
    if has_marks(state):
        notes.append(f"{format_name} cannot hold a flag that is not proved, so each became hidden")
    return np.minimum(without_marks(state).cells, FLAG), tuple(notes)


class Medium(Enum):
    """The part of a `Content` that a format reads."""

    BYTES = auto()  # `data`
    LINK = auto()  # `link`: one line, of which a file may hold many.
    TEXT = auto()  # `lines` or `text`


class Format(NamedTuple):
    name: str
    medium: Medium
    recognises: Callable[[Content], bool]  # Quick, and never claims another format's input.
    read: Callable[[Content, Choices], Reading]
    write_state: Callable[[State], Writing] | None = None
    write_layout: Callable[[Layout], Writing] | None = None
    suffix: str = ".txt"
    one_line: bool = False  # Whether it writes a board on one line.
    boards: Callable[[Content, Choices], list[Content]] | None = None  # If it may hold several.
    holds_marks: bool = False
