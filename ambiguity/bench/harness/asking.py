"""Answer the questions with any solver that can look for a layout."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ambiguity.bench.harness.answers import CONSISTENT, Question, SolverAnswer, with_verdict
from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.state import HIDDEN, State, mines_left
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.constraints import cells_in, constraints_in_bands
from ambiguity.support.deadline import NEVER


class Sum(NamedTuple):
    """Between `least` and `most` of `variables` are true."""

    variables: list[int]
    least: int
    most: int


class StateSums(NamedTuple):
    """A state as sums over the variables from 1 on, where true means mined.

    The hidden cells that touch no clue are all alike, so the last variable stands for them. The
    others among them only widen the total, which spares a solver most of an ordinary board.
    """

    state: State
    cells_of_variable: dict[int, list[Cell]]
    sums: list[Sum]

    def cells(self, literals: Collection[int]) -> list[Cell]:
        return [cell for literal in literals for cell in self.cells_of_variable[abs(literal)]]

    @property
    def plainly_impossible(self) -> bool:
        """Whether some sum cannot hold on its own."""
        return any(max(least, 0) > min(most, len(own)) for own, least, most in self.sums)


def problem_of(state: State) -> StateSums:
    constraints = list(constraints_in_bands(state.cells, NEVER))
    variable = {cell: number for number, cell in enumerate(cells_in(constraints), start=1)}
    sums = [Sum([variable[cell] for cell in cells], n, n) for _, cells, n in constraints]
    cells_of_variable = {number: [cell] for cell, number in variable.items()}
    far = [cell for cell in cells_of(state.cells == HIDDEN) if cell not in variable]
    if far:
        cells_of_variable[len(variable) + 1] = far
    if (left := mines_left(state)) is not None:
        unnamed = max(len(far) - 1, 0)
        sums.append(Sum(list(cells_of_variable), left - unnamed, left))
    return StateSums(state, cells_of_variable, sums)


class Searcher(ABC):
    """A solver that has been given a problem."""

    @abstractmethod
    def layout(self, one_of: Sequence[int] | None = None) -> set[int] | None:
        """Return a literal for each variable, or None if no layout has any of `one_of`."""

    def settled(self, first: set[int]) -> set[int]:
        """Return those literals of the layout `first` that hold in every layout."""
        candidates = set(first)
        while candidates and (other := self.layout([-x for x in sorted(candidates, key=abs)])):
            candidates &= other
        return candidates

    def one_safe(self, first: set[int]) -> list[int]:
        """Return a variable that is false in every layout, or none."""
        candidates = {literal for literal in first if literal < 0}
        for literal in sorted(candidates, key=abs):
            if literal in candidates:
                other = self.layout([-literal])
                if other is None:
                    return [literal]
                candidates &= other
        return []


def ask(searcher: Searcher, problem: StateSums, question: Question) -> SolverAnswer:
    """Answer any question but the odds."""
    first = searcher.layout()
    if first is None:
        return SolverAnswer(Verdict.INCONSISTENT)
    if question is Question.CONSISTENT:
        return SolverAnswer(CONSISTENT)
    if question is Question.SAFE:
        safe = problem.cells(searcher.one_safe(first))
        return SolverAnswer(CONSISTENT, frozenset(safe)).answering(question)
    settled = searcher.settled(first)
    safe = problem.cells([literal for literal in settled if literal < 0])
    mines = problem.cells([literal for literal in settled if literal > 0])
    return with_verdict(problem.state, safe, mines)
