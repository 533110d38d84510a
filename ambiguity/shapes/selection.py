"""Choose shapes by their attributes: the filters of the catalogue and of the searches."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict, TypeVar

from ambiguity.shapes.patterns import SYMMETRY_GROUPS, SymmetryGroup
from ambiguity.shapes.shape import Shape
from ambiguity.support.arguments import switch
from ambiguity.support.errors import InputError

Numbers = int | str | Iterable[int | str] | None
"""A number, text such as "4-6", "4-" or "-6", or several of these."""


class Filters(TypedDict, total=False):
    narrow: Numbers
    width: Numbers
    height: Numbers
    flags: Numbers
    hidden: Numbers
    rectangular: bool | None
    symmetry: SymmetryGroup | Iterable[SymmetryGroup] | None
    layouts: Numbers
    balanced: bool | None


_ATTRIBUTES = {"flags": "flag_count", "hidden": "hidden_count"}  # Others have the filter's name.


class Between(NamedTuple):
    """The whole numbers from `least` to `most`, which may be open."""

    least: int
    most: int | None

    def holds(self, number: int) -> bool:
        return self.least <= number and (self.most is None or number <= self.most)

    def __str__(self) -> str:
        if self.most is None:
            return f"{self.least} or more"
        return f"{self.least}" if self.least == self.most else f"{self.least} to {self.most}"


@dataclass(frozen=True)
class Condition:
    """A shape's `attribute` must be one of `choices`, or lie in one."""

    attribute: str
    choices: Sequence[Any]

    def admits(self, shape: Shape) -> bool:
        value = getattr(shape, self.attribute)
        return any(
            choice.holds(value) if isinstance(choice, Between) else choice == value
            for choice in self.choices
        )

    def __str__(self) -> str:
        words = (str(c).lower() if isinstance(c, bool) else str(c) for c in self.choices)
        return f"{self.attribute} is {' or '.join(words)}"


def _between(word: str, name: str) -> Between:
    if re.fullmatch(r"\d{1,99}(-\d{0,99})?|-\d{1,99}", word):
        first, dash, last = word.partition("-")
        last = last if dash else first
        span = Between(int(first or 0), int(last) if last else None)
        if span.holds(span.least):
            return span
    raise InputError(
        f"{word!r} is no value for {name}: give a number, or a range such as 4-6, 4- or -6"
    )


def _group(word: str) -> str:
    for group in SYMMETRY_GROUPS:
        if group.lower() == word.lower():
            return group
    raise InputError(f"{word!r} is no value for symmetry: give one of {', '.join(SYMMETRY_GROUPS)}")


def _choices(name: str, given: object) -> list[Any]:
    if name in ("rectangular", "balanced"):
        return [switch(given, name)]
    values = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if any(isinstance(value, int) and value < 0 for value in values):
        raise InputError(f"{name} cannot be negative")
    words = " ".join(map(str, values)).replace(",", " ").split()
    if not words:
        raise InputError(f"the filter {name} was given no value")
    return [_group(word) if name == "symmetry" else _between(word, name) for word in words]


def conditions_of(filters: Filters) -> list[Condition]:
    """Return a condition for each filter that is given, the cheapest to test first.

    >>> print(*conditions_of({"balanced": True, "flags": [3, "5-7"]}), sep="; ")
    flag_count is 3 or 5 to 7; balanced is true
    """
    names = Filters.__annotations__
    if unknown := filters.keys() - names.keys():
        raise InputError(f"there is no filter {min(unknown)!r}: choose from {', '.join(names)}")
    return [
        Condition(_ATTRIBUTES.get(name, name), _choices(name, given))
        for name in names
        if (given := filters.get(name)) is not None
    ]


AnyShape = TypeVar("AnyShape", bound=Shape)


def selected(shapes: Iterable[AnyShape], conditions: Sequence[Condition]) -> Iterator[AnyShape]:
    """Yield the shapes that meet all `conditions`, which are tried in order."""
    return (shape for shape in shapes if all(c.admits(shape) for c in conditions))
