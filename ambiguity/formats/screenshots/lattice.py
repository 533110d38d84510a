"""Guesses at where a grid lies, from the way that its edges repeat."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image

from ambiguity.board.cells import Box
from ambiguity.formats.screenshots.patches import Axis, Grid
from ambiguity.support.arrays import Array

SMALLEST_CELL = 7
_WORKING_PIXELS = 2_400_000
_BAND = 8  # Edges are averaged over this many pixels along their length.
_PERIODS_TRIED = 3
_MOST_SQUASHED = 1.6


def best_rectangle(scores: Array) -> Box:
    """Return the rectangle with the greatest sum.

    >>> best_rectangle(np.array([[-5, 2, -1, 2], [1, -9, 0, 1]]))
    (slice(0, 1, None), slice(1, 4, None))
    """
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best, found = -np.inf, (slice(0, 1), slice(0, 1))
    for top in range(len(scores)):
        strips = sums[top + 1 :] - sums[top]
        gains = strips[:, 1:] - np.minimum.accumulate(strips, axis=1)[:, :-1]
        if gains.max() > best:
            best = gains.max()
            last_row, last_column = divmod(int(gains.argmax()), gains.shape[1])
            left = int(strips[last_row, : last_column + 1].argmin())
            found = (slice(top, top + last_row + 1), slice(left, last_column + 1))
    return found


def _pooled(values: Array, size: int) -> Array:
    """Return the mean of each `size` rows."""
    whole = len(values) // size
    return np.asarray(values[: whole * size].reshape(whole, size, -1).mean(1, dtype=np.float32))


def _smoothed(values: Array, reach: int) -> Array:
    """Return the mean of each value and those within `reach` of it in its row."""
    sums = np.pad(values, ((0, 0), (reach + 1, reach)), mode="edge").cumsum(axis=1)
    return np.asarray((sums[:, 2 * reach + 1 :] - sums[:, : -2 * reach - 1]) / (2 * reach + 1))


class _Edges:
    """The upright edges of a grey image. Give it the transposed image for the level ones."""

    def __init__(self, grey: Array) -> None:
        steps = np.zeros(grey.shape, np.uint8)
        steps[:, 1:] = np.maximum(grey[:, 1:], grey[:, :-1]) - np.minimum(grey[:, 1:], grey[:, :-1])
        self.steps = steps
        # A faint line between cells must count nearly as much as the edge of a bold digit.
        bands = _pooled(np.sqrt(steps.clip(0, 64), dtype=np.float32), _BAND)
        self.ripples = _smoothed(bands, 1) - _smoothed(bands, 5)

    def echoes(self, longest: int) -> Array:
        """Return how well the edges match themselves at each shift up to `longest`."""
        length = 1 << (self.ripples.shape[1] + longest).bit_length()
        power = (np.abs(np.fft.rfft(self.ripples, length)) ** 2).sum(axis=0)
        echoes = np.fft.irfft(power)[: longest + 1]
        return np.asarray(echoes / (echoes[0] + 1e-6))

    def repeats(self, period: float) -> Array:
        """Return how much each block of pixels is like the one a period before and after it."""
        shift = round(period)
        product = self.ripples[:, shift:] * self.ripples[:, :-shift]
        centred = np.pad(product, ((0, 0), (shift // 2, shift - shift // 2)))
        blocks, reach = _pooled(centred.T, _BAND), math.ceil(period / _BAND / 2)
        return _smoothed(_smoothed(blocks, reach).T, reach)

    def axis(self, along: slice, lines: slice, period: float) -> Axis:
        """Return the cells that fit the pixels `along` the given `lines`, of about `period`."""
        # An edge that lasts for most of a cell is an outline, and no part of a digit.
        steps, stride = self.steps[lines, along], max(1, round(period / 6))
        steps = steps[::stride]
        lasting = np.minimum.reduce([steps[k : len(steps) - 4 + k] for k in range(5)])
        profile = np.sqrt(lasting.clip(0, 64), dtype=np.float32).sum(axis=0)
        profile += 0.15 * np.sqrt(steps.clip(0, 64), dtype=np.float32).sum(axis=0)
        profile -= profile.mean()
        places = np.arange(len(profile))

        def waves(periods: Array) -> Array:
            return np.asarray(np.exp(2j * np.pi * places / periods[..., None]))

        for spread in (0.05, 0.006):
            periods = period * (1 + np.linspace(-spread, spread, 41))
            first = waves(periods)
            harmonics = np.array([first, first * first, first * first * first])
            period = float(periods[np.abs(harmonics @ profile).sum(axis=0).argmax()])
        offset = float(np.angle(waves(np.array(period)) @ profile)) / (2 * np.pi) * period
        return Axis(along.start + offset, period, max(1, round((len(profile) - offset) / period)))


def _peaks(echoes: Array) -> list[tuple[float, float]]:
    """Return each likely period with its strength, the strongest first."""
    found = []
    for shift in range(SMALLEST_CELL, len(echoes) // 2 - 1):
        before, here, after = echoes[shift - 1 : shift + 2]
        if before < here >= after and here > 0.02:
            period = shift + 0.5 * (after - before) / (2 * here - before - after)
            found.append((float(period), float(here + echoes[round(2 * period)] / 2)))
    return sorted(found, key=lambda peak: -peak[1])


def _with_fractions(peaks: list[tuple[float, float]]) -> list[float]:
    """Return the strongest periods, each after any weaker one that it is a multiple of."""
    periods: list[float] = []
    for period, strength in peaks[:_PERIODS_TRIED]:
        for other, other_strength in sorted(peaks):
            times = round(period / other)
            if abs(period - times * other) <= 0.4 * times and other_strength > strength / 3:
                periods.append(other)
    return list(dict.fromkeys(periods))[: _PERIODS_TRIED + 1]


class Lattices:
    """The grids that an image may hold, as seen when it is `zoom` times smaller."""

    def __init__(self, image: Image.Image, zoom: int) -> None:
        self._zoom = zoom
        grey = np.asarray(image.reduce(zoom))
        self._height, self._width = grey.shape
        self._upright, self._level = _Edges(grey), _Edges(np.ascontiguousarray(grey.T))

    def guesses(self) -> Iterator[Grid]:
        """Yield a rough grid for each likely size of cell."""
        longest = 2 * min(self._height, self._width) // 3
        across, down = self._upright.echoes(longest), self._level.echoes(longest)
        sizes = [(period, period) for period in _with_fractions(_peaks((across + down) / 2))]
        for width in _with_fractions(_peaks(across))[:2]:
            for height in _with_fractions(_peaks(down))[:2]:
                if 1.03 < max(width / height, height / width) < _MOST_SQUASHED:
                    sizes.append((width, height))
        for width, height in sizes:
            both = np.minimum(self._upright.repeats(width), self._level.repeats(height).T)
            coarse = 1 + max(both.shape) // 80
            both = both[::coarse, ::coarse]
            rows, columns = best_rectangle(both - 0.15 * both.max())
            block = _BAND * coarse
            box = (columns.start, rows.start, columns.stop, rows.stop)
            if grid := self._fitted([block * side for side in box], width, height):
                yield grid

    def refitted(self, grid: Grid) -> Grid:
        """Return `grid` with the period and phase that suit the pixels under it best."""
        box = [side / self._zoom for side in grid.box]
        fitted = self._fitted(box, grid.across.period / self._zoom, grid.down.period / self._zoom)
        if fitted is None:
            return grid
        return Grid(*(_moved(old, new) for old, new in zip(grid, fitted, strict=True)))

    def _fitted(self, box: list[float], width: float, height: float) -> Grid | None:
        left, top, right, bottom = box
        columns = slice(max(0, round(left - width / 4)), min(self._width, round(right + width / 4)))
        rows = slice(max(0, round(top - height / 4)), min(self._height, round(bottom + height / 4)))
        if columns.stop - columns.start < 2 * width or rows.stop - rows.start < 2 * height:
            return None
        axes = self._upright.axis(columns, rows, width), self._level.axis(rows, columns, height)
        return Grid(*(Axis(a.start * self._zoom, a.period * self._zoom, a.cells) for a in axes))


def _moved(old: Axis, new: Axis) -> Axis:
    """Return the cells of the lattice `new` that are nearest to those of `old`."""
    middle = (old.start + old.end) / 2
    first = round((middle - new.start) / new.period - old.cells / 2)
    return new.part(first, first + old.cells)


def lattices_of(image: Image.Image) -> list[Lattices]:
    """Return a close view of the image, and a distant one in which large cells show better."""
    grey = image.convert("L")
    zoom = math.ceil(math.sqrt(image.width * image.height / _WORKING_PIXELS))
    zooms = [z for z in (zoom, 3 * zoom) if min(image.size) >= 4 * SMALLEST_CELL * z]
    return [Lattices(grey, z) for z in zooms]
