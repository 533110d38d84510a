"""Read one layout off a circuit that was evaluated in the mode SUPPORT."""

import numpy as np

from ambiguity.counting.circuit.joining_kernel import Tables
from ambiguity.counting.circuit.polynomial_kernel import Polynomial, Values
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel

_NONE = -1


@inner_loop
def _split(pool: Array, one: Polynomial, other: Polynomial, mines: int) -> int:
    """Return a part of `mines` that `one` can have while `other` has the rest, or _NONE."""
    for term in range(one.length):
        part: int = one.low + term
        other_term = mines - part - other.low
        in_range = 0 <= other_term < other.length
        if in_range and pool[one.start + term] > 0 and pool[other.start + other_term] > 0:
            return part
    return _NONE


@kernel
def pick_layout(tables: Tables, sizes: Array, values: Values, mines: int) -> Array:
    """Return each group's mines in one layout of `mines` mines, which must be possible.

    From the last node down, one entry of each node is asked for a number of mines that it can
    have. So one of its triples can split that number, and the first that does passes it on.
    """
    pool, of_entry = values
    asked = np.full(len(of_entry), _NONE, np.int32)
    asked[len(asked) - 1] = mines
    for at in range(tables.first_triple[len(tables.first_triple) - 1] - 1, -1, -1):
        triple = tables.triples[at]
        wanted = asked[triple.joined]
        if wanted == _NONE:
            continue
        part = _split(pool, of_entry[triple.left], of_entry[triple.right], wanted)
        if part != _NONE:
            asked[triple.left], asked[triple.right] = part, wanted - part
            asked[triple.joined] = _NONE
    of_group = np.zeros(len(sizes), np.int64)
    for leaf in range(len(sizes)):
        for entry in range(tables.first_entry[leaf], tables.first_entry[leaf + 1]):
            if asked[entry] != _NONE:
                of_group[leaf] = asked[entry]
    return of_group
