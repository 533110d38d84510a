"""Settle a whole state with the repair search and, for hard flips and the total, a random walk.

A cell that no layout of the clues can flip is settled, whatever the total. A cell is undetermined
once two layouts that both meet the total differ on it. All else is left to other methods.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED, UNLESS_TOTAL, UNRESOLVED
from ambiguity.board.state import BLANK, FLAG, HIDDEN
from ambiguity.repair.flat_kernel import NO_CELL, around, cell_at, position_of
from ambiguity.repair.grid_kernel import (
    CLUE,
    EMPTY,
    FREE,
    MINED,
    NO_CONFLICT,
    NO_DECISION,
    PLACED,
    SearchGrid,
    adopt_trail,
    apply_clue,
    assume,
    change_at,
    clue_code,
    code_at,
    counts_in,
    is_mined,
    must_stop,
    new_grid,
    number_at,
    propagate,
    settle_trail,
    surplus,
    undo,
)
from ambiguity.repair.repair_kernel import EVERY_CLUE, Repair, mend
from ambiguity.repair.walk_kernel import LOST, Walk, new_walk, wander
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import inlined, inner_loop, kernel

NO_TOTAL = -1

_NO_STATUS = 0
_MARGIN = 6  # Few changes add or remove more mines than this.
_SPARE = 10  # Few flips need more mines to spare.
# The search and the walk take turns, with four times the effort in each round.
_FIRST_CONFLICTS, _FIRST_STEPS = 8, 32

_TALLY = record(
    mines=np.int64,  # Among the near cells, in the grid's layout.
    least=np.int64,  # A layout meets the total if they hold at least this many mines,
    most=np.int64,  # and at most this many.
    fewest_seen=np.int64,  # The fewest mines in a layout that met the total, or else `most`.
    most_seen=np.int64,  # The most, or else `least`.
    kept=np.int64,  # How many layouts have been kept.
)


class Reach(IntEnum):
    """How far `settle_grid` came."""

    COMPLETE = 0  # The layout fits, and every hidden cell has its final status.
    INCONSISTENT = 1  # No layout fits. This is proved.
    NO_LAYOUT = 2  # The search gave up before it had a layout of the clues.
    TOTAL_UNMET = 3  # The layout fits the clues, but none was found that meets the total too.
    INCOMPLETE = 4  # The layout fits, but some cells are still undecided.


class _Loaded(NamedTuple):
    """How many there are of each kind of cell."""

    clues: int
    near: int
    far: int
    known_mines: int


@inner_loop
def _sum_around(code: Array, stride: int, mask: int, sums: Array) -> None:
    """Add up some bits of each cell's neighbours. Slices let the compiler use vector code."""
    above, here, below, middle = code, code[stride:], code[2 * stride :], sums[stride + 1 :]
    for at in range(len(code) - 2 * stride - 2):
        total = (above[at] & mask) + (above[at + 1] & mask) + (above[at + 2] & mask)
        total += (below[at] & mask) + (below[at + 1] & mask) + (below[at + 2] & mask)
        middle[at] = total + (here[at] & mask) + (here[at + 2] & mask)


@inner_loop
def load_grid(
    grid: SearchGrid, codes: Array, hint: Array, near_cells: Array, clues: Array, scratch: Array
) -> _Loaded:
    """Fill an empty grid, with `hint` as its layout, and both lists in ascending order.

    Clues that are right and touch no hidden cell are not listed. Most clues of a game are such.
    """
    code, stride = grid.code, grid.stride
    clue_count = near_count = hidden = known_mines = 0
    for row in range(codes.shape[0]):
        symbols, hints, line = codes[row], hint[row], code[cell_at(row, 0, stride) :]
        for column in range(len(symbols)):
            symbol, free = np.int64(symbols[column]), FREE | MINED if hints[column] else FREE
            closed = free if symbol == HIDDEN else PLACED | MINED if symbol >= FLAG else EMPTY
            line[column] = clue_code(symbol) if symbol < BLANK else closed  # type: ignore[arg-type]
            hidden += int(symbol == HIDDEN)
            known_mines += int(symbol >= FLAG)
    _sum_around(code, stride, ~CLUE & 0xFFFF, scratch)
    for cell in range(len(code)):
        if code_at(code, cell) & CLUE:
            counts = counts_in(code_at(scratch, cell))
            if counts.free or counts.placed != number_at(code, cell):
                clues[clue_count] = cell
                clue_count += 1
    scratch[:] = 0
    for clue in clues[:clue_count]:
        for near in around(clue, stride):
            scratch[near] = code_at(code, near) & FREE
    for cell in range(len(code)):
        near_cells[near_count] = cell
        near_count += code_at(scratch, cell)
    return _Loaded(clue_count, near_count, hidden - near_count, known_mines)


