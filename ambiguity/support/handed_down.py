"""Functions of later folders that results call, such as the one that draws them.

A folder imports only from those above it, so the top of the package hands these down.
"""

from pkgutil import resolve_name
from typing import Any


class HandedDown:
    """A function that is imported when it is first called."""

    def found_at(self, name: str) -> None:
        self._name = name

    def __call__(self, *arguments: object) -> Any:
        return resolve_name(self._name)(*arguments)


svg_of = HandedDown()
shape_in = HandedDown()
reason_for = HandedDown()
reason_for_advice = HandedDown()
summary_of_review = HandedDown()
