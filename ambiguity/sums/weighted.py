"""Weighted sums of a system's rows, in whole numbers.

Every layout obeys every such sum, whatever the multipliers. So multipliers that a linear program
proposes in floating point can be useless, but never wrong.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ambiguity.sums.system import Sums
from ambiguity.support.arrays import Array, Mask

SMALL_SCALES = (1, 2, 3, 4, 6)
FINE_SCALE = 720_720  # Divisible by all up to 16.

_LARGEST_MULTIPLIER = 1 << 31  # No sum over a board can then overflow.


class WeightedSum(NamedTuple):
    """Says that `least <= weights @ x <= most`. It is the rows times `multipliers`."""

    multipliers: Array
    weights: Array
    least: int
    most: int

    @property
    def gap(self) -> int:
        """How far the sum may rise above its lowest value. If that is negative, nothing fits."""
        return self.most - int(self.weights[self.weights < 0].sum())

    @property
    def cheap_values(self) -> Mask:
        """The values that keep the sum lowest."""
        return self.weights < 0

    @property
    def settled(self) -> Mask:
        """The variables that must have their cheap value, since the other would pass the gap."""
        settled: Mask = np.abs(self.weights) > self.gap
        return settled


def weighted_sum(system: Sums, multipliers: Array) -> WeightedSum:
    ends = np.stack([multipliers * system.least, multipliers * system.most])
    weights = system.column_sums(multipliers)
    return WeightedSum(
        multipliers, weights, int(ends.min(axis=0).sum()), int(ends.max(axis=0).sum())
    )


def rounded_sums(system: Sums, proposed: Array, scales: tuple[int, ...]) -> Iterator[WeightedSum]:
    """Yield the sum for each scale of the `proposed` multipliers, rounded to whole numbers."""
    for scale in scales:
        scaled = np.nan_to_num(proposed * scale).clip(-_LARGEST_MULTIPLIER, _LARGEST_MULTIPLIER)
        yield weighted_sum(system, scaled.round().astype(np.int64))


def refuting_sum(system: Sums, proposed: Array) -> WeightedSum | None:
    """Return the simplest rounding of `proposed` that no layout can obey, if there is one."""
    sums = rounded_sums(system, proposed, (*SMALL_SCALES, FINE_SCALE))
    return next((found for found in sums if found.gap < 0), None)
