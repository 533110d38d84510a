"""An input as bytes or as lines, which editors, chats and spreadsheets may have changed."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ambiguity.support.errors import InputError

MAX_BYTES = 64 << 20
MAX_LINES = 1_000_000

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_BYTES_SAMPLED = 20_000
_BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# Other spaces become plain ones; invisible marks vanish.
_PLAIN = str.maketrans("\u00a0\u2007\u202f\u3000", "    ", "\ufeff\u200b\u200e\u200f\ufe0f\x1a")
DELIMITER = re.compile(r"[\t,;]")
# What a chat or a mail puts around a board. A fence may name a language, which is no row.
_FENCE = re.compile(r" *```(?:(?![fhux]+ *$)[a-z+]+)? *")
_QUOTE = re.compile(r"^ {0,3}(?:> ?)++", re.MULTILINE)
_LATEX_MARKUP = re.compile(
    r"\\begin\{\w+\}(?:\{[^{}\n]*\})?|\\end\{\w+\}|\\hline|\$|\\[\[\]]"
    r"|\\(?:text|math)[a-z]*\{([^{}\n]*)\}"
)
_LATEX_SIGNS = {"&": ",", "\\blacksquare": "■", "\\square": "□", "\\cdot": "·", "\\_": "_"}
# A cell whose formula failed. Other languages have other names, known by their form.
_SPREADSHEET_ERROR = re.compile(
    r"#(?:N/A|DIV/0!|NAME\?|(?:CALC|NULL|NUM|REF|SPILL|VALUE)!)(?!\w)"
    r"|#[A-Z/0]{3,12}[!?](?=\"?[,;\t])"
)
KEYCAP = "\N{COMBINING ENCLOSING KEYCAP}"
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
PADDING = " \t,;\"'`\f\v"


@dataclass(slots=True)
class Line:
    number: int
    text: str
    bare: str = field(init=False, compare=False)
    """The text without the quotes and empty fields that a spreadsheet puts around it."""

    def __post_init__(self) -> None:
        self.bare = self.text.strip(PADDING)

    def place_of(self, symbol: str) -> str:
        return f"line {self.number}, column {self.text.find(symbol) + 1}"


def plain(text: str) -> str:
    return _TERMINAL_COLOUR.sub("", text).translate(_PLAIN)


def _latex_rows(line: Line) -> list[Line]:
    """Return the rows that a line of LaTeX's array holds, with commas between their cells."""
    text = _LATEX_MARKUP.sub(r"\1", line.text)
    for command, sign in _LATEX_SIGNS.items():
        text = text.replace(command, sign)
    return [Line(line.number, row) for row in text.split("\\\\") if row.strip()]


def lines_of(text: str) -> list[Line]:
    """Return the lines that are not empty, with their numbers. Rows of spaces are kept."""
    text = plain(text).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"the input has more than {MAX_LINES:,} lines")
    if ">" in text:
        text = _QUOTE.sub("", text)
    numbered = enumerate(text.split("\n"), start=1)
    lines = [Line(number, line) for number, line in numbered if line and not _FENCE.fullmatch(line)]
    return [row for line in lines for row in _latex_rows(line)] if "\\begin{" in text else lines


def is_comment(line: Line) -> bool:
    return line.bare.startswith(("#", "//")) and not _SPREADSHEET_ERROR.match(line.bare)


def refuse_formula_errors(lines: list[Line]) -> None:
    """Refuse a line that starts with one: as a comment or a title, it would be lost."""
    for line in lines:
        if error := _SPREADSHEET_ERROR.match(line.bare):
            place = line.place_of(error[0])
            raise InputError(f"{place}: {error[0]!r} is no cell but a spreadsheet's error")


def empty_fields(line: Line) -> tuple[int, int]:
    """Return how many empty fields a row starts with, and how many it ends with.

    A tab counts only if tabs separate the cells, since it may also be an indent.
    """
    delimiters = ",;\t" if "\t" in line.bare else ",;"
    before, _, after = line.text.partition(line.bare or line.text)
    return sum(map(before.count, delimiters)), sum(map(after.count, delimiters))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def number_in(digits: str, name: str) -> int:
    if not (digits.isascii() and digits.isdecimal()):
        raise InputError(f"{name} must be a whole number, not {digits[:20]!r}")
    if len(digits) > 18:
        raise InputError(f"{name} has {len(digits)} digits, far beyond the limit for a board")
    return int(digits)


class Content:
    """Bytes, text, or some lines of a text. Bytes are decoded only if a reader asks for lines."""

    def __init__(self, source: bytes | str | Sequence[Line], sheet: str = "") -> None:
        if len(source) > MAX_BYTES:
            raise InputError(f"the input is beyond the limit of {MAX_BYTES >> 20} MB")
        self._source = source
        self.data = source if isinstance(source, bytes) else b""
        # Where it starts, if it is one board of several.
        self.part = None if isinstance(source, bytes | str) else f"{sheet}{source[0].number}"

    def _decoded(self, stop: int | None = None) -> str:
        return self.data[:stop].decode(json.detect_encoding(self.data), "replace")

    @cached_property
    def is_binary(self) -> bool:
        """Whether the bytes are no text, or pass for UTF-16 only as nearly any bytes do."""
        start = plain(self._decoded(_BYTES_SAMPLED))
        is_guessed = 0 in self.data and not self.data.startswith(_BYTE_ORDER_MARKS)
        has_plain_line = any(line.isascii() for line in start.splitlines() if line)
        return bool(_CONTROL.search(start)) or (is_guessed and not has_plain_line)

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that are not empty. Bytes that are no text have none."""
        if isinstance(self._source, bytes):
            return [] if self.is_binary else lines_of(self._decoded())
        return lines_of(self._source) if isinstance(self._source, str) else list(self._source)

    @property
    def size(self) -> int:
        """The number of bytes or characters."""
        return len(self.data) or sum(len(line.text) for line in self.lines)
