"""Logic circuits as states, in the manner of Kaye's proof that consistency is NP-complete.

Signals are hidden cells at even rows and columns. Each clue between them needs exactly one mine,
and every other cell beside a signal is a flag.

- A wire is a chain of signals with a clue on each link, so it alternates. A detour with one
  diagonal link makes it one link longer, which is a NOT.
- A splitter is a signal with two outgoing wires.
- An AND gate has inputs x and y, an output w, and three clues: x + u + c, y + v + c and
  u + v + c + w. Then w is a mine exactly when x and y are.

Gates form a square mesh. Each takes its left and lower neighbours' outputs, perhaps negated.
"""

from itertools import pairwise, product

import numpy as np

from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.board.cells import Cell, dilate, index_of, mask_of, moved
from ambiguity.board.layout import view
from ambiguity.board.state import FLAG, State, check_size
from ambiguity.support.arrays import Mask
from ambiguity.support.chance import Chance

_PITCH = 12
_FREE_INPUTS = 10
# The signals from an output to the next input on the right.
_PLAIN_WIRE = [(0, 0), (0, 2), (0, 4), (0, 6), (0, 8)]
_NEGATING_WIRE = [(0, 0), (0, 2), (-2, 4), (-2, 6), (0, 6), (0, 8)]


class _Mesh:
    """Signals with their value under every choice of the free inputs, and the clues."""

    def __init__(self) -> None:
        self.signals: dict[Cell, Mask] = {}
        self.clues: list[Cell] = []

    def wire(self, source: Cell, negates: bool, *, upwards: bool) -> None:
        steps = _NEGATING_WIRE if negates else _PLAIN_WIRE
        if upwards:
            steps = [(-right, -down) for down, right in steps]
        for one, other in pairwise(moved(steps, *source)):
            self.signals[other] = ~self.signals[one]
            self.clues.append(((one[0] + other[0]) // 2, (one[1] + other[1]) // 2))

    def gate(self, output: Cell) -> None:
        x, u, c, v, y = moved([(0, -4), (0, -2), (2, -2), (2, 0), (4, 0)], *output)
        one, other = self.signals[x], self.signals[y]
        self.signals |= {output: one & other, u: ~one & other, v: one & ~other, c: ~one & ~other}
        self.clues += moved([(1, -3), (1, -1), (3, -1)], *output)


def _negations(one: Mask, other: Mask, chance: Chance) -> tuple[bool, bool]:
    """Choose negations that keep the output near half true, so that the signal stays alive."""
    options = list(product((False, True), (False, True)))
    scores = [abs(2 * int(((one ^ a) & (other ^ b)).sum()) - len(one)) for a, b in options]
    best = [option for option, score in zip(options, scores, strict=True) if score == min(scores)]
    return best[chance.below(len(best))]


def _mesh(rows: range, columns: range, chance: Chance) -> tuple[_Mesh, list[Cell]]:
    """Draw the gates, and return the signals that clues are to fix.

    The first column and the last row hold the inputs. A few are free, and the others are false.
    """
    inputs = [(row, columns[0]) for row in rows[:-1]] + [(rows[-1], c) for c in columns[1:]]
    free = [inputs[number] for number in chance.order(len(inputs))[:_FREE_INPUTS]]
    choices = np.arange(2 ** len(free))
    drawing = _Mesh()
    for cell in inputs:
        drawing.signals[cell] = np.zeros(len(choices), dtype=np.bool_)
    for bit, cell in enumerate(free):
        drawing.signals[cell] = choices & 2**bit > 0
    for row, column in product(reversed(rows[:-1]), columns[1:]):
        left, below = (row, column - _PITCH), (row + _PITCH, column)
        not_left, not_below = _negations(drawing.signals[left], drawing.signals[below], chance)
        drawing.wire(left, not_left, upwards=False)
        drawing.wire(below, not_below, upwards=True)
        drawing.gate((row, column))
    outputs = [(rows[0], columns[-1]), (rows[0], columns[1 + chance.below(len(columns) - 1)])]
    return drawing, [cell for cell in inputs if cell not in free] + outputs


def _clue_that_fixes(signal: Cell, rows: range, columns: range) -> Cell:
    """Return the cell just outside the mesh, which touches this signal alone."""
    row, column = signal
    if column == columns[0]:
        return row, column - 1
    return (row + 1, column) if row == rows[-1] else (row - 1, column)


def circuit(side: int, chance: Chance, inconsistent: bool = False) -> Puzzle:
    """Return a mesh of `side` by `side` gates with some outputs fixed, and its settled cells.

    The safe cells and certain mines come from evaluating the gates, not from a solver. The
    `inconsistent` mesh has the nearest total that no choice of the inputs gives.
    """
    size = (_PITCH * side + 7,) * 2
    check_size(*size, 1_000_000)
    rows, columns = (range(first, first + _PITCH * side + 1, _PITCH) for first in (4, 2))
    drawing, fixed = _mesh(rows, columns, chance)
    drawing.clues += [_clue_that_fixes(signal, rows, columns) for signal in fixed]

    # One choice of the inputs is the true layout. Others fit if the fixed signals are the same.
    values = np.array(list(drawing.signals.values()))
    counts = values.sum(axis=0)
    truth = chance.below(len(counts))
    fitting = np.all([drawing.signals[c] == drawing.signals[c][truth] for c in fixed], axis=0)

    hidden, where = mask_of(drawing.signals, size), index_of(drawing.signals)
    flags = dilate(hidden) & ~hidden & ~mask_of(drawing.clues, size)
    mines, safe, certain = flags.copy(), np.zeros_like(flags), np.zeros_like(flags)
    mines[where] = values[:, truth]
    state = State(np.where(flags, FLAG, view(mines, ~hidden)), int(mines.sum()))
    if inconsistent:
        missing = np.setdiff1d(np.arange(counts.max() + 2), counts[fitting])
        nearest = missing[np.abs(missing - counts[truth]).argmin()]
        return Puzzle(state.with_total(int(flags.sum() + nearest)), consistent=False)
    values = values[:, fitting & (counts == counts[truth])]
    safe[where], certain[where] = ~values.any(axis=1), values.all(axis=1)
    return Puzzle(state, True, safe, certain)
