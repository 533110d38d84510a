"""The exact search for the best click among a list of layouts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ambiguity.board.cells import Cell, neighbours
from ambiguity.guessing.endgame.parts import Subgame
from ambiguity.guessing.endgame.positions_kernel import MINE, NO_COLUMN
from ambiguity.sums.solver import TooHard
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline
from ambiguity.support.stoppable import run_stoppable


def layout_weights(mine_counts: ArrayLike, mine_weight: float) -> Array | None:
    """Return weights for `best_click`, if each mine multiplies a layout's by `mine_weight`."""
    if mine_weight == 1:
        return None
    counts = np.asarray(mine_counts, np.int64)
    # Powers by multiplying are the same on every machine, and none above 1 can overflow.
    steps = counts - counts.min() if mine_weight < 1 else counts.max() - counts
    factors = np.full(steps.max(), min(mine_weight, 1 / mine_weight))
    weights: Array = np.cumprod([1.0, *factors])[steps]
    return weights


__all__ = ["MINE", "BestClick", "best_click"]

_ENDLESS = 1 << 62
_EQUALLY_LIKELY = np.empty(0)
_SAME = 1e-12  # Chances that differ by a smaller share differ only by rounding.


class BestClick(NamedTuple):
    column: int | None
    """None if no click tells or risks anything."""
    win_chance: float
    work: int


def best_click(
    shown: Array,
    *,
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
    from ambiguity.guessing.endgame import search_kernel

    layouts, columns = shown.shape
    # Compiled code checks no index.
    if not layouts or (weights is not None and len(weights) != layouts):
        raise ValueError("there must be a layout, and one weight for each")
    for named in (first, *skipped):
        if named is not None and not 0 <= named < columns:
            raise ValueError(f"there is no column {named}")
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


def shown_in(part: Subgame) -> Array:
    """Return what each cell would show in each layout, as `best_click` takes it."""
    index = {cell: at for at, cell in enumerate(part.cells)}
    # One more row, which stays empty, stands for every cell outside the part.
    outside = len(index)
    mined = np.zeros((outside + 1, len(part.layouts)), np.uint8)
    mined[:outside] = part.mined().T
    around = np.array([[index.get(near, outside) for near in neighbours(cell)] for cell in index])
    numbers = sum(mined[side] for side in around.T)
    return np.where(mined[:outside], np.uint8(MINE), numbers).T


class PartSearch:
    """The best clicks of one part. Each search raises `TooHard` after `budget` work."""

    def __init__(self, part: Subgame, mine_weight: float, budget: int, deadline: Deadline) -> None:
        self.part, self._budget, self._shown = part, budget, shown_in(part)
        self._weights = layout_weights([mines.bit_count() for mines in part.layouts], mine_weight)
        self._column, self.win_chance, _ = self._search(deadline, skipped=part.repeats)

    @property
    def cell(self) -> Cell | None:
        return None if self._column is None else self.part.cells[self._column]

    def _search(
        self, deadline: Deadline, first: int | None = None, skipped: Sequence[int] = ()
    ) -> BestClick:
        def work(stop: Array) -> BestClick | None:
            shown, budget, weights = self._shown, self._budget, self._weights
            return best_click(
                shown, budget=budget, stop=stop, weights=weights, first=first, skipped=skipped
            )

        if (best := run_stoppable(work, deadline)) is None:
            raise TooHard
        return best

    def best_cells(self, deadline: Deadline) -> list[Cell]:
        """Return every click that is as good as the best, but for the part's mirror images."""
        shown, least, best = self._shown, self.win_chance * (1 - _SAME), self._column
        mined, tried, found = shown == MINE, set(self.part.repeats), []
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
        return [self.part.cells[column] for column in found]
