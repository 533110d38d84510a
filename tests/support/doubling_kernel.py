"""A kernel that compiles in a moment, for the tests of the cache."""

from ambiguity.support.kernels import kernel


@kernel
def doubled(numbers, index):
    return 2 * numbers[index]


@kernel
def count_up(tally, steps):
    for _ in range(steps):
        tally[0] += 1
