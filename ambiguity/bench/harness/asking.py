"""Answer the questions with any solver that can look for a layout."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ambiguity.bench.harness.answers import CONSISTENT, Question, SolverAnswer, with_verdict
from ambiguity.board.state import State
from ambiguity.inference.analysis import Verdict
from ambiguity.sums.system import Sums


class Searcher(ABC):
    """A solver that has been given a state's pooled sums."""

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


def ask(searcher: Searcher, state: State, sums: Sums, question: Question) -> SolverAnswer:
    """Answer any question but the odds."""
    first = searcher.layout()
    if first is None:
        return SolverAnswer(Verdict.INCONSISTENT)
    if question is Question.CONSISTENT:
        return SolverAnswer(CONSISTENT)
    if question is Question.SAFE:
        safe = sums.cells_of(map(abs, searcher.one_safe(first)))
        return SolverAnswer(CONSISTENT, frozenset(safe)).answering(question)
    settled = searcher.settled(first)
    safe = sums.cells_of(-literal for literal in settled if literal < 0)
    mines = sums.cells_of(literal for literal in settled if literal > 0)
    return with_verdict(state, safe, mines)
