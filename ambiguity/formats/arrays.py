"""Nested lists and numpy arrays: of ms_toollib's codes, or of symbols."""

import re
import reprlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np

from ambiguity.board.cells import cell_text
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
from ambiguity.formats.reading import Reading, clues_fit, numbered_mines
from ambiguity.formats.text import KEYCAP, Line, plain
from ambiguity.formats.typed.pipeline import read_symbols
from ambiguity.formats.typed.rows import NO_LINE, Row, Table, row_of
from ambiguity.formats.typed.symbols import alphabet_of
from ambiguity.support.arrays import Array
from ambiguity.support.errors import InputError

MINE = -1
# ms_toollib's codes for a hidden safe cell, a pressed cell and a wrong flag, as a player sees them.
_SEEN_AS = {12: HIDDEN, 18: HIDDEN, 14: MARK}
_WHOLE = re.compile(r"-?[0-9]{1,9}(?:\.0?)?")
_LARGEST_CODE = 1 << 30


def _check_lists(rows: list[list[Any]]) -> None:
    """Name the row or cell at fault. numpy would not, and would take true for the clue 1."""
    for row, values in enumerate(rows):
        if len(values) != len(rows[0]):
            raise InputError(
                f"row {row} has {len(values)} cells and row 0 has {len(rows[0])}: "
                "the rows of a board must all have one length"
            )
    kinds = set(map(type, chain.from_iterable(rows)))
    if kinds <= {int} or kinds <= {bool, np.bool_}:
        return
    truths = isinstance(rows[0][0], bool)
    wanted = "true or false like the first cell" if truths else "a whole number"
    allowed = {kind for kind in kinds if (kind is bool) == truths and issubclass(kind, Real)}
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if type(value) not in allowed or value % 1:
                raise InputError(
                    f"cell {cell_text((row, column))} holds {reprlib.repr(value)}, not {wanted}"
                )


def _holds_text(rows: Any) -> bool:
    if not isinstance(rows, list | tuple) or not all(
        isinstance(r, str | list | tuple) for r in rows
    ):
        return False
    return any(isinstance(row, str) or str in map(type, row) for row in rows)


def _row_of_symbols(line: Line, row: str | Sequence[object], choices: Choices) -> Row:
    if isinstance(row, str):
        return Row(line, row_of(Line(line.number, plain(row)), alphabet_of(choices)).fields)
    texts = (EMPTY if cell is None else plain(str(cell)) for cell in row)
    return Row(line, [text.removesuffix(KEYCAP) for text in texts])


def _as_numbers(row: str | Sequence[object]) -> list[int] | None:
    """Return the numbers or truth values that a row spells, if it holds nothing else."""
    if isinstance(row, str):
        return None
    texts = [str(cell).lower() for cell in row]
    if set(texts) <= {"true", "false"}:
        return [text == "true" for text in texts]
    return [int(float(text)) for text in texts] if all(map(_WHOLE.fullmatch, texts)) else None


def _read_text_rows(
    rows: Sequence[str | Sequence[object]], lines: Sequence[Line], choices: Choices
) -> Reading:
    """Read strings, or lists of them."""
    if all(isinstance(row, str) for row in rows) and set().union(*rows) == {"*", " "}:
        choices = choices.with_usual({" ": BLANK})
    places = lines or [Line(NO_LINE, "")] * len(rows)
    table = Table([_row_of_symbols(*pair, choices) for pair in zip(places, rows, strict=True)])
    table.check_rectangle()
    return read_symbols(table, choices)


def _whole_numbers(rows: Any) -> Array:
    if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        _check_lists(rows)
    with suppress(ValueError):  # Other ragged input is reported below.
        rows = np.asarray(rows)
        if rows.dtype.kind == "f" and ((abs(rows) < _LARGEST_CODE) & (rows == rows.round())).all():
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
    for row, column in np.argwhere(~np.isin(cells, list(SYMBOLS)))[:1].tolist():
        number = array[row, column]
        raise InputError(
            f"cell {cell_text((row, column))} has the unknown code {number}",
            remedies=readings_of(str(number), "hidden", "flag", "mine"),
        )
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
    if _holds_text(rows):
        numbers = [_as_numbers(row) for row in rows]
        if None in numbers:
            return _read_text_rows(rows, lines, choices)
        rows = numbers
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
