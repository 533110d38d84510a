"""Methods that reason with sums of clues: modulo 2, and by linear programs.

Probing settles hard cells one window of the board at a time. A window keeps only some clues, so a
sum of those that rules a flip out settles the cell.
"""

import math

import numpy as np

from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import Limit, SharedState
from ambiguity.sums.linear_programs import LinearProgram
from ambiguity.sums.minimal_conflict import packed_conflict
from ambiguity.sums.parity import parities_of
from ambiguity.sums.system import TOTAL, Sums, sums_of
from ambiguity.sums.weighted import FINE_SCALE, SMALL_SCALES, refuting_sum, rounded_sums
from ambiguity.sums.wires import merged
from ambiguity.support.arrays import Array, Mask

_PARITY_WORK_FOR_A_VARIABLE = 1
_PARITY_WORK_FOR_A_PAIR = 2e-4
_PROGRAM_WORK, _PROGRAM_WORK_FOR_A_CELL = 2000, 2
_UNLIKELY_WORK_FOR_A_VARIABLE = 100  # Once a layout is known, a far limit seldom matters.
_PACKING_WORK_FOR_A_CELL = 50

_MAX_PARITY_VARIABLES = 100_000  # The memory grows with the square.
_LIKELY_STRAIN = 1  # Random totals seldom have half as much.
_USEFUL_LINKS = 0.1  # As a share of the variables. Fewer are not worth a new SAT solver.
# With more mines to spare than either this or that share of the variables, a total is no obstacle.
_USEFUL_GAP, _USEFUL_GAP_SHARE = 100, 0.05

_FIRST_TILE, _FIRST_MARGIN = 12, 6
_SLACK = 1e-3  # For rounding errors.
_WINDOW_WORK, _WINDOW_WORK_FOR_AN_ITEM = 1500, 0.02  # An item is a cell, or a term of the system.


def by_parity(shared: SharedState) -> Method:
    """Settle what parity settles, and find wires that no single clue shows, as at crossings."""
    yield shared.system_work
    weight = 1
    while (count := shared.system().variables) <= _MAX_PARITY_VARIABLES:
        yield weight * count * (_PARITY_WORK_FOR_A_VARIABLE + _PARITY_WORK_FOR_A_PAIR * count)
        system = shared.system()
        if (found := parities_of(system, shared.deadline)) is None:
            shared.refute()
            return
        shared.settle_variables(system, found.settled, found.values)
        if len(found.links.ones) > _USEFUL_LINKS * system.variables:
            shared.improve(merged(system, found.links))
        # Cells that others settle can give parity more to say, but seldom do.
        weight, revision = 8 * weight, shared.revision
        while shared.revision == revision:
            yield WAIT


def by_packing(shared: SharedState) -> Method:
    """Refute a total that is far off, even on a board too large for a linear program."""
    yield shared.system_work + _PACKING_WORK_FOR_A_CELL * shared.near_count
    undecided = shared.state.total is not None and shared.findings.consistent is None
    if undecided and packed_conflict(shared.rest(), shared.deadline) is not None:
        shared.refute()


def _rewritten_total(shared: SharedState, system: Sums, proposed: Array) -> Sums | None:
    """Subtract clues from the total until it says only how many mines there are to spare.

    Cells that would cost more than that are settled, and a SAT solver need count only the others.
    Return the system with that total, unless there is so much to spare that it is no obstacle.
    """
    *small, fine = rounded_sums(system, proposed, (*SMALL_SCALES, FINE_SCALE))
    scale, best = min(zip(SMALL_SCALES, small, strict=True), key=lambda pair: pair[1].gap / pair[0])
    for found in (fine, best):
        if found.gap < 0:
            shared.refute()
            return None
        shared.settle_variables(system, found.settled, found.cheap_values)
    if best.gap > scale * min(_USEFUL_GAP, _USEFUL_GAP_SHARE * system.variables):
        return None
    # The sum holds a multiple of the total, so beside the clues it says just the same.
    return system.with_total(best.weights, best.least, best.most)


def _strains(shared: SharedState) -> dict[int, float]:
    """Guess how far the total lies below (1) and above (-1) the clues' usual number of mines.

    For that, each cell gets the mean density of its clues. The unit is the root of their number.
    """
    sums = sums_of(shared.rest()).pooled()
    if not sums.has_total:
        return {1: 0.0}
    clues, unit = sums.without_total(), (sums.variables + 1) ** 0.5
    sizes, uses = np.diff(clues.starts), np.bincount(clues.columns, minlength=clues.variables)
    usual = (clues.column_sums(clues.least / sizes.clip(1)) / uses.clip(1)).sum()
    return {1: (usual - sums.most[-1]) / unit, -1: (sums.least[-1] - usual) / unit}


def _find_limit(shared: SharedState, sign: int) -> Method:
    """Find the fewest mines that the clues allow in fractions or, with `sign` -1, the most.

    That may refute the clues or the total, or show that the total is tight. The point that it ends
    on is nearly a layout of the clues.
    """
    system = shared.system()
    clues, mines = system.without_total(), np.ones(system.variables)
    if system.has_total:
        mines = system.total_weights
    program = LinearProgram(clues, sign * mines, shared.deadline)
    best = yield from program.solve()
    if best.point is None:
        if refuting_sum(clues, program.multipliers()) is not None:
            shared.refute()
        return
    proposed = np.append(np.nan_to_num(program.multipliers()), sign)
    tight = _rewritten_total(shared, system, proposed) if system.has_total else None
    if tight is None and (shared.clues_fit or shared.finished()):
        return
    values = yield from program.dive(best)
    layout = shared.board_mask(system, system.mined(best.point > 0.5 if values is None else values))
    if shared.findings.consistent is None:
        shared.suggest(layout)
    if tight is not None:
        shared.improve(tight)
        costs = np.zeros(layout.shape)
        of_variables = system.column_sums(proposed) / np.bincount(system.variable)
        costs.flat[system.cells] = np.where(system.negated, -1, 1) * of_variables[system.variable]
        shared.limit = Limit(layout, costs)


def by_linear_programs(shared: SharedState) -> Method:
    """Try the nearer limit of the total first."""
    yield shared.system_work + _PROGRAM_WORK + _PROGRAM_WORK_FOR_A_CELL * shared.near_count
    strains = _strains(shared)
    for sign in sorted(strains, key=lambda sign: -strains[sign]):
        if shared.findings.consistent and strains[sign] < _LIKELY_STRAIN:
            yield _UNLIKELY_WORK_FOR_A_VARIABLE * shared.system().variables
        yield from _find_limit(shared, sign)
        if shared.limit is not None:
            return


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
