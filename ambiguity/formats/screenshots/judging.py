"""The sign of each cell, and whether the picture bears it out."""

from typing import NamedTuple

import numpy as np

from ambiguity.formats.screenshots import network
from ambiguity.formats.screenshots.finding import Survey
from ambiguity.formats.screenshots.patches import (
    LUMA,
    SIDE,
    face_gaps,
    ink_strength,
    lookalikes,
    oddness,
)
from ambiguity.formats.screenshots.signs import (
    EMPTY,
    MINES,
    NUMBERS,
    Sign,
    shows_every_mine,
    suspect_hidden_cells,
)
from ambiguity.formats.screenshots.stains import Stains
from ambiguity.support.arrays import Array, Mask

_LIKELY, _SURE, _VERY_SURE = 0.6, 0.8, 0.97
_MOST_VOTERS = 500
_MANY = 5


class Judgement(NamedTuple):
    """Arrays are indexed by row and column."""

    signs: Array
    unclear: Mask
    odd: Mask  # No twin vouches for these.
    stains: Stains


def _weigh_faces(patches: Array, chances: Array) -> None:
    """Lean each empty cell that may be open or hidden toward the sure cells of nearest colour."""
    is_open = chances[:, : Sign.HIDDEN].sum(axis=1) > 0.9
    is_hidden = chances[:, [Sign.HIDDEN, Sign.FLAG]].sum(axis=1) > _VERY_SURE
    torn = ~is_open & ~is_hidden
    if is_open.any() and is_hidden.any() and torn.any():
        to_open, to_hidden = (face_gaps(patches[torn], patches[s]) for s in (is_open, is_hidden))
        zero = chances[torn, Sign.ZERO] * ((to_hidden + 4) / (to_open + 4)) ** 3
        share = zero / (zero + chances[torn, Sign.HIDDEN])
        empty = chances[torn][:, EMPTY].sum(axis=1)
        chances[torn, Sign.ZERO], chances[torn, Sign.HIDDEN] = empty * share, empty * (1 - share)


def _drop_faint_flags(patches: Array, chances: Array) -> None:
    """A flag is bold. What is hardly stronger than the sheen of the hidden cells is that sheen."""
    signs, strength = chances.argmax(axis=1), ink_strength(patches)
    if (signs == Sign.HIDDEN).any():
        faint = strength < min(50, 2.2 * float(np.median(strength[signs == Sign.HIDDEN])))
        chances[faint, Sign.HIDDEN] += chances[faint, Sign.FLAG]
        chances[faint, Sign.FLAG] = 0


def _favour_seen_pictures(chances: Array) -> None:
    """A picture that is sure elsewhere on the board is likelier than an unknown one."""
    is_seen = np.count_nonzero(chances > _VERY_SURE, axis=0) >= 2
    is_seen[list(EMPTY)] = False
    chances[is_seen[chances[:, : Sign.STRANGE].argmax(axis=1)], Sign.STRANGE] /= 5
    chances /= chances.sum(axis=1, keepdims=True)


def _look_past_red(patches: Array, chances: Array) -> None:
    """Red suggests a lost game, but may be the tint of a high number. In grey the shape decides."""
    red = np.flatnonzero(chances[:, [Sign.EXPLODED, Sign.CROSSED]].sum(axis=1) > 0.1)
    if len(red):
        grey = (patches[red] @ LUMA).astype(np.uint8)[..., None].repeat(3, axis=3)
        by_shape = network.chances_alone(network.describe(grey))[:, : Sign.OUTSIDE]
        is_number = by_shape[:, NUMBERS].sum(axis=1) > 0.5
        chances[red[is_number]] = by_shape[is_number]


def _merge_red_mines(chances: Array) -> None:
    """An exploded mine is one that stands out. If most look exploded, that is how mines look."""
    count = np.bincount(chances.argmax(axis=1), minlength=len(Sign))
    if count[Sign.EXPLODED] > max(2, count[Sign.MINE]):
        chances[:, Sign.MINE] += chances[:, Sign.EXPLODED]
        chances[:, Sign.EXPLODED] = 0


def _certainty(chances: Array) -> Array:
    """Return the chance of each cell's likeliest sign. A question mark means a hidden cell."""
    means_hidden = (Sign.HIDDEN, Sign.QUESTION)
    is_hidden = np.isin(chances.argmax(axis=1), means_hidden)
    certainty: Array = chances.max(axis=1)
    certainty[is_hidden] = chances[is_hidden][:, means_hidden].sum(axis=1)
    return certainty


def _are_clear(patches: Array, chances: Array, twins: Array) -> Mask:
    """Return the cells whose sign is sure enough, given what else would catch an error."""
    signs, certainty = chances.argmax(axis=1), _certainty(chances)
    needed = np.full(len(signs), _SURE)
    # A false zero, or a number that is misread many times over, will break the rules.
    needed[(signs == Sign.ZERO) | (np.isin(signs, NUMBERS) & (twins >= _MANY))] = _LIKELY
    # No rule checks a flag, and one unlike the others may bear a question mark or a cross.
    flags = np.flatnonzero(signs == Sign.FLAG)
    if len(flags):
        needed[flags[oddness(patches[flags]) > 0.12]] = _VERY_SURE
    return np.asarray((certainty >= needed) & (signs != Sign.STRANGE))


def judge(survey: Survey) -> Judgement:
    patches = survey.patches[survey.board].reshape(-1, SIDE, SIDE, 3)
    chances = survey.chances[survey.board].reshape(-1, len(Sign))
    # Cells that look just alike are judged together.
    voters = slice(None, None, 1 + len(patches) // _MOST_VOTERS)
    alike = lookalikes(patches, patches[voters])
    twins = alike.sum(axis=1)
    chances = (chances + alike @ chances[voters]) / (1 + twins[:, None])
    no_cell = chances[:, Sign.OUTSIDE] > 0.9
    chances = chances[:, : Sign.OUTSIDE] + 1e-9
    chances /= chances.sum(axis=1, keepdims=True)
    _drop_faint_flags(patches, chances)
    _weigh_faces(patches, chances)
    _favour_seen_pictures(chances)
    _look_past_red(patches, chances)
    _merge_red_mines(chances)
    signs = chances.argmax(axis=1).reshape(survey.board_grid.shape)
    stains = Stains(patches, signs, no_cell | ~_are_clear(patches, chances, twins))
    masks = (*stains.doubtful_and_odd(_certainty(chances) > _VERY_SURE, no_cell), stains.on_red())
    unclear, odd, on_red = (mask.reshape(signs.shape) for mask in masks)
    # If clean empty cells puzzle the network, then it may be wrong where it is sure, too.
    if np.count_nonzero(unclear & ~odd & np.isin(signs, EMPTY)) >= _MANY:
        unclear |= np.isin(signs, EMPTY)
    # Strokes of a pen pass for flags, and for each other's twins.
    flags = signs == Sign.FLAG
    if np.count_nonzero(flags & unclear) >= max(2, np.count_nonzero(flags) / 4):
        unclear |= flags
    is_lost = (on_red & (signs == Sign.EXPLODED) & ~unclear).any()
    if not is_lost and not shows_every_mine(signs, unclear):
        # In a game that goes on, what looks like a mine is a pen's dot or a solver's hint.
        unclear |= np.isin(signs, (*MINES, Sign.CROSSED))
        signs[np.isin(signs, MINES)] = Sign.HIDDEN
    return Judgement(signs, unclear | suspect_hidden_cells(signs), odd, stains)
