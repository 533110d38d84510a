"""The errors that the package raises, and checks of arguments."""

import numbers
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple


class Remedy(NamedTuple):
    """What would help with an error or a doubt. Each front end spells it in its own way."""

    action: str  # As in "name the first click",
    means: str  # with this argument or function of the library,
    value: str = ""  # and perhaps this value, as a user would type it.


def _as_python(remedy: Remedy) -> str:
    return f"`{remedy.means}=False`" if remedy.value == "False" else f"`{remedy.means}`"


def with_remedies(
    cause: str, remedies: Sequence[Remedy], spell: Callable[[Remedy], str] = _as_python
) -> str:
    """Return a cause followed by what would help.

    >>> with_remedies("no start", [Remedy("name the first click", "start", "R,C")])
    'no start: name the first click with `start`'
    """
    advice = ", or ".join(f"{remedy.action} with {spell(remedy)}" for remedy in remedies)
    return f"{cause}: {advice}" if advice else cause


class AmbiguityError(Exception):
    """The base of every error that this package raises. Its message is its cause and remedies."""

    # Subclasses keep this signature, or they could not be unpickled from another process.
    def __init__(self, *args: object, remedies: Sequence[Remedy] = ()) -> None:
        super().__init__(*args)
        self.remedies = tuple(remedies)

    @property
    def cause(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        return with_remedies(self.cause, self.remedies)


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
    """Return `value` if it can be a chance that is neither 0 nor 1."""
    if not isinstance(value, numbers.Real) or not 0 < float(value) < 1:
        raise InputError(f"a density must lie strictly between 0 and 1, not {value!r}")
    return float(value)


def printable(text: str) -> str:
    """Replace control characters, which would act on a terminal or break XML."""
    return "".join(c if c.isprintable() else "?" for c in text)
