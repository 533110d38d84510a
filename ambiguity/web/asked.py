"""A question from the page, which is not trusted to have the right shape, and what it may take."""

import base64
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.layout import Layout
from ambiguity.board.state import SYMBOLS, State, check_size
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError

T = TypeVar("T")

MAX_CELLS = 512 * 512
_STATE_CODES = {symbol: code for code, symbol in SYMBOLS.items()}
_LAYOUT_CODES = {".": 0, "*": 1}


class Limits(NamedTuple):
    file_mb: int = 64
    seconds: float = 30
    """Work stops by itself after these, and says what it has proved. Compiling does not count."""
    spare_seconds: float = 5
    """Work that has not stopped after these too is ended."""
    memory_mb: int = 2048

    @property
    def request_bytes(self) -> int:
        """Base64 makes four bytes of three, and a board may come with the file."""
        return (self.file_mb << 20) * 4 // 3 + 2 * MAX_CELLS

    @property
    def for_counting(self) -> dict[str, Any]:
        """The arguments that keep a count within these. The engine needs the rest of the memory."""
        return {"timeout": self.seconds, "max_memory_mb": self.memory_mb * 3 // 4}


class Asked(dict[str, Any]):
    """The fields of a request, or of a part of one. Cells are counted in reading order."""

    def __init__(self, fields: object) -> None:
        super().__init__(fields if isinstance(fields, dict) else {})

    def field(self, name: str, kind: type[T]) -> T:
        if not isinstance(value := self.get(name), kind):
            raise InputError(f"the request has no valid {name}")
        return value

    def numbers(self, name: str, below: int) -> list[int]:
        numbers = self.field(name, list)
        if not all(isinstance(number, int) and 0 <= number < below for number in numbers):
            raise InputError(f"the request has no valid {name}")
        return numbers

    def mask(self, name: str, size: tuple[int, ...]) -> Mask:
        mask = np.zeros(size, np.bool_)
        mask.flat[self.numbers(name, mask.size)] = True
        return mask

    def part(self, name: str) -> "Asked":
        return Asked(self.field(name, dict))

    def parts(self, name: str) -> list["Asked"]:
        return list(map(Asked, self.field(name, list)))

    def density(self) -> float | None:
        return self.field("density", float) if self.get("density") is not None else None

    def _codes(self, code_of: dict[str, int]) -> Codes:
        width, height = self.field("width", int), self.field("height", int)
        check_size(width, height, MAX_CELLS)
        cells = self.field("cells", str)
        if len(cells) != width * height or not set(cells) <= code_of.keys():
            raise InputError(f"the request's cells do not make a board of {width}x{height}")
        return np.array([code_of[cell] for cell in cells], dtype=np.uint8).reshape(height, width)

    def state(self) -> State:
        board = self.part("board")
        is_played, is_part = bool(board.get("isPlayed")), bool(board.get("isPart"))
        return State(board._codes(_STATE_CODES), board.get("total"), is_played, is_part)

    def layout(self) -> Layout:
        layout = self.part("layout")
        return Layout(layout._codes(_LAYOUT_CODES).astype(np.bool_), layout.get("start"))

    def file(self) -> bytes:
        try:
            return base64.b64decode(self.field("file", str), validate=True)
        except ValueError:
            raise InputError("the request has no valid file") from None
