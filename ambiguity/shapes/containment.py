"""Find the catalogue's shapes among a set of mines.

The mines are turned, and each picture is tried as it stands in its file, until a row fails.
Nothing is built from the catalogue beforehand, so the first question is as quick as any other.
"""

from collections.abc import Iterator, Set
from functools import cache

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.symmetries import Symmetry
from ambiguity.shapes.catalogue import mine_limit, pictures_with
from ambiguity.shapes.patterns import FLAGGED, HIDDEN_MINE, SETTINGS, SYMMETRIES, WALLS, Setting
from ambiguity.shapes.shape import Shape, form_of

Places = int
"""A set of places for a picture's first mine, with one bit for each mine of each view."""


def _as_places(chosen: list[bool]) -> Places:
    return int.from_bytes(np.packbits(chosen).tobytes())


class _Views:
    """The ways to look at `mines` in the setting `where` that suit the shapes of `setting`."""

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
        """Return the places that have a mine so far away."""
        return _as_places([(r + down, c + right) in view for view, r, c in self._places])

    def _find_with_row(self, down: int, left: int, line: str) -> Places:
        """Return the places that have the mines of `line`, which starts `left` columns before."""
        places = self._with_mine(0, 0)
        for column, symbol in enumerate(line):
            if symbol == FLAGGED:
                places &= self._with_mine(down, column - left)
        return places

    def show(self, picture: str) -> bool:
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
            if views[setting].show(picture)
        ]
        yield from sorted(found, key=form_of)
