"""What is known of the positions that an endgame's search has met.

A position's key is a 128-bit hash of its weights and of what its useful cells show. Nothing else
bears on the play, so positions that differ only in a finished corner of the board share a key.
"""

import numpy as np

from ambiguity.guessing.endgame.positions_kernel import NONE, Bits
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inner_loop

Key = tuple[Bits, Bits]

# A position loses at least `loss`, or just that if `exact`. An unused entry has no `size`.
ENTRY = record(low=np.uint64, high=np.uint64, loss=np.int64, size=np.uint32, exact=np.bool_)
HASH = record(low=np.uint64, high=np.uint64)

MAX_ENTRIES = 1 << 22  # 128 MB. From then on, small positions are forgotten.
_PROBES = 4
_FREE = -1

_LOW_FACTOR, _LOW_SHIFT = np.uint64(0xBF58476D1CE4E5B9), np.uint64(32)
_HIGH_FACTOR, _HIGH_SHIFT = np.uint64(0x94D049BB133111EB), np.uint64(29)


@inner_loop
def _stirred(key: Key, bits: Bits) -> Key:
    low, high = np.multiply(key[0] ^ bits, _LOW_FACTOR), np.multiply(key[1] ^ bits, _HIGH_FACTOR)
    return low ^ (low >> _LOW_SHIFT), high ^ (high >> _HIGH_SHIFT)


@inner_loop
def _home(bits: Bits, size: int) -> int:
    return int(np.int64(bits & np.uint64(size - 1)))


@inner_loop
def power_of_two(least: int) -> int:
    power = 1
    while power < least:
        power *= 2
    return power


@inner_loop
def hash_layouts(rows: Array, position: Array, survey: Array, hashes: Array) -> None:
    """Hash what the useful cells show in each layout of a position."""
    seed = (_HIGH_FACTOR, _LOW_FACTOR)
    for word in range(len(rows)):
        seed = _stirred(_stirred(seed, survey[word].useful), NONE)
    for layout in position:
        key = seed
        for word in range(len(rows)):
            row, useful = rows[word, layout], survey[word].useful
            # A mine counts as a 9, which no cell shows.
            key = _stirred(key, (row.ones | row.mines) & useful)
            key = _stirred(key, row.twos & useful)
            key = _stirred(key, row.fours & useful)
            key = _stirred(key, (row.eights | row.mines) & useful)
        hashes[layout].low, hashes[layout].high = _stirred(key, NONE)


@inner_loop
def without_alike(weights: Array, hashes: Array, position: Array, slots: Array) -> tuple[int, int]:
    """Keep the heaviest of the layouts that no useful cell tells apart, at the position's front.

    Play can win only one of them. Return how many layouts are kept, and the weight of the others.
    """
    size = power_of_two(4 * len(position))
    for slot in range(size):
        slots[slot] = _FREE
    kept = lost = 0
    for at, layout in enumerate(position):
        own = hashes[layout]
        slot = _home(own.low, size)
        while slots[slot] != _FREE:
            other = hashes[position[slots[slot]]]
            if other.low == own.low and other.high == own.high:
                break
            slot = (slot + 1) & (size - 1)
        if slots[slot] == _FREE:
            position[at], position[kept] = position[kept], layout
            slots[slot] = kept
            kept += 1
        else:
            rival = position[slots[slot]]
            lost += min(weights[layout], weights[rival])
            if weights[layout] > weights[rival]:
                position[at], position[slots[slot]] = rival, layout
    return kept, lost


@inner_loop
def key_of(weights: Array, hashes: Array, position: Array) -> Key:
    """Return a sum over the layouts, so that their order does not matter."""
    low = high = NONE
    for layout in position:
        own = _stirred((hashes[layout].low, hashes[layout].high), np.uint64(weights[layout]))
        own = _stirred(own, NONE)
        low, high = np.add(low, own[0]), np.add(high, own[1])
    return low, high


@inner_loop
def _place(table: Array, key: Key) -> int:
    """Return the index of a key's entry or, if it has none, of the one that is least missed."""
    last = len(table) - 1
    smallest = home = _home(key[0], len(table))
    for probe in range(_PROBES):
        at = (home + probe) & last
        if not table[at].size or (table[at].low == key[0] and table[at].high == key[1]):
            return at
        if table[at].size < table[smallest].size:
            smallest = at
    return smallest


@inner_loop
def recall(table: Array, key: Key) -> tuple[int, bool]:
    """Return what a position is known to lose at least, and whether that is exact."""
    entry = table[_place(table, key)]
    if entry.low == key[0] and entry.high == key[1]:
        return entry.loss, entry.exact
    return 0, False


@inner_loop
def remember(table: Array, key: Key, size: int, loss: int, exact: bool) -> None:
    entry = table[_place(table, key)]
    entry.low, entry.high = key
    entry.size, entry.loss, entry.exact = size, loss, exact


@helper
def grown(table: Array) -> Array:
    larger = np.zeros(min(4 * len(table), MAX_ENTRIES), ENTRY)
    for entry in table:
        if entry.size:
            larger[_place(larger, (entry.low, entry.high))] = entry
    return larger
