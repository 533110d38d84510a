"""Nested lists and numpy arrays: of ms_toollib's codes, or of symbols."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np

from ambiguity.board.cells import cell_text, first_cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import (
    BLANK,
    HIDDEN,
    MARK,
    SHOWN_MINE,
    SYMBOLS,
    State,
    check_size,
    grid_array,
)
from ambiguity.formats.choices import EMPTY, Choices, readings_of
from ambiguity.formats.reading import Reading, numbered_mines
from ambiguity.formats.text import KEYCAP, Line, plain
from ambiguity.formats.typed.rows import IN_ARRAY, Row, Table, row_of
from ambiguity.formats.typed.symbols import alphabet_of, clues_fit, read_symbols
from ambiguity.support.arrays import Array
from ambiguity.support.errors import InputError

MINE = -1
# ms_toollib's codes for a hidden safe cell, a pressed cell and a wrong flag, as a player sees them.
_SEEN_AS = {12: HIDDEN, 18: HIDDEN, 14: MARK}
_WHOLE = re.compile(r"-?[0-9]{1,9}(?:\.0?)?")
_LARGEST_CODE = 1 << 30
_TRUTHS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}


def _needs_spelling_out(rows: Any) -> bool:
    """Return whether lists are ragged or mixed. numpy would take true for the clue 1."""
    if not isinstance(rows, list | tuple) or not {*map(type, rows)} <= {list, tuple, str}:
        return False
    kinds = set(map(type, chain.from_iterable(rows)))
    return len(set(map(len, rows))) > 1 or not (kinds <= {int, float} or kinds == {bool})


def _spelled_out(row: str | Sequence[object], line: Line, choices: Choices) -> Row:
    if isinstance(row, str):
        return Row(line, row_of(Line(line.number, plain(row)), alphabet_of(choices)).fields)
    texts = [EMPTY if cell is None else plain(str(cell)).removesuffix(KEYCAP) for cell in row]
    is_one_value = len(texts) == 1 and (texts[0] in _TRUTHS or _WHOLE.fullmatch(texts[0]))
    return Row(line, texts, packable=not is_one_value)


def _values_in(table: Table) -> list[list[int]] | None:
    """Return the truth values or whole numbers of a table, if it holds nothing else."""
    if table.present <= _TRUTHS.keys():
        return [[_TRUTHS[cell] for cell in row.cells] for row in table.rows]
    if table.present & _TRUTHS.keys():
        truth = min(table.present & _TRUTHS.keys())
        raise InputError(f"{table.place(truth)} holds {truth}, but not all cells are true or false")
    if all(map(_WHOLE.fullmatch, table.present)):
        return [[int(float(cell)) for cell in row.cells] for row in table.rows]
    return None


def _whole_numbers(rows: Any) -> Array:
    with suppress(ValueError):  # Ragged input is reported below.
        rows = np.asarray(rows)
    if isinstance(rows, np.ndarray) and rows.dtype.kind == "f" and rows.ndim == 2:
        if (odd := (abs(rows) > _LARGEST_CODE) | (rows != rows.round())).any():
            cell = first_cell(odd)
            raise InputError(f"cell {cell_text(cell)} holds {rows[cell]}, which is no code")
        rows = rows.astype(np.int64)
    array = grid_array(rows, "a board")
    check_size(array.shape[1], array.shape[0])
    return array


def _read_layout(array: Array) -> Reading:
    cells = np.where(array == MINE, SHOWN_MINE, array).astype(np.uint8)
    try:
        mines = numbered_mines(cells) if array.max() > 0 else array == MINE
    except InputError as error:
        remedies = readings_of(str(MINE), "hidden")
        raise InputError(f"{error}, as -1 is a mine here", remedies=remedies) from None
    return Reading(layout=Layout(mines))


def _read_state(array: Array, named: Mapping[int, int]) -> Reading:
    cells = array.astype(np.int64)
    for number, code in {**_SEEN_AS, **named}.items():
        cells[array == number] = code
    if (strange := ~np.isin(cells, list(SYMBOLS))).any():
        number = array[cell := first_cell(strange)]
        remedies = readings_of(str(number), "hidden", "flag", "mine")
        raise InputError(f"cell {cell_text(cell)} has the unknown code {number}", remedies=remedies)
    if BLANK not in named and (nines := array == BLANK).any():
        # It is a blank cell to us, a mine to Metasweeper, and a hidden cell to some programs.
        has_hidden = (cells == HIDDEN).any()
        as_mines = np.where(nines, SHOWN_MINE, cells).astype(np.uint8)
        if not has_hidden or clues_fit(as_mines) or not clues_fit(cells.astype(np.uint8)):
            meanings = ["blank", "mine"] + ["hidden"] * (not has_hidden)
            cause = f"9 could mean {' or '.join(meanings)}"
            raise InputError(cause, remedies=readings_of(str(BLANK), *meanings))
    return Reading(state=State(cells))


def read_array(rows: Any, choices: Choices, lines: Sequence[Line] = ()) -> Reading:
    """Read rows of cells. `lines` has the line of each, if they come from source code."""
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "UO" and rows.ndim:
        rows = rows.tolist()
    if _needs_spelling_out(rows):
        has_strings = str in map(type, rows)
        if has_strings and set("".join(map(str, rows))) == {"*", " "}:
            choices = choices.with_usual({" ": BLANK})
        places = zip(rows, lines or [IN_ARRAY] * len(rows), strict=True)
        table = Table([_spelled_out(row, line, choices) for row, line in places])
        table.check_rectangle()
        if has_strings or (rows := _values_in(table)) is None:
            return read_symbols(table, choices)
    array = _whole_numbers(rows)
    named = {int(float(s)): code for s, code in choices.named.items() if _WHOLE.fullmatch(s)}
    named = {number: code for number, code in named.items() if (array == number).any()}
    if array.dtype.kind == "b":
        return Reading(layout=Layout(array))
    zeros_and_ones = 0 <= array.min() <= array.max() <= 1
    ones_may_be_mines = named.get(1, SHOWN_MINE) == SHOWN_MINE and named.get(0, 0) in (0, BLANK)
    # A mix of only 0 and 1 cannot be clues, since a 1 would have no mine.
    is_layout = (
        choices.wants_layout or choices.has_start or (array.any() and not array.all() and not named)
    )
    if zeros_and_ones and ones_may_be_mines and is_layout:
        return Reading(layout=Layout(array), notes=("read a layout, with 1 for a mine",))
    if array.min() == MINE and array.max() < BLANK and named in ({}, {MINE: SHOWN_MINE}):
        return _read_layout(array)
    return _read_state(array, named)
