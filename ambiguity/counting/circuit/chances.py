"""What a state's circuit tells: exact odds, numbers of layouts, and what a total settles."""

import math
from collections.abc import Iterator

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED, Findings
from ambiguity.board.state import HIDDEN, State
from ambiguity.counting.circuit.circuit import Circuit, Evaluation, TooWideError, too_wide
from ambiguity.counting.circuit.groups_kernel import FAR
from ambiguity.counting.circuit.points_kernel import PointEvaluation
from ambiguity.counting.circuit.polynomial_kernel import (
    EMPTY_COLUMN,
    MINED_COLUMN,
    Mode,
    pick_layout,
)
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline

# Trimming drops at most 1e-28 of the tilted distribution, so a total at least this likely
# keeps the error below 1e-10.
_LEAST_LOG_CHANCE = math.log(1e-18)
_MAX_TILTS = 40

_INTEGER_BYTES = 40  # What Python takes for a number in a list, besides its digits.
_BITS_IN_A_BYTE = 7  # Python's digits leave some bits unused.
_TRIPLES_AT_ONCE = 1000

_MEMORY_CAP = 1 << 30


def _chances(weights: Array) -> Array:
    sums = weights.sum(axis=1)
    chances: Array = weights[:, MINED_COLUMN] / np.where(sums > 0, sums, 1)
    return chances


def chances_at_density(circuit: Circuit, density: float) -> Array:
    """Return each group's chance of a mine, with the far cells' at the index FAR."""
    evaluation = circuit.evaluate(Mode.WEIGHTS, math.log2(density) - math.log2(1 - density))
    weights = evaluation.weights(np.ones(1))
    weights[FAR] = 1 - density, density
    return _chances(weights)


def _far_log_chances(far: int, mines: Array, tilt: float) -> Array:
    """Return the binomial log-chances of `mines`, which must descend in steps of one."""
    log_odds = tilt * math.log(2)
    top = int(mines[0])
    first = math.lgamma(far + 1) - math.lgamma(top + 1) - math.lgamma(far - top + 1)
    first += top * log_odds - far * float(np.logaddexp(0, log_odds))
    # lgamma is too coarse for the ratios between the terms, so they come from a recurrence.
    logs = np.full(len(mines), first)
    logs[1:] += np.cumsum(np.log(mines[:-1] / (far - mines[1:])) - log_odds)
    return logs


def _chances_if_likely(
    evaluation: Evaluation | PointEvaluation, far: int, left: int, tilt: float
) -> Array | None:
    """Return each group's chance given the total, unless that is too unlikely to be precise."""
    far_mines = left - evaluation.mines
    possible = (far_mines >= 0) & (far_mines <= far)
    far_mines = far_mines[possible]
    if not len(far_mines):
        return None
    logs = _far_log_chances(far, far_mines, tilt)
    largest_log = logs.max()
    ending = np.zeros(len(possible))
    ending[possible] = np.exp(logs - largest_log)
    joint = (evaluation.whole * ending)[possible]
    chance = joint.sum() / evaluation.whole.sum()  # The total's, over exp(largest_log).
    if chance == 0 or math.log(chance) + largest_log <= _LEAST_LOG_CHANCE:
        return None
    if isinstance(evaluation, PointEvaluation) and not evaluation.resolves(ending):
        return None
    weights = evaluation.weights(ending)
    weights[FAR] = joint @ (far - far_mines), joint @ far_mines
    return _chances(weights)


def _mean_mines(evaluation: Evaluation | PointEvaluation, far: int, tilt: float) -> float:
    far_density = (1 + math.tanh(tilt * math.log(2) / 2)) / 2  # This form cannot overflow.
    return float(evaluation.whole @ evaluation.mines / evaluation.whole.sum()) + far * far_density


def _next_tilt(below: float, above: float, attempt: int) -> float:
    """Halve the range in which the right tilt lies, or take ever longer steps while it is open."""
    step = 2.0 ** (attempt - 1)
    if above == math.inf:
        return below + step
    if below == -math.inf:
        return above - step
    return (below + above) / 2


def _polynomials_if_they_fit(circuit: Circuit, tilt: float) -> Evaluation | None:
    try:
        return circuit.evaluate(Mode.COUNTS, tilt)
    except TooWideError:
        return None


def chances_with_total(circuit: Circuit, left: int, deadline: Deadline) -> Array:
    """Return each group's chance of a mine, given that `left` mines lie in the hidden cells.

    This uses exponential tilting: giving each mine the weight 2 ** tilt changes no answer. The tilt
    is chosen to make the total a likely count, so that rounding does not lose the layouts with it.
    """
    hidden = int(circuit.groups.size.sum()) + circuit.far
    tilt, below, above = math.log2((left + 0.5) / (hidden - left + 0.5)), -math.inf, math.inf
    at_points = False
    for attempt in range(_MAX_TILTS):
        polynomials = None if at_points else _polynomials_if_they_fit(circuit, tilt)
        at_points = polynomials is None
        evaluation = polynomials or PointEvaluation(circuit, tilt)
        if (chances := _chances_if_likely(evaluation, circuit.far, left, tilt)) is not None:
            return chances
        if _mean_mines(evaluation, circuit.far, tilt) < left:
            below = tilt
        else:
            above = tilt
        tilt = _next_tilt(below, above, attempt)
        del polynomials, evaluation  # The next one needs their memory.
    # The total lies in a gap between likely counts, where only whole numbers are safe.
    return IntegerCount(circuit, left, deadline).chances()


