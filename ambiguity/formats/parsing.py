"""Read states and layouts from text, bytes, arrays and files."""

import logging
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from ambiguity.board.cells import Cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import State
from ambiguity.formats.arrays import read_array
from ambiguity.formats.choices import Choices, DialectName, symbol_codes
from ambiguity.formats.reading import Reading, as_layout, as_state, spelled
from ambiguity.formats.recogniser import as_chosen, recognise
from ambiguity.formats.registry import FORMATS, FormatName
from ambiguity.formats.text import MAX_BYTES, Content
from ambiguity.support.errors import InputError, one_of

_log = logging.getLogger("ambiguity")


def file_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        if Path(path).stat().st_size <= MAX_BYTES:
            with Path(path).open("rb") as stream:
                return stream.read(MAX_BYTES + 1)  # A pipe has no size.
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    raise InputError(f"{path} is beyond the limit of {MAX_BYTES >> 20} MB")


def reading_from(source: Any, format: str | None, choices: Choices) -> Reading:
    if format is not None:
        one_of(format, "the format", FORMATS)
    if isinstance(source, bytearray):
        source = bytes(source)
    if isinstance(source, str | bytes):
        name, reading = recognise(Content(source), format, replace(choices, one_board=True))
    else:
        name, reading = "json", as_chosen(read_array(source, choices), choices)
    _log.info("read as %s", "; ".join((name, *map(spelled, reading.notes))))
    return reading


def parse_state(
    text: Any,
    *,
    total: int | None = None,
    no_total: bool = False,
    start: Cell | None = None,
    move: int | None = None,
    format: FormatName | None = None,
    dialect: DialectName | None = None,
    symbols: Mapping[str, str] | None = None,
    labels: bool | None = None,
    header: bool | None = None,
    split: bool | None = None,
    edges: str | None = None,
) -> State:
    """Read a state from text or bytes in any known format, or from an array or nested lists.

    `total` replaces the input's own, and `no_total` drops it. A layout gives the state after a
    click on `start`, or on its own start, and a replay the one after `move` moves.

    `format`, `dialect` and `symbols` settle what the content leaves open. So do
    `labels`, `header` and `split`: whether the first row or column is labels, whether the first
    line is the size or total, and whether a blank line ends a board (so that several are refused).
    `edges` says where a screenshot's board goes on. If the input still has two readings, an
    InputError names the argument that chooses each.

    >>> parse_state("H1x", symbols={"x": "flag"}, total=1)
    <State 3x1, total 1>
    """
    choices = Choices(
        symbol_codes(dialect, symbols),
        dialect,
        labels=labels,
        header=header,
        split=split,
        edges=edges,
        move=move,
        has_start=start is not None,
        has_total=total is not None or no_total,
    )
    state = as_state(reading_from(text, format, choices), start)
    return state.with_total(total) if choices.has_total else state


def parse_layout(
    text: Any,
    *,
    start: Cell | None = None,
    format: FormatName | None = None,
    dialect: DialectName | None = None,
    symbols: Mapping[str, str] | None = None,
    labels: bool | None = None,
    header: bool | None = None,
    split: bool | None = None,
    edges: str | None = None,
) -> Layout:
    """Read a layout as `parse_state` reads a state. `start` replaces the input's own."""
    choices = Choices(
        symbol_codes(dialect, symbols),
        dialect,
        wants_layout=True,
        labels=labels,
        header=header,
        split=split,
        edges=edges,
    )
    return as_layout(reading_from(text, format, choices), start)


class _LayoutOptions(TypedDict, total=False):
    start: Cell | None
    format: FormatName | None
    dialect: DialectName | None
    symbols: Mapping[str, str] | None
    labels: bool | None
    header: bool | None
    split: bool | None
    edges: str | None


class _StateOptions(_LayoutOptions, total=False):
    total: int | None
    no_total: bool
    move: int | None


def read_state(path: str | os.PathLike[str], **options: Unpack[_StateOptions]) -> State:
    """Read a state from a file, with the options of `parse_state`."""
    return parse_state(file_bytes(path), **options)


def read_layout(path: str | os.PathLike[str], **options: Unpack[_LayoutOptions]) -> Layout:
    """Read a layout from a file, with the options of `parse_layout`."""
    return parse_layout(file_bytes(path), **options)
