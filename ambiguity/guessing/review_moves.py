"""Judge one move by what could be seen when it was made."""

from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from ambiguity.board.cells import Cell, index_of
from ambiguity.board.state import BLANK, HIDDEN, State, with_cells
from ambiguity.guessing.advice import Advice, advice_with
from ambiguity.inference.analysis import Analysis, analyze_with
from ambiguity.inference.engines import Engine, is_consistent
from ambiguity.inference.explanation import Explanation, explain_with
from ambiguity.inference.probabilities import MAX_MEMORY_MB, Odds, odds_with
from ambiguity.inference.totals import UnknownTotalError, ask_for_total
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError
from ambiguity.support.notebook import Pictured


class MoveKind(StrEnum):
    """What a move was, from the blameless to the worst."""

    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced-guess"
    """No cell was safe, or a guess in the cell's region or coin flip was proved unavoidable."""
    NEEDLESS_GUESS = "needless-guess"
    CERTAIN_MINE = "certain-mine"
    """The cell was a certain mine, or a chord's cells could not all be empty."""


@dataclass(frozen=True)
class ReviewedMove(Pictured):
    """A move that opened cells. What needs a missing total, or more than the budgets, is None."""

    number: int | None
    """Its place among all the moves, flags included, from 1. A lone board does not tell."""
    cell: Cell
    """The cell opened. Of a chord's cells, the one that decides the kind."""
    kind: MoveKind
    opens: tuple[Cell, ...]
    """Every cell that the player chose to open, without any cascade."""
    fatal: bool
    _position: Callable[[], State] = field(repr=False, compare=False)
    chord: Cell | None = None
    """The clue that was clicked, if the move is known to be a chord."""
    mine_chance: float | None = None
    """That the move hit a mine. None for a first click that did not: rules may protect it."""
    advised: Cell | None = None
    """After any move but a first or safe one: the easiest safe cell, or else that of `advise`."""
    advised_mine_chance: float | None = None
    # The evidence, for the same moves. It is about the position without its flags.
    analysis: Analysis | None = field(default=None, repr=False, compare=False)
    odds: Odds | None = field(default=None, repr=False, compare=False)
    explanation: Explanation | None = field(default=None, repr=False, compare=False)
    """Why the advised cell was safe."""
    mine_explanation: Explanation | None = field(default=None, repr=False, compare=False)
    """Why the move's own cell was a certain mine."""
    advice: Advice | None = field(default=None, repr=False, compare=False)

    @property
    def position(self) -> State:
        """What the player saw before the move, with their flags."""
        return self._position()


class Click(NamedTuple):
    """A move that is still to be judged."""

    number: int | None
    opens: tuple[Cell, ...]
    exploded: tuple[Cell, ...]
    position: Callable[[], State]
    chord: Cell | None = None

    def judged_as(
        self,
        kind: MoveKind,
        cell: Cell,
        mine_chance: float | None = None,
        analysis: Analysis | None = None,
    ) -> ReviewedMove:
        return ReviewedMove(
            self.number,
            cell,
            kind,
            self.opens,
            bool(self.exploded),
            self.position,
            self.chord,
            mine_chance,
            analysis=analysis,
        )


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


