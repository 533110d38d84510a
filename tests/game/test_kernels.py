"""The kernels that play: by search, by single clues, and while moving mines."""

import numpy as np
import pytest

from ambiguity import Layout
from ambiguity.game import moving_kernel, play_kernel, single_clues_kernel
from ambiguity.game.perfect_play import all_but
from tests import oracles
from tests.boards import random_layout
from tests.kernels import cells_where, no_stop, uncompiled


def played(layout, patience=7):
    hidden = all_but(layout.start, layout.mask.shape)
    left, sure = play_kernel.play(layout.mask.copy(), hidden, patience, no_stop())
    return cells_where(left), sure


@pytest.mark.kernels
def test_play_leaves_the_core():
    for seed in range(60):
        layout = random_layout(seed, 1 + seed % 11, 12, 0.24)
        assert played(layout) == (oracles.slow_play(layout, layout.start, False), True)


@pytest.mark.kernels
def test_play_that_gives_up_says_so():
    unfinished = 0
    for seed in range(30):
        layout = random_layout(seed, 9, 9, 0.2)
        left, sure = played(layout, patience=0)
        core = oracles.slow_play(layout, layout.start, False)
        assert left == core if sure else left >= core
        unfinished += left != core
    assert unfinished


def moved(layout, seed):
    mines, start = layout.mask.copy(), layout.start
    moving_kernel.move_mines(mines, all_but(start, mines.shape), *start, seed, 40, no_stop())
    return Layout(mines, start)


@pytest.mark.kernels
@pytest.mark.parametrize(("height", "width", "density"), [(4, 6, 0.4), (6, 6, 0.7), (1, 12, 0.3)])
def test_moving_keeps_the_total_and_the_opening_on_cramped_boards(height, width, density):
    for seed in range(20):
        layout = random_layout(seed, height, width, density)
        mines = oracles.mines_of(moved(layout, seed))
        assert len(mines) == layout.total
        assert mines.isdisjoint([layout.start, *oracles.around(layout.start)])


@pytest.mark.kernels
def test_moving_ends_the_need_to_guess():
    for seed in range(10):
        layout = moved(random_layout(seed, 9, 9, 0.3), seed)
        assert oracles.slow_play(layout, layout.start, False) <= oracles.mines_of(layout)


def by_single_clues(mines, hidden):
    board, mined, left = set(oracles.as_dict(mines)), cells_where(mines), cells_where(hidden)
    while True:
        touched = (left.intersection(oracles.around(clue)) for clue in board - left - mined)
        settled = {cell for near in touched if near <= mined or not near & mined for cell in near}
        if not settled:
            return left
        left -= settled


def check_single_clues(seed, height, width):
    rng = np.random.default_rng(seed)
    # Few openings that spread far, and then many that soon get stuck.
    for density, covered in ((0.12, 0.96), (0.35, 0.6)):
        mines, hidden = rng.random((height, width)) < density, rng.random((height, width)) < covered
        left = single_clues_kernel.after_single_clues(mines, hidden)
        assert cells_where(left) == by_single_clues(mines, hidden)


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("height", "width"), [(1, 1), (3, 56), (4, 57), (5, 64), (66, 9), (6, 113)]
)
def test_single_clues_at_the_ends_of_strips_and_tiles(height, width):
    for seed in range(4):
        check_single_clues(seed, height, width)


@pytest.mark.parametrize("rows", [2, 3])
def test_small_tiles_wake_each_other(rows):
    with uncompiled() as patch:
        patch.setattr(single_clues_kernel, "_TILE_ROWS", rows)
        for seed in range(6):
            check_single_clues(seed, 10, 120)


@pytest.mark.kernels
def test_what_is_left_with_doubtful_cells_covers_each_way_to_mine_them():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        mines, hidden = rng.random((7, 9)) < 0.1, rng.random((7, 9)) < 0.8
        doubtful = np.argwhere(hidden & ~mines)[::16].tolist()
        maybe = np.zeros_like(mines)
        maybe[tuple(np.transpose(doubtful))] = True
        left = cells_where(single_clues_kernel.after_single_clues(mines, hidden, maybe))
        for more in oracles.subsets([tuple(cell) for cell in doubtful]):
            layout = mines.copy()
            for cell in more:
                layout[cell] = True
            assert by_single_clues(layout, hidden) <= left
