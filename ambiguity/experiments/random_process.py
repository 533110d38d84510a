"""The paper's random process: mines are added one at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ambiguity.experiments import timeline
from ambiguity.experiments.random_boards import StartName, mineable, start_of
from ambiguity.experiments.sweeps import needed_empty
from ambiguity.experiments.trials import Setup, obstacle, run_trials, shared_settings, valid_sizes
from ambiguity.game.perfect_play import core_from
from ambiguity.runner.running import Progress, Runner
from ambiguity.shapes.patterns import P1, P2
from ambiguity.shapes.recognition import shape_to_blame
from ambiguity.support.arguments import FilePath
from ambiguity.support.arrays import Array
from ambiguity.support.errors import InputError, valid_density, whole_number
from ambiguity.warming import warm_up_play

MAX_CELLS = 100_000_000

_CELLS_PER_PART = 1_000_000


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
    when = np.full(setup.size, timeline.NEVER_MINED, dtype=np.int32)
    # The density is left out of the seed, so that a longer run has the same mines.
    when[allowed] = replace(setup, density=0).chance(trial).order(int(allowed.sum())) + 1
    return when


def _first_pattern(when: Array, exact: bool) -> int | None:
    times = (timeline.first_occurrence(when, p, needed_empty(p, exact)) for p in (P1, P2))
    return min(filter(None, times), default=None)


def _run(setup: Setup, trial: int) -> list[Any]:
    when, start = arrival_times(setup, trial), start_of(setup.size, setup.strategy)
    end = min(int(setup.density * when.size), int((when < timeline.NEVER_MINED).sum()))
    first = timeline.first_guess(when, start, end)
    kind = name = again = None
    if first is not None and when[start] == first:
        kind = "start"
    elif first is not None:
        mines = when <= first
        kind, region = obstacle(mines, core_from(start, mines))
        shape = shape_to_blame(mines, region) if region else None
        name = shape.label if shape else None
        again = timeline.solvable_again(when, start, first, end)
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
    with Runner(
        settings,
        jobs=jobs,
        scheduler=scheduler,
        resume=out,
        progress=progress,
        warm_up=warm_up_play,
    ) as runner:
        results = run_trials(_run, setups, trials, _CELLS_PER_PART, runner)
    return [
        ProcessRun(setup.width, setup.height, trial, *row)
        for setup, rows in zip(setups, results, strict=True)
        for trial, row in enumerate(rows)
    ]
