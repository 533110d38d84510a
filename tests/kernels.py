"""Run the kernels as plain Python, where a test can shrink their limits and watch their calls.

Never change a limit while compiled code can be called: it would be compiled in, and cached.
"""

from contextlib import contextmanager
from itertools import product

import numpy as np
import pytest

import ambiguity
from ambiguity.support.deadline import NO_STOP, stop_flag
from ambiguity.support.kernels import Kernel
from tests.oracles import HIDDEN


def no_stop():
    return NO_STOP


def stopped():
    flag, stop = stop_flag()
    flag[0] = 1
    return stop


def cells_where(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


@contextmanager
def uncompiled():
    """Yield a `MonkeyPatch` for the limits."""

    def call_plainly(kernel, *arguments):
        with np.errstate(all="ignore", over="raise"):
            return kernel.plain(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Kernel, "__call__", call_plainly)
        yield patch


def watched(patch, module, name):
    """Return a list that gains the arguments and the result of each call of a function."""
    calls, function = [], getattr(module, name)

    def watch(*arguments):
        result = function(*arguments)
        calls.append((arguments, result))
        return result

    patch.setattr(module, name, watch)
    return calls


def clue_lattice(seed, side, density=0.4, width=None):
    """Return a state with clues on odd rows and columns: small, yet its searches go deep."""
    width = width or side
    mines = np.random.default_rng(seed).random((side, width)) < density
    mines[1::2, 1::2] = False
    cells = np.full((side, width), HIDDEN)
    for row, column in product(range(1, side, 2), range(1, width, 2)):
        cells[row, column] = mines[row - 1 : row + 2, column - 1 : column + 2].sum()
    return ambiguity.State(cells, int(mines.sum()))
