"""Hand one part of a game to the exact search."""

import numpy as np

from ambiguity.board.cells import Cell, neighbours
from ambiguity.guessing.endgame import MINE, BestClick, best_click
from ambiguity.guessing.endgame_parts import Part
from ambiguity.guessing.weights import layout_weights
from ambiguity.sat.solver import TooHard
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline
from ambiguity.support.stoppable import run_stoppable


def shown_in(part: Part) -> Array:
    """Return what each cell would show in each layout, as `best_click` takes it."""
    index = {cell: at for at, cell in enumerate(part.cells)}
    # One more row, which stays empty, stands for every cell outside the part.
    outside = len(index)
    mined = np.zeros((outside + 1, len(part.layouts)), np.uint8)
    mined[:outside] = part.mined().T
    around = np.array([[index.get(near, outside) for near in neighbours(cell)] for cell in index])
    numbers = sum(mined[side] for side in around.T)
    return np.where(mined[:outside], np.uint8(MINE), numbers).T


def best_in(
    part: Part, mine_weight: float, budget: int, deadline: Deadline
) -> tuple[Cell | None, float]:
    """Return the best click and its chance of winning, or raise `TooHard` after `budget` work."""
    shown = shown_in(part)
    weights = layout_weights([mines.bit_count() for mines in part.layouts], mine_weight)

    def work(stop: Array) -> BestClick | None:
        return best_click(shown, budget=budget, stop=stop, weights=weights, skipped=part.repeats)

    best = run_stoppable(work, deadline)
    if best is None:
        raise TooHard
    return (None if best.column is None else part.cells[best.column]), best.win_chance
