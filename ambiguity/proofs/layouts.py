"""Layouts that show each undetermined cell both ways: a first one, and flips of it.

A flip is a set of cells whose change keeps every clue. So flips with no cell in common can be made
together, and one that adds mines is paired with others that remove as many, to keep the total.
"""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from ambiguity.board.components import linked_groups
from ambiguity.board.findings import Findings
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, beside_clues, mines_left, with_cells
from ambiguity.inference.engines import Engine, settle_into
from ambiguity.proofs.partial_proof import FalseClaim
from ambiguity.sums.backbone import SumsSolver
from ambiguity.sums.solver import MINICARD
from ambiguity.sums.system import Sums, sums_of
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.stoppable import run_stoppable

Flip = list[int]
"""Cells, by their index in reading order."""

_PATIENCE = (3, 4, 5, 7)
_ASSUMPTIONS, _ASSUMPTIONS_FOR_A_CELL = 500_000, 100
_WORTH_A_REPEAT = 20  # Cells that a call flipped before its allowance ran out.
_BRIEF_CELLS = 2500
_FEW_CELLS = 10  # For so few, setting up a solver is dearer than asking the engine each time.
_CONFLICTS, _PROGRAM_WORK, _FAILURES = 2000, 1e7, 20
_DETOURS = 20


def _layout_of(state: State, hint: Mask | None, deadline: Deadline) -> Mask:
    """Return the hidden mines of a layout that fits, and is like the `hint` where it can be."""
    findings = Findings.nothing_yet(state)
    settle_into(findings, state, deadline, Engine.AUTO, layout_only=True, hint=hint)
    if not findings.consistent or findings.layout is None:
        raise FalseClaim
    mines = findings.layout.copy()
    if (left := mines_left(state)) is not None:
        far = np.flatnonzero((state.cells == HIDDEN) & ~beside_clues(state.cells))
        if hint is not None:
            far = far[np.argsort(~hint.flat[far], kind="stable")]
        mines.flat[far[: left - np.count_nonzero(mines)]] = True
    return mines


