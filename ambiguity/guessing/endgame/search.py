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


def best_in(
    part: Subgame, mine_weight: float, budget: int, deadline: Deadline
) -> tuple[Cell | None, float]:
    """Return the best click and its chance of winning, or raise `TooHard` after `budget` work."""
    shown = shown_in(part)
    weights = layout_weights([mines.bit_count() for mines in part.layouts], mine_weight)

    def work(stop: Array) -> BestClick | None:
        return best_click(shown, budget=budget, stop=stop, weights=weights, skipped=part.repeats)

    best = run_stoppable(work, deadline)
    if best is None:
        raise TooHard
    return (None if best.column is None else part.cells[best.column]), best.win_chance
