"""Split lines into rows of symbols, and hold a board's rows until the symbols get meanings."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from ambiguity.board.cells import Codes, cell_text
from ambiguity.board.state import MAX_CELLS, check_size
from ambiguity.formats.choices import EMPTY
from ambiguity.formats.text import DELIMITER, KEYCAP, NUMBER_WORDS, PADDING, Line, is_comment
from ambiguity.support.arrays import Mask
from ambiguity.support.errors import InputError

_SHORTCODE = re.compile(r":([a-z][\w+-]{1,60}):")
_EMOJI_NAMED = {
    **{word: str(clue) for clue, word in enumerate(NUMBER_WORDS)},
    **{f"regional_indicator_{letter.lower()}": letter for letter in ascii_uppercase},
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "triangular_flag_on_post": "🚩",
    "question": "❓",
    "grey_question": "❔",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
    "green_square": "🟩",
}
_REGIONAL_A = ord("\N{REGIONAL INDICATOR SYMBOL LETTER A}")
_EMOJI_LETTERS = {_REGIONAL_A + at: letter for at, letter in enumerate(ascii_uppercase)}
BARS = "|│┃║"
_BAR = re.compile(f"[{BARS}]")
_BOXED_CELLS = re.compile(r"[^\[\]]{0,12}(?:\[[^\[\],]{1,3}\] ?){2,}+ *")
_BOX_WALL = re.compile(r"\] ?\[|[\[\]]")
_ONE_FIELD = re.compile(r"[0-9A-Za-z?*._#-]++")
_ROW_WORD = re.compile(r" *row +(?=\d+\W* \S)", re.IGNORECASE)  # As in "Row 1: ...".
_COMMA_OF_R = re.compile(r"\[,(?=\d+\])|(?<=\d),(?=\] )")  # R labels with [1,] and [,1].
_FLOAT = re.compile(r"-?[0-9]{1,3}(?:\.0+|(?:\.[0-9]+)?[eE]\+0[01])")
_NUMBER = r"(0|[1-9][0-9]{0,8})"
_GAP = r"(?:[ \t,;]+| ?[xX\u00d7] ?)"
_NUMBERS = re.compile(rf"{_NUMBER}(?:{_GAP}{_NUMBER}(?:(?:{_GAP}|/){_NUMBER})?)?")


class Row:
    """A line split into fields. It is `framed` if bars separate them, as in `| 1 | H |`."""

    __slots__ = ("cells", "fields", "framed", "is_packed", "line", "shape", "symbols")

    def __init__(
        self, line: Line, fields: Sequence[str], framed: bool = False, packable: bool = True
    ) -> None:
        self.line, self.fields, self.framed = line, fields, framed
        self.is_packed = packable and len(fields) == 1  # Then each character is a cell: `01H`.
        self.cells: Sequence[str] = fields[0] if self.is_packed and fields[0] else fields
        self.symbols = frozenset(self.cells)
        self.shape = len(self.cells), self.is_packed  # What the rows of one grid share.

    def with_fields(self, fields: Sequence[str]) -> "Row":
        return Row(self.line, fields, self.framed)

    @property
    def numbers(self) -> tuple[int, ...]:
        """The numbers of a line such as `3 5` or `9x9x10`. Any other line has none."""
        match = _NUMBERS.fullmatch(self.line.bare)
        return tuple(int(number) for number in match.groups() if number) if match else ()

    def foreign(self, alphabet: Set[str]) -> set[str]:
        """Return the characters that are neither symbols of `alphabet` nor padding."""
        strange = "".join(self.symbols - alphabet)
        return set(strange) - alphabet - set(PADDING)

    def is_mostly(self, alphabet: Set[str]) -> bool:
        """Return whether more than half of the filled fields are symbols of `alphabet`."""
        if (symbols := self.symbols - {EMPTY, " "}) <= alphabet:
            return bool(symbols)
        filled = [cell for cell in self.cells if cell not in (EMPTY, " ")]
        return 2 * sum(cell in alphabet for cell in filled) > len(filled)


def _with_emoji_spelled(text: str) -> str:
    """Return the text with one character for each emoji that we know, and spaces around others."""
    text = text.replace(KEYCAP, "")
    if _SHORTCODE.sub("", text).strip(PADDING) or DELIMITER.search(text):
        return _SHORTCODE.sub(lambda code: _EMOJI_NAMED.get(code[1], code[0]), text)
    return " ".join(_EMOJI_NAMED.get(name, f":{name}:") for name in _SHORTCODE.findall(text))


def _between_bars(text: str, alphabet: Set[str]) -> list[str]:
    parts = _BAR.split(text.strip())
    first = 0 if parts[0] else 1
    parts = parts[first:] if parts[-1] else parts[first:-1]
    if " " in alphabet:
        return parts
    # Markdown quotes a symbol with backticks or a backslash.
    return [field.strip("`\\") for part in parts for field in part.split() or [EMPTY]]


def _between_separators(text: str, alphabet: Set[str]) -> list[str]:
    if " " in alphabet:
        return [text]
    bare = text.strip(" ") if EMPTY in alphabet and DELIMITER.search(text) else text.strip(PADDING)
    if DELIMITER.search(bare):
        return [field.strip(PADDING) for field in DELIMITER.split(bare)]
    return [field.strip(PADDING) for field in bare.split()] if " " in bare else [bare]


def _without_decimals(field: str) -> str:
    """Return `2` for `2.0` or `2e+00`, which is how programs print floats."""
    is_whole = _FLOAT.fullmatch(field) and float(field).is_integer()
    return str(int(float(field))) if is_whole else field


def row_of(line: Line, alphabet: Set[str]) -> Row:
    if len(line.text) > MAX_CELLS:
        raise InputError(f"line {line.number} is beyond the limit of {MAX_CELLS:,} characters")
    if _ONE_FIELD.fullmatch(line.text):  # The usual row, which no step below would change.
        return Row(line, (line.text,))
    word = _ROW_WORD.match(line.text)
    text = line.text[word.end() :] if word else line.text
    if not text.isascii():
        text = text.translate(_EMOJI_LETTERS)
    if "]" in text:
        text = _COMMA_OF_R.sub("", text)
    if KEYCAP in text or (":" in text and _SHORTCODE.search(text)):
        text = _with_emoji_spelled(text)
    if "[" in text and "[" not in alphabet and _BOXED_CELLS.fullmatch(text):
        text = _BOX_WALL.sub("|", text)
    framed = any(bar in text and bar not in alphabet for bar in BARS)
    fields = _between_bars(text, alphabet) if framed else _between_separators(text, alphabet)
    if len(fields) > 1 and (".0" in text or "+0" in text):
        fields = [_without_decimals(field) for field in fields]
    return Row(line, fields, framed)


IN_ARRAY = Line(0, "")
"""The line of a row that came from an array, and not from a text."""

_CAUSES = {
    "~": "marks a cell that was in doubt: put its clue, H for hidden, or P for a player's flag",
    "\ufffd": "stands for bytes that are not UTF-8: save the file as UTF-8",
}


@dataclass
class Table:
    """The cells of one board, and what stood around them."""

    rows: Sequence[Row]
    remarks: Sequence[Line] = ()  # Captions and comments.
    number_lines: Sequence[Row] = ()  # The lines that give its size, its total, or both.
    notes: Sequence[str] = ()

    @cached_property
    def present(self) -> set[str]:
        return set().union(*(row.symbols for row in self.rows))

    def place(self, symbol: str) -> str:
        at, row = next((at, row) for at, row in enumerate(self.rows) if symbol in row.symbols)
        column = row.cells.index(symbol)
        if row.line is IN_ARRAY:
            return f"cell {cell_text((at, column))}"
        if symbol and symbol in row.line.text:
            return row.line.place_of(symbol)
        return f"line {row.line.number}, column {column + 1}"

    def no_cell(self, symbol: str, of: str = "") -> str:
        return f"{self.place(symbol)}: {symbol[:40]!r} {_CAUSES.get(symbol, 'is no cell' + of)}"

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
            if row.line is IN_ARRAY:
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

    def codes(self, meaning: Mapping[str, int], what: str = "a grid") -> Codes:
        """Return the code of each cell, and refuse a symbol that has no meaning in `what`."""
        if others := self.present - meaning.keys():
            raise InputError(self.no_cell(min(others), f" of {what}"))
        by_character = {ord(symbol): code for symbol, code in meaning.items() if len(symbol) == 1}
        data = bytearray()
        for row in self.rows:
            if isinstance(row.cells, str):  # The same, and many times as fast.
                data += row.cells.translate(by_character).encode("latin-1")
            else:
                data += bytes(map(meaning.__getitem__, row.cells))
        return np.frombuffer(data, dtype=np.uint8).reshape(len(self.rows), -1)

    def mask(self, symbols: Set[str]) -> Mask:
        return self.codes({symbol: symbol in symbols for symbol in self.present}).view(np.bool_)


def codes_under_header(
    lines: Sequence[Line], meaning: Mapping[str, int], width: int, height: int, what: str
) -> Codes:
    """Read a section whose header gives its size, and which holds only rows and comments."""
    check_size(width, height)
    rows = (row_of(line, meaning.keys()) for line in lines if line.bare)
    table = Table([r for r in rows if not (is_comment(r.line) and r.foreign(meaning.keys()))])
    table.check_rectangle(width)
    if len(table.rows) != height:
        raise InputError(f"{what} has {len(table.rows)} rows, but the header says {height}")
    return table.codes(meaning, what)
