"""Where to click next."""

import math
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, CellSet, cell_text, valid_cell
from ambiguity.board.findings import CERTAIN_MINE, SAFE
from ambiguity.board.state import BLANK, EXPLODED, HIDDEN, State, refuse_a_part, valid_state
from ambiguity.counting.diagrams.counter_kernel import BY_TOTAL, total_and_density
from ambiguity.counting.diagrams.recount_kernel import new_counter
from ambiguity.guessing.advice.choosing import (
    ALLOWANCES,
    LEVELS,
    Allowance,
    Basis,
    Chooser,
    Effort,
    Endgame,
    fitted_network,
    valid_effort,
)
from ambiguity.inference.engines import UnknownTotalError, settle_consistent
from ambiguity.inference.probabilities import MAX_MEMORY_MB, odds, safest_first, weighted
from ambiguity.repair.flat_kernel import cell_at, position_of
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import NEVER, Deadline, run_stoppable
from ambiguity.support.errors import InputError, NoAnswerError, valid_density, whole_number
from ambiguity.support.notebook import Pictured

# The most memory that the incremental counter needs for looking ahead: a base, and more by cell.
_COUNTER_BYTES, _BYTES_PER_CELL = 4 << 20, 700

_SMALL_ENDGAME = 25  # With so few hidden cells, the strongest exact search takes only a moment.
_DIGITS = 12  # Win chances that agree to this many digits are equal.


class Candidate(NamedTuple):
    """A cell that one might click."""

    cell: Cell
    mine_chance: float
    win_chance: float | None = None
    """With the best play after this click, if the exact search finished."""
    progress_chance: float | None = None
    """That the click survives and then the game is won or a cell safe. None unless a guess."""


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


class _Weigher:
    """Works out a hidden cell's chances of a mine, of progress and of a win."""

    def __init__(self, chooser: Chooser) -> None:
        self._chooser, counter = chooser, chooser.counter
        self.chances = chooser.on_board(counter.chance[0]).copy()
        self.chances[chooser.on_board(counter.code[0]) <= BLANK] = np.nan
        self._solved: list[tuple[Endgame, float]] = []
        self.win_chance: float | None = None
        for part in [*chooser.sealed_parts(), chooser.rest()]:
            if not (part and (best := chooser.search(part))):
                return
            self._solved.append((part, best.win_chance))
        self.win_chance = math.prod(chance for _, chance in self._solved)

    def _win_chance_after(self, cell: int) -> float | None:
        if self.win_chance is None:
            return None
        part, best = next((part, best) for part, best in self._solved if cell in part.clicks)
        if len(self._solved) > 1:
            # The game cannot end before the other parts do, as if a safe cell were still closed.
            part = part._replace(shown=np.pad(part.shown, [(0, 0), (0, 1)]))
        after = self._chooser.search(part, first=part.clicks.tolist().index(cell))
        return after and self.win_chance * after.win_chance / best

    def candidate(self, cell: Cell, is_best: bool = False) -> Candidate:
        """Call this only after `Chooser.shortlist`, which prepares the evaluator."""
        mine_chance = float(self.chances[cell])
        if mine_chance == 0:
            return Candidate(cell, 0.0, self.win_chance)  # A safe click never costs anything.
        if mine_chance == 1:
            return Candidate(cell, 1.0, self.win_chance and 0.0)
        flat = cell_at(*cell, self._chooser.counter.stride)
        outcomes = self._chooser.outcomes(flat)
        progress = min(float(outcomes.chances @ outcomes.progress), 1 - mine_chance)
        win_chance = self.win_chance if is_best else self._win_chance_after(flat)
        return Candidate(cell, mine_chance, win_chance, None if math.isnan(progress) else progress)

    def _runners_up_by_search(self, cells: list[Cell], most: int) -> list[Candidate]:
        """Return the `most` cells with the best win chances. `cells` must come safest first."""
        best: list[Candidate] = []
        for cell in cells if most else []:
            # With a total, no play wins more often than its first click survives.
            to_beat = (best[-1].win_chance or 0) if len(best) == most else 0
            if self._chooser.counter.density == BY_TOTAL and 1 - self.chances[cell] <= to_beat:
                break
            best.append(self.candidate(cell))
            best = sorted(best, key=lambda each: -round(each.win_chance or 0, _DIGITS))[:most]
        return best

    def best(self, top: int) -> tuple[Basis, list[Candidate]] | None:
        """Return the `top` cells, or None if the state is too wide to look ahead."""
        chooser = self._chooser
        safest = safest_first(self.chances, max(top, chooser.allowance.clicks))
        safe = [cell for cell in safest[:top] if self.chances[cell] == 0]
        if safe or not chooser.counter.levels[0]["hidden"]:
            chooser.shortlist()
            return Basis.SAFE if safe else Basis.WON, list(map(self.candidate, safe))
        if (choice := chooser.choose()) is None:
            return None
        shortlist, ranking = chooser.shortlist(), choice.cells
        lacks_rivals = self.win_chance is None and choice.basis is not Basis.LOOKAHEAD and top > 1
        if lacks_rivals and len(shortlist):
            ranking += chooser.ranked(shortlist) or []
        ranked = [position_of(cell, chooser.counter.stride) for cell in ranking]
        first, *others = dict.fromkeys(ranked + safest)
        best = self.candidate(first, is_best=True)
        if self.win_chance is None:
            return choice.basis, [best, *map(self.candidate, others[: top - 1])]
        return Basis.SEARCH, [best, *self._runners_up_by_search(others, top - 1)]


