"""Layouts that show each undetermined cell both ways: a first one, and flips of it.

A flip is a set of cells whose change keeps every clue. So flips with no cell in common can be made
together, and one that adds mines is paired with others that remove as many, to keep the total.
"""

from itertools import product

import numpy as np

from ambiguity.board.findings import UNDETERMINED, UNLESS_TOTAL, Findings
from ambiguity.board.state import HIDDEN, State, beside_clues, mines_left
from ambiguity.board.symmetries import Symmetry
from ambiguity.inference.engines import settle, witness_cells
from ambiguity.inference.methods.shared import SharedState
from ambiguity.proofs.evidence_kernel import BRIEF_CELLS, END, balance_flips, find_flips
from ambiguity.proofs.partial_proof import FalseClaim
from ambiguity.sums.solver import MINICARD
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.stoppable import run_stoppable

_FAR_PARTNERS = 1000


class Witnesses:
    """The layouts of a state whose hidden cells are all undetermined.

    Those that the engine has `found` on its way to the verdict are not looked for again.
    """

    def __init__(self, state: State, found: Findings | None, deadline: Deadline) -> None:
        if found is None or found.layout is None:
            found = settle(state, deadline, layout_only=True)
        if not found.consistent or found.layout is None:
            raise FalseClaim
        self._state, self._found, self._deadline = state, found, deadline
        self._is_small = state.cells.size <= BRIEF_CELLS
        self._near = (state.cells == HIDDEN) & beside_clues(state.cells)
        self._far = np.flatnonzero((state.cells == HIDDEN) & ~self._near)
        self.first = self._completed(found.layout)
        # The last entry is for END.
        self._gain = np.append(np.where(self.first, -1, 1) * (state.total is not None), 0)
        self._offered = np.zeros(0, np.int64)
        self._kept: list[Array] = []
        # A cell that touches no clue is a flip by itself. The first of them are mined, so a layout
        # with more or fewer flips one of the two cells where those end.
        self._wanted, mined = self._near.flatten(), np.count_nonzero(self.first.flat[self._far])
        self._wanted[self._far[max(mined - 1, 0) : mined + 1]] = True
        singles = self._far[max(mined - _FAR_PARTNERS, 0) : mined + _FAR_PARTNERS]
        self._offer(np.column_stack([singles, np.full_like(singles, END)]).ravel())

    def _completed(self, layout: Mask) -> Mask:
        """Give the cells that touch no clue the mines that the total leaves."""
        mines: Mask = layout & self._near
        if (left := mines_left(self._state)) is not None:
            mines.flat[self._far[: left - np.count_nonzero(mines)]] = True
        return mines

    def _offer(self, more: Array) -> None:
        """Keep each flip so far that has a wanted cell, if others can make up for its gain."""
        self._offered = flips = np.append(self._offered, more)
        starts = np.append(0, np.flatnonzero(flips == END) + 1)
        gains = np.add.reduceat(self._gain[flips], starts[:-1])
        order = np.lexsort([np.diff(starts), np.abs(gains)])
        adding, removing = order[gains[order] > 0], order[gains[order] < 0]
        self._kept.append(
            run_stoppable(
                lambda _: balance_flips(flips, starts, gains, adding, removing, self._wanted),
                self._deadline,
                brief=self._is_small,
            )
        )

    def _take(self, packed: list[Array]) -> None:
        """Keep those of the engine's layouts that flip a wanted cell."""
        for bits in packed:
            self._deadline.check()
            layout = np.unpackbits(bits, count=self.first.size).reshape(self.first.shape) > 0
            flip = np.flatnonzero(self._completed(layout) != self.first)
            if self._wanted[flip].any():
                self._wanted[flip] = False
                self._kept.append(np.append(flip, END))

    def _by_repairs(self, start: Mask, turn: Symmetry) -> None:
        """The search goes in reading order, so each `turn` of the board gives other flips."""
        wanted = self._wanted.reshape(start.shape)
        grids = [turn.of_grid(g).copy() for g in (self._state.cells, self.first, start, wanted)]
        flips = run_stoppable(
            lambda stop: find_flips(*grids, stop), self._deadline, brief=self._is_small
        )
        unturned = turn.of_grid(np.arange(start.size).reshape(start.shape))
        self._offer(np.append(unturned, END)[flips])

    def _by_the_engine(self) -> None:
        findings = Findings.nothing_yet(self._state)
        status = findings.status.ravel()
        status[status != 0] = UNDETERMINED
        status[self._wanted] = UNLESS_TOTAL
        status[self._far] = status[self._far].max(initial=0)
        shared = SharedState(self._state, findings, MINICARD, self._deadline, layout_only=False)
        shared.witness(self.first)
        for _ in witness_cells(shared):
            self._take(findings.others)
            findings.others.clear()  # The engine keeps only so many.
        self._take(findings.others)
        if self._wanted.any():
            raise FalseClaim

    def find_flips(self) -> Array:
        """Return the cells of each flip, by their index in reading order, and then END."""
        self._take(self._found.others)
        # Under a tight total, only the layout with the most mines to spare has room for flips.
        roomiest = [] if self._found.roomiest is None else [self._found.roomiest & self._near]
        for turn, start in product(Symmetry, [self.first, *roomiest]):
            if self._wanted.any():
                self._by_repairs(start, turn)
        if self._wanted.any():
            self._by_the_engine()
        return np.concatenate(self._kept)
