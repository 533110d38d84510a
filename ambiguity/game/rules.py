"""The game itself."""

from collections.abc import Iterable, Set

import numpy as np

from ambiguity.board.cells import (
    Cell,
    CellSet,
    cell_text,
    cells_of,
    dilate,
    mask_of,
    neighbours,
    valid_cell,
)
from ambiguity.board.layout import Layout, valid_layout, view
from ambiguity.board.sizes import game_size
from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, State, check_size, played_state
from ambiguity.formats.record import Action, Move
from ambiguity.game.openings import Openings
from ambiguity.support.arrays import Mask
from ambiguity.support.chance import Chance, seed_or_fresh
from ambiguity.support.errors import InputError, one_of, whole_number
from ambiguity.support.notebook import Pictured

FIRST_CLICKS = ("opening", "safe", "unprotected")


def room_for_mines(width: int, height: int, total: int, start: Cell, first_click: str) -> Mask:
    """Return the cells that may be mined, refusing a total that does not fit them."""
    clicked = mask_of([] if first_click == "unprotected" else [start], (height, width))
    allowed = ~(dilate(clicked) if first_click == "opening" else clicked)
    if total > (room := int(allowed.sum())):
        kept = {"opening": "an opening", "safe": "a safe first click"}.get(first_click)
        beside = f" beside {kept} at {cell_text(start)}" if kept else ""
        raise InputError(f"only {room} mines fit a {width}x{height} board{beside}, not {total}")
    return allowed


