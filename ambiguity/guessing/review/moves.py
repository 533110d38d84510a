"""Judge one move by what could be seen when it was made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from ambiguity.board.cells import Cell, index_of
from ambiguity.board.state import BLANK, HIDDEN, State
from ambiguity.guessing.advice.advise import Advice, advise
from ambiguity.guessing.advice.choosing import Effort
from ambiguity.inference.analysis import Analysis, analyze
from ambiguity.inference.engines import UnknownTotalError, ask_for_total, is_consistent
from ambiguity.inference.probabilities import Odds, odds
from ambiguity.reasons.explanation import Explanation, explain
from ambiguity.reasons.steps import hardness
from ambiguity.support.deadline import Deadline, TimeLeft
from ambiguity.support.errors import BudgetError
from ambiguity.support.notebook import Pictured

T = TypeVar("T")


class MoveKind(StrEnum):
    """What a move was, from the blameless to the worst."""

    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced-guess"
    """No cell was safe, or a guess in the cell's region or coin flip was proved unavoidable."""
    NEEDLESS_GUESS = "needless-guess"
    CERTAIN_MINE = "certain-mine"
    """The cell was a certain mine, or a chord's cells could not all be empty."""


@dataclass
class Evidence:
    """What was known when `cell` was opened, flags aside. Each part is worked out on first use."""

    analysis: Analysis
    cell: Cell
    reviewer: "Reviewer"

    @cached_property
    def odds(self) -> Odds | None:
        return self.reviewer.odds_of(self.analysis.state)

    @cached_property
    def explanation(self) -> Explanation | None:
        return self._explained(None) if self.analysis.safe else None

    @cached_property
    def mine_explanation(self) -> Explanation | None:
        return self._explained(self.cell) if self.cell in self.analysis.certain_mines else None

    @cached_property
    def advice(self) -> Advice | None:
        if self.analysis.safe or self.odds is None:
            return None
        reviewer, state = self.reviewer, self.analysis.state
        options = {"cell": self.cell, "effort": reviewer.effort, **reviewer.weighing}
        return reviewer.ask(advise, state, **options)

    def _explained(self, cell: Cell | None) -> Explanation | None:
        return self.reviewer.ask(explain, self.analysis.state, cell)

    def chance_of_any_mine(self, cells: Sequence[Cell]) -> float | None:
        """Take the cells in turn, each on the condition that those before it are empty."""
        chance, counted, last = 0.0, self.odds, None
        for cell in cells:
            if counted is not None and last is not None:
                counted = self.reviewer.odds_of(counted.state.with_cells(last, BLANK))
            if counted is None:
                return None
            risk = float(counted.probabilities[cell])
            chance, last = chance + (1 - chance) * risk, cell if risk else None
        return chance


@dataclass(frozen=True)
class ReviewedMove(Pictured):
    """A move that opened cells.

    Its figures and evidence are worked out on first use, in what the review left of its timeout.
    Those that need a missing total, or more than the budgets, are None. So is all evidence for a
    first or a safe move.
    """

    number: int | None
    """Its place among all the moves, flags included, from 1. A lone board does not tell."""
    cell: Cell
    """The cell opened. Of a chord's cells, the one that decides the kind."""
    kind: MoveKind
    opens: tuple[Cell, ...]
    """Every cell that the player chose to open, without any cascade."""
    fatal: bool
    chord: Cell | None
    """The clue that was clicked, if the move is known to be a chord."""
    _position: Callable[[], State] = field(repr=False, compare=False)
    _reviewer: "Reviewer" = field(repr=False, compare=False)

    @property
    def position(self) -> State:
        """What the player saw before the move, with their flags."""
        return self._position()

    @property
    def _evidence(self) -> Evidence | None:
        is_blameless = self.kind in (MoveKind.FIRST, MoveKind.SAFE)
        return None if is_blameless else self._reviewer.evidence_for(self)

    @cached_property
    def mine_chance(self) -> float | None:
        """That the move hit a mine. None for a first click that did not: rules may protect it."""
        if self.kind is MoveKind.FIRST and self.fatal:
            total, cells = self.position.total, self.position.cells.size
            return self._reviewer.density if total is None else total / cells
        if self.kind in (MoveKind.SAFE, MoveKind.CERTAIN_MINE):
            return float(self.kind is MoveKind.CERTAIN_MINE)
        return evidence.chance_of_any_mine(self.opens) if (evidence := self._evidence) else None

    @cached_property
    def _better_click(self) -> tuple[Cell | None, float | None]:
        if (evidence := self._evidence) and evidence.analysis.safe:
            easiest = evidence.explanation
            return easiest.cell if easiest else min(evidence.analysis.safe), 0.0
        return (self.advice.cell, self.advice.mine_chance) if self.advice else (None, None)

    @property
    def advised(self) -> Cell | None:
        """The easiest safe cell, or else the click of `advise`."""
        return self._better_click[0]

    @property
    def advised_mine_chance(self) -> float | None:
        return self._better_click[1]

    @property
    def analysis(self) -> Analysis | None:
        """The verdict on the position without its flags, which all the evidence is about."""
        return evidence.analysis if (evidence := self._evidence) else None

    @property
    def odds(self) -> Odds | None:
        return evidence.odds if (evidence := self._evidence) else None

    @property
    def explanation(self) -> Explanation | None:
        """Why the advised cell was safe."""
        return evidence.explanation if (evidence := self._evidence) else None

    @cached_property
    def missed(self) -> str | None:
        """For a move that logic could have bettered, the kind of step that was overlooked.

        That is the hardest in the reason: a pattern's name, a number of clues, or "the total".
        """
        if self.kind not in (MoveKind.NEEDLESS_GUESS, MoveKind.CERTAIN_MINE):
            return None
        reason = self.mine_explanation or self.explanation
        return None if reason is None else max(reason.steps, key=hardness).kind

    @property
    def mine_explanation(self) -> Explanation | None:
        """Why the move's own cell was a certain mine."""
        return evidence.mine_explanation if (evidence := self._evidence) else None

    @property
    def advice(self) -> Advice | None:
        return evidence.advice if (evidence := self._evidence) else None