class IntegerCount:
    """The circuit over integers. A polynomial is packed into one (Kronecker substitution)."""

    def __init__(self, circuit: Circuit, left: int | None, deadline: Deadline) -> None:
        self._circuit, self._left, self._deadline = circuit, left, deadline
        tables, sizes = circuit.tables, circuit.groups.size.tolist()
        # No count passes 2 ** cells, so coefficients never overlap.
        # Without a total, all degrees add up.
        self._bits = 0 if left is None else sum(sizes) + 1
        self._leaves = [
            (group, size, int(tables.mines[entry]))
            for group, size in enumerate(sizes)
            for entry in range(tables.first_entry[group], tables.first_entry[group + 1])
        ]
        self._values = [math.comb(size, n) << (n * self._bits) for _, size, n in self._leaves]
        self._values += [0] * (circuit.entries - len(self._values))
        self._room = circuit.room - _INTEGER_BYTES * len(self._values)
        for one, other, joined in self._listed(tables.triples):
            self._add(self._values, joined, self._values[one], self._values[other])

    @staticmethod
    def _listed(triples: Array) -> Iterator[tuple[int, int, int]]:
        for first in range(0, len(triples), _TRIPLES_AT_ONCE):
            yield from triples[first : first + _TRIPLES_AT_ONCE].tolist()

    def _add(self, numbers: list[int], at: int, one: int, other: int) -> None:
        self._deadline.check()
        if not numbers[at]:
            self._room -= (one.bit_length() + other.bit_length()) // _BITS_IN_A_BYTE
            if self._room < 0:
                raise too_wide(self._circuit.cap)
        numbers[at] += one * other

    def _coefficient(self, polynomial: int, degree: int) -> int:
        return (polynomial >> (degree * self._bits)) & ((1 << self._bits) - 1)

    def _by_far_mines(self, polynomial: int) -> Iterator[tuple[int, int]]:
        """Yield each number of far mines that meets the total, and the layouts that have it."""
        far, left = self._circuit.far, self._left or 0
        fewest = max(left - polynomial.bit_length() // self._bits, 0)
        ways = math.comb(far, fewest)
        for mines in range(fewest, min(far, left) + 1):
            self._deadline.check()
            yield mines, ways * self._coefficient(polynomial, left - mines)
            ways = ways * (far - mines) // (mines + 1)

    def layouts(self) -> int:
        if self._left is None:
            return self._values[-1] << self._circuit.far
        return sum(ways for _, ways in self._by_far_mines(self._values[-1]))

    def chances(self) -> Array:
        values, layouts = self._values, self.layouts()
        slopes = [0] * (len(values) - 1) + [1]
        for one, other, joined in self._listed(self._circuit.tables.triples[::-1]):
            self._add(slopes, one, slopes[joined], values[other])
            self._add(slopes, other, slopes[joined], values[one])
        chances = np.zeros(len(self._circuit.groups.size))
        for entry, (group, size, mines) in enumerate(self._leaves[:-1]):
            ways = sum(ways for _, ways in self._by_far_mines(slopes[entry] * values[entry]))
            chances[group] += ways * mines / (layouts * size)
        far_mines = sum(mines * ways for mines, ways in self._by_far_mines(values[-1]))
        chances[FAR] = far_mines / (layouts * max(self._circuit.far, 1))
        return chances


def _fill(of_cell: Array, mines: Array) -> Mask:
    """Mine the first `mines[g]` cells of each group g."""
    cells = np.flatnonzero(of_cell != FAR)
    cells = cells[np.argsort(of_cell.flat[cells], kind="stable")]
    groups = of_cell.flat[cells]
    layout = np.zeros(of_cell.shape, dtype=np.bool_)
    layout.flat[cells] = np.arange(len(cells)) - np.searchsorted(groups, groups) < mines[groups]
    return layout


def judge_by_counts(
    state: State, layout_only: bool, stop: Array, microseconds: float = np.inf
) -> Findings:
    """Decide a state that has a total and consistent clues, or raise `TooWideError`."""
    findings = Findings.nothing_yet(state)
    circuit = Circuit(state.cells, _MEMORY_CAP, stop, nanoseconds=1000 * microseconds)
    evaluation = circuit.evaluate(Mode.SUPPORT)
    far_mines = (state.mines_left or 0) - evaluation.mines
    possible = (evaluation.whole > 0) & (far_mines >= 0) & (far_mines <= circuit.far)
    far_mines = far_mines[possible]
    findings.consistent = len(far_mines) > 0
    of_cell = circuit.groups.of_cell
    if findings.consistent and layout_only:
        mines = int(evaluation.mines[possible][0])
        of_entry = pick_layout(circuit.tables.triples, evaluation.values, mines)
        findings.layout = _fill(of_cell, np.maximum.reduceat(of_entry, circuit.leaf_entries[:-1]))
    elif findings.consistent:
        weights = evaluation.weights(possible.astype(np.float64))
        # `far_mines` descends, so these are the most far cells that can be empty, and mined.
        weights[FAR] = circuit.far - far_mines[-1], far_mines[0]
        of_group = np.where(weights[:, EMPTY_COLUMN], UNDETERMINED, CERTAIN_MINE)
        of_group[weights[:, MINED_COLUMN] == 0] = SAFE
        hidden = state.cells == HIDDEN
        findings.status[hidden] = of_group[of_cell[hidden]]
    return findings
