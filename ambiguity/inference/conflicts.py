"""Evidence that a state is inconsistent."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Box, Cell, CellSet, cells_of, dilate
from ambiguity.board.findings import SAFE
from ambiguity.board.state import FLAG, State, only_clues_in
from ambiguity.inference.clue_sums import ClueSum, clue_sum_of
from ambiguity.inference.engines import Engine, is_consistent, settle
from ambiguity.inference.shrinking import keeping, minimal_part, speaking_clues
from ambiguity.sums.minimal_conflict import EASY_CONFLICTS, minimal_conflict
from ambiguity.sums.packing import packed_conflict
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import cells_in, constraints_of
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError

_SMALL_SIDE = 12


class Conflict(NamedTuple):
    cells: frozenset[Cell]
    uses_total: bool
    clue_sum: ClueSum | None


NO_CONFLICT = Conflict(frozenset(), uses_total=False, clue_sum=None)


def _halves(box: Box) -> Iterator[Box]:
    """Yield overlapping halves of a box, cut across its longer side first."""
    for axis in sorted((0, 1), key=lambda axis: box[axis].start - box[axis].stop):
        start, length = box[axis].start, box[axis].stop - box[axis].start
        if length > _SMALL_SIDE:
            for offset in (0, length // 2, length // 4):
                half = slice(start + offset, start + offset + (length + 1) // 2)
                yield (half, box[1]) if axis == 0 else (box[0], half)


def _conflict_of_clues(state: State, deadline: Deadline, engine: Engine) -> list[Cell]:
    def conflicting_half(box: Box) -> Box | None:
        for half in _halves(box):
            if not is_consistent(only_clues_in(state, half)[0], deadline, engine):
                return half
        return None

    box: Box = (slice(0, state.height), slice(0, state.width))
    while half := conflicting_half(box):
        box = half
    constraints = constraints_of(state.without_flags().cells, box)
    flags = [cell for cell in cells_in(constraints) if state.cells[cell] == FLAG]
    try:
        found = minimal_conflict(
            constraints, flags=flags, deadline=deadline, max_conflicts=EASY_CONFLICTS
        )
    except TooHard:
        items = [constraint.clue for constraint in constraints] + flags
        return minimal_part(state, items, deadline, engine)
    assert found is not None, "the box holds a conflict"
    return found


def _conflict_with_total(state: State, deadline: Deadline, engine: Engine) -> list[Cell]:
    if (packed := packed_conflict(state, deadline)) is not None:
        return packed
    clues, flags = speaking_clues(state), state.cells == FLAG
    items = cells_of(flags & dilate(clues)) + cells_of(clues)
    return minimal_part(state, items, deadline, engine, cells_of(flags & ~dilate(clues)))


def find_conflict(state: State, deadline: Deadline, engine: Engine) -> Conflict:
    """Return a minimal conflict of an inconsistent state, without the total if it can."""
    uses_total = state.total is not None and is_consistent(state.with_total(None), deadline, engine)
    if uses_total:
        cells = _conflict_with_total(state, deadline, engine)
    else:
        state = state.with_total(None)
        cells = _conflict_of_clues(state, deadline, engine)
    clue_sum = None
    with suppress(BudgetError):
        clue_sum = clue_sum_of(keeping(state, cells, CellSet(state.cells == FLAG)), deadline)
    return Conflict(frozenset(cells), uses_total, clue_sum)


def wrong_flags(state: State, deadline: Deadline, engine: Engine) -> Mask:
    """Return the flags on cells that the clues prove safe, with the total if that fits them."""
    flags: Mask = state.cells == FLAG
    if flags.any():
        for total in dict.fromkeys((state.total, None)):
            findings = settle(state.without_flags().with_total(total), deadline, engine)
            if findings.consistent:
                wrong: Mask = flags & (findings.status == SAFE)
                return wrong
    return np.zeros_like(flags)
