"""Read a file that was given to the page. It comes as bytes, never as a path or a link to fetch."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.state import HIDDEN, State, check_size
from ambiguity.formats.choices import OFF, Choices, symbol_codes
from ambiguity.formats.content import Content
from ambiguity.formats.reading import Reading, as_layout, as_state
from ambiguity.formats.recogniser import each_board, recognise
from ambiguity.formats.registry import SCREENSHOT
from ambiguity.formats.screenshots import DoubtfulReading
from ambiguity.render.cutout import cutout
from ambiguity.reports import page, page_readings
from ambiguity.support.errors import InputError
from ambiguity.web.limits import MAX_CELLS

_SWITCHES = ("labels", "header", "split")


@dataclass(frozen=True)
class _Options:
    """The remedies that the user has taken, in the reader's terms."""

    choices: Choices
    format: str | None
    board: int  # Which of several, from 1.
    start: Cell | None
    total: int | None


def _number(text: str, name: str) -> int:
    if not re.fullmatch(r" *[0-9]{1,15} *", text):
        raise InputError(f"{name} must be a whole number, not {text[:20]!r}")
    return int(text)


def _options(chosen: list[tuple[str, str]]) -> _Options:
    given = dict(chosen)  # A later choice replaces an earlier one, but those of symbols add up.
    pairs = (value.rpartition("=") for means, value in chosen if means == "symbols")
    symbols = {symbol: meaning for symbol, _, meaning in pairs}
    switches: dict[str, Any] = {name: given[name] != OFF for name in _SWITCHES if name in given}
    start = None
    if "start" in given:
        row, _, column = given["start"].partition(",")
        start = _number(row, "the row"), _number(column, "the column")
    total = _number(given["total"], "the total") if "total" in given else None
    choices = Choices(
        symbol_codes(given.get("dialect"), symbols),
        given.get("dialect"),
        has_start=start is not None,
        has_total=total is not None,
        **switches,
    )
    board = _number(given.get("board", "1"), "the board")
    return _Options(choices, given.get("format"), board, start, total)


def _one_board(data: bytes, options: _Options) -> tuple[Content, int]:
    """Return the chosen board of a file, and how many it holds."""
    content = Content(data)
    boards = each_board(content, options.format, options.choices)[0] or [content]
    if not 1 <= options.board <= len(boards):
        raise InputError(f"the board must be from 1 to {len(boards)}, not {options.board}")
    return boards[options.board - 1], len(boards)


def _first_state(reading: Reading, options: _Options) -> State:
    if reading.layout is not None and page_readings.lacks_start(reading):
        state = State(np.full(reading.layout.mask.shape, HIDDEN), reading.layout.total)
    else:
        state = as_state(reading)
    return state if options.total is None else state.with_total(options.total)


def reading_in(data: bytes, chosen: list[tuple[str, str]]) -> Reading:
    options = _options(chosen)
    return recognise(_one_board(data, options)[0], options.format, options.choices)[1]


def opened(data: bytes, chosen: list[tuple[str, str]]) -> page.Part:
    """Return the board in a file, with how it was read and how else it might be."""
    options = _options(chosen)
    content, count = _one_board(data, options)
    doubt = None
    try:
        format, reading = recognise(content, options.format, options.choices)
    except DoubtfulReading as error:
        format, reading, doubt = SCREENSHOT.name, Reading(error.state, box=error.box), error
    if options.start is not None:
        layout = as_layout(reading, options.start)
        reading = replace(reading, state=None, layout=layout, record=None)
    state = _first_state(reading, options)
    check_size(state.width, state.height, MAX_CELLS)
    source = page_readings.source(format, reading, options.board, count, doubt)
    source["screenshot"] = None if reading.box is None else cutout(data, reading.box, state)
    doubtful = page.indices(doubt.doubtful if doubt else (), state.width)
    return {"board": page.board(state), "doubtful": doubtful, "source": source}
