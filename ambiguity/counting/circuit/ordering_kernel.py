"""Choose a contraction order: greedily or in sweeps, and then by simulated annealing.

A move of the annealing turns ((a, b), c) into ((a, c), b). The outer node keeps its cells, and so
its boundary, so only two joins need to be looked at. The bounds further up may go stale, which can
only misguide later moves: the order that is returned is worked out afresh.
"""

import heapq
import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ambiguity.counting.circuit.groups_kernel import NOBODY, Groups
from ambiguity.counting.circuit.order_kernel import ContractionOrder, join_cost, leaves_only, merge
from ambiguity.repair.random_kernel import below, new_stream
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import helper, inner_loop, kernel

Offer = tuple[float, float, int, int]
"""A possible join: its score, a score that breaks ties, and the two nodes. The least is best."""

_WORST_SCORE = 1e300  # For a join that fails. It still comes before the heap's last item.


class Strategy(IntEnum):
    GREEDY = 0  # Join the pair whose table grows least.
    BY_ROWS = 1  # Sweep the board from the top,
    BY_COLUMNS = 2  # or from the left.


class _Forest(NamedTuple):
    """The nodes made so far. A root is one that is not yet part of another."""

    parent: Array  # Leads towards the node's root. A root has itself.
    rank: Array  # When a sweep first reaches the node.
    neighbours: Array  # Room to list one node's neighbours.
    listed_for: Array  # The last node among whose neighbours it was listed.


@helper
def _new_forest(groups: Groups, nodes: int, strategy: int) -> _Forest:
    forest = _Forest(
        parent=np.empty(nodes, np.int64),
        rank=np.zeros(nodes),
        neighbours=np.empty(nodes, np.int64),
        listed_for=np.empty(nodes, np.int64),
    )
    for node in range(nodes):
        forest.parent[node], forest.listed_for[node] = node, NOBODY
    height, width = groups.of_cell.shape
    for group in range(len(groups.size)):
        place = groups.place[group]
        if strategy == Strategy.BY_COLUMNS:
            forest.rank[group] = place.column * height + place.row
        else:
            forest.rank[group] = place.row * width + place.column
    return forest


@inner_loop
def _root_of(parent: Array, node: int) -> int:
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


@inner_loop
def _next_root(parent: Array, node: int) -> int:
    """Return the first root from `node` on."""
    while parent[node] != node:
        node += 1
    return node


@inner_loop
def _list_neighbours(groups: Groups, order: ContractionOrder, forest: _Forest, node: int) -> int:
    """List the older roots that share a clue with `node`, and return how many there are."""
    count = 0
    for at in range(order.nodes[node].length):
        for group in groups.members[order.clue[node, at]]:
            if group == NOBODY:
                break
            other = _root_of(forest.parent, group)
            if other < node and forest.listed_for[other] != node:
                forest.listed_for[other], forest.neighbours[count] = node, other
                count += 1
    return count


@inner_loop
def _offer(
    groups: Groups,
    order: ContractionOrder,
    rank: Array,
    strategy: int,
    left: int,
    right: int,
    scratch: int,
) -> Offer:
    """Score a join. The node `scratch` may be overwritten by a trial."""
    if strategy != Strategy.GREEDY:
        return min(rank[left], rank[right]), max(rank[left], rank[right]), left, right
    merge(groups, order, left, right, scratch)
    trial = order.nodes[scratch]
    growth = trial.entries - order.nodes[left].entries - order.nodes[right].entries
    return min(growth, _WORST_SCORE), trial.pairs, left, right


