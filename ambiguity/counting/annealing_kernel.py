"""Improve a plan by simulated annealing.

A move turns ((a, b), c) into ((a, c), b). The outer node keeps its cells, and so its boundary,
so only two joins need to be looked at. The bounds further up may go stale, which can only
misguide later moves: the plan that is returned is worked out afresh.
"""

import math

import numpy as np

from ambiguity.counting.groups_kernel import Groups
from ambiguity.counting.plan_kernel import Plan, join_cost, leaves_only, merge
from ambiguity.search.random_kernel import below, new_stream
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import helper, inner_loop, kernel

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
def _rebuilt(groups: Groups, tree: Array, root: int) -> Plan:
    """Return the plan of a tree of nodes, numbered so that children come before their parent."""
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
    plan = leaves_only(groups, root + 1)
    for at in range(joins - 1, -1, -1):
        node = from_the_top[at]
        merge(groups, plan, number[tree[node].left], number[tree[node].right], number[node])
    return plan


@kernel
def anneal(groups: Groups, start: Plan, sweeps: int, stop: Array) -> Plan:
    """Try a move at each join of a plan that has not failed, `sweeps` times, ever colder."""
    leaves, nodes = len(groups.size), len(start.nodes)
    trial_inner, trial_outer = nodes, nodes + 1
    plan = leaves_only(groups, nodes + 2)
    for node in range(leaves, nodes):
        merge(groups, plan, start.nodes[node].left, start.nodes[node].right, node)
    stream = new_stream(sweeps)
    for sweep in range(sweeps):
        coldness = _FIRST_COLDNESS + (_LAST_COLDNESS - _FIRST_COLDNESS) * sweep / sweeps
        for outer in range(leaves, nodes):
            inner, c = _children_shuffled(plan.nodes, outer, stream)
            if inner < leaves:
                continue
            a, b = _children_shuffled(plan.nodes, inner, stream)
            merge(groups, plan, a, c, trial_inner)
            merge(groups, plan, trial_inner, b, trial_outer)
            before = join_cost(plan.nodes, inner) + join_cost(plan.nodes, outer)
            after = join_cost(plan.nodes, trial_inner) + join_cost(plan.nodes, trial_outer)
            if _accepts(before, after, coldness, stream):
                merge(groups, plan, a, c, inner)
                merge(groups, plan, inner, b, outer)
        if stop[0]:
            break
    return _rebuilt(groups, plan.nodes, nodes - 1)
