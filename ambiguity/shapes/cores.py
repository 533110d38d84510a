"""A pattern's core, which is what perfect play leaves hidden, and the layouts that fit it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import reduce
from itertools import product
from math import comb
from operator import or_

import numpy as np

from ambiguity.board.cells import Cell, cells_of, distance, mask_of, moved, neighbours
from ambiguity.board.state import check_size
from ambiguity.shapes.patterns import (
    WALLS,
    Setting,
    envelope_of,
    transposed,
    valid_mines,
    within_walls,
)
from ambiguity.sums.backbone import CellSolver, backbone
from ambiguity.sums.listing import Bits, Fitting
from ambiguity.sums.minimal_conflict import minimal_conflict
from ambiguity.sums.system import Constraint, constraints_around

_MAX_PLAIN_CELLS = 2500
_UNCROSSABLE_GAP = 3  # Lines without a mine: docs/theory.md says why.


def clues_on(hidden: Set[Cell], mines: Set[Cell], where: Setting) -> list[Constraint]:
    """Return the constraints on `hidden` when all else is open or flagged."""
    return constraints_around(hidden, mines, sorted(envelope_of(hidden, where) - hidden - mines))


def _settled(hidden: Set[Cell], constraints: list[Constraint]) -> Iterator[Cell]:
    cells = sorted(hidden)
    with CellSolver(cells, constraints) as solver:
        solver.solve()
        yield from (
            cells[abs(x) - 1] for x, is_forced in backbone(solver, solver.model()) if is_forced
        )


def first_deduction(
    hidden: Set[Cell], mines: Set[Cell], where: Setting
) -> tuple[Cell, list[Cell]] | None:
    """Return a settled cell and clues that settle it, or None if the state is ambiguous."""
    constraints = clues_on(hidden, mines, where)
    for cell in _settled(hidden, constraints):
        nearest_first = sorted(constraints, key=lambda c: distance(c.clue, cell))
        return cell, minimal_conflict(nearest_first, given={cell: cell not in mines}) or []
    return None


def _play(hidden: set[Cell], mines: Set[Cell], where: Setting) -> set[Cell]:
    clues = set(envelope_of(hidden, where) - hidden - mines)
    while hidden:
        constraints = constraints_around(hidden, mines, clues)
        settled = {cell for c in constraints if c.mines in (0, len(c.cells)) for cell in c.cells}
        settled = settled or set(_settled(hidden, constraints))
        if not settled:
            break
        hidden -= settled
        clues = {c.clue for c in constraints if c.cells} | (settled - mines)
    return hidden


def _split_at_gaps(mines: list[Cell], axis: int) -> list[list[Cell]]:
    first, *others = sorted(mines, key=lambda cell: cell[axis])
    pieces = [[first]]
    for mine in others:
        empty_lines = mine[axis] - pieces[-1][-1][axis] - 1
        if empty_lines >= _UNCROSSABLE_GAP:
            pieces.append([])
        pieces[-1].append(mine)
    return pieces


def _clusters(mines: Set[Cell]) -> Iterator[list[Cell]]:
    """Split mines at each gap of empty rows or columns that no region's envelope can cross."""
    pending = [list(mines)] if mines else []
    while pending:
        cluster = pending.pop()
        pieces = max((_split_at_gaps(cluster, axis) for axis in (0, 1)), key=len)
        if len(pieces) == 1:
            yield cluster
        else:
            pending += pieces


def _lines_to_hide(mines: list[Cell], axis: int, wall: bool) -> range:
    """Return the lines strictly between the outermost mines, and those up to a wall near them."""
    first, last = min(mine[axis] for mine in mines), max(mine[axis] for mine in mines)
    return range(0 if wall and first < _UNCROSSABLE_GAP else first + 1, last)


def _core_on_a_board(mines: list[Cell], rows: range, columns: range, where: Setting) -> list[Cell]:
    """Play with the engine for whole boards, on one with an open rim wherever there is no wall."""
    from ambiguity.game.perfect_play import play_out

    top, left = (
        0 if wall and lines.start == 0 else lines.start - 1
        for wall, lines in zip(WALLS[where], (rows, columns), strict=True)
    )
    height, width = rows.stop + 1 - top, columns.stop + 1 - left
    check_size(width, height)
    hidden = np.zeros((height, width), dtype=np.bool_)
    hidden[rows.start - top : -1, columns.start - left : -1] = True
    left_hidden = play_out(mask_of(moved(mines, -top, -left), (height, width)), hidden)
    return moved(cells_of(left_hidden), top, left)


