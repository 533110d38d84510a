"""Signs that a board may have a row or a column more, or fewer, than was found."""

import numpy as np

from ambiguity.formats.screenshots.patches import CELL, MARGIN, Grid, lookalikes, same_colours, some
from ambiguity.formats.screenshots.signs import Sign
from ambiguity.formats.screenshots.survey import Survey
from ambiguity.support.arrays import Array, Mask

# Clockwise from the top, which is the order in which np.rot90 brings them there.
_SIDES: tuple[tuple[int | slice, ...], ...] = (np.s_[0, :], np.s_[:, -1], np.s_[-1, :], np.s_[:, 0])
_USUAL_LINES = 5  # Anything narrower is more likely a part of a board than a whole one.
_SLIVER = 0.2  # Less of a cell than this cannot be told from a frame.


def _rooms(board: Grid, size: tuple[int, int]) -> Array:
    """Return how many cells would fit between each side and the end of the image."""
    (across, down), (width, height) = board, size
    pixels = np.array([down.start, width - across.end, height - down.end, across.start])
    return np.asarray(pixels / np.array([down.period, across.period] * 2))


def _mostly(alike: Mask) -> bool:
    return bool(alike.any(axis=1).mean() > 0.6)


def _top_is_unclear(patches: Array, is_cell: Array, signs: Array, room: float) -> bool:
    """Judge the top of the board. The arrays cover a whole survey."""
    rows, columns = np.nonzero(signs != Sign.OUTSIDE)
    top, along = rows.min(), slice(columns.min(), columns.max() + 1)
    lines = is_cell[:, along].mean(axis=1)
    if rows.max() + 1 - top < _USUAL_LINES or lines[top] < 0.65 or (lines[:top] > 0.3).any():
        return True
    if top == 0 or room < _SLIVER:
        return False
    above = patches[top - 1, along]
    zeros, hidden = some(patches[signs == Sign.ZERO]), some(patches[signs == Sign.HIDDEN])
    # A row of zeros could only lie beside a row of open cells.
    if len(zeros) and (signs[top, along] <= Sign.EIGHT).all() and _mostly(lookalikes(above, zeros)):
        return True
    # Only the near part of a hidden row may show, before a taskbar or the end of the image.
    depth = int(CELL * min(room - 0.05, 0.4))
    near = np.s_[:, -MARGIN - depth : -MARGIN, MARGIN:-MARGIN]
    return len(hidden) > 0 and _mostly(same_colours(above[near], hidden[near]))


def unclear_sides(survey: Survey, signs: Array, size: tuple[int, int]) -> Mask:
    """Return the cells of each side where the board may end a line sooner or later."""
    everywhere = np.full(survey.grid.shape, Sign.OUTSIDE)
    everywhere[survey.board] = signs
    is_cell = survey.chances[..., : Sign.STRANGE].sum(axis=2)  # A toolbar's icons are strange.
    unclear = np.zeros(signs.shape, bool)
    for turns, room in enumerate(_rooms(survey.board_grid, size)):
        patches = np.rot90(np.rot90(survey.patches, turns), turns, axes=(2, 3))
        turned = np.rot90(is_cell, turns), np.rot90(everywhere, turns)
        unclear[_SIDES[turns]] |= _top_is_unclear(patches, *turned, room)
    return unclear


def cut_off_cells(board: Grid, size: tuple[int, int]) -> Mask:
    """Return the cells of each side where the image, of this width and height, may end too soon.

    That is so if it cuts through cells, or comes close to one side and leaves room on the others.
    """
    rooms, cut_off = _rooms(board, size), np.zeros(board.shape, bool)
    for turns, side in enumerate(_SIDES):
        room, after, opposite, before = np.roll(rooms, -turns)
        # Room on the opposite side alone may be a panel beside a board that is cropped closely.
        is_lopsided = room < 0.33 and min(opposite, max(before, after)) > room + 0.3
        cut_off[side] |= room < -0.25 or is_lopsided
    return cut_off
