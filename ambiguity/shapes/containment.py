"""Find known shapes among a set of mines.

`contained_shapes` tries each picture of the catalogue row by row and builds no index, so its first
answer is quick. The search asks very often, and so builds a `Finder`, which is a trie.
"""

from collections.abc import Iterable, Iterator, Set
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.symmetries import Symmetry
from ambiguity.shapes.catalogue import mine_limit, pictures_with
from ambiguity.shapes.patterns import (
    FLAGGED,
    HIDDEN_MINE,
    SETTINGS,
    SYMMETRIES,
    WALLS,
    Pattern,
    Setting,
    orientations,
    transposed,
)
from ambiguity.shapes.shape import Shape, form_of

Places = int
"""Where a picture's first mine could lie, as a bit set: one bit for each mine in each view."""


def _as_places(chosen: list[bool]) -> Places:
    return int.from_bytes(np.packbits(chosen).tobytes())


class _Views:
    """The rotations and reflections of `mines`, in `where`, to match with shapes of `setting`."""

    def __init__(self, mines: Set[Cell], where: Setting, setting: Setting) -> None:
        turns = list(SYMMETRIES[setting])
        if (setting, where) == ("edge", "corner"):
            turns += [Symmetry.TRANSPOSE, Symmetry.TURN_CLOCKWISE]  # The left wall to the top.
        views = [frozenset(turn.of(mines)) for turn in turns]
        self._places = [(view, row, column) for view in views for row, column in view]
        self._walls = WALLS[setting]
        # Many pictures ask the same questions.
        self._beside_walls = cache(self._find_beside_walls)
        self._with_mine = cache(self._find_with_mine)
        self._with_row = cache(self._find_with_row)

    def _find_beside_walls(self, top: int, left: int) -> Places:
        """Return the places that lie as far from each wall as the cell (top, left)."""
        top_wall, left_wall = self._walls
        return _as_places(
            [
                (row == top or not top_wall) and (column == left or not left_wall)
                for _, row, column in self._places
            ]
        )

    def _find_with_mine(self, down: int, right: int) -> Places:
        """Return the places that have a mine at this offset."""
        return _as_places([(r + down, c + right) in view for view, r, c in self._places])

    def _find_with_row(self, down: int, left: int, line: str) -> Places:
        """Return the places that have the mines of `line`, which starts `left` columns before."""
        places = self._with_mine(0, 0)
        for column, symbol in enumerate(line):
            if symbol == FLAGGED:
                places &= self._with_mine(down, column - left)
        return places

    def contain(self, picture: str) -> bool:
        picture = picture.replace(HIDDEN_MINE, FLAGGED)
        lines = picture.split("\n")
        top, left = divmod(picture.index(FLAGGED), len(lines[0]) + 1)
        places = self._beside_walls(top, left)
        for down, line in enumerate(lines, start=-top):
            places &= self._with_row(down, left, line)
            if not places:
                return False
        return True


def contained_shapes(mines: Set[Cell], where: Setting) -> Iterator[Shape]:
    """Yield each catalogue shape that a subset of `mines` forms, fewest mines first."""
    settings = SETTINGS[: SETTINGS.index(where) + 1]
    views = {setting: _Views(mines, where, setting) for setting in settings}
    for count in range(1, min(len(mines), max(map(mine_limit, settings))) + 1):
        found = [
            Shape(setting, picture)
            for setting in settings
            for picture in pictures_with(setting, count)
            if views[setting].contain(picture)
        ]
        yield from sorted(found, key=form_of)


Form = tuple[Setting, Pattern]
"""A setting, and a shape's canonical form in it."""


class _End(NamedTuple):
    """A shape, with the row and column that walls demand of its first mine."""

    form: Form
    row: int | None
    column: int | None


_Node = dict[int | None, Any]
"""Maps the next mine's offset from the first to a child node, and None to the shapes that end here.

Plain dictionaries keep a trie of half a million patterns small and quick.
"""


_ROWS = 1 << 10  # More than any box of the search has.


def _numbered(cells: Iterable[Cell]) -> list[int]:
    """Number cells down one column after another, in order. The search's boxes are wide, and a
    walk along the longer side leaves a wrong path soonest.
    """
    return sorted([column * _ROWS + row for row, column in cells])


class Finder:
    """A trie of every way in which `forms` can lie in the setting `where`."""

    def __init__(self, forms: Iterable[Form], where: Setting) -> None:
        self._root: _Node = {}
        self._fewest = _ROWS  # Mines of any shape.
        for form in forms:
            setting, canonical = form
            if SETTINGS.index(setting) > SETTINGS.index(where):
                continue
            top, left = WALLS[setting]
            self._fewest = min(self._fewest, len(canonical))
            for pattern in orientations(canonical, setting):
                self._add(form, pattern, top, left)
                if (setting, where) == ("edge", "corner"):
                    self._add(form, transposed(pattern), left, top)

    def _add(self, form: Form, pattern: Pattern, top: bool, left: bool) -> None:
        first, *others = _numbered(pattern)
        node, (column, row) = self._root, divmod(first, _ROWS)
        for other in others:
            node = node.setdefault(other - first, {})
        end = _End(form, row if top else None, column if left else None)
        node.setdefault(None, []).append(end)

    def find(self, mines: Set[Cell]) -> Iterator[tuple[Form, Pattern]]:
        """Yield each shape that a subset of `mines` forms, with that subset."""
        ordered = _numbered(mines)
        for place, first in enumerate(ordered[: max(len(ordered) - self._fewest + 1, 0)]):
            column, row = divmod(first, _ROWS)
            steps = {mine - first for mine in ordered[place + 1 :]}
            stack: list[tuple[_Node, tuple[int, ...]]] = [(self._root, (0,))]
            while stack:
                node, path = stack.pop()
                for end in node.get(None, ()):
                    if end.row in (None, row) and end.column in (None, column):
                        cells = (divmod(first + step, _ROWS) for step in path)
                        yield end.form, tuple(sorted((r, c) for c, r in cells))
                for step in steps.intersection(node):
                    stack.append((node[step], (*path, step)))