def _cluster_core(mines: list[Cell], where: Setting) -> Iterable[Cell]:
    rows, columns = (_lines_to_hide(mines, axis, wall) for axis, wall in enumerate(WALLS[where]))
    if len(rows) * len(columns) <= _MAX_PLAIN_CELLS:
        return _play(set(product(rows, columns)), set(mines), where)
    return _core_on_a_board(mines, rows, columns, where)


def core(mines: Iterable[Cell], *, where: Setting = "plane") -> frozenset[Cell]:
    """Return the cells that perfect play leaves hidden around a pattern, without a total.

    The pattern is ambiguous exactly when there are any. `where` is "plane", "edge" (a wall
    above row 0) or "corner" (a second wall left of column 0).

    >>> sorted(core({(0, 0), (0, 3), (3, 0), (3, 3), (1, 1), (2, 2)}))
    [(1, 1), (1, 2), (2, 1), (2, 2)]
    """
    clusters = _clusters(valid_mines(mines, where))
    return frozenset(cell for cluster in clusters for cell in _cluster_core(cluster, where))


def needs_its_walls(mines: Set[Cell], where: Setting) -> bool:
    """Say whether a pattern is solvable once any one wall of its setting is taken away."""
    if where == "corner":
        return not core(mines, where="edge") and not core(transposed(mines), where="edge")
    return where == "plane" or not core(mines, where="plane")


def solvable_with(mines: Set[Cell], where: Setting) -> list[Cell]:
    """Return the cells on which one more mine leaves an ambiguous pattern with no core."""
    hidden = core(mines, where=where)
    # A mine anywhere else at most turns a clue into a flag, which settles nothing.
    candidates = sorted(hidden - mines)
    # A cell that no clue touches can be mined without any clue changing.
    candidates = [c for c in candidates if envelope_of([c], where) - hidden - mines]
    return [cell for cell in candidates if not core({*mines, cell}, where=where)]


class CoreLayouts:
    """The layouts of `hidden` that give the same clues as `mines`, when all else is known.

    Only the cells that a clue touches are listed. The others are free, and there may be dozens.
    """

    def __init__(self, mines: Set[Cell], hidden: Set[Cell], where: Setting) -> None:
        self._bit = {cell: 2**place for place, cell in enumerate(sorted(hidden))}
        own = sum(self._bit[cell] for cell in hidden & mines)
        self._touched: dict[Cell, Bits] = defaultdict(int)
        for cell, bit in self._bit.items():
            for near in neighbours(cell):
                self._touched[near] |= bit
        clues = (c for c in self._touched.keys() - hidden - mines if within_walls(c, where))
        # A clue is given as the hidden cells that it touches.
        self._fitting = Fitting(own).obeying(sorted({self._touched[clue] for clue in clues}))

    def by_mines(self) -> dict[int, int]:
        """Count the layouts by their number of hidden mines."""
        _, layouts, spanned = self._fitting
        free = len(self._bit) - spanned.bit_count()
        counts: Counter[int] = Counter()
        for mines, ways in Counter(layout.bit_count() for layout in layouts).items():
            counts.update({mines + more: ways * comb(free, more) for more in range(free + 1)})
        return dict(sorted(counts.items()))

    def survive_total(self) -> bool:
        """Say whether perfect play that knows the number of mines still leaves a core."""
        own, layouts, spanned = self._fitting
        total, hidden, unopened = own.bit_count(), sum(self._bit.values()), dict(self._bit)
        while True:
            free = hidden & ~spanned
            room = free.bit_count()
            layouts = [layout for layout in layouts if 0 <= total - layout.bit_count() <= room]
            free_mines = {total - layout.bit_count() for layout in layouts}
            if len(layouts) == 1 and free_mines <= {0, room}:
                return False
            sometimes_mined = reduce(or_, layouts, free if any(free_mines) else 0)
            safe = [cell for cell, bit in unopened.items() if not bit & sometimes_mined]
            if not safe:
                return True
            # An opened cell tells that it is empty, and how many mines it touches.
            clues = [unopened.pop(cell) for cell in safe] + [self._touched[cell] for cell in safe]
            _, layouts, spanned = Fitting(own, layouts, spanned).obeying(sorted(clues))
