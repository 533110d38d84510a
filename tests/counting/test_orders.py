"""Groups and orders, and what happens when a boundary is too long."""

import numpy as np
import pytest

from ambiguity.counting.circuit import groups_kernel, order_kernel, tables_kernel
from ambiguity.counting.circuit.circuit import GREEDY, sweeps
from ambiguity.counting.circuit.groups_kernel import FAR
from tests import oracles
from tests.boards import random_state
from tests.kernels import clue_lattice, no_stop, stopped, uncompiled, watched

STRATEGIES = ["greedy", "by rows", "by columns"]


def assert_is_a_tree(order, leaves):
    children = [
        int(child) for node in order.nodes[leaves:] for child in (node["left"], node["right"])
    ]
    assert sorted(children) == list(range(len(order.nodes) - 1))
    assert all(child < leaves + at // 2 for at, child in enumerate(children))


def ordered(board, strategy, stop=None):
    groups = groups_kernel.find_groups(board.cells)
    stop = no_stop() if stop is None else stop
    return groups, order_kernel.make_order(
        groups, (GREEDY, *sweeps(groups))[STRATEGIES.index(strategy)], stop
    )


@pytest.mark.kernels
def test_cells_share_a_group_exactly_when_they_touch_the_same_clues():
    for seed in range(200):
        board = random_state(seed, side=6, max_hidden=20, faults=False)
        cells, groups = oracles.as_dict(board.cells), groups_kernel.find_groups(board.cells)
        clues_of = {
            cell: frozenset(near for near in oracles.around(cell) if cells.get(near, 9) < 9)
            for cell, code in cells.items()
            if code == oracles.HIDDEN
        }
        pairs = {(clues, groups.of_cell[cell]) for cell, clues in clues_of.items()}
        assert len(pairs) == len(dict(pairs)) == len({group for _, group in pairs})
        assert dict(pairs).get(frozenset(), FAR) == FAR
        scopes = {
            frozenset(cell for cell in clues_of if clue in clues_of[cell])
            for clue in frozenset().union(*clues_of.values())
        }
        assert sorted(groups.span[: len(groups.need)]) == sorted(map(len, scopes))


@pytest.mark.kernels
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_annealing_makes_an_order_cheaper_and_keeps_it_a_tree(strategy):
    groups, order = ordered(clue_lattice(0, 9), strategy)
    annealed = order_kernel.anneal(groups, order, 100, no_stop())
    assert_is_a_tree(order, len(groups.size))
    assert_is_a_tree(annealed, len(groups.size))
    assert order_kernel.order_cost(annealed) < order_kernel.order_cost(order)


@pytest.mark.kernels
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_tables_stay_within_the_bounds_of_their_order(strategy):
    for seed in range(200):
        board = random_state(seed, side=8, max_hidden=30, faults=False)
        groups, order = ordered(board, strategy)
        entries, pairs = (int(order.nodes[bound].sum()) for bound in ("entries", "pairs"))
        tables = tables_kernel.empty_tables(len(groups.size), pairs)
        assert tables_kernel.build_tables(groups, order, tables, entries, 1 << 30, no_stop())


def test_compiling_does_not_change_what_annealing_does():
    groups, order = ordered(clue_lattice(0, 7), "by rows")
    compiled = order_kernel.anneal(groups, order, 20, no_stop())
    with uncompiled():
        groups, order = ordered(clue_lattice(0, 7), "by rows")
        plain = order_kernel.anneal(groups, order, 20, no_stop())
    assert compiled.nodes.tolist() == plain.nodes.tolist()


@pytest.mark.kernels
def test_a_stopped_order_costs_infinitely_much():
    _, order = ordered(clue_lattice(0, 7), "greedy", stopped())
    assert order_kernel.order_cost(order) == np.inf


def test_a_failed_join_has_its_own_children_and_fails_its_parent():
    with uncompiled() as patch:
        groups, order = ordered(clue_lattice(0, 7), "by rows")
        node, one, other = len(groups.size), 0, len(groups.size) - 2  # From opposite corners.
        patch.setattr(order_kernel, "MAX_BOUNDARY", 1)
        order_kernel.merge(groups, order, one, other, node)
        order_kernel.merge(groups, order, node, node - 1, node + 1)
    failed, parent = order.nodes[node], order.nodes[node + 1]
    assert (failed.left, failed.right) == (one, other)
    assert failed.cells == groups.size[one] + groups.size[other]
    assert failed.pairs == parent.pairs == np.inf


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_an_order_whose_boundary_is_too_long_costs_infinitely_much(strategy):
    with uncompiled() as patch:
        patch.setattr(order_kernel, "MAX_BOUNDARY", 4)
        assert order_kernel.order_cost(ordered(clue_lattice(0, 11), strategy)[1]) == np.inf


@pytest.mark.parametrize("reckless", [False, True])
def test_annealing_keeps_a_tree_where_joins_fail(reckless):
    with uncompiled() as patch:
        groups, order = ordered(clue_lattice(0, 9), "by rows")
        patch.setattr(order_kernel, "MAX_BOUNDARY", int(order.nodes["length"].max()))
        if reckless:
            patch.setattr(order_kernel, "_accepts", lambda *_: True)
        costs = watched(patch, order_kernel, "join_cost")
        annealed = order_kernel.anneal(groups, order, 10, no_stop())
        assert (order_kernel.order_cost(annealed) == np.inf) == reckless
    assert any(cost == np.inf for _, cost in costs)
    assert_is_a_tree(annealed, len(groups.size))
