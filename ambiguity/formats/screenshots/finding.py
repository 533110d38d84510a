"""Finding the board: which lattice holds cells, and how far they reach."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ambiguity.board.cells import Box
from ambiguity.formats.screenshots import network
from ambiguity.formats.screenshots.lattice import Lattices, best_rectangle, lattices_of
from ambiguity.formats.screenshots.patches import SIDE, Axis, Grid, cut
from ambiguity.formats.screenshots.signs import NUMBERS, Sign
from ambiguity.support.arrays import Array
from ambiguity.support.errors import InputError

MAX_SQUARES = 12_000
"""Enough for a board of 100x100 and its surroundings."""

_NEAR_ENOUGH = 0.07  # Of a cell.
_FEWEST_LINES = 3
_SURROUND = 3  # The rows and columns that must be seen beyond the board.
_MOST_ROUNDS = 7
_MOST_FITS = 4
_MOST_EXPLORED = 3
_HOPELESS, _CONVINCING = 0.25, 0.85  # Degrees of promise.
_HALVES = [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)]


class Survey(NamedTuple):
    """The squares of a lattice over a board and around it. Arrays start with row and column."""

    grid: Grid
    patches: Array
    chances: Array
    shifts: Array
    board: Box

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


def _likeliest_board(chances: Array) -> Box:
    outside = chances[..., Sign.OUTSIDE].clip(0.02, 0.98)  # No one square may outvote many.
    return best_rectangle(np.log((1 - outside) / outside))


def _surveyed(image: Image.Image, grid: Grid) -> Survey:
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


class _Guess(NamedTuple):
    promise: float
    grid: Grid
    lattices: Lattices


def _middle(axis: Axis, most: int) -> Axis:
    first = max(0, axis.cells - most) // 2
    return axis.part(first, first + min(most, axis.cells))


def _promise(image: Image.Image, grid: Grid, samples: int) -> float:
    """Return how much a sample of the grid's squares look like cells. Numbers count double."""
    patches = cut(image, Grid(_middle(grid.across, 17), _middle(grid.down, 11)))
    if len(patches) > samples:
        patches = patches[np.linspace(0, len(patches) - 1, samples).round().astype(int)]
    chances = network.chances_alone(network.describe(patches))
    return float(chances[:, : Sign.STRANGE].sum() + chances[:, NUMBERS].sum()) / (len(patches) + 6)


def _in_phase(image: Image.Image, grid: Grid, samples: int) -> tuple[float, Grid]:
    """Return the promise of the grid at its best. Strong edges may be digits, half a cell off."""
    tried = []
    for shift in _HALVES:
        promise = _promise(image, shifted := grid.shifted(*shift), samples)
        if promise > _CONVINCING:
            return promise, shifted
        tried.append((promise, shifted))
    return max(tried)


def _widened(axis: Axis, reach: int, length: int) -> Axis:
    """Add `reach` cells at each end, and leave out those that are hardly within the image."""
    wide = axis.part(-reach, axis.cells + reach)
    seen = np.flatnonzero(wide.shares_within(length) > 0.15)
    return wide.part(int(seen[0]), int(seen[-1]) + 1)


def _is_surrounded(survey: Survey, image: Image.Image) -> bool:
    """Whether enough has been seen beyond each side of the board."""
    for seen, board, length in zip(survey.grid, survey.board_grid, image.size, strict=True):
        needed, slack = _widened(board, _SURROUND, length), seen.period / 2
        if needed.start < seen.start - slack or needed.end > seen.end + slack:
            return False
    return True


def _gap(first: Grid, second: Grid) -> float:
    """Return how far two grids of one shape are apart at most, in cells."""
    return max(
        max(abs(one.start - other.start), abs(one.end - other.end)) / one.period
        for one, other in zip(first, second, strict=True)
    )


def _better_grid(image: Image.Image, survey: Survey, lattices: Lattices | None) -> Grid:
    """Return a grid that fits the board better, or else the board's own.

    Lines between cells give the most exact fit. Where there are none, the numbers must do.
    """
    found = survey.board_grid
    if lattices and _gap(by_lines := lattices.refitted(found), found) > 0.06:
        promise, by_lines = _in_phase(image, by_lines, 40)
        if promise > _promise(image, found, 40) - 0.03 and _gap(by_lines, found) > 0.06:
            return by_lines
    return survey.centred_on_numbers()


def _explored(image: Image.Image, guess: _Guess) -> Survey | None:
    """Look around a guess, and fit the lattice anew to the board found, until both settle."""
    grid, reach = guess.grid, _SURROUND + 1
    complete: list[Survey] = []
    for _ in range(_MOST_ROUNDS):
        survey = _surveyed(image, Grid(*map(_widened, grid, (reach, reach), image.size)))
        found = survey.board_grid
        if min(found.shape) < 2:
            break
        grid = _better_grid(image, survey, guess.lattices if len(complete) < 2 else None)
        if not _is_surrounded(survey, image):
            reach *= 2
            continue
        complete.append(survey)
        if grid == found or len(complete) == _MOST_FITS:
            break
    boards = [survey for survey in complete if min(survey.board_grid.shape) >= _FEWEST_LINES]
    return max(boards, key=lambda survey: survey.evidence, default=None)


def _lies_on(guess: Grid, board: Grid) -> bool:
    """Whether the middle of a guess is on a board."""
    return all(
        axis.start < (guessed.start + guessed.end) / 2 < axis.end
        for guessed, axis in zip(guess, board, strict=True)
    )


def _has_cells_of(guess: Grid, board: Grid) -> bool:
    ratios = [guessed.period / axis.period for guessed, axis in zip(guess, board, strict=True)]
    return _lies_on(guess, board) and np.allclose(ratios, 1, atol=0.04)


def _guesses(image: Image.Image) -> list[_Guess]:
    """Return rough grids, the most promising first."""
    guesses: list[_Guess] = []
    for lattices in lattices_of(image):
        for grid in lattices.guesses():
            convincing = (guess.grid for guess in guesses if guess.promise > _CONVINCING)
            if not any(_lies_on(grid, known) for known in convincing):
                guesses.append(_Guess(*_in_phase(image, grid, 20), lattices))
    return sorted(guesses, key=lambda guess: -guess.promise)


def find_boards(image: Image.Image) -> list[Survey]:
    """Return whatever looks like a board in the image, the one with most numbers first."""
    guesses = _guesses(image)
    surveys: list[Survey] = []
    for guess in guesses[:_MOST_EXPLORED]:
        if guess.promise < max(_HOPELESS, guesses[0].promise * 0.6):
            break
        is_known = any(_has_cells_of(guess.grid, survey.board_grid) for survey in surveys)
        if not is_known and (survey := _explored(image, guess)):
            surveys.append(survey)
    boards: list[Survey] = []
    for survey in sorted(surveys, key=lambda survey: -survey.numbers.sum()):
        if not any(_lies_on(survey.board_grid, board.board_grid) for board in boards):
            boards.append(survey)
    return boards
