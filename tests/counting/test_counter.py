"""Counting by diagrams, judged by brute force and by the general counter."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from ambiguity import NoAnswerError, State, odds
from ambiguity.bench.families import instance
from ambiguity.counting.diagrams import counter_kernel, diagram_kernel, recount_kernel
from ambiguity.counting.diagrams.counter_kernel import Tally, total_and_density
from ambiguity.guessing.advice import listing_kernel
from ambiguity.repair.flat_kernel import cell_at, position_of
from tests import oracles
from tests.boards import random_state
from tests.kernels import clue_lattice, uncompiled
from tests.oracles import HIDDEN


def by_diagrams(board, density=None):
    chances = np.empty(board.cells.shape)
    counted = recount_kernel.chances_of(board.cells, *total_and_density(board, density), chances)
    return chances if counted else None


def weight(layouts, density):
    ratio = 1 if density is None else Fraction(density) / (1 - Fraction(density))
    return sum(ratio ** len(mines) for mines in layouts)


def assert_chances(chance_at, cells, layouts, density):
    for cell in cells:
        mined = weight([mines for mines in layouts if cell in mines], density)
        chance = Fraction(mined) / weight(layouts, density)
        assert abs(chance_at(cell) - chance) < 1e-12
        assert (chance_at(cell) == 0, chance_at(cell) == 1) == (chance == 0, chance == 1)


def hidden_cells(board):
    return [cell for cell, code in oracles.as_dict(board.cells).items() if code == HIDDEN]


@pytest.mark.kernels
@pytest.mark.parametrize("density", [None, 0.2, 0.999])
def test_chances_match_brute_force_and_inconsistent_states_get_none(density):
    seen = Counter()
    for seed in range(250):
        board = random_state(seed)
        board = board if density is None else board.with_total(None)
        layouts, chances = oracles.layouts(board), by_diagrams(board, density)
        assert (chances is not None) == bool(layouts)
        seen[bool(layouts)] += 1
        if layouts:
            assert_chances(chances.__getitem__, hidden_cells(board), layouts, density)
            assert (np.isnan(chances) == (board.cells <= 8)).all()
    assert min(seen[True], seen[False]) > 10


@pytest.mark.kernels
@pytest.mark.parametrize(("family", "count"), [("expert", 40), ("dense", 3), ("scatter-14", 10)])
def test_chances_match_the_general_counter(family, count):
    counted = 0
    for number in range(count):
        board = instance(family, 3, number).state
        if (chances := by_diagrams(board)) is not None:
            counted += 1
            general = odds(board, exact=True).probabilities
            assert np.allclose(chances, general, rtol=0, atol=1e-12, equal_nan=True)
            assert ((chances == 0) == (general == 0)).all()
            assert ((chances == 1) == (general == 1)).all()
    assert counted > count / 2


def separate_pairs(pairs):
    """Return a row in which each pair of clues has one mine or two."""
    return State([[HIDDEN, 1, HIDDEN, 1, HIDDEN, 9] * pairs])


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("board", "density"),
    [
        (clue_lattice(0, 21), None),
        (State([[HIDDEN, 1] * 300 + [HIDDEN]]), None),  # More mines than a key holds.
        (separate_pairs(1100), None),  # More layouts than a float holds.
        (separate_pairs(40), 1e-10),  # Weights below the least float.
    ],
)
def test_what_does_not_fit_is_left_to_the_general_counter(board, density):
    assert by_diagrams(board, density) is None
    if board.total is None:
        chances = odds(board, density=density or 0.5).probabilities[board.cells == HIDDEN]
        assert ((chances > 0) & (chances < 1)).all()


def test_a_diagram_never_passes_the_room_for_nodes():
    board = clue_lattice(1, 5)
    with uncompiled() as patch:
        assert by_diagrams(board) is not None
        for most in range(1, 25):
            patch.setattr(counter_kernel, "MOST_NODES", most)
            assert by_diagrams(board) is None
        patch.setattr(counter_kernel, "MOST_NODES", 10_000)
        patch.setattr(diagram_kernel, "MOST_NODES_IN_A_LAYER", 2)
        assert by_diagrams(board) is None


def test_a_total_beyond_a_machine_word_is_inconsistent():
    with pytest.raises(NoAnswerError):
        odds(State(np.full((9, 9), HIDDEN), total=10**30))


def positions(seeds, density):
    """Yield consistent states, each with its layouts and its settled position."""
    for seed in seeds:
        board = random_state(seed, faults=False)
        board = board if density is None else board.with_total(None)
        model = total_and_density(board, density)
        counter, counted = recount_kernel.new_counter(board.cells, *model, 3)
        assert counted
        yield board, oracles.layouts(board), counter


def check_what_if(counter, level, cells, layouts, density):
    """Open each cell at each number, and go one level deeper from the first cell."""
    stride, code = counter.stride, counter.code[level]
    for cell in cells[: 2 if level else None]:
        flat = cell_at(*cell, stride)
        if code[flat] == oracles.FLAG:
            continue
        unknown = {near for near in oracles.around(cell) if code[cell_at(*near, stride)] == HIDDEN}
        for shown in range(len(unknown) + 1):
            left = [m for m in layouts if cell not in m and len(m & unknown) == shown]
            tally = recount_kernel.what_if(counter, level, flat, shown)
            assert tally == (Tally.COUNTED if left else Tally.IMPOSSIBLE)
            if not left:
                continue
            chance = recount_kernel.chance_of_level(counter, level + 1)
            assert chance == pytest.approx(weight(left, density) / weight(layouts, density))
            after = counter.chance[level + 1]
            assert_chances(lambda at, row=after: row[cell_at(*at, stride)], cells, left, density)
            if not level and cell == cells[0]:
                check_what_if(counter, 1, cells[1:], left, density)


@pytest.mark.parametrize("density", [None, 0.25])
def test_a_what_if_counts_as_if_the_cell_were_open(density):
    with uncompiled():
        for board, layouts, counter in positions(range(30), density):
            check_what_if(counter, 0, hidden_cells(board), layouts, density)


def test_a_what_if_rebuilds_only_the_components_beside_its_cell():
    board = separate_pairs(3)
    with uncompiled():
        counter, _ = recount_kernel.new_counter(board.cells, *total_and_density(board, None), 2)
        assert recount_kernel.what_if(counter, 0, cell_at(0, 8, counter.stride), 0) == 0
    assert counter.levels["components"].tolist() == [3, 2]
    assert counter.levels["nodes"][0] == counter.levels["nodes"][1]


@pytest.mark.kernels
@pytest.mark.parametrize("density", [None, 0.25])
def test_the_sealed_components_and_the_rest_multiply_to_all_layouts(density):
    with_sealed = 0
    for _, layouts, counter in positions(range(400), density):
        sealed = listing_kernel.sealed_components(counter)
        parts = [listing_kernel.layouts_of_component(counter, n, 10_000) for n in sealed]
        with_sealed += bool(sealed)
        product = 1
        for flat, mined in [*parts, listing_kernel.layouts_of_rest(counter, 10_000)]:
            cells = [position_of(cell, counter.stride) for cell in flat.tolist()]
            listed = {frozenset(cells[at] for at in np.flatnonzero(row)) for row in mined}
            assert listed == {mines.intersection(cells) for mines in layouts}
            product *= len(mined)
        assert product == len(layouts)
    assert with_sealed > 3
