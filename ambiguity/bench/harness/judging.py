"""Decide whose answers are right: by a proof if there is one, or else by the majority."""

from collections.abc import Callable, Sequence

import numpy as np

from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.bench.harness.answers import ODDS_TOLERANCE, Question, SolverAnswer, by_construction
from ambiguity.bench.harness.attempts import Attempt
from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.state import FLAG, HIDDEN, State, with_cells
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.system import sums_of

Referee = Callable[[State, Question], SolverAnswer | None]
"""Asks our own engines, and gives None if they have no answer within the caps."""


def _alike(one: SolverAnswer, other: SolverAnswer, question: Question) -> bool:
    """Two answers may name different safe cells, or round their odds differently."""
    if question is Question.CELLS:
        return one == other
    if one.verdict != other.verdict:
        return False
    return bool(np.allclose(one.chances, other.chances, rtol=0, atol=ODDS_TOLERANCE))


def _odds_fit(chances: Sequence[float], puzzle: Puzzle) -> bool:
    """Chances are averages of layouts, so they too obey the clues, the total and settled cells."""
    for row in sums_of(puzzle.state).rows():
        found = sum(chances[variable - 1] for variable in row.variables)
        if abs(found - row.least) > ODDS_TOLERANCE * len(row.variables):
            return False
    hidden = puzzle.state.cells == HIDDEN
    least = 0 if puzzle.certain_mines is None else puzzle.certain_mines[hidden]
    most = 1 if puzzle.safe is None else ~puzzle.safe[hidden]
    return bool(np.allclose(np.clip(chances, least, most), chances, rtol=0, atol=ODDS_TOLERANCE))


class _Checks:
    def __init__(
        self, puzzle: Puzzle, question: Question, attempts: Sequence[Attempt], referee: Referee
    ) -> None:
        self._puzzle, self._question, self._referee = puzzle, question, referee
        self._consistent = puzzle.consistent or any(attempt.models_hold for attempt in attempts)
        self._is_safe: dict[Cell, bool | None] = {}

    def _cell_is_safe(self, cell: Cell) -> bool | None:
        state = self._puzzle.state
        if cell not in cells_of(state.cells == HIDDEN):
            return False
        if self._puzzle.safe is not None:
            return bool(self._puzzle.safe[cell])
        if cell not in self._is_safe:
            mined = self._referee(with_cells(state, cell, FLAG), Question.CONSISTENT)
            self._is_safe[cell] = None if mined is None else mined.verdict == Verdict.INCONSISTENT
        return self._is_safe[cell]

    def on_its_own(self, attempt: Attempt) -> bool | None:
        """Say whether an answer is right, if that needs no comparison with the others."""
        answer, question = attempt.answer, self._question
        assert answer is not None
        if attempt.models_hold is False:
            return False
        if attempt.proved:
            return True
        if self._consistent and answer.verdict == Verdict.INCONSISTENT:
            return False
        known = by_construction(self._puzzle, question)
        if known is not None and not _alike(answer, known, question):
            return False
        if question is Question.SAFE and answer.safe:
            return self._cell_is_safe(min(answer.safe))
        if answer.chances and not _odds_fit(answer.chances, self._puzzle):
            return False
        if known is not None or (self._consistent and question is Question.CONSISTENT):
            return True
        return None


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
    checks = _Checks(puzzle, question, attempts, referee)
    answers = {n: attempt.answer for n, attempt in enumerate(attempts) if attempt.answer}
    right = {n: checks.on_its_own(attempts[n]) for n in answers}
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
