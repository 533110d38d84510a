"""Set up a position, and play it on a known layout for as long as some cell is safe."""

from ambiguity.board.state import HIDDEN
from ambiguity.counting.diagrams.counter_kernel import (
    IncrementalCounter,
    Tally,
    empty_counter,
    load,
    propagate,
    settle,
    show,
)
from ambiguity.counting.diagrams.recount_kernel import count_settled
from ambiguity.repair.flat_kernel import around
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel


@kernel
def new_counter(
    codes: Array, total: int, density: float, levels: int
) -> tuple[IncrementalCounter, bool]:
    """Return a state's settled position, and whether it could be counted."""
    counter = empty_counter(codes.shape[0], codes.shape[1], density, levels)
    load(counter, codes, total)
    return counter, count_settled(counter, False) == Tally.COUNTED


@inner_loop
def _mines_around(counter: IncrementalCounter, mines: Array, cell: int) -> int:
    count = 0
    for near in around(cell, counter.stride):
        count += mines[near] and counter.code[0, near] == HIDDEN
    return count


@kernel
def play_on(counter: IncrementalCounter, mines: Array, cell: int) -> tuple[int, bool]:
    """Open an empty hidden cell, and then each that is proved safe.

    Return the mines among the first cell's hidden neighbours, and whether the position in which
    play stops could be counted. The layout decides nothing but what the opened cells show.
    """
    level, now = 0, counter.levels[0]
    shown = _mines_around(counter, mines, cell)
    settle(counter, level, cell, False)
    while True:
        while now.safe:
            now.safe -= 1
            cell = counter.safe[now.safe]
            show(counter, level, cell, _mines_around(counter, mines, cell))
            propagate(counter, level)
        tally = count_settled(counter, True)
        if not now.safe:
            return shown, tally == Tally.COUNTED
