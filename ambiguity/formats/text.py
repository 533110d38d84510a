"""Text as editors and spreadsheets save it: line ends, quoting, comments and separators."""

import re
from typing import NamedTuple

from ambiguity.support.errors import InputError

MAX_LINES = 1_000_000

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


class Line(NamedTuple):
    number: int
    text: str

    @property
    def bare(self) -> str:
        """The text without the quotes and empty fields that a spreadsheet puts around it."""
        return self.text.strip(PADDING)

    def title_note(self) -> str:
        shown = self.bare if len(self.bare) <= 40 else self.bare[:37] + "..."
        return f"skipped the title on line {self.number}, {shown!r}"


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


def is_code_comment(line: Line) -> bool:
    """In JSON and source code, a # inside quotes starts a row and no comment."""
    return line.text.lstrip().startswith(("#", "//", "%"))


def refuse_spreadsheet_errors(lines: list[Line]) -> None:
    """Refuse a line that starts with one: as a comment or a title, it would be lost."""
    for line in lines:
        if error := _SPREADSHEET_ERROR.match(line.bare):
            raise InputError(
                f"{place_of(line, error[0])}: {error[0]!r} is no cell but a spreadsheet's error"
            )


def content_lines(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.bare and not is_comment(line)]


def indent_of(line: Line) -> int:
    """Return the number of empty fields that a row starts with."""
    return len(DELIMITER.findall(line.text[: len(line.text) - len(line.text.lstrip(PADDING))]))


def place_of(line: Line, symbol: str) -> str:
    return f"line {line.number}, column {line.text.find(symbol) + 1}"


def number_in(digits: str, name: str) -> int:
    if not (digits.isascii() and digits.isdecimal()):
        raise InputError(f"{name} must be a whole number, not {digits[:20]!r}")
    if len(digits) > 18:
        raise InputError(f"{name} has {len(digits)} digits, far beyond the limit for a board")
    return int(digits)
