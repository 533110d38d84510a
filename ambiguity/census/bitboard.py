"""Sets of cells as bits of an integer, which makes the search's small states quick to decide."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from ambiguity.board.cells import Cell
from ambiguity.shapes.patterns import WALLS, Setting
from ambiguity.sums.listing import Bits, Fitting, choices, singles
from ambiguity.support.arrays import Size


class Bitboard:
    """The cells of a box that holds an envelope."""

    def __init__(self, size: Size) -> None:
        self.size = height, width = size
        # Bits run down the columns: most boxes are wide, and `Fitting` keeps fewer partial layouts
        # if it sweeps along the longer side.
        # A spare bit below each column keeps a step up or down from wrapping round.
        self._stride = height + 1
        self._bit = {
            (row, column): 1 << (column * self._stride + row)
            for row, column in product(range(height), range(width))
        }
        self._cell = {bit: cell for cell, bit in self._bit.items()}
        self._whole = sum(self._cell)
        self._around = {bit: self.grown(bit) for bit in self._cell}

    def bits(self, cells: Iterable[Cell]) -> Bits:
        return sum(map(self._bit.__getitem__, cells))

    def cells(self, bits: Bits) -> list[Cell]:
        return [self._cell[bit] for bit in singles(bits)]

    def grown(self, cells: Bits) -> Bits:
        """Return `cells` and their neighbours."""
        columns = cells | cells << 1 | cells >> 1
        return (columns | columns << self._stride | columns >> self._stride) & self._whole

    def clues(self, mines: Bits, hidden: Bits) -> dict[Cell, Bits]:
        """Return the hidden cells that each clue touches, when all else is open or flagged."""
        clues = self.grown(hidden) & ~(hidden | mines)
        return {self._cell[clue]: self._around[clue] & hidden for clue in singles(clues)}

    def fitting(self, mines: Bits, hidden: Bits) -> Fitting:
        return Fitting(mines).obeying(dict.fromkeys(self.clues(mines, hidden).values()))

    def layouts(self, mines: Bits, hidden: Bits, most: int) -> Iterator[Bits]:
        """Yield the fitting layouts of at most `most` mines, flags included."""
        flags = mines & ~hidden
        _, layouts, spanned = self.fitting(mines, hidden)
        for layout in layouts:
            for spare in range(most - (flags | layout).bit_count() + 1):
                yield from (flags | layout | more for more in choices(hidden & ~spanned, spare))

    def is_one_region(self, mines: Bits, hidden: Bits) -> bool:
        region, linked = 0, next(singles(hidden))
        while linked != region:
            region = linked
            near = self.grown(region)
            linked = hidden & (near | self.grown(near & ~(hidden | mines)))
        return region == hidden

    def core(self, mines: Bits, where: Setting) -> Bits:
        """Return what perfect play leaves hidden of a pattern that the box holds."""
        rows, columns = hidable_lines(where, self.size)
        hidden = self.bits(product(rows, columns))
        while True:
            # Clues that settle their cells alone do nearly all the work, and all at once.
            mixed = self.grown(hidden & mines) & self.grown(hidden & ~mines)
            known = hidden & self.grown(self._whole & ~(hidden | mines | mixed))
            known = known or self.fitting(mines, hidden).settled()
            if not known:
                return hidden
            hidden -= known


bitboard = lru_cache(maxsize=256)(Bitboard)


def hidable_lines(where: Setting, size: Size) -> list[range]:
    """Return the rows and columns of a box that keep clear of its border, except along a wall."""
    return [
        range(0 if wall else 1, lines - 1) for wall, lines in zip(WALLS[where], size, strict=True)
    ]
