"""The layouts that fit a pattern's state, found quickly enough to ask of every shape.

Only the cells that a clue touches are listed. The others are free, and there may be dozens.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import reduce
from operator import or_

from ambiguity.board.cells import Cell, neighbours
from ambiguity.shapes.patterns import Setting, within_walls
from ambiguity.sums.listing import Bits, extended


class CoreLayouts:
    """The layouts of `hidden` that give the same clues as `mines`, when all else is known."""

    def __init__(self, mines: Set[Cell], hidden: Set[Cell], where: Setting) -> None:
        self._bit = {cell: 2**place for place, cell in enumerate(sorted(hidden))}
        self._own = sum(self._bit[cell] for cell in hidden & mines)
        self._touched: dict[Cell, Bits] = defaultdict(int)
        for cell, bit in self._bit.items():
            for near in neighbours(cell):
                self._touched[near] |= bit
        clues = (c for c in self._touched.keys() - hidden - mines if within_walls(c, where))
        self._layouts, self._free = self._extended(
            [0], sum(self._bit.values()), {self._touched[clue] for clue in clues}
        )

    def _extended(
        self, layouts: list[Bits], free: Bits, clues: Iterable[Bits]
    ) -> tuple[list[Bits], Bits]:
        """Return the extensions of `layouts` that obey further `clues`, and the cells still free.

        A clue is the cells that it touches. It shows their number of mines in the pattern.
        """
        for touched in sorted(clues):
            layouts = extended(layouts, ~free, touched, (self._own & touched).bit_count())
            free &= ~touched
        return layouts, free

    def count(self) -> int:
        return len(self._layouts) * int(2 ** self._free.bit_count())

    def survive_total(self) -> bool:
        """Say whether perfect play that knows the number of mines still leaves a core."""
        total, layouts, free = self._own.bit_count(), self._layouts, self._free
        unopened = dict(self._bit)
        while True:
            room = free.bit_count()
            layouts = [layout for layout in layouts if 0 <= total - layout.bit_count() <= room]
            free_mines = {total - layout.bit_count() for layout in layouts}
            if len(layouts) == 1 and free_mines <= {0, room}:
                return False
            sometimes_mined = reduce(or_, layouts, free if any(free_mines) else 0)
            safe = [cell for cell, bit in unopened.items() if not bit & sometimes_mined]
            if not safe:
                return True
            # An opened cell tells that it is empty, and how many mines it touches.
            clues = [unopened.pop(cell) for cell in safe] + [self._touched[cell] for cell in safe]
            layouts, free = self._extended(layouts, free, clues)
