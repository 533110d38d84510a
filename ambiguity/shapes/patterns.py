"""Patterns in their three settings: walls, symmetries and names."""

import hashlib
from collections.abc import Iterable, Set
from functools import lru_cache
from itertools import chain
from typing import Literal, get_args

from ambiguity.board.cells import Cell, moved, neighbours, valid_cell
from ambiguity.board.symmetries import Symmetry
from ambiguity.support.arguments import list_of
from ambiguity.support.errors import InputError, one_of

Pattern = tuple[Cell, ...]
"""Mines in reading order."""

WALLS = {"plane": (False, False), "edge": (True, False), "corner": (True, True)}
"""For each setting: is there a wall above row 0, and one left of column 0?"""

Setting = Literal["plane", "edge", "corner"]
SETTINGS: tuple[Setting, ...] = get_args(Setting)

SYMMETRIES = {
    "plane": tuple(Symmetry),
    "edge": (Symmetry.IDENTITY, Symmetry.MIRROR_LEFT_RIGHT),
    "corner": (Symmetry.IDENTITY, Symmetry.TRANSPOSE),
}
"""For each setting, the symmetries that leave its walls in place."""

# The groups of a square's symmetries, up to turning the square. C is for turns alone, and D for
# mirrors too, which lie along the grid's lines unless they are diagonal.
SymmetryGroup = Literal["C1", "C2", "C4", "D1", "D1-diagonal", "D2", "D2-diagonal", "D4"]
SYMMETRY_GROUPS: tuple[SymmetryGroup, ...] = get_args(SymmetryGroup)
_STRAIGHT_MIRRORS = {Symmetry.MIRROR_LEFT_RIGHT, Symmetry.MIRROR_TOP_BOTTOM}
_DIAGONAL_MIRRORS = {Symmetry.TRANSPOSE, Symmetry.ANTITRANSPOSE}


def valid_mines(mines: Iterable[Cell], where: Setting) -> frozenset[Cell]:
    """Return `mines` as a set, refusing any that lies behind a wall."""
    one_of(where, "the setting", SETTINGS)
    given = list_of(mines, "the mines", "(row, column) pairs")
    cells = frozenset(valid_cell(mine, "a mine") for mine in given)
    for mine in cells:
        if not within_walls(mine, where):
            raise InputError(f"the mine at {mine} lies behind a wall of the {where} setting")
    return cells


def within_walls(cell: Cell, where: Setting) -> bool:
    top, left = WALLS[where]
    return not (top and cell[0] < 0) and not (left and cell[1] < 0)


def envelope_of(hidden: Iterable[Cell], where: Setting) -> frozenset[Cell]:
    """Return the hidden cells and their neighbours."""
    around = {near for cell in hidden for near in (cell, *neighbours(cell))}
    return frozenset(cell for cell in around if within_walls(cell, where))


def normalised(mines: Iterable[Cell], where: Setting) -> Pattern:
    """Slide `mines` to the first row and column, as far as walls allow sliding."""
    cells = sorted(mines)
    top, left = WALLS[where]
    down = 0 if top else -cells[0][0]
    right = 0 if left else -min(column for _, column in cells)
    return tuple(moved(cells, down, right))


def transposed(mines: Iterable[Cell]) -> Pattern:
    return tuple(sorted(Symmetry.TRANSPOSE.of(mines)))


def orientations(mines: Iterable[Cell], where: Setting) -> list[Pattern]:
    """Return the distinct patterns of a shape, sorted. The first is its canonical form.

    >>> orientations([(0, 0), (1, 1)], "edge")
    [((0, 0), (1, 1)), ((0, 1), (1, 0))]
    """
    cells = list(mines)
    return sorted({normalised(symmetry.of(cells), where) for symmetry in SYMMETRIES[where]})


def group_name(group: Set[Symmetry]) -> str:
    """Name a group of symmetries.

    >>> group_name({Symmetry.IDENTITY, Symmetry.TRANSPOSE})
    'D1-diagonal'
    """
    if group & _STRAIGHT_MIRRORS:
        return f"D{len(group) // 2}"
    if group & _DIAGONAL_MIRRORS:
        return f"D{len(group) // 2}-diagonal"
    return f"C{len(group)}"


def name_of(canonical: Pattern, where: Setting) -> str:
    """Return the name that a shape keeps for good: setting, mine count and a hash of its form."""
    form = " ".join(f"{row},{column}" for row, column in canonical)
    return f"{where}-{len(canonical)}-{hashlib.sha256(form.encode()).hexdigest()[:10]}"


OPEN, FLAGGED, HIDDEN_EMPTY, HIDDEN_MINE = ".", "F", "?", "*"
MINED = FLAGGED + HIDDEN_MINE
UNOPENED = HIDDEN_EMPTY + HIDDEN_MINE
KEY = "F flag, * hidden mine, ? hidden empty cell, . open"


def is_picture(text: object) -> bool:
    if not isinstance(text, str) or text.strip(f"{OPEN}{MINED}{HIDDEN_EMPTY}\n"):
        return False
    return FLAGGED in text or HIDDEN_MINE in text


def picture_of(mines: Set[Cell], hidden: Set[Cell]) -> str:
    """Draw a pattern of which `hidden` is left.

    >>> print(picture_of({(0, 0), (0, 3)}, {(0, 0), (0, 1)}))
    *?.F
    """

    def symbol(cell: Cell) -> str:
        if cell in hidden:
            return HIDDEN_MINE if cell in mines else HIDDEN_EMPTY
        return FLAGGED if cell in mines else OPEN

    rows, columns = (range(max(lines) + 1) for lines in zip(*mines, strict=True))
    return "\n".join("".join(symbol((row, column)) for column in columns) for row in rows)


# Rows recur from shape to shape, so this also lets all shapes share their cells in memory.
@lru_cache(maxsize=100_000)
def _cells_in_row(row: int, line: str, symbols: str) -> tuple[Cell, ...]:
    return tuple((row, column) for column, symbol in enumerate(line) if symbol in symbols)


def cells_drawn(picture: str, symbols: str) -> tuple[Cell, ...]:
    """Return the cells that show one of `symbols`, in reading order."""
    rows = enumerate(picture.split("\n"))
    return tuple(chain(*[_cells_in_row(row, line, symbols) for row, line in rows]))


# What the paper claims, for naming results and comparing with them. No search reads this.
P1: Pattern = ((0, 0), (0, 3), (1, 1), (2, 2), (3, 0), (3, 3))
P2: Pattern = ((0, 0), (0, 3), (1, 2), (2, 1), (3, 0), (3, 3))
PAPER_PATTERNS = {"P1": P1, "P2": P2}

S_MIN = name_of(P1, "plane")
ALIASES = ("S_min", "P1", "P2")

RING_OF_EIGHT: Pattern = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2))
