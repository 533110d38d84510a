"""A component's layouts as the paths through a diagram, which decides one cell in each layer.

A node stands for all ways to fill the earlier cells that look the same from here on. Its key
says so in one number: four bits for the mines that each unfinished clue still needs, and above
those the mines so far. No need passes 7, so the top bit of each slot is free to catch a borrow,
and one subtraction compares all slots at once.
"""

import numpy as np

from ambiguity.board.state import BLANK, HIDDEN
from ambiguity.counting.diagrams.counter_kernel import (
    MOST_NODES_IN_A_LAYER,
    SLOTS,
    IncrementalCounter,
    Tally,
    new_visit,
    touch,
)
from ambiguity.repair.flat_kernel import NO_CELL, around
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop

DEAD_END = 0
"""The node that follows a choice which breaks a clue. Nothing lies ahead of it."""

_SLOT_BITS = 4
_SLOT = (1 << _SLOT_BITS) - 1
_NEEDS_BITS = SLOTS * _SLOT_BITS
_ONE_MINE = 1 << _NEEDS_BITS
_TOP_BITS = int("8" * SLOTS, 16)
_MOST_MINES = 126  # One more still fits the key.
_HASH = np.uint64(0x9E3779B97F4A7C15)


@inner_loop
def mines_in(key: int) -> int:
    return key >> _NEEDS_BITS


@inner_loop
def _each_at_most(smaller: int, larger: int) -> bool:
    """Compare two numbers slot by slot."""
    needs = _ONE_MINE - 1
    return ((larger & needs | _TOP_BITS) - (smaller & needs)) & _TOP_BITS == _TOP_BITS


@inner_loop
def _arrive(
    nodes: Array, entries: Array, mask: int, visit: int, fresh: int, key: int, ways: float
) -> int:
    """Add `ways` to the next layer's node with that key, which is `fresh` if there was none."""
    at = np.int64(np.multiply(np.uint64(key), _HASH) >> np.uint64(52)) & mask
    while entries[at].visit == visit:
        node: int = entries[at].node
        if nodes[node].key == key:
            nodes[node].ways += ways
            return node
        at = (at + 1) & mask
    entries[at].visit, entries[at].node = visit, fresh
    nodes[fresh].key, nodes[fresh].ways = key, ways
    return fresh


@inner_loop
def _branch(
    nodes: Array,
    entries: Array,
    visit: int,
    start: int,
    stop: int,
    new_needs: int,
    touched: int,
    room: int,
) -> int:
    """Decide one cell at the nodes from `start` to `stop`, and return where the new nodes end.

    By slot, `touched` has a 1 for the cell's clues, and `room` their cells after this one.
    """
    mask = 15
    while mask + 1 < 4 * (stop - start):
        mask = 2 * mask + 1
    end = stop
    for node in range(start, stop):
        key, ways = nodes[node].key + new_needs, nodes[node].ways
        if_empty = if_mined = DEAD_END
        if _each_at_most(key, room):
            if_empty = _arrive(nodes, entries, mask, visit, end, key, ways)
            end = max(end, if_empty + 1)
        if _each_at_most(touched, key):
            if_mined = _arrive(nodes, entries, mask, visit, end, key - touched + _ONE_MINE, ways)
            end = max(end, if_mined + 1)
        nodes[node].if_empty, nodes[node].if_mined = if_empty, if_mined
    return end


@inner_loop
def _free_shift(room: int) -> int:
    shift = 0
    while (room >> shift) & _SLOT:
        shift += _SLOT_BITS
    return shift


@inner_loop
def _shift_to_finish(room: int, touched: int) -> int:
    """Choose the clue with the fewest cells to go, and of those one at hand. Layers stay small."""
    best, least, shift = 0, 2 * _SLOT, 0
    while room >> shift:
        cells = (room >> shift) & _SLOT
        rank = 2 * cells - ((touched >> shift) & 1)
        if cells and rank < least:
            best, least = shift, rank
        shift += _SLOT_BITS
    return best


@inner_loop
def _earlier_twin(code: Array, span: Array, stride: int, cell: int, clue: int) -> int:
    """Return an earlier clue around `cell` that says the same as `clue`, and can share its slot."""
    for other in around(cell, stride):
        if other == clue:
            break
        if code[other] == code[clue] and span[other] == span[clue]:
            same = True
            for near in around(other, stride):
                same &= code[near] != HIDDEN or touch(near, clue, stride)
            if same:
                return other
    return NO_CELL


@inner_loop
def _first_unvisited(code: Array, marks: Array, visit: int) -> int:
    for cell in range(len(code)):
        if code[cell] == HIDDEN and marks[cell].visit != visit:
            return cell
    return NO_CELL


@inner_loop
def add_diagram(
    counter: IncrementalCounter, level: int, cell: int, visit: int, with_rest: bool
) -> Tally:
    """Add the component of a hidden cell to a propagated level, and mark its cells as visited.

    `with_rest` goes on to all other hidden cells without that mark, as if they were one component.
    """
    code, span, now = counter.code[level], counter.span[level], counter.levels[level]
    nodes, layers, marks = counter.nodes, counter.layers, counter.marks
    first, start, stop, room = now.layers, now.nodes, now.nodes + 1, 0
    if stop >= len(nodes):
        return Tally.TOO_WIDE
    nodes[start].key, nodes[start].ways = 0, 1.0
    while True:
        layer = layers[now.layers]
        layer.cell, layer.start, layer.stop, layer.component = cell, start, stop, first
        now.layers += 1
        if cell == NO_CELL:
            break
        if stop - start > MOST_NODES_IN_A_LAYER or stop + 2 * (stop - start) > len(nodes):
            return Tally.TOO_WIDE
        if now.layers - first > _MOST_MINES:
            for node in range(start, stop):
                if mines_in(nodes[node].key) > _MOST_MINES:
                    return Tally.TOO_WIDE
        marks[cell].visit = visit
        touched = new_needs = 0
        for clue in around(cell, counter.stride):
            if code[clue] < BLANK:
                if marks[clue].visit != visit:
                    marks[clue].visit = visit
                    twin = _earlier_twin(code, span, counter.stride, cell, clue)
                    shift = _free_shift(room) if twin == NO_CELL else marks[twin].shift
                    if shift == _NEEDS_BITS:
                        return Tally.TOO_WIDE
                    marks[clue].shift = shift
                    if twin == NO_CELL:
                        counter.clue_in_slot[shift // _SLOT_BITS] = clue
                        new_needs += int(code[clue]) << shift
                        room += int(span[clue]) << shift
                touched |= 1 << marks[clue].shift
        room -= touched
        entries, layer_visit = counter.entries, new_visit(counter)
        end = _branch(nodes, entries, layer_visit, start, stop, new_needs, touched, room)
        if end == stop:
            return Tally.IMPOSSIBLE
        start, stop, cell = stop, end, NO_CELL
        if room:
            clue = counter.clue_in_slot[_shift_to_finish(room, touched) // _SLOT_BITS]
            for near in around(clue, counter.stride):
                if code[near] == HIDDEN and marks[near].visit != visit:
                    cell = near
                    break
        elif with_rest:
            cell = _first_unvisited(code, marks, visit)
    component = counter.components[level, now.components]
    component.first, component.last = first, now.layers - 1
    component.fewest = component.most = mines_in(nodes[start].key)
    for node in range(start, stop):
        component.fewest = min(component.fewest, mines_in(nodes[node].key))
        component.most = max(component.most, mines_in(nodes[node].key))
    now.components += 1
    now.nodes = stop
    return Tally.COUNTED
