"""Hand one part of a game to the plain search or the compiled one, whichever answers sooner."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, neighbours
from ambiguity.guessing.endgame import MINE, BestClick, best_click
from ambiguity.guessing.guess_search import GuessSearch
from ambiguity.sat.solver import TooHard
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline
from ambiguity.support.stoppable import run_stoppable

Mines = frozenset[Cell]

_TRIVIAL_LAYOUTS = 8  # The plain search is done before the other has been set up.
_PLAIN_LAYOUTS = 400  # It is usually done before numba has loaded,
_PLAIN_POSITIONS = 20_000  # and gives up after about that long.


class Part(NamedTuple):
    """Hidden cells whose best win chance is a factor of the whole game's."""

    cells: Sequence[Cell]
    layouts: Sequence[Mines]
    repeats: Sequence[int] = ()
    """The indices of cells that are mirror images of earlier ones."""


def shown_in(part: Part) -> Array:
    """Return what each cell would show in each layout, as `best_click` takes it."""
    index = {cell: at for at, cell in enumerate(part.cells)}
    mines = np.fromiter(map(index.__getitem__, chain.from_iterable(part.layouts)), np.intp)
    owners = np.repeat(np.arange(len(part.layouts)), list(map(len, part.layouts)))
    # One more row, which stays empty, stands for every cell outside the part.
    outside = len(index)
    mined = np.zeros((outside + 1, len(part.layouts)), np.uint8)
    mined[mines, owners] = 1
    around = np.array([[index.get(near, outside) for near in neighbours(cell)] for cell in index])
    numbers = sum(mined[side] for side in around.T)
    return np.where(mined[:outside], np.uint8(MINE), numbers).T


def _weights(part: Part, mine_weight: float) -> Array | None:
    if mine_weight == 1:
        return None
    counts = np.array(list(map(len, part.layouts)))
    # Powers by multiplying are the same on every machine, and none above 1 can overflow.
    steps = counts - counts.min() if mine_weight < 1 else counts.max() - counts
    factors = np.full(steps.max(), min(mine_weight, 1 / mine_weight))
    weights: Array = np.cumprod([1.0, *factors])[steps]
    return weights


def best_in(
    part: Part, mine_weight: float, budget: int, deadline: Deadline, plain_first: bool
) -> tuple[Cell | None, float]:
    """Return the best click and its chance of winning, or raise `TooHard` after `budget` work."""
    if len(part.layouts) <= (_PLAIN_LAYOUTS if plain_first else _TRIVIAL_LAYOUTS):
        with suppress(TooHard, RecursionError):
            plain = GuessSearch(part.cells, part.layouts, mine_weight, deadline, _PLAIN_POSITIONS)
            return plain.best()
    shown, weights = shown_in(part), _weights(part, mine_weight)

    def work(stop: Array) -> BestClick | None:
        return best_click(shown, budget=budget, stop=stop, weights=weights, skipped=part.repeats)

    best = run_stoppable(work, deadline)
    if best is None:
        raise TooHard
    return (None if best.column is None else part.cells[best.column]), best.win_chance
