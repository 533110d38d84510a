"""The paper's random layouts, and the two ways of starting on them."""

from typing import Literal, get_args

import numpy as np

from ambiguity.board.cells import Cell, box_around
from ambiguity.board.layout import Layout
from ambiguity.board.state import check_size
from ambiguity.shapes.occurrences import FRAME
from ambiguity.support.arguments import switch
from ambiguity.support.arrays import Mask, Size
from ambiguity.support.chance import Chance, seed_or_fresh
from ambiguity.support.errors import valid_density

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
