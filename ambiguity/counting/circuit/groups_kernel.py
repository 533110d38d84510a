"""Group the hidden cells that touch the same clues, since they are interchangeable."""

from typing import NamedTuple

import numpy as np

from ambiguity.board.state import BLANK, FLAG, HIDDEN
from ambiguity.repair.flat_kernel import NO_CELL, around
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import helper, inner_loop, kernel

FAR = -1  # The group of the hidden cells that touch no clue, and of all cells that are not hidden.
NOBODY = -1  # Fills the rest of a list of clues or groups.

_SLOTS = 8  # No cell touches more clues, and no clue more groups.


class Groups(NamedTuple):
    """Groups and clues are both numbered from 0, in the order of their first cells."""

    of_cell: Array
    size: Array  # The last group is empty, so that there always is one.
    clues: Array  # For each group, its clues in ascending order.
    need: Array  # For each clue, the mines among its hidden cells.
    span: Array  # For each clue, the number of its hidden cells.
    members: Array  # For each clue, its groups.


@inner_loop
def share_range(need: int, span: int, inside: int) -> tuple[int, int]:
    """Return the least and most mines that `inside` of a clue's cells can hold."""
    return max(need - (span - inside), 0), min(need, inside)


@inner_loop
def _touch_the_same(among: Array, stride: int, cell: int, other: int) -> bool:
    for one, two in ((cell, other), (other, cell)):
        for near in around(one, stride):
            if among[near] and near not in around(two, stride):
                return False
    return True


@inner_loop
def _include(listed: Array, item: int) -> None:
    slot = 0
    while listed[slot] != NOBODY and listed[slot] != item:
        slot += 1
    listed[slot] = item


@helper
def _numbered(own: Array, others: Array, stride: int) -> tuple[Array, list[int]]:
    """Number the `own` cells that touch any of the `others`, alike where they touch the same.

    Return each cell's number or else FAR, and the first cell with each number.
    """
    number = np.full(len(own), FAR, np.int32)
    firsts: list[int] = []
    for cell in range(len(own)):
        if not own[cell]:
            continue
        link = NO_CELL
        for near in around(cell, stride):
            if others[near]:
                link = near
        if link == NO_CELL:
            continue
        for earlier in around(link, stride):
            if number[earlier] != FAR and _touch_the_same(others, stride, cell, earlier):
                number[cell] = number[earlier]
                break
        else:
            number[cell] = len(firsts)
            firsts.append(cell)
    return number, firsts


@kernel
def _find_groups(board: Array, is_hidden: Array, is_clue: Array, stride: int) -> Groups:
    # The clues are consistent, so two with the same hidden cells say the same. The first serves.
    _, first_clues = _numbered(is_clue, is_hidden, stride)
    of_cell, first_cells = _numbered(is_hidden, is_clue, stride)
    size = np.zeros(len(first_cells) + 1, np.int64)
    for group in of_cell:
        if group != FAR:
            size[group] += 1
    need, span = np.zeros(len(first_clues), np.int64), np.zeros(len(first_clues), np.int64)
    clues = np.full((len(size), _SLOTS), NOBODY, np.int32)
    members = np.full((len(need), _SLOTS), NOBODY, np.int32)
    for clue, cell in enumerate(first_clues):
        need[clue] = board[cell]
        for near in around(cell, stride):
            if board[near] >= FLAG:
                need[clue] -= 1
            elif is_hidden[near]:
                span[clue] += 1
                _include(clues[of_cell[near]], clue)
                _include(members[clue], of_cell[near])
    return Groups(of_cell, size, clues, need, span, members)


def find_groups(codes: Array) -> Groups:
    """Return the groups of a state whose clues are consistent."""
    board = np.full((codes.shape[0] + 2, codes.shape[1] + 2), BLANK, np.uint8)
    board[1:-1, 1:-1] = codes
    flat = board.ravel()
    groups = _find_groups(flat, flat == HIDDEN, flat < BLANK, board.shape[1])
    return groups._replace(of_cell=groups.of_cell.reshape(board.shape)[1:-1, 1:-1].copy())
