"""JSMinesweeper's analysis= links: a state in run-length code."""

import re
import string
from itertools import groupby

import numpy as np

from ambiguity.board.cells import count_around
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, check_size
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading, Writing, clues_and_flags
from ambiguity.formats.text import Content
from ambiguity.support.errors import InputError

MAX_CELLS = 1_000_000
"""Lower than for files, as a few characters can claim a whole board."""

_LINK = re.compile(r"(?:^|[?&#;])analysis=([^&#\s]*)")

_DIGITS = string.ascii_lowercase + string.ascii_uppercase + string.digits
# Clues leave out the flags and the hidden cells marked as mines, but not the wrong flags.
_MARKED, _WRONG_FLAG = 20, 21
_SYMBOLS = (*range(9), _MARKED, HIDDEN, FLAG, _WRONG_FLAG)
_CUTS = (0, 10, 17, 22, 27, 31, 34, 37, 38, 39, 43, 53, 61, 62)
_SLICES = {symbol: _DIGITS[_CUTS[n] : _CUTS[n + 1]] for n, symbol in enumerate(_SYMBOLS)}
_OWNER = {digit: symbol for symbol, digits in _SLICES.items() for digit in digits}


def _value(text: str, digits: str) -> int:
    if len(digits) == 1:
        return len(text)
    value = 0
    for digit in text:
        value = min(value * len(digits) + digits.index(digit), 1 << 40)
    return value


def _text(value: int, digits: str) -> str:
    if len(digits) == 1:
        return digits * value
    return _text(value // len(digits), digits) + digits[value % len(digits)] if value else ""


def recognises(content: Content) -> bool:
    return _LINK.search(content.link) is not None


def read(content: Content, choices: Choices) -> Reading:
    code = match[1] if (match := _LINK.search(content.link)) else content.link
    if len(code) < 9 or not set(code) <= _OWNER.keys():
        raise InputError("an analysis link needs at least nine letters and digits after analysis=")
    width, height, total = (_value(code[a:b], _DIGITS) for a, b in ((0, 2), (2, 4), (4, 8)))
    check_size(width, height, MAX_CELLS)
    if len(code) > 9 + 2 * width * height:
        raise InputError(f"the link is too long for a board of {width}x{height}")
    runs = [
        (s, _value("".join(run), _SLICES[s])) for s, run in groupby(code[8:], _OWNER.__getitem__)
    ]
    symbols, lengths = zip(*runs, strict=True)
    if sum(lengths) != width * height:
        raise InputError(
            f"the link holds {sum(lengths):,} cells, but {width}x{height} needs "
            f"{width * height:,}: was it cut short?"
        )
    cells = np.repeat(np.array(symbols, dtype=np.uint8), lengths).reshape(height, width)
    clues = cells < BLANK
    cells[clues] += count_around((cells == FLAG) | (cells == _MARKED))[clues]
    if (cells[clues] > 8).any():
        raise InputError("the link holds a clue above 8")
    cells[cells == _MARKED], cells[cells == _WRONG_FLAG] = HIDDEN, FLAG
    return Reading(state=State(cells, total))


def write(state: State) -> Writing:
    cells, notes = clues_and_flags(state, "an analysis link")
    check_size(state.width, state.height, MAX_CELLS)
    sizes = ((state.width, 2), (state.height, 2), (state.total or 0, 4))
    if any(number >= len(_DIGITS) ** places for number, places in sizes):
        raise InputError("an analysis link cannot hold a side above 3843 or so high a total")
    flags = count_around(cells == FLAG) * (cells < BLANK)
    if (flags > cells).any():
        cells[cells == FLAG] = _WRONG_FLAG
    else:
        cells -= flags
    head = "".join(_text(number, _DIGITS).rjust(places, "a") for number, places in sizes)
    body = "".join(_text(len(list(run)), _SLICES[s]) for s, run in groupby(cells.tobytes()))
    if len(_SLICES[cells[0, 0]]) == 1:
        # JSMinesweeper loses a cell if such a run comes first, so start with a run of no zeros.
        body = _SLICES[0][0] + body
    board = f"{state.width}x{state.height}x{state.total}"
    return Writing(f"?board={board}&analysis={head}{body}\n", notes)


FORMAT = Format("analysis", Medium.LINK, recognises, read, write_state=write, one_line=True)
