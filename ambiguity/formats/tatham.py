"""Game IDs of Simon Tatham's Mines: a layout as a bitmap, plain or masked, and the first click."""

import re
from urllib.parse import unquote

import numpy as np

from ambiguity.board.layout import Layout
from ambiguity.board.state import check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading, Writing
from ambiguity.formats.text import Content, number_in
from ambiguity.support.errors import InputError

_ID = re.compile(r"(?:^|\S#)(\d{1,20})(?:x(\d{1,20}))?(?:[nXY]\d{1,20}|a){0,4}([:#])(\S+)$")
_DESCRIPTION = re.compile(r"(?:(\d+),(\d+),)?([mu]?)([0-9a-fA-F]+)")
# The game wants room for a mine beside a 3x3 opening.
_FEWEST_CELLS_IN_GAME = 10


def recognises(content: Content) -> bool:
    text = content.link
    match = _ID.search(unquote(text)) if len(text.split(None, 1)) == 1 else None
    # A row of cells such as 1#2 is no seed.
    return match is not None and (match[3] == ":" or (bool(match[2]) and match[4].isdecimal()))


def _xor_with_stream(data: bytes, seed: bytes) -> bytes:
    import hashlib  # Slow to load.

    seeded, stream = hashlib.sha1(seed, usedforsecurity=False), bytearray()
    for counter in range(-(-len(data) // 20)):
        block = seeded.copy()
        block.update(str(counter).encode())
        stream += block.digest()
    return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))


def _toggle_mask(data: bytes, cells: int, *, masking: bool) -> bytes:
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    if masking:
        first = _xor_with_stream(first, second)
    second = _xor_with_stream(second, first)
    second = second[:-1] + bytes([second[-1] & 0xFF << -cells % 8 & 0xFF])
    if not masking:
        first = _xor_with_stream(first, second)
    return first + second


def layout_of(text: str) -> Layout:
    """Return the layout of a game ID, which may be part of a link."""
    if (match := _ID.search(unquote(text))) is None:
        raise InputError("a game ID looks like 9x9:4,4,m followed by hex digits")
    if match[3] == "#" or match[4].startswith("r"):
        raise InputError(
            "this is a seed or a game not yet started, and holds no layout: "
            "copy the game ID after the first click"
        )
    width, height = number_in(match[1], "the width"), number_in(match[2] or match[1], "the height")
    check_size(width, height)
    if (description := _DESCRIPTION.fullmatch(match[4])) is None:
        raise InputError("after the colon, a game ID has an optional x,y, then m or u, then hex")
    x, y, masked, digits = description.groups()
    cells, needed = width * height, -(-width * height // 4)
    if len(digits) != needed:
        raise InputError(
            f"the game ID has {len(digits):,} hex digits, but {width}x{height} needs {needed:,}"
        )
    data = bytes.fromhex(digits + "0" * (needed % 2))
    if masked == "m":
        data = _toggle_mask(data, cells, masking=False)
    bits = np.unpackbits(np.frombuffer(data, dtype=np.uint8), count=cells)
    start = (number_in(y, "the start"), number_in(x, "the start")) if x else None
    return Layout(bits.reshape(height, width), start)


def read(content: Content, choices: Choices) -> Reading:
    return Reading(layout=layout_of(content.link))


def write(layout: Layout) -> Writing:
    cells = layout.mask.size
    data = _toggle_mask(np.packbits(layout.mask).tobytes(), cells, masking=True)
    click = "" if layout.start is None else f"{layout.start[1]},{layout.start[0]},"
    writing = Writing(f"{layout.width}x{layout.height}:{click}m{data.hex()[: -(-cells // 4)]}\n")
    if cells >= _FEWEST_CELLS_IN_GAME:
        return writing
    return writing.noting(f"the game refuses a board of fewer than {_FEWEST_CELLS_IN_GAME} cells")


FORMAT = Format("tatham", Medium.LINK, recognises, read, write_layout=write, one_line=True)
