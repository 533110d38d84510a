"""Split a game into parts whose best win chances multiply, and list the layouts of each.

Whatever lists layouts here raises `TooHard` if a part has more than `limit` of them.
"""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import reduce
from itertools import chain, combinations, islice
from operator import and_
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, Codes, dilate
from ambiguity.board.components import linked_groups
from ambiguity.board.envelopes import envelope_on_board
from ambiguity.board.findings import SAFE, UNDETERMINED, reduced
from ambiguity.board.state import BLANK, HIDDEN, State, beside_clues
from ambiguity.board.symmetries import Symmetry
from ambiguity.sums.listing import Bits, choices, singles
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import Constraint, cells_in, constraints_on
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline

# Later clues or the total may yet rule out most layouts of an area, so until then it may have
# this many times the limit,
_SLACK = 20
_ALWAYS_ALLOWED = 20_000  # or this many if that is more.


class Subgame(NamedTuple):
    """Hidden cells whose best win chance is a factor of the whole game's."""

    cells: Sequence[Cell]
    layouts: Sequence[Bits]
    """Bit i of each says that cell i is mined."""
    mirrors: Mapping[int, int] = {}
    """For the index of each cell that is a mirror image of earlier ones, that of the first."""

    def mined(self) -> Array:
        """Return a row of zeros and ones for each layout."""
        length = len(self.cells) // 8 + 1
        packed = b"".join([mines.to_bytes(length, "little") for mines in self.layouts])
        rows = np.frombuffer(packed, np.uint8).reshape(-1, length)
        return np.unpackbits(rows, axis=1, count=len(self.cells), bitorder="little")


class _Area(NamedTuple):
    """Undetermined cells that nothing but the total and the game's end links to others."""

    cells: list[Cell]  # The safe cells beside them, those that touch a clue, and the far ones.
    layouts: list[Bits]  # These leave the far cells empty.
    far: int  # How many there are.


def _at_most(limit: int, layouts: Iterator[Bits]) -> list[Bits]:
    listed = list(islice(layouts, limit + 1))
    if len(listed) > limit:
        raise TooHard
    return listed


def _choices(indices: Sequence[int], count: int) -> Iterator[Bits]:
    return map(sum, combinations([1 << at for at in indices], count))


def _along_the_frontier(constraints: Sequence[Constraint]) -> Iterator[Constraint]:
    """Yield constraints next to earlier ones, so that a wrong start is soon found out."""
    touching: dict[Cell, list[Constraint]] = defaultdict(list)
    for constraint in constraints:
        for cell in constraint.cells:
            touching[cell].append(constraint)
    seen: set[Cell] = set()
    for first in constraints:
        queue = deque([first])
        while queue:
            if (constraint := queue.popleft()).clue not in seen:
                seen.add(constraint.clue)
                yield constraint
                for cell in constraint.cells:
                    queue += touching.pop(cell, [])


def _fitting(
    cells: Sequence[Cell],
    constraints: Sequence[Constraint],
    left: int | None,
    limit: int,
    deadline: Deadline,
) -> list[Bits]:
    """Return the layouts of at most `left` mines on the cells that `constraints` mention."""
    bit, layouts, spanned = {cell: 1 << at for at, cell in enumerate(cells)}, [0], 0
    for constraint in _along_the_frontier(constraints):
        deadline.check()
        touched = sum(bit[cell] for cell in constraint.cells)
        new, need = touched & ~spanned, constraint.mines
        grown = (
            mines | more
            for mines in layouts
            for more in choices(new, need - (mines & touched).bit_count())
        )
        if left is not None:
            grown = (mines for mines in grown if mines.bit_count() <= left)
        layouts = _at_most(limit, grown)
        spanned |= touched
    return layouts


def _area(rest: State, status: Codes, cells: Set[Cell], limit: int, deadline: Deadline) -> _Area:
    envelope = envelope_on_board(cells, status.shape)
    constraints = constraints_on(rest.cells, envelope)
    safe, near = sorted(cell for cell in envelope if status[cell] == SAFE), cells_in(constraints)
    far = sorted(set(cells).difference(near))
    most = max(_SLACK * limit, _ALWAYS_ALLOWED)
    layouts = _fitting(safe + near, constraints, rest.mines_left, most, deadline)
    return _Area(safe + near + far, layouts, len(far))


