"""Random layouts seen through scattered clues, or through a lattice of them."""

import numpy as np

from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.board.cells import Cell, cells_of, count_around
from ambiguity.board.layout import view
from ambiguity.board.state import FLAG, State, check_size
from ambiguity.sums.system import sums_of
from ambiguity.support.arrays import Mask
from ambiguity.support.chance import Chance
from ambiguity.support.errors import BudgetError, InputError


def lattice_clues(side: int) -> Mask:
    """Return the cells whose row and column are odd."""
    clues = np.zeros((side, side), dtype=np.bool_)
    clues[1::2, 1::2] = True
    return clues


def border_of(side: int) -> Mask:
    border = np.ones((side, side), dtype=np.bool_)
    border[1:-1, 1:-1] = False
    return border


def framed(side: int, least: int) -> int:
    """Return `side` if a lattice of that size has room for a frame of flags."""
    if side % 2 == 0 or side < least:
        raise InputError(f"the size must be odd and at least {least}, not {side}")
    return side


def gap_places(side: int) -> dict[Cell, Cell]:
    """Return each cell of the frame that is straight beside a clue, with that one clue."""
    last = side - 1
    places: dict[Cell, Cell] = {}
    for line in range(1, last, 2):
        places |= {(0, line): (1, line), (last, line): (last - 1, line)}
        places |= {(line, 0): (line, 1), (line, last): (line, last - 1)}
    return places


def scatter(side: int, chance: Chance, mines: int = 35, shown: int = 30) -> Puzzle:
    """Mine `mines` percent of the cells, and show `shown` percent of the empty ones."""
    layout = chance.mask((side, side), mines / 100)
    opened = chance.mask((side, side), shown / 100) & ~layout
    return Puzzle(State(view(layout, opened), int(layout.sum())), consistent=True)


def lattice(side: int, chance: Chance, mines: int | None = None) -> Puzzle:
    """Show the lattice, and mine `mines` percent of the other cells, or else 30 to 50."""
    density = 0.3 + chance.below(201) / 1000 if mines is None else mines / 100
    clues = lattice_clues(side)
    layout = chance.mask((side, side), density) & ~clues
    return Puzzle(State(view(layout, clues), int(layout.sum())), consistent=True)


def tight(
    side: int,
    chance: Chance,
    mines: int | None = None,
    most: bool = False,
    spare: int = 0,
    short: int = 0,
) -> Puzzle:
    """Return a lattice whose total is `spare` inside the fewest or the `most` mines that fit.

    Or it is `short` outside. No answer is claimed, since the limit is found in floating point.
    """
    if spare and short:
        raise InputError("a total cannot both have mines to spare and be short")
    check_size(side, side, 1_000_000)
    state, inwards = lattice(side, chance, mines).state, -1 if most else 1
    total = _extreme_total(state, inwards) + inwards * (spare - short)
    if total < 0:
        raise InputError(f"this lattice is too small for a total {spare or short} off its limit")
    return Puzzle(state.with_total(total))


def _extreme_total(state: State, sign: int) -> int:
    """Return the number of mines in a layout that minimises `sign` times that number.

    Only the optimum's value is used, which is the same whichever layout the solver finds.
    """
    from scipy.optimize import milp
    from scipy.sparse import csr_array

    sums = sums_of(state.with_total(None))
    matrix = csr_array((sums.weights, sums.columns, sums.starts), (len(sums.clues), sums.variables))
    result = milp(
        sign * (matrix.sum(axis=0) > 0),
        integrality=1,
        bounds=(0, 1),
        constraints=(matrix, sums.least, sums.most),
        options={"mip_rel_gap": 0},
    )
    if not result.success:
        raise BudgetError(f"the limit of the total was not found: {result.message}")
    return sign * round(float(result.fun))


def parity(side: int, chance: Chance, inconsistent: bool = False) -> Puzzle:
    """Return a half-mined lattice in a frame of flags with one gap.

    Every hidden cell but the gap touches two or four clues, so the sum of the clues modulo 2
    settles the gap. The `inconsistent` board has no gap, and one clue that is 1 too high or low.
    """
    flags, clues = border_of(framed(side, least=5)), lattice_clues(side)
    gaps = list(gap_places(side))
    if not inconsistent:
        flags[gaps[chance.below(len(gaps))]] = False
    layout = flags | (chance.mask((side, side), 0.5) & ~clues)
    cells = np.where(flags, FLAG, view(layout, clues))
    if not inconsistent:
        return Puzzle(State(cells, int(layout.sum())), consistent=True)
    places = cells_of(clues)
    wrong = places[chance.below(len(places))]
    # Towards the middle of its range, so that the clue is not wrong on its own.
    mostly_mined = count_around(layout & ~flags)[wrong] > count_around(~layout)[wrong]
    cells[wrong] = int(cells[wrong]) + (-1 if mostly_mined else 1)
    return Puzzle(State(cells, int(layout.sum())), consistent=False)
