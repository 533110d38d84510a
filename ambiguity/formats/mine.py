"""JSMinesweeper's .mine files, in the browser's dialect and the Java programs'."""

import re
from dataclasses import replace

import numpy as np

from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, FLAG, HIDDEN, SYMBOLS, State, check_size, text_rows
from ambiguity.formats import grid
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import (
    Reading,
    Writing,
    check_numbers,
    clues_and_flags,
    layout_in_play,
    lost_start,
)
from ambiguity.formats.text import Content, Line, number_in
from ambiguity.formats.typed.sorting import first_rows
from ambiguity.formats.typed.symbols import cells_of_table
from ambiguity.formats.typed.table import table_in
from ambiguity.support.errors import InputError, Remedy

_HEADER = re.compile(r"(\d+) ?[xX\u00d7] ?(\d+) ?[xX\u00d7] ?(\d+)")
# The Java programs write M for a flag and m for a hidden mine. JSMinesweeper takes ? as hidden.
_SYMBOLS = {"M": FLAG, "m": HIDDEN, "?": HIDDEN}


def _header(content: Content) -> tuple[Line, re.Match[str]] | None:
    for row in first_rows(content.lines)[:1]:
        if match := _HEADER.fullmatch(row.line.bare):
            return row.line, match
    return None


def recognises(content: Content) -> bool:
    return _header(content) is not None


def read(content: Content, choices: Choices) -> Reading:
    if (found := _header(content)) is None:
        raise InputError("a .mine file starts with a line WIDTHxHEIGHTxMINES")
    header, match = found
    width, height, total = (number_in(n, "a number in the header") for n in match.groups())
    check_size(width, height)
    as_grid = Remedy(f"if line {header.number} is a row and no header, say so", "format", "grid")
    usual = choices.with_usual(_SYMBOLS)
    below = [line for line in content.lines if line.number != header.number]
    try:
        table = table_in(below, usual, (width, height))
    except InputError as error:
        if len(header.bare) > len("1x1x1"):  # Too long a number for a clue.
            raise
        raise InputError(error.cause, remedies=[*error.remedies, as_grid]) from None
    cells, notes = cells_of_table(table, usual)
    reading = grid.with_surroundings(Reading(State(cells, total), notes=notes), table, choices)
    # JSMinesweeper writes ? for each mine that it shows after a loss.
    is_lost = "?" in table.present - choices.symbols.keys()
    needs_layout = choices.wants_layout or choices.has_start
    for symbols in ("Mm", "?FMm") if is_lost and needs_layout else ("Mm",):
        mines = table.mask(set(symbols))
        if mines.sum() != total:
            continue
        if symbols != "Mm":
            check_numbers(cells, mines)
        layout = layout_in_play(mines, cells < BLANK)
        is_unplayed = total > 0 and (cells >= HIDDEN).all()
        return replace(reading, state=None if is_unplayed else reading.state, layout=layout)
    return reading


def boards(content: Content, choices: Choices) -> list[Content]:
    return grid.boards(content, choices.with_usual(_SYMBOLS))


def write(board: State | Layout) -> Writing:
    if isinstance(board, State):
        cells, notes = clues_and_flags(board, "a .mine file")
        rows = text_rows(cells, SYMBOLS)
    else:
        rows = text_rows(board.mask.view(np.uint8), {0: "H", 1: "M"})
        notes = lost_start(board, "a .mine file")
    return Writing("\n".join([f"{board.width}x{board.height}x{board.total}", *rows, ""]), notes)
