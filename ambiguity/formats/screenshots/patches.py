"""The pixels of a screenshot: squares cut from it at one size, and measures of how they look."""

import io
import warnings
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageOps, UnidentifiedImageError

from ambiguity.formats.screenshots.signs import NUMBERS, Sign
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.errors import InputError

MAX_PIXELS = 40_000_000
"""An 8K screen has 33 million."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_TOO_LARGE = f"the image is beyond the limit of {MAX_PIXELS:,} pixels: crop it to the board"

CELL = 20
MARGIN = 2  # A patch shows a little of its neighbours, and so all of its own outline.
SIDE = CELL + 2 * MARGIN
LUMA = (0.3, 0.59, 0.11)  # What red, green and blue add to brightness.

# Parts of a patch. The squares index a whole stack of patches.
WHOLE, INTERIOR, MIDDLE = (np.s_[:, edge:-edge, edge:-edge] for edge in (MARGIN, 4, 6))
_FROM_MIDDLE = np.abs(np.arange(SIDE) - (SIDE - 1) / 2) / CELL
_RADIUS = np.maximum.outer(_FROM_MIDDLE, _FROM_MIDDLE)
_FACE = (_RADIUS < 0.4) & (_FROM_MIDDLE > 0.25)  # Either side of a digit, which is narrow.
RIM = (_RADIUS > 0.35) & (_RADIUS < 0.5)
_MOST_EXAMPLES = 200


def decode(data: bytes) -> Image.Image:
    """Return the image upright and in RGB, with white behind whatever is transparent."""
    try:
        # Pillow warns of sizes that we refuse anyway, and of metadata that we do not use.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:  # Only the header has been read so far.
                raise Image.DecompressionBombError
            if image.format == "MPO" or not getattr(image, "is_animated", False):
                return _opaque(_in_8_bits(ImageOps.exif_transpose(image)))
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError("the image is damaged: its header cannot be read") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"the image is damaged: {error}") from None
    raise InputError("the image has several frames: save the one to be read")


def _in_8_bits(image: Image.Image) -> Image.Image:
    """Pillow scales 16-bit colours down, but would clip 16-bit greys to white."""
    if not image.mode.startswith("I"):
        return image
    return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))


def _opaque(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image.convert("RGB")
    layer, white = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    white.paste(layer, mask=layer)
    return white


class Axis(NamedTuple):
    """A row or a column of equal cells, in pixels."""

    start: float
    period: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.period * self.cells

    def part(self, first: int, stop: int) -> "Axis":
        """Return the cells from `first` to before `stop`, which may lie beyond either end."""
        return Axis(self.start + first * self.period, self.period, stop - first)

    def shifted(self, cells: float) -> "Axis":
        return self._replace(start=self.start + cells * self.period)

    def shares_within(self, length: int) -> Array:
        """Return how much of each cell lies between the pixels 0 and `length`."""
        edges = self.start + self.period * np.arange(self.cells + 1)
        return np.diff(edges.clip(0, length)) / self.period


class Grid(NamedTuple):
    across: Axis
    down: Axis

    @property
    def shape(self) -> tuple[int, int]:
        return self.down.cells, self.across.cells

    def shifted(self, right: float, down: float) -> "Grid":
        """Return the grid moved by parts of a cell."""
        return Grid(self.across.shifted(right), self.down.shifted(down))

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom, in pixels."""
        across, down = self
        return round(across.start), round(down.start), round(across.end), round(down.end)


def cut(image: Image.Image, grid: Grid) -> Array:
    """Return the patch of each cell in reading order, indexed by cell, y, x and colour."""
    periods = np.array([grid.across.period, grid.down.period])
    low = np.array([grid.across.start, grid.down.start]) - periods * MARGIN / CELL
    high = np.array([grid.across.end, grid.down.end]) + periods * MARGIN / CELL
    corner = np.floor(low)
    region = image.crop((*corner, *np.ceil(high)))  # Black beyond the image.
    size = (grid.across.cells * CELL + 2 * MARGIN, grid.down.cells * CELL + 2 * MARGIN)
    box = (*(low - corner), *(high - corner))
    scaled = np.asarray(region.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=2))
    return sliding_window_view(scaled, (SIDE, SIDE, 3))[::CELL, ::CELL].reshape(-1, SIDE, SIDE, 3)