@inlined
def _mend_clue(grid: SearchGrid, walk: Walk, clue: int, patience: int) -> Repair:
    """Make the layout obey one more clue. The larger the state, the more effort that is worth."""
    effort = 1
    while effort < 1 << 2 * patience or effort * _FIRST_STEPS <= 4 * len(walk.cells):
        outcome = mend(grid, clue, effort * _FIRST_CONFLICTS, effort - 1)
        if outcome != Repair.GAVE_UP:
            return outcome
        undo(grid, 0)
        if must_stop(grid):
            break
        if wander(grid, walk, clue, len(grid.code), 0, EVERY_CLUE, effort * _FIRST_STEPS) != LOST:
            return Repair.FOUND
        effort *= 4
    return Repair.GAVE_UP


@inner_loop
def _first_layout(grid: SearchGrid, walk: Walk, clues: Array, patience: int) -> Repair:
    """Settle what single clues force, then mend the clues in ascending order.

    Each search keeps the earlier clues, so after FOUND the layout fits them all.
    """
    for clue in clues:
        if apply_clue(grid, clue) != NO_CONFLICT:
            return Repair.IMPOSSIBLE
    if propagate(grid, 0) != NO_CONFLICT:
        return Repair.IMPOSSIBLE
    settle_trail(grid)
    for clue in clues:
        if surplus(grid.code, clue, grid.stride):
            outcome = Repair.GAVE_UP if must_stop(grid) else _mend_clue(grid, walk, clue, patience)
            if outcome != Repair.FOUND:
                return outcome
            adopt_trail(grid)
    return Repair.FOUND


class _Trials(NamedTuple):
    """What the tests of cells have shown, and the layouts that they start from."""

    tally: Array  # One _TALLY.
    found: Array  # A status for each cell.
    first: Array  # The repair search starts from this layout, which meets the total if any did.
    base: Array  # Walks start from this one,
    base_mines: int  # which has so many near mines.
    kept: Array  # Room for the layouts at which walks arrive.


@inner_loop
def _note_layout(tally: Array, mines: int) -> bool:
    """Note that some layout of the clues has `mines` near mines. Say if it meets the total."""
    if not tally[0].least <= mines <= tally[0].most:
        return False
    tally[0].fewest_seen = min(tally[0].fewest_seen, mines)
    tally[0].most_seen = max(tally[0].most_seen, mines)
    return True


@inner_loop
def _walk_to(grid: SearchGrid, walk: Walk, tally: Array, least: int, most: int, steps: int) -> bool:
    """Change the layout until its near mines lie in a range, with so many `steps` for each mine."""
    while not least <= tally[0].mines <= most:
        mines = tally[0].mines
        nearer_least, nearer_most = min(least, mines + 1), max(most, mines - 1)
        mines = wander(grid, walk, EVERY_CLUE, mines, nearer_least, nearer_most, steps)
        if mines == LOST:
            return False
        adopt_trail(grid)
        tally[0].mines = mines
    return True


@inner_loop
def _recall(grid: SearchGrid, walk: Walk, status: Array, found: Array) -> None:
    """Start `found` with the cells that are already known to flip, to spare their tests."""
    highest = _NO_STATUS
    for row in range(status.shape[0]):
        for column in range(status.shape[1]):
            highest = max(highest, status[row, column])
    if highest < UNDETERMINED:  # As on a first call.
        return
    for row in range(status.shape[0]):
        for column in range(status.shape[1]):
            if status[row, column] == UNDETERMINED:
                found[cell_at(row, column, grid.stride)] = UNDETERMINED
    for cell in walk.cells:
        if status[position_of(cell, grid.stride)] == UNLESS_TOTAL:
            found[cell] = UNLESS_TOTAL


