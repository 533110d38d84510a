"""The mutilated chessboard as a state.

The clues, where row and column are odd, are the squares of a chessboard. A hidden cell links two
squares, and every other cell is a flag. Each square needs one mine, so layouts are domino tilings.
Two opposite corners need none. A domino covers a black and a white square, and the corners are
black, so white squares are left over. Resolution cannot make that argument short.
"""

import numpy as np

from ambiguity.bench.families.lattices import border_of, framed, gap_places, lattice_clues
from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.board.cells import Cell, cells_of, count_around, mask_of
from ambiguity.board.state import FLAG, HIDDEN, State
from ambiguity.support.arrays import Mask
from ambiguity.support.chance import Chance

_SAFE_GAPS = 2


def _board(side: int, chance: Chance) -> tuple[Mask, Mask, Mask]:
    """Return the flags, and the black and the white squares that need a mine."""
    rows, columns = np.indices((side, side))
    flags = border_of(side) | ((rows % 2 == 0) & (columns % 2 == 0))
    last = side - 2
    corners = [(1, 1), (last, last)] if chance.below(2) else [(1, last), (last, 1)]
    squares = lattice_clues(side) & ~mask_of(corners, (side, side))
    black = (rows + columns - sum(corners[0])) % 4 == 0
    return flags, squares & black, squares & ~black


def _state(flags: Mask, black: Mask, white: Mask, hidden_mines: int) -> State:
    clues = count_around(flags) + (black | white)
    cells = np.where(lattice_clues(len(flags)), clues, np.where(flags, FLAG, HIDDEN))
    return State(cells, int(flags.sum()) + hidden_mines)


def dominoes(side: int, chance: Chance, consistent: bool = False) -> Puzzle:
    """Return the board that no dominoes tile, or else a `consistent` one."""
    if consistent:
        return _tileable(side, chance)
    flags, black, white = _board(framed(side, least=5), chance)
    return Puzzle(_state(flags, black, white, int((black | white).sum()) // 2), consistent=False)


def _tileable(side: int, chance: Chance) -> Puzzle:
    """Return the board with gaps in its frame, which the same counting argument settles.

    A mine in a gap covers one square alone. There is a gap for each white square that is left
    over, so all of those are mines, and the gaps beside black squares are safe.
    """
    flags, black, white = _board(framed(side, least=9), chance)
    square_at = gap_places(side)
    while True:
        gaps = [list(square_at)[place] for place in chance.order(len(square_at))]
        mined = [gap for gap in gaps if white[square_at[gap]]][: white.sum() - black.sum()]
        empty = [gap for gap in gaps if black[square_at[gap]]][:_SAFE_GAPS]
        uncovered = white & ~mask_of([square_at[gap] for gap in mined], white.shape)
        if links := _links_in_tilings(cells_of(black), cells_of(uncovered)):
            break
    always, sometimes = links
    flags &= ~mask_of(mined + empty, flags.shape)
    state = _state(flags, black, white, int(white.sum()))
    certain = mask_of(mined + always, flags.shape)
    safe = (state.cells == HIDDEN) & ~certain & ~mask_of(sometimes, flags.shape)
    return Puzzle(state, True, safe, certain)


def _links_in_tilings(black: list[Cell], white: list[Cell]) -> tuple[list[Cell], list[Cell]] | None:
    """Return the links that every tiling uses and those that only some do; None if none exists."""
    from scipy.sparse import csgraph, csr_array

    number_of = {square: number for number, square in enumerate(white)}
    links = {
        (row + down, column + right): (number, number_of[row + 2 * down, column + 2 * right])
        for number, (row, column) in enumerate(black)
        for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0))
        if (row + 2 * down, column + 2 * right) in number_of
    }
    blacks, whites = np.array(list(links.values()), dtype=np.int32).T
    shape, ones = (len(black), len(white)), np.ones(len(links))
    partner = csgraph.maximum_bipartite_matching(csr_array((ones, (blacks, whites)), shape))
    if len(black) != len(white) or (partner < 0).any():
        return None
    # Two tilings differ on cycles whose links alternate between them. So, with an arrow from each
    # black square to the partner of each neighbour, a link varies exactly when it is on a cycle.
    arrows = csr_array((ones, (blacks, partner[whites])), shape)
    _, group = csgraph.connected_components(arrows, connection="strong")
    group_size = np.bincount(group)
    always: list[Cell] = []
    sometimes: list[Cell] = []
    for link, (one, other) in links.items():
        if group[one] == group[partner[other]]:
            (always if group_size[group[one]] == 1 else sometimes).append(link)
    return always, sometimes
