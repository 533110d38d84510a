"""The paper's random process: mines are added one at a time.

`when` holds the time at which each cell gets its mine.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ambiguity.board.cells import (
    Cell,
    box_around,
    count_around,
    dilate,
    mask_of,
    moved,
    touching_groups,
)
from ambiguity.board.components import linked_groups
from ambiguity.board.findings import UNDETERMINED
from ambiguity.board.state import BLANK, HIDDEN, State
from ambiguity.experiments.random_boards import StartName, mineable, start_of
from ambiguity.experiments.sweeps import needed_empty
from ambiguity.experiments.trials import Setup, obstacle, run_trials, shared_settings, valid_sizes
from ambiguity.game.perfect_play import all_but, core_from, needs_guess, play_out
from ambiguity.game.single_clues_kernel import after_single_clues
from ambiguity.inference.engines import settle
from ambiguity.runner.running import Progress
from ambiguity.shapes.occurrences import corners_of_matches
from ambiguity.shapes.patterns import P1, P2, Pattern
from ambiguity.shapes.recognition import shape_to_blame
from ambiguity.support.arguments import FilePath
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.errors import InputError, valid_density, whole_number

MAX_CELLS = 100_000_000
NEVER_MINED = np.iinfo(np.int32).max

_CELLS_PER_PART = 1_000_000
_STRETCHES = 400
_FEW_CELLS = 1000
_BAND_CELLS = 1 << 20


@dataclass(frozen=True)
class ProcessRun:
    """One run. A time is a number of mines, and None means that it never came."""

    width: int
    height: int
    trial: int
    end: int
    """The last time at which solvability was looked at."""
    hitting_time: int | None
    """The first P1 or P2 with its empty frame, at any time."""
    first_s_min: int | None
    """The first S_min with any surroundings, at any time."""
    first_guess: int | None
    obstacle: str | None
    """"start", "plane", "edge", "corner" or "walls"."""
    shape: str | None
    """The smallest catalogue shape in the region to blame, if there is one."""
    solvable_again: int | None


def arrival_times(setup: Setup, trial: int) -> Array:
    allowed = mineable(setup.size, setup.strategy, setup.frame)
    when = np.full(setup.size, NEVER_MINED, dtype=np.int32)
    # The density is left out of the seed, so that a longer run has the same mines.
    when[allowed] = replace(setup, density=0).chance(trial).order(int(allowed.sum())) + 1
    return when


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
    labels, groups = touching_groups(dilate(core))
    empty = core & ~mines
    watched = empty & (count_around(~core & ~mines) > 0)
    spoilt = np.full(groups + 1, NEVER_MINED, np.int32)
    filled = np.zeros_like(spoilt)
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


def _first_pattern(when: Array, exact: bool) -> int | None:
    times = (first_occurrence(when, p, needed_empty(p, exact)) for p in (P1, P2))
    return min(filter(None, times), default=None)


def _run(setup: Setup, trial: int) -> list[Any]:
    when, start = arrival_times(setup, trial), start_of(setup.size, setup.strategy)
    end = min(int(setup.density * when.size), int((when < NEVER_MINED).sum()))
    first = first_guess(when, start, end)
    kind = name = again = None
    if first is not None and when[start] == first:
        kind = "start"
    elif first is not None:
        mines = when <= first
        kind, region = obstacle(mines, core_from(start, mines))
        shape = shape_to_blame(mines, region) if region else None
        name = shape.label if shape else None
        again = solvable_again(when, start, first, end)
    return [end, _first_pattern(when, True), _first_pattern(when, False), first, kind, name, again]


def process(
    *,
    sizes: Iterable[tuple[int, int]],
    trials: int = 20,
    until: float = 0.5,
    seed: int = 0,
    strategy: StartName = "opening",
    frame: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    out: FilePath | None = None,
    progress: Progress | None = None,
) -> list[ProcessRun]:
    """Run the process `trials` times on each (width, height), up to the density `until`.

    Play is perfect and without the total, from the strategy's start. The other options are
    those of `sweep`.
    """
    settings = shared_settings("process", seed, strategy, frame)
    trials = whole_number(trials, "the number of trials", 1)
    setups = [
        Setup(width, height, valid_density(until), seed, strategy, frame)
        for width, height in valid_sizes(sizes, MAX_CELLS)
    ]
    if not setups:
        raise InputError("the process needs at least one size")
    long_run = {"jobs": jobs, "scheduler": scheduler, "resume": out, "progress": progress}
    results = run_trials(_run, setups, trials, _CELLS_PER_PART, settings=settings, **long_run)
    return [
        ProcessRun(setup.width, setup.height, trial, *row)
        for setup, rows in zip(setups, results, strict=True)
        for trial, row in enumerate(rows)
    ]
