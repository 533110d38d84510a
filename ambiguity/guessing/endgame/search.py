"""The exact search for the click that wins most often: among some layouts, and in a whole game."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, CellSet, neighbours
from ambiguity.board.findings import SAFE, reduced
from ambiguity.board.state import EXPLODED, State, refuse_a_part, valid_state
from ambiguity.guessing.endgame import search_kernel
from ambiguity.guessing.endgame.parts import Subgame, independent_parts
from ambiguity.guessing.endgame.positions_kernel import MINE, NO_COLUMN
from ambiguity.inference.engines import settle_consistent
from ambiguity.inference.probabilities import MAX_MEMORY_MB, total_fixed_by_clues
from ambiguity.sums.solver import TooHard
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline, TimeLeft, run_stoppable
from ambiguity.support.errors import BudgetError, NoAnswerError, Remedy, valid_density, whole_number
from ambiguity.support.notebook import Pictured

_ENDLESS = 1 << 62
_EQUALLY_LIKELY = np.empty(0)
_SAME = 1e-12  # Chances that differ by a smaller share differ only by rounding.

MAX_LAYOUTS = 5000

_WORK_PER_LAYOUT = 400_000
_EVEN = 0.5  # The density under which all layouts are equally likely, as they are with a total.
_REMEDIES = (Remedy("allow more", "max_layouts"), Remedy("settle for a good click", "advise"))


class BestClick(NamedTuple):
    column: int | None
    """None if no click tells or risks anything."""
    win_chance: float
    work: int


def layout_weights(mined: Array, density: float) -> Array | None:
    """Return weights for `best_click`, given a row of zeros and ones for each layout."""
    if (ratio := density / (1 - density)) == 1:
        return None
    counts = mined.sum(axis=1, dtype=np.int64)
    # Powers by multiplying are the same on every machine, and none above 1 can overflow.
    steps = counts - counts.min() if ratio < 1 else counts.max() - counts
    weights: Array = np.cumprod([1.0, *np.full(steps.max(), min(ratio, 1 / ratio))])[steps]
    return weights


def best_click(
    shown: Array,
    budget: int,
    stop: Array,
    weights: Array | None = None,
    first: int | None = None,
    skipped: Sequence[int] = (),
) -> BestClick | None:
    """Return the best click, or None if `budget` units of work do not suffice or `stop[0]` is set.

    `shown[layout, column]` is the number that a hidden cell would show, or `MINE`. No two layouts
    may have the same mines. They are equally likely unless they have `weights`. With `first`, play
    must start at that column, and the chance includes that click's risk. The `skipped` columns are
    not tried as the first guess, so each must be known to be no better than some other. A unit of
    work takes about ten nanoseconds.

    A safe cell that tells something comes first. Of equally good guesses the safest is chosen,
    and of those the first.
    """
    finished, column, win_chance, work = search_kernel.search_endgame(
        np.ascontiguousarray(shown, np.uint8),
        _EQUALLY_LIKELY if weights is None else np.ascontiguousarray(weights, np.float64),
        NO_COLUMN if first is None else int(first),
        np.array(skipped, np.int64),
        min(int(budget), _ENDLESS),
        stop,
    )
    if not finished:
        return None
    return BestClick(None if column == NO_COLUMN else column, win_chance, work)


def _shown_in(cells: Sequence[Cell], mined: Array) -> Array:
    """Return what each cell would show in each layout, as `best_click` takes it."""
    index = {cell: at for at, cell in enumerate(cells)}
    # One more row, which stays empty, stands for every cell outside the part.
    by_cell = np.zeros((len(cells) + 1, len(mined)), np.uint8)
    by_cell[:-1] = mined.T
    around = np.array([[index.get(near, -1) for near in neighbours(cell)] for cell in cells])
    return np.where(by_cell[:-1], np.uint8(MINE), sum(by_cell[side] for side in around.T)).T


class PartSearch:
    """The best clicks of one part. Each search raises `TooHard` after `budget` work."""

    def __init__(self, part: Subgame, density: float, budget: int, deadline: Deadline) -> None:
        self.part, self._budget, mined = part, budget, part.mined()
        self._shown, self._weights = _shown_in(part.cells, mined), layout_weights(mined, density)
        self._column, self.win_chance, _ = self._search(deadline, skipped=list(part.mirrors))
        self.cell = None if self._column is None else part.cells[self._column]

    def _search(
        self, deadline: Deadline, first: int | None = None, skipped: Sequence[int] = ()
    ) -> BestClick:
        def work(stop: Array) -> BestClick | None:
            return best_click(self._shown, self._budget, stop, self._weights, first, skipped)

        if (best := run_stoppable(work, deadline)) is None:
            raise TooHard
        return best

    def best_cells(self, deadline: Deadline) -> list[Cell]:
        """Return every click that is as good as the best."""
        shown, least, best = self._shown, self.win_chance * (1 - _SAME), self._column
        mined, tried, found = shown == MINE, set(self.part.mirrors), []
        # Where all layouts have as many mines, one search rules out every click that tells.
        if np.ptp(mined.sum(axis=1)) == 0:
            while best is not None and best not in tried:
                found.append(best)
                tried.add(best)
                column, chance, _ = self._search(deadline, skipped=sorted(tried))
                best = column if chance >= least else None
            lowest, highest = shown.min(axis=0), np.where(mined, 0, shown).max(axis=0)
            tried.update(np.flatnonzero(lowest < highest).tolist())
        is_won = mined.all(axis=1, keepdims=True)
        survival = np.average(~mined | is_won, axis=0, weights=self._weights)
        for column in set(np.flatnonzero(survival >= least).tolist()) - tried:
            if self._search(deadline, first=column).win_chance >= least:
                found.append(column)
        found += [image for image, column in self.part.mirrors.items() if column in found]
        return [self.part.cells[column] for column in found]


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
