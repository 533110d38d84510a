"""What a player sees."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ambiguity.board.cells import Box, CellSet, Codes, cell_text, count_around, dilate
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.errors import InputError, NoAnswerError, whole_number
from ambiguity.support.notebook import Pictured

# Clues are 0 to 8. All but BLANK and MARK are the numbers that ms_toollib uses, so its arrays fit.
BLANK = 9
HIDDEN = 10
FLAG = 11
MARK = 13
EXPLODED = 15
SHOWN_MINE = 16

SYMBOLS = {clue: str(clue) for clue in range(9)} | {
    BLANK: "#",
    HIDDEN: "H",
    FLAG: "F",
    MARK: "P",
    EXPLODED: "X",
    SHOWN_MINE: "*",
}

MAX_CELLS = 4096 * 4096
"""The most cells that a file, a link or a size in text may describe."""


def check_size(width: int, height: int, limit: int = MAX_CELLS) -> None:
    """Refuse a board that is empty or has more than `limit` cells."""
    whole_number(width, "the width", 1)
    whole_number(height, "the height", 1)
    if width * height > limit:
        raise InputError(f"a board of {width}x{height} is beyond the limit of {limit:,} cells")


def grid_array(rows: ArrayLike, name: str) -> Array:
    """Return `rows` as a two-dimensional array of whole numbers or booleans."""
    try:
        array = np.asarray(rows)
    except ValueError:
        raise InputError(f"the rows of {name} must all have one length") from None
    if array.ndim != 2 or array.size == 0 or array.dtype.kind not in "biu":
        raise InputError(f"{name} must be a non-empty two-dimensional array of whole numbers")
    return array


def text_rows(codes: Codes, symbols: dict[int, str]) -> list[str]:
    """Return each row as text, one ASCII symbol for each code."""
    table = bytes(ord(symbols.get(code, "?")) for code in range(256))
    return [row.tobytes().translate(table).decode() for row in codes]


def _read_only(codes: Array) -> Codes:
    copy = np.array(codes, dtype=np.uint8, order="C")
    copy.flags.writeable = False
    return copy


class State(Pictured):
    """A grid of cell codes and perhaps the total of mines, flags included.

    The codes are 0 to 8 for clues, 9 blank, 10 hidden, 11 flag, 15 exploded mine and
    16 shown mine. A flag is a given mine, as in the paper. Code 13 makes a mark instead: a
    player's flag, which counts as a mine only where the clues and the total prove it. It is a
    flag in `cells`, is listed in `marks`, and prints as P.

    >>> print(State([[1, 10], [1, 11]], total=1))
    1H
    1F
    """

    __slots__ = ("_cells", "_is_part", "_marked_cells", "_total", "_total_unread")

    def __init__(
        self,
        cells: ArrayLike,
        total: int | None = None,
        total_unread: bool = False,
        is_part: bool = False,
    ) -> None:
        array = grid_array(cells, "a state")
        if array.dtype.kind == "b":
            raise InputError("an array of booleans is a layout, not a state")
        self._cells = self._marked_cells = _read_only(array)
        if array.min() < 0 or array.max() > FLAG:
            strange = np.argwhere(~np.isin(array, list(SYMBOLS)))
            if len(strange):
                cell = tuple(strange[0])
                raise InputError(f"cell {cell_text(cell)} has the unknown code {array[cell]}")
            if (marked := array == MARK).any():
                self._cells = _read_only(np.where(marked, FLAG, array))
        self._total = None if total is None else whole_number(total, "the total")
        self._total_unread, self._is_part = total_unread and total is None and not is_part, is_part
        if is_part and total is not None:  # The unseen cells hold some of those mines.
            raise InputError("a total cannot be used for a board that goes on beyond its picture")

    @property
    def cells(self) -> Codes:
        """The codes, as a read-only array indexed by row and column."""
        return self._cells

    @property
    def total(self) -> int | None:
        return self._total

    @property
    def total_unread(self) -> bool:
        """Whether the game has a total that is not known here. No answer may then depend on it."""
        return self._total_unread

    @property
    def is_part(self) -> bool:
        """Whether the board goes on beyond these cells. The rest may then settle any of them."""
        return self._is_part

    @property
    def marks(self) -> CellSet:
        """The flags that are only a player's word."""
        return CellSet(self._marked_cells == MARK)

    @property
    def has_marks(self) -> bool:
        return self._marked_cells is not self._cells

    @property
    def marked_cells(self) -> Codes:
        """The codes that make this state again: its cells, with MARK on each mark."""
        return self._marked_cells

    @property
    def mines_left(self) -> int | None:
        """How many mines the total leaves for the hidden cells. It may be negative."""
        if self._total is None:
            return None
        return self._total - int(np.count_nonzero(known_mines(self._cells)))

    @property
    def height(self) -> int:
        return int(self._cells.shape[0])

    @property
    def width(self) -> int:
        return int(self._cells.shape[1])

    def with_total(self, total: int | None) -> "State":
        """Return the same cells with another total, or none."""
        return State(self._marked_cells, total, is_part=self._is_part)

    def with_cells(self, where: Any, code: int | Array) -> "State":
        """Return the state with `code` at the cells that the index `where` picks."""
        cells = self._marked_cells.copy()
        cells[where] = code
        return State(cells, self._total, self._total_unread, self._is_part)

    def without_marks(self) -> "State":
        """Return what is given: the state with each mark hidden. It has the same layouts."""
        return self.with_cells(self.marks.mask, HIDDEN) if self.has_marks else self

    def with_trusted_flags(self) -> "State":
        """Return the state with every mark taken for a given mine."""
        return State(self._cells, self._total, self._total_unread, self._is_part)

    def without_flags(self) -> "State":
        """Return the state with every flag hidden again."""
        return self.with_cells(self._cells == FLAG, HIDDEN)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, State)
            and (self._total, self._total_unread) == (other._total, other._total_unread)
            and self._is_part == other._is_part
            and np.array_equal(self._marked_cells, other._marked_cells)
        )

    def __hash__(self) -> int:
        return hash((self._cells.shape, self._cells.tobytes(), self._total))

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._marked_cells, self._total, self._total_unread, self._is_part)

    def __str__(self) -> str:
        return "\n".join(text_rows(self._marked_cells, SYMBOLS))

    def __repr__(self) -> str:
        return f"<State {self.width}x{self.height}, total {self._total}>"


