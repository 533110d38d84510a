"""How often random boards are solved, over sizes and densities."""

import numbers
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, CellSet
from ambiguity.board.layout import Layout
from ambiguity.experiments.paper_algorithm import paper_algorithm
from ambiguity.experiments.random_boards import (
    MAX_CELLS,
    StartName,
    estimate,
    is_tested,
    mineable,
    paper_limit,
    start_of,
)
from ambiguity.experiments.trials import (
    OBSTACLES,
    STALLED_SHARE,
    Setup,
    obstacle,
    run_trials,
    share_cleared,
    shared_settings,
    valid_sizes,
)
from ambiguity.game.perfect_play import core_from, lines_near, needs_guess, state_hiding
from ambiguity.game.solution import difficulty_of, list_moves
from ambiguity.guessing.endgame.search import best_guess
from ambiguity.runner.running import Progress
from ambiguity.shapes.occurrences import corners_of_matches, empty_cells
from ambiguity.shapes.patterns import P1, P2, Pattern
from ambiguity.support.arguments import FilePath, list_of, switch
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import NEVER
from ambiguity.support.errors import BudgetError, InputError, valid_density, whole_number
from ambiguity.support.intervals import wilson_interval

FAILURES = (*OBSTACLES, "island")

_CELLS_PER_PART = 20_000_000
_MAX_GUESSED_CELLS = 400
_MAX_GUESSED_LAYOUTS = 200


class _PlayedBoard(NamedTuple):
    """One trial, in the order in which resume files store it."""

    outcome: str
    p1: int
    p2: int
    s_min: int
    cleared: float
    win_chance: float | None
    difficulty: int | None


@dataclass(frozen=True)
class SweepPoint:
    """The figures for one size and density. docs/commands.md defines each."""

    width: int
    height: int
    density: float
    c: float
    trials: int
    solved_fraction: float
    interval: tuple[float, float]
    failures: Mapping[str, int]
    p1: int
    p2: int
    s_min_counts: tuple[int, ...]
    cleared: float
    cleared_error: float
    win_chance: float | None
    win_chance_error: float | None
    win_chance_boards: int
    difficulty: float | None
    difficulty_error: float | None
    predicted: float | None
    limit: float


@cache
def needed_empty(pattern: Pattern, exact: bool) -> list[Cell]:
    return empty_cells(pattern, "plane", exact)


def _occurrences(mines: Mask, pattern: Pattern, exact: bool) -> int:
    return len(corners_of_matches(mines, pattern, needed_empty(pattern, exact), "plane"))


def _win_chance(mines: Mask, core: Mask, density: float) -> float | None:
    if not (cells := np.count_nonzero(core)):
        return 1.0
    if cells > _MAX_GUESSED_CELLS:
        return None
    near = lines_near(core)
    state = state_hiding(mines[near], core[near], use_total=False)
    try:
        return best_guess(state, density=density, max_layouts=_MAX_GUESSED_LAYOUTS).win_chance
    except BudgetError:
        return None


def _play(setup: Setup, trial: int, *, difficulty: bool) -> _PlayedBoard:
    mines = setup.chance(trial).mask(setup.size, setup.density)
    mines &= mineable(setup.size, setup.strategy, setup.frame)
    start, reason = start_of(setup.size, setup.strategy), None
    if setup.strategy == "corner":
        run = paper_algorithm(Layout(mines))
        assert isinstance(run.hidden, CellSet)
        hidden, reason = run.hidden.mask, run.reason
    else:
        hidden = core_from(start, mines)
    cleared = share_cleared(mines, hidden)
    chance: float | None
    if reason in ("mine", "large-island"):
        outcome = "start" if cleared < STALLED_SHARE else "island"
        chance = 0.0 if reason == "mine" else None
    else:
        outcome = obstacle(mines, hidden)[0] if needs_guess(mines, hidden) else "solved"
        chance = _win_chance(mines, hidden, setup.density)
    p1, p2 = (_occurrences(mines, pattern, exact=True) for pattern in (P1, P2))
    s_min = sum(_occurrences(mines, pattern, exact=False) for pattern in (P1, P2))
    hardest = None
    if difficulty and not mines[start]:
        hardest = difficulty_of(list_moves(mines, [start], False, NEVER))
    return _PlayedBoard(outcome, p1, p2, s_min, cleared, chance, hardest)


