"""Minesweeper straight from the definitions, on sets of (row, column) cells."""

from collections.abc import Iterable, Set
from itertools import combinations, product
from typing import Any, NamedTuple

Cell = tuple[int, int]
Figure = tuple[tuple[Any, ...], ...]
"""Cells in reading order, each perhaps followed by what it shows."""


class Walls(NamedTuple):
    top: bool  # Above row 0.
    left: bool  # Left of column 0.


WALLS = {"plane": Walls(False, False), "edge": Walls(True, False), "corner": Walls(True, True)}


def around(cell: Cell) -> set[Cell]:
    row, column = cell
    return set(product((row - 1, row, row + 1), (column - 1, column, column + 1))) - {cell}


def envelope(hidden: Set[Cell], walls: Walls) -> set[Cell]:
    return {
        (row, column)
        for row, column in set(hidden).union(*map(around, hidden))
        if (row >= 0 or not walls.top) and (column >= 0 or not walls.left)
    }


def subsets(cells: Set[Cell], size: int) -> list[frozenset[Cell]]:
    return [frozenset(chosen) for chosen in combinations(cells, size)] if size >= 0 else []


def fitting(
    mines: Set[Cell], hidden: Set[Cell], clues: Iterable[Cell]
) -> tuple[list[frozenset[Cell]], set[Cell]]:
    """Return the ways to mine the hidden cells beside `clues` so that each shows what it does for
    `mines`, and the other hidden cells, which are free.
    """
    layouts: list[frozenset[Cell]] = [frozenset()]
    free = set(hidden)
    for clue in sorted(clues):
        touched = around(clue) & hidden
        shown = len(touched & mines)
        layouts = [
            layout | more
            for layout in layouts
            for more in subsets(touched & free, shown - len(touched & layout))
        ]
        free -= touched
    return layouts, free


def settled(mines: Set[Cell], hidden: Set[Cell], clues: Iterable[Cell]) -> set[Cell]:
    """Return the hidden cells on which all fitting layouts agree."""
    layouts, free = fitting(mines, hidden, clues)
    return {cell for cell in hidden - free if len({cell in layout for layout in layouts}) == 1}


def slid(figure: Iterable[tuple[Any, ...]], walls: Walls) -> Figure:
    """Move a figure up to row 0 and left to column 0, unless a wall holds it."""
    cells = sorted(figure)
    top = 0 if walls.top else min(row for row, *_ in cells)
    left = 0 if walls.left else min(column for _, column, *_ in cells)
    return tuple((row - top, column - left, *rest) for row, column, *rest in cells)


def transposed(figure: Iterable[tuple[Any, ...]]) -> Figure:
    return tuple(sorted((column, row, *rest) for row, column, *rest in figure))


def orientations(figure: Iterable[tuple[Any, ...]], walls: Walls) -> set[Figure]:
    """Return the images of a figure under the turns and mirrors that keep the walls in place."""
    images = [tuple(figure)]
    if walls.top == walls.left:
        images += [transposed(image) for image in images]
    if not walls.top:
        images += [tuple((-r, c, *rest) for r, c, *rest in image) for image in images]
    if not walls.left:
        images += [tuple((r, -c, *rest) for r, c, *rest in image) for image in images]
    return {slid(image, walls) for image in images}


class PlainPosition(NamedTuple):
    """A layout of which all but the `hidden` cells are open or flagged."""

    mines: frozenset[Cell]
    hidden: frozenset[Cell]
    walls: Walls

    def clues(self) -> set[Cell]:
        return envelope(self.hidden, self.walls) - self.hidden - self.mines

    def is_ambiguous(self) -> bool:
        return bool(self.hidden) and not settled(self.mines, self.hidden, self.clues())

    def is_one_region(self) -> bool:
        clues, unreached = self.clues(), set(self.hidden)
        reached = [unreached.pop()]
        for cell in reached:
            linked = around(cell).union(*map(around, around(cell) & clues))
            reached += linked & unreached
            unreached -= linked
        return not unreached

    def state(self) -> Figure:
        """Return what a player sees of the envelope, up to translation."""
        flags = (envelope(self.hidden, self.walls) & self.mines) - self.hidden
        shown = [(*cell, "H") for cell in self.hidden] + [(*cell, "F") for cell in flags]
        for clue in self.clues():
            shown.append((*clue, str(len(around(clue) & self.hidden & self.mines))))
        return slid(shown, self.walls)

    def layouts(self, most: int) -> list[frozenset[Cell]]:
        """Return the fitting layouts of at most `most` mines, flags included."""
        flags = self.mines - self.hidden
        layouts, free = fitting(self.mines, self.hidden, self.clues())
        return [
            flags | layout | more
            for layout in layouts
            for size in range(most - len(flags | layout) + 1)
            for more in subsets(free, size)
        ]
