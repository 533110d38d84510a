"""The compiled search for the best click among a list of layouts. `GuessSearch` is its twin."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ambiguity.guessing.endgame_codes import MINE, NO_COLUMN
from ambiguity.support.arrays import Array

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
    from ambiguity.guessing import endgame_kernel

    layouts, columns = shown.shape
    # Compiled code checks no index.
    if not layouts or (weights is not None and len(weights) != layouts):
        raise ValueError("there must be a layout, and one weight for each")
    for named in (first, *skipped):
        if named is not None and not 0 <= named < columns:
            raise ValueError(f"there is no column {named}")
    finished, column, win_chance, work = endgame_kernel.search_endgame(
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
