"""Refute a total that is far off, by clues that have no cell in common."""

import numpy as np

from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.state import FLAG, HIDDEN, State
from ambiguity.sums.system import constraints_of
from ambiguity.support.deadline import Deadline

Claim = tuple[int, Cell, tuple[Cell, ...]]
"""How many mines, or how many empty cells, a clue or flag needs among some cells."""


def _exceeding(claims: list[Claim], room: int) -> list[Cell] | None:
    """Take the largest disjoint claims until they pass `room`. Without any one, they do not."""
    chosen: list[Cell] = []
    used: set[Cell] = set()
    for need, owner, cells in sorted(claims, key=lambda claim: -claim[0]):
        if room >= 0 and used.isdisjoint(cells):
            chosen.append(owner)
            used.update(cells)
            room -= need
    return sorted(chosen) if room < 0 else None


def packed_conflict(state: State, deadline: Deadline) -> list[Cell] | None:
    """Return a minimal set of clues and flags that rules the total out, if one is easy to see.

    The state must be consistent without its total.
    """
    bare = state.without_flags()
    left, hidden = bare.mines_left or 0, int(np.count_nonzero(bare.cells == HIDDEN))
    live = [
        constraint
        for constraint in constraints_of(bare.cells, np.s_[0 : bare.height, 0 : bare.width])
        if any(state.cells[cell] == HIDDEN for cell in constraint.cells)
    ]
    deadline.check()
    mines: list[Claim] = [(c.mines, c.clue, c.cells) for c in live]
    mines += [(1, flag, (flag,)) for flag in cells_of(state.cells == FLAG)]
    if (too_few := _exceeding(mines, left)) is not None:
        return too_few
    return _exceeding([(len(c.cells) - c.mines, c.clue, c.cells) for c in live], hidden - left)
