"""What the network makes of the squares of one lattice, and where among them the board lies."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ambiguity.formats.screenshots import network
from ambiguity.formats.screenshots.lattice import Rectangle, best_rectangle
from ambiguity.formats.screenshots.patches import SIDE, Axis, Grid, cut
from ambiguity.formats.screenshots.signs import NUMBERS, Sign
from ambiguity.support.arrays import Array
from ambiguity.support.errors import InputError

MAX_SQUARES = 12_000
"""Enough for a board of 100x100 and its surroundings."""

_NEAR_ENOUGH = 0.07  # Of a cell.


class Survey(NamedTuple):
    """The squares of a lattice over a board and around it. Arrays start with row and column."""

    grid: Grid
    patches: Array
    chances: Array
    shifts: Array
    board: Rectangle

    @property
    def board_grid(self) -> Grid:
        rows, columns = self.board
        across, down = self.grid
        return Grid(across.part(columns.start, columns.stop), down.part(rows.start, rows.stop))

    @property
    def numbers(self) -> Array:
        """The chance that each cell of the board shows a number."""
        return np.asarray(self.chances[self.board][..., NUMBERS].sum(axis=2))

    @property
    def evidence(self) -> float:
        """How many of the board's cells are clear, roughly."""
        return float((self.chances[self.board][..., : Sign.STRANGE].max(axis=2) ** 2).sum())

    def centred_on_numbers(self) -> Grid:
        """Return the board's grid, moved and stretched to put the numbers in mid-cell."""
        rows, columns = np.nonzero(self.numbers > 0.5)
        right, down = self.shifts[self.board][rows, columns].T
        grid = self.board_grid
        return Grid(_corrected(grid.across, columns, right), _corrected(grid.down, rows, down))


def _corrected(axis: Axis, places: Array, shifts: Array) -> Axis:
    """Fit a line to the shifts that cells ask for. A few cells, or close ones, count for little."""
    if len(places) < 3:
        return axis
    spread = places - places.mean()
    slope = float(spread @ shifts / (spread @ spread + 30))
    if abs(shifts.mean()) + abs(slope) * np.abs(spread).max() < _NEAR_ENOUGH:
        return axis
    at_start = float(shifts.mean() - slope * (places.mean() + 0.5))
    return axis.shifted(at_start)._replace(period=axis.period * (1 + slope))


def _likeliest_board(chances: Array) -> Rectangle:
    outside = chances[..., Sign.OUTSIDE].clip(0.02, 0.98)  # No one square may outvote many.
    return best_rectangle(np.log((1 - outside) / outside))


def surveyed(image: Image.Image, grid: Grid) -> Survey:
    if np.prod(grid.shape) > MAX_SQUARES:
        raise InputError(f"the grid in the image is beyond the limit of {MAX_SQUARES:,} squares")
    patches = cut(image, grid)
    features = network.describe(patches)
    chances = network.chances_alone(features).reshape(*grid.shape, -1)
    board = _likeliest_board(chances)
    for _ in range(2):
        signs = np.full(grid.shape, Sign.OUTSIDE)
        signs[board] = chances[board].argmax(axis=2)
        chances = network.chances_in_company(patches, features, signs.ravel())
        chances = chances.reshape(*grid.shape, -1)
        board = _likeliest_board(chances)
    shifts = network.shifts(features).reshape(*grid.shape, -1)
    return Survey(grid, patches.reshape(*grid.shape, SIDE, SIDE, 3), chances, shifts, board)
