"""Evaluate a circuit at one complex point, with one number for each entry. See points.py."""

from ambiguity.counting.circuit.polynomial_kernel import Values, scale
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import kernel


@kernel
def widen_ranges(triples: Array, fewest: Array, most: Array) -> None:
    """Given the leaves' mines and empty ranges elsewhere, find each entry's range of mines."""
    for at in range(len(triples)):
        left, right, joined = triples[at].left, triples[at].right, triples[at].joined
        fewest[joined] = min(fewest[joined], fewest[left] + fewest[right])
        most[joined] = max(most[joined], most[left] + most[right])


@kernel
def find_portions(triples: Array, weights: Values, portions: Array) -> None:
    """Write the portion of its entry's weight that each triple gives. Those of an entry add to 1.

    `weights` are values in the mode WEIGHTS.
    """
    pool, of_entry = weights
    for at in range(len(triples)):
        triple = triples[at]
        one, other, joined = of_entry[triple.left], of_entry[triple.right], of_entry[triple.joined]
        product = pool[one.start] * pool[other.start] * scale(one, other, joined)
        portions[at] = product / pool[joined.start]


@kernel
def evaluate_at_point(triples: Array, portions: Array, values: Array, slopes: Array) -> None:
    """Fill in all values and slopes, which are 0 but for the leaves' values and the last slope."""
    for at in range(len(triples)):
        triple = triples[at]
        values[triple.joined] += portions[at] * (values[triple.left] * values[triple.right])
    for at in range(len(triples) - 1, -1, -1):
        triple = triples[at]
        owed = portions[at] * slopes[triple.joined]
        slopes[triple.left] += owed * values[triple.right]
        slopes[triple.right] += owed * values[triple.left]
