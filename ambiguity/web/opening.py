"""Read a file that was given to the page. It comes as bytes, never as a path or a link to fetch.

Where the reader has a question, each answer becomes a button, which has the file read again.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import EXPLODED, FLAG, HIDDEN, State, check_size
from ambiguity.formats.choices import OFF, ON, Choices, symbol_codes
from ambiguity.formats.content import Content
from ambiguity.formats.reading import Note, Reading, as_layout, as_state
from ambiguity.formats.recogniser import each_board, recognise
from ambiguity.formats.registry import SCREENSHOT
from ambiguity.formats.screenshots import DoubtfulReading
from ambiguity.guessing.review.boards import with_its_total
from ambiguity.render.cutout import cutout
from ambiguity.support.errors import InputError, Remedy, cause_of, remedies_of
from ambiguity.web import answers
from ambiguity.web.answers import Part, choice, remark
from ambiguity.web.asked import Asked
from ambiguity.web.protocol import MAX_CELLS

Chosen = list[tuple[str, str]]
"""The means and the value of each remedy that the user has taken."""

_SWITCHES = ("labels", "header", "split")
_READINGS = (*_SWITCHES, "format", "dialect", "symbols", "edges", "total")
_PLACEHOLDERS = ("", "N", "NAME")
_BY_A_CLICK = "later"
_LOST = ("symbols", "X=exploded")


def _number(text: str, name: str) -> int:
    if not re.fullmatch(r" *[0-9]{1,15} *", text):
        raise InputError(f"{name} must be a whole number, not {text[:20]!r}")
    return int(text)


def _choices(chosen: Chosen) -> Choices:
    given = dict(chosen)  # A later choice replaces an earlier one, but those of symbols add up.
    pairs = (value.rpartition("=") for means, value in chosen if means == "symbols")
    switches: dict[str, Any] = {name: given[name] != OFF for name in _SWITCHES if name in given}
    return Choices(
        symbol_codes(given.get("dialect"), {symbol: meaning for symbol, _, meaning in pairs}),
        given.get("dialect"),
        edges=given.get("edges"),
        has_start="start" in given,
        has_total="total" in given,
        **switches,
    )


def _button(remedy: Remedy) -> Part | None:
    label = answers.sentence(remedy.action).removesuffix(".")
    if remedy.means == "start":
        return choice(label, "start", _BY_A_CLICK)
    if remedy.means not in _READINGS or remedy.value in _PLACEHOLDERS:
        return None
    if remedy.means in ("symbols", "dialect", "total"):
        label += f": {remedy.value}"
    return choice(label, remedy.means, remedy.value)


def _question(error: InputError) -> Part:
    choices = list(filter(None, map(_button, remedies_of(error))))
    return {"failure": remark(cause_of(error)) | {"choices": choices}}


def _edge_question(data: bytes, doubt: DoubtfulReading, side: str, is_first: bool) -> Part:
    choices = [
        choice(f"Yes, it goes on at the {side}", side, ON),
        choice(f"No, it ends at the {side}", side, OFF),
    ]
    if is_first and len(doubt.edges) > 1:
        choices.append(choice("No, the whole board is shown", "edges", "whole"))
    question = remark(f"Does the board go on beyond the {side} edge of what was found?")
    picture = cutout(data, doubt.box, doubt.state)["url"]
    return {"failure": question | {"choices": choices, "picture": picture}}


def _read(content: Content, chosen: Chosen) -> tuple[str, Reading]:
    format = dict(chosen).get("format")
    try:
        return recognise(content, format, _choices(chosen))
    except InputError as error:
        # One X among cells that are all understood is a lost game, as the page itself writes it.
        if any(remedy.value.startswith("X=") for remedy in remedies_of(error)):
            with suppress(InputError):
                name, reading = recognise(content, format, _choices([*chosen, _LOST]))
                if reading.state is not None and (reading.state.cells == EXPLODED).sum() == 1:
                    return name, reading
        raise


def _with_start(reading: Reading, start: str | None) -> Reading:
    """Return a layout as it is after its first click, or unopened if that is not known."""
    if start == _BY_A_CLICK:
        return replace(reading, state=None, layout=Layout(as_layout(reading).mask), record=None)
    if start is not None:
        row, _, column = start.partition(",")
        layout = as_layout(reading, (_number(row, "the row"), _number(column, "the column")))
        return replace(reading, state=None, layout=layout, record=None)
    if reading.state is None or reading.layout is None or reading.record is not None:
        return reading
    is_unopened = np.isin(reading.state.cells, (HIDDEN, FLAG)).all()
    return replace(reading, state=None) if is_unopened else reading


def _first_board(reading: Reading) -> tuple[State, int | None]:
    """Return the board to show, and its place in the game. A lost game opens before its end."""
    if (record := reading.record) is not None and record.moves:
        for played, move in enumerate(record.moves):
            if any(record.layout.mask[cell] for cell in move.opens):
                return record.state_after(played), played
        return record.state_after(len(record.moves)), None
    if reading.state is None and reading.layout is not None and reading.layout.start is None:
        return State(np.full(reading.layout.mask.shape, HIDDEN), reading.layout.total), 0
    return as_state(reading), 0


def _notes(reading: Reading) -> list[Part]:
    if reading.record is not None and reading.record.moves:
        return []  # They are about the last position, and the timeline shows any.
    notes = [remark(note.text if isinstance(note, Note) else note) for note in reading.notes]
    if reading.state is None and reading.layout is not None and reading.layout.start is not None:
        note = remark("this is the state after the first click on a layout")
        notes.append(note | {"choices": [choice("Start elsewhere", "start")]})
    return notes


def _source(format: str, reading: Reading) -> Part:
    layout = None
    if reading.layout is not None:
        height, width = reading.layout.mask.shape
        cells = str(reading.layout).replace("\n", "")
        layout = {"width": width, "height": height, "cells": cells, "start": reading.layout.start}
    return {
        "format": format,
        "notes": _notes(reading),
        "layout": layout,
        "lacksStart": reading.state is None and layout is not None and layout["start"] is None,
        "hasMoves": reading.record is not None and bool(reading.record.moves),
    }


def _opened(data: bytes, content: Content, chosen: Chosen, boards: int) -> Part:
    given = dict(chosen)
    looks: Sequence[Sequence[Cell]] = ()
    try:
        format, reading = _read(content, chosen)
    except DoubtfulReading as doubt:
        if doubt.edges and "edges" not in given:
            if unasked := [side for side in doubt.edges if side not in given]:
                return _edge_question(data, doubt, unasked[0], len(unasked) == len(doubt.edges))
            sides = ",".join(side for side in doubt.edges if given[side] == ON)
            return _opened(data, content, [*chosen, ("edges", sides or "whole")], boards)
        format, reading, looks = SCREENSHOT.name, Reading(doubt.state, box=doubt.box), doubt.looks
    reading = _with_start(reading, given.get("start"))
    state, move = _first_board(reading)
    check_size(state.width, state.height, MAX_CELLS)
    if "total" in given:
        state = state.with_total(_number(given["total"], "the total"))
    elif state.total_unread and not looks:
        state = with_its_total(state)
    groups = [answers.indices(look, state.width) for look in looks]
    screenshot = None if reading.box is None else cutout(data, reading.box, state)
    source = _source(format, reading) | {"boards": boards, "looks": groups}
    return {
        "board": answers.board(state, is_played=bool(reading.record or reading.box)),
        "doubtful": sorted(cell for group in groups for cell in group),
        "move": move,
        "source": source | {"screenshot": screenshot},
    }


def opened(asked: Asked) -> Iterator[Part]:
    """Yield how many boards a file holds, and then one of them or the reader's question on it."""
    data, number = asked.file(), asked.number("number")
    taken = [(c.number("number"), c.text("means"), c.text("value")) for c in asked.parts("chosen")]
    # Where one board ends and the next begins is the only choice that concerns them all.
    of_file = [(means, value) for _, means, value in taken if means == "split"]
    content = Content(data)
    boards = each_board(content, None, _choices(of_file))[0] or [content]
    if not 1 <= number <= len(boards):
        raise InputError(f"the board must be from 1 to {len(boards)}, not {number}")
    yield {"boards": len(boards)}
    chosen = of_file + [(means, value) for board, means, value in taken if board == number]
    try:
        yield _opened(data, boards[number - 1], chosen, len(boards))
    except InputError as error:
        yield _question(error)
