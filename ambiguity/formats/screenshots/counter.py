"""The red seven-segment counter of mines left, above the board, and the total that it gives."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ambiguity.board.cells import Box
from ambiguity.formats.reading import STANDARD_TOTALS
from ambiguity.formats.screenshots.patches import LUMA, Grid
from ambiguity.formats.screenshots.signs import MINES, Sign
from ambiguity.support.arrays import Array, Mask


class Displays(NamedTuple):
    """In the classic pair, the counter is on the left and the timer on the right."""

    left: int | None = None
    right: int | None = None
    is_pair: bool = False


# The left, top, right and bottom of a part of a digit's box, whose sides have length 1.
_Spot = tuple[float, float, float, float]
# The segments have their usual letters: clockwise from the top, and then the middle.
_LEVEL = {"a": (0.38, 0, 0.62, 0.17), "d": (0.38, 0.83, 0.62, 1), "g": (0.38, 0.41, 0.62, 0.59)}
_UPRIGHT = {
    "b": (0.7, 0.21, 1, 0.35),
    "c": (0.7, 0.65, 1, 0.79),
    "e": (0, 0.65, 0.3, 0.79),
    "f": (0, 0.21, 0.3, 0.35),
}
_HOLES = ((0.42, 0.24, 0.58, 0.34), (0.42, 0.66, 0.58, 0.76))
_DIGITS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
_CHARACTERS = {segments: str(digit) for digit, segments in enumerate(_DIGITS)} | {"g": "-"}
_UNLIT, _LIT = 0.5, 0.66  # Shares of the brightest segment. Between them nothing is legible.
_HEIGHT = 46  # Digits are enlarged to this many pixels.

_LEAST_DENSITY, _MOST_DENSITY = 0.04, 0.45


def _runs(flags: Mask, bridge: float = 0) -> list[slice]:
    """Return each stretch of true values, joined over gaps of up to `bridge`."""
    places = np.flatnonzero(flags)
    stretches = np.split(places, np.flatnonzero(np.diff(places) > bridge + 1) + 1)
    return [slice(int(run[0]), int(run[-1]) + 1) for run in stretches if len(run)]


def _red_on_black(pixels: Array, cell: float) -> list[Box]:
    """Return each area of red on black, from left to right."""
    red, rest = pixels[..., 0], pixels[..., 1:].max(axis=2)
    is_red = red > 2 * rest
    glowing = is_red & (red > max(60, 0.52 * red[is_red].max(initial=0)))  # Themes may dim it.
    found = []
    for columns in _runs(glowing.any(axis=0), bridge=cell):
        for rows in _runs(glowing[:, columns].any(axis=1), bridge=cell / 4):
            lit = np.flatnonzero(glowing[rows, columns].any(axis=0)) + columns.start
            place = rows, slice(int(lit[0]), int(lit[-1]) + 1)
            is_on_black = np.median(rest[place]) < 70 and np.quantile(red[place], 0.15) < 100
            if rows.stop - rows.start >= max(10, 0.6 * cell) and is_on_black:
                found.append(place)
    return found


def _part(box: Array, spot: _Spot) -> Array:
    left, top, right, bottom = np.multiply(spot, box.shape[::-1] * 2).round().astype(int)
    return box[top:bottom, left:right]


def _character(box: Array) -> str | None:
    # A segment lies somewhere across its spot, and is lit along its length.
    levels = {name: _part(box, spot).mean(axis=1).max() for name, spot in _LEVEL.items()}
    levels |= {name: _part(box, spot).mean(axis=0).max() for name, spot in _UPRIGHT.items()}
    if any(_UNLIT < level < _LIT for level in levels.values()):
        return None
    if any(_part(box, hole).mean() > _UNLIT for hole in _HOLES):
        return None
    return _CHARACTERS.get("".join(sorted(name for name in levels if levels[name] >= _LIT)))


def _enlarged(levels: Array) -> Array:
    """Return the levels at the usual height, and as shares of the brightest."""
    image = Image.fromarray(levels.astype(np.float32))
    size = (round(image.width * _HEIGHT / image.height), _HEIGHT)
    enlarged = np.asarray(image.resize(size, Image.Resampling.BILINEAR))
    return np.asarray(enlarged / (np.quantile(enlarged, 0.93) + 1))


def _number(pixels: Array) -> int | None:
    """Read a display that is cropped to its lit segments."""
    # JPEG smears redness, and a pale frame can leak brightness. A lit segment has both.
    brightness, redness = pixels @ LUMA, pixels[..., 0] - pixels[..., 1:].max(axis=2)
    light = np.minimum(_enlarged(brightness), 1.15 * _enlarged(redness.clip(0)))
    runs = _runs(np.sort(light, axis=0)[-3] > _LIT)
    if not 2 <= len(runs) <= 4:
        return None
    width = max(run.stop - run.start for run in runs)
    if not 0.35 * _HEIGHT < width < 0.75 * _HEIGHT:
        return None
    # Every digit has a segment on its right, so that side tells where it stands.
    pitches = np.diff([run.stop for run in runs])
    if pitches.min() < width or np.ptp(pitches) > 0.25 * width:
        return None
    padded = np.pad(light, ((0, 0), (width, 0)))
    text = "".join(_character(padded[:, run.stop : run.stop + width]) or "?" for run in runs)
    return int(text) if text.removeprefix("-").isdigit() else None


def read_displays(image: Image.Image, board: Grid) -> Displays:
    """Return the numbers above the left and the right half of the board, where they are legible."""
    left, top, right, _ = board.box
    cell = board.down.period
    region = (left - cell / 2, top - 4.5 * cell, right + cell / 2, top)
    pixels = np.asarray(image.crop(region), dtype=np.int16)
    middle = pixels.shape[1] / 2
    match _red_on_black(pixels, cell):
        case [(rows, columns)] if columns.stop < middle:
            return Displays(_number(pixels[rows, columns]))
        case [first, second] if first[1].stop < middle < second[1].start:
            if abs(first[0].start - second[0].start) < cell / 4:  # They are level.
                return Displays(_number(pixels[first]), _number(pixels[second]), is_pair=True)
    return Displays()


def trusted_counter(signs: Array, doubtful: Mask, displays: Displays) -> int | None:
    """Return the total less the flags, unless anything speaks against the counter."""
    counter, timer, is_pair = displays
    if counter is None:
        return None
    count = np.bincount(signs.ravel(), minlength=len(Sign))
    flags = int(count[Sign.FLAG] + count[Sign.CROSSED])
    total, usual = counter + flags, STANDARD_TOTALS.get(signs.shape)
    may_be_the_timer = not is_pair or (timer is not None and timer + flags == usual)
    may_ignore_flags = counter == usual and (signs[~doubtful] == Sign.FLAG).any()
    if (may_be_the_timer and (total != usual or doubtful.any())) or may_ignore_flags:
        return None
    # After a loss a doubtful cell may be a crossed flag, which no answer would count.
    if doubtful.any() and count[list(MINES)].any():
        return None
    # Some games take the flags away on a loss. Then the mines that they show disagree.
    if count[Sign.MINE] and total != count[[Sign.FLAG, *MINES]].sum():
        return None
    most = min(int(np.count_nonzero((signs > Sign.EIGHT) | doubtful)), _MOST_DENSITY * signs.size)
    if not _LEAST_DENSITY * signs.size <= total <= most:
        return None
    return counter + int(np.count_nonzero(signs[~doubtful] == Sign.CROSSED))
