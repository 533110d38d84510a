"""What a user may say about an input, to settle what its content leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from string import ascii_letters
from typing import Any, Literal

from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE
from ambiguity.formats.text import plain
from ambiguity.support.errors import InputError, Remedy, one_of, whole_number

EMPTY = ""
"""The symbol of a cell with nothing in it."""
EMPTY_NAME = "empty"
LETTERS_NAME = "letters"
"""Stands for all letters at once, as people name hidden cells by them."""

FRAME = 255
"""No cell's code: a line of only this symbol is a rule, and empty fields are padding."""

WHOLE_BOARD = "whole"
"""The value of `edges` for a board that is all in its picture."""

ON, OFF = "True", "False"
"""The values of a remedy that sets a switch."""

MEANINGS = {
    "hidden": HIDDEN,
    "zero": 0,
    "flag": FLAG,
    "mark": MARK,
    "mine": SHOWN_MINE,
    "exploded": EXPLODED,
    "blank": BLANK,
    "frame": FRAME,
}

DialectName = Literal[
    "codingame", "exercism", "leetcode", "metasweeper", "minesweepr", "rosetta", "tatham"
]
DIALECTS = {
    "codingame": {"?": "hidden", ".": "zero"},
    "exercism": {" ": "blank", "*": "mine"},
    "leetcode": {"E": "hidden", "M": "hidden", "B": "zero", "X": "exploded"},
    "metasweeper": {"?": "hidden", "*": "mine", "@": "mine", "X": "exploded", "#": "mark"},
    "minesweepr": {"x": "hidden", ".": "zero", "*": "mine"},
    "rosetta": {".": "hidden", " ": "zero", "?": "flag"},
    "tatham": {"?": "hidden", "-": "zero", "*": "flag", "!": "mine"},
}


@dataclass(frozen=True)
class Choices:
    symbols: Mapping[str, int] = field(default_factory=dict)
    dialect: str | None = None
    wants_layout: bool = False
    # None leaves each of these three to the reader.
    labels: bool | None = None  # Whether the first row or column only counts the others.
    header: bool | None = None  # Whether the first line is the size or the total.
    split: bool | None = None  # Whether a blank line or a rule ends a board.
    move: int | None = None  # How many moves of a recorded game to play.
    edges: str | None = None  # "whole", or the sides at which a board goes on beyond its picture.
    has_start: bool = False
    has_total: bool = False  # Whether the user gave the total, or wants none.
    one_board: bool = False  # Whether the caller would refuse several boards.

    def __post_init__(self) -> None:
        for name in ("labels", "header", "split"):
            if not isinstance(value := getattr(self, name), bool | None):
                raise InputError(f"{name} must be True, False or None, not {value!r}")
        if not isinstance(self.edges, str | None):
            raise InputError(
                f"edges must be text such as 'whole' or 'top,left', not {self.edges!r}"
            )
        if self.move is not None:
            whole_number(self.move, "the move")

    @property
    def named(self) -> dict[str, int]:
        """The symbols that the user says are cells, with their codes."""
        return {symbol: code for symbol, code in self.symbols.items() if code != FRAME}

    def with_usual(self, symbols: Mapping[str, int]) -> "Choices":
        """Return the choices with a format's own symbols, which the user's override."""
        return replace(self, symbols={**symbols, **self.symbols})

    def taking(self, remedy: Remedy) -> "Choices":
        """Return the choices of a user who follows a reader's remedy."""
        match remedy.means:
            case "symbols":
                symbol, _, meaning = remedy.value.rpartition("=")
                codes = symbol_codes(None, {symbol: meaning})
                return replace(self, symbols={**self.symbols, **codes})
            case "dialect":
                codes = symbol_codes(remedy.value, None)
                return replace(self.with_usual(codes), dialect=remedy.value)
            case "total" | "no_total":
                return replace(self, has_total=True)
            case "labels" | "header" | "split":
                switch: dict[str, Any] = {remedy.means: remedy.value == ON}
                return replace(self, **switch)
        return self


def readings_of(symbol: str, *meanings: str) -> list[Remedy]:
    """Return a remedy for each meaning that a symbol may have."""
    name = EMPTY_NAME if symbol == EMPTY else symbol
    return [Remedy(f"read it as {meaning}", "symbols", f"{name}={meaning}") for meaning in meanings]


def _symbol_for(name: object) -> str:
    if isinstance(name, int) and not isinstance(name, bool):
        return str(name)
    if not isinstance(name, str):
        raise InputError(f"a symbol must be a character, a word or a number, not {name!r}")
    # Text loses its invisible marks, such as the one that colours an emoji, so a symbol must too.
    return EMPTY if name == EMPTY_NAME else plain(name)


def symbol_codes(dialect: str | None, symbols: Mapping[str, str] | None) -> dict[str, int]:
    """Return the cell code of each symbol that a dialect names, or the user."""
    meanings = {} if dialect is None else DIALECTS[one_of(dialect, "the dialect", DIALECTS)]
    if symbols is not None and not isinstance(symbols, Mapping):
        raise InputError(
            "symbols must map each symbol to its meaning, as in {'x': 'hidden'}, "
            f"and cannot be a {type(symbols).__name__}"
        )
    codes = {}
    for symbol, meaning in {**meanings, **(symbols or {})}.items():
        code = MEANINGS[one_of(meaning, f"the meaning of {symbol!r}", MEANINGS)]
        codes[_symbol_for(symbol)] = code
    if LETTERS_NAME in codes:
        return dict.fromkeys(ascii_letters, codes.pop(LETTERS_NAME)) | codes
    return codes
