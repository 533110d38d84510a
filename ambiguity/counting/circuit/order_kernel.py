"""A contraction order: the order in which to join groups of cells, with bounds on the work.

A node is a set of cells. Its boundary lists the clues that it covers in part, each with the
number of that clue's cells inside. Leaves are groups, and the last node is the whole. Any
tree over the groups gives the right count; a good one has short boundaries.
"""

import math
from typing import NamedTuple

import numpy as np

from ambiguity.counting.circuit.groups_kernel import NOBODY, Groups, share_range
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inner_loop, kernel

MAX_BOUNDARY = 62  # A longer one would hardly fit in a key.

_NODE = record(
    left=np.int64,  # The two nodes that it joins, unless it is a leaf.
    right=np.int64,
    length=np.int64,  # Of its boundary.
    cells=np.int64,
    entries=np.float64,  # Upper bounds on the size of its table,
    pairs=np.float64,  # and on the pairs of entries that its join tries. Infinite if it failed.
    is_wire=np.bool_,  # Any one of its cells decides all the others.
)

_NANOSECONDS_FOR_A_PAIR = 30
_NANOSECONDS_FOR_A_PRODUCT = 0.5
_NANOSECONDS_FOR_A_COEFFICIENT = 30  # Its memory, counted as time.


class ContractionOrder(NamedTuple):
    nodes: Array
    clue: Array  # For each node, its boundary clues in ascending order,
    inside: Array  # and how many of its cells each of them touches.


@helper
def leaves_only(groups: Groups, nodes: int) -> ContractionOrder:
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


@kernel
def order_bounds(order: ContractionOrder) -> tuple[float, float]:
    """Return upper bounds on the entries and on the pairs of all nodes together."""
    entries = pairs = 0.0
    for node in range(len(order.nodes)):
        entries += order.nodes[node].entries
        pairs += order.nodes[node].pairs
    return entries, pairs
