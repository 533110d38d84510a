"""What advice promises, whichever cell the fitted network prefers."""

from collections import Counter

import numpy as np
import pytest

from ambiguity import (
    BudgetError,
    Game,
    InputError,
    NoAnswerError,
    State,
    advise,
    analyze,
    best_guess,
    odds,
)
from ambiguity.bench.families.games import GAMES, stuck
from ambiguity.guessing.advice.choosing import ALLOWANCES, EFFORTS, Basis
from ambiguity.support.chance import Chance
from tests import oracles
from tests.boards import density_for, random_state, state
from tests.kernels import clue_lattice
from tests.oracles import HIDDEN


def must_guess(count):
    return [stuck(*GAMES["expert"], Chance(seed)) for seed in range(count)]


def small_states(seeds):
    for seed in seeds:
        board = random_state(seed, faults=False)
        if np.count_nonzero(board.cells == HIDDEN) <= 7 and not (board.cells == 15).any():
            yield board


@pytest.mark.parametrize("density", [None, 0.3])
def test_exact_advice_matches_trying_all_play(density):
    bases = Counter()
    for board in small_states(range(250)):
        advice = advise(board, density=density_for(board, density), top=9)
        best, after = oracles.win_chances(advice.state, density or 0.5)
        bases[advice.basis] += 1
        assert advice.exact
        assert advice.win_chance == pytest.approx(best)
        chances = [after[candidate.cell] for candidate in advice.candidates]
        assert [candidate.win_chance for candidate in advice.candidates] == pytest.approx(chances)
        assert chances == pytest.approx(sorted(chances, reverse=True))
        if chances:
            assert chances[0] == pytest.approx(best)
    assert min(bases[Basis.SEARCH], bases[Basis.SAFE], bases[Basis.WON]) > 0


def test_the_runners_up_are_the_next_best():
    board = State(np.full((3, 3), HIDDEN), 3)
    best_first = sorted(oracles.win_chances(board)[1].values(), reverse=True)
    for top in (1, 2, 5, 6, 20):
        chances = [candidate.win_chance for candidate in advise(board, top=top).candidates]
        assert chances == pytest.approx(best_first[:top])


def test_any_cell_that_is_asked_about_gets_its_true_chances():
    guesses = 0
    for board in small_states(range(120)):
        after, layouts = oracles.win_chances(board)[1], oracles.layouts(board)
        for cell in after:
            asked = advise(board, cell=cell, top=1, density=density_for(board)).asked
            alive = [mines for mines in layouts if cell not in mines]
            assert asked.mine_chance == pytest.approx(1 - len(alive) / len(layouts))
            if asked.mine_chance < 1:
                assert asked.win_chance == pytest.approx(after[cell])
            if 0 < asked.mine_chance < 1:
                guesses += 1
                freed = progressing(cell, set(after) - {cell}, alive)
                assert asked.progress_chance == pytest.approx(freed / len(layouts))
    assert guesses > 50


def progressing(cell, others, layouts):
    """Count the layouts in which a click on `cell` wins, or makes another cell safe."""
    by_number = {}
    for mines in layouts:
        by_number.setdefault(len(mines.intersection(oracles.around(cell))), []).append(mines)
    groups = by_number.values()
    return sum(len(group) for group in groups if len(group) == 1 or others.difference(*group))


@pytest.mark.kernels
@pytest.mark.parametrize("effort", EFFORTS)
def test_every_real_position_gets_advice_with_its_exact_odds(effort):
    bases = Counter()
    for board in must_guess(30):
        advice, chances = advise(board, effort=effort, top=4), odds(board, exact=True).probabilities
        bases[advice.basis] += 1
        cells = [candidate.cell for candidate in advice.candidates]
        assert len(set(cells)) == min(4, np.count_nonzero(chances < 1))
        for candidate in advice.candidates:
            assert candidate.mine_chance == pytest.approx(chances[candidate.cell])
        assert advice.exact == (advice.basis is Basis.SEARCH) == ("not proved" not in advice.reason)
        if advice.exact:
            assert advice.win_chance == pytest.approx(best_guess(board).win_chance)
        assert advise(board, effort=effort, top=1).cell == advice.cell
    assert min(bases[Basis.SEARCH], bases[Basis.LOOKAHEAD], bases[Basis.UNAVOIDABLE]) > 1


