"""The polygons that stand for mines, flags and outlines, each within one cell."""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from ambiguity.render.scene import Look, Outline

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