class Game(Pictured):
    """A game of Minesweeper, whose mines are placed at the first click.

    `first_click` makes that click an "opening", merely "safe", or leaves it "unprotected".

    >>> game = Game.of_size("beginner", seed=1)
    >>> len(game.reveal((4, 4))) >= 9, game.status
    (True, 'playing')
    """

    def __init__(
        self,
        width: int,
        height: int,
        total: int,
        *,
        first_click: str = "opening",
        seed: int | None = None,
    ) -> None:
        check_size(width, height)
        self._size, self._total = (height, width), whole_number(total, "the total")
        self._first_click = one_of(first_click, "the first click", FIRST_CLICKS)
        room_for_mines(width, height, total, (0, 0), first_click)
        self._seed = seed_or_fresh(seed)
        self._layout: Layout | None = None
        self._openings: Openings | None = None
        self._cells = np.full(self._size, HIDDEN, dtype=np.uint8)
        self._state: State | None = None  # Kept until the next move.
        self._moves: list[Move] = []
        self._left_to_open = width * height - self._total
        self._is_lost = False

    @classmethod
    def of_size(cls, size: str, *, first_click: str = "opening", seed: int | None = None) -> "Game":
        """Start a "beginner", "intermediate", "expert" or "WIDTHxHEIGHTxMINES" game."""
        return cls(*game_size(size), first_click=first_click, seed=seed)

    @classmethod
    def from_layout(cls, layout: Layout) -> "Game":
        """Start a game on given mines, with nothing open yet."""
        game = cls(
            valid_layout(layout).width, layout.height, layout.total, first_click="unprotected"
        )
        game._place(layout)
        return game

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def layout(self) -> Layout | None:
        """The mines, once they are placed."""
        return self._layout

    @property
    def status(self) -> str:
        """The word "playing", "won" or "lost"."""
        if self._is_lost:
            return "lost"
        return "won" if self._left_to_open == 0 and self._layout is not None else "playing"

    @property
    def state(self) -> State:
        """What the player sees. A flag counts as a mine only where it can be proved."""
        if self._state is None:
            self._state = played_state(self._cells, self._total)
        return self._state

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that changed the board, in order.

        Each has an `action` ("open", "chord", "flag" or "unflag"), its `cell`, and the cells that
        it `opens` by the player's choice, without any cascade.
        """
        return tuple(self._moves)

    def reveal(self, cell: Cell) -> Set[Cell]:
        """Open a cell, unless it is flagged, and return the cells that this opens."""
        opened = np.zeros(self._size, dtype=np.bool_)
        self._click(self._playable(cell), opened)
        return CellSet(opened)

    def reveal_all(self, cells: Iterable[Cell]) -> Set[Cell]:
        """Open cells in turn until the game ends, and return all the cells that this opens.

        Those that are flagged or already open are passed over. If one is off the board, none is
        opened.
        """
        self._refuse_if_over()
        opened = np.zeros(self._size, dtype=np.bool_)
        for cell in self._valid_cells(cells):
            self._click(cell, opened)
            if self._is_lost or self._left_to_open == 0:
                break
        return CellSet(opened)

    def flag(self, cell: Cell) -> None:
        """Plant a flag on a hidden cell, or take it away. Nobody verifies it."""
        cell = self._playable(cell)
        if self._cells[cell] == HIDDEN:
            self._cells[cell] = FLAG
            self._log(Move(Action.FLAG, cell))
        elif self._cells[cell] == FLAG:
            self._cells[cell] = HIDDEN
            self._log(Move(Action.UNFLAG, cell))

    def chord(self, cell: Cell) -> Set[Cell]:
        """Open a clue's other neighbours if it touches as many flags as it says."""
        cell = self._playable(cell)
        around = neighbours(cell, self._size)
        flags = sum(self._cells.item(near) == FLAG for near in around)
        hidden = tuple(near for near in around if self._cells.item(near) == HIDDEN)
        opened = np.zeros(self._size, dtype=np.bool_)
        if hidden and self._cells.item(cell) == flags:
            self._log(Move(Action.CHORD, cell, hidden))
            for near in hidden:
                if not opened[near]:
                    self._uncover(near, opened)
        return CellSet(opened)

    def _refuse_if_over(self) -> None:
        if self.status != "playing":
            raise InputError(f"the game is {self.status}, so no move is left")

    def _playable(self, cell: Cell) -> Cell:
        self._refuse_if_over()
        return valid_cell(cell, "the cell", self._size)

    def _valid_cells(self, cells: Iterable[Cell]) -> list[Cell]:
        if isinstance(cells, CellSet) and cells.mask.shape == self._size:
            return cells_of(cells.mask)
        if not isinstance(cells, Iterable):
            raise InputError(f"the cells must be (row, column) pairs, not {cells!r}")
        return [valid_cell(cell, "the cell", self._size) for cell in cells]

    def _place(self, layout: Layout) -> None:
        self._layout = layout
        self._beneath = view(layout.mask, np.ones(self._size, dtype=np.bool_))

    def _log(self, move: Move) -> None:
        self._moves.append(move)
        self._state = None

    def _click(self, cell: Cell, opened: Mask) -> None:
        if self._cells.item(cell) != HIDDEN:
            return
        if self._layout is None:
            allowed = room_for_mines(*self._size[::-1], self._total, cell, self._first_click)
            self._place(Layout(Chance(self._seed).scatter(allowed, self._total), cell))
        self._log(Move(Action.OPEN, cell, (cell,)))
        self._uncover(cell, opened)

    def _uncover(self, cell: Cell, opened: Mask) -> None:
        """Show a hidden cell and any cascade from it, and mark what is new in `opened`."""
        code = self._beneath.item(cell)
        if code == 0:
            self._cascade(cell, opened)
            return
        self._cells[cell], opened[cell] = code, True
        if code == EXPLODED:
            self._is_lost = True
        else:
            self._left_to_open -= 1

    def _cascade(self, zero: Cell, opened: Mask) -> None:
        if self._openings is None:
            self._openings = Openings(self._beneath == EXPLODED)
        box, opening = self._openings.around(zero)
        # A cascade opens every neighbour of a zero, and so sweeps wrong flags away.
        new = opening & (self._cells[box] > BLANK)
        np.copyto(self._cells[box], self._beneath[box], where=new)
        opened[box] |= new
        self._left_to_open -= int(np.count_nonzero(new))
