"""The method that settles hard cells in warm linear programs, one window of the board at a time.

A window keeps only some clues, so a sum of those that rules a flip out settles the cell.
"""

import math

import numpy as np

from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import Limit, SharedState
from ambiguity.sums.linear_programs import LinearProgram
from ambiguity.sums.system import TOTAL, Sums
from ambiguity.sums.weighted import FINE_SCALE, rounded_sums
from ambiguity.support.arrays import Mask

_FIRST_TILE, _FIRST_MARGIN = 12, 6
_SLACK = 1e-3  # For rounding errors.
_WINDOW_WORK, _WINDOW_WORK_FOR_AN_ITEM = 1500, 0.02  # An item is a cell, or a term of the system.


def _probe(shared: SharedState, part: Sums, chosen: Mask) -> Method:
    """Try to flip each of the `chosen` cells. Under a tight total, minimise it."""
    costs, most = np.zeros(part.variables), math.inf
    if shared.limit is not None and part.has_total:
        costs, most = part.total_weights.astype(float), part.most[-1] + _SLACK
    program = LinearProgram(part.without_total(), costs, shared.deadline)
    untried, _ = part.assignment(chosen, chosen)
    _, first = part.assignment(shared.near, shared.first_layout())
    while untried.any():
        untried[variable := int(untried.argmax())] = False
        program.fix(variable, not first[variable])
        point, cost = yield from program.solve()
        if point is None or cost > most:
            # The total takes part only if the clues alone allow the flip.
            proposed = np.append(program.multipliers(), [point is not None] * part.has_total)
            [found] = rounded_sums(part, proposed, (FINE_SCALE,))
            shared.settle_variables(part, found.settled, found.cheap_values)
        else:  # No sum of these clues can settle what this point flips.
            untried &= np.abs(point - first) < 1 - _SLACK
        program.free(variable)
        untried &= part.assignment(shared.findings.undecided_cells(), chosen)[0]


def _probe_tiles(shared: SharedState, limit: Limit | None, tile: int, margin: int) -> Method:
    """Give each square tile with an undecided cell a window, which reaches `margin` further."""
    system = shared.system()
    rows, columns = np.divmod(system.clues, system.width)
    tiles = np.unique(np.argwhere(shared.findings.undecided_cells()) // tile, axis=0)
    for top, left in tiles * tile:
        if shared.limit is not limit:
            return
        box, chosen = np.s_[top : top + tile, left : left + tile], np.zeros_like(shared.near)
        chosen[box] = (shared.findings.undecided_cells() & shared.near)[box]
        clues = (top - margin <= rows) & (rows < top + tile + margin) & (system.clues != TOTAL)
        clues &= (left - margin <= columns) & (columns < left + tile + margin)
        if chosen.any() and clues.any():
            yield _WINDOW_WORK + _WINDOW_WORK_FOR_AN_ITEM * (len(system.columns) + chosen.size)
            yield from _probe(shared, system.part(clues), chosen)


def by_probing(shared: SharedState) -> Method:
    """Widen the windows until one holds the board. Start again if the total turns out tight."""
    yield shared.system_work
    while not shared.searched:
        yield WAIT
    side = max(shared.near.shape)
    while True:
        limit, tile, margin = shared.limit, _FIRST_TILE, _FIRST_MARGIN
        while tile + 2 * margin < side:
            yield from _probe_tiles(shared, limit, tile, margin)
            tile, margin = 3 * tile, 3 * margin
        yield from _probe_tiles(shared, limit, side, 0)
        while shared.limit is limit:
            yield WAIT
