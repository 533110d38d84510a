"""Lay a scene out as polygons and labels, for any kind of picture file."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ambiguity.board.cells import Box, Cell
from ambiguity.render import glyphs
from ambiguity.render.glyphs import CELL, INK, Glyph, Paint, Point, Polygon
from ambiguity.render.scene import ENVELOPE_COLOUR, Look, Outline, Panel, Scene, heat, percent
from ambiguity.support.errors import printable

MAX_SIDE = 100
LETTERED = (Look.FORCED, Look.UNAVOIDABLE, Look.UNRESOLVED)

_MARGIN = 8
_GAP = 16  # Between panels.
_LINE = 16
_LETTER = 7  # A generous width for one character of a caption.
_ROW_NUMBERS, _COLUMN_NUMBERS = 24, 12  # The room that they take.
_NARROWEST_LEGEND = 300


class Font(NamedTuple):
    size: int
    colour: str = INK
    centred: bool = True


_TITLE = Font(13, centred=False)
_CAPTION = Font(11, centred=False)
_CLUE = Font(13)
_NUMBER = Font(8, "#666666")


class _Sign(NamedTuple):
    """What is drawn in one cell, or beside one entry of the legend."""

    glyph: Glyph
    text: str = ""
    font: Font = _CLUE


def _sign_of(look: Look, colour: str) -> _Sign:
    glyph = [*glyphs.background(colour), *glyphs.SYMBOLS.get(look, ())]
    return _Sign(glyph, look.symbol if look in LETTERED else "")


class Drawing:
    """Shapes and labels by style, in a frame whose y axis points down.

    A label's point lies on its baseline.
    """

    def __init__(self, scene: Scene, max_side: int = MAX_SIDE) -> None:
        self._room = (max_side, max_side)
        self.polygons: dict[Paint, list[Polygon]] = defaultdict(list)
        self.labels: dict[Font, list[tuple[Point, str]]] = defaultdict(list)
        self.width, self.height = 0, _MARGIN
        # What has been drawn, and so belongs in the legend.
        self._used: set[Look | Outline] = set()
        self._has_shade = self._has_chances = self._has_walls = False
        if scene.title:
            self._caption(scene.title, _MARGIN, self.height, _TITLE)
            self.height += _LINE + 4
        for first in range(0, len(scene.panels), scene.per_row):
            left, top = _MARGIN, self.height
            for panel in scene.panels[first : first + scene.per_row]:
                right, bottom = self._panel(panel, left, top, scene.numbered)
                self.width = max(self.width, right + _MARGIN)
                self.height = max(self.height, bottom + _MARGIN)
                left = right + _GAP
        if scene.legend:
            self._legend(scene)

    def _put(self, paint: Paint, polygon: Polygon, x: int, y: int) -> None:
        self.polygons[paint].append([(x + across, y + down) for across, down in polygon])

    def _sign(self, sign: _Sign, x: int, y: int) -> None:
        for paint, polygon in sign.glyph:
            self._put(paint, polygon, x, y)
        if sign.text:
            # A digit is about three quarters as high as its font's size.
            baseline = y + CELL // 2 + round(sign.font.size * 3 / 8)
            self.labels[sign.font].append(((x + CELL // 2, baseline), sign.text))

    def _caption(self, text: str, x: int, y: int, font: Font = _CAPTION) -> int:
        """Write a line of text below and to the right of a point, and return where it ends."""
        self.labels[font].append(((x, y + _CAPTION.size), printable(text)))
        right = x + len(text) * _LETTER * font.size // _CAPTION.size
        self.width = max(self.width, right + _MARGIN)
        return right

    def _cell(self, panel: Panel, cell: Cell, x: int, y: int) -> None:
        look = panel.pictured_chances.get(cell, panel.look_at(cell))
        shaded = panel.is_shaded(cell)
        self._has_shade |= shaded
        if isinstance(look, Look):
            self._used.add(look)
            sign = _sign_of(look, ENVELOPE_COLOUR if shaded else look.colour)
        elif isinstance(look, float):
            self._has_chances = True
            colour, ink = heat(look)
            sign = _Sign(glyphs.background(colour), percent(look), Font(8, ink))
        else:
            sign = _Sign(glyphs.background(ENVELOPE_COLOUR) if shaded else (), str(look or ""))
        self._sign(sign, x, y)
        if outline := panel.outline_at(cell):
            self._used.add(outline)
            self._sign(_Sign(glyphs.OUTLINES[outline]), x, y)

    def _numbers(self, window: Box, left: int, top: int) -> None:
        rows, columns = (range(span.start, span.stop) for span in window)
        for n, row in enumerate(rows):
            self.labels[_NUMBER].append(((left - _ROW_NUMBERS // 2, top + n * CELL + 13), str(row)))
        every = 1 if columns[-1] < 1000 else 2
        for n, column in list(enumerate(columns))[::every]:
            self.labels[_NUMBER].append(((left + n * CELL + CELL // 2, top - 4), str(column)))

    def _grid(self, panel: Panel, rows: int, columns: int, left: int, top: int) -> None:
        top_wall, left_wall = panel.walls
        self._has_walls |= top_wall or left_wall
        across, down = [(0, 0), (columns * CELL, 0)], [(0, 0), (0, rows * CELL)]
        for row in range(rows + 1):
            paint = glyphs.WALL if top_wall and row == 0 else glyphs.GRID
            self._put(paint, across, left, top + row * CELL)
        for column in range(columns + 1):
            paint = glyphs.WALL if left_wall and column == 0 else glyphs.GRID
            self._put(paint, down, left + column * CELL, top)

    def _panel(self, panel: Panel, left: int, top: int, numbered: bool) -> Point:
        """Draw a panel, and return its bottom right corner."""
        window = panel.window(self._room)
        right = left
        if title := panel.heading(window):
            right, top = self._caption(title, left, top), top + _LINE + 2
        if numbered:
            left, top = left + _ROW_NUMBERS, top + _COLUMN_NUMBERS
            self._numbers(window, left, top)
        rows, columns = panel.cells[window].shape
        first_row, first_column = (span.start for span in window)
        for row, column in product(range(rows), range(columns)):
            cell = (first_row + row, first_column + column)
            self._cell(panel, cell, left + column * CELL, top + row * CELL)
        self._grid(panel, rows, columns, left, top)
        return max(right, left + columns * CELL), top + rows * CELL

    def _entries(self, scene: Scene) -> Iterator[tuple[_Sign, str]]:
        for look in Look:
            if look in self._used:
                sign = _sign_of(look, look.colour)
                yield sign._replace(glyph=[*sign.glyph, *glyphs.FRAME]), look.meaning
        if self._has_shade:
            yield _Sign([*glyphs.background(ENVELOPE_COLOUR), *glyphs.FRAME]), scene.shade_means
        for outline in Outline:
            if outline in self._used:
                yield _Sign(glyphs.OUTLINES[outline]), scene.meaning_of(outline)
        if self._has_walls:
            yield _Sign(glyphs.PIECE_OF_WALL), "wall"

    def _legend(self, scene: Scene) -> None:
        x, limit = _MARGIN, max(self.width, _NARROWEST_LEGEND)
        for sign, meaning in self._entries(scene):
            if x > _MARGIN and x + CELL + len(meaning) * _LETTER > limit:
                x, self.height = _MARGIN, self.height + CELL + 4
            self._sign(sign, x, self.height)
            x = self._caption(meaning, x + CELL + 4, self.height + 3) + 6
        if x > _MARGIN:
            self.height += CELL + _MARGIN
        if self._has_chances:
            self._caption("small numbers: chance of a mine in %", _MARGIN, self.height - 4)
            self.height += _LINE
