from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chisquare

from ambiguity import BudgetError, InputError, Layout, NoAnswerError, generate, solve
from ambiguity.game import generation
from tests import oracles


@pytest.mark.parametrize(
    ("width", "height", "total", "method", "used"),
    [
        (30, 16, 99, "auto", "uniform"),
        (30, 16, 130, "auto", "moving"),
        (30, 16, 170, "auto", "moving"),
        (9, 9, 10, "moving", "moving"),
        (9, 9, 45, "auto", "moving"),
        (9, 9, 20, "uniform", "uniform"),
        (5, 5, 16, "auto", "uniform"),
        (1, 1, 0, "moving", "moving"),
    ],
)
@pytest.mark.parametrize("use_total", [False, True])
def test_boards_open_at_the_start_and_need_no_guess(width, height, total, method, used, use_total):
    for seed in range(3):
        options = {"seed": seed, "method": method, "use_total": use_total}
        board = generate(width=width, height=height, total=total, **options)
        mines, start = oracles.mines_of(board.layout), board.layout.start
        assert (len(mines), board.method) == (total, used)
        assert not mines.intersection([start, *oracles.around(start)])
        assert oracles.slow_play(board.layout, start, use_total) <= mines
        assert board == generate(width=width, height=height, total=total, **options)


@pytest.mark.parametrize(("use_total", "count"), [(True, 181), (False, 126)])
def test_every_no_guess_board_is_drawn_equally_often(use_total, count):
    free = [cell for cell in range(16) if cell not in (0, 1, 4, 5)]
    every = [Layout(np.isin(np.arange(16), m).reshape(4, 4), (0, 0)) for m in combinations(free, 3)]
    passing = {layout for layout in every if solve(layout, use_total=use_total).solved}
    options = {"width": 4, "height": 4, "total": 3, "start": (0, 0), "use_total": use_total}
    drawn = Counter(generate(seed=seed, **options).layout for seed in range(20 * count))
    assert len(passing) == count and drawn.keys() == passing
    assert chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize(("width", "height", "total"), [(30, 16, 130), (9, 9, 28), (100, 5, 100)])
def test_few_draws_are_wasted_where_hardly_any_pass(width, height, total, monkeypatch):
    played, play_out = [], generation.play_out
    monkeypatch.setattr(
        generation, "play_out", lambda *a, **k: played.append(1) or play_out(*a, **k)
    )
    generate(width=width, height=height, total=total, seed=0)
    assert len(played) < 700


def test_impossible_requests_are_refused():
    with pytest.raises(NoAnswerError, match="no such board"):
        generate(width=2, height=4, total=1, start=(0, 0))
    with pytest.raises(InputError, match="only 16 mines fit"):
        generate(width=5, height=5, total=17)


def test_running_out_of_time_is_an_error():
    with pytest.raises(BudgetError, match="before a no-guess board was found"):
        generate(width=30, height=16, total=220, method="uniform", timeout=0.2)


@pytest.mark.parametrize("difficulty", [1, 2, 3, (2, 3), range(3, 9)])
@pytest.mark.parametrize("method", ["auto", "moving"])
def test_a_board_has_the_difficulty_that_was_asked_for(difficulty, method):
    board = generate(width=9, height=9, total=16, seed=1, difficulty=difficulty, method=method)
    solution = solve(board.layout, moves=True)
    assert solution.solved and solution.difficulty == board.difficulty
    assert board.difficulty in ([difficulty] if isinstance(difficulty, int) else difficulty)


def test_a_difficulty_out_of_reach_is_refused_or_ends_at_the_timeout(cli):
    with pytest.raises(NoAnswerError, match="another difficulty"):
        generate(width=5, height=1, total=1, start=(0, 0), difficulty=3)
    late = cli("generate", "beginner", "--difficulty", "40-50", "--timeout", 0.05)
    assert late.status == 3 and "no-guess board of difficulty 40 to 50" in late.err
    for bad in ("0", "3-2", "hard", "2-"):
        assert cli("generate", "beginner", "--difficulty", bad).status == 2
    boards = cli("generate", "beginner", "--difficulty", 2, "--count", 2, "--json").json["boards"]
    assert [board["difficulty"] for board in boards] == [2, 2]