class Witnesses:
    """The layouts of a state whose hidden cells are all undetermined."""

    def __init__(self, state: State, deadline: Deadline) -> None:
        self._state, self._deadline = state, deadline
        self.first = _layout_of(state, None, deadline)
        self.flips: list[Flip] = []
        gains = np.where(self.first, -1, 1) * (state.total is not None)
        self._gain: list[int] = gains.ravel().tolist()
        hidden = state.cells == HIDDEN
        self._near = hidden & beside_clues(state.cells)
        self._unflipped = self._near.copy()  # The repair search has no flip for these.
        far = hidden & ~self._near
        self._wanted = {*np.flatnonzero(self._near).tolist(), *np.flatnonzero(far)[:1].tolist()}
        # The flips that add mines and those that remove some, each with its gain.
        self._unpaired: dict[bool, list[tuple[int, Flip]]] = {True: [], False: []}
        # A cell that touches no clue is a flip by itself. No flip needs more of them than this.
        enough = int(np.count_nonzero(self._near)) + 1
        for alike in (far & self.first, far & ~self.first):
            self._offer([cell] for cell in np.flatnonzero(alike)[:enough].tolist())

    def _keep(self, flip: Flip) -> None:
        if not self._wanted.isdisjoint(flip):
            self._wanted.difference_update(flip)
            self.flips.append(flip)

    def _pair(self, gain: int, flip: Flip) -> None:
        """Keep `flip`, if others can make up for the mines that it gains."""
        cells, others = set(flip), {adds: iter(some) for adds, some in self._unpaired.items()}
        for _ in range(abs(gain) + _DETOURS):
            if gain == 0:
                self._keep(sorted(cells))
                return
            if (
                other := next((o for o in others[gain < 0] if cells.isdisjoint(o[1])), None)
            ) is None:
                return
            gain += other[0]
            cells.update(other[1])

    def _gain_of(self, flip: Flip) -> int:
        return sum(map(self._gain.__getitem__, flip))

    def _offer(self, flips: Iterable[Flip]) -> None:
        for flip in flips:
            if gain := self._gain_of(flip):
                self._unpaired[gain > 0].append((gain, flip))
            else:
                self._keep(flip)

    def _pair_all(self) -> None:
        for some in self._unpaired.values():
            some.sort(key=lambda entry: (abs(entry[0]), len(entry[1])))
        for gain, flip in self._unpaired[True] + self._unpaired[False]:
            if not self._wanted.isdisjoint(flip):
                self._deadline.check()
                self._pair(gain, flip)

    def _take(self, layout: Mask, cell: int) -> None:
        """Use a `layout` of the clues that flips `cell`, in as small pieces as will do."""
        changed, width = layout != self.first, self._state.width
        groups = linked_groups(changed, self._state.cells < BLANK)
        pieces = [sorted(row * width + column for row, column in group) for group in groups]
        self._offer(piece for piece in pieces if not self._wanted.isdisjoint(piece))
        own = next(piece for piece in pieces if cell in piece)
        gain = self._gain_of(own)
        helping = [piece for piece in pieces if self._gain_of(piece) * gain < 0]
        self._offer(helping[: _DETOURS if cell in self._wanted else 0])
        for flip in (own, sum(helping, own), np.flatnonzero(changed).tolist()):
            if cell in self._wanted:
                self._pair(self._gain_of(flip), flip)

    def _by_repairs(self) -> None:
        unflipped, codes = self._unflipped, self._state.cells

        def work(stop: Array) -> tuple[Array, Array]:
            from ambiguity.proofs.flips_kernel import find_flips

            allowance = _ASSUMPTIONS + _ASSUMPTIONS_FOR_A_CELL * left
            return find_flips(codes, self.first, unflipped, patience, allowance, stop)

        for patience in _PATIENCE:  # noqa: B007
            before = math.inf
            while 0 < (left := int(np.count_nonzero(unflipped))) < before - _WORTH_A_REPEAT:
                before = left
                cells, ends = run_stoppable(work, self._deadline, brief=codes.size <= _BRIEF_CELLS)
                listed = cells.tolist()
                self._offer(listed[begin:end] for begin, end in pairwise([0, *ends.tolist()]))
        self._pair_all()

    def _goals(self, system: Sums, among: Mask) -> Iterable[tuple[int, int]]:
        """Yield each cell `among` some while it is wanted, with the literal that flips it."""
        signs = np.where(self.first.ravel()[system.cells] ^ system.negated, -1, 1)
        chosen = among.ravel()[system.cells]
        literals = (signs * (system.variable + 1))[chosen].tolist()
        for cell, literal in zip(system.cells[chosen].tolist(), literals, strict=True):
            if cell in self._wanted:
                yield cell, literal

    def _take_values(self, system: Sums, values: Mask, cell: int) -> None:
        layout = np.zeros_like(self.first)
        layout.flat[system.cells] = system.mined(values)
        self._take(np.where(self._near, layout, self.first), cell)

    def _by_search(self) -> None:
        """Flip what the repair search could not, as along the wires of a circuit."""
        from ambiguity.sums.wires import without_wires

        system, failures = without_wires(sums_of(self._state.with_total(None))), 0
        every, first = system.assignment(self._state.cells == HIDDEN, self.first)
        with SumsSolver(system, MINICARD, self._deadline) as solver:
            for cell, literal in self._goals(system, self._unflipped):
                solver.lean_towards(every, first)
                if solver.solve_within(_CONFLICTS, [literal]):
                    self._take_values(system, solver.values(), cell)
                if (failures := failures + (cell in self._wanted)) > _FAILURES:
                    break
        self._pair_all()

    def _by_linear_programs(self) -> None:
        """Flip cells as cheaply as can be, for a total with few mines to spare."""
        from ambiguity.proofs.relaxation import Relaxation

        system, failures = sums_of(self._state).pooled(), 0.0
        # The total is near its lower limit if few flips remove mines.
        sign = 1 if len(self._unpaired[False]) <= len(self._unpaired[True]) else -1
        program = Relaxation(system, sign, _PROGRAM_WORK, self._deadline)
        for cell, literal in self._goals(system, self._near):
            if (point := program.solve(literal)[0]) is not None:
                values = point > 0.5
                counts = system.matrix @ values.astype(np.int64)
                if (counts == system.least)[: len(counts) - system.has_total].all():
                    self._take_values(system, values, cell)
            if (failures := failures + (1 if cell in self._wanted else -0.5)) > _FAILURES:
                break
        self._pair_all()

    def find_flips(self) -> list[Flip]:
        self._by_repairs()
        if np.count_nonzero(self._unflipped) > _FEW_CELLS:
            self._by_search()
        if len(self._wanted) > _FEW_CELLS:
            self._by_linear_programs()
        for cell in sorted(self._wanted):
            if cell in self._wanted:
                place = divmod(cell, self._state.width)
                flipped = with_cells(self._state, place, BLANK if self.first[place] else FLAG)
                layout = _layout_of(flipped, self.first, self._deadline)
                layout[place] = not self.first[place]
                self._take(layout, cell)
        return self.flips
