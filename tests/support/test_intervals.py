from math import comb

import pytest
from scipy.stats import binomtest, ttest_1samp

from ambiguity.support.intervals import paired_interval, wilson_interval


def test_wilson_intervals_match_scipys():
    for successes, trials in [(0, 1), (5, 10), (1, 1000), (999, 1000), (7, 7)]:
        expected = binomtest(successes, trials).proportion_ci(method="wilson")
        assert wilson_interval(successes, trials) == pytest.approx(tuple(expected))
    assert wilson_interval(0, 10)[0] == 0 and wilson_interval(10, 10)[1] == 1


@pytest.mark.parametrize("pairs", [10, 60])
@pytest.mark.parametrize(
    ("first", "second"), [(0, 0), (0.02, 0), (0.1, 0.05), (0.3, 0.3), (0, 0.7)]
)
def test_paired_intervals_cover_the_true_difference(pairs, first, second):
    covered = 0
    for ones in range(pairs + 1):
        for others in range(pairs + 1 - ones):
            low, high = paired_interval(ones, others, pairs)
            assert -1 <= low <= (ones - others) / pairs <= high <= 1
            if low <= first - second <= high:
                ways = comb(pairs, ones) * comb(pairs - ones, others)
                ties = (1 - first - second) ** (pairs - ones - others)
                covered += ways * first**ones * second**others * ties
    assert covered > 0.93


def test_a_paired_interval_of_many_trials_is_the_usual_one():
    differences = [1] * 900 + [-1] * 700 + [0] * 8400
    expected = ttest_1samp(differences, 0).confidence_interval()
    assert paired_interval(900, 700, 10_000) == pytest.approx(tuple(expected), abs=2e-5)