@dataclass
class Judge:
    """Judges the moves of one game, within its budgets."""

    engine: Engine
    deadline: Deadline
    effort: str = "normal"
    density: float | None = None
    max_memory_mb: int = MAX_MEMORY_MB
    # A safe cell stays safe as more is opened, so most moves need no analysis of their own.
    _safe: Set[Cell] = field(default=frozenset(), init=False)

    def analysis_of(self, state: State) -> Analysis:
        """Return the whole analysis of a state without its flags."""
        analysis = analyze_with(self.engine, state.without_flags(), self.deadline)
        self.deadline.check()
        return analysis

    def judged(self, click: Click) -> ReviewedMove:
        """Give a move its kind, which needs no odds. The moves of a game must come in order."""
        if not all(cell in self._safe for cell in click.opens):
            position = click.position()
            if (position.cells >= HIDDEN).all():
                return self._first(click, position)
            analysis = self.analysis_of(position)
            self._safe = analysis.safe
            if not all(cell in self._safe for cell in click.opens):
                return self._unsafe(click, analysis)
        return click.judged_as(MoveKind.SAFE, click.opens[0], 0.0)

    def _first(self, click: Click, position: State) -> ReviewedMove:
        if not click.exploded:
            return click.judged_as(MoveKind.FIRST, click.opens[0])
        total = position.total
        chance = self.density if total is None else total / position.cells.size
        return click.judged_as(MoveKind.FIRST, click.exploded[0], chance)

    def _unsafe(self, click: Click, analysis: Analysis) -> ReviewedMove:
        kinds = {cell: _kind_of_cell(analysis, cell) for cell in click.exploded or click.opens}
        # A proof that was cut short would make a forced guess look needless.
        self.deadline.check()
        worst = max(kinds, key=lambda cell: list(MoveKind).index(kinds[cell]))
        if kinds[worst] is MoveKind.NEEDLESS_GUESS and analysis.state.total_unread:
            by_the_clues = self.analysis_of(analysis.state.with_total(None))
            if _kind_of_cell(by_the_clues, worst) is MoveKind.FORCED_GUESS:
                raise ask_for_total("whether that guess could be avoided depends on the total")
        if kinds[worst] is MoveKind.CERTAIN_MINE or self._had_to_explode(click, analysis.state):
            return click.judged_as(MoveKind.CERTAIN_MINE, worst, 1.0, analysis)
        return click.judged_as(kinds[worst], worst, analysis=analysis)

    def _had_to_explode(self, click: Click, seen: State) -> bool:
        """Say whether a chord was sure to hit a mine, though none of its cells was certain."""
        if not click.exploded or len(click.opens) == 1:
            return False
        survived = with_cells(seen, index_of(click.opens), BLANK)
        return not is_consistent(survived, self.deadline, self.engine)

    def weighed(self, move: ReviewedMove) -> ReviewedMove:
        """Add a guess's risk and what was better, as far as the budgets reach."""
        if (analysis := move.analysis) is None:
            return move
        seen = analysis.state
        if analysis.safe:
            move = replace(move, advised=min(analysis.safe), advised_mine_chance=0.0)
            with suppress(BudgetError):
                explanation = explain_with(self.engine, seen, None, self.deadline)
                move = replace(move, advised=explanation.cell, explanation=explanation)
        if move.cell in analysis.certain_mines:
            with suppress(BudgetError):
                explanation = explain_with(self.engine, seen, move.cell, self.deadline)
                move = replace(move, mine_explanation=explanation)
        with suppress(BudgetError, UnknownTotalError):
            odds = self._odds(seen)
            move = replace(move, odds=odds)
            if move.mine_chance is None:
                move = replace(move, mine_chance=self._chance_of_any_mine(odds, move.opens))
            if not analysis.safe:
                advice = self._advice(seen, move.cell)
                move = replace(
                    move, advice=advice, advised=advice.cell, advised_mine_chance=advice.mine_chance
                )
        return move

    def _odds(self, state: State) -> Odds:
        self.deadline.check()
        return odds_with(
            self.engine,
            state,
            self.deadline,
            density=self.density,
            max_memory_mb=self.max_memory_mb,
        )

    def _advice(self, state: State, cell: Cell) -> Advice:
        return advice_with(
            self.engine,
            state,
            self.deadline,
            effort=self.effort,
            cell=cell,
            density=self.density,
            max_memory_mb=self.max_memory_mb,
        )

    def _chance_of_any_mine(self, odds: Odds, cells: Sequence[Cell]) -> float:
        """Return the chance that the first cell is a mine, or else one of the others."""
        risky = [cell for cell in cells if odds.probabilities[cell] > 0]
        if not risky:
            return 0.0
        first, *others = risky
        chance = float(odds.probabilities[first])
        if others:
            if_empty = self._odds(with_cells(odds.state, first, BLANK))
            chance += (1 - chance) * self._chance_of_any_mine(if_empty, others)
        return chance
