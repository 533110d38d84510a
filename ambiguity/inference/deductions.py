"""Find the few clues that settle a cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import (
    Cell,
    CellSet,
    box_around,
    cells_of,
    count_around,
    dilate,
    distance,
    first_cell,
)
from ambiguity.board.findings import UNDETERMINED
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, known_mines, size_of, with_cells
from ambiguity.inference.engines import is_consistent, settle
from ambiguity.inference.shrinking import keeping, minimal_part, speaking_clues
from ambiguity.sums.minimal_conflict import EASY_CONFLICTS, minimal_conflict
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import Constraint, constraints_of, constraints_on
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline

_MAX_CANDIDATES = 40
_MAX_TOTAL_CANDIDATES = 4
_MAX_CLUES = 400
_BAND_CELLS = 10_000


class Deduction(NamedTuple):
    cell: Cell
    mined: bool
    clues: tuple[Cell, ...]
    uses_total: bool = False


def by_one_clue(constraints: Sequence[Constraint]) -> Iterator[Deduction]:
    for clue, cells, mines in constraints:
        if mines in (0, len(cells)):
            yield from (Deduction(cell, mines > 0, (clue,)) for cell in cells)


def by_two_clues(constraints: Sequence[Constraint]) -> Iterator[Deduction]:
    """Yield what follows when one clue needs all its own cells to exceed another."""
    touching = defaultdict(list)
    for constraint in constraints:
        for cell in constraint.cells:
            touching[cell].append(constraint)
    for greater in constraints:
        for lesser in sorted({c for cell in greater.cells for c in touching[cell]}):
            own = [cell for cell in greater.cells if cell not in lesser.cells]
            if greater.mines - lesser.mines == len(own):
                clues = tuple(sorted((greater.clue, lesser.clue)))
                yield from (Deduction(cell, True, clues) for cell in own)
                yield from (
                    Deduction(c, False, clues) for c in lesser.cells if c not in greater.cells
                )


def _first_by_one_clue(state: State, wanted: Mask) -> Deduction | None:
    """Look at all clues at once, and build only the constraint that is needed."""
    known, hidden = count_around(known_mines(state.cells)), count_around(state.cells == HIDDEN)
    decisive = (state.cells == known) | (state.cells == known + hidden)
    decisive &= (state.cells < BLANK) & dilate(wanted)
    if not decisive.any():
        return None
    deductions = by_one_clue(constraints_on(state.cells, [first_cell(decisive)]))
    return next(deduction for deduction in deductions if wanted[deduction.cell])


def _first_by_two_clues(state: State, wanted: Mask, deadline: Deadline) -> Deduction | None:
    """Look at a few rows at a time, so that a huge board heeds the deadline."""
    # One of the two clues touches the cell, and the other is at most two steps further.
    in_reach = dilate(dilate(dilate(wanted)))
    cells = np.where(in_reach, state.cells, np.maximum(state.cells, BLANK))
    band = max(_BAND_CELLS // state.width, 4)
    for top in range(0, state.height, band):
        deadline.check()
        constraints = constraints_of(cells, (slice(top, top + band + 2), slice(0, state.width)))
        if found := next((d for d in by_two_clues(constraints) if wanted[d.cell]), None):
            return found
    return None


def denying(state: State, cell: Cell, mined: bool) -> State:
    """Return the state in which `cell` has the opposite value."""
    return with_cells(state, cell, BLANK if mined else FLAG)


def _needed_among(clues: list[Cell], denied: State, deadline: Deadline) -> list[Cell] | None:
    if is_consistent(keeping(denied, clues), deadline):
        return None
    return minimal_part(denied, clues, deadline)


def _by_nearby_clues(state: State, cell: Cell, mined: bool, deadline: Deadline) -> Deduction:
    """Widen a window until its clues settle a cell that the clues as a whole do settle."""
    radius = 2
    while True:
        constraints = constraints_of(state.cells, box_around([cell], radius, size_of(state)))
        constraints.sort(key=lambda constraint: distance(constraint.clue, cell))
        try:
            clues = minimal_conflict(
                constraints,
                given={cell: not mined},
                deadline=deadline,
                max_conflicts=EASY_CONFLICTS,
            )
        except TooHard:
            items = [constraint.clue for constraint in constraints]
            clues = _needed_among(items, denying(state, cell, mined).with_total(None), deadline)
        if clues is not None:
            return Deduction(cell, mined, tuple(clues))
        radius += radius // 2


def _by_total(state: State, cell: Cell, mined: bool, deadline: Deadline) -> Deduction:
    clues = sorted(cells_of(speaking_clues(state)), key=lambda clue: distance(clue, cell))
    needed = minimal_part(denying(state, cell, mined), clues, deadline)
    return Deduction(cell, mined, tuple(needed), uses_total=True)


def easiest_of(state: State, safe: Mask, mines: Mask, deadline: Deadline) -> Deduction:
    """Return the deduction with the fewest clues that is found for one of these settled cells.

    One or two clues are found whenever they suffice, and the total is the last resort.
    """
    wanted = safe | mines
    if found := _first_by_one_clue(state, wanted) or _first_by_two_clues(state, wanted, deadline):
        return found

    def candidates(among: Mask, most: int) -> list[tuple[Cell, bool]]:
        cells = chain(CellSet(safe & among), CellSet(mines & among))
        return [(cell, bool(mines[cell])) for cell in islice(cells, most)]

    by_clues = wanted
    if state.total is not None:
        by_clues = wanted & (settle(state.with_total(None), deadline).status != UNDETERMINED)
    found_so_far = []
    for cell, mined in candidates(by_clues, _MAX_CANDIDATES):
        found_so_far.append(_by_nearby_clues(state, cell, mined, deadline))
        # Fewer than three were ruled out above, and long reasons take long to find.
        if len(found_so_far[-1].clues) <= 3 or sum(len(d.clues) for d in found_so_far) > _MAX_CLUES:
            break
    if not found_so_far:
        for cell, mined in candidates(wanted, _MAX_TOTAL_CANDIDATES):
            found_so_far.append(_by_total(state, cell, mined, deadline))
    return min(found_so_far, key=lambda deduction: len(deduction.clues))
