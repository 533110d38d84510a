"""The click with the best chance of winning the whole game."""

import math
from collections.abc import Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from ambiguity.board.cells import Cell, CellSet
from ambiguity.board.findings import SAFE, reduced
from ambiguity.board.state import EXPLODED, State, refuse_a_part, valid_state
from ambiguity.guessing.endgame.parts import independent_parts
from ambiguity.guessing.endgame.search import PartSearch
from ambiguity.inference.engines import settle_consistent
from ambiguity.inference.probabilities import MAX_MEMORY_MB, total_fixed_by_clues
from ambiguity.sums.solver import TooHard
from ambiguity.support.deadline import Deadline, TimeLeft
from ambiguity.support.errors import BudgetError, NoAnswerError, Remedy, valid_density, whole_number
from ambiguity.support.notebook import Pictured

MAX_LAYOUTS = 5000

_WORK_PER_LAYOUT = 400_000
_EVEN = 0.5  # The density under which all layouts are equally likely, as they are with a total.
_REMEDIES = (Remedy("allow more", "max_layouts"), Remedy("settle for a good click", "advise"))


@dataclass(frozen=True)
class Guess(Pictured):
    """The answer of `best_guess`."""

    state: State
    """The state as it was searched: without its total if a density was given."""
    cell: Cell | None
    """None if the game is already won."""
    win_chance: float
    wins: int | None
    layouts: int | None
    """The best play wins in `wins` of these. Both are None if layouts differ in weight."""
    _safe: Set[Cell] = field(repr=False, compare=False)
    _searches: tuple[PartSearch, ...] = field(repr=False, compare=False)
    _time_left: TimeLeft = field(repr=False, compare=False)

    @cached_property
    def cells(self) -> Set[Cell] | None:
        """The safe cells, or else every best guess. None if the budgets allow only the first."""
        if self._safe or self.cell is None:
            return self._safe
        try:
            with self._time_left.spending() as deadline:
                return frozenset().union(*(each.best_cells(deadline) for each in self._searches))
        except (TooHard, BudgetError):
            return None

    @property
    def total(self) -> int | None:
        return self.state.total


def best_guess(
    state: State,
    *,
    density: float | None = None,
    max_layouts: int = MAX_LAYOUTS,
    timeout: float | None = None,
) -> Guess:
    """Return the click that maximises the chance of winning, by exact search, and that chance.

    Layouts are weighted as in `odds`. Raises `BudgetError` if a part of the game that cannot
    be split has more than `max_layouts` of them, or needs too long a search. A board with nothing
    open may have that many for each of its symmetries.

    >>> best_guess(State([[10, 10], [1, 1]])).win_chance
    0.5
    """
    state, deadline = valid_state(state), Deadline(timeout)
    refuse_a_part(state, "the best guess")
    limit = whole_number(max_layouts, "the limit on layouts", 1)
    if density is not None:
        density, state = valid_density(density), state.with_total(None)
    counted = state.without_marks()
    status = settle_consistent(counted, deadline, "best guess")
    if (state.cells == EXPLODED).any():
        raise NoAnswerError("a mine has exploded, so the game is already lost")
    if density is None and state.total is None:
        total = total_fixed_by_clues(reduced(counted, status), MAX_MEMORY_MB << 20, deadline)
        counted = counted.with_total(total)
    density = density or _EVEN
    try:
        parts = independent_parts(counted, status, limit, deadline)
    except TooHard:
        cause = f"the state has more than {limit:,} layouts that must be searched together"
        raise BudgetError(cause, remedies=_REMEDIES) from None
    budget = max(limit, MAX_LAYOUTS) * _WORK_PER_LAYOUT
    try:
        searches = tuple(PartSearch(part, density, budget, deadline) for part in parts)
    except TooHard:
        cause = f"the best guess needs more than {budget:,} steps of search"
        raise BudgetError(cause, remedies=_REMEDIES) from None
    safe, wins, layouts = CellSet(status == SAFE), None, None
    cell = next(chain(safe, (each.cell for each in searches if each.cell is not None)), None)
    if density == _EVEN:
        layouts = math.prod(len(part.layouts) for part in parts)
        wins = math.prod(round(each.win_chance * len(each.part.layouts)) for each in searches)
    chance = math.prod((each.win_chance for each in searches), start=1.0)
    return Guess(state, cell, chance, wins, layouts, safe, searches, TimeLeft(deadline))
