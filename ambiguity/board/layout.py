"""Where the mines are, and what opening a cell shows."""

import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ambiguity.board.cells import (
    Cell,
    Codes,
    count_around,
    dilate,
    mask_of,
    touching_groups,
    valid_cell,
)
from ambiguity.board.state import EXPLODED, HIDDEN, State, check_size, grid_array, text_rows
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError
from ambiguity.support.notebook import Pictured


class Layout(Pictured):
    """A mask of mines and perhaps a start cell.

    >>> print(Layout([[False, True], [False, False]]))
    .*
    ..
    """

    __slots__ = ("_mask", "_start")

    def __init__(self, mask: ArrayLike, start: Cell | None = None) -> None:
        array = grid_array(mask, "a layout")
        if array.dtype.kind != "b" and (array.min() < 0 or array.max() > 1):
            raise InputError("a layout's mask may hold only booleans, or 0 and 1")
        self._mask: Mask = np.array(array, dtype=np.bool_, order="C")
        self._mask.flags.writeable = False
        self._start = None if start is None else valid_cell(start, "the start", self._mask.shape)

    @property
    def mask(self) -> Mask:
        """A read-only array that is true on the mines."""
        return self._mask

    @property
    def start(self) -> Cell | None:
        return self._start

    @property
    def total(self) -> int:
        return int(np.count_nonzero(self._mask))

    @property
    def height(self) -> int:
        return int(self._mask.shape[0])

    @property
    def width(self) -> int:
        return int(self._mask.shape[1])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Layout)
            and self._start == other._start
            and np.array_equal(self._mask, other._mask)
        )

    def __hash__(self) -> int:
        return hash((self._mask.shape, self._mask.tobytes(), self._start))

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, (self._mask, self._start)

    def __str__(self) -> str:
        return "\n".join(text_rows(self._mask.view(np.uint8), {0: ".", 1: "*"}))

    def __repr__(self) -> str:
        return f"<Layout {self.width}x{self.height}x{self.total}, start {self._start}>"


def valid_layout(layout: object) -> Layout:
    if not isinstance(layout, Layout):
        raise InputError(f"expected a Layout, not {type(layout).__name__}: see parse_layout")
    return layout


def cascade(mines: Mask, cell: Cell) -> Mask:
    """Return the cells that one click on `cell` opens."""
    zeros = ~dilate(mines)
    if not zeros[cell]:
        return mask_of([cell], mines.shape)
    labels, _ = touching_groups(zeros)
    return dilate(labels == labels[cell])


def view(mines: Mask, opened: Mask) -> Codes:
    """Return the cell codes that a player sees once `opened` are open."""
    cells = count_around(mines)
    cells[mines] = EXPLODED
    cells[~opened] = HIDDEN
    return cells


def state_after_click(layout: Layout, cell: Cell) -> State:
    """Return the state after a first click on `cell`, with the layout's total."""
    cell = valid_cell(cell, "the start", layout.mask.shape)
    return State(view(layout.mask, cascade(layout.mask, cell)), layout.total)


STANDARD_SIZES = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}


def game_size(text: str) -> tuple[int, int, int]:
    """Return the width, height and total of a standard size or of WIDTHxHEIGHTxMINES."""
    name = str(text).strip().lower()
    if name in STANDARD_SIZES:
        return STANDARD_SIZES[name]
    if not (match := re.fullmatch(r"(\d{1,18})x(\d{1,18})x(\d{1,18})", name)):
        raise InputError(
            f"a size is {', '.join(STANDARD_SIZES)} or WIDTHxHEIGHTxMINES, not {text!r}"
        )
    width, height, total = map(int, match.groups())
    check_size(width, height)
    return width, height, total
