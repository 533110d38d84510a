"""Layouts that show each undetermined cell both ways: a first one, and flips of it.

A flip is a set of cells whose change keeps every clue. So flips with no cell in common can be made
together, and one that adds mines is paired with others that remove as many, to keep the total.
"""

from collections.abc import Iterator

import numpy as np

from ambiguity.board.findings import UNDETERMINED, UNLESS_TOTAL, Findings
from ambiguity.board.state import HIDDEN, State, beside_clues
from ambiguity.inference.engines import settle, witness_cells
from ambiguity.inference.methods.shared import SharedState
from ambiguity.proofs.evidence_kernel import BRIEF_CELLS, END, balance_flips, find_flips
from ambiguity.proofs.partial_proof import FalseClaim
from ambiguity.sums.solver import MINICARD
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline, run_stoppable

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
        self._state, self._others, self._deadline = state, found.others, deadline
        self._near = (state.cells == HIDDEN) & beside_clues(state.cells)
        self._far = np.flatnonzero((state.cells == HIDDEN) & ~self._near)
        self.first = self._completed(found.layout)
        # The first of the far cells are mined, so a layout with more or fewer such mines flips
        # one of the two cells where those end.
        self._wanted, mined = self._near.flatten(), np.count_nonzero(self.first.flat[self._far])
        self._wanted[self._far[max(mined - 1, 0) : mined + 1]] = True
        self._partners = self._far[max(mined - _FAR_PARTNERS, 0) : mined + _FAR_PARTNERS]

    def _completed(self, layout: Mask) -> Mask:
        """Give the far cells, which touch no clue, the mines that the total leaves."""
        mines: Mask = layout & self._near
        if (left := self._state.mines_left) is not None:
            mines.flat[self._far[: left - np.count_nonzero(mines)]] = True
        return mines

    def _flips_to(self, packed: list[Array]) -> Iterator[Array]:
        """Yield the flip to each of the engine's layouts that changes a wanted cell."""
        for bits in packed:
            self._deadline.check()
            layout = np.unpackbits(bits, count=self.first.size).reshape(self.first.shape) > 0
            flip = np.flatnonzero(self._completed(layout) != self.first)
            if self._wanted[flip].any():
                self._wanted[flip] = False
                yield np.append(flip, END)

    def _by_repairs(self, stop: Array) -> Array:
        """Return the repair search's flips, with partners. A far cell is a flip by itself."""
        singles = np.column_stack([self._partners, np.full_like(self._partners, END)])
        flips = np.append(singles, find_flips(self._state.cells, self.first, self._wanted, stop))
        starts = np.append(0, np.flatnonzero(flips == END) + 1)
        # The last entry is for END.
        gain = np.append(np.where(self.first, -1, 1) * (self._state.total is not None), 0)
        gains = np.add.reduceat(gain[flips], starts[:-1])
        order = np.lexsort([np.diff(starts), np.abs(gains)])
        adding, removing = order[gains[order] > 0], order[gains[order] < 0]
        return balance_flips(flips, starts, gains, adding, removing, self._wanted)

    def _by_the_engine(self) -> Iterator[Array]:
        findings = Findings.nothing_yet(self._state)
        status = findings.status.ravel()
        status[status != 0] = UNDETERMINED
        status[self._wanted] = UNLESS_TOTAL
        status[self._far] = status[self._far].max(initial=0)  # The engine judges them as one.
        shared = SharedState(self._state, findings, MINICARD, self._deadline, layout_only=False)
        shared.witness(self.first)
        for _ in witness_cells(shared):
            yield from self._flips_to(findings.others)
            findings.others.clear()  # The engine keeps only so many.
        yield from self._flips_to(findings.others)

    def flips(self) -> Array:
        """Return the cells of each flip, by their index in reading order, and then END."""
        flips, brief = list(self._flips_to(self._others)), self.first.size <= BRIEF_CELLS
        flips.append(run_stoppable(self._by_repairs, self._deadline, brief=brief))
        if self._wanted.any():
            flips += self._by_the_engine()
        if self._wanted.any():
            raise FalseClaim
        return np.concatenate(flips)
