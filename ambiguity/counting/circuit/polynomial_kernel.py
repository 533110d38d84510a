"""Evaluate a circuit over polynomials in the number of mines, forwards and backwards.

Forwards, an entry's coefficient of degree n weighs its layouts with n mines. Backwards, each
coefficient gets a slope: the weight of all ways to complete one of its layouts. So at a leaf,
coefficient times slope weighs all layouts in which the group has that many mines.

All terms are positive, so nothing cancels. Each entry has a power of two of its own, so no
board is large enough to overflow.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ambiguity.counting.circuit.tables_kernel import Tables
from ambiguity.support.arrays import Array, Record, record
from ambiguity.support.kernels import inner_loop, kernel

NO_ROOM = -1
EMPTY_COLUMN, MINED_COLUMN = 0, 1  # Of the weights that `backward` returns.

_NEGLIGIBLE = 1e-40  # Coefficients this far below the largest of their entry are dropped.
_SMALLEST_POWER = -200
_POWERS = 2.0 ** np.arange(_SMALLEST_POWER, 64)
_ABOVE_ANY_DEGREE = 1 << 30
_BELOW_ANY_POWER = -(1 << 60)
_NONE = -1

# A polynomial is pool[start : start + length] * 2 ** power, from the degree `low` up.
POLYNOMIAL = record(start=np.int64, power=np.int64, low=np.int32, length=np.int32)


class Mode(IntEnum):
    """Kernels take a mode's value, since numba is slow to pass in an enum."""

    WEIGHTS = 0  # Each mine has the weight 2 ** tilt, and mines are not counted.
    COUNTS = 1  # The same weights, with a coefficient for each number of mines.
    SUPPORT = 2  # A coefficient is 1 if some layout has that many mines, or else 0. This is exact.


class Values(NamedTuple):
    pool: Array  # The coefficients. Those of the leaves come first, one for each entry.
    of_entry: Array  # A POLYNOMIAL for each entry.


@inner_loop
def scale(one: Record, other: Record, joined: Record) -> float:
    """Return the factor that brings a product of two polynomials to the power of a third."""
    power = one.power + other.power - joined.power
    factor: float = _POWERS[power - _SMALLEST_POWER] if power >= _SMALLEST_POWER else 0.0
    return factor


@inner_loop
def _add_multiple(
    target: Array, to: int, source: Array, at: int, count: int, factor: float
) -> None:
    # Unsigned indices let the loop vectorise.
    first, other = np.uint64(to), np.uint64(at)
    for n in range(np.uint64(count)):
        target[first + np.uint64(n)] += factor * source[other + np.uint64(n)]


@inner_loop
def _tidy(pool: Array, polynomial: Record, mode: int) -> None:
    """Scale a polynomial, which is not 0, so that its largest coefficient is near 1; trim it."""
    begin, end = polynomial.start, polynomial.start + polynomial.length
    largest = 0.0
    for at in range(begin, end):
        largest = max(largest, pool[at])
    power = 0 if mode == Mode.SUPPORT else math.frexp(largest)[1]
    factor = _POWERS[-power - _SMALLEST_POWER]
    for at in range(begin, end):
        value = min(pool[at] * factor, 1.0)  # Only SUPPORT passes 1.
        pool[at] = value if value > _NEGLIGIBLE else 0.0
    while pool[end - 1] == 0:
        end -= 1
    while pool[begin] == 0:
        begin += 1
    polynomial.low += begin - polynomial.start
    polynomial.start, polynomial.length = begin, end - begin
    polynomial.power += power


@inner_loop
def _evaluate_leaves(tables: Tables, sizes: Array, values: Values, mode: int, tilt: float) -> None:
    for leaf in range(len(sizes)):
        for entry in range(tables.first_entry[leaf], tables.first_entry[leaf + 1]):
            mines, term = tables.mines[entry], values.of_entry[entry]
            ways = 1.0
            for n in range(mines):
                ways = ways * (sizes[leaf] - n) / (n + 1)
            term.start, term.length = entry, 1
            term.low = 0 if mode == Mode.WEIGHTS else mines
            term.power = math.floor(mines * tilt)
            values.pool[entry] = ways * 2.0 ** (mines * tilt - term.power)
            _tidy(values.pool, term, mode)


