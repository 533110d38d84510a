"""Prove that perfect play can never settle a region, with or without guesses elsewhere.

A coin flip is the smallest such part: two arrangements of mines that no other cell can tell apart.
Each proof has a small fixed effort. One that runs out of it, or of time, proves nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, Codes, cells_of, count_around, dilate, neighbours
from ambiguity.board.envelopes import envelope_on_board
from ambiguity.board.findings import SAFE
from ambiguity.board.state import BLANK, HIDDEN, State, known_mines
from ambiguity.sums.backbone import CellSolver
from ambiguity.sums.listing import layouts_of
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import Constraint, constraints_on
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError

_MAX_LISTED_CELLS = 200
_MAX_STEPS = 4000
_MAX_SOLVER_CELLS = 2000
_MAX_CONFLICTS = 1000
_MAX_ASKED_PAIRS = 50

Mines = frozenset[Cell]
Pair = tuple[Cell, Cell]


class _Problem(NamedTuple):
    cells: Sequence[Cell]
    constraints: list[Constraint]
    left: int | None


def _split(layouts: Iterable[Mines], opened: Collection[Cell], counted: bool) -> list[list[Mines]]:
    """Group layouts that show the same clues on `opened`, and the same count if `counted`."""
    classes = defaultdict(list)
    around = [frozenset(neighbours(cell)) for cell in opened]
    for mines in layouts:
        classes[counted and len(mines), *(len(mines & near) for near in around)].append(mines)
    return list(classes.values())


def _telling_counts(
    cells: Sequence[Cell], layouts: list[Mines], watchers: Collection[Cell], counted: bool
) -> set[int]:
    """Return the mine counts of the layouts that a player might single out.

    The player is granted every clue outside the region, and its count if there is a total.
    """
    counts = set()
    pending = _split(layouts, watchers, counted)
    while pending:
        twins = pending.pop()
        if len(twins) == 1:
            counts.add(len(twins[0]))
        elif len(parts := _split(twins, set(cells).difference(*twins), counted)) > 1:
            pending += parts
    return counts


def _pairs_of_single_clues(settled: State) -> Iterator[Pair]:
    """A clue with two undetermined neighbours lacks exactly one mine, or it would settle them."""
    clues = (settled.cells < BLANK) & (count_around(settled.cells == HIDDEN) == 2)
    for constraint in constraints_on(settled.cells, cells_of(clues)):
        yield constraint.cells[0], constraint.cells[1]


def _lookalike_pairs(settled: State) -> Iterator[Pair]:
    """Yield the pairs beside clues that touch just the same cells, mines aside."""
    near = cells_of((settled.cells == HIDDEN) & dilate(settled.cells < BLANK))
    mines, alike = known_mines(settled.cells), defaultdict(list)
    for cell in near:
        around = frozenset(other for other in neighbours(cell, mines.shape) if not mines[other])
        alike[around].append(cell)
        alike[around | {cell}].append(cell)  # For two that touch each other.
    for cells in alike.values():
        yield from combinations(cells, 2)


def _chains(pairs: set[Pair]) -> Iterator[tuple[set[Cell], set[Cell]]]:
    """Yield the two sides of each chain of pairs. One side is all mines, and the other empty."""
    partners = defaultdict(list)
    for one, other in pairs:
        partners[one].append(other)
        partners[other].append(one)
    while partners:
        sides: tuple[set[Cell], set[Cell]] = (set(), set())
        waiting = [(next(iter(partners)), 0)]
        while waiting:
            cell, side = waiting.pop()
            sides[side].add(cell)
            waiting += [(other, 1 - side) for other in partners.pop(cell, ())]
        yield sides


def _numbers_made(side: Set[Cell], flip: Set[Cell], mines: Mask) -> Counter[Cell]:
    """Count the mines that one side of a chain gives to each cell outside it that can be opened."""
    around = chain.from_iterable(neighbours(cell, mines.shape) for cell in side)
    return Counter(cell for cell in around if cell not in flip and not mines[cell])


class ForcedJudge:
    """Judges the regions of a state in which only undetermined cells are hidden."""

    def __init__(
        self, settled: State, status: Codes, sealed: list[Set[Cell]], deadline: Deadline
    ) -> None:
        self._rest = settled
        self._status, self._sealed, self._deadline = status, sealed, deadline
        self._undetermined = int(np.count_nonzero(settled.cells == HIDDEN))
        self._left = settled.mines_left
        self._has_total = settled.total is not None or settled.total_unread

    def proves_unavoidable(self, region: Set[Cell], sealed: bool) -> bool:
        """Show that a player who knew every cell outside the region still could not settle it."""
        # All that the outside can tell a sealed region is its number of mines, by the total.
        if sealed and (not self._has_total or self._is_alone(len(region))):
            return True
        if len(region) > (_MAX_SOLVER_CELLS if sealed else _MAX_LISTED_CELLS):
            return False
        if self._deadline.passed:
            return False
        cells = sorted(region)
        envelope = envelope_on_board(cells, self._status.shape)
        constraints = constraints_on(self._rest.cells, envelope)
        if self._has_twins(cells, envelope, constraints):
            return True
        return sealed and self._count_is_fixed(cells, _Problem(cells, constraints, None))

    @cached_property
    def proves_sealed_regions_forced(self) -> bool:
        """Show that no safe click can tell the sealed regions more than is known."""
        if self._is_alone(sum(map(len, self._sealed))):
            return True
        # Only the total links them to the others, and it has nothing left to tell.
        return self._undetermined <= _MAX_SOLVER_CELLS and self._count_is_fixed(
            sorted(set().union(*self._sealed)), self._whole
        )

    def coin_flips(self) -> list[frozenset[Cell]]:
        """Return the chains of pairs whose sides can swap without changing any other number.

        That includes the total, if there is one. So each layout has a twin that differs only there.
        """
        if self._deadline.passed:
            return []
        pairs = set(_pairs_of_single_clues(self._rest))
        if self._undetermined <= _MAX_SOLVER_CELLS:
            asked = [pair for pair in _lookalike_pairs(self._rest) if pair not in pairs]
            # Both cells are undetermined, so a fixed count is 1.
            pairs |= {p for p in asked[:_MAX_ASKED_PAIRS] if self._count_is_fixed(p, self._whole)}
        mines, flips = known_mines(self._rest.cells), []
        for one, other in _chains(pairs):
            flip = frozenset(one | other)
            keeps_total = len(one) == len(other) or not self._has_total
            if keeps_total and _numbers_made(one, flip, mines) == _numbers_made(other, flip, mines):
                flips.append(flip)
        return sorted(flips, key=min)

    def _is_alone(self, cells: int) -> bool:
        """Say whether that many cells are all that is left, and the total has had its say."""
        return cells == self._undetermined and not self._rest.total_unread

    def _has_twins(
        self, cells: Sequence[Cell], envelope: Collection[Cell], constraints: list[Constraint]
    ) -> bool:
        try:
            layouts = list(layouts_of(cells, constraints, _MAX_STEPS))
        except TooHard:
            return False
        watchers = [cell for cell in envelope if self._status[cell] == SAFE]
        counts = _telling_counts(cells, layouts, watchers, self._has_total)
        return not any(self._can_hold(cells, count) for count in counts)

    @cached_property
    def _whole(self) -> _Problem:
        hidden = self._rest.cells == HIDDEN
        constraints = constraints_on(self._rest.cells, cells_of(dilate(hidden)))
        return _Problem(cells_of(hidden), constraints, self._left)

    def _can_hold(self, cells: Sequence[Cell], count: int) -> bool:
        """Return False only if the total rules out `count` mines in `cells`."""
        if self._left is None:
            return True
        if not 0 <= self._left - count <= self._undetermined - len(cells):
            return False
        if self._undetermined > _MAX_LISTED_CELLS:
            return True
        try:
            return self._layout_with(self._whole, cells, count, count) is not None
        except (TooHard, BudgetError):
            return True

    def _count_is_fixed(self, counted: Sequence[Cell], problem: _Problem) -> bool:
        """Show that `counted` hold the same number of mines in all layouts of `problem`."""
        try:
            mines = self._layout_with(problem, counted, 0, len(counted))
            assert mines is not None, "a state with regions is consistent"
            count = len(mines.intersection(counted))
            others = ((0, count - 1), (count + 1, len(counted)))
            return all(self._layout_with(problem, counted, *span) is None for span in others)
        except (TooHard, BudgetError):
            return False

    def _layout_with(
        self, problem: _Problem, counted: Sequence[Cell], least: int, most: int
    ) -> set[Cell] | None:
        """Return a layout with that many mines in `counted`, or None if there is none."""
        cells, constraints, left = problem
        with CellSolver(cells, constraints, self._deadline, _MAX_CONFLICTS) as solver:
            if left is not None:
                solver.require(cells, left, left)
            solver.require(counted, least, most)
            return solver.mines() if solver.solve() else None
