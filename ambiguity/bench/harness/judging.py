"""Decide whose answers are right: by a proof if there is one, or else by the majority."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.bench.harness.answers import Attempt, Question, SolverAnswer, by_construction
from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.state import FLAG, HIDDEN, State
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.system import sums_of

_ODDS_TOLERANCE = 1e-6

Referee = Callable[[State, Question], SolverAnswer | None]
"""Asks our own engines, and gives None if they have no answer within the caps."""


def _alike(one: SolverAnswer, other: SolverAnswer, question: Question) -> bool:
    """Two answers may name different safe cells, or round their odds differently."""
    if question is Question.CELLS:
        return one == other
    if one.verdict != other.verdict:
        return False
    return bool(np.allclose(one.chances, other.chances, rtol=0, atol=_ODDS_TOLERANCE))


def _odds_fit(chances: Sequence[float], puzzle: Puzzle) -> bool:
    """Chances are averages of layouts, so they too obey the clues, the total and settled cells."""
    for row in sums_of(puzzle.state).rows():
        found = sum(chances[variable - 1] for variable in row.variables)
        if abs(found - row.least) > _ODDS_TOLERANCE * len(row.variables):
            return False
    hidden = puzzle.state.cells == HIDDEN
    least = 0 if puzzle.certain_mines is None else puzzle.certain_mines[hidden]
    most = 1 if puzzle.safe is None else ~puzzle.safe[hidden]
    return bool(np.allclose(np.clip(chances, least, most), chances, rtol=0, atol=_ODDS_TOLERANCE))


def _is_safe(puzzle: Puzzle, referee: Referee, cell: Cell) -> bool | None:
    if cell not in cells_of(puzzle.state.cells == HIDDEN):
        return False
    if puzzle.safe is not None:
        return bool(puzzle.safe[cell])
    mined = referee(puzzle.state.with_cells(cell, FLAG), Question.CONSISTENT)
    return None if mined is None else mined.verdict == Verdict.INCONSISTENT


def _on_its_own(
    attempt: Attempt, puzzle: Puzzle, question: Question, is_safe: Callable[[Cell], bool | None]
) -> bool | None:
    """Say whether an answer is right, if that needs no comparison with the others."""
    answer, known = attempt.answer, by_construction(puzzle, question)
    assert answer is not None
    if attempt.models_hold is False:
        return False
    if attempt.proved:
        return True
    if puzzle.consistent and answer.verdict == Verdict.INCONSISTENT:
        return False
    if known is not None and not _alike(answer, known, question):
        return False
    if question is Question.SAFE and answer.safe:
        return is_safe(min(answer.safe))
    if answer.chances and not _odds_fit(answer.chances, puzzle):
        return False
    return None if known is None else True


def _majority(answers: Sequence[SolverAnswer], question: Question) -> SolverAnswer:
    """In a tie the first wins, and the built-in engines come first."""
    return max(answers, key=lambda one: sum(_alike(one, other, question) for other in answers))


def judge(
    puzzle: Puzzle,
    question: Question,
    attempts: Sequence[Attempt],
    referee: Referee,
    second_opinion: Callable[[], SolverAnswer | None],
) -> list[bool | None]:
    """Say whether each attempt is right: None if it has no answer, or nothing can check it.

    `second_opinion` is the answer of a solver that is no entrant, for when only one answered.
    """
    if any(attempt.models_hold for attempt in attempts):
        puzzle = replace(puzzle, consistent=True)
    is_safe = cache(partial(_is_safe, puzzle, referee))
    answers = {n: attempt.answer for n, attempt in enumerate(attempts) if attempt.answer}
    right = {n: _on_its_own(attempts[n], puzzle, question, is_safe) for n in answers}
    proved = [answer for n, answer in answers.items() if right[n]]
    doubtful = {n: answer for n, answer in answers.items() if right[n] is None}
    votes = list(doubtful.values())
    if len(votes) == 1 and not proved and (opinion := second_opinion()):
        votes.insert(0, opinion)
    if proved or len(votes) > 1:
        expected = _majority(proved or votes, question)
        for n, answer in doubtful.items():
            if not _alike(answer, expected, question):
                right[n] = False
            elif question is not Question.SAFE or not answer.safe or votes.count(answer) > 1:
                right[n] = True  # That some cell is safe does not vouch for the one that it names.
    return [right.get(n) for n in range(len(attempts))]