@inner_loop
def _make_room(tables: Tables, values: Values, node: int, used: int) -> int:
    """Give a node's entries zero polynomials that can hold all their products.

    They follow the first `used` places of the pool. Return the new end, or NO_ROOM.
    """
    pool, of_entry = values
    for entry in range(tables.first_entry[node], tables.first_entry[node + 1]):
        joined = of_entry[entry]
        joined.low, joined.length, joined.power = _ABOVE_ANY_DEGREE, 0, _BELOW_ANY_POWER
    for at in range(tables.first_triple[node], tables.first_triple[node + 1]):
        triple = tables.triples[at]
        one, other, joined = of_entry[triple.left], of_entry[triple.right], of_entry[triple.joined]
        low = one.low + other.low
        joined.low = min(joined.low, low)
        # Until the lowest degree is known, the length counts from degree 0.
        joined.length = max(joined.length, low + one.length + other.length - 1)
        joined.power = max(joined.power, one.power + other.power)
    for entry in range(tables.first_entry[node], tables.first_entry[node + 1]):
        joined = of_entry[entry]
        joined.start, joined.length = used, joined.length - joined.low
        used += joined.length
        if used > len(pool):
            return NO_ROOM
        for at in range(joined.start, used):
            pool[at] = 0.0
    return used


@inner_loop
def _evaluate_join(tables: Tables, values: Values, node: int, mode: int, stop: Array) -> None:
    """Add up the products of a node's triples, once room is made for them."""
    pool, of_entry = values
    for at in range(tables.first_triple[node], tables.first_triple[node + 1]):
        triple = tables.triples[at]
        short, long, joined = of_entry[triple.left], of_entry[triple.right], of_entry[triple.joined]
        if short.length > long.length:
            short, long = long, short
        factor, to = scale(short, long, joined), joined.start + short.low + long.low - joined.low
        short_start, long_start, long_length = short.start, long.start, long.length
        for n in range(short.length):
            _add_multiple(
                pool, to + n, pool, long_start, long_length, pool[short_start + n] * factor
            )
        if stop[0]:
            return
    for entry in range(tables.first_entry[node], tables.first_entry[node + 1]):
        _tidy(pool, of_entry[entry], mode)


@kernel
def forward(
    tables: Tables, sizes: Array, mode: int, tilt: float, room: int, stop: Array
) -> tuple[Values, int]:
    """Return every entry's value, and how many coefficients that took.

    Give NO_ROOM for that number if more than `room` are needed, or `stop[0]` is set.
    """
    leaves, nodes = len(sizes), len(tables.first_entry) - 1
    used = tables.first_entry[leaves]
    values = Values(np.empty(max(room, used)), np.empty(tables.first_entry[nodes], POLYNOMIAL))
    _evaluate_leaves(tables, sizes, values, mode, tilt)
    for node in range(leaves, nodes):
        used = _make_room(tables, values, node, used)
        if used == NO_ROOM:
            break
        _evaluate_join(tables, values, node, mode, stop)
        if stop[0]:
            return values, NO_ROOM
    return values, used


@inner_loop
def _pass_down(pool: Array, slopes: Array, child: Record, sibling: Record, joined: Record) -> None:
    """Add to a child's slopes what those of `joined` owe it through the sibling."""
    factor = scale(child, sibling, joined)
    for n in range(sibling.length):
        # With this term of the sibling, the child's term t lands on the term t + offset,
        # unless that was trimmed.
        offset = child.low + sibling.low + n - joined.low
        begin, end = max(-offset, 0), min(joined.length - offset, child.length)
        if begin < end:
            source, weight = joined.start + offset + begin, pool[sibling.start + n] * factor
            _add_multiple(slopes, child.start + begin, slopes, source, end - begin, weight)


