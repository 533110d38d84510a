"""Methods that reason with sums of clues: over the whole numbers, and modulo 2."""

from collections.abc import Callable, Generator
from functools import partial
from typing import TypeVar

import numpy as np

from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.sums import linear_programs
from ambiguity.sums.packing import packed_conflict
from ambiguity.sums.parity import parities_of
from ambiguity.sums.system import Sums
from ambiguity.sums.weighted import FINE_SCALE, SMALL_SCALES, refuting_sum, rounded_sums
from ambiguity.sums.wires import merged
from ambiguity.support.deadline import Deadline

T = TypeVar("T")

_PARITY_WORK_FOR_A_VARIABLE = 2
_PARITY_WORK_FOR_A_PAIR = 3e-4
_PROGRAM_WORK = 2000
_PIVOT_WORK = 10
_PIVOT_WORK_FOR_A_VARIABLE = 1e-3
_PACKING_WORK_FOR_A_CELL = 50

_MAX_PARITY_VARIABLES = 100_000  # The memory grows with the square.
_LEAST_MOVE = 1e-6
_USEFUL_LINKS = 0.1  # As a share of the variables. Fewer are not worth a new SAT solver.
# With more mines to spare than either this or that share of the variables, a total is no obstacle.
_USEFUL_GAP, _USEFUL_GAP_SHARE = 100, 0.05


def by_parity(shared: SharedState) -> Method:
    """Settle what parity settles, and find wires that no single clue shows, as at crossings."""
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
    yield _PACKING_WORK_FOR_A_CELL * shared.near_count
    undecided = shared.state.total is not None and shared.findings.consistent is None
    if undecided and packed_conflict(shared.rest(), shared.deadline) is not None:
        shared.refute()


def _with_growing_pivots(
    program: Callable[[int, Deadline], T], system: Sums, deadline: Deadline
) -> Generator[float, None, T]:
    pivots = system.variables + 100
    while True:
        yield _PROGRAM_WORK + pivots * (_PIVOT_WORK + _PIVOT_WORK_FOR_A_VARIABLE * system.variables)
        try:
            return program(4 * pivots, deadline)
        except linear_programs.OutOfPivots:
            pivots *= 4


def _find_vertex(shared: SharedState) -> Method:
    """Suggest a start that is nearly a layout, or prove that not even fractions of mines fit."""
    system, deadline = shared.system(), shared.deadline
    vertex = yield from _with_growing_pivots(
        partial(linear_programs.some_vertex, system), system, deadline
    )
    if vertex is None:
        program = partial(linear_programs.refuting_multipliers, system)
        proposed = yield from _with_growing_pivots(program, system, deadline)
        if proposed is not None and refuting_sum(system, proposed) is not None:
            shared.refute()
    elif shared.findings.consistent is None:
        shared.suggest(shared.board_mask(system, system.mined(vertex > 0.5)))


def _rewrite_total(shared: SharedState, sign: int) -> Generator[float, None, bool]:
    """Subtract clues from the total until it says only how many mines there are to spare.

    Cells that would cost more than that are settled, and a SAT solver need count only the others.
    Say whether the total is near its limit: the lower one, or with `sign` -1 the upper one.
    """
    if not (system := shared.system()).has_total:
        return False
    program = partial(linear_programs.bounding_multipliers, system, sign)
    if (proposed := (yield from _with_growing_pivots(program, system, shared.deadline))) is None:
        return False
    *small, fine = rounded_sums(system, proposed, (*SMALL_SCALES, FINE_SCALE))
    scale, best = min(zip(SMALL_SCALES, small, strict=True), key=lambda pair: pair[1].gap / pair[0])
    for found in (fine, best):
        if found.gap < 0:
            shared.refute()
            return True
        shared.settle_variables(system, found.settled, found.cheap_values)
    is_near = best.gap <= scale * min(_USEFUL_GAP, _USEFUL_GAP_SHARE * system.variables)
    if is_near:
        # The sum holds a multiple of the total, so beside the clues it says just the same.
        shared.improve(system.with_total(best.weights, best.least, best.most))
        shared.spare = sign * (fine.gap // FINE_SCALE)
    return is_near


def by_linear_programs(shared: SharedState) -> Method:
    """Take the programs in the order in which they are likely to help."""
    if not shared.clues_fit:
        yield from _find_vertex(shared)
    too_few_in_hint = (shared.far_mines(shared.hint) or 0) > 0
    for sign in (-1, 1) if too_few_in_hint else (1, -1):
        if (yield from _rewrite_total(shared, sign)):
            break
    if shared.findings.consistent is None:
        yield from _find_vertex(shared)


def by_pinning(shared: SharedState) -> Method:
    """Settle at once all the hard cells that not even a fraction of a mine can change."""
    while not shared.searched:
        yield WAIT
    system, deadline = shared.system(), shared.deadline
    pinned, first = system.assignment(shared.findings.undecided_cells(), shared.first_layout())
    while pinned.any():
        program = partial(linear_programs.furthest_from, system, first, pinned)
        if (optimum := (yield from _with_growing_pivots(program, system, deadline))) is None:
            return
        moved = pinned & (np.abs(optimum.point - first) > _LEAST_MOVE)
        if not moved.any():
            for found in rounded_sums(system, optimum.multipliers, (1, FINE_SCALE)):
                shared.settle_variables(system, found.settled, found.cheap_values)
            return
        pinned &= ~moved & system.assignment(shared.findings.undecided_cells(), shared.near)[0]
