"""The moves of a recorded game, and the states that they lead through."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, count_around, neighbours
from ambiguity.board.layout import Layout, view
from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, State, check_size, played_state
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.errors import InputError

MAX_MOVES = 100_000
MAX_CELLS = 512 * 512

_NEVER = MAX_MOVES + 1


class Action(StrEnum):
    OPEN = "open"
    CHORD = "chord"  # Opens the hidden neighbours of a clue.
    FLAG = "flag"
    UNFLAG = "unflag"


class Move(NamedTuple):
    """A click that changed the board."""

    action: Action
    cell: Cell
    opens: tuple[Cell, ...] = ()  # The cells that the player chose to open, without any cascade.


class Recorder:
    """A game in progress, which notes each move.

    A cascade passes over flags, as in the recorded games, unless it `sweeps_flags` away.
    """

    def __init__(self, mines: Mask, sweeps_flags: bool = False) -> None:
        check_size(mines.shape[1], mines.shape[0], MAX_CELLS)
        self.mines = mines
        self.cells = np.full(mines.shape, HIDDEN, dtype=np.uint8)
        self.moves: list[Move] = []
        self.opened_by = np.full(mines.shape, _NEVER)  # The number of the move, from 1.
        self._openable = (HIDDEN, FLAG) if sweeps_flags else (HIDDEN,)
        self._clues = count_around(mines)
        self._left_to_open = int(np.count_nonzero(~mines))
        self.is_lost = False

    @property
    def is_over(self) -> bool:
        return self.is_lost or self._left_to_open == 0

    def _around(self, cell: Cell, code: int) -> list[Cell]:
        return [other for other in neighbours(cell, self.mines.shape) if self.cells[other] == code]

    def _uncover(self, cells: Sequence[Cell]) -> None:
        waiting = list(cells)
        while waiting:
            cell = waiting.pop()
            if self.cells[cell] not in self._openable:
                continue
            self.opened_by[cell] = len(self.moves)
            if self.mines[cell]:
                self.cells[cell], self.is_lost = EXPLODED, True
                continue
            self.cells[cell] = self._clues[cell]
            self._left_to_open -= 1
            if self._clues[cell] == 0:
                waiting += neighbours(cell, self.mines.shape)

    def play(self, move: Move) -> None:
        if len(self.moves) == MAX_MOVES:
            raise InputError(f"the game is beyond the limit of {MAX_MOVES:,} moves")
        self.moves.append(move)
        if move.action is Action.FLAG:
            self.cells[move.cell] = FLAG
        elif move.action is Action.UNFLAG:
            self.cells[move.cell] = HIDDEN
        self._uncover(move.opens)

    def open(self, *cells: Cell) -> None:
        if hidden := tuple(cell for cell in cells if self.cells[cell] == HIDDEN):
            self.play(Move(Action.OPEN, hidden[0], hidden))

    def chord(self, cell: Cell) -> None:
        """Open the hidden neighbours of a clue that has as many flags around it."""
        hidden = self._around(cell, HIDDEN)
        if hidden and self.is_clue(cell) and self.cells[cell] == len(self._around(cell, FLAG)):
            self.play(Move(Action.CHORD, cell, tuple(hidden)))

    def toggle_flag(self, cell: Cell) -> None:
        if self.cells[cell] == HIDDEN:
            self.play(Move(Action.FLAG, cell))
        elif self.cells[cell] == FLAG:
            self.play(Move(Action.UNFLAG, cell))

    def is_clue(self, cell: Cell) -> bool:
        return bool(self.cells[cell] < BLANK)

    def record(self, start: Cell | None = None) -> "Record":
        """Return the game so far. It starts at the first cell opened, or else at `start`."""
        first = next((move.opens[0] for move in self.moves if move.opens), start)
        return Record(Layout(self.mines, first), tuple(self.moves))


@dataclass(frozen=True)
class Record:
    layout: Layout
    moves: tuple[Move, ...]
    sweeps_flags: bool = False

    @cached_property
    def _opened_by(self) -> Array:
        game = Recorder(self.layout.mask, self.sweeps_flags)
        for move in self.moves:
            game.play(move)
        return game.opened_by

    def first_moves(self, count: int) -> tuple[Move, ...]:
        if count > len(self.moves):
            raise InputError(f"the game has only {len(self.moves):,} move(s), not {count:,}")
        return self.moves[:count]

    def state_after(self, count: int) -> State:
        """Return the state after that many moves. The game is played only once for all of them."""
        moves = self.first_moves(count)
        cells = view(self.layout.mask, self._opened_by <= count)
        last_marks = {move.cell: move.action for move in moves if not move.opens}
        for cell, action in last_marks.items():
            if action is Action.FLAG and cells[cell] == HIDDEN:
                cells[cell] = FLAG
        return played_state(cells, self.layout.total)

    def states(self) -> Iterator[State]:
        """Yield the state before each move, and then the last."""
        return map(self.state_after, range(len(self.moves) + 1))