def _kind_of_cell(analysis: Analysis, cell: Cell) -> MoveKind:
    if cell in analysis.safe:
        return MoveKind.SAFE
    if cell in analysis.certain_mines:
        return MoveKind.CERTAIN_MINE
    if not analysis.safe:
        return MoveKind.FORCED_GUESS
    region = next(region for region in analysis.regions if cell in region.cells)
    unavoidable = region.unavoidable or any(cell in flip for flip in region.coin_flips)
    return MoveKind.FORCED_GUESS if unavoidable else MoveKind.NEEDLESS_GUESS


class Reviewer:
    """Judges the moves of one game, and later weighs its guesses in the time that is left."""

    def __init__(
        self, deadline: Deadline, effort: Effort, density: float | None, memory_mb: int
    ) -> None:
        self.deadline, self.time_left = deadline, TimeLeft(deadline)
        self.effort, self.density = effort, density
        self.weighing = {"density": density, "max_memory_mb": memory_mb}
        # Evidence is as large as the board, so it is kept only for the fatal move and one other.
        self._kept: dict[bool, tuple[int | None, Evidence]] = {}

    def ask(self, question: Callable[..., T], *arguments: Any, **options: Any) -> T | None:
        """Ask a question in the time that is left. Return None if it cannot be answered."""
        try:
            with self.time_left.spending() as deadline:
                deadline.check()
                return question(*arguments, **options, timeout=deadline.seconds_left)
        except (BudgetError, UnknownTotalError):
            return None

    def odds_of(self, state: State) -> Odds | None:
        return self.ask(odds, state, **self.weighing)

    def analysis_of(self, state: State) -> Analysis:
        """Return the whole analysis of a state without its flags."""
        analysis = analyze(state.without_flags(), timeout=self.deadline.seconds_left)
        self.deadline.check()
        return analysis

    def evidence_for(self, move: ReviewedMove) -> Evidence:
        if move.fatal not in self._kept or self._kept[move.fatal][0] != move.number:
            # This needs no timeout: it finished within one when the move got its kind.
            analysis = analyze(move.position.without_flags())
            self._kept[move.fatal] = move.number, Evidence(analysis, move.cell, self)
        return self._kept[move.fatal][1]

    def judged(
        self, position: State, opens: Sequence[Cell], exploded: Sequence[Cell]
    ) -> tuple[Cell, MoveKind]:
        """Return the cell that decides the kind of a move, and that kind."""
        cells = exploded or opens
        if (position.cells >= HIDDEN).all():
            return cells[0], MoveKind.FIRST
        analysis = self.analysis_of(position)
        kinds = {cell: _kind_of_cell(analysis, cell) for cell in cells}
        # A proof that was cut short would make a forced guess look needless.
        self.deadline.check()
        worst = max(kinds, key=lambda cell: list(MoveKind).index(kinds[cell]))
        if kinds[worst] is MoveKind.NEEDLESS_GUESS and position.total_unread:
            by_the_clues = self.analysis_of(position.with_total(None))
            if _kind_of_cell(by_the_clues, worst) is MoveKind.FORCED_GUESS:
                raise ask_for_total("whether that guess could be avoided depends on the total")
        # A chord can be sure to hit a mine, even if none of its cells is certain.
        if exploded and len(opens) > 1:
            survived = analysis.state.with_cells(index_of(opens), BLANK)
            if not is_consistent(survived, self.deadline):
                return worst, MoveKind.CERTAIN_MINE
        return worst, kinds[worst]
