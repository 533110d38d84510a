"""A random walk to a layout, steered by prices. It finds hard flips, but can prove nothing.

Each step picks a broken clue, and flips the cheapest cell that helps it. Every clue has a price for
a mine beside it, which rises each time the clue has too many, and falls when it has too few. So a
fault is pushed out of the places where it has been, until it meets its opposite. The prices are
Lagrange multipliers, and those that one walk has learnt help the next.

Under a tight total, a linear program tells how many of the spare mines a mine in each cell uses up.
The walk adds these reduced costs to the prices, and weighs them heavily once no mine is to spare.

The near cells are the hidden cells that touch a clue. The far cells can take any number of mines
from none to all, so the total only asks that the near cells' mines lie in a range.
"""

from typing import NamedTuple

import numpy as np

from ambiguity.repair.flat_kernel import NO_CELL, around
from ambiguity.repair.grid_kernel import (
    CLUE,
    FREE,
    MINED,
    SearchGrid,
    change_at,
    code_at,
    must_stop,
    surplus,
    undo,
)
from ambiguity.repair.random_kernel import below, new_stream
from ambiguity.repair.repair_kernel import EVERY_CLUE
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import helper, inlined, inner_loop

LOST = -1
COST_OF_A_MINE = 8  # The unit of reduced costs.

# What a flip costs for each clue beside it, apart from that clue's price.
_TOLL, _NOISE = 6, 8
# What a price gains for each mine too many, and for good each time that its clue is picked.
_PRICE_OF_A_SURPLUS, _PRICE_OF_A_VISIT = 16, 8
_REBATE_FOR_THE_TOTAL = 4
_LIGHT, _HEAVY = 4, 32  # The weights of a reduced cost.
_ASSUMPTIONS_IN_A_STEP = 2  # They take as long.


class Walk(NamedTuple):
    cells: Array  # The near cells.
    reduced_costs: Array
    prices: Array
    suspects: Array  # A list that has every broken clue, and perhaps some others.
    is_listed: Array  # Whether a clue is in that list, or a free cell on the trail.
    stream: Array


@helper
def new_walk(cells: Array, reduced_costs: Array, seed: int) -> Walk:
    size = len(reduced_costs)
    suspects, is_listed = np.empty(size, np.int64), np.zeros(size, np.bool_)
    return Walk(
        cells, reduced_costs, np.zeros(size, np.int32), suspects, is_listed, new_stream(seed)
    )


@inner_loop
def _excess(mines: int, least: int, most: int) -> int:
    return max(mines - most, 0) + min(mines - least, 0)


@inlined
def _can_change(grid: SearchGrid, cell: int, change: int) -> bool:
    """Say whether a cell is free to gain a mine or, if `change` is -1, to lose one."""
    wanted = FREE if change > 0 else FREE | MINED
    return code_at(grid.code, cell) == wanted


@inlined
def _disturb(grid: SearchGrid, walk: Walk, cell: int, change: int, horizon: int, count: int) -> int:
    """Add the clues beside a flipped `cell` to the `count` suspects, and return the new count."""
    for clue in around(cell, grid.stride):
        if code_at(grid.code, clue) & CLUE and clue <= horizon:
            walk.prices[clue] += _PRICE_OF_A_SURPLUS * change
            if not walk.is_listed[clue]:
                walk.is_listed[clue], walk.suspects[count] = True, clue
                count += 1
    return count


@inlined
def _cheapest(
    grid: SearchGrid, walk: Walk, clue: int, change: int, toll: int, spare: int, last: int
) -> int:
    """Choose a free cell beside `clue` to gain or lose a mine: the `last` one only if it must.

    There is one, since propagation has left every clue room.
    """
    best, least_cost = last, EVERY_CLUE
    for cell in around(clue, grid.stride):
        if _can_change(grid, cell, change) and cell != last:
            used = change * code_at(walk.reduced_costs, cell)
            weight = _HEAVY if used > spare else _LIGHT
            cost = weight * used + below(walk.stream, _NOISE)
            for other in around(cell, grid.stride):
                cost += change * code_at(walk.prices, other)
                cost += toll * int(code_at(grid.code, other) & CLUE != 0)
            if cost < least_cost:
                best, least_cost = cell, cost
    return best


@inlined
def _flip(grid: SearchGrid, walk: Walk, cell: int) -> None:
    """Flip a free cell. It goes on the trail, once, but stays free."""
    if not walk.is_listed[cell]:
        place = grid.trail_length[0]
        grid.trail[place], grid.code_before[place] = cell, grid.code[cell]
        grid.trail_length[0], walk.is_listed[cell] = place + 1, True
    grid.code[cell] ^= MINED


@inner_loop
def wander(
    grid: SearchGrid, walk: Walk, horizon: int, mines: int, least: int, most: int, steps: int
) -> int:
    """Flip free cells until the clues up to `horizon` hold, with `least` to `most` near mines.

    On entry the trail is propagated, and the layout without it has so many `mines`. Only the clue
    at `horizon`, and clues beside the trail, may be broken. Return the new number of mines, with
    the change on the trail. After so many `steps`, empty the trail and return LOST.
    """
    count, last, rebate = 0, NO_CELL, 0
    spare = COST_OF_A_MINE * abs(_excess(mines, least, most))
    if horizon != EVERY_CLUE:
        count, walk.is_listed[horizon], walk.suspects[0] = 1, True, horizon
    for place in range(grid.trail_length[0]):
        change = change_at(grid, place)
        if change:
            mines += change
            spare -= change * code_at(walk.reduced_costs, grid.trail[place])
            count = _disturb(grid, walk, grid.trail[place], change, horizon, count)
    excess = _excess(mines, least, most)
    while (count > 0 or excess != 0) and steps > 0 and not must_stop(grid):
        if count:
            place = below(walk.stream, count)
            clue = walk.suspects[place]
            off = surplus(grid.code, clue, grid.stride)
            if off == 0:
                count -= 1
                walk.is_listed[clue], walk.suspects[place] = False, walk.suspects[count]
                continue
            change = -1 if off > 0 else 1
            walk.prices[clue] -= _PRICE_OF_A_VISIT * change
            # A mine that serves many clues saves others, so it is cheap while there are too many.
            toll = _TOLL - change * (rebate + _REBATE_FOR_THE_TOTAL * max(-2, min(excess, 2)))
            cell = _cheapest(grid, walk, clue, change, toll, spare, last)
        else:
            change = -1 if excess > 0 else 1
            cell = walk.cells[below(walk.stream, len(walk.cells))]
        steps -= 1
        grid.allowance[0] -= _ASSUMPTIONS_IN_A_STEP
        if _can_change(grid, cell, change):
            if count == 0:
                rebate -= change
            _flip(grid, walk, cell)
            count = _disturb(grid, walk, cell, change, horizon, count)
            spare -= change * code_at(walk.reduced_costs, cell)
            mines, last = mines + change, cell
            excess = _excess(mines, least, most)
    is_lost = count > 0 or excess != 0
    for clue in walk.suspects[:count]:
        walk.is_listed[clue] = False
    for cell in grid.trail[: grid.trail_length[0]]:
        walk.is_listed[cell] = False
        if is_lost:  # What a hopeless walk has learnt would mislead the next.
            for clue in around(cell, grid.stride):
                walk.prices[clue] = 0
    if is_lost:
        undo(grid, 0)
        return LOST
    return mines
