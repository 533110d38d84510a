"""List the layouts of a few cells, in an order that no solver influences."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_, or_
from typing import NamedTuple

from ambiguity.board.cells import Cell
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import Constraint

Bits = int
"""A set of cells, with one bit for each."""


def singles(cells: Bits) -> Iterator[Bits]:
    """Yield each of `cells` as a set of its own."""
    while cells:
        lowest = cells & -cells
        yield lowest
        cells -= lowest


@lru_cache(maxsize=100_000)
def choices(cells: Bits, count: int) -> tuple[Bits, ...]:
    """Return the ways to choose `count` of `cells`."""
    if count < 0:
        return ()
    return tuple(map(sum, combinations(singles(cells), count)))


def extended(layouts: Iterable[Bits], spanned: Bits, touched: Bits, mines: int) -> list[Bits]:
    """Extend layouts of the `spanned` cells in each way that puts `mines` on those `touched`."""
    new = touched & ~spanned
    return [
        layout | chosen
        for layout in layouts
        for chosen in choices(new, mines - (layout & touched).bit_count())
    ]


class Fitting(NamedTuple):
    """The `layouts` of the `spanned` cells under which some clues show what they do for `mines`."""

    mines: Bits
    layouts: Sequence[Bits] = (0,)
    spanned: Bits = 0

    def obeying(self, clues: Iterable[Bits]) -> "Fitting":
        """Add `clues`, each given as the hidden cells that it touches."""
        mines, layouts, spanned = self
        for touched in clues:
            layouts = extended(layouts, spanned, touched, (mines & touched).bit_count())
            spanned |= touched
        return Fitting(mines, layouts, spanned)

    def settled(self) -> Bits:
        """Return the spanned cells on which all the layouts agree."""
        return self.spanned & ~(reduce(or_, self.layouts) ^ reduce(and_, self.layouts))


def layouts_of(
    cells: Sequence[Cell], constraints: Sequence[Constraint], max_steps: int | None = None
) -> Iterator[frozenset[Cell]]:
    """Yield the mines of each layout of `cells` that obeys `constraints`, empty cells first.

    Unlike `extended`, this finds a first layout without listing the others. Raises `TooHard`
    after `max_steps` steps of backtracking.
    """
    watching: dict[Cell, list[int]] = {cell: [] for cell in cells}
    for number, constraint in enumerate(constraints):
        for cell in constraint.cells:
            watching[cell].append(number)
    # How many more empty cells, and how many more mines, each constraint can take.
    room = [[len(c.cells) - c.mines for c in constraints], [c.mines for c in constraints]]
    if any(spare < 0 for side in room for spare in side):
        return
    values: list[int] = []
    value = steps = 0
    while True:
        steps += 1
        if max_steps is not None and steps > max_steps:
            raise TooHard
        if len(values) == len(cells):
            yield frozenset(cell for cell, mined in zip(cells, values, strict=True) if mined)
            value = 2
        if value == 2:
            if not values:
                return
            value = values.pop()
            for number in watching[cells[len(values)]]:
                room[value][number] += 1
            value += 1
        elif all(room[value][number] for number in watching[cells[len(values)]]):
            for number in watching[cells[len(values)]]:
                room[value][number] -= 1
            values.append(value)
            value = 0
        else:
            value += 1
