"""Compute what docs/theory.md says of the growth of the number of patterns: `make growth`.

That page defines caps, blocks and chains, and proves that every chain is a minimal pattern.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.symmetries import Symmetry
from ambiguity.census.minimal_part import ambiguous_subset
from ambiguity.shapes.catalogue import load_catalogue
from ambiguity.shapes.cores import core
from ambiguity.shapes.patterns import MINED, cells_drawn, transposed
from patterns.strips import generating_function

CAP_MINES = 6  # Of both caps.


class Block(NamedTuple):
    """The columns between two caps, each as text, and the rows of the caps' middle flags."""

    columns: tuple[str, ...]
    entry: int
    exit: int

    @property
    def mines(self) -> set[Cell]:
        return set(transposed(cells_drawn("\n".join(self.columns), MINED)))

    @property
    def starts_mined(self) -> bool:
        return self.columns[0][self.entry] == "*"

    @property
    def ends_mined(self) -> bool:
        return self.columns[-1][self.exit] == "*"


def _cap(row: int, column: int) -> set[Cell]:
    return {(row + step, column) for step in (-1, 0, 1)}


def _middle_of_cap(outer: str, inner: str) -> int | None:
    if outer.strip(".") == "FFF" and inner.strip(".") in ("*", "?"):
        return outer.index("F") + 1
    return None


def _has_joint(columns: Sequence[str]) -> bool:
    mines = [column.count("F") + column.count("*") for column in columns]
    inner = range(1, len(columns) - 1)
    return any(not columns[c].strip(".") and mines[c - 1] + mines[c + 1] == 1 for c in inner)


def _passes_the_test(block: Block) -> bool:
    """Say whether nothing in it is ambiguous once its right cap has moved out by a column."""
    joint = len(block.columns) + 1
    mines = {(row, column + 1) for row, column in block.mines} | _cap(block.entry, 0)
    mines |= _cap(block.exit, joint + 1) | {(block.exit - 1, joint), (block.exit + 1, joint)}
    return not core(mines) and ambiguous_subset(mines, "plane") is None


def blocks() -> Iterator[Block]:
    for shape in load_catalogue(where="plane"):
        grid = np.array([list(row) for row in shape.picture.split()])
        for columns in sorted({tuple(map("".join, s.of_grid(grid))) for s in Symmetry}):
            entry, exit = _middle_of_cap(*columns[:2]), _middle_of_cap(columns[-1], columns[-2])
            if entry is not None and exit is not None and not _has_joint(columns):
                block = Block(columns[1:-1], entry, exit)
                if _passes_the_test(block):
                    yield block


def chain_of(links: Sequence[Block]) -> set[Cell]:
    """Return the mines of a chain, in which each block starts otherwise than the last one ended."""
    mines, row, column = _cap(0, 0), 0, 0
    for block in links:
        mines |= {(r - block.entry + row, c + column + 1) for r, c in block.mines}
        row, column = row + block.exit - block.entry, column + len(block.columns) + 1
    return mines | _cap(row, column)


def chain_counts(all_blocks: Sequence[Block]) -> Iterator[Counter[bool]]:
    """Yield, for 1, 2, ... mines between the caps, how many chains end on a mine, and do not."""
    counts: list[Counter[bool]] = [Counter({True: 1, False: 1})]  # A cap takes either start.
    sizes = [len(block.mines) for block in all_blocks]
    for mines in count(1):
        counts.append(Counter())
        for block, size in zip(all_blocks, sizes, strict=True):
            if size <= mines:
                counts[mines][block.ends_mined] += counts[mines - size][not block.starts_mined]
        yield counts[mines]


def lower_bound(all_blocks: Sequence[Block], rate: Fraction) -> Fraction | None:
    """Return a c such that for each k > 6 at least c * rate^k chains have k mines, or None."""
    longest = max(len(block.mines) for block in all_blocks)
    factors, streak, before = [], 0, Counter[bool]()
    for mines, now in zip(range(1, 500), chain_counts(all_blocks), strict=False):
        factors.append(now.total() / rate ** (mines + CAP_MINES))
        grew = before and all(now[end] >= rate * before[end] for end in (False, True))
        streak, before = streak + 1 if grew else 0, now
        # Each later count is a fixed sum of so many earlier ones, so it grows by as much.
        if streak == longest:
            return min(factors)
    return None


def main() -> None:
    found = list(blocks())
    sizes = Counter(len(block.mines) for block in found)
    print(f"{len(found)} blocks, by their mines: {dict(sorted(sizes.items()))}")
    rates = [Fraction(hundredths, 100) for hundredths in range(100, 900)]
    rate = rates[bisect(rates, False, key=lambda rate: lower_bound(found, rate) is None) - 1]
    factor = lower_bound(found, rate) or 0
    print(f"Chains of k mines: at least {float(factor):.4g} * {float(rate)}^k")
    numerator, denominator = generating_function()
    print(f"Three rows high: {numerator} over {denominator}, constant terms first")
    print(f"These grow by {max(abs(np.roots(denominator))):.4f} for each mine")


if __name__ == "__main__":
    main()
