"""Minimal evidence that a state is inconsistent, or that a cell cannot take its other value."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Box, Cell, CellSet, cells_of, dilate, index_of
from ambiguity.board.findings import SAFE
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, known_mines, only_clues_in
from ambiguity.inference.clue_sums import ClueSum, clue_sum_of, refuting_weights
from ambiguity.inference.engines import Engine, is_consistent, settle
from ambiguity.sums.minimal_conflict import EASY_CONFLICTS, minimal_conflict, packed_conflict
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import cells_in, constraints_of
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError

_FEW_ITEMS = 60  # So many are shrunk sooner than a linear program is loaded.

_SMALL_SIDE = 12


def speaking_clues(state: State) -> Mask:
    """Return the clues that touch a hidden cell."""
    speaking: Mask = (state.cells < BLANK) & dilate(state.cells == HIDDEN)
    return speaking


def keeping(state: State, kept: Iterable[Cell], doubted_flags: Iterable[Cell] = ()) -> State:
    """Return the state with all clues blank and the doubted flags hidden, but for those `kept`."""
    cells = np.maximum(state.cells, BLANK)
    cells[index_of(doubted_flags)] = HIDDEN
    where = index_of(kept)
    cells[where] = state.cells[where]
    return State(cells, state.total)


def _needed(
    items: Sequence[Cell], kept: list[Cell], conflicts: Callable[[list[Cell]], bool]
) -> list[Cell]:
    """QuickXplain: `kept` alone fits, and with all `items` it does not."""
    if len(items) == 1:
        return list(items)
    first, second = list(items[: len(items) // 2]), items[len(items) // 2 :]
    of_second = [] if conflicts(kept + first) else _needed(second, kept + first, conflicts)
    if of_second and conflicts(kept + of_second):
        return of_second
    return _needed(first, kept + of_second, conflicts) + of_second


def _those_in_a_sum(state: State, items: Sequence[Cell], deadline: Deadline) -> Sequence[Cell]:
    """Return the items that a refuting sum rests on, or all if there is no such sum."""
    if (weights := refuting_weights(keeping(state, items), deadline)) is None:
        return items
    # Hiding a flag changes nothing for the sum unless an empty cell there would ease it.
    matters = np.where(state.cells == FLAG, weights.of_cells() < 0, weights.of_clues != 0)
    return [item for item in items if matters[item]]


def minimal_part(
    state: State,
    items: Sequence[Cell],
    deadline: Deadline,
    engine: Engine = Engine.AUTO,
    lone_flags: Sequence[Cell] = (),
) -> list[Cell]:
    """Return a minimal part of some clues and flags that keeps `state` inconsistent.

    It serves where only a whole engine can judge: with the total, or on hard states.
    Earlier `items` are preferred. `lone_flags` touch no clue among them, so only their number
    matters. All other clues are blank, and a dropped flag is hidden.
    """
    hint: Mask | None = None  # The trials differ little, so each starts from the last layout.
    doubted = [*(item for item in items if state.cells[item] == FLAG), *lone_flags]
    bare = keeping(state, [], doubted).cells
    lone_rows, lone_columns = index_of(lone_flags)

    def conflicts(kept: list[Cell], lone: int = len(lone_flags)) -> bool:
        nonlocal hint
        cells, where = bare.copy(), index_of(kept)
        cells[where] = state.cells[where]
        cells[lone_rows[:lone], lone_columns[:lone]] = FLAG
        findings = settle(State(cells, state.total), deadline, engine, layout_only=True, hint=hint)
        if findings.consistent and findings.layout is not None:
            hint = findings.layout | known_mines(cells)
        return not findings.consistent

    if conflicts([]):
        needed = []
    elif len(items) > _FEW_ITEMS:
        needed = _needed(_those_in_a_sum(state, items, deadline), [], conflicts)
    else:
        needed = _needed(items, [], conflicts)
    lone = bisect_left(range(len(lone_flags)), True, key=lambda count: conflicts(needed, count))
    return sorted([*needed, *lone_flags[:lone]])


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
