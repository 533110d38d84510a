import math
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings

from ambiguity import BudgetError, NoAnswerError, State, analyze, best_guess, odds
from ambiguity.bench.families.games import stuck
from ambiguity.guessing.endgame import search
from ambiguity.guessing.endgame.parts import independent_parts
from ambiguity.guessing.endgame.search import PartSearch
from ambiguity.inference.engines import settle_consistent
from ambiguity.sums.solver import TooHard
from ambiguity.support.chance import Chance
from ambiguity.support.deadline import NEVER, THREAD_NAME
from tests import oracles
from tests.boards import density_for, random_state, seeds, state
from tests.guessing.plain_search import GuessSearch, mine_sets

S_MIN = "F22F#/2HH2#/2HH2#/F22F#"


def assert_matches_brute_force(board, density=None):
    result = best_guess(board, density=density_for(board, density))
    best, by_click = oracles.win_chances(result.state, density or 0.5)
    assert result.win_chance == pytest.approx(best)
    assert result.cell is None or by_click[result.cell] == pytest.approx(best)
    safe = analyze(result.state).safe
    if safe or result.cell is not None:
        assert result.cells == (safe or {c for c in by_click if by_click[c] == pytest.approx(best)})
    if result.layouts is not None:
        assert result.layouts == len(oracles.layouts(result.state))
        assert result.wins / result.layouts == pytest.approx(best)


def test_every_best_cell_is_given_with_its_wins(cli):
    answer = cli("guess", "-", "--total", 2, "--json", stdin="HHH\nHHH\nHHH").json
    assert answer["cells"] == [[0, 1], [1, 0], [1, 2], [2, 1]]
    assert (answer["wins"], answer["layouts"]) == (24, 36)
    assert best_guess(state("HH/11"), density=0.3).wins is None


def test_one_best_cell_is_still_given_if_the_others_take_too_long(monkeypatch):
    result = best_guess(state("HH/11"))
    monkeypatch.setattr("ambiguity.guessing.endgame.search.best_click", lambda *_, **__: None)
    assert (result.cell, result.cells) == ((0, 0), None)


@pytest.mark.parametrize("density", [None, 0.3])
@settings(max_examples=150)
@given(seeds)
def test_the_best_guess_matches_trying_all_play(density, seed):
    assert_matches_brute_force(random_state(seed, max_hidden=6, faults=False), density)


@pytest.mark.parametrize("copies", [1, 3, 50])
@pytest.mark.parametrize("with_total", [False, True])
def test_k_copies_of_s_min_give_two_to_the_minus_k(copies, with_total):
    board = State(np.tile(state(S_MIN).cells, (1, copies)), 6 * copies if with_total else None)
    assert best_guess(board).win_chance == 2.0**-copies


def test_the_end_of_the_game_is_information():
    assert best_guess(state("HF"), density=0.2).win_chance == pytest.approx(1)
    assert best_guess(state("HFH"), density=0.2).win_chance == pytest.approx(1 - 0.2 + 0.2**2)


def test_safe_cells_come_first():
    result = best_guess(state("1HH21/H2FHH"))
    assert (result.cell, result.win_chance) == ((0, 2), 0.75)


def test_chances_need_not_multiply_even_if_no_region_can_be_all_mines():
    one, two = state("H2HH/H2FH"), state("H2HH#H2HH/H2FH#H2FH")
    assert_matches_brute_force(two)
    assert (
        best_guess(two, density=0.5).win_chance
        < best_guess(one, density=0.5).win_chance ** 2 - 1e-3
    )


def test_the_best_click_is_not_always_the_safest():
    board = state("HH/2H/HH/HH", 3)
    chances, result = odds(board).probabilities, best_guess(board)
    least = chances[board.cells == 10].min()
    best, by_click = oracles.win_chances(board)
    assert chances[result.cell] > least + 1e-9
    assert all(win < best for cell, win in by_click.items() if chances[cell] < least + 1e-9)


def test_refusals():
    with pytest.raises(BudgetError, match="5,000 layouts"):
        best_guess(State([[10] * 30] * 16, 99))
    with pytest.raises(NoAnswerError):
        best_guess(state("4H"))
    with pytest.raises(NoAnswerError):
        best_guess(state("XH"))


def untouched(width, height, total):
    return State(np.full((height, width), oracles.HIDDEN), total)


@pytest.mark.parametrize("size", [(3, 3, 3), (4, 3, 2), (2, 5, 4), (7, 1, 2), (3, 3, 8)])
def test_mirror_images_of_a_first_click_need_no_search(size):
    board = untouched(*size)
    cells = list(np.ndindex(board.cells.shape))
    layouts = list(map(frozenset, combinations(cells, board.total)))
    result = best_guess(board)
    assert (result.cell, result.win_chance) == GuessSearch(cells, layouts, 1, NEVER).best()


@pytest.mark.parametrize(("total", "wins"), [(3, 1798), (4, 8236)])
def test_five_by_five_is_solved_from_the_first_click(total, wins):
    result = best_guess(untouched(5, 5, total))
    assert (result.cell, result.win_chance) == ((0, 0), wins / math.comb(25, total))


@pytest.mark.parametrize("with_total", [False, True])
def test_the_searches_agree_on_the_parts_of_real_endgames(with_total):
    searched = 0
    for seed in range(100):
        board = stuck(16, 16, 50, Chance(seed))
        board = board if with_total else board.with_total(None)
        status = settle_consistent(board, NEVER, "best guess")
        with suppress(TooHard):
            for part in independent_parts(board, status, 200, NEVER):
                cell, chance = GuessSearch(part.cells, mine_sets(part), 0.25, NEVER).best()
                found = PartSearch(part, 0.2, 10**9, NEVER)
                assert (found.cell, found.win_chance) == (cell, pytest.approx(chance, rel=1e-12)), (
                    seed
                )
                searched += len(part.layouts) > 20
    assert searched >= 5


def test_each_refusal_points_to_advise(monkeypatch):
    with pytest.raises(BudgetError, match=r"5,000 layouts.*`advise`"):
        best_guess(untouched(9, 9, 10))
    monkeypatch.setattr(search, "_WORK_PER_LAYOUT", 1)
    with pytest.raises(BudgetError, match=r"5,000 steps.*`advise`"):
        best_guess(untouched(4, 4, 4))


def test_a_deadline_ends_the_compiled_search():
    with pytest.raises(BudgetError, match="time"):
        best_guess(untouched(5, 5, 6), max_layouts=10**6, timeout=1)
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join(30)
            assert not thread.is_alive()


def test_a_small_one_off_guess_loads_no_numba(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    code = (
        "import sys; from ambiguity.cli.app import run; "
        "assert not run(['guess', '-', '--total', '3']); print('numba' in sys.modules)"
    )
    board = "HHHH/HHHH/HHH1"
    out = subprocess.check_output([sys.executable, "-c", code], input=board, text=True)
    assert out.endswith("False\n")
