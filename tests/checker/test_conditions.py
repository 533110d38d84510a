"""The checker's clauses must be true of real states, or a certificate could hide one."""

import random
from itertools import product

import pytest
from pysat.formula import IDPool
from pysat.solvers import Solver

from ambiguity import core
from ambiguity.checker.conditions import PartBox, base_clauses, longest_side, var, weighted_sum
from ambiguity.checker.files import ProofPart
from tests.census.plain_states import TURNS, envelope, is_one_region


def random_states(where, count):
    """Yield connected states that perfect play leaves, which no search has had a hand in."""
    rng = random.Random(4)
    while count:
        cells = product(range(rng.randint(3, 6)), range(rng.randint(3, 6)))
        mines = {cell for cell in cells if rng.random() < 0.5}
        hidden = core(mines, where=where)
        walls = {"plane": (), "edge": (0,), "corner": (0, 1)}[where]
        if hidden and all(any(cell[axis] == 0 for cell in hidden) for axis in walls):
            near = envelope(hidden, where)
            if is_one_region(hidden, near - hidden - mines):
                count -= 1
                yield mines & near, hidden


def placings(mines, hidden, where):
    """Yield each orientation in its box, with its part."""
    for swap, down, right in TURNS[where]:
        turned = {c: (c[swap] * down, c[not swap] * right) for c in envelope(hidden, where)}
        top, left = map(min, zip(*turned.values(), strict=True))
        placed = {cell: (row - top, column - left) for cell, (row, column) in turned.items()}
        height, width = (max(lines) + 1 for lines in zip(*placed.values(), strict=True))
        if width >= height or where == "edge":
            extent = "width" if width >= height else "height"
            part = ProofPart(where, len(mines), extent, max(width, height))
            yield part, {placed[cell] for cell in mines}, {placed[cell] for cell in hidden}


def allows(part, mines, hidden, rng):
    box, pool = PartBox(part), IDPool()
    clauses = list(base_clauses(box))
    for _ in range(20):
        weights = {cell: rng.randint(-2, 2) for cell in rng.sample(sorted(box.cells), 3)}
        clauses += weighted_sum(box, weights)
    clauses += [[var("mine" if cell in mines else "-mine", *cell)] for cell in box.cells]
    clauses += [[var("hidden" if cell in hidden else "-hidden", *cell)] for cell in box.inner]
    numbered = [[-pool.id(x[1:]) if x[0] == "-" else pool.id(x) for x in c] for c in clauses]
    with Solver(bootstrap_with=numbered) as solver:
        return solver.solve()


@pytest.mark.parametrize("where", TURNS)
def test_some_orientation_of_a_real_state_satisfies_its_part(where):
    rng = random.Random(5)
    for mines, hidden in random_states(where, 25):
        placed = list(placings(mines, hidden, where))
        part = placed[0][0]
        assert part.side <= min(longest_side(where, len(mines), axis) for axis in (0, 1))
        assert any(allows(*placing, rng) for placing in placed), (mines, hidden)
        one_too_few = part._replace(mines=len(mines) - 1)
        assert not allows(one_too_few, *placed[0][1:], rng)
