"""Rows of cells that have yet to get their meanings, and where each stands in the input."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ambiguity.board.cells import Codes, cell_text
from ambiguity.board.state import check_size
from ambiguity.formats.text import Line, place_of
from ambiguity.formats.typed.rows import Row
from ambiguity.support.errors import InputError

NO_LINE = 0
"""The line number of a row that came from an array, and not from a text."""

_CAUSES = {
    "~": "marks a cell that was in doubt: put its clue, H for hidden, or P for a player's flag",
    "\ufffd": "stands for bytes that are not UTF-8: save the file as UTF-8",
}


@dataclass
class Table:
    """The cells of one board, and what stood around them."""

    rows: Sequence[Row]
    captions: Sequence[Line] = ()
    comments: Sequence[Line] = ()
    number_lines: Sequence[Row] = ()  # Its size, its total, or both.
    notes: list[str] = field(default_factory=list)

    @cached_property
    def present(self) -> set[str]:
        return set().union(*(row.symbols for row in self.rows))

    def place(self, symbol: str) -> str:
        at, row = next((at, row) for at, row in enumerate(self.rows) if symbol in row.symbols)
        column = row.cells.index(symbol)
        if row.line.number == NO_LINE:
            return f"cell {cell_text((at, column))}"
        if symbol and symbol in row.line.text:
            return place_of(row.line, symbol)
        return f"line {row.line.number}, column {column + 1}"

    def no_cell(self, symbol: str, of: str = "") -> str:
        return f"{self.place(symbol)}: {symbol[:40]!r} {_CAUSES.get(symbol, 'is no cell' + of)}"

    def refuse_others(self, symbols: Set[str], what: str) -> None:
        if others := self.present - symbols:
            raise InputError(self.no_cell(min(others), f" of {what}"))

    def fault(self, width: int | None = None) -> str | None:
        """Return why the rows are no rectangle, of the width that a header may give."""
        if not self.rows:
            return "the input holds no rows of cells"
        first = self.rows[0]
        wanted = width or len(first.cells)
        check_size(max(wanted, 1), len(self.rows))
        for at, row in enumerate(self.rows):
            if (cells := len(row.cells)) == wanted:
                continue
            if row.line.number == NO_LINE:
                return f"row {at} has {cells} cells and row 0 has {wanted}"
            source = "the header says" if width else f"line {first.line.number} has"
            return (
                f"line {row.line.number}, column {min(cells, wanted) + 1}: "
                f"this row has {cells} cells, but {source} {wanted}"
            )
        return None

    def check_rectangle(self, width: int | None = None) -> None:
        if fault := self.fault(width):
            raise InputError(fault)

    def codes(self, meaning: Mapping[str, int]) -> Codes:
        by_character = {ord(symbol): code for symbol, code in meaning.items() if len(symbol) == 1}
        data = bytearray()
        for row in self.rows:
            if isinstance(row.cells, str):  # The same, and many times as fast.
                data += row.cells.translate(by_character).encode("latin-1")
            else:
                data += bytes(map(meaning.__getitem__, row.cells))
        return np.frombuffer(data, dtype=np.uint8).reshape(len(self.rows), -1)
