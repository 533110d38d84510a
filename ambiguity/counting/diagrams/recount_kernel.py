"""Count a position: afresh, with one more cell open, or after playing on a known layout.

With one more cell open, only what that changes is counted again.
"""

import math

from ambiguity.board.state import BLANK, HIDDEN
from ambiguity.counting.diagrams.counter_kernel import (
    IncrementalCounter,
    Tally,
    copy_to_next_level,
    empty_counter,
    load,
    new_visit,
    propagate,
    settle,
    show,
    touch,
)
from ambiguity.counting.diagrams.diagram_kernel import DEAD_END, add_diagram
from ambiguity.counting.diagrams.weighing_kernel import weigh
from ambiguity.repair.flat_kernel import around, cell_at
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel


@inner_loop
def _link(counter: IncrementalCounter, level: int, clue: int, visit: int) -> Tally:
    """Give the hidden cells of a clue their diagram, unless they have it."""
    if counter.span[level, clue] and counter.marks[clue].visit != visit:
        for near in around(clue, counter.stride):
            if counter.code[level, near] == HIDDEN:
                return add_diagram(counter, level, near, visit, False)
    return Tally.COUNTED


@inner_loop
def count_afresh(counter: IncrementalCounter) -> Tally:
    """Count level 0."""
    level = 0
    if not propagate(counter, level):
        return Tally.IMPOSSIBLE
    now, visit = counter.levels[level], new_visit(counter)
    now.components, now.layers, now.nodes = 0, 0, DEAD_END + 1
    code, span = counter.code[level], counter.span[level]
    for cell in range(len(code)):
        if span[cell] and code[cell] < BLANK:
            tally = _link(counter, level, cell, visit)
            if tally != Tally.COUNTED:
                return tally
    return weigh(counter, level)


@inner_loop
def _count_settled(counter: IncrementalCounter, stop_at_safe: bool) -> Tally:
    """Count level 0 so that only undetermined cells stay HIDDEN, which may split components.

    `stop_at_safe` leaves the counts out of date if there is a safe cell to open first.
    """
    code, chance, now = counter.code[0], counter.chance[0], counter.levels[0]
    while True:
        tally, hidden = count_afresh(counter), now.hidden
        if tally != Tally.COUNTED:
            return tally
        for cell in range(len(code)):
            if code[cell] == HIDDEN and (chance[cell] == 0 or chance[cell] == 1):
                settle(counter, 0, cell, chance[cell] == 1)
        if now.hidden == hidden or (stop_at_safe and now.safe):
            return tally


@inner_loop
def what_if(counter: IncrementalCounter, level: int, cell: int, mines: int) -> Tally:
    """Count the next level, where `cell` shows that many mines among its HIDDEN neighbours."""
    copy_to_next_level(counter, level)
    after = level + 1
    code, now, layers = counter.code[after], counter.levels[after], counter.layers
    if code[cell] == HIDDEN:
        settle(counter, after, cell, False)
    show(counter, after, cell, mines)
    if not propagate(counter, after):
        return Tally.IMPOSSIBLE
    visit = new_visit(counter)
    for component in counter.components[level, : counter.levels[level].components]:
        # Propagation runs along clues, so it reaches no component but those beside the cell.
        changed = False
        for layer in layers[component.first : component.last]:
            changed |= touch(layer.cell, cell, counter.stride)
        if not changed:
            counter.components[after, now.components] = component
            now.components += 1
            continue
        for layer in layers[component.first : component.last]:
            if code[layer.cell] == HIDDEN and counter.marks[layer.cell].visit != visit:
                tally = add_diagram(counter, after, layer.cell, visit, False)
                if tally != Tally.COUNTED:
                    return tally
    tally = _link(counter, after, cell, visit)
    return weigh(counter, after) if tally == Tally.COUNTED else tally


@inner_loop
def chance_of_level(counter: IncrementalCounter, level: int) -> float:
    """Return the chance of what a counted level assumes, given the level before it."""
    return math.exp(counter.levels[level].log_layouts - counter.levels[level - 1].log_layouts)


@kernel
def chances_of(codes: Array, total: int, density: float, chances: Array) -> bool:
    """Fill in each cell's chance, with NaN on clues, if the state is consistent and narrow."""
    height, width = codes.shape
    counter = empty_counter(height, width, density, 1)
    load(counter, codes, total)
    if count_afresh(counter) != Tally.COUNTED:
        return False
    for row in range(height):
        for column in range(width):
            chance = counter.chance[0, cell_at(row, column, counter.stride)]
            chances[row, column] = math.nan if codes[row, column] < BLANK else chance
    return True


@kernel
def new_counter(
    codes: Array, total: int, density: float, levels: int
) -> tuple[IncrementalCounter, bool]:
    """Return a state's settled position, and whether it could be counted."""
    counter = empty_counter(codes.shape[0], codes.shape[1], density, levels)
    load(counter, codes, total)
    return counter, _count_settled(counter, False) == Tally.COUNTED


@inner_loop
def _mines_around(counter: IncrementalCounter, mines: Array, cell: int) -> int:
    count = 0
    for near in around(cell, counter.stride):
        count += mines[near] and counter.code[0, near] == HIDDEN
    return count


@kernel
def play_on(counter: IncrementalCounter, mines: Array, cell: int) -> tuple[int, bool]:
    """Open an empty hidden cell, and then each that is proved safe.

    Return the mines among the first cell's hidden neighbours, and whether the position in which
    play stops could be counted. The layout decides nothing but what the opened cells show.
    """
    level, now = 0, counter.levels[0]
    shown = _mines_around(counter, mines, cell)
    settle(counter, level, cell, False)
    while True:
        while now.safe:
            now.safe -= 1
            cell = counter.safe[now.safe]
            show(counter, level, cell, _mines_around(counter, mines, cell))
            propagate(counter, level)
        tally = _count_settled(counter, True)
        if not now.safe:
            return shown, tally == Tally.COUNTED
