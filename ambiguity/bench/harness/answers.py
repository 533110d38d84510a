"""The questions that a benchmark asks, and the answers in a form that can be compared."""

import math
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.board.cells import Cell, cells_of, valid_cell
from ambiguity.board.state import EXPLODED, HIDDEN, State
from ambiguity.inference.analysis import Verdict

CONSISTENT = "consistent"
"""The verdict of a state that has a layout, when the question asks for no more."""

ODDS_TOLERANCE = 1e-6


class Question(StrEnum):
    CONSISTENT = "consistent"  # Does a layout fit?
    SAFE = "safe"  # One safe cell, if there is any.
    CELLS = "cells"  # All safe cells and certain mines.
    ODDS = "odds"  # Each hidden cell's chance of a mine.


class SolverAnswer(NamedTuple):
    """What was not asked for is empty."""

    verdict: str
    safe: frozenset[Cell] = frozenset()
    certain_mines: frozenset[Cell] = frozenset()
    chances: tuple[float, ...] = ()  # Of the hidden cells, in reading order.

    def answering(self, question: Question) -> "SolverAnswer":
        """Return as much of this answer as `question` asks for."""
        if question is Question.CELLS:
            return self
        if self.verdict in (Verdict.INCONSISTENT, Verdict.UNKNOWN):
            return SolverAnswer(self.verdict)
        if question is Question.SAFE and self.safe:
            return SolverAnswer(Verdict.SAFE_MOVE, frozenset([min(self.safe)]))
        return SolverAnswer(CONSISTENT, chances=self.chances)


def with_verdict(
    state: State, safe: Collection[Cell], certain_mines: Collection[Cell]
) -> SolverAnswer:
    """Return the answer for a consistent state whose settled cells are all given."""
    if (state.cells == EXPLODED).any():
        verdict = Verdict.LOST
    elif safe:
        verdict = Verdict.SAFE_MOVE
    elif len(certain_mines) == np.count_nonzero(state.cells == HIDDEN):
        verdict = Verdict.SOLVED
    else:
        verdict = Verdict.MUST_GUESS
    return SolverAnswer(verdict, frozenset(safe), frozenset(certain_mines))


def by_construction(puzzle: Puzzle, question: Question) -> SolverAnswer | None:
    """Return the answer to `question`, if the way that the state was made tells it."""
    if puzzle.consistent is False:
        return SolverAnswer(Verdict.INCONSISTENT)
    if puzzle.consistent and question is Question.CONSISTENT:
        return SolverAnswer(CONSISTENT)
    if puzzle.safe is None or puzzle.certain_mines is None or question is Question.ODDS:
        return None
    settled = cells_of(puzzle.safe), cells_of(puzzle.certain_mines)
    return with_verdict(puzzle.state, *settled).answering(question)


def read_answer(report: Mapping[str, Any], state: State, question: Question) -> SolverAnswer:
    """Read the JSON of `check` or `odds`. Raises ValueError, TypeError or LookupError if faulty."""
    if question is Question.ODDS and "probabilities" in report:
        rows = report["probabilities"]
        chances = tuple(float(rows[row][column]) for row, column in cells_of(state.cells == HIDDEN))
        if not all(map(math.isfinite, chances)):
            raise ValueError("a chance is not a number")
        return SolverAnswer(CONSISTENT, chances=chances)

    def cells(key: str) -> frozenset[Cell]:
        return frozenset(valid_cell(cell, "a cell") for cell in report[key])

    verdict = report["verdict"]
    if question is Question.CELLS:
        return SolverAnswer(Verdict(verdict), cells("safe"), cells("certain_mines"))
    if verdict in (Verdict.INCONSISTENT, Verdict.UNKNOWN):
        return SolverAnswer(Verdict(verdict))
    if question is Question.ODDS or verdict not in (CONSISTENT, *Verdict):
        raise ValueError("the question is not answered")
    safe = cells("safe") if question is Question.SAFE else frozenset()
    return SolverAnswer(CONSISTENT, safe).answering(question)
