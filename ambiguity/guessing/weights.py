"""How likely each layout of an endgame is, when there is no total."""

import numpy as np
from numpy.typing import ArrayLike

from ambiguity.support.arrays import Array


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
