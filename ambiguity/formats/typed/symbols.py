"""What the symbols of a typed grid mean."""

import re
from collections.abc import Mapping, Set

import numpy as np

from ambiguity.board.cells import Codes, count_around, dilate
from ambiguity.board.layout import Layout, view
from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE, State
from ambiguity.formats.choices import DIALECTS, EMPTY, LETTERS_NAME, MEANINGS, Choices, readings_of
from ambiguity.formats.reading import Reading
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
_MINES_OF_LAYOUTS = frozenset("*💣")
_USUAL = SURE | dict.fromkeys(COVERED + "x", HIDDEN)
_LEGEND_ENTRY = re.compile(
    r"""(?<!\w)(?P<symbol>[^\s1-8'"`])['"`]? *(?:[=:-]|is |are |means |for ) *(?:an? )?"""
    r"(?:(?P<flag>flag)|(?P<mine>mine|bomb)|(?P<hidden>hidden|unknown|unopened|covered|closed)"
    r"|(?P<zero>zero|empty))",
    re.IGNORECASE,
)


def alphabet_of(choices: Choices) -> Set[str]:
    """Return every symbol that can be a cell."""
    return {*SURE, *_DOUBTFUL, *choices.named}


def meanings_left(present: Set[str], choices: Choices) -> list[str]:
    """Return those of the meanings "hidden" and "zero" that no present symbol has yet."""
    codes = {choices.symbols.get(symbol, SURE.get(symbol)) for symbol in present}
    has_hidden = HIDDEN in codes or (present - choices.symbols.keys()) & MAY_BE_HIDDEN
    return ["hidden"] * (not has_hidden) + ["zero"] * (0 not in codes)


def clues_fit(cells: Codes) -> bool:
    """Return whether each clue, taken alone, can be right. This never chooses between readings.

    It only shows that a reading is impossible, or that the usual one needs a question.
    """
    fewest, most = count_around((cells >= FLAG) & (cells != MARK)), count_around(cells >= HIDDEN)
    return not ((cells < BLANK) & ((cells < fewest) | (cells > most))).any()


def _is_number(symbol: str) -> bool:
    return symbol.lstrip("-").isdecimal()


def _can_be_named(symbol: str) -> bool:
    """Return whether a user might mean a cell by this: one character, a number or a word."""
    return len(symbol) <= 1 or (len(symbol) <= 40 and symbol.strip("-:").replace("_", "").isalpha())


def _question(table: Table, symbol: str, unknown: Set[str] = frozenset()) -> InputError:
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
    rivals = set(_HIDDEN_OR_ZERO if symbol in _HIDDEN_OR_ZERO else COVERED)
    if symbol in "X#!" or unsettled & rivals:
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
    is_unopened = (cells == 0) & dilate(cells == HIDDEN)  # A game opens all beside a zero.
    may_swap = bool(table.present & {"?", "x"} and is_unopened.any())
    return not clues_fit(cells) or (may_swap and clues_fit(table.codes(swapped)))


def cells_of_table(table: Table, choices: Choices) -> tuple[Codes, tuple[str, ...]]:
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
            raise _question(table, symbol)
        usual[symbol], codes[symbol] = meaning, MEANINGS[meaning]
    cells = table.codes(codes)
    for symbol in usual:
        if _has_rival(table, symbol, codes, cells):
            raise _question(table, symbol)
    return cells, tuple(f"read {s!r} as {meaning}" for s, meaning in usual.items() if s != "?")


def _mine_symbol(present: Set[str], choices: Choices) -> str | None:
    """Return the symbol for a mine, if the grid is a layout: that symbol, and one other."""
    named = choices.named
    if present == {"0", "1"} and not present & named.keys():
        return "1"  # As clues they are impossible, for the 1 would have no mine.
    named_mines = {symbol for symbol, code in named.items() if code == SHOWN_MINE}
    mine = min(present & _MINES_OF_LAYOUTS or present & named_mines, default="*")
    others = present - {mine}
    if len(others) > 1 or named.get(mine, SHOWN_MINE) != SHOWN_MINE:
        return None
    if any(len(other) != 1 and other not in named for other in others) or others & {"~", "P"}:
        return None
    codes = {named.get(other, _USUAL.get(other, BLANK)) for other in others}
    if choices.wants_layout:
        return None if mine not in present and HIDDEN in codes else mine
    is_layout = mine in present and codes <= {0, BLANK}
    return mine if is_layout and (mine in _MINES_OF_LAYOUTS or choices.has_start) else None


def _is_pattern(present: Set[str], choices: Choices) -> bool:
    """Return whether a grid is in the catalogue's notation, whose open cells show no clues."""
    if not present <= set("F*?.") or present & choices.symbols.keys():
        return False
    is_no_state = "." in present or choices.wants_layout or {"F", "*"} <= present
    return "?" in present and bool(present & {"F", "*"}) and is_no_state


def _read_pattern(table: Table) -> Reading:
    drawn = table.codes({".": 0, "F": FLAG, "?": HIDDEN, "*": SHOWN_MINE})
    mines = drawn >= FLAG
    cells = np.where(drawn == FLAG, FLAG, view(mines, drawn == 0))
    note = "read a pattern: F flag, * hidden mine, ? hidden empty cell, . open"
    return Reading(State(cells), Layout(mines), (note,))


def read_symbols(table: Table, choices: Choices) -> Reading:
    present = table.present
    if _is_pattern(present, choices):
        return _read_pattern(table)
    if mine := _mine_symbol(present, choices):
        layout = Layout(table.mask({mine}))
        return Reading(layout=layout, notes=(f"read a layout, with {mine} for a mine",))
    cells, notes = cells_of_table(table, choices)
    return Reading(State(cells), notes=notes)


def check_legend(state: State, table: Table, choices: Choices) -> None:
    """Ask if a line beside the grid gives a symbol another meaning than it was read with."""
    for line in table.remarks:
        for entry in _LEGEND_ENTRY.finditer(line.text):
            symbol, stated = entry["symbol"], str(entry.lastgroup)
            if symbol not in table.present - choices.symbols.keys():
                continue
            code = int(state.cells[table.mask({symbol})][0])
            read = {0: "zero", HIDDEN: "hidden"}.get(code, "mine" if code >= FLAG else stated)
            if read != stated.replace("flag", "mine"):
                cause = f"line {line.number} says that {symbol!r} means {stated}, which is unusual"
                raise InputError(cause, remedies=readings_of(symbol, stated, read))
