"""The sides at which a board may have more rows or columns than were found, or fewer."""

import numpy as np

from ambiguity.formats.choices import WHOLE_BOARD
from ambiguity.formats.screenshots.doubt import SIDES
from ambiguity.formats.screenshots.finding import Survey
from ambiguity.formats.screenshots.patches import (
    CELL,
    MARGIN,
    Grid,
    distances,
    lookalikes,
    same_colours,
    some,
)
from ambiguity.formats.screenshots.signs import Sign
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.errors import InputError

_USUAL_LINES = 5  # Anything narrower is more likely a part of a board than a whole one.
# The three classic levels, the older beginner's, and Google's three.
_USUAL_SIZES = {(9, 9), (16, 16), (16, 30), (30, 16), (8, 8), (8, 10), (14, 18), (20, 24)}
# Parts of a cell.
_HAIR = 0.1  # The lattice is no more exact than this.
_RECOGNISABLE = 0.8  # The network needs this much to know a cell.
SLIVER = 0.2  # Less than this may be the gap between two cells or a frame, alike.


def open_sides(edges: str) -> list[str]:
    """Return the sides at which the user says that the board goes on.

    >>> open_sides("left, Top"), open_sides("whole")
    (['top', 'left'], [])
    """
    names = {name.strip() for name in edges.lower().split(",")}
    if names != {WHOLE_BOARD} and not names <= SIDES.keys():
        raise InputError(
            f"edges must be {WHOLE_BOARD}, or some of {','.join(SIDES)}, not {edges[:40]!r}"
        )
    return [side for side in SIDES if side in names]


def _rooms(board: Grid, size: tuple[int, int]) -> Array:
    """Return how many cells would fit between each side and the end of the image."""
    (across, down), (width, height) = board, size
    pixels = np.array([down.start, width - across.end, height - down.end, across.start])
    return np.asarray(pixels / np.array([down.period, across.period] * 2))


def _mostly(alike: Mask) -> bool:
    return bool(alike.any(axis=1).mean() > 0.6)


def _ripple(strips: Array) -> float:
    """Return how much the colour varies along a typical strip, in its liveliest row."""
    return float(np.median(strips.std(axis=2).max(axis=(1, 2))))


def _starts_like_cells(above: Array, cells: Array, room: float) -> bool:
    """Whether the strip of the image above the board looks like the lowest part of some cells.

    A frame has other colours than they have, and is the same all along.
    """
    depth = max(2, int(CELL * min(room - 0.05, 0.3)))
    near = np.s_[:, -MARGIN - depth : -MARGIN - 1]
    strips, examples = above[near], some(cells)[near]
    apart = np.quantile(distances(strips, examples).min(axis=1), 0.4)
    return bool(apart < 6 or (apart < 60 and _ripple(strips) > max(3, 0.35 * _ripple(examples))))


def _fills_the_picture(size: tuple[int, int], rooms: Array) -> bool:
    """Whether a board with no frame at its top was cropped on purpose, or spans a phone."""
    room, after, opposite, before = rooms
    is_close = rooms < room + 0.3
    has_one_panel = np.count_nonzero(~is_close) <= 1
    spans_a_phone = opposite < room + 0.3 and before + after > 0.6 * size[0]
    return bool({size, size[::-1]} & _USUAL_SIZES) and bool(has_one_panel or spans_a_phone)


def _top_is_unclear(patches: Array, is_cell: Array, signs: Array, rooms: Array) -> bool:
    """Judge the top of the board. The arrays cover a whole survey, and `rooms` go clockwise."""
    rows, columns = np.nonzero(signs != Sign.OUTSIDE)
    top, along = rows.min(), slice(columns.min(), columns.max() + 1)
    size = (rows.max() + 1 - top, along.stop - along.start)
    lines = is_cell[:, along].mean(axis=1)
    room = rooms[0]
    if size[0] < _USUAL_LINES or lines[top] < 0.65 or (lines[:top] > 0.3).any() or room < -_HAIR:
        return True
    above = patches[top - 1, along]
    cells = patches[signs != Sign.OUTSIDE]
    if top == 0 or (room < _RECOGNISABLE and _starts_like_cells(above, cells, room)):
        return bool(room > SLIVER or not _fills_the_picture(size, rooms))
    if room < SLIVER:
        return False
    zeros, hidden = some(patches[signs == Sign.ZERO]), some(patches[signs == Sign.HIDDEN])
    # A row of zeros could only lie beside a row of open cells.
    if len(zeros) and (signs[top, along] <= Sign.EIGHT).all() and _mostly(lookalikes(above, zeros)):
        return True
    # Only the near part of a hidden row may show, before a taskbar or the end of the image.
    depth = int(CELL * min(room - 0.05, 0.4))
    near = np.s_[:, -MARGIN - depth : -MARGIN, MARGIN:-MARGIN]
    return len(hidden) > 0 and _mostly(same_colours(above[near], hidden[near]))


def unclear_sides(survey: Survey, signs: Array, size: tuple[int, int]) -> list[str]:
    """Return each side where the board may end sooner or later, in an image of this size."""
    everywhere = np.full(survey.grid.shape, Sign.OUTSIDE)
    everywhere[survey.board] = signs
    is_cell = survey.chances[..., : Sign.STRANGE].sum(axis=2)  # A toolbar's icons are strange.
    rooms, unclear = _rooms(survey.board_grid, size), []
    for turns, side in enumerate(SIDES):
        patches = np.rot90(np.rot90(survey.patches, turns), turns, axes=(2, 3))
        turned = np.rot90(is_cell, turns), np.rot90(everywhere, turns)
        if _top_is_unclear(patches, *turned, np.roll(rooms, -turns)):
            unclear.append(side)
    return unclear


def cramped_sides(board: Grid, size: tuple[int, int], least: float) -> list[str]:
    """Return each side beyond which an image of this size has room for under `least` cells."""
    return [side for side, room in zip(SIDES, _rooms(board, size), strict=True) if room < least]
