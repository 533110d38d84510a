"""Prove the ordinary moves of a game safe from the cells near them, whatever the board's size."""

import numpy as np

from ambiguity.board.cells import Cell, box_around, cells_of, moved, neighbours
from ambiguity.board.findings import CERTAIN_MINE, SAFE
from ambiguity.board.layout import view
from ambiguity.board.state import State, only_clues_in
from ambiguity.formats.record import Record
from ambiguity.inference.engines import Engine, settle_easy_cells
from ambiguity.support.deadline import NEVER

_WINDOW_RADII = (4, 12)


class NearbyLogic:
    """What is proved stays so as more is opened. The moves must therefore be asked in order."""

    def __init__(self, record: Record) -> None:
        self._mines, self._opened_by = record.layout.mask, record.opened_by
        self._settled: set[Cell] = set()
        self._move = 0

    def proves_safe(self, cell: Cell, move: int) -> bool:
        """Say whether nearby clues settle an empty `cell` before a move. False proves nothing."""
        self._move = move
        if cell in self._settled or self._is_cleared(cell):
            return True
        for radius in _WINDOW_RADII:
            if cell not in self._settled:
                self._settle_window(cell, radius)
        return cell in self._settled

    def _is_open(self, cell: Cell) -> bool:
        return bool(0 < self._opened_by.item(cell) < self._move)

    def _clue_neighbourhoods(self, cell: Cell) -> list[list[Cell]]:
        size = self._mines.shape
        return [neighbours(clue, size) for clue in neighbours(cell, size) if self._is_open(clue)]

    def _is_cleared(self, empty: Cell) -> bool:
        """Say whether a clue beside it has only mines that are certain."""
        for around in self._clue_neighbourhoods(empty):
            if all(self._is_certain(cell) for cell in around if self._mines.item(cell)):
                self._settled.update(around)
                return True
        return False

    def _is_certain(self, mine: Cell) -> bool:
        """Say whether it is settled already, or a clue beside it has no undecided empty cell."""
        return mine in self._settled or any(
            all(self._mines.item(c) or self._is_open(c) or c in self._settled for c in around)
            for around in self._clue_neighbourhoods(mine)
        )

    def _settle_window(self, centre: Cell, radius: int) -> None:
        # Clues on the rim of the crop would miss some of their mines, so they are left out.
        size = self._mines.shape
        crop = box_around([centre], radius + 1, size)
        rows, columns = box_around([centre], radius, size)
        top, left, opened_by = crop[0].start, crop[1].start, self._opened_by[crop]
        seen = State(view(self._mines[crop], (opened_by > 0) & (opened_by < self._move)))
        inner = np.s_[
            rows.start - top : rows.stop - top, columns.start - left : columns.stop - left
        ]
        status = settle_easy_cells(only_clues_in(seen, inner)[0], NEVER, Engine.AUTO).status
        self._settled.update(
            moved(cells_of((status == SAFE) | (status == CERTAIN_MINE)), top, left)
        )
