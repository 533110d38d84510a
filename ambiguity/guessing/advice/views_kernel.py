"""What a click on one cell could tell, judged from its neighbours' chances without counting.

A cell is alive if it may show more than one number. Its doubt is p(1 - p), for the chance p.
"""

from typing import NamedTuple

from ambiguity.board.state import BLANK, HIDDEN
from ambiguity.counting.diagrams.counter_kernel import touch
from ambiguity.repair.flat_kernel import around
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop

# Round figures, under which a short list seldom lacks the click that is best when all are counted.
_BESIDE_A_CLUE, _FOR_FREEING, _FOR_DOUBT = 0.03, 0.04, 0.02
_PER_FAR_NEIGHBOUR, _FOR_NO_NEWS = 0.015, 0.085
MOST_PROMISE = 1 + _BESIDE_A_CLUE + _FOR_FREEING + _FOR_DOUBT
"""As a multiple of the safety."""


class View(NamedTuple):
    cells: int  # The undetermined neighbours,
    far: int  # how many of them are far,
    doubt: float  # and the doubt of the others.
    all_empty: float  # As if they were independent.
    safe: int  # The neighbours that are safe and not yet open.


@inner_loop
def view_from(code: Array, chance: Array, far_chance: float, stride: int, cell: int) -> View:
    cells, far, doubt, all_empty, safe = 0, 0, 0.0, 1.0, 0
    for near in around(cell, stride):
        mined = chance[near]
        if 0 < mined < 1:
            cells += 1
            all_empty *= 1 - mined
            if mined == far_chance:
                far += 1
            else:
                doubt += mined * (1 - mined)
        else:
            safe += (mined == 0) & (code[near] > BLANK)
    return View(cells, far, doubt, all_empty, safe)


@inner_loop
def progress_of(code: Array, chance: Array, stride: int, cell: int, view: View) -> float:
    """Return a rough chance that the cell's number frees a neighbour, or 0 if it is not alive.

    If all other cells of a clue touch this one, their mines are accounted for.
    """
    progress = view.all_empty if view.cells else 0.0
    for clue in around(cell, stride):
        if code[clue] >= BLANK:
            continue
        shared, shared_empty, covered = 0, 1.0, True
        for other in around(clue, stride):
            if other != cell and 0 < chance[other] < 1:
                covered &= touch(other, cell, stride)
                shared += 1
                shared_empty *= 1 - chance[other]
        if covered and shared == view.cells:
            return 0.0
        if covered:
            progress = max(progress, view.all_empty / shared_empty)
    return progress


@inner_loop
def frees_at_once(code: Array, span: Array, stride: int, cell: int) -> bool:
    """Say whether surviving the click proves mines that complete another clue."""
    for clue in around(cell, stride):
        if code[clue] >= BLANK or code[clue] != span[clue] - 1:
            continue
        for mine in around(clue, stride):
            if mine == cell or code[mine] != HIDDEN:
                continue
            for other in around(mine, stride):
                if code[other] == 1 and span[other] > 1 + touch(other, cell, stride):
                    return True
    return False


@inner_loop
def promise_of(safety: float, view: View, is_far: bool, frees: bool, is_alive: bool) -> float:
    """Return a rough worth of a guess, to pick those that deserve a count."""
    gain = _FOR_DOUBT * min(view.doubt, 1.0) - _PER_FAR_NEIGHBOUR * view.far
    if not is_far:
        gain += _BESIDE_A_CLUE
    if frees:
        gain += _FOR_FREEING
    if not is_alive:
        gain -= _FOR_NO_NEWS
    return safety * (1 + gain)
