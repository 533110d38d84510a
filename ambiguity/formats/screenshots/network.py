"""A small network that names what each patch shows. tools/screenshots/fit.py fits its weights.

It looks twice: at each patch alone, and then beside the average number, flag, empty cell and mine
of the same screenshot. It is never told where a patch lies, so it cannot use the game's rules.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ambiguity.formats.screenshots.patches import likeness, standardised
from ambiguity.formats.screenshots.signs import EMPTY, MINES, NUMBERS, Sign
from ambiguity.support.arrays import Array


class Convolution(NamedTuple):
    name: str
    side: int
    stride: int
    channels: int


CONVOLUTIONS = (
    Convolution("edges", side=4, stride=2, channels=32),
    Convolution("strokes", side=3, stride=2, channels=48),
    Convolution("shapes", side=3, stride=1, channels=64),
)
COMPANIES = (NUMBERS, (Sign.FLAG,), EMPTY, MINES)
_BATCH = 128  # Patches at a time, to stay within the processor's cache.


@cache
def _weights() -> dict[str, Array]:
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


def _layer(name: str, inputs: Array) -> Array:
    return np.asarray(inputs @ _weights()[f"{name}.weight"] + _weights()[f"{name}.bias"])


def _relu(values: Array) -> Array:
    return np.maximum(values, 0, out=values)


def _softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _describe_batch(patches: Array) -> Array:
    maps, tone = standardised(patches)
    for name, side, stride, channels in CONVOLUTIONS:
        windows = sliding_window_view(maps, (side, side, maps.shape[-1]), axis=(1, 2, 3))
        windows = windows[:, ::stride, ::stride]
        count, height, width = windows.shape[:3]
        maps = _relu(_layer(name, windows.reshape(count * height * width, -1)))
        maps = maps.reshape(count, height, width, channels)
    return _relu(_layer("features", np.hstack([maps.reshape(len(maps), -1), tone])))


def describe(patches: Array) -> Array:
    """Return the features of each patch."""
    starts = range(0, len(patches), _BATCH)
    return np.vstack([_describe_batch(patches[start : start + _BATCH]) for start in starts])


def chances_alone(features: Array) -> Array:
    """Return the chance of each sign on each patch, judged by that patch alone."""
    return _softmax(_layer("alone", features))


def shifts(features: Array) -> Array:
    """Return how far right and down each patch of a number should move, in parts of a cell."""
    return _layer("shift", features)


def chances_in_company(patches: Array, features: Array, signs: Array) -> Array:
    """Return the chance of each sign on each patch, given likely `signs` for the others."""
    style = _layer("style", features)
    inputs = [features, likeness(patches, signs)]
    for company in COMPANIES:
        member = np.isin(signs, company)[:, None].astype(np.float32)
        others = member.sum() - member
        average = ((style * member).sum(axis=0) - style * member) / others.clip(1)
        present = others.clip(0, 1)
        difference = (style - average) * present
        inputs += [difference, np.abs(difference), present]
    return _softmax(_layer("together", _relu(_layer("compare", np.hstack(inputs)))))
