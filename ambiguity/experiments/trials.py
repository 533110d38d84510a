"""Run seeded trials on random boards, and name what stops perfect play on one.

Trials run in fixed blocks, so that figures depend neither on workers nor on interruptions.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.components import linked_groups
from ambiguity.board.state import check_size
from ambiguity.experiments.random_boards import STRATEGIES
from ambiguity.game.perfect_play import lines_near
from ambiguity.runner.journal import GENERATOR, GENERATOR_VERSION
from ambiguity.runner.running import Runner
from ambiguity.shapes.recognition import setting_of
from ambiguity.support.arguments import list_of, switch
from ambiguity.support.arrays import Mask, Size
from ambiguity.support.chance import Chance
from ambiguity.support.errors import InputError, one_of, whole_number
from ambiguity.warming import warm_up_play

_MAX_PARTS = 1_000_000
_MAX_TRIALS_PER_PART = 50


@dataclass(frozen=True)
class Setup:
    """All that a trial's result depends on, but for its number."""

    width: int
    height: int
    density: float
    seed: int
    strategy: str
    frame: bool

    @property
    def size(self) -> Size:
        return self.height, self.width

    def chance(self, trial: int) -> Chance:
        return Chance(self.seed, self.width, self.height, round(self.density * 2**53), trial)


Trial = Callable[[Setup, int], Any]


def valid_sizes(sizes: Iterable[tuple[int, int]], limit: int) -> list[tuple[int, int]]:
    """Return each (width, height) once."""
    pairs = []
    for size in list_of(sizes, "sizes", "(width, height) pairs"):
        try:
            width, height = size
        except (TypeError, ValueError):
            raise InputError(f"each size must be a (width, height) pair, not {size!r}") from None
        check_size(width, height, limit)
        pairs.append((int(width), int(height)))
    return list(dict.fromkeys(pairs))


def shared_settings(work: str, seed: int, strategy: str, frame: bool) -> dict[str, Any]:
    """Return what every part in one resume file must have in common."""
    return {
        "work": work,
        GENERATOR: GENERATOR_VERSION,
        "seed": whole_number(seed, "the seed"),
        "strategy": one_of(strategy, "the strategy", STRATEGIES),
        "frame": switch(frame, "frame"),
    }


def _run_block(block: tuple[Trial, Setup, range]) -> list[Any]:
    trial, setup, numbers = block
    return [trial(setup, number) for number in numbers]


def run_trials(
    trial: Trial, setups: Sequence[Setup], count: int, cells_per_part: int, **long_run: Any
) -> list[list[Any]]:
    """Return the results of trials 0 to `count` - 1 for each setup. `long_run` is for `Runner`."""
    parts: dict[str, tuple[Trial, Setup, range]] = {}
    for setup in setups:
        step = min(max(cells_per_part // (setup.width * setup.height), 1), _MAX_TRIALS_PER_PART)
        if len(parts) + count // step > _MAX_PARTS:
            raise InputError(f"so many trials would make more than {_MAX_PARTS:,} parts")
        for first in range(0, count, step):
            numbers = range(first, min(first + step, count))
            key = f"{setup.width}x{setup.height} {setup.density!r} {first}-{numbers[-1]}"
            parts[key] = (trial, setup, numbers)
    results: dict[Setup, list[Any]] = {setup: [] for setup in setups}
    with Runner(**long_run, warm_up=warm_up_play) as runner:
        for key, block in runner.run("boards", _run_block, parts).items():
            results[parts[key][1]] += block
    return [results[setup] for setup in setups]


OBSTACLES = ("start", "walls", "corner", "edge", "plane")
"""Where several apply, the first is named. "walls" is a core that touches opposite walls."""

STALLED_SHARE = 0.5
"""The start is to blame if less than this share of the empty cells is open."""


def share_cleared(mines: Mask, hidden: Mask) -> float:
    empty = mines.size - int(np.count_nonzero(mines))
    return 1 - int(np.count_nonzero(hidden > mines)) / empty if empty else 0.0


def obstacle(mines: Mask, core: Mask) -> tuple[str, list[Cell]]:
    """Return why a core needs a guess, and the region to blame, which is empty for the start."""
    if share_cleared(mines, core) < STALLED_SHARE:
        return "start", []
    near = lines_near(core)
    rows, columns = near[0].ravel().tolist(), near[1].ravel().tolist()
    groups = linked_groups(core[near], ~mines[near])
    regions = [[(rows[r], columns[c]) for r, c in group] for group in groups]
    kinds = [
        (setting_of(region, mines.shape) or "walls", region)
        for region in regions
        if not all(mines[cell] for cell in region)
    ]
    return min(kinds, key=lambda kind: OBSTACLES.index(kind[0]))
