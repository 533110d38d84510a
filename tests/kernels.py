"""Run the kernels as plain Python, where a test can shrink their limits and watch their calls.

Never change a limit while compiled code can be called: it would be compiled in, and cached.
"""

import importlib
import pkgutil
import sys
from contextlib import contextmanager
from functools import cache
from itertools import product

import numpy as np
import pytest
from numba.extending import is_jitted

import ambiguity
from tests.oracles import HIDDEN


def no_stop():
    return np.zeros(1, np.uint8)


def cells_where(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


@cache
def _names_of_kernels():
    """Return every module and name under which a kernel is known."""
    # A module that loaded later would keep the plain function for good.
    for folder in ("search", "counting", "game", "guessing"):
        package = importlib.import_module(f"ambiguity.{folder}")
        for module in pkgutil.iter_modules(package.__path__):
            importlib.import_module(f"{package.__name__}.{module.name}")
    importlib.import_module("ambiguity.census.exhaustive_kernel")
    ours = [module for name, module in sys.modules.items() if name.startswith(ambiguity.__name__)]
    return [(m, name) for m in ours for name, value in vars(m).items() if is_jitted(value)]


@contextmanager
def uncompiled():
    """Yield a `MonkeyPatch` for the limits. Call each kernel through its module meanwhile."""
    # Hashes and random streams overflow on purpose.
    with pytest.MonkeyPatch.context() as patch, np.errstate(over="ignore"):
        for module, name in _names_of_kernels():
            patch.setattr(module, name, getattr(module, name).py_func)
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
