"""Plan how to count layouts: group the cells, and choose an order in which to join the groups.

A node is a set of cells. Its boundary lists the clues that it covers in part, each with the
number of that clue's cells inside. Leaves are groups of cells that touch the same clues.
"""

import heapq
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Array
from ambiguity.board.compiled import inner_loop, kernel
from ambiguity.board.state import BLANK, FLAG, HIDDEN

GREEDY, BY_ROWS, BY_COLUMNS = 0, 1, 2  # Higher strategies are greedy with noise.
FAR = -1
NOT_HIDDEN = -2
MAX_KEY_BITS = 62


class Groups(NamedTuple):
    of_cell: Array  # For each cell its group, FAR or NOT_HIDDEN.
    size: Array  # The last group is empty, so that there always is one.
    place: Array  # The row and column of each group's first cell.
    clues: Array  # For each group, up to eight clues in ascending order, then -1.
    need: Array  # For each clue, the mines among its hidden cells.
    span: Array  # For each clue, the number of its hidden cells.
    members: Array  # For each clue, up to eight groups, then -1.


class Plan(NamedTuple):
    children: Array  # For each node, the two that it joins, or -1 for a leaf.
    first: Array  # Node n's boundary is first[n] to first[n + 1] in the next two arrays.
    clue: Array
    inside: Array
    entries: Array  # For each node, upper bounds on the size of its table,
    pairs: Array  # and on the pairs of entries that its join tries.


@kernel
def find_groups(codes: Array) -> Groups:
    height, width = codes.shape
    clue_at = np.full((height, width), -1, np.int32)
    need, span = np.empty(codes.size, np.int8), np.empty(codes.size, np.int8)
    clue_count = touching = 0
    for row in range(height):
        for column in range(width):
            if codes[row, column] < BLANK:
                hidden = known = 0
                for r in range(max(row - 1, 0), min(row + 2, height)):
                    for c in range(max(column - 1, 0), min(column + 2, width)):
                        hidden += codes[r, c] == HIDDEN
                        known += codes[r, c] >= FLAG
                if hidden:
                    need[clue_count], span[clue_count] = codes[row, column] - known, hidden
                    clue_at[row, column] = clue_count
                    clue_count += 1
                    touching += hidden
    most = min(touching, codes.size) + 1
    of_cell = np.full((height, width), NOT_HIDDEN, np.int32)
    size, place = np.zeros(most, np.int32), np.zeros((most, 2), np.int32)
    clues, members = np.full((most, 8), -1, np.int32), np.full((clue_count, 8), -1, np.int32)
    count = 0
    for row in range(height):
        for column in range(width):
            if codes[row, column] == HIDDEN:
                group = _enrol(clue_at, row, column, clues, members, count)
                of_cell[row, column] = group
                if group == count:
                    place[group, 0], place[group, 1] = row, column
                    count += 1
                if group != FAR:
                    size[group] += 1
    count += 1
    return Groups(of_cell, size[:count], place, clues, need[:clue_count], span, members)


@inner_loop
def _enrol(clue_at: Array, row: int, column: int, clues: Array, members: Array, new: int) -> int:
    """Return a cell's group, which is `new` if no earlier cell touches the same clues."""
    length = 0
    for r in range(max(row - 1, 0), min(row + 2, clue_at.shape[0])):
        for c in range(max(column - 1, 0), min(column + 2, clue_at.shape[1])):
            if clue_at[r, c] >= 0:
                clues[new, length] = clue_at[r, c]
                length += 1
    if length == 0:
        return FAR
    for slot in range(8):
        group: int = members[clues[new, 0], slot]
        same = group >= 0
        for i in range(8):
            same = same and clues[group, i] == clues[new, i]
        if same:
            for i in range(length):
                clues[new, i] = -1
            return group
    for i in range(length):
        slot = 0
        while members[clues[new, i], slot] >= 0:
            slot += 1
        members[clues[new, i], slot] = new
    return new


@inner_loop
def share_range(need: int, span: int, inside: int) -> tuple[int, int]:
    """Return the least and most mines that `inside` of a clue's cells can hold."""
    return max(need - (span - inside), 0), min(need, inside)