def valid_state(state: object) -> State:
    if not isinstance(state, State):
        raise InputError(f"expected a State, not {type(state).__name__}: see parse_state")
    return state


def refuse_a_part(state: State, question: str) -> None:
    if state.is_part:
        raise NoAnswerError(f"{question} depends on the rest of this board, which is not seen")


def known_mines(cells: Codes) -> Mask:
    """Return the cells that count as mines: flags, and shown or exploded mines."""
    return cells >= FLAG


def played_state(cells: Codes, total: int | None) -> State:
    """Return the state of a real game, in which nobody has verified the flags.

    A flag is a mark, unless it lies beside a clue that needs all its unopened neighbours.

    >>> print(played_state(np.array([[1, FLAG, HIDDEN, FLAG]], np.uint8), 2))
    1FHP
    """
    if not (flags := cells == FLAG).any():
        return State(cells, total)
    proved = dilate((cells < BLANK) & (cells == count_around(cells >= HIDDEN)))
    return State(np.where(flags & ~proved, MARK, cells), total)


def beside_clues(cells: Codes) -> Mask:
    """Return the clues and the cells that touch one."""
    return dilate(cells < BLANK)


def only_clues_in(state: State, box: Box) -> tuple[State, Box]:
    """Crop to `box` and its rim, where clues become blank, and drop the total.

    Also return where the crop lies on the board.
    """
    top, left = max(box[0].start - 1, 0), max(box[1].start - 1, 0)
    frame = np.s_[top : box[0].stop + 1, left : box[1].stop + 1]
    codes = state.marked_cells
    cropped = np.maximum(codes[frame], BLANK)
    inner = np.s_[box[0].start - top : box[0].stop - top, box[1].start - left : box[1].stop - left]
    cropped[inner] = codes[box]
    return State(cropped), frame
