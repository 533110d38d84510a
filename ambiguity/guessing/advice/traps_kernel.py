"""Traps: pairs and squares of cells that may turn out to be a coin flip which nothing can decide.

A pair with one mine is such a flip if each cell that touches just one of the two is a mine, or
off the board. So is a square with mines on a diagonal, if the four cells off its corners are.
Those cells are the trap's guards. A trap that is sprung halves the chance of winning, so a click
on any of its cells risks less than it seems to: if the click survives, the trap is gone.
"""

import numpy as np

from ambiguity.board.state import BLANK, FLAG, HIDDEN
from ambiguity.counting.diagrams.counter_kernel import IncrementalCounter
from ambiguity.support.arrays import Array, Record, record
from ambiguity.support.kernels import inner_loop

_CELLS = 8

# One of a trap's two layouts: the first `empty` cells are empty, and the rest of `length` mined.
TRAP = record(cells=(np.int64, (_CELLS,)), empty=np.int64, length=np.int64)

_LIKELY = 0.005
_NEGLIGIBLE = 0.001


@inner_loop
def _weight_in_layers(nodes: Array, layers: Array, trap: Record, first: int, last: int) -> float:
    """Weigh the layouts whose cells, in some layers of one diagram, are as the trap needs."""
    for node in nodes[layers[first].start : layers[first].stop]:
        node.share = node.ways
    for node in nodes[layers[first].stop : layers[last + 1].stop]:
        node.share = 0.0
    for layer in layers[first : last + 1]:
        may_be_empty = may_be_mined = True
        for place in range(trap.length):
            if trap.cells[place] == layer.cell:
                may_be_empty, may_be_mined = place < trap.empty, place >= trap.empty
        for node in nodes[layer.start : layer.stop]:
            if may_be_empty:
                nodes[node.if_empty].share += node.share
            if may_be_mined:
                nodes[node.if_mined].share += node.share
    weight = 0.0
    for node in nodes[layers[last + 1].start : layers[last + 1].stop]:
        weight += node.share * node.ahead
    return weight


@inner_loop
def chance_of_trap(
    nodes: Array, layers: Array, marks: Array, chance: Array, now: Record, trap: Record
) -> float:
    """Estimate that a trap is sprung at `now`, the level counted last.

    Cells of one component are weighed exactly, and all else is taken to be independent. Here and
    in the features, a cell passes for far if it has the far cells' chance.
    """
    apart, together, component, first, last = 2.0, 1.0, -1, 0, 0
    for place in range(trap.length):
        mined = chance[trap.cells[place]]
        # Each cell is mined in one of the two layouts, and only the guards are in both.
        if mined == 0 or (mined == 1 and place < 2 * trap.empty):
            return 0.0
        as_needed = 1 - mined if place < trap.empty else mined
        if mined < 1 and mined != now.far_chance:
            layer = marks[trap.cells[place]].layer
            if component < 0:
                component, first, last = layers[layer].component, layer, layer
            if layers[layer].component == component:
                first, last = min(first, layer), max(last, layer)
                together = min(together, as_needed)
                continue
        apart *= as_needed
    if first < last:
        if apart * together < _NEGLIGIBLE:
            return 0.0
        together = _weight_in_layers(nodes, layers, trap, first, last) / now.weight
    return min(apart * together, 1.0)


@inner_loop
def _fill(trap: Record, code: Array, cells: tuple[int, ...], empty: int) -> bool:
    """Make a trap of as many mined as `empty` cells and then the guards, if it can be sprung."""
    trap.empty, trap.length = empty, 0
    for place in range(_CELLS):
        if code[cells[place]] == HIDDEN:
            trap.cells[trap.length] = cells[place]
            trap.length += 1
        elif place < 2 * empty or code[cells[place]] not in (BLANK, FLAG):
            return False
    return True


@inner_loop
def _pair(cell: int, along: int, across: int) -> tuple[int, ...]:
    one, other = cell - along, cell + 2 * along
    return (
        cell,
        cell + along,
        one - across,
        one,
        one + across,
        other - across,
        other,
        other + across,
    )


@inner_loop
def _square(cell: int, stride: int) -> tuple[int, ...]:
    below, top, bottom = cell + stride, cell - stride, cell + 2 * stride
    return cell, below + 1, cell + 1, below, top - 1, top + 2, bottom - 1, bottom + 2


@inner_loop
def find_traps(counter: IncrementalCounter, traps: Array) -> int:
    """Fill `traps` with the likely ones of level 0, which was counted last. Return how many."""
    code, span, chance = counter.code[0], counter.span[0], counter.chance[0]
    nodes, layers, marks, now = counter.nodes, counter.layers, counter.marks, counter.levels[0]
    stride, count = counter.stride, 0
    for cell in range(len(code)):
        # Amid hidden cells, a trap needs too many mines to be likely.
        if code[cell] != HIDDEN or span[cell] == span[cell + stride + 1] == _CELLS:
            continue
        shapes = (
            (_pair(cell, 1, stride), 1),
            (_pair(cell, stride, 1), 1),
            (_square(cell, stride), 2),
        )
        for cells, empty in shapes:
            if (
                count < len(traps)
                and _fill(traps[count], code, cells, empty)
                and chance_of_trap(nodes, layers, marks, chance, now, traps[count]) >= _LIKELY
            ):
                count += 1
    return count
