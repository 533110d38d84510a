"""Scenes of patterns and shapes."""

from collections.abc import Mapping, Set
from dataclasses import replace

from ambiguity.board.cells import Cell, dilate, mask_of
from ambiguity.board.state import HIDDEN, size_of
from ambiguity.render.scene import Panel, Scene
from ambiguity.render.views import revealing
from ambiguity.shapes.patterns import WALLS, Setting
from ambiguity.shapes.shape import Shape, pattern_state


def pattern_panel(mines: Set[Cell], core: Set[Cell], where: Setting, title: str = "") -> Panel:
    """Draw a pattern on the state that its core leaves."""
    state = pattern_state(mines, core)
    looks = revealing(state, mask_of(mines, size_of(state)))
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
    panels = tuple(pattern_panel(s.mines, s.core, s.where, title) for s, title in titles.items())
    return Scene(panels, numbered=False, per_row=5)
