"""Read a typed grid: find its cells, give them their meanings, and add its total."""

import re
from collections.abc import Sequence, Set

import numpy as np

from ambiguity.board.layout import Layout, view
from ambiguity.board.state import BLANK, FLAG, HIDDEN, SHOWN_MINE, State
from ambiguity.formats.choices import EMPTY, ON, Choices, readings_of
from ambiguity.formats.reading import Reading
from ambiguity.formats.text import DELIMITER, Line
from ambiguity.formats.typed.captions import total_question, with_captions, with_total
from ambiguity.formats.typed.rows import Table
from ambiguity.formats.typed.symbols import COVERED, SURE, cells_of_table
from ambiguity.formats.typed.table import table_in
from ambiguity.support.errors import InputError, Remedy

_MINES_OF_LAYOUTS = frozenset("*💣")
_USUAL = SURE | dict.fromkeys(COVERED + "x", HIDDEN)
_INSIDE_A_FRAME = re.compile(r" *\|([^|]*)\| *")
_LEGEND_ENTRY = re.compile(
    r"""(?<!\w)(?P<symbol>[^\s1-8'"`])['"`]? *(?:[=:-]|is |are |means |for ) *(?:an? )?"""
    r"(?:(?P<flag>flag)|(?P<mine>mine|bomb)|(?P<hidden>hidden|unknown|unopened|covered|closed)"
    r"|(?P<zero>zero|empty))",
    re.IGNORECASE,
)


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
    return (
        "?" in present
        and bool(present & {"F", "*"})
        and ("." in present or choices.wants_layout or {"F", "*"} <= present)
    )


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
        mask = table.codes(dict.fromkeys(present, 0) | {mine: 1}).view(np.bool_)
        return Reading(layout=Layout(mask), notes=(f"read a layout, with {mine} for a mine",))
    cells, notes = cells_of_table(table, choices)
    return Reading(State(cells), notes=tuple(notes))


def _check_lone_number(table: Table, choices: Choices) -> None:
    """Ask about a number beside a grid that could be something else than its total."""
    (row,), first = table.number_lines, table.rows[0]
    line, (number,) = row.line, row.numbers
    as_header = Remedy("take it as the size or total", "header", ON)
    is_indented = line.text.find(line.bare) > first.line.text.find(first.line.bare) + 1
    if is_indented or DELIMITER.search(
        line.text.replace(line.bare, "", 1).rstrip(",;\t" * ("0" in table.present))
    ):
        raise InputError(
            f"line {line.number} could be a row with empty cells, or the size or total",
            remedies=[*readings_of(EMPTY, "zero"), as_header],
        )
    if (first.is_packed or number < 10) and abs(len(row.cells) - len(first.cells)) == 1:
        raise InputError(
            f"line {line.number}: this row has {len(row.cells)} cells, "
            f"but line {first.line.number} has {len(first.cells)}",
            remedies=[as_header],
        )
    if number == len(table.rows) and not (choices.has_total or choices.wants_layout):
        cause = f"line {line.number} could be the total or the number of rows"
        raise total_question(cause, {number}, as_header._replace(action="take it as the size"))


def _with_number_lines(reading: Reading, table: Table, choices: Choices) -> Reading:
    numbers = [number for row in table.number_lines for number in row.numbers]
    if len(numbers) == 1 and not choices.header:
        _check_lone_number(table, choices)
    is_size = len(numbers) > 1 or numbers == [len(table.rows)]
    if is_size:
        reading = reading.noting(f"took line {table.number_lines[0].line.number} for the size")
    if len(numbers) == 3 or (numbers and not is_size):
        return with_total(reading, numbers[-1], f"line {table.number_lines[-1].line.number}")
    return reading


def _check_legend(state: State, table: Table, choices: Choices) -> None:
    """Ask if a line beside the grid gives a symbol another meaning than it was read with."""
    for line in (*table.captions, *table.comments):
        for entry in _LEGEND_ENTRY.finditer(line.text):
            symbol, stated = entry["symbol"], str(entry.lastgroup)
            if symbol not in table.present - choices.symbols.keys():
                continue
            is_symbol = table.codes(dict.fromkeys(table.present, 0) | {symbol: 1}).view(np.bool_)
            code = int(state.cells[is_symbol][0])
            read = {0: "zero", HIDDEN: "hidden"}.get(code, "mine" if code >= FLAG else stated)
            if read != stated.replace("flag", "mine"):
                cause = f"line {line.number} says that {symbol!r} means {stated}, which is unusual"
                raise InputError(cause, remedies=readings_of(symbol, stated, read))


def with_surroundings(reading: Reading, table: Table, choices: Choices) -> Reading:
    """Account for the lines that stood around the cells."""
    if reading.state is not None:
        _check_legend(reading.state, table, choices)
    reading = _with_number_lines(reading, table, choices)
    return with_captions(reading, table.captions, table.comments, choices).noting(*table.notes)


def read_grid(lines: Sequence[Line], choices: Choices) -> Reading:
    insides = [match[1] for line in lines if (match := _INSIDE_A_FRAME.fullmatch(line.text))]
    if set().union(*insides) == {"*", " "}:  # A layout with a space for each empty cell.
        choices = choices.with_usual({" ": BLANK})
    table = table_in(lines, choices)
    return with_surroundings(read_symbols(table, choices), table, choices)
