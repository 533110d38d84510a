"""Comparing the cells of one board with each other.

A game draws all its cells from a few tiles, so nearly every cell has a twin. The pixels in which a
cell differs from the others of its sign are a stain: a pointer, a pen or a blur. The network names
a stained cell as confidently as a clean one, so its word is checked here against the picture.
"""

import numpy as np

from ambiguity.board.cells import dilate
from ambiguity.formats.screenshots.patches import (
    INTERIOR,
    MIDDLE,
    RIM,
    SIDE,
    WHOLE,
    distances,
    faces,
    ink_strength,
    some,
)
from ambiguity.formats.screenshots.signs import EMPTY, NUMBERS, Sign
from ambiguity.support.arrays import Array, Mask

# Shares of a cell's pixels.
_NOISE, _ODD, _STAINED, _BURIED = 0.02, 0.04, 0.1, 0.5
_ENOUGH_SEEN = 0.4  # Of the pixels that tell a cell's sign from another.
# Steps in colour from one pixel to the next.
_FAINT, _SHARP = 10, 25
_RARE = 6  # So few cells may be twins only because one pen was on them all.
_LONGEST_STROKE = 4  # Doubt spreads this many cells from where it arose.
_UNCHECKED = (Sign.QUESTION, Sign.FLAG)  # No rule would catch a false one.
_CORNERS = ([[4], [-5]], [4, -5])
_INSIDE_OUTLINE = np.s_[:, 3:-3, 3:-3]


def _strongest(colours: Array) -> Array:
    """Return the greatest of red, green and blue. This is many times quicker than `max`."""
    return np.asarray(np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2]))


def _range_nearby(patches: Array) -> tuple[Array, Array]:
    """Return the least and the greatest colour within one pixel."""
    low = high = patches
    for axis in (1, 2):
        low = np.minimum(low, np.minimum(np.roll(low, 1, axis), np.roll(low, -1, axis)))
        high = np.maximum(high, np.maximum(np.roll(high, 1, axis), np.roll(high, -1, axis)))
    return low, high


def _gaps(first: Array, second: Array) -> Array:
    """Return how far the colours of each pixel differ, beyond what a shift by a pixel explains."""
    (low, high), (other_low, other_high) = _range_nearby(first), _range_nearby(second)
    gaps = np.maximum(other_low - first, first - other_high)
    return _strongest(np.maximum(gaps, np.maximum(low - second, second - high)))


def _share(pixels: Mask) -> Array:
    return np.asarray(pixels.mean(axis=(1, 2)))


def _lines(patches: Array, step: int) -> Array:
    """Return the share of each patch where the colour changes by more than `step`."""
    return _share(_strongest(np.abs(np.diff(patches, axis=2))) > step)


def _nearest(stack: Array, cells: Array, among: Array, rank: int = 0) -> Array:
    """Return the cell of `among` that is most like each of `cells`, or next most, itself apart."""
    among = some(among)
    apart = distances(stack[cells], stack[among])
    apart[cells[:, None] == among] = np.inf
    return np.asarray(among[apart.argsort(axis=1)[:, rank]])


