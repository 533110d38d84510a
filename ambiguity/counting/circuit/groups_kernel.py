"""Group the hidden cells that touch the same clues, since they are interchangeable."""

from typing import NamedTuple

import numpy as np

from ambiguity.board.state import BLANK, FLAG, HIDDEN
from ambiguity.repair.flat_kernel import NO_CELL, around, cell_at
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inner_loop, kernel

FAR = -1  # The group of the hidden cells that touch no clue.
NOT_HIDDEN = -2
NOBODY = -1  # Fills the rest of a list of clues or groups.

_SLOTS = 8  # No cell touches more clues, and no clue more groups.
_PLACE = record(row=np.int32, column=np.int32)


class Groups(NamedTuple):
    """Groups and clues are both numbered from 0, in the order of their first cells."""

    of_cell: Array  # For each cell its group, FAR or NOT_HIDDEN.
    size: Array  # The last group is empty, so that there always is one.
    place: Array  # The _PLACE of each group's first cell.
    clues: Array  # For each group, its clues in ascending order.
    need: Array  # For each clue, the mines among its hidden cells.
    span: Array  # For each clue, the number of its hidden cells.
    members: Array  # For each clue, its groups.


@inner_loop
def share_range(need: int, span: int, inside: int) -> tuple[int, int]:
    """Return the least and most mines that `inside` of a clue's cells can hold."""
    return max(need - (span - inside), 0), min(need, inside)


@helper
def _flattened(codes: Array) -> Array:
    height, width = codes.shape
    board = np.full((height + 2) * (width + 2), BLANK, np.uint8)
    for row in range(height):
        for column in range(width):
            board[cell_at(row, column, width + 2)] = codes[row, column]
    return board


@inner_loop
def _covers(board: Array, stride: int, clue: int, other: int) -> bool:
    """Say whether `clue` touches every hidden cell that `other` touches."""
    for near in around(other, stride):
        if board[near] == HIDDEN and near not in around(clue, stride):
            return False
    return True


@inner_loop
def _number_clues(board: Array, stride: int, clue_at: Array, need: Array, span: Array) -> int:
    """Number the clues that say something new, fill in the three arrays, and return how many.

    The clues are consistent, so two with the same hidden cells say the same.
    """
    count = 0
    for cell in range(len(board)):
        if board[cell] >= BLANK:
            continue
        hidden, known_mines, a_hidden_cell = 0, 0, NO_CELL
        for near in around(cell, stride):
            if board[near] == HIDDEN:
                hidden, a_hidden_cell = hidden + 1, near
            elif board[near] >= FLAG:
                known_mines += 1
        if not hidden:
            continue
        is_new = True
        for earlier in around(a_hidden_cell, stride):
            if clue_at[earlier] != NOBODY and span[clue_at[earlier]] == hidden:
                is_new = is_new and not _covers(board, stride, earlier, cell)
        if is_new:
            clue_at[cell], need[count], span[count] = count, board[cell] - known_mines, hidden
            count += 1
    return count


@inner_loop
def _enrol(clue_at: Array, stride: int, cell: int, clues: Array, members: Array, new: int) -> int:
    """Return a hidden cell's group, which is `new` if no earlier cell touches the same clues.

    The group `new` has no clues on entry, and has none afterwards unless it is returned.
    """
    length = 0
    for near in around(cell, stride):
        if clue_at[near] != NOBODY:
            clues[new, length] = clue_at[near]
            length += 1
    if length == 0:
        return FAR
    # A group with the same clues is a member of the first of them.
    for slot in range(_SLOTS):
        group: int = members[clues[new, 0], slot]
        same = group != NOBODY
        for at in range(_SLOTS):
            same = same and clues[group, at] == clues[new, at]
        if same:
            for at in range(length):
                clues[new, at] = NOBODY
            return group
    for at in range(length):
        slot = 0
        while members[clues[new, at], slot] != NOBODY:
            slot += 1
        members[clues[new, at], slot] = new
    return new


@kernel
def find_groups(codes: Array) -> Groups:
    """Return the groups of a state whose clues are consistent."""
    height, width = codes.shape
    board, stride = _flattened(codes), width + 2
    clue_at = np.full(len(board), NOBODY, np.int32)
    need, span = np.empty(codes.size, np.int64), np.empty(codes.size, np.int64)
    clue_count = _number_clues(board, stride, clue_at, need, span)
    touching = 0
    for clue in range(clue_count):
        touching += span[clue]
    most_groups = min(touching, codes.size) + 1
    of_cell = np.full((height, width), NOT_HIDDEN, np.int32)
    size, place = np.zeros(most_groups, np.int64), np.zeros(most_groups, _PLACE)
    clues = np.full((most_groups, _SLOTS), NOBODY, np.int32)
    members = np.full((clue_count, _SLOTS), NOBODY, np.int32)
    count = 0
    for row in range(height):
        for column in range(width):
            if codes[row, column] == HIDDEN:
                group = _enrol(clue_at, stride, cell_at(row, column, stride), clues, members, count)
                of_cell[row, column] = group
                if group == count:
                    place[group].row, place[group].column = row, column
                    count += 1
                if group != FAR:
                    size[group] += 1
    return Groups(of_cell, size[: count + 1], place, clues, need[:clue_count], span, members)
