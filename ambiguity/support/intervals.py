"""95% intervals for what was counted in trials."""

import math
from statistics import NormalDist

Interval = tuple[float, float]

Z_95 = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: int, trials: int) -> Interval:
    """Return the 95% Wilson interval of a fraction."""
    centre = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    variance = successes * (trials - successes) / trials + Z_95**2 / 4
    reach = Z_95 * math.sqrt(variance) / (trials + Z_95**2)
    # Rounding must not move an end off 0 or 1.
    low = centre - reach if successes > 0 else 0.0
    high = centre + reach if successes < trials else 1.0
    return low, high


def paired_interval(only_first: int, only_second: int, pairs: int) -> Interval:
    """Return a 95% interval for the first success rate minus the second, from paired trials.

    Only the pairs in which just one side succeeded matter. This is the normal interval with one
    more such pair for each side, which keeps it honest when there are few of them, or none.
    """
    pairs += 2
    first, second = (only_first + 1) / pairs, (only_second + 1) / pairs
    centre = first - second
    reach = Z_95 * math.sqrt((first + second - centre**2) / pairs)
    return max(centre - reach, -1.0), min(centre + reach, 1.0)
