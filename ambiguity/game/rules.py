"""A game for a program to play. The rules of a move are those of `Recorder`."""

from collections.abc import Iterable, Set
from typing import Literal, get_args

import numpy as np

from ambiguity.board.cells import Cell, CellSet, cell_text, cells_of, dilate, mask_of, valid_cell
from ambiguity.board.layout import Layout, game_size, valid_layout
from ambiguity.board.state import HIDDEN, State, check_size, played_state
from ambiguity.formats.record import Action, PlayedMove, Recorder
from ambiguity.support.arrays import Mask
from ambiguity.support.chance import Chance, seed_or_fresh
from ambiguity.support.errors import InputError, one_of, whole_number
from ambiguity.support.notebook import Pictured

FirstClick = Literal["opening", "safe", "unprotected"]
FIRST_CLICKS: tuple[FirstClick, ...] = get_args(FirstClick)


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
        first_click: FirstClick = "opening",
        seed: int | None = None,
    ) -> None:
        check_size(width, height)
        self._size, self._total = (height, width), whole_number(total, "the total")
        self._first_click = one_of(first_click, "the first click", FIRST_CLICKS)
        room_for_mines(width, height, total, (0, 0), first_click)
        self._seed = seed_or_fresh(seed)
        self._layout: Layout | None = None
        self._play = Recorder(np.zeros(self._size, dtype=np.bool_), sweeps_flags=True)
        self._state: State | None = None  # Kept until the next move.

    @classmethod
    def of_size(
        cls, size: str, *, first_click: FirstClick = "opening", seed: int | None = None
    ) -> "Game":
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
        return self._play.status

    @property
    def state(self) -> State:
        """What the player sees. A flag counts as a mine only where it can be proved."""
        if self._state is None:
            self._state = played_state(self._play.cells, self._total)
        return self._state

    @property
    def moves(self) -> tuple[PlayedMove, ...]:
        """The moves that changed the board, in order.

        Each has an `action` ("open", "chord", "flag" or "unflag"), its `cell`, and the cells that
        it `opens` by the player's choice, without any cascade.
        """
        return tuple(self._play.moves)

    def reveal(self, cell: Cell) -> Set[Cell]:
        """Open a cell, unless it is flagged, and return the cells that this opens."""
        opened = self._watch()
        self._click(self._playable(cell))
        return CellSet(opened)

    def reveal_all(self, cells: Iterable[Cell]) -> Set[Cell]:
        """Open cells in turn until the game ends, and return all the cells that this opens.

        Those that are flagged or already open are passed over. If one is off the board, none is
        opened.
        """
        self._begin_move()
        opened = self._watch()
        for cell in self._valid_cells(cells):
            self._click(cell)
            if self._play.status != "playing":
                break
        return CellSet(opened)

    def flag(self, cell: Cell) -> None:
        """Plant a flag on a hidden cell, or take it away. Nobody verifies it."""
        self._play.toggle_flag(self._playable(cell))

    def chord(self, cell: Cell) -> Set[Cell]:
        """Open a clue's other neighbours if it touches as many flags as it says."""
        opened = self._watch()
        self._play.chord(self._playable(cell))
        return CellSet(opened)

    def _begin_move(self) -> None:
        if self._play.status != "playing":
            raise InputError(f"the game is {self.status}, so no move is left")
        self._state = None

    def _playable(self, cell: Cell) -> Cell:
        self._begin_move()
        return valid_cell(cell, "the cell", self._size)

    def _valid_cells(self, cells: Iterable[Cell]) -> list[Cell]:
        if isinstance(cells, CellSet) and cells.mask.shape == self._size:
            return cells_of(cells.mask)
        if not isinstance(cells, Iterable):
            raise InputError(f"the cells must be (row, column) pairs, not {cells!r}")
        return [valid_cell(cell, "the cell", self._size) for cell in cells]

    def _place(self, layout: Layout) -> None:
        self._layout = layout
        self._play.lay(layout.mask)

    def _click(self, cell: Cell) -> None:
        if self._play.cells.item(cell) != HIDDEN:
            return
        if self._layout is None:
            allowed = room_for_mines(*self._size[::-1], self._total, cell, self._first_click)
            self._place(Layout(Chance(self._seed).scatter(allowed, self._total), cell))
        self._play.play(PlayedMove(Action.OPEN, cell, (cell,)))

    def _watch(self) -> Mask:
        """Return a blank mask, in which the coming move sets the cells that it opens."""
        self._play.opened_by = opened = np.zeros(self._size, dtype=np.bool_)
        return opened
