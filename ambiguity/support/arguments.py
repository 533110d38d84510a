"""Checks of the arguments that Python would misread, or refuse with a bare TypeError."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import numpy as np

from ambiguity.support.errors import InputError

T = TypeVar("T")

FilePath = str | os.PathLike[str]


def switch(value: object, name: str) -> bool:
    """Return `value` as a bool. Text is refused, as "no" would count as true."""
    if value is None or (isinstance(value, int | np.bool_ | np.integer) and value in (0, 1)):
        return bool(value)
    raise InputError(f"{name} must be True or False, not {value!r}")


def list_of(values: Iterable[T], name: str, items: str) -> list[T]:
    """Return `values` as a list, or say that `name` must be a list of `items`."""
    fault = InputError(f"{name} must be a list of {items}, not {type(values).__name__}")
    if isinstance(values, str | bytes):
        raise fault
    try:
        each = iter(values)
    except TypeError:
        raise fault from None
    return list(each)


def path_of(value: str | os.PathLike[str], name: str) -> Path:
    try:
        return Path(value)
    except TypeError:
        raise InputError(f"{name} must be a path, not {value!r}") from None
