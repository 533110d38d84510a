"""JSON: rows of cells, alone or in an object beside the total."""

import json
import re
from dataclasses import replace
from typing import Any

import numpy as np

from ambiguity.board.cells import count_around
from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, State
from ambiguity.formats import grid, source_list
from ambiguity.formats.arrays import MINE, read_array
from ambiguity.formats.choices import Choices, symbol_codes
from ambiguity.formats.reading import USE_GRID, Reading, Writing, lost_start
from ambiguity.formats.source_list import is_code_comment
from ambiguity.formats.text import Content
from ambiguity.formats.typed import captions
from ambiguity.support.errors import InputError, whole_number

_START = re.compile(r"\s*(?:\[\s*[\[\]\d\"-]|\{\s*[\"}])")
_CELLS_IN_BOXES = re.compile(r"\s*\[[^\[\],]{1,3}\] ?\[")
_WHOLE_VALUE = re.compile(r"\{\s*\"|\[\s*\[")
# Keys are compared in lower case and without underscores.
_LAYOUT_KEY = "boardmine"
_ROWS_KEYS = ("board", "gameboard", "grid", "rows", "cells", "field", _LAYOUT_KEY)
_TOTAL_KEYS = (
    *("total", "totalmines", "mines", "minenum", "nummines", "nmines", "minecount", "minescount"),
    *("numberofmines", "minetotal", "bombs", "numbombs", "bombcount"),
)
_LEFT_KEYS = ("minesleft", "minesremaining", "remainingmines", "bombsleft")
_SIZE_KEYS = {"height": 0, "rows": 0, "width": 1, "columns": 1, "cols": 1}
_MAY_NAME_A_TOTAL = re.compile(r"mine|bomb|total")
_MAY_CHANGE_THE_BOARD = re.compile(r"reveal|flag|open|visib|hidden|cover|hex|tor[ou]|wrap|triang")
_OUR_POSITIONS = {"format": "ambiguity-positions", "version": 1}  # Its other keys are answers.
_LACKS = "a JSON array cannot hold"


def _without_comments(content: Content) -> str:
    return "\n".join(line.text for line in content.lines if not is_code_comment(line))


def recognises(content: Content) -> bool:
    text = _without_comments(content)
    return bool(_START.match(text)) and not _CELLS_IN_BOXES.match(text)


def _whole(value: Any) -> Any:
    """Return 2 for 2.0 and for "2"."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,18}", value):
        return int(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _read_rows(key: str, rows: Any, choices: Choices) -> Reading:
    if isinstance(rows, str):
        usual = choices.with_usual(symbol_codes("minesweepr", None))
        return grid.read(Content(rows), replace(usual, dialect="minesweepr"))
    return read_array(rows, replace(choices, wants_layout=True) if key == _LAYOUT_KEY else choices)


def _may_change_the_board(key: str, value: Any) -> bool:
    """Return whether a key that we do not read may hold cells, or other rules."""
    if isinstance(value, dict):
        return any(_MAY_CHANGE_THE_BOARD.search(inner.lower()) for inner in (key, *value))
    if isinstance(value, list) or not value:
        return bool(value)
    is_rule = value is True or key in ("type", "kind", "shape", "topology", "geometry", "variant")
    return is_rule and _MAY_CHANGE_THE_BOARD.search(f"{key} {value}".lower()) is not None


def _with_key(reading: Reading, name: str, value: Any, choices: Choices) -> Reading:
    """Account for a key beside the rows: take it, check it, skip it with a note, or refuse it."""
    key, number, state = name.lower().replace("_", ""), _whole(value), reading.state
    board, source = state or reading.layout, f"the key {name[:40]!r}"
    assert board is not None
    if key in _SIZE_KEYS and type(number) is int:
        if number != (size := (board.height, board.width)[_SIZE_KEYS[key]]):
            raise InputError(f"{source} says {number}, but the board has {size}")
        return reading
    if key in (*_TOTAL_KEYS, *_LEFT_KEYS) and not isinstance(value, list | None):
        if choices.has_total:
            return reading
        totals = {count := whole_number(number, source)}
        if key in _LEFT_KEYS and state is not None:
            totals = captions.totals_meant(state, count, left=True)
        if len(totals) > 1:
            raise captions.total_question(f"{source} may or may not count the shown mines", totals)
        return captions.with_total(reading, totals.pop(), source)
    # Moves and masks add nothing to a layout.
    if state is not None and _may_change_the_board(key, value):
        raise InputError(f"{source} was not read, and may change the board: if not, remove it")
    lacks_total = state is not None and state.total is None and not choices.has_total
    if lacks_total and type(value) is int and _MAY_NAME_A_TOTAL.search(key):
        raise captions.total_question(f"{source} may give the total", {value}, captions.NO_TOTAL)
    return reading.noting(f"skipped {source}")


def _read_object(value: dict[str, Any], choices: Choices) -> Reading:
    if _OUR_POSITIONS.items() <= value.items():
        value = {key: value.get(key) for key in ("board", "total")}
    keys = {name.lower().replace("_", ""): name for name in value}
    key = next((k for k in _ROWS_KEYS if isinstance(value.get(keys.get(k, "")), list | str)), None)
    if key is None:
        raise InputError('a JSON object needs the key "board", with the rows')
    reading = _read_rows(key, value[keys[key]], choices)
    # The keys that surely give the total come first, so that no other is asked about in vain.
    for name in sorted(value, key=lambda name: name.lower().replace("_", "") not in _TOTAL_KEYS):
        if name != keys[key]:
            reading = _with_key(reading, name, value[name], choices)
    return reading


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise InputError("a JSON object has one key twice")
    return fields


def boards(content: Content, choices: Choices) -> list[Content]:
    """Return each line of JSON Lines. A list of plain values is a row, and no board."""
    lines = [line for line in content.lines if line.bare and not is_code_comment(line)]
    are_whole = all(_WHOLE_VALUE.match(line.text) for line in lines)
    return [Content([line]) for line in lines] if are_whole else []


def read(content: Content, choices: Choices) -> Reading:
    source_list.check_list_size(text := _without_comments(content).rstrip())
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be a board") from None
    except ValueError as error:
        is_closed_list = text.lstrip().startswith("[") and text.count("[") == text.count("]")
        if is_closed_list and source_list.recognises(content):
            return source_list.read(content, choices)
        raise InputError(f"the JSON is malformed: {str(error)[:150]}") from None
    reading = (
        _read_object(value, choices) if isinstance(value, dict) else read_array(value, choices)
    )
    return captions.with_captions(reading, list(filter(is_code_comment, content.lines)), choices)


def write(board: State | Layout) -> Writing:
    if isinstance(board, Layout):
        rows = np.where(board.mask, MINE, count_around(board.mask).astype(np.int8))
        notes = lost_start(board, "a JSON array")
    elif (board.cells == BLANK).any():
        raise InputError(f"{_LACKS} blank cells", remedies=[USE_GRID])
    else:
        rows = board.marked_cells
        notes = () if board.total is None else (f"{_LACKS} the total, {board.total}",)
        if board.total_unread:
            notes = (f"{_LACKS} that the game has a total, which was not read",)
        if board.is_part:
            notes = (f"{_LACKS} that the board goes on beyond these cells",)
    return Writing(json.dumps(rows.tolist(), separators=(",", ":")) + "\n", notes)