@inner_loop
def _merge(groups: Groups, plan: Plan, one: int, other: int, at: int) -> tuple[int, float, float]:
    """Write the boundary of a join from `at` on. Return its end, and the two bounds."""
    i, j = plan.first[one], plan.first[other]
    entries, pairs = 1.0, 1.0
    while i < plan.first[one + 1] or j < plan.first[other + 1]:
        left = plan.clue[i] if i < plan.first[one + 1] else len(groups.need)
        right = plan.clue[j] if j < plan.first[other + 1] else len(groups.need)
        clue = min(left, right)
        need, span = groups.need[clue], groups.span[clue]
        inside, choices = 0, 1
        if left == clue:
            least, most = share_range(need, span, plan.inside[i])
            inside, choices, i = plan.inside[i], most - least + 1, i + 1
        if right == clue:
            least, most = share_range(need, span, plan.inside[j])
            inside, j = inside + plan.inside[j], j + 1
            if inside < span:  # Otherwise the first share decides the second.
                choices *= most - least + 1
        pairs *= choices
        if inside < span:
            least, most = share_range(need, span, inside)
            entries *= most - least + 1
            plan.clue[at], plan.inside[at] = clue, inside
            at += 1
    pairs = min(pairs, plan.entries[one] * plan.entries[other])
    return at, min(entries, pairs), pairs


@inner_loop
def _add_leaves(groups: Groups, plan: Plan) -> None:
    at = 0
    for group in range(len(groups.size)):
        size = groups.size[group]
        fewest, greatest = 0, size
        for clue in groups.clues[group]:
            if clue >= 0:
                least, most = share_range(groups.need[clue], groups.span[clue], size)
                fewest, greatest = max(fewest, least), min(greatest, most)
                if size < groups.span[clue]:
                    plan.clue[at], plan.inside[at] = clue, size
                    at += 1
        plan.first[group + 1] = at
        plan.entries[group] = max(greatest - fewest + 1, 1)


@inner_loop
def _owner(parent: Array, node: int) -> int:
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


@kernel
def make_plan(groups: Groups, strategy: int, stop: Array) -> tuple[Plan, bool]:
    """Return a plan whose last node is the whole, and False if some boundary grew too long."""
    leaves = len(groups.size)
    nodes = 2 * leaves - 1
    room = nodes * MAX_KEY_BITS + 4 * MAX_KEY_BITS
    plan = Plan(
        np.full((nodes, 2), -1, np.int32),
        np.zeros(nodes + 1, np.int64),
        np.empty(room, np.int32),
        np.empty(room, np.int8),
        np.zeros(nodes),
        np.zeros(nodes),
    )
    _add_leaves(groups, plan)
    parent, seen = np.arange(nodes), np.full(nodes, -1)
    rank = np.zeros(nodes)
    major = 1 if strategy == BY_COLUMNS else 0
    for group in range(leaves):
        rank[group] = groups.place[group, major] * 2.0**26 + groups.place[group, 1 - major]
    heap = [(np.inf, 0.0, -1, -1)]
    count, offered, spare = leaves, 0, 0
    while count < nodes:
        while offered < count:
            for at in range(plan.first[offered], plan.first[offered + 1]):
                for group in groups.members[plan.clue[at]]:
                    other = _owner(parent, group) if group >= 0 else offered
                    if other < offered and seen[other] != offered:
                        seen[other] = offered
                        score = _score(groups, plan, rank, other, offered, count, strategy)
                        heapq.heappush(heap, (score[0], score[1], other, offered))
            offered += 1
        if len(heap) > 1:
            _, _, one, other = heapq.heappop(heap)
            if parent[one] != one or parent[other] != other:
                continue
        else:
            # Only whole components are left. Joining the oldest two keeps the tree balanced.
            while parent[spare] != spare:
                spare += 1
            one, spare = spare, spare + 1
            while parent[spare] != spare:
                spare += 1
            other = spare
        end, plan.entries[count], plan.pairs[count] = _merge(
            groups, plan, one, other, plan.first[count]
        )
        if end - plan.first[count] > MAX_KEY_BITS or stop[0]:
            return plan, False
        plan.first[count + 1] = end
        plan.children[count, 0], plan.children[count, 1] = one, other
        parent[one] = parent[other] = count
        rank[count] = min(rank[one], rank[other])
        count += 1
    return plan, True


@inner_loop
def _score(
    groups: Groups, plan: Plan, rank: Array, one: int, other: int, scratch: int, strategy: int
) -> tuple[float, float]:
    """Rate a join; the lowest is made first."""
    if BY_ROWS <= strategy <= BY_COLUMNS:
        return min(rank[one], rank[other]), max(rank[one], rank[other])
    _, entries, pairs = _merge(groups, plan, one, other, plan.first[scratch])
    if strategy != GREEDY:
        noise = ((one * 7919 + other) * (2 * strategy + 1) * 0x9E3779B1 >> 11 & 1023) / 1023
        entries *= 1 + noise
    return entries - plan.entries[one] - plan.entries[other], pairs
