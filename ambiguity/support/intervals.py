"""95% intervals for what was counted in trials."""

import math
from statistics import NormalDist

Interval = tuple[float, float]

Z_95 = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: int, trials: int) -> Interval:
    """Return the 95% Wilson interval of a fraction."""
    from scipy.stats import binomtest

    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return float(low), float(high)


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
