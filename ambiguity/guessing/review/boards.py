"""Work back from a lost board to the position before its last move."""

import numpy as np

from ambiguity.board.cells import Cell, cell_text, cells_of, count_around, valid_cell
from ambiguity.board.state import (
    BLANK,
    EXPLODED,
    FLAG,
    HIDDEN,
    SHOWN_MINE,
    State,
    beside_clues,
    known_mines,
)
from ambiguity.formats.reading import with_game_total
from ambiguity.support.errors import InputError, Remedy

_NAME_IT = Remedy("name the fatal click", "cell", "R,C")


def with_its_total(board: State) -> State:
    """Return a board that came without a total, with that total marked as unread.

    A game that shows its mines once it is lost gives the total away. They are counted if they
    explain every clue, and no flag lies where the clues cannot check it.
    """
    cells, mines = board.cells, known_mines(board.cells)
    shows_its_mines = board.total_unread and (cells == SHOWN_MINE).any()
    fits = (cells == count_around(mines))[cells < BLANK].all()
    if shows_its_mines and fits and beside_clues(cells)[cells == FLAG].all():
        return board.with_total(int(np.count_nonzero(mines)))
    return with_game_total(board, None)


def with_fatal_click(board: State, cell: Cell) -> State:
    """Return the board with `cell` as its only exploded mine."""
    cell = valid_cell(cell, "the fatal click", board.cells.shape)
    if board.cells[cell] < HIDDEN:
        raise InputError(f"the fatal click {cell_text(cell)} is an open cell, and no mine")
    exploded = board.cells == EXPLODED
    if exploded.any() and not exploded[cell]:
        raise InputError(f"the fatal click {cell_text(cell)} is not a mine that has exploded")
    return board.with_cells(exploded, SHOWN_MINE).with_cells(cell, EXPLODED)


def fatal_cells(board: State) -> tuple[Cell, ...]:
    """Return the mines that the last move opened, on a board that is not won."""
    exploded = board.cells == EXPLODED
    cells = tuple(cells_of(exploded))
    if not cells and (board.cells == SHOWN_MINE).any():
        raise InputError("the board shows mines, but not which one exploded", remedies=[_NAME_IT])
    # Only a chord opens several mines at once, and they all touch its clue.
    if len(cells) > 1 and not (count_around(exploded)[board.cells < BLANK] == len(cells)).any():
        raise InputError(
            f"the board shows {len(cells):,} exploded mines, which no one move could open",
            remedies=[_NAME_IT],
        )
    return cells
