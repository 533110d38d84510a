"""What the page draws, as JSON: scenes in the style of every other picture, and screenshots.

A cell is its index in reading order.
"""

import base64
import io
from collections.abc import Sequence
from typing import Any

import numpy as np

from ambiguity.board.cells import Box, Cell, box_around, cells_of
from ambiguity.board.state import BLANK, SYMBOLS, State
from ambiguity.render import drawing
from ambiguity.render.scene import ENVELOPE_COLOUR, Look, Outline, Panel, Scene, heat, percent
from ambiguity.support.arrays import Mask

_CLOSE_UP_REACH = 7  # The most cells that a close-up shows on each side of its centre.
_MARGIN = 0.75  # Of a cutout, in cells: enough to see whether the board goes on.
_LONGEST_SIDE = 1800  # Of a cutout, in pixels.


def _glyph(glyph: drawing.Glyph) -> list[dict[str, Any]]:
    return [{**paint._asdict(), "points": polygon} for paint, polygon in glyph]


def _look(look: Look) -> dict[str, Any]:
    return {
        "meaning": look.meaning,
        "colour": look.colour,
        "glyph": _glyph(drawing.SYMBOLS.get(look, ())),
        "letter": look.symbol if look in drawing.LETTERED else "",
    }


def _heat(chance: float) -> dict[str, str]:
    colour, ink = heat(chance)
    return {"colour": colour, "ink": ink, "text": percent(chance)}


def _looks_of_symbols() -> dict[str, str]:
    codes = [code for code in SYMBOLS if code >= BLANK]
    panel = Panel(np.array([codes], np.uint8))
    looks = {SYMBOLS[code]: panel.look_at((0, column)) for column, code in enumerate(codes)}
    return {symbol: look.name for symbol, look in looks.items() if isinstance(look, Look)}


def style() -> dict[str, Any]:
    """Return how each thing is drawn. `heat` has an entry for each whole percent."""
    return {
        "side": drawing.CELL,
        "ink": drawing.INK,
        "shade": ENVELOPE_COLOUR,
        "looks": {look.name: _look(look) for look in Look},
        "symbols": _looks_of_symbols(),
        "outlines": {outline.name: _glyph(drawing.OUTLINES[outline]) for outline in Outline},
        "heat": [_heat(whole / 100) for whole in range(101)],
    }


def _indices(mask: Mask | None, window: Box) -> list[int]:
    return [] if mask is None else np.flatnonzero(mask[window]).tolist()


def _marks(panel: Panel, window: Box) -> dict[str, Any]:
    """Later looks and outlines cover earlier ones."""
    return {
        "looks": {look.name: _indices(mask, window) for look, mask in panel.looks.items()},
        "shaded": _indices(panel.shaded, window),
        "focus": next(iter(_indices(panel.focus, window)), None),
        "outlines": [
            {"name": outline.name, "meaning": meaning, "cells": cells}
            for outline, (mask, meaning) in panel.outlines.items()
            if (cells := _indices(mask, window))
        ],
    }


def of(scene: Scene) -> dict[str, Any]:
    """Return the marks on a scene of one panel."""
    (panel,) = scene.panels
    return _marks(panel, np.s_[:, :])


def close_ups(scene: Scene, centre: Cell) -> list[dict[str, Any]]:
    """Return each panel, cropped to what is shaded near a cell."""
    close_ups = []
    for panel in scene.panels:
        size = panel.cells.shape
        near = np.zeros(size, dtype=np.bool_)
        near[box_around([centre], _CLOSE_UP_REACH, size)] = True
        shaded = near if panel.shaded is None else panel.shaded
        window = box_around([centre, *cells_of(shaded & near)], 1, size)
        part = State(panel.cells[window])
        cells = str(part).replace("\n", "")
        close_ups.append(
            {
                "title": panel.title,
                "top": window[0].start,
                "left": window[1].start,
                "board": {"width": part.width, "height": part.height, "cells": cells},
                "marks": _marks(panel, window),
            }
        )
    return close_ups


def cutout(data: bytes, box: Sequence[float], state: State) -> dict[str, Any]:
    """Return a screenshot's board and a margin, to be shown beside what was read from it."""
    from ambiguity.formats.screenshots.patches import decode

    left, top, right, bottom = box
    across = _MARGIN * (right - left) / state.width
    down = _MARGIN * (bottom - top) / state.height
    image = decode(data).crop((left - across, top - down, right + across, bottom + down))
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=92, subsampling=0)
    url = "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
    return {"url": url, "width": state.width, "height": state.height, "margin": _MARGIN}
