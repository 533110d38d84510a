"""Set up a position, and play it on a known layout for as long as some cell is safe."""

from ambiguity.board.state import HIDDEN
from ambiguity.counting.diagrams.counter_kernel import (
    Position,
    Tally,
    empty_position,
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
def new_position(codes: Array, total: int, density: float, levels: int) -> tuple[Position, bool]:
    """Return a state's settled position, and whether it could be counted."""
    position = empty_position(codes.shape[0], codes.shape[1], density, levels)
    load(position, codes, total)
    return position, count_settled(position, False) == Tally.COUNTED


@inner_loop
def _mines_around(position: Position, mines: Array, cell: int) -> int:
    count = 0
    for near in around(cell, position.stride):
        count += mines[near] and position.code[0, near] == HIDDEN
    return count


@kernel
def play_on(position: Position, mines: Array, cell: int) -> tuple[int, bool]:
    """Open an empty hidden cell, and then each that is proved safe.

    Return the mines among the first cell's hidden neighbours, and whether the position in which
    play stops could be counted. The layout decides nothing but what the opened cells show.
    """
    level, now = 0, position.levels[0]
    shown = _mines_around(position, mines, cell)
    settle(position, level, cell, False)
    while True:
        while now.safe:
            now.safe -= 1
            cell = position.safe[now.safe]
            show(position, level, cell, _mines_around(position, mines, cell))
            propagate(position, level)
        tally = count_settled(position, True)
        if not now.safe:
            return shown, tally == Tally.COUNTED
