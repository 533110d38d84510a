"""Walk a layout of the clues to the total, by local changes that keep every clue.

The near cells are the hidden cells that touch a clue. The far cells can take any number of mines
from none to all, so the total only asks that the near cells' mines lie in a range.
"""

from typing import NamedTuple

import numpy as np

from ambiguity.repair.grid_kernel import (
    FREE,
    MINED,
    NO_DECISION,
    SearchGrid,
    adopt_trail,
    assume,
    change_at,
    code_at,
    must_stop,
    undo,
)
from ambiguity.repair.repair_kernel import EVERY_CLUE, Repair, mend
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inner_loop

_CONFLICTS_FOR_A_STEP = 16
_LARGEST_CHANGE = 12  # Flips that add or remove more mines are not paired.
_WIDE = 128  # A try that spreads over this many cells counts as one more.

_TALLY = record(
    mines=np.int64,  # Among the near cells, in the current layout.
    cursor=np.int64,  # The place in `cells` of the last try.
    logged=np.int64,  # The length of the log.
    fewest_seen=np.int64,  # The fewest mines in a layout that met the total, or else `most`.
    most_seen=np.int64,  # The most, or else `least`.
)


class Walk(NamedTuple):
    cells: Array  # The near cells.
    least: int  # A layout meets the total if they hold at least this many mines,
    most: int  # and at most this many.
    tally: Array  # One _TALLY.
    log: Array  # Cells that have changed, as far as there is room. Its reader empties it.
    # For each change of the mines, from -_LARGEST_CHANGE up: how early a flip with it has ended.
    earliest_end: Array


@helper
def new_walk(cells: Array, least: int, most: int, log_size: int) -> Walk:
    tallies = np.empty(1, _TALLY)
    tally = tallies[0]
    tally.mines = tally.cursor = tally.logged = 0
    tally.fewest_seen, tally.most_seen = most, least
    never = np.full(2 * _LARGEST_CHANGE + 1, EVERY_CLUE, np.int64)
    return Walk(cells, least, most, tallies, np.empty(log_size, np.int64), never)


@inner_loop
def mines_after(grid: SearchGrid, walk: Walk) -> int:
    """Return the near cells' mines with the change on the trail."""
    mines: int = walk.tally[0].mines
    for place in range(grid.trail_length[0]):
        mines += change_at(grid, place)
    return mines


@inner_loop
def take_step(grid: SearchGrid, walk: Walk) -> None:
    """Make the change on the trail part of the current layout."""
    tally = walk.tally[0]
    tally.mines = mines_after(grid, walk)
    for place in range(grid.trail_length[0]):
        if change_at(grid, place) and tally.logged < len(walk.log):
            walk.log[tally.logged] = grid.trail[place]
            tally.logged += 1
    adopt_trail(grid)


@inner_loop
def note_layout(walk: Walk, mines: int) -> bool:
    """Note that some layout of the clues has `mines` near mines. Say if it meets the total."""
    if not walk.least <= mines <= walk.most:
        return False
    tally = walk.tally[0]
    tally.fewest_seen = min(tally.fewest_seen, mines)
    tally.most_seen = max(tally.most_seen, mines)
    return True


@inner_loop
def note_flip(grid: SearchGrid, walk: Walk) -> bool:
    """Say whether the flip on the trail can meet the total, alone or with an earlier flip.

    Two flips of one layout that have no clue in common can be made together. So the layout must
    not have changed since the first flip was noted.
    """
    change, begin, end = 0, len(grid.code), 0
    for place in range(grid.trail_length[0]):
        if change_at(grid, place):
            change += change_at(grid, place)
            begin, end = min(begin, grid.trail[place]), max(end, grid.trail[place])
    if abs(change) <= _LARGEST_CHANGE:
        slot = change + _LARGEST_CHANGE
        walk.earliest_end[slot] = min(walk.earliest_end[slot], end)
    mines = walk.tally[0].mines + change
    if note_layout(walk, mines):
        return True
    reach = 2 * grid.stride + 2  # Cells that are further apart than this share no clue.
    for slot in range(len(walk.earliest_end)):
        is_apart = walk.earliest_end[slot] < begin - reach
        if is_apart and note_layout(walk, mines + slot - _LARGEST_CHANGE):
            return True
    return False


@inner_loop
def walk_to(grid: SearchGrid, walk: Walk, least: int, most: int) -> bool:
    """Change the layout until its near mines lie in a range. Failure proves nothing.

    Before and after, the layout fits the clues and the trail is empty.
    """
    tally = walk.tally[0]
    idle = 0  # Tries since the last one that came closer.
    while not least <= tally.mines <= most:
        idle += 1
        if idle > 2 * len(walk.cells) or must_stop(grid):
            return False
        tally.cursor = (tally.cursor + 1) % len(walk.cells)
        cell = walk.cells[tally.cursor]
        too_few = tally.mines < least
        helpful = FREE if too_few else FREE | MINED
        if code_at(grid.code, cell) != helpful:
            continue
        assume(grid, cell, too_few, NO_DECISION)
        outcome = mend(grid, EVERY_CLUE, _CONFLICTS_FOR_A_STEP, idle)
        # Along wires every change spreads far, and a failed walk would take quadratic time.
        idle += grid.trail_length[0] // _WIDE
        if outcome == Repair.FOUND:
            mines = mines_after(grid, walk)
            distance_before = max(least - tally.mines, tally.mines - most)
            distance = max(least - mines, mines - most)
            if distance <= distance_before:
                take_step(grid, walk)
            if distance < distance_before:
                idle = 0
        undo(grid, 0)
    return True
