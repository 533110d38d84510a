"""Small boards for property tests."""

import random

import numpy as np
from hypothesis import strategies as st

from ambiguity import Layout, State, parse_state
from tests.oracles import BLANK, FLAG, HIDDEN, around


def state(text, total=None):
    return parse_state(text, total=total, symbols={"#": "blank", "X": "exploded"})


def random_state(seed, side=5, max_hidden=10, faults=True):
    """Return a view of a random layout, perhaps with a wrong clue, flag or total."""
    rng = random.Random(seed)
    height, width = rng.randint(1, side), rng.randint(2, side)
    cells = [(r, c) for r in range(height) for c in range(width)]
    density = rng.uniform(0.1, 0.6)
    mines = {cell for cell in cells if rng.random() < density}
    likely_mines_first = sorted(cells, key=lambda c: rng.random() - 0.3 * (c in mines) - c[1] / 9)
    hidden = set(likely_mines_first[: rng.randint(max_hidden // 2, max_hidden)])
    codes = np.zeros((height, width), dtype=int)
    for cell in cells:
        shown = FLAG if cell in mines else len(mines.intersection(around(cell)))
        codes[cell] = HIDDEN if cell in hidden else shown
    total = rng.choice([None, len(mines), len(mines)])
    if faults and rng.random() < 0.4:
        codes[rng.choice(cells)] = rng.choice([FLAG, FLAG, BLANK, 0, 1, 2, 3, 16])
    if faults and rng.random() < 0.25:
        total = max(len(mines) + rng.randint(-3, 3), 0)
    return State(codes, total)


def density_for(board, density=None):
    """Return `density`, or the one that makes all layouts equally likely where one is needed."""
    return density or (0.5 if board.total is None else None)


def random_layout(seed, height, width, density):
    rng = np.random.default_rng(seed)
    mask = rng.random((height, width)) < density
    row, column = rng.integers(height), rng.integers(width)
    mask[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = False
    return Layout(mask, (row, column))


seeds = st.integers(0, 2**32)
states = seeds.map(random_state)
consistent_states = seeds.map(lambda seed: random_state(seed, faults=False))
