"""The rules of a move, the record of a game, and the states that it leads through."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Box, Cell, Codes, boxed_groups, dilate, neighbours
from ambiguity.board.layout import Layout, view
from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, State, played_state
from ambiguity.formats.text import counted
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.errors import InputError

# The limits for a game in a file.
MAX_MOVES = 100_000
MAX_CELLS = 512 * 512


class Action(StrEnum):
    OPEN = "open"
    CHORD = "chord"  # Opens the hidden neighbours of a clue.
    FLAG = "flag"
    UNFLAG = "unflag"


class PlayedMove(NamedTuple):
    """A click that changed the board."""

    action: Action
    cell: Cell
    opens: tuple[Cell, ...] = ()  # The cells that the player chose to open, without any cascade.


class Recorder:
    """A game in progress, which applies the rules and notes each move that changes the board.

    A flag stops a cascade, as in the Windows game, unless a cascade `sweeps_flags` away.
    """

    def __init__(self, mines: Mask, sweeps_flags: bool = False) -> None:
        self.cells: Codes = np.full(mines.shape, HIDDEN, dtype=np.uint8)
        self.moves: list[PlayedMove] = []
        self.status = "playing"  # Until it is "won" or "lost".
        # For each cell, the number of the move that opened it, from 1. A caller may put a blank
        # mask here instead, to learn which cells its next moves open.
        self.opened_by: Array = np.zeros(mines.shape, dtype=np.int32)
        self._sweeps_flags = sweeps_flags
        self._openings: tuple[Array, list[Box]] | None = None
        self.lay(mines)

    def lay(self, mines: Mask) -> None:
        """Place the mines. They may be placed again until the first cell is opened."""
        self.mines, self._beneath = mines, view(mines, np.ones_like(mines))
        self._left_to_open = mines.size - int(np.count_nonzero(mines))

    def open(self, *cells: Cell) -> None:
        if hidden := tuple(cell for cell in cells if self.cells.item(cell) == HIDDEN):
            self.play(PlayedMove(Action.OPEN, hidden[0], hidden))

    def chord(self, cell: Cell) -> None:
        """Open the hidden neighbours of a clue that has as many flags around it."""
        around = neighbours(cell, self.mines.shape)
        hidden = tuple(near for near in around if self.cells.item(near) == HIDDEN)
        if hidden and self.cells.item(cell) == sum(self.cells.item(n) == FLAG for n in around):
            self.play(PlayedMove(Action.CHORD, cell, hidden))

    def toggle_flag(self, cell: Cell) -> None:
        if (code := self.cells.item(cell)) in (HIDDEN, FLAG):
            self.cells[cell] = FLAG if code == HIDDEN else HIDDEN
            self.moves.append(PlayedMove(Action.FLAG if code == HIDDEN else Action.UNFLAG, cell))

    def play(self, move: PlayedMove) -> None:
        """Open the cells that `move` chooses, and any cascade from them."""
        self.moves.append(move)
        waiting = list(move.opens)
        while waiting:
            cell = waiting.pop()
            if self.cells.item(cell) != HIDDEN:
                continue
            code = self._beneath.item(cell)
            if code == 0 and self._sweeps_flags:
                self._sweep(cell)
                continue
            self.cells[cell], self.opened_by[cell] = code, len(self.moves)
            self._left_to_open -= 1
            if code == 0:
                waiting += neighbours(cell, self.mines.shape)
            elif code == EXPLODED:
                self.status = "lost"
        if self._left_to_open == 0 and self.status == "playing":
            self.status = "won"

    def record(self, start: Cell | None = None) -> "Record":
        """Return the game so far. It starts at the first cell opened, or else at `start`."""
        first = next((move.opens[0] for move in self.moves if move.opens), start)
        return Record(Layout(self.mines, first), tuple(self.moves), self._sweeps_flags)

    def _sweep(self, zero: Cell) -> None:
        """Open the whole opening of `zero` at once, since nothing stops this cascade."""
        numbers, boxes = self._openings = self._openings or boxed_groups(self._beneath == 0)
        number = numbers.item(zero)
        rows, columns = boxes[number - 1]
        box = np.s_[
            max(rows.start - 1, 0) : rows.stop + 1, max(columns.start - 1, 0) : columns.stop + 1
        ]
        new = dilate(numbers[box] == number) & (self.cells[box] > BLANK)
        np.copyto(self.cells[box], self._beneath[box], where=new)
        self.opened_by[box][new] = len(self.moves)
        self._left_to_open -= int(np.count_nonzero(new))


def check_length(game: Recorder) -> None:
    """Refuse a game in a file, once it has too many moves."""
    if len(game.moves) > MAX_MOVES:
        raise InputError(f"the game is beyond the limit of {MAX_MOVES:,} moves")


@dataclass(frozen=True)
class Record:
    layout: Layout
    moves: tuple[PlayedMove, ...]
    sweeps_flags: bool = False

    @cached_property
    def opened_by(self) -> Array:
        """For each cell, the number of the move that opened it, from 1; or else 0."""
        game = Recorder(self.layout.mask, self.sweeps_flags)
        for move in self.moves:
            if move.opens:
                game.play(move)
            else:
                game.toggle_flag(move.cell)
        return game.opened_by

    @cached_property
    def _toggles(self) -> Array:
        """The number, row and column of each move that set or cleared a flag."""
        toggles = [(n, *move.cell) for n, move in enumerate(self.moves, start=1) if not move.opens]
        return np.array(toggles, np.intp).reshape(-1, 3).T

    def first_moves(self, count: int) -> tuple[PlayedMove, ...]:
        self._check_count(count)
        return self.moves[:count]

    def _check_count(self, count: int) -> None:
        if count > len(self.moves):
            raise InputError(f"the game has only {counted(len(self.moves), 'move')}, not {count:,}")

    def state_after(self, count: int) -> State:
        """Return the state after that many moves. The game is played only once for all counts."""
        self._check_count(count)
        cells = view(self.layout.mask, (self.opened_by > 0) & (self.opened_by <= count))
        _, rows, columns = self._toggles[:, : self._toggles[0].searchsorted(count, "right")]
        toggled = np.bincount(rows * self.layout.width + columns, minlength=cells.size)
        cells[(toggled.reshape(cells.shape) & 1 == 1) & (cells == HIDDEN)] = FLAG
        return played_state(cells, self.layout.total)
