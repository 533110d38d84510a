"""The method that turns a tight total into a bound, so that the repair search can flip cells.

Near its lower limit, a layout easily gains mines but seldom loses any. So start from the layout
with the fewest, and set aside a reserve: cells that can gain any number of mines up to n, while
all others stay as they are. A layout that leaves the reserve alone, and lacks at most n mines, can
then be topped up to the total. The upper limit is the mirror image of this.
"""

from collections.abc import Generator

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.findings import UNDETERMINED, Findings
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State
from ambiguity.inference.methods.repair import layout_from, repair_once
from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.support.arrays import Mask

_MOST_SPARE = 10  # Few flips need more.
_MARGIN = 6  # The search first walks this far inside its range, which must not use up the spare.
# The search goes in reading order, so each mirror image has another reserve, and other flips.
_MIRRORS = (np.s_[:, :], np.s_[::-1, ::-1], np.s_[::-1, :], np.s_[:, ::-1])


def _layout_with(
    mines: int, cells: Codes, hint: Mask, shared: SharedState
) -> Generator[float, None, Mask | None]:
    """Walk to so many mines among the hidden `cells`, which all touch a clue."""
    if mines < 0:
        return None
    state = State(cells, mines + int(np.count_nonzero(cells >= FLAG)))
    return (yield from layout_from(hint, state, shared))


def _reserve_for(
    start: Mask, spare: int, cells: Codes, shared: SharedState
) -> Generator[float, None, tuple[Mask, int]]:
    """Walk on from `start` a mine at a time, up if `spare` is positive and else down.

    Return the cells that changed on the way, and the number of steps that were made.
    """
    reserve, layout, steps = np.zeros_like(start), start, 0
    while steps < abs(spare) + min(abs(spare), _MARGIN):
        mines = int(layout.sum()) + (1 if spare > 0 else -1)
        if (further := (yield from _layout_with(mines, cells, layout, shared))) is None:
            break
        reserve, layout, steps = reserve | (further != start), further, steps + 1
    return reserve, steps


def _with_far_cells(cells: Codes, count: int) -> Codes:
    """Add rows below the board, with so many hidden cells that touch no clue."""
    width = cells.shape[1]
    below = np.full((2 + count // width, width), BLANK, cells.dtype)
    below[1:].flat[:count] = HIDDEN
    return np.vstack([cells, below])


def _flip_cells(shared: SharedState, roomiest: Mask, mirror: tuple[slice, slice]) -> Method:
    """Flip cells near clues. The far cells keep as many mines as the first layout leaves them."""
    cells = np.where(shared.far, BLANK, shared.rest().cells)[mirror]
    hidden, status = cells == HIDDEN, shared.findings.status[mirror]
    first, base = shared.first_layout()[mirror] & hidden, roomiest[mirror] & hidden
    goal = int(first.sum())
    spare = int(np.clip(goal - base.sum(), -_MOST_SPARE, _MOST_SPARE))
    if (start := (yield from _layout_with(goal - spare, cells, base, shared))) is None:
        start, spare = first, 0
    reserve, steps = yield from _reserve_for(start, spare, cells, shared)
    # The reserve is held, and a far cell stands for each of its steps: empty at the start if the
    # step adds a mine, and else mined.
    held = _with_far_cells(np.where(reserve, np.where(start, FLAG, BLANK), cells), steps)
    variant = State(held, goal + int(np.count_nonzero(cells >= FLAG)) + steps * (spare < 0))
    findings, board = Findings.nothing_yet(variant), np.s_[: len(cells)]
    findings.status[board][(status == UNDETERMINED) & ~reserve] = UNDETERMINED
    hint = np.zeros(held.shape, dtype=np.bool_)
    hint[board] = start
    work = repair_once(variant, hint, findings, shared, layout_only=False)
    # What the search settles may rest on the reserve being held, so only its flips count.
    status[findings.status[board] == UNDETERMINED] = UNDETERMINED
    yield work


def by_topping_up(shared: SharedState) -> Method:
    while shared.roomiest is None or shared.findings.layout is None:
        yield WAIT
    for mirror in _MIRRORS:
        yield from _flip_cells(shared, shared.roomiest, mirror)
    shared.searched = True
