import numpy as np

from ambiguity import State
from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.bench.harness.answers import Attempt, Question, SolverAnswer, Status
from ambiguity.bench.harness.judging import judge
from tests import oracles

STATE = State([[10, 1, 10, 1, 10]], 1)
RIGHT = SolverAnswer("safe-move", frozenset({(0, 0), (0, 4)}), frozenset({(0, 2)}))
WRONG = SolverAnswer("must-guess")
YES, NO = SolverAnswer("consistent"), SolverAnswer("inconsistent")


def by_listing(state, question):
    return YES if oracles.layouts(state) else NO


def judged(question, *answers, puzzle=None, referee=by_listing, opinion=None):
    attempts = [a if isinstance(a, Attempt) else Attempt(Status.OK, 1, a) for a in answers]
    return judge(puzzle or Puzzle(STATE), question, attempts, referee, lambda: opinion)


def naming(*cells):
    return [SolverAnswer("safe-move", frozenset([cell])) for cell in cells]


def test_the_majority_wins_and_the_first_breaks_a_tie():
    assert judged(Question.CELLS, WRONG, RIGHT, None, RIGHT) == [False, True, None, True]
    assert judged(Question.CELLS, RIGHT, WRONG) == [True, False]


def test_a_lone_answer_needs_a_second_opinion():
    assert judged(Question.CELLS, RIGHT, None) == [None, None]
    assert judged(Question.CELLS, RIGHT, opinion=RIGHT) == [True]
    assert judged(Question.CELLS, WRONG, opinion=RIGHT) == [False]


def test_what_is_known_by_construction_beats_the_majority():
    safe, mines = np.array([[[1, 0, 0, 0, 1]], [[0, 0, 1, 0, 0]]], dtype=bool)
    known = Puzzle(STATE, True, safe, mines)
    assert judged(Question.CELLS, WRONG, WRONG, RIGHT, puzzle=known) == [False, False, True]
    assert judged(Question.CELLS, NO, NO, puzzle=Puzzle(STATE, True)) == [False, False]
    named = naming((0, 4), (0, 2))
    assert judged(Question.SAFE, *named, YES, puzzle=known, referee=None) == [True, False, False]


def test_a_checked_model_beats_the_majority_and_a_false_one_is_wrong():
    shown, forged = (Attempt(Status.OK, 1, YES, models_hold=holds) for holds in (True, False))
    assert judged(Question.CONSISTENT, NO, NO, NO, shown, forged) == [*[False] * 3, True, False]


def test_each_cell_that_is_called_safe_is_checked():
    named = naming((0, 0), (0, 4), (0, 2), (0, 2), (0, 1), (9, 9))
    assert judged(Question.SAFE, *named, YES) == [True, True, *[False] * 5]


def test_without_a_referee_a_safe_cell_needs_two_voices():
    named = naming((0, 0), (0, 0), (0, 2))
    assert judged(Question.SAFE, *named, referee=lambda *_: None) == [True, True, None]


def test_odds_may_differ_by_rounding_but_must_obey_the_clues():
    exact, rounded = (SolverAnswer("consistent", chances=(x, 1 - x, x)) for x in (0, 1e-9))
    assert judged(Question.ODDS, exact, rounded) == [True, True]
    for chances in ((0.5, 0.5, 0.5), (0.1, 0.8, 0.1)):
        assert judged(Question.ODDS, SolverAnswer("consistent", chances=chances)) == [False]
