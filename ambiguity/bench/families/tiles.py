"""The tiles from which a formula's state is built.

A tile has a hidden cell, its port, on each side, and shares it with the tile on that side. No clue
lies on a side, so tiles meet only at their ports. For each value of the top and left ports, the
tile has exactly one layout. In it the bottom port is the opposite of the top one.

In the pictures, `?` is hidden, and a digit is a clue that needs that many mines among the hidden
cells. The gates were found by a search with a SAT solver.
"""

from enum import Enum
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, neighbours
from ambiguity.support.arrays import Array

# The distances between tiles. A picture has one more row and column, which it shares.
HEIGHT, WIDTH = 5, 4
TOP, BOTTOM, LEFT, RIGHT = (0, 2), (HEIGHT, 2), (2, 0), (2, WIDTH)

# In a plan, a clue is the mines that it needs. Where two plans overlap, the higher code holds.
FILLER, CELL = -1, 9


class Gate(Enum):
    """What the right port is, where a mine is true."""

    # left. There is no wire down, and no clue sees a port that the tile above or below may have.
    WIRE = """
        .....
        .....
        ?1?1?
        .....
        .....
        .....
    """
    # not left. One inner cell is a mine, and says which values the top and left ports have.
    CROSS = """
        ..?..
        .?1?.
        ?111?
        .?.?.
        ..1..
        ..?..
    """
    # not (left or top)
    OR = """
        ..?..
        .?11.
        ?11??
        ..??.
        ..11.
        ..?..
    """
    # not (left or not top)
    OR_NOT = """
        ..?..
        ..1..
        ?.???
        .111.
        .?1?.
        ..?..
    """


class Tile(NamedTuple):
    gate: Gate
    empty_ports: tuple[Cell, ...] = ()
    """Only the layouts with no mine on these ports are kept."""
    swapped: bool = False
    """Whether mines and empty cells then change places."""


def _cells(gate: Gate) -> tuple[list[Cell], dict[Cell, int]]:
    """Return a gate's hidden cells, and the mines that each of its clues needs."""
    symbols = {
        (row, column): symbol
        for row, line in enumerate(gate.value.split())
        for column, symbol in enumerate(line)
    }
    hidden = [cell for cell, symbol in symbols.items() if symbol == "?"]
    return hidden, {cell: int(symbol) for cell, symbol in symbols.items() if symbol.isdigit()}


@cache
def plan_of(tile: Tile) -> Array:
    """Return the tile's cells as FILLER, CELL, or the mines that a clue needs."""
    hidden, clues = _cells(tile.gate)
    layouts = []
    for values in product((False, True), repeat=len(hidden)):
        mines = {cell for cell, mined in zip(hidden, values, strict=True) if mined}
        fits = all(len(mines.intersection(neighbours(c))) == n for c, n in clues.items())
        if fits and mines.isdisjoint(tile.empty_ports):
            layouts.append(set(hidden) - mines if tile.swapped else mines)
    # Leaving out a cell that has one value in all these layouts fixes it at that value.
    kept = set.union(*layouts) - set.intersection(*layouts)
    if TOP in hidden:
        kept |= {TOP, BOTTOM}  # A clause of one literal settles these, and others must see that.
    plan = np.full((HEIGHT + 1, WIDTH + 1), FILLER, dtype=np.int8)
    for cell in kept:
        plan[cell] = CELL
    for clue in clues:
        if touched := kept.intersection(neighbours(clue)):
            plan[clue] = len(touched & layouts[0])
    return plan
