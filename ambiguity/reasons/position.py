"""A state that changes cell by cell, and what each of its clues still needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import STEPS, Cell, Codes, cells_of, count_around, index_of
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, known_mines

THE_TOTAL = (-1, -1)
"""Stands for the total where a clue is expected. It touches every cell."""


class Need(NamedTuple):
    """A clue needs exactly `mines` more mines, among its unsettled `cells`."""

    clue: Cell
    cells: frozenset[Cell]
    mines: int
    known: tuple[Cell, ...] = ()
    """The mines that it has already. The total does not list its own."""


class Position:
    """A state without marks. A clue's need is worked out only when it is asked for."""

    def __init__(self, state: State) -> None:
        # Bytes with a blank rim, since Python reads them far faster than it reads an array.
        self._stride = state.width + 2
        self._around = [(down, right, down * self._stride + right) for down, right in STEPS]
        self._bytes = bytearray([BLANK]) * ((state.height + 2) * self._stride)
        padded = np.frombuffer(self._bytes, np.uint8).reshape(-1, self._stride)
        self.cells: Codes = padded[1:-1, 1:-1]
        self.cells[:], self.total = state.cells, state.total
        # How many known mines, and how many unsettled cells, touch each cell.
        self._mines = bytearray(count_around(known_mines(padded)))
        self._room = bytearray(count_around(padded == HIDDEN))
        self._needs: dict[Cell, Need] = {}

    @property
    def state(self) -> State:
        return State(self.cells, self.total)

    def clues_beside(self, cell: Cell) -> list[Cell]:
        (row, column), codes = cell, self._bytes
        at = (row + 1) * self._stride + column + 1
        return [
            (row + r, column + c) for r, c, offset in self._around if codes[at + offset] < BLANK
        ]

    def need_of(self, clue: Cell) -> Need:
        if clue in self._needs:
            return self._needs[clue]
        if clue == THE_TOTAL:
            unsettled = frozenset(cells_of(self.cells == HIDDEN))
            return Need(clue, unsettled, self.state.mines_left or 0)
        (row, column), codes, hidden, known = clue, self._bytes, [], []
        at = (row + 1) * self._stride + column + 1
        for down, right, offset in self._around:
            if (code := codes[at + offset]) == HIDDEN:
                hidden.append((row + down, column + right))
            elif code > HIDDEN:
                known.append((row + down, column + right))
        self._needs[clue] = Need(clue, frozenset(hidden), codes[at] - len(known), tuple(known))
        return self._needs[clue]

    def overlapping(self, need: Need) -> list[Need]:
        """Return the needs of the other clues that share a cell with this one."""
        clues = {clue for cell in need.cells for clue in self.clues_beside(cell)}
        return [self.need_of(clue) for clue in sorted(clues) if clue != need.clue]

    def settles_alone(self, clue: Cell) -> bool | None:
        """Return whether a clue makes its unsettled cells mines, or None if it settles none."""
        at = (clue[0] + 1) * self._stride + clue[1] + 1
        lacking, room = self._bytes[at] - self._mines[at], self._room[at]
        return lacking > 0 if room and lacking in (0, room) else None

    def put(self, cell: Cell, code: int) -> list[Cell]:
        """Give an unsettled cell its code, and return the clues whose needs change."""
        (row, column), changed = cell, [cell] if code < BLANK else []
        at = (row + 1) * self._stride + column + 1
        self._bytes[at] = code
        for down, right, offset in self._around:
            self._room[at + offset] -= 1
            self._mines[at + offset] += code == FLAG
            if self._bytes[at + offset] < BLANK:
                changed.append(clue := (row + down, column + right))
                self._needs.pop(clue, None)
        return changed


def denial(needs: Sequence[Need], cell: Cell, mined: bool) -> State:
    """Return a state that says only what `needs` do, and that `cell` has the opposite value."""
    clues = [need for need in needs if need.clue != THE_TOTAL]
    hidden = index_of(frozenset().union(*(need.cells for need in needs)))
    height, width = (int(lines.max()) + 2 for lines in hidden)
    cells = np.full((height, width), BLANK, np.uint8)
    cells[hidden], cells[cell] = HIDDEN, BLANK if mined else FLAG
    cells[index_of(need.clue for need in clues)] = [need.mines for need in clues]
    return State(cells, next((need.mines for need in needs if need.clue == THE_TOTAL), None))
