"""The fewest clues that settle a cell, where a few suffice.

Take a layout that fits, and give the cell its other value. Then change further cells until the
clues chosen so far hold again. If that is impossible, those clues settle the cell. Otherwise the
result breaks other clues, and any set that settles the cell must hold one of those. So the search
branches on them, and misses no set.
"""

from collections import defaultdict
from collections.abc import Sequence

from ambiguity.board.cells import Cell
from ambiguity.reasons.position import Need, Position
from ambiguity.support.arrays import Mask

MOST_CLUES = 4

_Kind = tuple[tuple[bool, ...], bool]
"""Which needs a cell is in, and whether it is mined. Cells of one kind are interchangeable."""


def _changes(excess: list[int], spare: dict[_Kind, list[Cell]]) -> list[Cell] | None:
    """Return spare cells whose other values cancel each need's excess of mines, if any do."""
    at = next((at for at, mines in enumerate(excess) if mines), None)
    if at is None:
        return []
    spare, mined = dict(spare), excess[at] > 0
    for within, value in [kind for kind in spare if kind[0][at] and kind[1] == mined]:
        if cells := spare.pop((within, value)):
            # Moving a mine between interchangeable cells would change nothing.
            rest = spare | {(within, value): cells[1:], (within, not value): []}
            change = -1 if mined else 1
            after = [mines + change * inside for mines, inside in zip(excess, within, strict=True)]
            if (others := _changes(after, rest)) is not None:
                return [cells[0], *others]
    return None


def _flips(needs: Sequence[Need], cell: Cell, layout: Mask) -> list[Cell] | None:
    """Return `cell` and others that can all take their other value while `needs` hold."""
    spare = defaultdict(list)
    for other in sorted({other for need in needs for other in need.cells} - {cell}):
        spare[tuple(other in need.cells for need in needs), layout.item(other)].append(other)
    change = -1 if layout.item(cell) else 1
    others = _changes([change * (cell in need.cells) for need in needs], spare)
    return None if others is None else [cell, *others]


def clues_settling(
    cell: Cell, most: int, position: Position, layout: Mask, given: Sequence[Need] = ()
) -> list[Cell] | None:
    """Return the fewest clues that settle `cell` with the `given` needs, if `most` suffice."""
    sets: list[frozenset[Cell]] = [frozenset()]
    for _ in range(most + 1):
        larger: dict[frozenset[Cell], None] = {}
        for clues in sets:
            flips = _flips([*map(position.need_of, sorted(clues)), *given], cell, layout)
            if flips is None:
                return sorted(clues)
            excess: dict[Cell, int] = defaultdict(int)
            for flip in flips if len(clues) < most else ():
                for clue in position.clues_beside(flip):
                    excess[clue] += -1 if layout.item(flip) else 1
            larger |= {clues | {clue}: None for clue in excess if excess[clue]}
        sets = list(larger)
    return None
