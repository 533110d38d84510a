"""Count a position afresh, or with one more cell open, which recounts only what that changes."""

import math

from ambiguity.board.state import BLANK, HIDDEN
from ambiguity.counting.diagrams.counter_kernel import (
    Position,
    Tally,
    copy_to_next_level,
    empty_position,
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
def _link(position: Position, level: int, clue: int, visit: int) -> Tally:
    """Give the hidden cells of a clue their diagram, unless they have it."""
    if position.span[level, clue] and position.marks[clue].visit != visit:
        for near in around(clue, position.stride):
            if position.code[level, near] == HIDDEN:
                return add_diagram(position, level, near, visit, False)
    return Tally.COUNTED


@inner_loop
def count_afresh(position: Position) -> Tally:
    """Count level 0."""
    level = 0
    if not propagate(position, level):
        return Tally.IMPOSSIBLE
    now, visit = position.levels[level], new_visit(position)
    now.components, now.layers, now.nodes = 0, 0, DEAD_END + 1
    code, span = position.code[level], position.span[level]
    for cell in range(len(code)):
        if span[cell] and code[cell] < BLANK:
            tally = _link(position, level, cell, visit)
            if tally != Tally.COUNTED:
                return tally
    return weigh(position, level)


@inner_loop
def _settle_certain_cells(position: Position) -> bool:
    """Settle the cells of level 0 that the count has proved, and say whether there were any."""
    code, chance, now = position.code[0], position.chance[0], position.levels[0]
    hidden = now.hidden
    for cell in range(len(code)):
        if code[cell] == HIDDEN and (chance[cell] == 0 or chance[cell] == 1):
            settle(position, 0, cell, chance[cell] == 1)
    return bool(now.hidden < hidden)


@inner_loop
def count_settled(position: Position, stop_at_safe: bool) -> Tally:
    """Count level 0 so that only undetermined cells stay HIDDEN, which may split components.

    `stop_at_safe` leaves the counts out of date if there is a safe cell to open first.
    """
    while True:
        tally = count_afresh(position)
        if tally != Tally.COUNTED or not _settle_certain_cells(position):
            return tally
        if stop_at_safe and position.levels[0].safe:
            return tally


@inner_loop
def what_if(position: Position, level: int, cell: int, mines: int) -> Tally:
    """Count the next level, where `cell` shows that many mines among its HIDDEN neighbours."""
    copy_to_next_level(position, level)
    after = level + 1
    code, now, layers = position.code[after], position.levels[after], position.layers
    if code[cell] == HIDDEN:
        settle(position, after, cell, False)
    show(position, after, cell, mines)
    if not propagate(position, after):
        return Tally.IMPOSSIBLE
    visit = new_visit(position)
    for component in position.components[level, : position.levels[level].components]:
        # Propagation runs along clues, so it reaches no component but those beside the cell.
        changed = False
        for layer in layers[component.first : component.last]:
            changed |= touch(layer.cell, cell, position.stride)
        if not changed:
            position.components[after, now.components] = component
            now.components += 1
            continue
        for layer in layers[component.first : component.last]:
            if code[layer.cell] == HIDDEN and position.marks[layer.cell].visit != visit:
                tally = add_diagram(position, after, layer.cell, visit, False)
                if tally != Tally.COUNTED:
                    return tally
    tally = _link(position, after, cell, visit)
    return weigh(position, after) if tally == Tally.COUNTED else tally


@inner_loop
def chance_of_level(position: Position, level: int) -> float:
    """Return the chance of what a counted level assumes, given the level before it."""
    return math.exp(position.levels[level].log_layouts - position.levels[level - 1].log_layouts)


@kernel
def chances_of(codes: Array, total: int, density: float, chances: Array) -> bool:
    """Fill in each cell's chance, with NaN on clues, if the state is consistent and narrow."""
    height, width = codes.shape
    position = empty_position(height, width, density, 1)
    load(position, codes, total)
    if count_afresh(position) != Tally.COUNTED:
        return False
    for row in range(height):
        for column in range(width):
            chance = position.chance[0, cell_at(row, column, position.stride)]
            chances[row, column] = math.nan if codes[row, column] < BLANK else chance
    return True
