"""How a file was read, as the page gets it. Each remedy becomes a choice that the user can take."""

from collections.abc import Iterable
from enum import StrEnum, auto

from ambiguity.board.layout import Layout
from ambiguity.formats.choices import DIALECTS, MEANINGS
from ambiguity.formats.reading import Alternative, Note, Reading
from ambiguity.formats.screenshots import DoubtfulReading
from ambiguity.reports.page import Part, sentence
from ambiguity.reports.words import counted
from ambiguity.support.errors import AmbiguityError, Remedy, cause_of, remedies_of


class Control(StrEnum):
    """How the page gets a choice's value."""

    BUTTONS = auto()  # One for each option.
    NUMBER = auto()
    CELL = auto()  # By a click on the board.


def _choice(control: Control, label: str, means: str, options: dict[str, str]) -> Part:
    """`options` has the label of each value."""
    listed = [{"value": value, "label": text} for value, text in options.items()]
    return {"control": control, "label": label, "means": means, "options": listed}


def _choice_for(remedy: Remedy) -> Part | None:
    label, means, value = sentence(remedy.action).removesuffix("."), remedy.means, remedy.value
    match means:
        case "start":
            return _choice(Control.CELL, label, means, {})
        case "dialect":
            return _choice(Control.BUTTONS, label, means, {name: name for name in DIALECTS})
        case "symbols":
            symbol, _, likely = value.rpartition("=")
            meanings = {f"{symbol}={meaning}": meaning for meaning in (likely, *MEANINGS)}
            return _choice(Control.BUTTONS, f"Read “{symbol}” as", means, meanings)
        case "total" if value.isdecimal():
            mines = counted(int(value), "mine")
            return _choice(Control.BUTTONS, "", means, {value: f"{label}: {mines}"})
        case "format" | "labels" | "header" | "split":
            return _choice(Control.BUTTONS, "", means, {value: label})
    return None  # The page has its own controls for the total and the move, and no others.


def _remark(text: str, remedies: Iterable[Remedy] = ()) -> Part:
    return {"text": sentence(text), "choices": list(filter(None, map(_choice_for, remedies)))}


def _second_reading(other: Alternative) -> Part:
    return _remark(other.text, [other.remedy]) | {"likely": other.likely}


def failure(error: AmbiguityError) -> Part:
    return {"failure": _remark(cause_of(error), remedies_of(error))}


def lacks_start(reading: Reading) -> bool:
    """Say whether the user must click before there is anything to see."""
    return reading.state is None and reading.layout is not None and reading.layout.start is None


def _layout(layout: Layout) -> Part:
    height, width = layout.mask.shape
    cells = str(layout).replace("\n", "")
    return {"width": width, "height": height, "cells": cells, "start": layout.start}


def _notes(reading: Reading, number: int, count: int) -> list[Part]:
    notes = [_remark(note.text if isinstance(note, Note) else note) for note in reading.notes]
    if count > 1:
        choice = _choice(Control.NUMBER, "Show board", "board", {})
        notes.append({"text": f"This is board {number:,} of {count:,}.", "choices": [choice]})
    if lacks_start(reading):
        notes.append(_remark("this is a layout with no start"))
    elif reading.state is None and reading.record is None:
        remedy = Remedy("start elsewhere", "start")
        notes.append(_remark("this is the state after the first click on a layout", [remedy]))
    return notes


def source(
    format: str, reading: Reading, number: int, count: int, doubt: DoubtfulReading | None
) -> Part:
    """Describe the reading of a file's board, which has that `number` of `count`."""
    notes = _notes(reading, number, count)
    if doubt is not None:
        reasons, _, _ = cause_of(doubt).partition(":")  # The rest is about correcting it as text.
        notes.append(_remark(reasons))
    return {
        "format": format,
        "notes": notes,
        "alternatives": list(map(_second_reading, reading.alternatives)),
        "layout": None if reading.layout is None else _layout(reading.layout),
        "lacksStart": lacks_start(reading),
        "hasMoves": reading.record is not None and bool(reading.record.moves),
    }
