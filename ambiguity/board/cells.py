"""Cells, their neighbourhoods, and sets of cells."""

import operator
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import product, repeat
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ambiguity.support.arrays import Array, Mask, Size
from ambiguity.support.errors import InputError

Cell = tuple[int, int]
Box = tuple[slice, slice]
Codes = NDArray[np.uint8]
T = TypeVar("T")

STEPS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
_SMALL_BOARD = 1000


def neighbours(cell: Cell, size: Size | None = None) -> list[Cell]:
    """Return the cells that touch `cell`, on a board of `size` or in the plane.

    >>> neighbours((0, 0), (2, 5))
    [(0, 1), (1, 0), (1, 1)]
    """
    row, column = cell
    around = [(row + down, column + right) for down, right in STEPS]
    if size is None or (0 < row < size[0] - 1 and 0 < column < size[1] - 1):
        return around
    return [(r, c) for r, c in around if 0 <= r < size[0] and 0 <= c < size[1]]


def count_around(mask: Mask) -> Codes:
    """Return, for each cell, how many of its neighbours are set."""
    ones = mask.view(np.uint8)
    across = ones.copy()
    across[:, 1:] += ones[:, :-1]
    across[:, :-1] += ones[:, 1:]
    counts = across - ones
    counts[1:] += across[:-1]
    counts[:-1] += across[1:]
    return counts


def dilate(mask: Mask) -> Mask:
    """Return the set cells and their neighbours."""
    grown: Mask = mask | (count_around(mask) > 0)
    return grown


def touching_groups(mask: Mask) -> tuple[Array, int]:
    """Number each group of set cells that touch, from 1. Also return how many there are."""
    from scipy import ndimage  # Checking a state must start quickly.

    numbers, groups = ndimage.label(mask, np.ones((3, 3)))
    return numbers, groups


def boxed_groups(mask: Mask) -> tuple[Array, list[Box]]:
    """Return the numbers of `touching_groups` and each group's box, which takes as long again."""
    from scipy import ndimage

    numbers, _ = touching_groups(mask)
    return numbers, ndimage.find_objects(numbers)


def cells_of(mask: Mask) -> list[Cell]:
    """Return the set cells in reading order."""
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def first_cell(mask: Mask) -> Cell:
    """Return the first set cell in reading order. There must be one."""
    row, column = divmod(int(mask.argmax()), mask.shape[1])
    return row, column


def index_of(cells: Iterable[Cell]) -> tuple[Array, Array]:
    """Return the index that picks `cells` out of an array."""
    if isinstance(cells, CellSet):
        rows, columns = np.nonzero(cells.mask)
        return rows, columns
    pairs = np.array(list(cells), dtype=np.intp).reshape(-1, 2)
    return pairs[:, 0], pairs[:, 1]


def mask_of(cells: Iterable[Cell], size: Size) -> Mask:
    mask = np.zeros(size, dtype=np.bool_)
    mask[index_of(cells)] = True
    return mask


def box_around(cells: Iterable[Cell], margin: int, size: Size) -> Box:
    """Return the bounding box of `cells`, widened by `margin` within the board."""
    rows, columns = zip(*cells, strict=True)
    return (
        slice(max(min(rows) - margin, 0), min(max(rows) + margin + 1, size[0])),
        slice(max(min(columns) - margin, 0), min(max(columns) + margin + 1, size[1])),
    )


def moved(cells: Iterable[Cell], down: int, right: int) -> list[Cell]:
    return [(row + down, column + right) for row, column in cells]


def distance(one: Cell, other: Cell) -> int:
    """Return the square of the straight distance."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def cell_text(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def valid_cell(cell: Any, name: str, size: Size | None = None) -> Cell:
    """Return `cell` as two ints, or say why it is no cell of a board of `size`."""
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a (row, column) pair, not {cell!r}") from None
    if size is not None and not (0 <= row < size[0] and 0 <= column < size[1]):
        raise InputError(
            f"{name} {cell_text((row, column))} is off the board: "
            f"rows run from 0 to {size[0] - 1} and columns from 0 to {size[1] - 1}"
        )
    return row, column


@lru_cache(maxsize=8)
def _every_cell(size: Size) -> Array:
    return np.fromiter(product(*map(range, size)), object).reshape(size)


class CellSet(Set[Cell]):
    """An immutable set of cells with a mask behind it. It iterates in reading order."""

    def __init__(self, mask: Mask) -> None:
        mask.setflags(write=False)
        self.mask = mask

    def __contains__(self, cell: object) -> bool:
        try:
            return bool(self.mask[valid_cell(cell, "cell", self.mask.shape)])
        except InputError:
            return False

    def __iter__(self) -> Iterator[Cell]:
        if self.mask.size <= _SMALL_BOARD:  # Picking ready pairs is quicker than making them.
            cells: list[Cell] = _every_cell(self.mask.shape)[self.mask].tolist()
            return iter(cells)
        indices = self.mask.ravel().nonzero()[0]
        # A huge set is often asked only for its first few cells.
        listed = indices.tolist() if len(indices) < 10_000 else map(int, indices)
        return map(divmod, listed, repeat(self.mask.shape[1]))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __bool__(self) -> bool:
        return bool(self.mask.any())

    def __hash__(self) -> int:
        return self._hash()

    def __repr__(self) -> str:
        if len(self) > 100:
            return f"<{len(self)} cells>"
        return "{" + ", ".join(map(str, self)) + "}" if self else "set()"

    @classmethod
    def _from_iterable(cls, cells: Iterable[T]) -> frozenset[T]:
        return frozenset(cells)
