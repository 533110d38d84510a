"""A question from the page. Nothing in it is trusted to have the right shape."""

import base64
import json
from typing import Any, TypeVar

import numpy as np

from ambiguity.board.cells import Cell, Codes
from ambiguity.board.layout import Layout
from ambiguity.board.state import SYMBOLS, State, check_size
from ambiguity.inference.engines import Engine
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError
from ambiguity.web.limits import MAX_CELLS, Limits

T = TypeVar("T")

_STATE_CODES = {symbol: code for code, symbol in SYMBOLS.items()}
_LAYOUT_CODES = {".": 0, "*": 1}


def _field(fields: Any, name: str, kind: type[T]) -> T:
    value = fields.get(name) if isinstance(fields, dict) else None
    if not isinstance(value, kind):
        raise InputError(f"the request has no valid {name}")
    return value


def _codes(board: Any, code_of: dict[str, int]) -> Codes:
    width, height = _field(board, "width", int), _field(board, "height", int)
    check_size(width, height, MAX_CELLS)
    cells = _field(board, "cells", str)
    if len(cells) != width * height or not set(cells) <= code_of.keys():
        raise InputError(f"the request's cells do not make a board of {width}x{height}")
    return np.array([code_of[cell] for cell in cells], dtype=np.uint8).reshape(height, width)


class Asked:
    """The fields of a request, and the means to answer it. Cells are counted in reading order."""

    def __init__(self, body: bytes, engine: Engine, limits: Limits) -> None:
        try:
            self._fields = json.loads(body)
        except (ValueError, RecursionError):
            raise InputError("the request is not JSON") from None
        self.engine, self.deadline = engine, Deadline(limits.seconds)
        self.memory_mb = limits.memory_mb * 3 // 4  # The engine itself needs the rest.

    def text(self, name: str) -> str:
        return _field(self._fields, name, str)

    def wants(self, name: str) -> bool:
        return self._fields.get(name) is True

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def state(self) -> State:
        board = _field(self._fields, "board", dict)
        return State(_codes(board, _STATE_CODES), board.get("total"))

    def trusted_state(self) -> State:
        """Return the state without its flags, if they are not to count as mines."""
        return self.state().without_flags() if self.wants("ignoreFlags") else self.state()

    def layout(self) -> Layout:
        layout = _field(self._fields, "layout", dict)
        return Layout(_codes(layout, _LAYOUT_CODES).astype(np.bool_), layout.get("start"))

    def cell(self, state: State) -> Cell:
        return divmod(_field(self._fields, "cell", int), state.width)

    def file(self) -> bytes:
        try:
            return base64.b64decode(self.text("file"), validate=True)
        except ValueError:
            raise InputError("the request has no valid file") from None

    def chosen(self) -> list[tuple[str, str]]:
        """Return the means and the value of each remedy that the user has taken for the file."""
        chosen = _field(self._fields, "chosen", list) if self.has("chosen") else []
        return [(_field(one, "means", str), _field(one, "value", str)) for one in chosen]
