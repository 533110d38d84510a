"""What the methods of the fast engine share while they work on one state."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import count_around
from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED, Findings, reduced
from ambiguity.board.state import BLANK, HIDDEN, State, beside_clues
from ambiguity.sums.solver import Backend
from ambiguity.sums.system import Sums, sums_of
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline

_MOST_KEPT_BITS = 1 << 27
_SYSTEM_WORK, _SYSTEM_WORK_FOR_A_CELL = 1000, 3


class Limit(NamedTuple):
    """What a linear program says of the limit near which a tight total lies. It only steers."""

    layout: Mask  # A guess at the layout of the clues that leaves most to spare.
    reduced_costs: Array  # For each cell, how many of the spare mines a mine there uses up.


class SharedState:
    """A state and what is known of it. Methods tell each other nothing except through this."""

    def __init__(
        self,
        state: State,
        findings: Findings,
        backend: Backend,
        deadline: Deadline,
        *,
        layout_only: bool,
        hint: Mask | None = None,
    ) -> None:
        self.state, self.findings, self.layout_only = state, findings, layout_only
        self.backend, self.deadline = backend, deadline
        self.hint = np.zeros(state.cells.shape, dtype=np.bool_) if hint is None else hint
        """Where a search should start: a layout that fits, or else one that may be close."""
        self.clues_fit = False
        """Some layout is known to fit the clues, though perhaps not the total."""
        self.revision = 0
        """Grows whenever cells are settled or the hint is replaced."""
        self.searched = False
        """The repair search has tried every cell, so the undecided ones need a stronger method."""
        self.limit: Limit | None = None
        """Set once the total turns out tight."""
        self.improvements = 0
        """Grows whenever the system gets a form that is easier to solve."""
        self._system: Sums | None = None
        self._revision_of_system = 0

    @cached_property
    def near(self) -> Mask:
        """The hidden cells that touch a clue."""
        near: Mask = (self.state.cells == HIDDEN) & beside_clues(self.state.cells)
        return near

    @cached_property
    def far(self) -> Mask:
        far: Mask = (self.state.cells == HIDDEN) & ~self.near
        return far

    @cached_property
    def near_count(self) -> int:
        return int(np.count_nonzero(self.near))

    @cached_property
    def share_off_wires(self) -> float:
        """Guess what share of the near cells is left once each wire is one variable."""
        links = (self.state.cells < BLANK) & (count_around(self.near) == 2)
        return max(1 - int(np.count_nonzero(links)) / (self.near_count + 1), 0)

    @property
    def system_work(self) -> float:
        """What a method is charged for turning the state into a linear system."""
        return _SYSTEM_WORK + _SYSTEM_WORK_FOR_A_CELL * self.near_count

    def finished(self) -> bool:
        if not self.findings.consistent:
            return self.findings.consistent is not None
        return self.layout_only or not self.findings.has_undecided_cells()

    def rest(self) -> State:
        """Return the state with its settled cells filled in. The same layouts fit."""
        return reduced(self.state, self.findings.status)

    def system(self) -> Sums:
        """Return the state as a linear system whose rows have no settled cell, and few wires."""
        from ambiguity.sums.wires import without_wires

        if self._system is None:
            self._system = without_wires(sums_of(self.rest()).pooled())
        elif self._revision_of_system != self.revision:
            self._system = without_wires(self._system.given(*self.settled_in(self._system)))
        self._revision_of_system = self.revision
        return self._system

    def improve(self, system: Sums) -> None:
        """Replace the system by one that the same layouts fit."""
        self._system = system
        self.improvements += 1
        self.revision += 1

    def settled_in(self, system: Sums) -> tuple[Mask, Mask]:
        """Return the variables that are settled, and their values."""
        mines = self.findings.status == CERTAIN_MINE
        return system.assignment(mines | (self.findings.status == SAFE), mines)

    def board_mask(self, system: Sums, chosen: Mask) -> Mask:
        """Turn a choice among a system's cells into a mask of the board."""
        mask = np.zeros(self.state.cells.shape, dtype=np.bool_)
        mask.ravel()[system.cells[chosen]] = True
        return mask

    def refute(self) -> None:
        self.findings.consistent = False

    def settle(self, cells: Mask, mines: Mask) -> None:
        """Note that in every layout that fits, `cells` are mined just where `mines` says."""
        if cells.any():
            self.findings.status[cells] = np.where(mines[cells], CERTAIN_MINE, SAFE)
            self.revision += 1
            # If nothing fits the total, what it settles may break the clues.
            self.clues_fit = bool(self.findings.consistent)

    def settle_variables(self, system: Sums, chosen: Mask, values: Mask) -> None:
        cells = self.board_mask(system, chosen[system.variable])
        self.settle(cells, self.board_mask(system, system.mined(values)))

    def suggest(self, hint: Mask) -> None:
        self.hint = hint
        self.revision += 1

    def far_mines(self, layout: Mask) -> int | None:
        """Return how many mines the total leaves for the far cells, given the near ones."""
        left = self.state.mines_left
        return None if left is None else left - int(np.count_nonzero(layout & self.near))

    def witness(self, mines: Mask) -> None:
        """Note a layout that fits, by its mines among the near cells that are not settled.

        Each cell on which it differs from the first such layout is undetermined.
        """
        findings = self.findings
        layout = (mines | (findings.status == CERTAIN_MINE)) & self.near
        if findings.layout is None:
            findings.consistent, findings.layout, self.clues_fit = True, layout, True
            self.suggest(layout)
        if self.layout_only:
            return
        if len(findings.others) * layout.size < _MOST_KEPT_BITS:
            findings.others.append(np.packbits(layout))
        differing = layout != findings.layout
        if (findings.status[differing] != UNDETERMINED).any():
            findings.status[differing] = UNDETERMINED
            self.suggest(layout)  # Cells that were hard to flip may be easy from here.
        # The far cells are alike, so they vary unless they are always all empty or all mined.
        far_mines = self.far_mines(layout)
        uniform = far_mines in (0, np.count_nonzero(self.far))
        if not uniform or far_mines != self.far_mines(findings.layout):
            findings.status[self.far] = UNDETERMINED

    def first_layout(self) -> Mask:
        """Return the first layout's mines. Far cells are right if they are still undecided."""
        assert self.findings.layout is not None, "cells are tested only against a layout"
        if self.far_mines(self.findings.layout):
            return self.findings.layout | self.far
        return self.findings.layout
