"""MBF: a layout as width, height, mine count and a byte pair for each mine; binary or hex."""

import re

import numpy as np

from ambiguity.board.cells import cell_text, cells_of, valid_cell
from ambiguity.board.layout import Layout
from ambiguity.board.state import check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Reading, Writing, lost_start
from ambiguity.formats.text import Content, is_comment
from ambiguity.support.errors import InputError

_MAX_SIDE = 255
_MAX_BYTES = 4 + 2 * _MAX_SIDE**2
_HEX_BYTES = re.compile(r"(?:[0-9a-fA-F]{2}){4,}")


def _length_for(data: bytes) -> int:
    return 4 + 2 * int.from_bytes(data[2:4])


def _is_valid(data: bytes) -> bool:
    try:
        _layout_in(data)
    except InputError:
        return False
    return True


def _layout_in(data: bytes) -> Layout:
    if len(data) != _length_for(data):
        raise InputError(
            f"an MBF file that starts like this has {_length_for(data):,} bytes, not {len(data):,}"
        )
    width, height = data[:2]
    check_size(width, height)
    mask = np.zeros((height, width), dtype=np.bool_)
    for column, row in zip(data[4::2], data[5::2], strict=True):
        cell = valid_cell((row, column), "the MBF mine at", (height, width))
        if mask[cell]:
            raise InputError(f"the MBF mine at {cell_text(cell)} is listed twice")
        mask[cell] = True
    return Layout(mask)


def recognises(content: Content) -> bool:
    """MBF has no signature. A damaged file is known by its length, if it is no text."""
    data = content.data
    return len(data) == _length_for(data) and (_is_valid(data) or content.is_binary)


def read(content: Content, choices: Choices) -> Reading:
    if content.lines and not recognises(content):
        return read_hex(content, choices)
    return Reading(layout=_layout_in(content.data))


def _words(content: Content) -> list[list[str]]:
    return [line.bare.split() for line in content.lines if line.bare and not is_comment(line)]


def recognises_hex(content: Content) -> bool:
    """Spaced pairs of hex digits are no grid; one unspaced line must be valid and hold a mine."""
    rows = _words(content) if content.size <= 8 * _MAX_BYTES else []
    words = [word for row in rows for word in row]
    if not _HEX_BYTES.fullmatch("".join(words)):
        return False
    if len(words) > len(rows) and all(len(word) == 2 for word in words):
        return True
    data = bytes.fromhex("".join(words))
    could_be_grid = len(set(map(len, words))) == 1 and set("".join(words)) <= set("012345678Ff")
    return len(data) > 4 and (len(rows) == 1 or not could_be_grid) and _is_valid(data)


def read_hex(content: Content, choices: Choices) -> Reading:
    digits = "".join(word for row in _words(content) for word in row)
    if len(digits) > 2 * _MAX_BYTES or not _HEX_BYTES.fullmatch(digits):
        raise InputError(f"MBF in hex is 4 to {_MAX_BYTES:,} pairs of hex digits")
    return Reading(layout=_layout_in(bytes.fromhex(digits)))


def write(layout: Layout) -> Writing:
    if max(layout.width, layout.height) > _MAX_SIDE:
        raise InputError(f"MBF cannot hold a side above {_MAX_SIDE}")
    pairs = bytes(number for row, column in cells_of(layout.mask) for number in (column, row))
    content = bytes([layout.width, layout.height]) + layout.total.to_bytes(2) + pairs
    return Writing(content, lost_start(layout, "MBF"))


def write_hex(layout: Layout) -> Writing:
    content, notes = write(layout)
    assert isinstance(content, bytes)
    return Writing(content.hex(" ") + "\n", notes)
