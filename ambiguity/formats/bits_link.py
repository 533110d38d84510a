"""b=&m= links: a layout with five cells in each base-32 digit."""

import re

import numpy as np

from ambiguity.board.layout import Layout
from ambiguity.board.state import check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading, Writing, lost_start
from ambiguity.formats.text import Content, number_in
from ambiguity.support.errors import InputError

_SIZE = re.compile(r"(?:^|[?&#;])b=([^&#\s]*)")
_MINES = re.compile(r"(?:^|[?&#;])m=([^&#\s]*)")
_START = re.compile(r"[?&;]start=(\d{1,9})")

_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_STANDARD = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_MAX_SIDE_IN_GAMES = 100
_WEIGHTS = np.array([16, 8, 4, 2, 1], dtype=np.uint8)


def recognises(content: Content) -> bool:
    return bool(_SIZE.search(content.link) and _MINES.search(content.link))


def read(content: Content, choices: Choices) -> Reading:
    size, mines = _SIZE.search(content.link), _MINES.search(content.link)
    if not size or not mines:
        raise InputError("this kind of link needs both b= and m=")
    half, digits = len(size[1]) // 2, mines[1].lower()
    width, height = _STANDARD.get(size[1]) or (
        number_in(size[1][:half], "the width in b="),
        number_in(size[1][half:], "the height in b="),
    )
    check_size(width, height)
    cells, needed = width * height, -(-width * height // 5)
    if not set(digits) <= set(_DIGITS):
        raise InputError("m= may hold only the digits 0 to 9 and a to v")
    if len(digits) != needed:
        hint = ": if it was not cut short, fill it up with 0" if len(digits) < needed else ""
        raise InputError(
            f"m= has {len(digits):,} digits, but {width}x{height} needs {needed:,}{hint}"
        )
    table = bytes.maketrans(_DIGITS.encode(), bytes(range(32)))
    values = np.frombuffer(digits.encode().translate(table), dtype=np.uint8)
    bits = (values[:, None] & _WEIGHTS > 0).ravel()
    if bits[cells:].any():
        raise InputError("m= has a mine beyond the last cell")
    start = divmod(int(index[1]), width) if (index := _START.search(content.link)) else None
    return Reading(layout=Layout(bits[:cells].reshape(height, width), start))


def write(layout: Layout) -> Writing:
    places = len(str(max(layout.width, layout.height)))
    size = f"{layout.width:0{places}}{layout.height:0{places}}"
    size = {sides: b for b, sides in _STANDARD.items()}.get((layout.width, layout.height), size)
    bits = np.pad(layout.mask.ravel(), (0, -layout.mask.size % 5)).reshape(-1, 5)
    digits = "".join(_DIGITS[value] for value in (bits @ _WEIGHTS).tolist())
    writing = Writing(f"?b={size}&m={digits}\n", lost_start(layout, "a b=&m= link"))
    if max(layout.width, layout.height) <= _MAX_SIDE_IN_GAMES:
        return writing
    return writing.noting(
        f"the games refuse a side above {_MAX_SIDE_IN_GAMES} in such a link, "
        "or cut it and so move the mines"
    )


FORMAT = Format("bm", Medium.LINK, recognises, read, write_layout=write, one_line=True)