def _mean_and_error(values: Iterable[float | None]) -> tuple[float | None, float | None]:
    """Return the mean of the known values, and half the width of its 95% interval."""
    known = [value for value in values if value is not None]
    if not known:
        return None, None
    return statistics.fmean(known), 1.96 * statistics.pstdev(known) / len(known) ** 0.5


def _point(setup: Setup, boards: list[_PlayedBoard]) -> SweepPoint:
    cells, outcomes = setup.width * setup.height, Counter(board.outcome for board in boards)
    cleared, cleared_error = _mean_and_error(board.cleared for board in boards)
    win_chance, win_chance_error = _mean_and_error(board.win_chance for board in boards)
    difficulty, difficulty_error = _mean_and_error(board.difficulty for board in boards)
    model = setup.width, setup.height, setup.density
    return SweepPoint(
        width=setup.width,
        height=setup.height,
        density=setup.density,
        c=setup.density * cells ** (1 / 6),
        trials=len(boards),
        solved_fraction=outcomes["solved"] / len(boards),
        interval=wilson_interval(outcomes["solved"], len(boards)),
        failures={failure: outcomes[failure] for failure in FAILURES},
        p1=sum(board.p1 for board in boards),
        p2=sum(board.p2 for board in boards),
        s_min_counts=tuple(np.bincount([board.s_min for board in boards]).tolist()),
        cleared=cleared or 0.0,
        cleared_error=cleared_error or 0.0,
        win_chance=win_chance,
        win_chance_error=win_chance_error,
        win_chance_boards=sum(board.win_chance is not None for board in boards),
        difficulty=difficulty,
        difficulty_error=difficulty_error,
        predicted=estimate(*model, setup.frame) if is_tested(*model) else None,
        limit=paper_limit(cells, setup.density),
    )


def _valid_c(c: float) -> float:
    if isinstance(c, bool) or not isinstance(c, numbers.Real):
        raise InputError(f"each value of c must be a number, not {c!r}")
    return c


def _density_of(c: float, cells: int) -> float:
    # Rounded, as the last bit of a power may differ between machines.
    return valid_density(round(c * cells ** (-1 / 6), 12))


def sweep(
    *,
    sizes: Iterable[tuple[int, int]],
    densities: Iterable[float] = (),
    c: Iterable[float] = (),
    trials: int = 100,
    seed: int = 0,
    strategy: StartName = "opening",
    frame: bool = False,
    difficulty: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    out: FilePath | None = None,
    progress: Progress | None = None,
) -> list[SweepPoint]:
    """Play `trials` random boards of each (width, height) at each density.

    Each number in `c` adds the density c * n ** (-1/6) for n cells. The file `out` keeps
    finished parts. The figures depend on `seed`, and not on `jobs` or `scheduler`.
    """
    settings = shared_settings("sweep", seed, strategy, frame)
    settings["difficulty"] = switch(difficulty, "difficulty")
    trials = whole_number(trials, "the number of trials", 1)
    densities = [valid_density(p) for p in list_of(densities, "densities", "numbers")]
    c = [_valid_c(factor) for factor in list_of(c, "c", "numbers")]
    setups = [
        Setup(width, height, density, seed, strategy, frame)
        for width, height in valid_sizes(sizes, MAX_CELLS)
        for density in dict.fromkeys(densities + [_density_of(x, width * height) for x in c])
    ]
    if not setups:
        raise InputError("a sweep needs at least one size and one density")
    long_run = {"jobs": jobs, "scheduler": scheduler, "resume": out, "progress": progress}
    play = partial(_play, difficulty=difficulty)
    results = run_trials(play, setups, trials, _CELLS_PER_PART, settings=settings, **long_run)
    return [
        _point(setup, [_PlayedBoard(*row) for row in rows])
        for setup, rows in zip(setups, results, strict=True)
    ]
