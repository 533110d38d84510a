"""Minimal evidence where only a whole engine can judge: with the total, or on hard states."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ambiguity.board.cells import Cell, dilate, index_of
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, known_mines
from ambiguity.inference.clue_sums import refuting_weights
from ambiguity.inference.engines import Engine, settle
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline

_FEW_ITEMS = 60  # So many are shrunk sooner than a linear program is loaded.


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
