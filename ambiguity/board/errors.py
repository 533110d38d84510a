"""The errors that the package raises, and checks of arguments."""

import numbers
from collections.abc import Collection


class AmbiguityError(Exception):
    """The base of every error that this package raises."""


class InputError(AmbiguityError, ValueError):
    """A board, file or argument is malformed, or beyond a stated limit."""


class NoAnswerError(AmbiguityError):
    """The question has no answer, such as the odds of an inconsistent state."""


class BudgetError(AmbiguityError):
    """A time or memory budget ran out before the answer was known."""


def whole_number(value: object, name: str, least: int = 0) -> int:
    """Return `value` as an int, or say why it cannot serve as `name`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def one_of(value: str, name: str, choices: Collection[str]) -> str:
    """Return `value` if it is among `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value


def valid_density(value: float) -> float:
    """Return `value` if it can be the chance that a cell holds a mine."""
    if not isinstance(value, numbers.Real) or not 0 < float(value) < 1:
        raise InputError(f"a density must lie strictly between 0 and 1, not {value!r}")
    return float(value)
