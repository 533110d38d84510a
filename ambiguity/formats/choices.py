"""What a user may say about an input, to settle what its content leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE
from ambiguity.formats.text import plain
from ambiguity.support.errors import InputError, one_of, whole_number

EMPTY = ""
"""The symbol of a cell with nothing in it."""
EMPTY_NAME = "empty"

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
}

DIALECTS = {
    "codingame": {"?": "hidden", ".": "zero"},
    "exercism": {" ": "blank", "*": "mine"},
    "leetcode": {"E": "hidden", "M": "hidden", "B": "zero", "X": "exploded"},
    "metasweeper": {"?": "hidden", "*": "mine", "@": "mine", "X": "exploded", "#": "flag"},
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
    split: bool | None = None  # Whether a blank line ends a board.
    move: int | None = None  # How many moves of a recorded game to play.
    edges: str | None = None  # "whole", or the sides at which a board goes on beyond its picture.
    has_start: bool = False
    has_total: bool = False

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
        codes[_symbol_for(symbol)] = MEANINGS[
            one_of(meaning, f"the meaning of {symbol!r}", MEANINGS)
        ]
    return codes