def _mine_counts(area: _Area) -> set[int]:
    return set(map(int.bit_count, area.layouts))


def _has_nested_layouts(area: _Area) -> bool:
    holders: dict[Bits, int] = defaultdict(int)  # Bit n says that layout n mines the cell.
    for number, mines in enumerate(area.layouts):
        for cell in singles(mines):
            holders[cell] |= 1 << number
    everyone = (1 << len(area.layouts)) - 1
    supersets = (
        reduce(and_, (holders[cell] for cell in singles(mines)), everyone) for mines in area.layouts
    )
    return any(found.bit_count() > 1 for found in supersets)


def _stands_alone(area: _Area, has_total: bool, limit: int) -> bool:
    """Say whether an area's best win chance is a factor of the whole game's.

    The total says nothing about an area of fixed count. Without a total, the game's end tells
    something only where one layout's mines lie within another's.
    """
    if area.far or len(area.layouts) > limit:
        return False
    return len(_mine_counts(area)) == 1 or not (has_total or _has_nested_layouts(area))


def _joined(areas: list[_Area], left: int | None, limit: int) -> Subgame:
    # Bit n of reach[i] says that the areas from i on, with all far cells, can hold n mines.
    reach = [(2 << sum(area.far for area in areas)) - 1]
    for area in reversed(areas):
        reach.insert(0, 0)
        for count in _mine_counts(area):
            reach[0] |= reach[1] << count

    def can_finish(mines: Bits, ahead: int) -> bool:
        return left is None or ((n := left - mines.bit_count()) >= 0 and bool(ahead >> n & 1))

    cells: list[Cell] = []
    far: list[int] = []
    partial = [0]
    for area, ahead in zip(areas, reach[1:], strict=True):
        own = [mines << len(cells) for mines in area.layouts]
        pairs = (mines | more for mines in partial for more in own)
        partial = _at_most(limit, (mines for mines in pairs if can_finish(mines, ahead)))
        cells += area.cells
        far += range(len(cells) - area.far, len(cells))

    def completed(mines: Bits) -> Iterator[Bits]:
        for count in range(len(far) + 1) if left is None else [left - mines.bit_count()]:
            yield from map(mines.__or__, _choices(far, count))

    return Subgame(cells, _at_most(limit, chain.from_iterable(map(completed, partial))))


def _untouched_board(state: State, limit: int) -> Subgame | None:
    """Return a board with nothing open as one part, if it has few enough layouts.

    Mirror images of a first click are searched only once, so each symmetry earns `limit` layouts.
    """
    size, count = state.cells.shape, state.cells.size
    if state.total is None or count > limit or (state.cells != HIDDEN).any():
        return None
    symmetries = [each for each in Symmetry if not each.swaps or size[0] == size[1]]
    if not 1 < math.comb(count, state.total) <= limit * len(symmetries):
        return None
    indices = np.arange(count).reshape(size)
    firsts = np.min([symmetry.of_grid(indices) for symmetry in symmetries], axis=0).ravel().tolist()
    mirrors = {at: first for at, first in enumerate(firsts) if first < at}
    return Subgame(list(np.ndindex(size)), list(_choices(range(count), state.total)), mirrors)


def independent_parts(state: State, status: Codes, limit: int, deadline: Deadline) -> list[Subgame]:
    """Return the parts of a consistent state whose cells have the given `status`."""
    if whole := _untouched_board(state, limit):
        return [whole]
    rest = reduced(state, status)
    undetermined, left = status == UNDETERMINED, rest.mines_left
    links = ((rest.cells < BLANK) | (status == SAFE)) & dilate(undetermined)
    # Each far cell that varies brings at least one more layout.
    if (undetermined & ~beside_clues(rest.cells)).sum() > limit:
        raise TooHard
    parts, together = [], []
    for cells in linked_groups(undetermined, links):
        deadline.check()
        area = _area(rest, status, cells, limit, deadline)
        if _stands_alone(area, left is not None, limit):
            left = None if left is None else left - area.layouts[0].bit_count()
            parts.append(Subgame(area.cells, area.layouts))
        else:
            together.append(area)
    if together:
        parts.append(_joined(together, left, limit))
    return parts
