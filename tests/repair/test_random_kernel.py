from collections import Counter

from ambiguity.repair.random_kernel import below, jitter, new_stream
from tests.kernels import uncompiled


def test_the_stream_is_the_generator_that_seeded_boards_rely_on():
    state, stream = 5, new_stream(5)
    with uncompiled():
        for bound in [1, 2, 8, 1000, 2**31] * 20:
            state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
            assert below(stream, bound) == state // 2**32 % 2**31 * bound // 2**31


def test_jitter_spreads_evenly_but_leaves_the_first_attempt_alone():
    assert {jitter(cell, 0) for cell in range(100)} == {0}
    counts = Counter(jitter(cell, 3) for cell in range(1600))
    assert sorted(counts) == list(range(16)) and min(counts.values()) > 80