def test_a_guess_that_is_called_unavoidable_stays_one_when_all_else_is_known():
    checked = 0
    for board in must_guess(60):
        advice = advise(board, effort="quick")
        if advice.basis is Basis.UNAVOIDABLE:
            (region,) = (each for each in analyze(board).regions if advice.cell in each.cells)
            assert region.unavoidable or advice.mine_chance == pytest.approx(0.5)
            checked += 1
    assert checked > 3


def test_a_coin_flip_is_taken_before_any_safer_guess():
    cells = np.full((12, 12), HIDDEN)
    cells[:3, :2] = [[HIDDEN, HIDDEN], [3, 3], [11, 11]]
    cells[0:3, 2] = [11, 11, 9]
    cells[1, 1] = 5
    advice = advise(State(cells, 30))
    assert (advice.basis, advice.mine_chance, advice.exact) == (Basis.UNAVOIDABLE, 0.5, False)
    assert advice.cell in {(0, 0), (0, 1)}


def test_true_flags_change_no_advice():
    for board in must_guess(15):
        assert advise(board.without_flags()).candidates == advise(board).candidates


def test_the_first_click_is_a_corner():
    assert advise(Game.of_size("expert").state).cell in {(0, 0), (0, 29), (15, 0), (15, 29)}


def test_a_safe_cell_comes_first_even_when_the_search_cannot_finish():
    game = Game.of_size("expert", seed=3)
    game.reveal((8, 15))
    advice = advise(game.state, top=500)
    assert {candidate.cell for candidate in advice.candidates} == set(analyze(game.state).safe)
    assert (advice.basis, advice.exact, advice.win_chance) == (Basis.SAFE, False, None)


def test_a_search_beyond_the_allowance_is_not_called_exact(monkeypatch):
    board = State(np.full((4, 4), HIDDEN), 3)
    assert advise(board).exact
    monkeypatch.setitem(ALLOWANCES, "quick", ALLOWANCES["normal"]._replace(work=10))
    advice = advise(board, effort="quick")
    assert (advice.basis, advice.win_chance) == (Basis.LOOKAHEAD, None)
    assert all(candidate.win_chance is None for candidate in advice.candidates)


def test_a_state_too_wide_to_look_ahead_gets_its_safest_cell():
    board = clue_lattice(2, 15)
    advice = advise(board, cell=(0, 0))
    chances = odds(board).probabilities
    assert advice.basis in (Basis.SAFEST, Basis.SAFE)
    assert advice.mine_chance == pytest.approx(np.nanmin(chances))
    assert advice.asked.mine_chance == chances[0, 0]


@pytest.mark.parametrize("max_memory_mb", [1, 100])
def test_a_blank_cell_is_never_advised(max_memory_mb):
    assert advise(state("#HH/#11"), max_memory_mb=max_memory_mb).cell in {(0, 1), (0, 2)}


def test_there_is_advice_where_every_cell_is_all_but_certain_to_be_a_mine():
    assert advise(State(np.full((9, 9), HIDDEN)), density=1 - 1e-12).basis is Basis.SAFEST


def test_a_state_too_wide_to_count_still_gets_its_safe_cells():
    board = clue_lattice(2, 21)
    advice = advise(board, max_memory_mb=1)
    assert advice.cell in analyze(board).safe and advice.mine_chance == 0


def test_a_small_endgame_is_searched_exactly():
    advice = advise(state("1HHH/HHHH/HHHH/HHHH", 6))
    assert advice.cell in {(0, 1), (1, 0)} and advice.win_chance == pytest.approx(586 / 2376)


def test_a_state_too_wide_to_count_is_refused_as_by_odds():
    board = clue_lattice(2, 21)
    board = board.with_cells(analyze(board).safe.mask, oracles.BLANK)
    refusals = []
    for ask in (advise, odds):
        with pytest.raises(BudgetError, match="too wide") as refusal:
            ask(board, max_memory_mb=1)
        refusals.append(str(refusal.value))
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize(
    ("rows", "options", "error", "words"),
    [
        ("3H", {}, NoAnswerError, "inconsistent"),
        ("1X/HH", {}, NoAnswerError, "already lost"),
        ("1H/HH", {"cell": (0, 0)}, InputError, "not hidden"),
        ("1H/HH", {"cell": (2, 0)}, InputError, "the cell"),
        ("1H/HH", {"effort": "hard"}, InputError, "the effort"),
        ("1H/HH", {"top": 0}, InputError, "candidates"),
        ("1H/HH", {"density": 1}, InputError, "density"),
    ],
)
def test_bad_questions_are_refused_by_their_cause(rows, options, error, words):
    with pytest.raises(error, match=words):
        advise(state(rows), **options)
