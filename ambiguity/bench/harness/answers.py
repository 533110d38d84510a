"""The questions that a benchmark asks, answers that can be compared, and how a run ends."""

import math
from collections.abc import Collection, Mapping, Set
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.board.cells import Cell, cells_of, valid_cell
from ambiguity.board.state import EXPLODED, HIDDEN, State
from ambiguity.inference.analysis import Verdict

CONSISTENT = "consistent"
"""The verdict of a state that has a layout, when the question asks for no more."""


class Question(StrEnum):
    CONSISTENT = "consistent"  # Does a layout fit?
    SAFE = "safe"  # One safe cell, if there is any.
    CELLS = "cells"  # All safe cells and certain mines.
    ODDS = "odds"  # Each hidden cell's chance of a mine.


class SolverAnswer(NamedTuple):
    """What was not asked for is empty."""

    verdict: str
    safe: Set[Cell] = frozenset()
    certain_mines: Set[Cell] = frozenset()
    chances: tuple[float, ...] = ()  # Of the hidden cells, in reading order.

    def answering(self, question: Question) -> "SolverAnswer":
        """Return as much of this answer as `question` asks for."""
        if self.verdict in (Verdict.INCONSISTENT, Verdict.UNKNOWN):
            return SolverAnswer(self.verdict)  # A part of the cells could be taken for all.
        if question is Question.CELLS:
            return SolverAnswer(self.verdict, frozenset(self.safe), frozenset(self.certain_mines))
        if question is Question.SAFE and self.safe:
            return SolverAnswer(Verdict.SAFE_MOVE, frozenset([min(self.safe)]))
        return SolverAnswer(CONSISTENT, chances=self.chances)


class Status(StrEnum):
    OK = "ok"  # It answered in time, rightly or not.
    TIMEOUT = "timeout"
    MEMORY = "memory"
    ERROR = "error"


class Times(NamedTuple):
    """Seconds by the wall clock, and of CPU in all threads and in the children waited for."""

    wall: float
    cpu: float


NO_TIME = Times(0.0, 0.0)


class Attempt(NamedTuple):
    status: Status
    times: Times
    answer: SolverAnswer | None = None
    detail: str = ""
    models_hold: bool | None = None
    """Whether the models that it showed satisfy their formulas; None if it showed none."""
    proved: bool = False
    """Each of its claims came with a model or a proof, and those were checked."""


class Rules(NamedTuple):
    """What holds for every run of a comparison."""

    question: Question
    timeout: float
    memory_mb: int

    def timed_out(self) -> Attempt:
        return Attempt(Status.TIMEOUT, Times(self.timeout, self.timeout))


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
