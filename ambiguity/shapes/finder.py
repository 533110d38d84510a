"""Find known patterns among a set of mines."""

from collections.abc import Iterable, Iterator, Set
from typing import Any, NamedTuple

from ambiguity.board.cells import Cell
from ambiguity.shapes.patterns import SETTINGS, WALLS, Pattern, Setting, orientations, transposed

Form = tuple[Setting, Pattern]
"""A setting, and a shape's canonical form in it."""


class _End(NamedTuple):
    """A shape, with the row and column that walls demand of its first mine."""

    form: Form
    row: int | None
    column: int | None


_Node = dict[Cell | None, Any]
"""The node for each step from the first mine to the next, and under None the ends met here.

Plain dictionaries keep a trie of half a million patterns small and quick.
"""


class Finder:
    """A trie of every way in which `forms` can lie in the setting `where`."""

    def __init__(self, forms: Iterable[Form], where: Setting) -> None:
        self._root: _Node = {}
        for form in forms:
            setting, canonical = form
            if SETTINGS.index(setting) > SETTINGS.index(where):
                continue
            top, left = WALLS[setting]
            for pattern in orientations(canonical, setting):
                self._add(form, pattern, top, left)
                if (setting, where) == ("edge", "corner"):
                    self._add(form, transposed(pattern), left, top)

    def _add(self, form: Form, pattern: Pattern, top: bool, left: bool) -> None:
        (row, column), *others = pattern
        node = self._root
        for other_row, other_column in others:
            node = node.setdefault((other_row - row, other_column - column), {})
        end = _End(form, row if top else None, column if left else None)
        node.setdefault(None, []).append(end)

    def find(self, mines: Set[Cell]) -> Iterator[tuple[Form, Pattern]]:
        """Yield each shape that a subset of `mines` forms, with that subset."""
        ordered = sorted(mines)
        for place, (row, column) in enumerate(ordered):
            later = {(r - row, c - column): (r, c) for r, c in ordered[place + 1 :]}
            stack: list[tuple[_Node, Pattern]] = [(self._root, ((row, column),))]
            while stack:
                node, path = stack.pop()
                for end in node.get(None, ()):
                    if end.row in (None, row) and end.column in (None, column):
                        yield end.form, path
                for step in later.keys() & node.keys():
                    stack.append((node[step], (*path, later[step])))