def _twins(stack: Array, cells: Array) -> Array:
    """Return the cell that is most like each of the cells of one sign."""
    # Among many cells one twin proves little, since the same pen may have been on both.
    return _nearest(stack, cells, cells, rank=min(2, len(cells) // 12))


def _is_a_dot(ink: Array, tolerance: float) -> bool:
    """Whether the commonest colour of one patch's ink forms a plain disc."""
    middle = ink[None][MIDDLE]
    inked = middle[_strongest(np.abs(middle)) > tolerance]
    if len(inked) < 20:
        return False
    is_pen = _strongest(np.abs(ink - np.median(inked, axis=0))) <= tolerance
    places = np.argwhere(is_pen[None][_INSIDE_OUTLINE][0])
    # Of all shapes of one area a disc has the least spread, and a square has 5% more.
    return len(places) >= 20 and bool(places.var(axis=0).sum() < 1.035 * len(places) / 2 / np.pi)


class Stains:
    """The cells of a board, in reading order, each compared with the others of its sign."""

    def __init__(self, patches: Array, signs: Array, unclear: Mask) -> None:
        self._shape, self._signs, self._unclear = signs.shape, signs.ravel(), unclear
        self._colours = patches.astype(np.int16)
        self._inks = self._colours - faces(patches).astype(np.int16)[:, None, None]
        digits = ink_strength(patches[np.isin(self._signs, NUMBERS)])
        self._tolerance = float(np.clip(np.median(digits) / 4, 20, 40)) if len(digits) else 30
        # A solver's tint or the pointer's glow changes a cell's face, and leaves its lines alone.
        self._has_lines = _lines(self._colours[_INSIDE_OUTLINE], _FAINT) > _ODD
        self._by_colour, by_ink = self._unlike_twins(self._colours), self._unlike_twins(self._inks)
        self._stains = np.minimum(self._by_colour, np.where(self._has_lines, by_ink, 1))
        self._is_rare = np.bincount(self._signs)[self._signs] <= _RARE
        self._has_dot = self._dotted()
        self._is_spoiled = self._smudged() | self._has_dot
        self._odd = (self._stains > _ODD) | self._is_spoiled
        self._clean = ~self._odd & ~unclear
        self._is_lone = ~np.isin(self._signs, self._signs[self._clean])

    def _differences(self, first: Array, second: Array) -> Mask:
        return np.asarray(_gaps(first, second) > self._tolerance)

    def _near(self, cells: Mask) -> Mask:
        return dilate(cells.reshape(self._shape)).ravel()

    def _clean_example(self, stack: Array, cells: Array, sign: int) -> Array:
        """Return the clean patch of a sign that is most like each of `cells`."""
        examples = np.flatnonzero(self._clean & (self._signs == sign))
        return np.asarray(stack[_nearest(stack[WHOLE], cells, examples)])

    def _unlike_twins(self, stack: Array) -> Array:
        """Return how much of each cell is unlike others of its sign. It is 1 if there are none."""
        shares = np.ones(len(stack))
        for sign in np.flatnonzero(np.bincount(self._signs) > 1):
            cells = np.flatnonzero(self._signs == sign)
            twins = _twins(stack[WHOLE], cells)
            shares[cells] = _share(self._differences(stack[cells], stack[twins])[INTERIOR])
        return shares

    def _smudged(self) -> Mask:
        """Return the empty cells with a soft shade of their own, as a blur leaves of a digit."""

        def apart(stack: Array, cells: Array) -> Array:
            blocks = stack[MIDDLE].reshape(-1, 3, 4, 3, 4, 3).mean(axis=(2, 4))  # Evens out JPEG.
            gaps = blocks[cells] - blocks[_twins(blocks, cells)]
            return np.asarray(np.sqrt((gaps**2).mean(axis=(1, 2, 3))))

        smudged = np.zeros(len(self._signs), bool)
        for sign in EMPTY:
            if len(cells := np.flatnonzero(self._signs == sign)) > 1:
                by_colour, by_ink = apart(self._colours, cells), apart(self._inks, cells)
                is_tinted = self._has_lines[cells] | (by_ink < 1)
                shades = np.where(is_tinted, np.minimum(by_colour, by_ink), by_colour)
                smudged[cells] = shades > 6 + 4 * np.median(shades)
        return np.asarray(smudged & (_lines(self._colours[MIDDLE], _SHARP) < _NOISE))

    def _dotted(self) -> Mask:
        """Return the cells with a pen's dot. Where many cells have one, those are mines."""
        dotted = ((self._stains > _STAINED) | self._is_rare) & ~self.on_red()
        for cell in np.flatnonzero(dotted):
            # A large dot passes for the cell's face, and leaves the true one only in the corners.
            over_corners = self._colours[cell] - np.median(self._colours[cell][_CORNERS], (0, 1))
            inks = (self._inks[cell], over_corners)
            dotted[cell] = any(_is_a_dot(ink, self._tolerance) for ink in inks)
        return np.asarray(dotted)

    def _without_outline(self) -> Mask:
        """Return the empty cells that lack the outline which most of their sign have."""
        contrast = _strongest(np.abs(self._inks)).mean(axis=(1, 2))
        found = np.zeros(len(contrast), bool)
        for sign in set(EMPTY) & set(self._signs.tolist()):
            usual = np.median(contrast[self._signs == sign])
            found |= (self._signs == sign) & (contrast < 0.3 * usual - 1)
        return found

    def _shows_its_sign(self, cells: Array, sign: int) -> Mask:
        """Whether enough is seen of stained cells to rule out every other sign of the board."""
        inks, own = self._inks[cells], self._clean_example(self._inks, cells, sign)
        stain = self._differences(inks, own)
        shown = _share(stain[MIDDLE]) < _BURIED
        for rival in set(self._signs[self._clean].tolist()) - {sign}:
            other = self._clean_example(self._inks, cells, rival)
            telling = self._differences(own, other)
            seen = telling & ~stain & self._differences(inks, other)
            shown &= _share(seen[WHOLE]) >= _ENOUGH_SEEN * _share(telling[WHOLE]) - _NOISE / 2
        return np.asarray(shown)

    def _is_overrun(self, cells: Array) -> Mask:
        """Whether something runs over the rim of each cell, as a game's own pictures do not."""
        foreign = np.ones((len(cells), SIDE, SIDE), bool)
        for sign in set(self._signs[self._clean].tolist()):
            for stack in (self._colours, self._inks):
                foreign &= self._differences(stack[cells], self._clean_example(stack, cells, sign))
        return np.asarray(foreign[:, RIM].mean(axis=1) > _STAINED / 2)

    def _is_a_hint(self, cells: Array) -> Mask:
        """Whether hidden cells bear only a solver's tint, or odds that stay within the rim."""
        is_plain = _lines(self._colours[cells][:, 5:-5, 5:-5], _SHARP) == 0
        return np.asarray((is_plain & self._has_lines[cells]) | ~self._is_overrun(cells))

    def _failing(self, very_sure: Mask) -> Mask:
        """Return the cells whose own pixels do not bear out their sign."""
        signs, is_lone, is_stained = self._signs, self._is_lone, self._stains > _STAINED
        failing = self._unclear | self._is_spoiled | (is_lone & ~very_sure)
        tested = self._odd & ~failing & (is_stained | ~very_sure)
        for sign in set(signs[tested & ~is_lone].tolist()):
            cells = np.flatnonzero(tested & (signs == sign))
            failing[cells] = ~self._shows_its_sign(cells, sign)
            if sign == Sign.HIDDEN:
                failing[cells] &= ~(very_sure[cells] & self._is_a_hint(cells))
        if len(cells := np.flatnonzero(tested & is_lone & np.isin(signs, _UNCHECKED))):
            failing[cells] = self._is_overrun(cells)
        if np.count_nonzero(exploded := is_lone & (signs == Sign.EXPLODED)) > 1:
            failing |= exploded  # True ones would be twins.
        return np.asarray(failing)

    def doubtful_and_odd(self, very_sure: Mask, no_cell: Mask) -> tuple[Mask, Mask]:
        """Return the cells that are in doubt, and those that no twin can vouch for.

        The network is `very_sure` of some cells, and takes others for `no_cell` at all.
        """
        odd, has_peers = self._odd, ~self._is_lone
        doubtful = self._failing(very_sure)
        # What is drawn on one cell often goes on over the next.
        doubtful |= self._is_lone & self._near(has_peers & (self._stains > _STAINED))
        blank = self._without_outline() | no_cell
        covered = blank & ((self._by_colour > _BURIED) | self._near(odd & has_peers))
        is_frail = self._by_colour > 3 * _STAINED
        is_frail |= np.isin(self._signs, _UNCHECKED) & (self._is_rare | (self._by_colour > _ODD))
        for _ in range(_LONGEST_STROKE):
            reached = self._near(covered | (doubtful & (odd | is_frail) & ~self._has_dot))
            covered |= reached & blank
            doubtful |= covered | (reached & is_frail)
        # Paint makes any cells look alike: plain, and perhaps empty.
        is_plain = _lines(self._colours[MIDDLE], _SHARP) < _ODD
        may_be_paint = np.where(
            np.isin(self._signs, EMPTY), self._near(doubtful & odd & has_peers), is_plain
        )
        return doubtful, odd | covered | may_be_paint

    def on_red(self) -> Mask:
        """Return the cells that are red to their corners, as a pen's dot is not."""
        corners = self._colours[:, *_CORNERS]
        return np.asarray((corners[..., 0] > 2.2 * corners[..., 1:].max(axis=-1)).all(axis=(1, 2)))

    def looks(self, cells: Array) -> list[Array]:
        """Return the cells in groups that look alike."""
        groups, colours = [], faces(self._colours)
        while len(cells):
            alike = distances(colours[cells], colours[cells[:1]])[:, 0] < 12
            gaps = _gaps(self._colours[cells[alike]], self._colours[cells[:1]])
            alike[alike] = _share(gaps[_INSIDE_OUTLINE] > self._tolerance / 2) < _NOISE
            groups.append(cells[alike])
            cells = cells[~alike]
        return groups