@inner_loop
def _pass_down_join(
    tables: Tables, values: Values, slopes: Array, node: int, mode: int, stop: Array
) -> None:
    """Pass a node's slopes, which must be complete, to its children."""
    pool, of_entry = values
    if mode == Mode.SUPPORT:  # Only being positive matters, and this keeps sums finite.
        for entry in range(tables.first_entry[node], tables.first_entry[node + 1]):
            for at in range(of_entry[entry].start, of_entry[entry].start + of_entry[entry].length):
                slopes[at] = min(slopes[at], 1.0)
    for at in range(tables.first_triple[node], tables.first_triple[node + 1]):
        if stop[0]:
            return
        triple = tables.triples[at]
        one, other, joined = of_entry[triple.left], of_entry[triple.right], of_entry[triple.joined]
        _pass_down(pool, slopes, one, other, joined)
        _pass_down(pool, slopes, other, one, joined)


@kernel
def backward(
    tables: Tables, sizes: Array, values: Values, used: int, ending: Array, mode: int, stop: Array
) -> Array:
    """Return each group's weight of being empty and of being mined, for one of its cells.

    `ending` holds the slopes of the last entry. Only the ratio within a group means anything.
    """
    slopes, whole = np.zeros(used), values.of_entry[len(values.of_entry) - 1]
    for n in range(len(ending)):
        slopes[whole.start + n] = ending[n]
    leaves, nodes = len(sizes), len(tables.first_entry) - 1
    for node in range(nodes - 1, leaves - 1, -1):
        _pass_down_join(tables, values, slopes, node, mode, stop)
    weights = np.zeros((leaves, 2))
    for leaf in range(leaves):
        for entry in range(tables.first_entry[leaf], tables.first_entry[leaf + 1]):
            weight = slopes[entry] * values.pool[entry]
            weights[leaf, EMPTY_COLUMN] += weight * (sizes[leaf] - tables.mines[entry])
            weights[leaf, MINED_COLUMN] += weight * tables.mines[entry]
    return weights


@inner_loop
def _split(pool: Array, one: Record, other: Record, mines: int) -> int:
    """Return a part of `mines` that `one` can have while `other` has the rest, or _NONE."""
    for term in range(one.length):
        part: int = one.low + term
        other_term = mines - part - other.low
        in_range = 0 <= other_term < other.length
        if in_range and pool[one.start + term] > 0 and pool[other.start + other_term] > 0:
            return part
    return _NONE


@kernel
def pick_layout(triples: Array, values: Values, mines: int) -> Array:
    """Return the mines of each entry in one layout of `mines` mines, or -1 for those not in it.

    `values` are in the mode SUPPORT. From the last node down, one entry of each node is asked for
    a number of mines that it can have. The first triple that can split that number passes it on.
    """
    pool, of_entry = values
    asked = np.full(len(of_entry), _NONE, np.int32)
    asked[len(asked) - 1] = mines
    for at in range(len(triples) - 1, -1, -1):
        triple = triples[at]
        wanted = asked[triple.joined]
        if wanted == _NONE:
            continue
        part = _split(pool, of_entry[triple.left], of_entry[triple.right], wanted)
        if part != _NONE:
            asked[triple.left], asked[triple.right] = part, wanted - part
            asked[triple.joined] = _NONE
    return asked


@kernel
def widen_ranges(triples: Array, fewest: Array, most: Array) -> None:
    """Given the leaves' mines and empty ranges elsewhere, find each entry's range of mines."""
    for at in range(len(triples)):
        left, right, joined = triples[at].left, triples[at].right, triples[at].joined
        fewest[joined] = min(fewest[joined], fewest[left] + fewest[right])
        most[joined] = max(most[joined], most[left] + most[right])