@inner_loop
def _search_cells(grid: SearchGrid, walk: Walk, tally: Array, found: Array, effort: int) -> bool:
    """Try to flip each near cell with the repair search. Say whether any is left undecided.

    A cell that cannot flip is settled in the grid. Each cell that a flip changes gets a status
    in `found`. A cell on which the search gives up stays free, and without a status.
    """
    fits, is_any_left = _note_layout(tally, tally[0].mines), False
    for cell in walk.cells:
        if found[cell] == UNDETERMINED or not code_at(grid.code, cell) & FREE:
            continue
        if found[cell] == _NO_STATUS and not must_stop(grid):
            assume(grid, cell, not is_mined(grid.code, cell), NO_DECISION)
            outcome = mend(grid, EVERY_CLUE, effort * _FIRST_CONFLICTS, effort - 1)
            if outcome == Repair.FOUND:
                mines = tally[0].mines
                for place in range(grid.trail_length[0]):
                    mines += change_at(grid, place)
                status = UNDETERMINED if _note_layout(tally, mines) and fits else UNLESS_TOTAL
                for place in range(grid.trail_length[0]):
                    if change_at(grid, place) and found[grid.trail[place]] != UNDETERMINED:
                        found[grid.trail[place]] = status
            undo(grid, 0)
            if outcome == Repair.IMPOSSIBLE:
                # The layout fits, so what this forces agrees with it, and there is no conflict.
                assume(grid, cell, is_mined(grid.code, cell), NO_DECISION)
                propagate(grid, 0)
                settle_trail(grid)
                continue
        is_any_left |= found[cell] != UNDETERMINED
    return is_any_left


@inner_loop
def _take_layout(grid: SearchGrid, walk: Walk, layout: Array) -> None:
    """Give the grid another layout of the clues. All such agree on the settled cells."""
    for cell in walk.cells:
        grid.code[cell] = code_at(grid.code, cell) & ~MINED | MINED * int(layout[cell])


@inner_loop
def _copy_layout(grid: SearchGrid, walk: Walk, layout: Array) -> int:
    """Copy the grid's layout, and return its number of near mines."""
    mines = 0
    for cell in walk.cells:
        layout[cell] = is_mined(grid.code, cell)
        mines += int(is_mined(grid.code, cell))
    return mines


@inner_loop
def _note_arrival(grid: SearchGrid, walk: Walk, trials: _Trials, mines: int) -> None:
    """Note that the grid's layout fits, and keep it if there is room."""
    tally = trials.tally[0]
    _note_layout(trials.tally, mines)
    if tally.kept < len(trials.kept):
        _copy_layout(grid, walk, trials.kept[tally.kept])
        trials.kept[tally.kept, NO_CELL] = True
        tally.kept += 1


@inner_loop
def _walk_for_flips(grid: SearchGrid, walk: Walk, trials: _Trials, steps: int) -> bool:
    """Hold each undecided cell opposite to the first layout, and walk. Say if any walk arrived."""
    tally, found, first, gained = trials.tally[0], trials.found, trials.first, False
    _take_layout(grid, walk, trials.base)
    for cell in walk.cells:
        if must_stop(grid) or 0 < tally.kept == len(trials.kept):
            break
        if not code_at(grid.code, cell) & FREE or found[cell] == UNDETERMINED:
            continue
        assume(grid, cell, not first[cell], NO_DECISION)
        if propagate(grid, 0) == NO_CONFLICT:
            mines = wander(
                grid, walk, EVERY_CLUE, trials.base_mines, tally.least, tally.most, steps
            )
            if mines != LOST:
                _note_arrival(grid, walk, trials, mines)
                gained = True
                for changed in grid.trail[: grid.trail_length[0]]:
                    if is_mined(grid.code, changed) != first[changed]:
                        found[changed] = UNDETERMINED
        undo(grid, 0)
    _take_layout(grid, walk, first)
    return gained


@inner_loop
def _test_near_cells(grid: SearchGrid, walk: Walk, trials: _Trials, patience: int) -> None:
    """Search and walk in turns. A walk shows something only if the first layout meets the total."""
    may_walk = _note_layout(trials.tally, trials.tally[0].mines)
    effort, last_effort = 1, 1 << 2 * patience
    while effort <= last_effort and _search_cells(grid, walk, trials.tally, trials.found, effort):
        if may_walk:
            steps = effort * _FIRST_STEPS
            gained = _walk_for_flips(grid, walk, trials, steps)
            # Long walks over few cells, as in an endgame, gain nothing.
            may_walk = gained or 64 * steps < len(walk.cells) * last_effort
        effort *= 4


@inner_loop
def _test_far_cells(grid: SearchGrid, walk: Walk, trials: _Trials, steps: int) -> None:
    """Look for a layout that leaves the far cells a mine, and one that leaves them a gap."""
    tally = trials.tally[0]
    for least, most in ((tally.least, tally.most - 1), (tally.least + 1, tally.most)):
        unseen = tally.fewest_seen > most or tally.most_seen < least
        if unseen and _walk_to(grid, walk, trials.tally, least, most, steps):
            _note_arrival(grid, walk, trials, tally.mines)


