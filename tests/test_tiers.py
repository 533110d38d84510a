"""The plain tier gives the answers of the compiled one, and never has to give up on them."""

import numpy as np
import pytest

from ambiguity import advise, analyze, autoplay, best_guess, generate, odds, solve
from ambiguity.bench.families import instance
from ambiguity.census.exhaustive import exhaustive_pass
from ambiguity.warming import _call_rare_kernels
from tests.boards import density_for, random_layout, random_state
from tests.kernels import clue_lattice, no_stop, uncompiled


def cells_and_chances(board):
    result, counted = analyze(board), odds(board, density=density_for(board), exact=True)
    by_diagrams = odds(board, density=density_for(board)).probabilities
    chances = np.nan_to_num([counted.probabilities, by_diagrams]).round(9).tolist()
    return result.safe, result.certain_mines, counted.layouts, chances


def clicks(board):
    advice = advise(board, density=density_for(board), effort="quick")
    return [candidate.cell for candidate in advice.candidates], round(advice.win_chance or 0, 9)


QUESTIONS = {
    "small": lambda seed: [
        (cells_and_chances(board), clicks(board), best_guess(board, density=0.3).cell)
        for board in (random_state(10 * seed + n, max_hidden=8, faults=False) for n in range(10))
    ],
    "expert": lambda seed: cells_and_chances(instance("expert", seed, 0).state),
    "lattice": lambda seed: cells_and_chances(clue_lattice(seed, 7)),
    "advice": lambda seed: clicks(instance("stuck", seed, 0).state),
    "play": lambda seed: solve(random_layout(seed, 101, 100, 0.1 if seed else 0.15)).core,
    "moving": lambda seed: generate(width=9, height=9, total=25, seed=seed, method="moving").mines,
    "games": lambda seed: (
        autoplay(width=8, height=8, total=12, games=2, seed=seed, player="quick").wins
    ),
    "rare": lambda seed: (exhaustive_pass(3, seed + 1), _call_rare_kernels(no_stop())),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", QUESTIONS)
def test_the_tier_changes_no_answer(name, seed):
    with uncompiled():
        plain = QUESTIONS[name](seed)
    assert plain == QUESTIONS[name](seed)
