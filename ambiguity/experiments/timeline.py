"""A board whose mines arrive one at a time. `when` holds each cell's time of arrival."""

import numpy as np

from ambiguity.board.cells import Cell, box_around, count_around, dilate, mask_of, moved
from ambiguity.board.components import linked_groups
from ambiguity.board.findings import UNDETERMINED
from ambiguity.board.state import BLANK, HIDDEN, State
from ambiguity.game.perfect_play import all_but, core_from, needs_guess, play_out
from ambiguity.inference.engines import settle
from ambiguity.shapes.occurrences import corners_of_matches
from ambiguity.shapes.patterns import Pattern
from ambiguity.support.arrays import Array, Mask

NEVER_MINED = np.iinfo(np.int32).max

_STRETCHES = 400
_FEW_CELLS = 1000
_BAND_CELLS = 1 << 20


def first_occurrence(when: Array, pattern: Pattern, empty: list[Cell]) -> int | None:
    """Return the first time at which `pattern` is mined somewhere while `empty` is not."""
    low = min(min(cell) for cell in (*pattern, *empty))
    mines, empty = moved(pattern, -low, -low), moved(empty, -low, -low)
    span = max(max(cell) for cell in (*mines, *empty))
    first, step = NEVER_MINED, max(_BAND_CELLS // when.shape[1], 1)
    for top in range(0, when.shape[0] - span, step):
        band = when[top : top + step + span]
        rows, columns = corners_of_matches(band < first, tuple(mines), [], "plane").T
        inside = (rows < band.shape[0] - span) & (columns < band.shape[1] - span)
        rows, columns = rows[inside], columns[inside]
        complete = np.max([band[rows + r, columns + c] for r, c in mines], axis=0)
        for r, c in empty:
            intact = band[rows + r, columns + c] > complete
            rows, columns, complete = rows[intact], columns[intact], complete[intact]
        first = int(complete.min(initial=first))
    return None if first == NEVER_MINED else first


def _first_guess_among(when: Array, doubtful: Mask, after: int, until: int) -> int | None:
    """Replay each group of doubtful cells at the times when a mine lands in its envelope."""
    first = None
    for group in linked_groups(doubtful, dilate(doubtful)):
        box = box_around(group, 1, when.shape)
        times = when[box]
        hidden = mask_of(moved(group, -box[0].start, -box[1].start), times.shape)
        arrivals = times[dilate(hidden) & (times > after) & (times <= until)]
        for time in np.sort(arrivals).tolist():
            mines = times <= time
            if needs_guess(mines, play_out(mines, hidden)):
                first, until = time, time - 1
                break
    return first


def _doubtful_cells(mines: Mask, possible: Mask, start: Cell) -> Mask | None:
    """Return cells that hold the core of every layout between `mines` and `possible`.

    Return None if they are too many to be worth replaying.
    """
    from ambiguity.game.single_clues import after_single_clues

    hidden = all_but(start, mines.shape)
    while True:
        hidden = after_single_clues(mines, hidden, possible)
        if np.count_nonzero(hidden) <= _FEW_CELLS + mines.size // 200:
            return hidden
        # Single clues have stalled. Clues that read the same in all these layouts may go on.
        steady = ~(possible | dilate(hidden & possible & ~mines))
        cells = np.where(hidden, HIDDEN, np.where(steady, count_around(hidden & mines), BLANK))
        left = settle(State(cells)).status == UNDETERMINED
        if np.array_equal(left, hidden):
            return None
        hidden = left


def first_guess(when: Array, start: Cell, end: int) -> int | None:
    """Return the first time, up to `end`, at which perfect play from `start` needs a guess.

    Time is cut into stretches. One pass clears the cells that are settled throughout a stretch.
    The remaining cells are played again each time that a mine arrives near them.
    """
    longest = stretch = max(when.size // _STRETCHES, 4)
    time, last = 0, min(end, int(when[start]) - 1)
    while time < last:
        until = min(time + stretch, last)
        last_mines = when <= until
        doubtful = _doubtful_cells(when <= time, last_mines, start)
        if doubtful is None and stretch > 1:
            stretch //= 2
            continue
        if doubtful is None:
            if needs_guess(last_mines, core_from(start, last_mines)):
                return until
        elif doubtful.any() and (found := _first_guess_among(when, doubtful, time, until)):
            return found
        time, stretch = until, min(2 * stretch, longest)
    return last + 1 if last < end else None


def _lasts_until(when: Array, mines: Mask, core: Mask) -> int:
    """Return a time before which some part of `core` is sure to need a guess still.

    A mine that lands on a clue, or on a hidden cell that no clue touches, settles nothing.
    """
    from scipy import ndimage

    labels, count = ndimage.label(dilate(core), np.ones((3, 3)))
    empty = core & ~mines
    watched = empty & (count_around(~core & ~mines) > 0)
    spoilt, filled = np.full(count + 1, NEVER_MINED, np.int32), np.zeros(count + 1, np.int32)
    np.minimum.at(spoilt, labels[watched], when[watched])
    np.maximum.at(filled, labels[empty], when[empty])
    return int(np.minimum(spoilt, filled).max())


def solvable_again(when: Array, start: Cell, time: int, end: int) -> int | None:
    """Return the first time after `time`, up to `end`, at which no guess is needed."""
    while time <= min(end, int(when[start]) - 1):
        mines = when <= time
        core = core_from(start, mines)
        if not needs_guess(mines, core):
            return time
        time = _lasts_until(when, mines, core)
    return None
