"""Lay a scene out as polygons and labels, for any kind of picture file."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from ambiguity.board.cells import Box, Cell
from ambiguity.render.scene import ENVELOPE_COLOUR, Look, Outline, Panel, Scene, heat, percent
from ambiguity.support.errors import printable

CELL = 20
"""The side of a cell, in the units of a drawing."""
INK = "#1a1a1a"

Point = tuple[int, int]
Polygon = Sequence[Point]


class Layer(IntEnum):
    """Later layers cover earlier ones."""

    BACKGROUND = 0
    GRID = 1
    SYMBOL = 2
    CROSS = 3
    OUTLINE = 4


class Paint(NamedTuple):
    """A fill, or else a stroke of some width."""

    layer: Layer
    fill: str = "none"
    stroke: str = "none"
    width: float = 0


Glyph = Sequence[tuple[Paint, Polygon]]


def _star(radii: Sequence[float], points: int) -> Polygon:
    centre = CELL // 2
    spokes = ((radii[n % len(radii)], 2 * math.pi * n / points) for n in range(points))
    return [
        (round(centre + radius * math.cos(angle)), round(centre + radius * math.sin(angle)))
        for radius, angle in spokes
    ]


def _square(inset: int) -> Polygon:
    near, far = inset, CELL - inset
    return [(near, near), (far, near), (far, far), (near, far)]


def background(colour: str) -> Glyph:
    return [(Paint(Layer.BACKGROUND, colour), _square(0))]


GRID = Paint(Layer.GRID, stroke="#999999", width=0.5)
WALL = Paint(Layer.OUTLINE, stroke=INK, width=3)
FRAME: Glyph = [(GRID, _square(0))]
PIECE_OF_WALL: Glyph = [(WALL, [(0, CELL // 2), (CELL, CELL // 2)])]

_MINE = (Paint(Layer.SYMBOL, INK), _star((8, 4.5), 16))
_FLAG = (Paint(Layer.SYMBOL, "#b34700"), [(6, 3), (16, 8), (8, 12), (8, 17), (6, 17)])
_RING = (Paint(Layer.SYMBOL, stroke=INK, width=1.2), _star((4.3,), 8))
_CROSS = (
    Paint(Layer.CROSS, stroke=INK, width=1.5),
    [(3, 3), (17, 17), (10, 10), (17, 3), (3, 17), (10, 10)],
)
SYMBOLS: dict[Look, Glyph] = {
    Look.SAFE: [_RING],
    Look.HIDDEN_EMPTY: [_RING],
    Look.CERTAIN_MINE: [_MINE],
    Look.HIDDEN_MINE: [_MINE],
    Look.SHOWN_MINE: [_MINE],
    Look.EXPLODED: [_MINE, _CROSS],
    Look.FLAG: [_FLAG],
    Look.MARK: [(Paint(Layer.SYMBOL, stroke=_FLAG[0].fill, width=1.4), _FLAG[1])],
    Look.WRONG_FLAG: [_FLAG, _CROSS],
}

_OCTAGON = [(6, 1), (14, 1), (19, 6), (19, 14), (14, 19), (6, 19), (1, 14), (1, 6)]
_DIAMOND = [(10, -1), (21, 10), (10, 21), (-1, 10)]
# They differ in shape too, for print without colour.
_SHAPES = {Outline.MAIN: _square(1), Outline.CONTRAST: _OCTAGON, Outline.ASKED: _DIAMOND}
OUTLINES: dict[Outline, Glyph] = {
    outline: [(Paint(Layer.OUTLINE, stroke=outline.colour, width=2.5), polygon)]
    for outline, polygon in _SHAPES.items()
}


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
    glyph = [*background(colour), *SYMBOLS.get(look, ())]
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
            sign = _Sign(background(colour), percent(look), Font(8, ink))
        else:
            sign = _Sign(background(ENVELOPE_COLOUR) if shaded else (), str(look or ""))
        self._sign(sign, x, y)
        if outline := panel.outline_at(cell):
            self._used.add(outline)
            self._sign(_Sign(OUTLINES[outline]), x, y)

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
            paint = WALL if top_wall and row == 0 else GRID
            self._put(paint, across, left, top + row * CELL)
        for column in range(columns + 1):
            paint = WALL if left_wall and column == 0 else GRID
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
                yield sign._replace(glyph=[*sign.glyph, *FRAME]), look.meaning
        if self._has_shade:
            yield _Sign([*background(ENVELOPE_COLOUR), *FRAME]), scene.shade_means
        for outline in Outline:
            if outline in self._used:
                yield _Sign(OUTLINES[outline]), scene.meaning_of(outline)
        if self._has_walls:
            yield _Sign(PIECE_OF_WALL), "wall"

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
