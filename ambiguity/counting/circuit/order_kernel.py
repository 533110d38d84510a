"""A contraction order: the order in which to join groups of cells, with bounds on the work.

A node is a set of cells. Its boundary lists the clues that it covers in part, each with the
number of that clue's cells inside. Leaves are groups, and the last node is the whole. Any
tree over the groups gives the right count; a good one has short boundaries. One is chosen greedily
or in a sweep, and can then be improved by simulated annealing.
"""

import heapq
import math
from typing import NamedTuple

import numpy as np

from ambiguity.counting.circuit.groups_kernel import NOBODY, Groups, share_range
from ambiguity.repair.random_kernel import below, new_stream
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inner_loop, kernel

MAX_BOUNDARY = 62  # A longer one would hardly fit in a key.

_NODE = record(
    left=np.int64,  # The two nodes that it joins, unless it is a leaf.
    right=np.int64,
    length=np.int64,  # Of its boundary.
    cells=np.int64,
    rank=np.float64,  # When a sweep first reaches it.
    entries=np.float64,  # Upper bounds on the size of its table,
    pairs=np.float64,  # and on the pairs of entries that its join tries. Infinite if it failed.
    is_wire=np.bool_,  # Any one of its cells decides all the others.
)

_NANOSECONDS_FOR_A_PAIR = 30
_NANOSECONDS_FOR_A_PRODUCT = 0.5
_NANOSECONDS_FOR_A_COEFFICIENT = 30  # Its memory, counted as time.

_WORST_SCORE = 1e300  # For a join that fails. It still comes before the heap's last item.
_FIRST_COLDNESS, _LAST_COLDNESS = 3, 20
_DRAWS = 1 << 20


class ContractionOrder(NamedTuple):
    nodes: Array
    clue: Array  # For each node, its boundary clues in ascending order,
    inside: Array  # and how many of its cells each of them touches.


@helper
def _leaves_only(groups: Groups, nodes: int) -> ContractionOrder:
    """Return an order with room for `nodes` nodes, in which nothing is joined yet."""
    order = ContractionOrder(
        np.zeros(nodes, _NODE),
        np.empty((nodes, MAX_BOUNDARY), np.int32),
        np.empty((nodes, MAX_BOUNDARY), np.int8),
    )
    for group in range(len(groups.size)):
        leaf, size = order.nodes[group], groups.size[group]
        fewest, most = mines_in_group(groups, group)
        leaf.cells, leaf.is_wire, leaf.entries = size, size == 1, max(most - fewest + 1, 1)
        for clue in groups.clues[group]:
            if clue != NOBODY and size < groups.span[clue]:
                order.clue[group, leaf.length], order.inside[group, leaf.length] = clue, size
                leaf.length += 1
    return order


@inner_loop
def mines_in_group(groups: Groups, group: int) -> tuple[int, int]:
    """Return the fewest and the most mines that each of a group's clues allows it."""
    fewest, greatest = 0, groups.size[group]
    for clue in groups.clues[group]:
        if clue != NOBODY:
            least, most = share_range(groups.need[clue], groups.span[clue], groups.size[group])
            fewest, greatest = max(fewest, least), min(greatest, most)
    return fewest, greatest


@inner_loop
def _shares(need: int, span: int, inside: int) -> int:
    least, most = share_range(need, span, inside)
    return most - least + 1


@inner_loop
def merge(groups: Groups, order: ContractionOrder, left: int, right: int, node: int) -> None:
    """Make `node` the join of two others that have no cell in common.

    It fails if its boundary is too long or a child has failed. It then has infinite bounds and
    no boundary, but its children and cells are right, so that the order is still a tree.
    """
    one, other, joined = order.nodes[left], order.nodes[right], order.nodes[node]
    joined.left, joined.right, joined.cells = left, right, one.cells + other.cells
    joined.length, joined.entries, joined.pairs, joined.is_wire = 0, np.inf, np.inf, False
    if one.pairs == np.inf or other.pairs == np.inf:
        return
    past_all_clues = len(groups.need)
    i = j = length = 0
    entries, pairs, tied = 1.0, 1.0, False
    while i < one.length or j < other.length:
        left_clue = order.clue[left, i] if i < one.length else past_all_clues
        right_clue = order.clue[right, j] if j < other.length else past_all_clues
        clue = min(left_clue, right_clue)
        need, span = groups.need[clue], groups.span[clue]
        inside, choices = 0, 1
        if left_clue == clue:
            inside += order.inside[left, i]
            choices = _shares(need, span, inside)
            i += 1
        if right_clue == clue:
            on_the_left = inside
            inside += order.inside[right, j]
            if inside < span:  # Otherwise the first share decides the second.
                choices *= _shares(need, span, inside - on_the_left)
            j += 1
        pairs *= choices
        tied |= inside == span == 2
        if inside < span:
            if length == MAX_BOUNDARY:
                return
            entries *= _shares(need, span, inside)
            order.clue[node, length], order.inside[node, length] = clue, inside
            length += 1
    pairs = min(pairs, one.entries * other.entries)
    # Across a clue of two cells, each entry of one side has one partner if the other is a wire.
    if tied and other.is_wire:
        pairs = min(pairs, one.entries)
    if tied and one.is_wire:
        pairs = min(pairs, other.entries)
    joined.length, joined.entries, joined.pairs = length, min(entries, pairs), pairs
    joined.is_wire = tied and one.is_wire and other.is_wire


