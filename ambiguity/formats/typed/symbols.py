"""What the symbols of a typed grid mean."""

from collections.abc import Mapping, Set

from ambiguity.board.cells import Codes
from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE
from ambiguity.formats.choices import (
    DIALECTS,
    EMPTY,
    LETTERS_NAME,
    MEANINGS,
    Choices,
    readings_of,
)
from ambiguity.formats.reading import clues_fit, zero_touches_hidden
from ambiguity.formats.typed.rows import Table
from ambiguity.support.errors import InputError, Remedy

SURE = (
    {str(clue): clue for clue in range(9)}
    | {chr(ord("\N{FULLWIDTH DIGIT ZERO}") + clue): clue for clue in range(9)}
    | dict.fromkeys("HhUu", HIDDEN)
    | dict.fromkeys("Ff🚩⚑⚐🏴🏳⛳", FLAG)
    | {"P": MARK, "💣": SHOWN_MINE, "💥": EXPLODED}
)
"""The symbols that have one meaning, whatever else the grid holds."""

COVERED = "?_■█▓◼◾▪❓❔"
_HIDDEN_OR_ZERO = ".-·□▢☐░▒◻◽▫⬜⬛🔲🔳🟦🟩🟫🟪🟨🟧⏹"
_USUAL_MEANINGS = ("hidden", "zero", "flag", "mine")
# In the order in which they are settled, as a later one depends on what the earlier ones mean.
_DOUBTFUL = {
    "X": ("hidden", "mine", "exploded", "flag"),
    "#": ("hidden", "blank", "flag", "mine"),
    "!": ("flag", "mine"),
    "*": ("mine", "flag", "hidden"),
    **dict.fromkeys(COVERED, _USUAL_MEANINGS),
    "x": ("hidden", "mine", "flag"),
    **dict.fromkeys(_HIDDEN_OR_ZERO, ("hidden", "zero")),
}
MAY_BE_HIDDEN = frozenset("HhUuxX#" + COVERED + _HIDDEN_OR_ZERO)
_MAY_DRAW_A_RULE = "-_*"
_MOST_UNKNOWN = 3  # With more kinds of unknown symbol, a text is hardly a grid.


def alphabet_of(choices: Choices) -> Set[str]:
    """Return every symbol that can be a cell."""
    return {*SURE, *_DOUBTFUL, *choices.named}


def meanings_left(present: Set[str], choices: Choices) -> list[str]:
    """Return those of the meanings "hidden" and "zero" that no present symbol has yet."""
    codes = {choices.symbols.get(symbol, SURE.get(symbol)) for symbol in present}
    has_hidden = HIDDEN in codes or (present - choices.symbols.keys()) & MAY_BE_HIDDEN
    return ["hidden"] * (not has_hidden) + ["zero"] * (0 not in codes)


def _is_number(symbol: str) -> bool:
    return symbol.lstrip("-").isdecimal()


def _can_be_named(symbol: str) -> bool:
    """Return whether a user might mean a cell by this: one character, a number or a word."""
    return len(symbol) <= 1 or (len(symbol) <= 40 and symbol.strip("-:").replace("_", "").isalpha())


def _question(table: Table, symbol: str, unknown: Set[str]) -> InputError:
    """Return the error that asks what a symbol means."""
    meanings = _DOUBTFUL.get(symbol, ("hidden", "zero") if symbol == EMPTY else _USUAL_MEANINGS)
    if symbol in (EMPTY, *_MAY_DRAW_A_RULE) and any(row.symbols == {symbol} for row in table.rows):
        meanings = (*meanings, "frame")
    remedies = readings_of(symbol, *meanings)
    if symbol == EMPTY or symbol in _DOUBTFUL:
        name = "an empty field" if symbol == EMPTY else repr(symbol)
        cause = f"{table.place(symbol)}: {name} could mean {' or '.join(meanings)}"
    else:
        cause = table.no_cell(symbol)
        nameable = all(_can_be_named(s) or _is_number(s) for s in unknown)
        if len(unknown) > _MOST_UNKNOWN or not nameable or unknown & {"~", "\ufffd"}:
            remedies = []
    if len(unknown) > 1 and all(len(s) == 1 and s.isascii() and s.isalpha() for s in unknown):
        remedies.append(Remedy("read all letters as hidden", "symbols", f"{LETTERS_NAME}=hidden"))
    if len(open_symbols := table.present - SURE.keys()) > 1:
        fitting = (name for name, symbols in DIALECTS.items() if open_symbols <= symbols.keys())
        remedies += [Remedy(f"read it as {name} does", "dialect", name) for name in fitting]
    return InputError(cause, remedies=remedies)


def _usual_meaning(symbol: str, present: Set[str], codes: Mapping[str, int]) -> str | None:
    """Return the one meaning that the symbols settled so far leave, if there is one."""
    unsettled = present - codes.keys() - {symbol}
    if symbol == "*":
        return None if {"-", "?"} <= present else "mine"  # Tatham's games have * for a flag.
    if symbol in "X#!" or unsettled & set(
        _HIDDEN_OR_ZERO if symbol in _HIDDEN_OR_ZERO else COVERED
    ):
        return None
    if HIDDEN not in codes.values():
        return "hidden"
    return "zero" if symbol in _HIDDEN_OR_ZERO and 0 not in codes.values() else None


def _has_rival(table: Table, symbol: str, codes: Mapping[str, int], cells: Codes) -> bool:
    """Return whether `symbol` could also mean something else than its usual meaning here."""
    if symbol in _MAY_DRAW_A_RULE and codes[symbol] != HIDDEN and len(table.rows) > 1:
        kinds = (row.symbols for row in table.rows if symbol in row.cells)
        if all(len(kind) == 1 for kind in kinds) and len(table.rows[0].cells) > 1:
            return True
    if symbol == "*":
        return HIDDEN not in codes.values() and not clues_fit(cells)
    if symbol not in _HIDDEN_OR_ZERO:
        return False
    if codes[symbol] == HIDDEN:  # It may be the zero of a board that is all open.
        is_open = 0 not in codes.values() and min(codes.values()) < BLANK
        return is_open and clues_fit(table.codes({**codes, symbol: 0}))
    # Some games have a dot for a hidden cell, and ? or x for a mine.
    swapped = {**codes, symbol: HIDDEN, "?": FLAG, "x": FLAG}
    may_swap = bool(table.present & {"?", "x"}) and zero_touches_hidden(cells)
    return not clues_fit(cells) or (may_swap and clues_fit(table.codes(swapped)))


def cells_of_table(table: Table, choices: Choices) -> tuple[Codes, list[str]]:
    """Return the code of each cell, and a note for each symbol that its context explained."""
    known = {**SURE, **choices.named}
    present = table.present
    codes = {symbol: known[symbol] for symbol in present & known.keys()}
    if unknown := present - codes.keys() - _DOUBTFUL.keys():
        # Among an array's codes such as 10, the odd one out is the cell that holds text.
        raise _question(table, min(unknown, key=lambda s: (_is_number(s), s)), unknown)
    usual = {}
    for symbol in (symbol for symbol in _DOUBTFUL if symbol in present and symbol not in codes):
        if (meaning := _usual_meaning(symbol, present, codes)) is None:
            raise _question(table, symbol, set())
        usual[symbol], codes[symbol] = meaning, MEANINGS[meaning]
    cells = table.codes(codes)
    for symbol in usual:
        if _has_rival(table, symbol, codes, cells):
            raise _question(table, symbol, set())
    return cells, [
        f"read {symbol!r} as {meaning}" for symbol, meaning in usual.items() if symbol != "?"
    ]
