"""95% intervals for what was counted in trials."""

import math
from statistics import NormalDist

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: int, trials: int) -> Interval:
    """Return the 95% Wilson interval of a fraction."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    variance = successes * (trials - successes) / trials + _Z**2 / 4
    reach = _Z * math.sqrt(variance) / (trials + _Z**2)
    # Rounding must not move an end off 0 or 1.
    low = centre - reach if successes > 0 else 0.0
    high = centre + reach if successes < trials else 1.0
    return low, high
