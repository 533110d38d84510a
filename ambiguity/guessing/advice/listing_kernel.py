"""The parts of a counted position that the exact search takes, with their layouts."""

import math

import numpy as np

from ambiguity.board.state import HIDDEN
from ambiguity.counting.diagrams.counter_kernel import (
    BY_TOTAL,
    PROVED_SAFE,
    IncrementalCounter,
    Tally,
    copy_to_next_level,
    new_visit,
)
from ambiguity.counting.diagrams.diagram_kernel import DEAD_END, add_diagram, mines_in
from ambiguity.guessing.endgame.positions_kernel import MINE
from ambiguity.repair.flat_kernel import NO_CELL, around
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import helper, inner_loop, kernel

_ANY_COUNT = -1


@inner_loop
def _mark_cells(counter: IncrementalCounter, number: int, visit: int) -> None:
    component = counter.components[0, number]
    for layer in counter.layers[component.first : component.last]:
        counter.marks[layer.cell].visit = visit


@inner_loop
def _layouts_at_fixed_count(counter: IncrementalCounter, number: int) -> float:
    """Return how many layouts a component has if all have as many mines, and otherwise 0."""
    component = counter.components[0, number]
    if component.fewest < component.most:
        return 0.0
    return float(counter.nodes[counter.layers[component.last].start].ways)


@inner_loop
def _is_sealed(counter: IncrementalCounter, number: int) -> bool:
    """Say whether a component has a fixed count, and touches no other cell that can be opened."""
    if not _layouts_at_fixed_count(counter, number):
        return False
    component, visit = counter.components[0, number], new_visit(counter)
    _mark_cells(counter, number, visit)
    for layer in counter.layers[component.first : component.last]:
        for near in around(layer.cell, counter.stride):
            code = counter.code[0, near]
            if code == PROVED_SAFE or (code == HIDDEN and counter.marks[near].visit != visit):
                return False
    return True


@inner_loop
def _count_paths(counter: IncrementalCounter, first: int, last: int, mines: int) -> float:
    """Set each node's `ahead` to its paths to an end with that many mines, and return them all."""
    nodes, layers = counter.nodes, counter.layers
    nodes[DEAD_END].ahead = 0.0
    for end in nodes[layers[last].start : layers[last].stop]:
        end.ahead = 1.0 if mines == _ANY_COUNT or mines == mines_in(end.key) else 0.0
    for at in range(layers[last].start - 1, layers[first].start - 1, -1):
        nodes[at].ahead = nodes[nodes[at].if_empty].ahead + nodes[nodes[at].if_mined].ahead
    return float(nodes[layers[first].start].ahead)


@helper
def _listed(
    counter: IncrementalCounter, level: int, number: int, mines: int, most: int
) -> tuple[Array, Array]:
    """Return a component's cells, and a row of them for each layout unless there are too many."""
    component, nodes = counter.components[level, number], counter.nodes
    first, last = component.first, component.last
    cells = np.empty(last - first, np.int64)
    for column in range(len(cells)):
        cells[column] = counter.layers[first + column].cell
    paths = _count_paths(counter, first, last, mines)
    mined = np.zeros((int(paths) if paths <= most else 0, len(cells)), np.uint8)
    for row in range(len(mined)):
        node, skipped = nodes[counter.layers[first].start], float(row)
        for column in range(len(cells)):
            if skipped < nodes[node.if_empty].ahead:
                node = nodes[node.if_empty]
            else:
                skipped -= nodes[node.if_empty].ahead
                node, mined[row, column] = nodes[node.if_mined], 1
    return cells, mined


@kernel
def sealed_components(counter: IncrementalCounter) -> list[int]:
    """Return the components that no other part of the game can affect, or be affected by."""
    return [n for n in range(counter.levels[0].components) if _is_sealed(counter, n)]


@kernel
def layouts_of_component(
    counter: IncrementalCounter, number: int, most: int
) -> tuple[Array, Array]:
    return _listed(counter, 0, number, _ANY_COUNT, most)


@kernel
def layouts_of_rest(counter: IncrementalCounter, most: int) -> tuple[Array, Array]:
    """List the hidden cells outside the sealed components. Without any, there is one layout."""
    now, level = counter.levels[0], 1
    too_many = np.empty(0, np.int64), np.empty((0, 0), np.uint8)
    left, log_layouts = now.left, now.log_layouts
    sealed = sealed_components(counter)
    visit = new_visit(counter)
    for number in sealed:
        _mark_cells(counter, number, visit)
        left -= counter.components[0, number].fewest
        log_layouts -= math.log(_layouts_at_fixed_count(counter, number))
    if counter.density != BY_TOTAL:
        left, log_layouts = _ANY_COUNT, now.far * math.log(2)
    if log_layouts > math.log(most + 0.5):
        return too_many
    start = NO_CELL
    for cell in range(counter.code.shape[1] - 1, 0, -1):
        if counter.code[0, cell] == HIDDEN and counter.marks[cell].visit != visit:
            start = cell
    copy_to_next_level(counter, 0)
    if add_diagram(counter, level, start, visit, True) != Tally.COUNTED:
        return too_many
    return _listed(counter, level, 0, left, most)


@kernel
def numbers_shown(stride: int, clicks: Array, cells: Array, mined: Array) -> Array:
    """Return what each of `clicks` shows in each layout of `cells`, counting only those cells."""
    shown = np.zeros((len(mined), len(clicks)), np.uint8)
    for click in range(len(clicks)):
        for column in range(len(cells)):
            if cells[column] in around(clicks[click], stride):
                for row in range(len(mined)):
                    shown[row, click] += mined[row, column]
        for column in range(len(cells)):
            if cells[column] == clicks[click]:
                for row in range(len(mined)):
                    if mined[row, column]:
                        shown[row, click] = MINE
    return shown


@inner_loop
def _tells_apart(outside: int, stride: int, cells: Array, mined: Array) -> bool:
    """Say whether a cell shows different numbers in two layouts of other cells."""
    difference = 0
    for column in range(len(cells)):
        if cells[column] == outside:
            return False
        if cells[column] in around(outside, stride):
            difference += int(mined[0, column]) - int(mined[1, column])
    return difference != 0


@kernel
def coin_flip(counter: IncrementalCounter) -> Array:
    """Return the cells of a component with two layouts that nothing can tell apart, or none."""
    for number in range(counter.levels[0].components):
        if _layouts_at_fixed_count(counter, number) != 2:
            continue
        cells, mined = _listed(counter, 0, number, _ANY_COUNT, 2)
        blind = True
        for cell in cells:
            for near in around(cell, counter.stride):
                if counter.code[0, near] == HIDDEN:
                    blind = blind and not _tells_apart(near, counter.stride, cells, mined)
        if blind:
            return cells
    return np.empty(0, np.int64)
