"""Where to click next."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from ambiguity.board.cells import Cell, CellSet, cell_text, valid_cell
from ambiguity.board.findings import CERTAIN_MINE, SAFE
from ambiguity.board.state import EXPLODED, HIDDEN, State, size_of, valid_state, without_marks
from ambiguity.guessing.advice.comparison import (
    ALLOWANCES,
    Basis,
    Candidate,
    Comparison,
    Effort,
    safest_first,
    valid_effort,
)
from ambiguity.inference.engines import settle_consistent
from ambiguity.inference.probabilities import MAX_MEMORY_MB, Odds, odds, weighted
from ambiguity.inference.totals import UnknownTotalError
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError, NoAnswerError, valid_density, whole_number
from ambiguity.support.notebook import Pictured
from ambiguity.support.stoppable import run_stoppable

# The most memory that the incremental counter needs for looking ahead: a base, and more by cell.
_COUNTER_BYTES, _BYTES_PER_CELL = 4 << 20, 700

_SMALL_ENDGAME = 25  # With so few hidden cells, the strongest exact search takes only a moment.


@dataclass(frozen=True)
class Advice(Pictured):
    """The answer of `advise`."""

    state: State
    """The state as it was counted: without its total if a density was given."""
    candidates: tuple[Candidate, ...]
    """The best first. There are none if the game is already won."""
    win_chance: float | None
    """With the best play, or None if the exact search did not finish."""
    basis: Basis
    asked: Candidate | None = None
    """The cell that the caller wanted compared."""

    @property
    def cell(self) -> Cell | None:
        return self.candidates[0].cell if self.candidates else None

    @property
    def mine_chance(self) -> float | None:
        return self.candidates[0].mine_chance if self.candidates else None

    @property
    def exact(self) -> bool:
        """Whether the click is proved best, and has its win chance."""
        return self.win_chance is not None

    @property
    def reason(self) -> str:
        from ambiguity.reports.advice import reason_for

        return reason_for(self)


def _by_odds_alone(counted: Odds, top: int, asked: Cell | None) -> Comparison:
    def candidate(cell: Cell) -> Candidate:
        return Candidate(cell, float(counted.probabilities[cell]))

    hidden = np.where(counted.state.cells == HIDDEN, counted.probabilities, np.nan)
    candidates = [candidate(cell) for cell in safest_first(hidden, top)]
    compared = None if asked is None else candidate(asked)
    if not candidates:
        return Comparison((), 1.0, Basis.WON, compared)
    safe = [each for each in candidates if each.mine_chance == 0]
    return Comparison(
        tuple(safe or candidates), None, Basis.SAFE if safe else Basis.SAFEST, compared
    )


def _by_logic_alone(
    state: State, top: int, asked: Cell | None, deadline: Deadline
) -> Comparison | None:
    """Name safe cells, which needs no counting and no total. Return None if chances are needed."""
    status = settle_consistent(state, deadline, "odds")
    safe = tuple(Candidate(cell, 0.0) for cell in islice(CellSet(status == SAFE), top))
    if not safe or (asked is not None and status[asked] not in (SAFE, CERTAIN_MINE)):
        return None
    compared = None if asked is None else Candidate(asked, float(status[asked] == CERTAIN_MINE))
    return Comparison(safe, None, Basis.SAFE, compared)


def advise(
    state: State,
    *,
    effort: Effort = "normal",
    top: int = 3,
    cell: Cell | None = None,
    density: float | None = None,
    max_memory_mb: int = MAX_MEMORY_MB,
    timeout: float | None = None,
) -> Advice:
    """Return the cell to click, and the `top` candidates. A `cell` is weighed beside them.

    `effort` is "quick", "normal" or "strong". It is counted in work, so the advice is the same on
    every machine. Layouts are weighted, and states refused, as in `odds`; but a safe cell
    needs no total.

    >>> advice = advise(State([[10, 10], [1, 1]]))
    >>> advice.cell, advice.exact, advice.win_chance
    ((0, 0), True, 0.5)
    """
    state, deadline = valid_state(state), Deadline(timeout)
    allowance = ALLOWANCES[valid_effort(effort)]
    top = whole_number(top, "the number of candidates", 1)
    cap = whole_number(max_memory_mb, "the memory cap", 1) << 20
    if cell is not None:
        cell = valid_cell(cell, "the cell", size_of(state))
        if without_marks(state).cells[cell] != HIDDEN:
            raise InputError(f"cell {cell_text(cell)} is not hidden")
    if density is not None:
        density, state = valid_density(density), state.with_total(None)
    if (state.cells == EXPLODED).any():
        raise NoAnswerError("a mine has exploded, so the game is already lost")

    try:
        counted = weighted(state, density, cap, deadline)
    except UnknownTotalError:
        if comparison := _by_logic_alone(without_marks(state), top, cell, deadline):
            return Advice(state, *comparison)
        raise

    if effort == "normal" and np.count_nonzero(counted.cells == HIDDEN) <= _SMALL_ENDGAME:
        strong = ALLOWANCES["strong"]
        allowance = allowance._replace(layouts=strong.layouts, work=strong.work)

    def look_ahead(stop: Array) -> Comparison | None:
        from ambiguity.guessing.advice.candidates import compare

        return compare(counted, density, allowance, top, cell, stop)

    comparison = None
    if _COUNTER_BYTES + _BYTES_PER_CELL * state.cells.size <= cap:
        comparison = run_stoppable(look_ahead, deadline)
    comparison = comparison or _by_logic_alone(counted, top, cell, deadline)
    if comparison is None:
        chances = odds(
            counted, density=density, max_memory_mb=max_memory_mb, timeout=deadline.seconds_left
        )
        comparison = _by_odds_alone(chances, top, cell)
    return Advice(state, *comparison)
