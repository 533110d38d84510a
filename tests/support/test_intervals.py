import pytest
from scipy.stats import binomtest

from ambiguity.support.intervals import wilson_interval


def test_wilson_intervals_match_scipys():
    for successes, trials in [(0, 1), (5, 10), (1, 1000), (999, 1000), (7, 7)]:
        expected = binomtest(successes, trials).proportion_ci(method="wilson")
        assert wilson_interval(successes, trials) == pytest.approx(tuple(expected))
    assert wilson_interval(0, 10)[0] == 0 and wilson_interval(10, 10)[1] == 1
