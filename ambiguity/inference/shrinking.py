"""Minimal evidence when the total takes part, where only a whole engine can judge."""

from collections.abc import Callable, Sequence

from ambiguity.board.cells import Cell, cells_of, dilate, index_of
from ambiguity.board.deadline import Deadline
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State
from ambiguity.inference.engines import is_consistent


def speaking_clues(state: State, with_flags: bool) -> list[Cell]:
    """Return the clues that touch a hidden cell, or a flag if flags are in doubt."""
    doubtful = (state.cells == HIDDEN) | (with_flags & (state.cells == FLAG))
    return cells_of((state.cells < BLANK) & dilate(doubtful))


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


def minimal_with_total(state: State, items: Sequence[Cell], deadline: Deadline) -> list[Cell]:
    """Return a minimal part of the clues and flags `items` that keeps `state` inconsistent.

    Earlier items are preferred. A dropped clue is blank, and a dropped flag is hidden.
    """
    bare = state.cells.copy()
    where = index_of(items)
    bare[where] = (bare[where] == FLAG) * (HIDDEN - BLANK) + BLANK

    def conflicts(kept: list[Cell]) -> bool:
        cells = bare.copy()
        cells[index_of(kept)] = state.cells[index_of(kept)]
        return not is_consistent(State(cells, state.total), deadline)

    return [] if conflicts([]) else sorted(_needed(items, [], conflicts))
