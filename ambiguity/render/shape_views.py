"""Scenes of patterns and shapes."""

from collections.abc import Mapping, Set
from dataclasses import replace
from math import ceil, isqrt

from ambiguity.board.cells import Cell, dilate, mask_of
from ambiguity.board.state import HIDDEN
from ambiguity.census.states import StateShape
from ambiguity.render.scene import Panel, Scene
from ambiguity.render.views import revealing
from ambiguity.shapes.patterns import WALLS, Setting
from ambiguity.shapes.shape import Shape, pattern_state

_PAGE_CELLS = 24  # The width of the text in LaTeX's article class.
_CELLS_PER_LETTER = 0.35


def pattern_panel(mines: Set[Cell], core: Set[Cell], where: Setting, title: str = "") -> Panel:
    """Draw a pattern on the state that its core leaves."""
    state = pattern_state(mines, core)
    looks = revealing(state, mask_of(mines, state.cells.shape))
    envelope = dilate(state.cells == HIDDEN)
    return Panel(state.cells, title, looks, shaded=envelope, walls=WALLS[where])


def of_shape(shape: Shape) -> Scene:
    """Show a shape beside its state and one witness."""
    mines, core = shape.mines, shape.core
    pattern = pattern_panel(mines, core, shape.where, "pattern")
    witness = pattern_panel(shape.witnesses[1], core, shape.where, "witness")
    panels = (pattern, replace(pattern, title="state", looks={}), witness)
    return Scene(panels, shape.label, numbered=False)


def of_shapes(titles: Mapping[Shape, str]) -> Scene:
    """Show shapes in rows that fit a page or, if they are too many, keep a page's proportions."""
    panels = []
    for shape, title in titles.items():
        panel = pattern_panel(shape.mines, shape.core, shape.where, title)
        panels.append(replace(panel, looks={}) if isinstance(shape, StateShape) else panel)
    longest_title = ceil(max(map(len, titles.values())) * _CELLS_PER_LETTER)
    width = 1 + max(longest_title, *(shape.width for shape in titles))
    height = max(shape.height + 2 for shape in titles)
    per_row = max(_PAGE_CELLS // width, isqrt(2 * len(panels) * height // (3 * width)), 1)
    return Scene(tuple(panels), numbered=False, per_row=per_row)
