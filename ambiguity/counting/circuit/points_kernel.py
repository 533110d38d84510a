"""Count a state whose polynomials do not fit in memory, by evaluating them at points.

A polynomial of n terms is fixed by its values at the n complex roots of unity. One value needs
one number for each entry instead of n, and the same memory serves every point. Only the
polynomials of the leaves and of the whole are recovered, by a Fourier transform.

Each entry is scaled to a total weight of 1, so its values have a size of at most 1. Unlike in the
polynomials, terms can cancel: the rounding error is small beside 1, not beside each coefficient.
So the result serves only for a total that is likely, which exponential tilting ensures.
"""

import numpy as np

from ambiguity.counting.circuit.circuit import Circuit, too_wide
from ambiguity.counting.circuit.polynomial_kernel import POLYNOMIAL, Mode, Values, scale
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import kernel

_MAX_TERMS = 512  # Every two terms cost one pass over the whole circuit.
_COMPLEX_BYTES = 16
_PORTION_BYTES = 8

# A value is off by at most 1e-16 for each rounding on its way, and by about 1e-15 in practice.
# Magnified by this much, 100,000 roundings that all went one way would still stay near 1e-9.
_MAX_MAGNIFICATION = 100


@kernel
def find_portions(triples: Array, weights: Values) -> Array:
    """Return the portion of its entry's weight that each triple gives. Those of an entry add to 1.

    `weights` are values in the mode WEIGHTS.
    """
    (pool, of_entry), portions = weights, np.empty(len(triples))
    for at in range(len(triples)):
        triple = triples[at]
        one, other, joined = of_entry[triple.left], of_entry[triple.right], of_entry[triple.joined]
        product = pool[one.start] * pool[other.start] * scale(one, other, joined)
        portions[at] = product / pool[joined.start]
    return portions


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


def _powers(point: int, exponents: Array | int, terms: int) -> Array:
    """Return powers of the root of unity with the number `point`, as numpy's FFT numbers them."""
    powers: Array = np.exp(-2j * np.pi * (point * exponents % terms) / terms)
    return powers


class PointEvaluation:
    """Stands in for an `Evaluation` in the mode COUNTS. Raises `TooWideError` if it cannot."""

    def __init__(self, circuit: Circuit, tilt: float) -> None:
        tables, self._sizes = circuit.tables, circuit.groups.size
        self._first_entry = circuit.leaf_entries
        self._leaf_mines = tables.mines[: self._first_entry[-1]]
        mines = circuit.range_of_mines()
        self.mines = np.array(mines)
        # Each entry has a value and a derivative, and each leaf's entry a spectrum and its terms.
        numbers = 2 * circuit.entries + 2 * len(self._leaf_mines) * len(mines)
        need = numbers * _COMPLEX_BYTES + len(tables.triples) * _PORTION_BYTES
        if len(mines) > _MAX_TERMS or need > circuit.room + circuit.entries * POLYNOMIAL.itemsize:
            raise too_wide(circuit.cap)
        portions = find_portions(tables.triples, circuit.evaluate(Mode.WEIGHTS, tilt).values)
        self._chances = self._leaf_polynomials(circuit, portions, mines)
        # The last group is empty, so its one entry is part of every layout.
        self.whole = self._chances[:, -1]

    def _leaf_polynomials(self, circuit: Circuit, portions: Array, mines: range) -> Array:
        """Return the chance of each number of mines (rows) with each leaf's entry (columns)."""
        terms, leaf_entries = len(mines), len(self._leaf_mines)
        values, slopes = np.empty(circuit.entries, complex), np.empty(circuit.entries, complex)
        # The coefficients are real, so the other half of the points would give the conjugates.
        spectra = np.empty((terms // 2 + 1, leaf_entries), complex)
        for point in range(len(spectra)):
            if circuit.stop[0]:
                raise too_wide(circuit.cap)
            values.fill(0)
            slopes.fill(0)
            values[:leaf_entries] = _powers(point, self._leaf_mines, terms)
            slopes[-1] = _powers(point, -mines.start, terms)  # So the fewest mines come first.
            evaluate_at_point(circuit.tables.triples, portions, values, slopes)
            spectra[point] = values[:leaf_entries] * slopes[:leaf_entries]
        chances: Array = np.maximum(np.fft.irfft(spectra, terms, axis=0), 0)
        return chances

    def resolves(self, ending: Array) -> bool:
        """Say whether the layouts that `ending` picks out stand well above the rounding error."""
        return bool(np.linalg.norm(ending) <= _MAX_MAGNIFICATION * (self.whole @ ending))

    def weights(self, ending: Array) -> Array:
        """Return what `Evaluation.weights` does."""
        of_entry, firsts = ending @ self._chances, self._first_entry[:-1]
        sizes = np.repeat(self._sizes, np.diff(self._first_entry))
        empty = np.add.reduceat(of_entry * (sizes - self._leaf_mines), firsts)
        mined = np.add.reduceat(of_entry * self._leaf_mines, firsts)
        return np.column_stack((empty, mined))