@inner_loop
def _report(
    grid: SearchGrid, walk: Walk, tally: Array, codes: Array, found: Array, status: Array
) -> Reach:
    """Write each hidden cell's status. Return COMPLETE if none is undecided, or else INCOMPLETE."""
    for cell in walk.cells:
        if not code_at(grid.code, cell) & FREE:
            found[cell] = CERTAIN_MINE if is_mined(grid.code, cell) else SAFE
        elif found[cell] == _NO_STATUS:
            found[cell] = UNRESOLVED
    # The far cells are alike. Each can be mined if the near cells need not take all the mines,
    # and empty if the near cells need not leave a mine for every one of them.
    far_cells_vary = tally[0].fewest_seen < tally[0].most and tally[0].most_seen > tally[0].least
    outcome = Reach.COMPLETE
    for row in range(codes.shape[0]):
        for column in range(codes.shape[1]):
            if codes[row, column] == HIDDEN:
                value = found[cell_at(row, column, grid.stride)]
                if value == _NO_STATUS:
                    value = UNDETERMINED if far_cells_vary else UNLESS_TOTAL
                status[row, column] = value
                if value == UNRESOLVED or value == UNLESS_TOTAL:  # noqa: SIM109
                    outcome = Reach.INCOMPLETE
    return outcome


@kernel
def settle_grid(
    codes: Array,
    total: int,
    hint: Array,
    reduced_costs: Array,
    status: Array,
    layout: Array,
    kept: Array,
    patience: int,
    allowance: int,
    layout_only: bool,
    stop: Array,
) -> tuple[int, int]:
    """Write what can be proved of each hidden cell to `status`, starting from the layout `hint`.

    What `status` already says of cells that flip is kept, so a later call can go on from here.
    A cell gets `patience` more rounds after its first. All work ends after `allowance` assumptions,
    or once `stop[0]` is set. With `layout_only`, no cell is tested.

    `reduced_costs` and the empty `layout` are flat, with a rim. The costs only steer the walk.
    `layout` gets the mines among the hidden cells that touch a clue. After NO_LAYOUT they fit only
    the first clues, and after INCONSISTENT they mean nothing. Rows of `kept`, if it has any, get
    the layouts at which walks arrive, each marked at NO_CELL. Walks end when it is full.

    Return a `Reach`, and the assumptions made. Plain numbers leave compiled code far more cheaply.
    """
    grid = new_grid(codes.shape[0], codes.shape[1], stop)
    size = len(grid.code)
    near_cells, clues = np.empty(size, np.int64), np.empty(size, np.int64)
    found = np.zeros(size, np.uint8)
    loaded = load_grid(grid, codes, hint, near_cells, clues, np.empty(size, np.uint16))
    least, most = -size, size
    if total != NO_TOTAL:
        most = total - loaded.known_mines
        least = most - loaded.far
    walk = new_walk(near_cells[: loaded.near], reduced_costs, allowance)
    tally = np.empty(1, _TALLY)
    tally[0].kept = 0
    tally[0].least = tally[0].most_seen = least
    tally[0].most = tally[0].fewest_seen = most
    _recall(grid, walk, status, found)
    grid.allowance[0] = allowance

    first = _first_layout(grid, walk, clues[: loaded.clues], patience)
    if first == Repair.IMPOSSIBLE or most < 0 or least > loaded.near:
        return Reach.INCONSISTENT.value, allowance - grid.allowance[0]
    tally[0].mines = _copy_layout(grid, walk, layout)
    if first == Repair.GAVE_UP:
        _report(grid, walk, tally, codes, found, status)
        return Reach.NO_LAYOUT.value, allowance - grid.allowance[0]

    # Near a limit of the total it is easy to walk away from that limit, but not towards it. So
    # walks for flips start from a `base` that lies a little towards the hint.
    base, steps = layout, loaded.near * (1 << patience) // 2
    base_mines, margin = tally[0].mines, min(_MARGIN, loaded.far // 2)
    # Well inside the range, most flips of a cell will meet the total too.
    if not least + margin <= base_mines <= most - margin:
        if _walk_to(grid, walk, tally, least - _SPARE, most + _SPARE, steps):
            base = np.empty(size, np.bool_)
            base_mines = _copy_layout(grid, walk, base)
            _walk_to(grid, walk, tally, least + margin, most - margin, steps)
        _copy_layout(grid, walk, layout)
    fits = least <= tally[0].mines <= most
    trials = _Trials(tally, found, layout, base, base_mines, kept)
    if not layout_only:
        _test_near_cells(grid, walk, trials, patience)
    if fits and loaded.far and not layout_only:
        _test_far_cells(grid, walk, trials, steps)
    outcome = _report(grid, walk, tally, codes, found, status)
    if not fits:
        outcome = Reach.TOTAL_UNMET
    return outcome.value, allowance - grid.allowance[0]
