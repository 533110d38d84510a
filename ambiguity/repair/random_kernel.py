"""The kernels' one source of seeded randomness. It steers choices, and no proof rests on it.

Whatever overflows here is unsigned. The compiler assumes that signed numbers never do, and may
then turn a generator into nonsense without any error. It also goes through a ufunc such as
`np.multiply`, since in the plain tier an operator that overflows ends the attempt.
"""

import numpy as np

from ambiguity.support.arrays import Array
from ambiguity.support.kernels import helper, inner_loop

# A linear congruential generator modulo 2 ** 64. Seeded boards depend on every number here.
_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_WEAK_BITS = np.uint64(32)  # The low bits of such a generator repeat soon.
_DRAWN_BITS = 31

_GOLDEN_RATIO = np.uint64(0x9E3779B1)  # As a fraction of 2 ** 32.
_UNMIXED_BITS = np.uint64(13)
_JITTER_MASK = 15


@helper
def new_stream(seed: int) -> Array:
    stream = np.empty(1, np.uint64)
    stream[0] = seed
    return stream


@inner_loop
def below(stream: Array, bound: int) -> int:
    """Draw a number from 0 to `bound` - 1. The bound is at most 2 ** 31."""
    stream[0] = np.add(np.multiply(stream[0], _MULTIPLIER), _INCREMENT)
    drawn = int(np.int64(stream[0] >> _WEAK_BITS)) & ((1 << _DRAWN_BITS) - 1)
    return (drawn * bound) >> _DRAWN_BITS


@inner_loop
def jitter(item: int, salt: int) -> int:
    """Return a number from 0 to 15 that looks random but needs no stream. Salt 0 gives 0."""
    mixed = np.multiply(np.uint64(item * salt), _GOLDEN_RATIO) >> _UNMIXED_BITS
    return int(np.int64(mixed)) & _JITTER_MASK
