"""The paper's random boards, and the chance that one needs no guess: its limit and an estimate."""

import math
from collections import Counter
from functools import cache
from typing import Literal, get_args

import numpy as np

from ambiguity.board.cells import Cell, box_around
from ambiguity.board.layout import Layout
from ambiguity.board.state import check_size
from ambiguity.shapes.catalogue import entries
from ambiguity.shapes.occurrences import FRAME
from ambiguity.shapes.patterns import HIDDEN_EMPTY, Setting
from ambiguity.support.arguments import switch
from ambiguity.support.arrays import Mask, Size
from ambiguity.support.chance import Chance, seed_or_fresh
from ambiguity.support.errors import InputError, Remedy, valid_density, whole_number

MAX_CELLS = 400_000_000
StartName = Literal["opening", "corner"]
STRATEGIES: tuple[StartName, ...] = get_args(StartName)


def start_of(size: Size, strategy: str) -> Cell:
    return (0, 0) if strategy == "corner" else (size[0] // 2, size[1] // 2)


def mineable(size: Size, strategy: str, frame: bool) -> Mask:
    """Return the cells that may be mined: not the opening, and not the frame."""
    allowed = np.zeros(size, dtype=np.bool_)
    allowed[np.s_[FRAME:-FRAME, FRAME:-FRAME] if frame else ...] = True
    if strategy == "opening":
        allowed[box_around([start_of(size, strategy)], 1, size)] = False
    return allowed


def random_layout(
    *, width: int, height: int, density: float, seed: int | None = None, frame: bool = False
) -> Layout:
    """Return the paper's M(n,p): each cell is mined independently with chance `density`.

    `frame` keeps two mine-free rings along the border.
    """
    check_size(width, height, MAX_CELLS)
    mines = Chance(seed_or_fresh(seed)).mask((height, width), valid_density(density))
    return Layout(mines & mineable(mines.shape, "corner", switch(frame, "frame")))


MAX_TESTED_DENSITY = 0.1
MIN_TESTED_SIDE = 20


@cache
def _pattern_counts(where: Setting) -> Counter[tuple[int, int]]:
    """Count the patterns by their mines and their hidden empty cells."""
    counts: Counter[tuple[int, int]] = Counter()
    for _, orientations, shape in entries(where):
        counts[shape.mine_count, shape.picture.count(HIDDEN_EMPTY)] += orientations
    return counts


def _rate(where: Setting, density: float) -> float:
    terms = _pattern_counts(where).items()
    return sum(n * density**mines * (1 - density) ** empty for (mines, empty), n in terms)


def paper_limit(cells: int, density: float) -> float:
    return math.exp(-2 * cells * density**6)


def is_tested(width: int, height: int, density: float) -> bool:
    return density <= MAX_TESTED_DENSITY and min(width, height) >= MIN_TESTED_SIDE


def estimate(width: int, height: int, density: float, frame: bool) -> float:
    if frame:
        # The smallest patterns are four cells wide and must lie inside the frame.
        places = max(width - 2 * FRAME - 3, 0) * max(height - 2 * FRAME - 3, 0)
        return math.exp(-places * _rate("plane", density))
    at_walls = 2 * (width + height) * _rate("edge", density) + 4 * _rate("corner", density)
    return math.exp(-width * height * _rate("plane", density) - at_walls)


def predict_solvable(*, width: int, height: int, density: float, frame: bool = False) -> float:
    """Estimate the chance that perfect play from an opening needs no guess, without the total.

    This is a Poisson approximation from the catalogue, not a theorem. Sweeps have confirmed it
    up to a density of 0.1 and on sides of at least 20, and it is refused outside that range.

    >>> round(predict_solvable(width=1000, height=1000, density=0.08), 2)
    0.27
    """
    width, height = whole_number(width, "the width", 1), whole_number(height, "the height", 1)
    density, frame = valid_density(density), switch(frame, "frame")
    if not is_tested(width, height, density):
        raise InputError(
            f"the estimate is tested only up to a density of {MAX_TESTED_DENSITY} "
            f"and on sides of at least {MIN_TESTED_SIDE}",
            remedies=[Remedy("measure the chance", "sweep")],
        )
    return estimate(width, height, density, frame)
