"""Proposition 3 without SAT: play out every small layout of a box.

Single-clue rules clear nearly all. The rest are played straight from the definitions.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, neighbours


class Pass(NamedTuple):
    layouts: int  # Up to translation.
    ambiguous: list[tuple[Cell, ...]]


def _fitting(
    cells: list[Cell], clues: dict[Cell, tuple[set[Cell], int]], chosen: frozenset[Cell]
) -> Iterator[frozenset[Cell]]:
    if any(
        not 0 <= n - len(near & chosen) <= len(near.intersection(cells))
        for near, n in clues.values()
    ):
        return
    if not cells:
        yield chosen
        return
    yield from _fitting(cells[1:], clues, chosen)
    yield from _fitting(cells[1:], clues, chosen | {cells[0]})


def _is_ambiguous(mines: set[Cell], side: int) -> bool:
    hidden = {(row, column) for row, column in product(range(side), repeat=2)}
    while hidden:
        opened = {near for cell in hidden for near in neighbours(cell)} - hidden - mines
        touched = {clue: hidden.intersection(neighbours(clue)) for clue in opened}
        clues = {clue: (near, len(near & mines)) for clue, near in touched.items()}
        settled = {cell for near, n in clues.values() if n in (0, len(near)) for cell in near}
        if not settled:
            layouts = list(_fitting(sorted(hidden), clues, frozenset()))
            settled = {cell for cell in hidden if len({cell in layout for layout in layouts}) == 1}
        if not settled:
            return True
        hidden -= settled
    return False


def exhaustive_pass(side: int, max_mines: int) -> Pass:
    """Find the ambiguous layouts of a square box that have a mine in its first row and column."""
    from ambiguity.census.exhaustive_kernel import stalled_layouts

    layouts, ambiguous = 0, []
    for count, first in product(range(1, max_mines + 1), range(side)):
        for second in range(first + 1, side * side) if count > 1 else [first + 1]:
            found = np.empty((0, count), dtype=np.int64)
            tried, stalled = stalled_layouts(side, count, first, second, found)
            layouts += tried
            if stalled:
                found = np.empty((stalled, count), dtype=np.int64)
                stalled_layouts(side, count, first, second, found)
            patterns = (tuple(divmod(cell, side) for cell in cells) for cells in found.tolist())
            ambiguous += [pattern for pattern in patterns if _is_ambiguous(set(pattern), side)]
    return Pass(layouts, sorted(ambiguous))