def _by_logic_alone(
    state: State, top: int, asked: Cell | None, deadline: Deadline
) -> Advice | None:
    """Name safe cells, which needs no counting and no total. Return None if chances are needed."""
    status = settle_consistent(state.without_marks(), deadline, "odds")
    safe = tuple(Candidate(cell, 0.0) for cell in islice(CellSet(status == SAFE), top))
    if not safe or (asked is not None and status[asked] not in (SAFE, CERTAIN_MINE)):
        return None
    compared = None if asked is None else Candidate(asked, float(status[asked] == CERTAIN_MINE))
    return Advice(state, safe, None, Basis.SAFE, compared)


def _by_odds_alone(state: State, chances: Array, top: int, asked: Cell | None) -> Advice:
    safest = safest_first(np.where(state.cells == HIDDEN, chances, np.nan), top)
    candidates = tuple(Candidate(cell, float(chances[cell])) for cell in safest)
    compared = None if asked is None else Candidate(asked, float(chances[asked]))
    if safe := tuple(each for each in candidates if each.mine_chance == 0):
        return Advice(state, safe, None, Basis.SAFE, compared)
    if candidates:
        return Advice(state, candidates, None, Basis.SAFEST, compared)
    return Advice(state, (), 1.0, Basis.WON, compared)


def advice_within(
    allowance: Allowance,
    state: State,
    top: int = 1,
    asked: Cell | None = None,
    density: float | None = None,
    memory_mb: int = MAX_MEMORY_MB,
    deadline: Deadline = NEVER,
) -> Advice:
    """Advise on a state that has no marks, and has a total unless there is a `density`."""

    def look_ahead(stop: Array) -> Advice | None:
        counter, counted = new_counter(state.cells, *total_and_density(state, density), LEVELS)
        if not counted:
            return None
        weigher = _Weigher(Chooser(counter, fitted_network(), allowance, stop))
        if (found := weigher.best(top)) is None:
            return None
        basis, candidates = found
        compared = None if asked is None else weigher.candidate(asked)
        return Advice(state, tuple(candidates), weigher.win_chance, basis, compared)

    fits = _COUNTER_BYTES + _BYTES_PER_CELL * state.cells.size <= memory_mb << 20
    advice = run_stoppable(look_ahead, deadline) if fits else None
    if advice := advice or _by_logic_alone(state, top, asked, deadline):
        return advice
    counted = odds(state, density=density, max_memory_mb=memory_mb, timeout=deadline.seconds_left)
    return _by_odds_alone(state, counted.probabilities, top, asked)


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
    memory_mb = whole_number(max_memory_mb, "the memory cap", 1)
    if cell is not None:
        cell = valid_cell(cell, "the cell", state.cells.shape)
        if state.without_marks().cells[cell] != HIDDEN:
            raise InputError(f"cell {cell_text(cell)} is not hidden")
    if density is not None:
        density, state = valid_density(density), state.with_total(None)
    if (state.cells == EXPLODED).any():
        raise NoAnswerError("a mine has exploded, so the game is already lost")
    if state.is_part and (advice := _by_logic_alone(state, top, cell, deadline)):
        return advice
    refuse_a_part(state, "no cell is safe, and the best guess" if cell is None else "that advice")
    try:
        counted = weighted(state, density, memory_mb << 20, deadline)
    except UnknownTotalError:
        if advice := _by_logic_alone(state, top, cell, deadline):
            return advice
        raise
    if effort == "normal" and np.count_nonzero(counted.cells == HIDDEN) <= _SMALL_ENDGAME:
        strong = ALLOWANCES["strong"]
        allowance = allowance._replace(layouts=strong.layouts, work=strong.work)
    advice = advice_within(allowance, counted, top, cell, density, memory_mb, deadline)
    return replace(advice, state=state)