@kernel
def make_order(groups: Groups, strategy: int, stop: Array) -> ContractionOrder:
    """Return an order by the value of a `Strategy`. It ends at the first join that fails."""
    leaves = len(groups.size)
    nodes = 2 * leaves - 1
    order, forest = leaves_only(groups, nodes), _new_forest(groups, nodes, strategy)
    parent, rank = forest.parent, forest.rank
    heap = [(np.inf, 0.0, NOBODY, NOBODY)]  # This item stays last, and tells numba the type.
    node, offered, oldest = leaves, 0, 0
    while node < nodes:
        while offered < node:
            for at in range(_list_neighbours(groups, order, forest, offered)):
                other = forest.neighbours[at]
                heapq.heappush(heap, _offer(groups, order, rank, strategy, other, offered, node))
            offered += 1
        if len(heap) > 1:
            _, _, left, right = heapq.heappop(heap)
            if parent[left] != left or parent[right] != right:
                continue
        else:
            # Only whole components are left. Joining the oldest two keeps the tree balanced.
            left = _next_root(parent, oldest)
            right = oldest = _next_root(parent, left + 1)
        merge(groups, order, left, right, node)
        if stop[0]:
            order.nodes[node].pairs = np.inf
        if order.nodes[node].pairs == np.inf:
            break
        parent[left] = parent[right] = node
        rank[node] = min(rank[left], rank[right])
        node += 1
    return order


_FIRST_COLDNESS, _LAST_COLDNESS = 3, 20
_DRAWS = 1 << 20


@inner_loop
def _children_shuffled(nodes: Array, node: int, stream: Array) -> tuple[int, int]:
    if below(stream, 2):
        return nodes[node].right, nodes[node].left
    return nodes[node].left, nodes[node].right


@inner_loop
def _accepts(before: float, after: float, coldness: float, stream: Array) -> bool:
    """Take a move with the chance (before / after) ** coldness: always if it gains."""
    draw = (below(stream, _DRAWS) + 1) / _DRAWS
    return after <= before or math.log(after / before) * coldness <= -math.log(draw)


@helper
def _rebuilt(groups: Groups, tree: Array, root: int) -> ContractionOrder:
    """Return the order of a tree of nodes, numbered so that children come before their parent."""
    leaves = len(groups.size)
    joins = leaves - 1
    from_the_top, number = np.empty(joins + 1, np.int64), np.empty(root + 1, np.int64)
    from_the_top[0], listed = root, 1
    for leaf in range(leaves):
        number[leaf] = leaf
    for at in range(joins):
        node = from_the_top[at]
        number[node] = root - at
        for child in (tree[node].left, tree[node].right):
            if child >= leaves:
                from_the_top[listed] = child
                listed += 1
    order = leaves_only(groups, root + 1)
    for at in range(joins - 1, -1, -1):
        node = from_the_top[at]
        merge(groups, order, number[tree[node].left], number[tree[node].right], number[node])
    return order


@kernel
def anneal(groups: Groups, start: ContractionOrder, sweeps: int, stop: Array) -> ContractionOrder:
    """Try a move at each join of an order that has not failed, `sweeps` times, ever colder."""
    leaves, nodes = len(groups.size), len(start.nodes)
    trial_inner, trial_outer = nodes, nodes + 1
    order = leaves_only(groups, nodes + 2)
    for node in range(leaves, nodes):
        merge(groups, order, start.nodes[node].left, start.nodes[node].right, node)
    stream = new_stream(sweeps)
    for sweep in range(sweeps):
        coldness = _FIRST_COLDNESS + (_LAST_COLDNESS - _FIRST_COLDNESS) * sweep / sweeps
        for outer in range(leaves, nodes):
            inner, c = _children_shuffled(order.nodes, outer, stream)
            if inner < leaves:
                continue
            a, b = _children_shuffled(order.nodes, inner, stream)
            merge(groups, order, a, c, trial_inner)
            merge(groups, order, trial_inner, b, trial_outer)
            before = join_cost(order.nodes, inner) + join_cost(order.nodes, outer)
            after = join_cost(order.nodes, trial_inner) + join_cost(order.nodes, trial_outer)
            if _accepts(before, after, coldness, stream):
                merge(groups, order, a, c, inner)
                merge(groups, order, inner, b, outer)
        if stop[0]:
            break
    return _rebuilt(groups, order.nodes, nodes - 1)
