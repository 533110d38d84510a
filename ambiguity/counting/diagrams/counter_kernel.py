"""An incremental counter of a state's layouts, and the single-clue rules on it.

Level 0 is the state itself. Each further level is the one before it with one more cell opened, so
taking a click back costs nothing. Boards are flat, as in `flat_kernel`.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ambiguity.board.state import BLANK, FLAG, HIDDEN, State
from ambiguity.repair.flat_kernel import around, cell_at
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inner_loop

BY_TOTAL = 0.0
"""Stands for the density of a state that has a total."""

_UNIFORM = 0.5


def total_and_density(state: State, density: float | None) -> tuple[int, float]:
    if state.total is None:
        return 0, float(density or _UNIFORM)
    # Any total beyond the cells is as impossible as the next, which fits a machine word.
    return min(state.total, state.cells.size + 1), BY_TOTAL


PROVED_SAFE = 12
"""The code of a cell that is proved empty, and not yet open. FLAG is any known mine."""

SLOTS = 14
"""The most clues that a diagram can have begun and not finished."""

MOST_NODES = 1 << 16
MOST_NODES_IN_A_LAYER = 1 << 10


class Tally(IntEnum):
    """How a count ended."""

    COUNTED = 0
    IMPOSSIBLE = 1
    TOO_WIDE = 2


LEVEL = record(
    hidden=np.int64,  # How many cells are HIDDEN,
    far=np.int64,  # and how many of those touch no clue.
    left=np.int64,  # The total, or 0 without one, less the known mines.
    components=np.int64,
    layers=np.int64,  # How much of each shared array this level and those before it use.
    nodes=np.int64,
    safe=np.int64,
    far_chance=np.float64,
    weight=np.float64,  # Of all layouts, on the scale of the nodes' `ahead`.
    log_layouts=np.float64,  # With a density, a layout counts as its weight.
)

# Hidden cells that clues link. The last of its layers has no cell, and holds the ends.
COMPONENT = record(first=np.int64, last=np.int64, fewest=np.int64, most=np.int64)

# The nodes from `start` up to `stop`, which all decide the same cell.
LAYER = record(cell=np.int64, start=np.int64, stop=np.int64, component=np.int64)

NODE = record(
    key=np.int64,
    if_empty=np.int32,
    if_mined=np.int32,
    ways=np.float64,  # To fill the component's earlier cells and arrive here.
    ahead=np.float64,  # The weight of all ways to go on. It holds for the level counted last.
    share=np.float64,  # The part of `ways` that meets some condition.
)

MARK = record(
    visit=np.int64,  # The last visit in which a diagram took this cell or clue.
    shift=np.int64,  # Where a clue's slot lies in a key.
    layer=np.int64,  # The layer of a cell that is in a component of the level counted last.
)

ENTRY = record(visit=np.int64, node=np.int64)

COUNTERS = record(
    visits=np.int64,  # Each use of marks or entries takes a new number, so none is ever cleared.
    pending=np.int64,
)


class IncrementalCounter(NamedTuple):
    stride: int
    density: float
    levels: Array
    code: Array  # By level and cell. A clue counts only the mines among its HIDDEN neighbours.
    span: Array  # By level and cell: how many neighbours are HIDDEN.
    chance: Array  # Of a mine, by level and cell. It is exactly 0 or 1 only where that is proved.
    components: Array  # By level.
    layers: Array
    nodes: Array
    safe: Array  # The cells that became SAFE.
    pending: Array  # Clues that may settle their neighbours.
    marks: Array
    entries: Array  # A hash table of the layer that is being built.
    clue_in_slot: Array
    sums: Array
    counters: Array


@helper
def empty_counter(height: int, width: int, density: float, levels: int) -> IncrementalCounter:
    cells = (height + 2) * (width + 2)
    return IncrementalCounter(
        width + 2,
        density,
        np.zeros(levels, LEVEL),
        np.full((levels, cells), BLANK, np.int8),
        np.zeros((levels, cells), np.int8),
        np.empty((levels, cells), np.float64),
        np.empty((levels, cells // 2), COMPONENT),
        np.empty(2 * levels * cells, LAYER),
        np.empty(MOST_NODES, NODE),
        np.empty(cells, np.int64),
        np.empty(9 * cells, np.int64),
        np.zeros(cells, MARK),
        np.zeros(4 * MOST_NODES_IN_A_LAYER, ENTRY),
        np.empty(SLOTS, np.int64),
        np.empty(32 * cells, np.float64),
        np.zeros(1, COUNTERS),
    )


@inner_loop
def touch(cell: int, other: int, stride: int) -> bool:
    """Say whether two cells of the board are neighbours, or the same."""
    apart = abs(cell - other)
    return apart <= 1 or abs(apart - stride) <= 1


@inner_loop
def new_visit(counter: IncrementalCounter) -> int:
    counter.counters[0].visits += 1
    visit: int = counter.counters[0].visits
    return visit


@inner_loop
def _note_if_decisive(pending: Array, counters: Array, clue: int, need: int, span: int) -> None:
    if (need <= 0 or need >= span) and not need == span == 0:
        pending[counters[0].pending] = clue
        counters[0].pending += 1


@inner_loop
def settle(counter: IncrementalCounter, level: int, cell: int, mined: bool) -> None:
    """Take a HIDDEN cell to be mined or empty. `propagate` draws the consequences."""
    code, span, now = counter.code[level], counter.span[level], counter.levels[level]
    now.hidden -= 1
    if mined:
        code[cell] = FLAG
        now.left -= 1
    else:
        code[cell] = PROVED_SAFE
        counter.safe[now.safe] = cell
        now.safe += 1
    for near in around(cell, counter.stride):
        span[near] -= 1
        if code[near] < BLANK:
            if mined:
                code[near] -= 1
            _note_if_decisive(counter.pending, counter.counters, near, code[near], span[near])


@inner_loop
def show(counter: IncrementalCounter, level: int, cell: int, mines: int) -> None:
    """Open a cell that is not HIDDEN, as a clue with that many mines in its HIDDEN neighbours."""
    counter.code[level, cell] = mines
    _note_if_decisive(counter.pending, counter.counters, cell, mines, counter.span[level, cell])


@inner_loop
def propagate(counter: IncrementalCounter, level: int) -> bool:
    """Settle all that single clues decide, and say whether none is broken.

    Afterwards each clue that has hidden cells needs both a mine and an empty cell among them.
    """
    code, span, counters = counter.code[level], counter.span[level], counter.counters[0]
    while counters.pending:
        counters.pending -= 1
        clue = counter.pending[counters.pending]
        if not 0 <= code[clue] <= span[clue]:
            counters.pending = 0
            return False
        if span[clue]:
            mined = code[clue] > 0
            for near in around(clue, counter.stride):
                if code[near] == HIDDEN:
                    settle(counter, level, near, mined)
    return True


@inner_loop
def load(counter: IncrementalCounter, codes: Array, total: int) -> None:
    """Fill level 0 of an empty counter with a state's cells."""
    code, span, now = counter.code[0], counter.span[0], counter.levels[0]
    height, width = codes.shape
    now.left = total
    for row in range(height):
        for column in range(width):
            cell = cell_at(row, column, counter.stride)
            code[cell] = min(codes[row, column], FLAG)
            if code[cell] == FLAG:
                now.left -= 1
            elif code[cell] == HIDDEN:
                now.hidden += 1
                for near in around(cell, counter.stride):
                    span[near] += 1
    for cell in range(len(code)):
        if code[cell] < BLANK:
            mines = int(code[cell])
            for near in around(cell, counter.stride):
                if code[near] == FLAG:
                    mines -= 1
            show(counter, 0, cell, mines)


@inner_loop
def copy_to_next_level(counter: IncrementalCounter, level: int) -> None:
    for cell in range(counter.code.shape[1]):
        counter.code[level + 1, cell] = counter.code[level, cell]
    for cell in range(counter.span.shape[1]):
        counter.span[level + 1, cell] = counter.span[level, cell]
    counter.levels[level + 1] = counter.levels[level]
    counter.levels[level + 1].components = 0
