"""Perfect play: open every safe cell and flag every certain mine, until neither is left."""

from typing import Any

import numpy as np

from ambiguity.board.cells import Cell, count_around
from ambiguity.board.findings import UNDETERMINED
from ambiguity.board.state import FLAG, HIDDEN, State
from ambiguity.game.play_kernel import play
from ambiguity.game.single_clues_kernel import after_single_clues
from ambiguity.inference.engines import settle
from ambiguity.support.arrays import Array, Mask, Size
from ambiguity.support.deadline import NEVER, Deadline, run_stoppable

PATIENCE = 5  # The search restarts this often on a cell before it leaves that cell to the engine.
_SMALL_CELLS = 10_000


def all_but(start: Cell, size: Size) -> Mask:
    """Return the hidden cells after `start` alone is opened."""
    hidden = np.ones(size, dtype=np.bool_)
    hidden[start] = False
    return hidden


def state_hiding(mines: Mask, hidden: Mask, use_total: bool) -> State:
    """Return the state in which all but `hidden` is open or flagged."""
    cells = count_around(mines)
    cells[mines] = FLAG
    cells[hidden] = HIDDEN
    return State(cells, int(np.count_nonzero(mines)) if use_total else None)


def lines_near(hidden: Mask) -> Any:
    """Return the index of the rows and columns that hold or touch a hidden cell.

    Leaving out all others changes no hidden cell's neighbours, so play goes the same way.
    """
    used = (np.convolve(hidden.any(axis=axis), (1, 1, 1))[1:-1] for axis in (1, 0))
    return np.ix_(*map(np.flatnonzero, used))


def _play(mines: Mask, hidden: Mask, use_total: bool, deadline: Deadline) -> Mask:
    """Take the quick steps, then ask the engine, until it has nothing to add."""

    def quick_steps(stop: Array) -> tuple[Mask, bool]:
        # One array type means one compiled version.
        return play(np.array(mines, order="C"), np.array(hidden, order="C"), PATIENCE, stop)

    is_small = mines.size <= _SMALL_CELLS
    while True:
        hidden, clues_are_spent = run_stoppable(quick_steps, deadline, brief=is_small)
        if (clues_are_spent and not use_total) or not hidden.any():
            return hidden
        left = settle(state_hiding(mines, hidden, use_total), deadline).status == UNDETERMINED
        if np.array_equal(left, hidden):
            return hidden
        hidden = left


def play_out(
    mines: Mask, hidden: Mask, *, use_total: bool = False, deadline: Deadline = NEVER
) -> Mask:
    """Return the core that perfect play leaves, starting with all but `hidden` known."""
    if mines.size <= _SMALL_CELLS:
        return _play(mines, hidden, use_total, deadline)
    left = run_stoppable(lambda _: after_single_clues(mines, hidden), deadline)
    return play_rest(mines, left, use_total, deadline)


def play_rest(mines: Mask, hidden: Mask, use_total: bool, deadline: Deadline) -> Mask:
    """Do the same in place, at a cost that depends on how few cells are hidden."""
    near = lines_near(hidden) if mines.size > _SMALL_CELLS else np.s_[:, :]
    if hidden[near].size:
        hidden[near] = _play(mines[near], hidden[near], use_total, deadline)
    return hidden


def core_from(start: Cell, mines: Mask, deadline: Deadline = NEVER) -> Mask:
    """Return what perfect play from `start`, without the total, leaves hidden."""
    return play_out(mines, all_but(start, mines.shape), deadline=deadline)


def needs_guess(mines: Mask, core: Mask) -> bool:
    return bool(np.count_nonzero(core) > np.count_nonzero(mines[core]))
