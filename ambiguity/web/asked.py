"""A question from the page. Nothing in it is trusted to have the right shape."""

import base64
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.layout import Layout
from ambiguity.board.state import SYMBOLS, State, check_size
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError
from ambiguity.web.protocol import MAX_CELLS

T = TypeVar("T")

_STATE_CODES = {symbol: code for code, symbol in SYMBOLS.items()}
_LAYOUT_CODES = {".": 0, "*": 1}


class Asked:
    """The fields of a request, or of a part of one. Cells are counted in reading order."""

    def __init__(self, fields: object) -> None:
        self._fields: dict[str, Any] = fields if isinstance(fields, dict) else {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def _field(self, name: str, kind: type[T]) -> T:
        if not isinstance(value := self._fields.get(name), kind):
            raise InputError(f"the request has no valid {name}")
        return value

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def wants(self, name: str) -> bool:
        return self._fields.get(name) is True

    def text(self, name: str) -> str:
        return self._field(name, str)

    def number(self, name: str) -> int:
        return self._field(name, int)

    def numbers(self, name: str, below: int) -> list[int]:
        numbers = self._field(name, list)
        if not all(isinstance(number, int) and 0 <= number < below for number in numbers):
            raise InputError(f"the request has no valid {name}")
        return numbers

    def mask(self, name: str, size: tuple[int, ...]) -> Mask:
        mask = np.zeros(size, np.bool_)
        mask.flat[self.numbers(name, mask.size)] = True
        return mask

    def part(self, name: str) -> "Asked":
        return Asked(self._field(name, dict))

    def parts(self, name: str) -> list["Asked"]:
        return list(map(Asked, self._field(name, list)))

    def density(self) -> float | None:
        return self._field("density", float) if self.has("density") else None

    def _codes(self, code_of: dict[str, int]) -> Codes:
        width, height = self.number("width"), self.number("height")
        check_size(width, height, MAX_CELLS)
        cells = self.text("cells")
        if len(cells) != width * height or not set(cells) <= code_of.keys():
            raise InputError(f"the request's cells do not make a board of {width}x{height}")
        return np.array([code_of[cell] for cell in cells], dtype=np.uint8).reshape(height, width)

    def state(self) -> State:
        board = self.part("board")
        total = board._fields.get("total")
        return State(board._codes(_STATE_CODES), total, total_unread=board.wants("isPlayed"))

    def layout(self) -> Layout:
        layout = self.part("layout")
        return Layout(layout._codes(_LAYOUT_CODES).astype(np.bool_), layout._fields.get("start"))

    def file(self) -> bytes:
        try:
            return base64.b64decode(self.text("file"), validate=True)
        except ValueError:
            raise InputError("the request has no valid file") from None
