import random
from itertools import combinations, product

import numpy as np
import pytest

from ambiguity.guessing.endgame import search_kernel, table_kernel
from ambiguity.guessing.endgame.search import MINE, best_click
from ambiguity.support.deadline import NEVER
from tests.guessing.plain_search import GuessSearch
from tests.kernels import no_stop, stopped

AMPLE = 10**12


def shown_by(cells, layouts):
    def shows(cell, mines):
        return sum(max(abs(cell[0] - r), abs(cell[1] - c)) == 1 for r, c in mines)

    rows = [[MINE if cell in mines else shows(cell, mines) for cell in cells] for mines in layouts]
    return np.array(rows, np.uint8)


def random_endgame(seed, uneven):
    """Return some scattered cells, and some or all of the ways to put a few mines on them."""
    draw = random.Random(seed)
    board = list(product(range(draw.randint(2, 4)), range(draw.randint(3, 6))))
    size = draw.choice([2, 4, 6, 7, 7] if uneven else [3, 6, 7, 9, 10, 11])
    cells = sorted(draw.sample(board, min(size, len(board))))
    counts = range(len(cells) + 1) if uneven else [draw.randint(1, len(cells) - 1)]
    every = [frozenset(mines) for count in counts for mines in combinations(cells, count)]
    return cells, draw.sample(
        every, min(len(every), draw.choice([1, 2, 3, 5, 12, 40, 100, 100, 250, 250]))
    )


def plain_wins(shown, weights, first=None):
    """Try every order of clicks, by the rules alone."""
    known = {}

    def after(position, opened, column):
        parts = [[n for n in position if shown[n][column] == number] for number in range(MINE)]
        return sum(wins(tuple(part), opened | {column}) for part in parts if part)

    def wins(position, opened, only=None):
        hidden = [column for column in range(len(shown[0])) if column not in opened]
        if (position, opened) not in known:
            going = [n for n in position if any(shown[n][c] != MINE for c in hidden)]
            later = max((after(going, opened, c) for c in only or hidden), default=0)
            known[position, opened] = later + sum(weights[n] for n in position if n not in going)
        return known[position, opened]

    return wins(tuple(range(len(shown))), frozenset(), None if first is None else [first])


def search(shown, **options):
    return best_click(shown, budget=AMPLE, stop=no_stop(), **options)


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("uneven", "mine_weight"), [(False, 1), (True, 1), (True, 0.25), (True, 2)]
)
def test_the_click_and_its_chance_are_the_twins(uneven, mine_weight):
    for seed in range(300):
        cells, layouts = random_endgame(seed, uneven)
        weights = np.array([float(mine_weight) ** len(mines) for mines in layouts])
        found = search(shown_by(cells, layouts), weights=None if mine_weight == 1 else weights)
        cell, chance = GuessSearch(cells, layouts, mine_weight, NEVER).best()
        assert found.win_chance == pytest.approx(chance, rel=1e-12), seed
        assert found.column == (cells.index(cell) if len(layouts) > 1 else None), seed


@pytest.mark.kernels
@pytest.mark.parametrize("uneven", [False, True])
def test_any_weights_and_any_first_click_match_trying_all_play(uneven):
    for seed in range(150):
        cells, layouts = random_endgame(seed, uneven)
        if len(cells) > 7:
            continue
        shown = shown_by(cells, layouts)
        weights = np.random.default_rng(seed).random(len(layouts)) ** 6
        for first in (None, seed % len(cells)):
            chance = plain_wins(shown.tolist(), weights, first) / weights.sum()
            found = search(shown, weights=weights, first=first)
            assert found.win_chance == pytest.approx(chance, abs=1e-12), seed
            assert first in (None, found.column)


@pytest.mark.kernels
@pytest.mark.parametrize("uneven", [False, True])
def test_cells_may_lie_in_any_word(uneven):
    for seed in range(100):
        shown = shown_by(*random_endgame(seed, uneven))
        places = sorted(random.Random(seed).sample(range(200), shown.shape[1]))
        wide = np.full((len(shown), 200), MINE, np.uint8)
        wide[:, places] = shown
        narrow, found = search(shown), search(wide)
        assert found.win_chance == narrow.win_chance
        assert found.column == (None if narrow.column is None else places[narrow.column])


@pytest.mark.parametrize(("columns", "counts"), [(4, [3]), (3, [2, 3])])
def test_a_table_that_is_full_costs_only_work(monkeypatch, columns, counts):
    cells = list(product(range(3), range(columns)))
    shown = shown_by(cells, [mines for count in counts for mines in combinations(cells, count)])
    roomy = search(shown)
    # As plain Python, so that the small limit is not compiled in.
    monkeypatch.setattr(search_kernel, "search_endgame", search_kernel.search_endgame.plain)
    monkeypatch.setattr(table_kernel, "MAX_ENTRIES", 2)
    with np.errstate(over="ignore"):
        cramped = search(shown)
    assert (cramped.column, cramped.win_chance) == (roomy.column, roomy.win_chance)
    assert cramped.work > roomy.work


def four_by_four():
    cells = list(product(range(4), repeat=2))
    return shown_by(cells, list(combinations(cells, 4)))


def test_the_published_optimum_of_four_by_four():
    assert search(four_by_four()).win_chance == 961 / 1820


def test_the_budget_is_counted_work():
    shown = four_by_four()
    found = search(shown)
    assert best_click(shown, budget=found.work, stop=no_stop()) == found
    assert best_click(shown, budget=found.work - 1, stop=no_stop()) is None
    assert best_click(shown, budget=AMPLE, stop=stopped()) is None