def some(examples: Array) -> Array:
    """Return an even sample that is quick to compare with."""
    return examples[:: 1 + len(examples) // _MOST_EXAMPLES]


def faces(patches: Array) -> Array:
    """Return the colour behind the picture of each patch."""
    ordered = np.sort(patches[:, _FACE], axis=1, kind="stable")
    return ordered[:, ordered.shape[1] // 2].astype(np.float32)


def standardised(patches: Array) -> tuple[Array, Array]:
    """Return patches without their face's colour and their contrast, and those two apart.

    A faint digit on black and a bold one on white then differ in little but sign.
    """
    face = faces(patches)
    ink = patches.reshape(len(patches), SIDE, -1) - np.tile(face, SIDE)[:, None]
    ink = ink.reshape(patches.shape)
    strength = np.abs(ink)
    contrast = 14 + 0.4 * strength[MIDDLE].max(axis=(1, 2, 3))
    strength += contrast[:, None, None, None]
    ink /= strength
    return ink, np.column_stack([face / 64 - 2, np.log(contrast) - 4])


def distances(first: Array, second: Array) -> Array:
    """Return the root mean square difference of each of `first` from each of `second`."""
    middle = second.mean(dtype=np.float32)  # Smaller numbers lose less to rounding.
    first, second = ((rows - middle).reshape(len(rows), -1) for rows in (first, second))
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
    return np.asarray(np.sqrt(squares.clip(0) / first.shape[1]))


def likeness(patches: Array, signs: Array) -> Array:
    """Return how like each patch's face and rim are to the nearest other number's, and flag's.

    Numbers lie on open cells and flags on hidden ones, so they show how those look in this game.
    """
    columns = []
    for measure in (faces(patches), patches[:, RIM]):
        for kinds in (NUMBERS, [Sign.FLAG]):
            examples = some(np.flatnonzero(np.isin(signs, kinds)))
            nearest = np.full(len(patches), 255, np.float32)
            if len(examples):
                apart = distances(measure, measure[examples])
                apart[examples, np.arange(len(examples))] = 255
                nearest = apart.min(axis=1)
            columns.append(np.log(nearest + 2) - 3)
    return np.column_stack(columns)


def same_colours(pictures: Array, examples: Array) -> Mask:
    """Return whether each picture is each example, but for the noise of scaling and JPEG."""
    return distances(pictures, examples) < 7


def lookalikes(patches: Array, examples: Array) -> Mask:
    """Return whether each patch looks just like each example."""
    # Colours tell two tiles apart, and ink tells a faint digit from none.
    inks = (standardised(stack)[0][INTERIOR] for stack in (patches, examples))
    return same_colours(patches[WHOLE], examples[WHOLE]) & (distances(*inks) < 0.1)


def ink_strength(patches: Array) -> Array:
    """Return how far the middle of each patch departs from its face, at most."""
    return np.asarray(np.abs(patches[MIDDLE] - faces(patches)[:, None, None]).max(axis=(1, 2, 3)))


def face_gaps(patches: Array, examples: Array) -> Array:
    """Return how far the colour of each empty patch is from the face of the nearest example."""
    colours = np.median(patches[MIDDLE], axis=(1, 2))
    return np.asarray(distances(colours, faces(some(examples))).min(axis=1))


def oddness(patches: Array) -> Array:
    """Return how far the ink of each patch is from the middling ink of them all."""
    inks = standardised(patches)[0][INTERIOR]
    return distances(inks, np.median(inks, axis=0, keepdims=True))[:, 0]