@inner_loop
def _degrees(cells: int) -> float:
    """Guess how many numbers of mines matter among `cells` cells."""
    return 1 + min(cells / 4, 6 * math.sqrt(cells))


@inner_loop
def join_cost(nodes: Array, node: int) -> float:
    """Guess the nanoseconds that a join takes."""
    joined = nodes[node]
    products = _degrees(nodes[joined.left].cells) * _degrees(nodes[joined.right].cells)
    cost: float = joined.pairs * (_NANOSECONDS_FOR_A_PAIR + _NANOSECONDS_FOR_A_PRODUCT * products)
    coefficients: float = joined.entries * _degrees(joined.cells)
    return cost + _NANOSECONDS_FOR_A_COEFFICIENT * coefficients


@kernel
def order_cost(order: ContractionOrder) -> float:
    """Guess the nanoseconds that all joins take. A failed order costs infinitely much."""
    cost = 0.0
    for node in range(len(order.nodes)):
        if order.nodes[node].pairs > 0:
            cost += join_cost(order.nodes, node)
    return cost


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


@helper
def _neighbours(groups: Groups, order: ContractionOrder, parent: Array, node: int) -> list[int]:
    """Return the older roots that share a clue with `node`."""
    found = []
    for clue in order.clue[node, : order.nodes[node].length]:
        for group in groups.members[clue]:
            other = node if group == NOBODY else _root_of(parent, int(group))
            if other < node and other not in found:
                found.append(other)
    return found


@inner_loop
def _score(
    groups: Groups, order: ContractionOrder, in_a_sweep: bool, left: int, right: int, scratch: int
) -> tuple[float, float]:
    """Score a join, and break ties. The least is best. The node `scratch` may be overwritten."""
    one, other, trial = order.nodes[left], order.nodes[right], order.nodes[scratch]
    if in_a_sweep:
        return min(one.rank, other.rank), max(one.rank, other.rank)
    merge(groups, order, left, right, scratch)
    return min(trial.entries - one.entries - other.entries, _WORST_SCORE), trial.pairs


@kernel
def make_order(groups: Groups, sweep: Array, stop: Array) -> ContractionOrder:
    """Return an order. It ends at the first join that fails.

    `sweep` ranks the groups. If it is empty, the pair whose table grows least is joined first.
    """
    leaves = len(groups.size)
    nodes = 2 * leaves - 1
    order = _leaves_only(groups, nodes)
    for group, rank in enumerate(sweep):
        order.nodes[group].rank = rank
    parent = np.arange(nodes)  # Leads to a node's root: the largest node that it is part of so far.
    heap = [((np.inf, 0.0), NOBODY, NOBODY)]  # This item stays last, and tells numba the type.
    node, offered, oldest = leaves, 0, 0
    while node < nodes:
        while offered < node:
            for other in _neighbours(groups, order, parent, offered):
                score = _score(groups, order, len(sweep) > 0, other, offered, node)
                heapq.heappush(heap, (score, other, offered))
            offered += 1
        if len(heap) > 1:
            _, left, right = heapq.heappop(heap)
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
        order.nodes[node].rank = min(order.nodes[left].rank, order.nodes[right].rank)
        node += 1
    return order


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
    from_the_top, number = np.empty(joins + 1, np.int64), np.arange(root + 1)
    from_the_top[0], listed = root, 1
    for at in range(joins):
        node = from_the_top[at]
        number[node] = root - at
        for child in (tree[node].left, tree[node].right):
            if child >= leaves:
                from_the_top[listed] = child
                listed += 1
    order = _leaves_only(groups, root + 1)
    for at in range(joins - 1, -1, -1):
        node = from_the_top[at]
        merge(groups, order, number[tree[node].left], number[tree[node].right], number[node])
    return order


@kernel
def anneal(groups: Groups, start: ContractionOrder, sweeps: int, stop: Array) -> ContractionOrder:
    """Try a move at each join of an order that has not failed, `sweeps` times, ever colder.

    A move turns ((a, b), c) into ((a, c), b). The outer node keeps its cells, and so its boundary,
    so only two joins need to be looked at. The bounds further up may go stale, which can only
    misguide later moves: the order that is returned is worked out afresh.
    """
    leaves, nodes = len(groups.size), len(start.nodes)
    trial_inner, trial_outer = nodes, nodes + 1
    order = _leaves_only(groups, nodes + 2)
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
