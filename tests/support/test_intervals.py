from math import comb

import pytest
from scipy.stats import ttest_1samp

from ambiguity.support.intervals import paired_interval, wilson_interval


def test_a_wilson_interval_ends_where_the_count_is_1_96_deviations_off():
    for successes, trials in [(5, 10), (1, 1000), (999, 1000)]:
        low, high = wilson_interval(successes, trials)
        off = [(successes - trials * p) / (trials * p * (1 - p)) ** 0.5 for p in (low, high)]
        assert off == pytest.approx([1.96, -1.96], abs=1e-4)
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
