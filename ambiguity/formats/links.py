"""Boards in links: our own page's, JSMinesweeper's, those with b= and m=, and puzz.link's.

Each kind has a pattern by which it is known, and a reader that takes the pattern's match.
"""

import re
import string
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ambiguity.board.cells import Codes, count_around
from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, FLAG, HIDDEN, MARK, SYMBOLS, State, check_size
from ambiguity.formats.reading import Reading, Writing, check_count, clues_and_flags, lost_start
from ambiguity.formats.text import number_in
from ambiguity.formats.typed.rows import IN_ARRAY, Row, Table
from ambiguity.support.errors import InputError

_MAX_CELLS_IN_RUNS = 1_000_000  # Lower than for files, as a few characters can claim a whole board.


def _field(link: re.Match[str], name: str) -> str:
    found = re.search(rf"(?:^|[?&#;]){name}=([^&#\s]*)", link.string)
    return found[1] if found else ""


def _check_size_of_runs(code: str, width: int, height: int) -> None:
    check_size(width, height, _MAX_CELLS_IN_RUNS)
    if len(code) > 1 + 2 * width * height:
        raise InputError(f"the link is too long for a board of {width}x{height}")


def _cells_of_runs(runs: Sequence[tuple[int, int]], width: int, height: int) -> Codes:
    """Return the cells of a board, given each code and how often it repeats."""
    check_count("cells", sum(length for _, length in runs), width * height, (width, height))
    codes, lengths = zip(*runs, strict=True)
    return np.repeat(np.array(codes, np.uint8), lengths).reshape(height, width)


# The address of our own page. docs/page.md defines it.

ADDRESS = re.compile(r"#v=(\d+)&(?:amp;)?size=")
_ADDRESS_CODES = {symbol: code for code, symbol in SYMBOLS.items()} | {"B": BLANK}


def read_address(link: re.Match[str]) -> Reading:
    if link[1] not in ("1", "2"):
        raise InputError("this address is of a later version of the page")
    if _field(link, "doubt"):
        raise InputError("this address has cells that are in doubt: settle them on the page first")
    rows = _field(link, "rows").split("-")
    table = Table([Row(IN_ARRAY, [row]) for row in rows])
    if _field(link, "size") != f"{len(rows[0])}x{len(rows)}" or table.fault():
        raise InputError("the rows of this address do not have its size: was it cut short?")
    # Flags that the page was told to ignore are no given mines. Version 1 had no other marks.
    switches, stated = _field(link, "on").split(","), _field(link, "total")
    meanings = _ADDRESS_CODES | {"F": MARK} if "ignore-flags" in switches else _ADDRESS_CODES
    total = number_in(stated, "the total") if stated else None
    codes, is_part = table.codes(meanings, "an address"), "part" in switches
    return Reading(State(codes, total, "total-unread" in switches, is_part))


# JSMinesweeper's analysis=. Each kind of cell has digits of its own, for the length of a run.

ANALYSIS = re.compile(r"(?:^|[?&#;])analysis=([^&#\s]*)")
_BASE_62 = string.ascii_lowercase + string.ascii_uppercase + string.digits
# Clues leave out the flags and the hidden cells marked as mines, but not the wrong flags.
_MARKED, _WRONG_FLAG = 20, 21
_KINDS = (*range(9), _MARKED, HIDDEN, FLAG, _WRONG_FLAG)
_CUTS = (0, 10, 17, 22, 27, 31, 34, 37, 38, 39, 43, 53, 61, 62)
_DIGITS_OF = {kind: _BASE_62[_CUTS[n] : _CUTS[n + 1]] for n, kind in enumerate(_KINDS)}
_KIND_OF = {digit: kind for kind, digits in _DIGITS_OF.items() for digit in digits}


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


def read_analysis(link: re.Match[str]) -> Reading:
    head, body = link[1][:8], link[1][8:]
    if not body or not set(link[1]) <= _KIND_OF.keys():
        raise InputError("an analysis link needs at least nine letters and digits after analysis=")
    width, height, total = (_value(part, _BASE_62) for part in (head[:2], head[2:4], head[4:]))
    _check_size_of_runs(body, width, height)
    groups = groupby(body, _KIND_OF.__getitem__)
    runs = [(kind, _value("".join(run), _DIGITS_OF[kind])) for kind, run in groups]
    cells = _cells_of_runs(runs, width, height)
    clues = cells < BLANK
    cells[clues] += count_around((cells == FLAG) | (cells == _MARKED))[clues]
    if (cells[clues] > 8).any():
        raise InputError("the link holds a clue above 8")
    cells[cells == _MARKED], cells[cells == _WRONG_FLAG] = HIDDEN, FLAG
    return Reading(State(cells, total))


def write_analysis(state: State) -> Writing:
    cells, notes = clues_and_flags(state, "an analysis link")
    check_size(state.width, state.height, _MAX_CELLS_IN_RUNS)
    sizes = ((state.width, 2), (state.height, 2), (state.total or 0, 4))
    if any(number >= len(_BASE_62) ** places for number, places in sizes):
        raise InputError("an analysis link cannot hold a side above 3843 or so high a total")
    flags = count_around(cells == FLAG) * (cells < BLANK)
    if (flags > cells).any():
        cells[cells == FLAG] = _WRONG_FLAG
    else:
        cells -= flags
    head = "".join(_text(number, _BASE_62).rjust(places, "a") for number, places in sizes)
    body = "".join(_text(len([*run]), _DIGITS_OF[kind]) for kind, run in groupby(cells.tobytes()))
    if len(_DIGITS_OF[cells[0, 0]]) == 1:
        # JSMinesweeper loses a cell if such a run comes first, so start with a run of no zeros.
        body = _DIGITS_OF[0][0] + body
    board = f"{state.width}x{state.height}x{state.total}"
    return Writing(f"?board={board}&analysis={head}{body}\n", notes)


# b= and m=, in either order: a layout with five cells in each digit.

BITS = re.compile(r"(?:^|[?&#;])(?:b=.*[?&#;]m=|m=.*[?&#;]b=)")
_BASE_32 = string.digits + string.ascii_lowercase[:22]
_WEIGHTS = np.array([16, 8, 4, 2, 1], np.uint8)
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_MAX_SIDE_IN_GAMES = 100


def read_bits(link: re.Match[str]) -> Reading:
    size, digits = _field(link, "b"), _field(link, "m").lower()
    width, height = _LEVELS.get(size) or (
        number_in(size[: len(size) // 2], "the width in b="),
        number_in(size[len(size) // 2 :], "the height in b="),
    )
    check_size(width, height)
    if not set(digits) <= set(_BASE_32):
        raise InputError("m= may hold only the digits 0 to 9 and a to v")
    check_count("digits in m=", len(digits), -(-width * height // 5), (width, height))
    values = np.fromiter(map(_BASE_32.index, digits), np.uint8)
    bits, padding = np.split((values[:, None] & _WEIGHTS > 0).ravel(), [width * height])
    if padding.any():
        raise InputError("m= has a mine beyond the last cell")
    index = re.search(r"[?&;]start=(\d{1,9})", link.string)
    start = divmod(int(index[1]), width) if index else None
    return Reading(layout=Layout(bits.reshape(height, width), start))


def write_bits(layout: Layout) -> Writing:
    places = len(str(max(layout.width, layout.height)))
    size = f"{layout.width:0{places}}{layout.height:0{places}}"
    size = {sides: b for b, sides in _LEVELS.items()}.get((layout.width, layout.height), size)
    bits = np.pad(layout.mask.ravel(), (0, -layout.mask.size % 5)).reshape(-1, 5)
    digits = "".join(_BASE_32[value] for value in (bits @ _WEIGHTS).tolist())
    notes = lost_start(layout, "a b=&m= link")
    if max(layout.width, layout.height) > _MAX_SIDE_IN_GAMES:
        notes += (f"the games refuse a side above {_MAX_SIDE_IN_GAMES}, or cut the board there",)
    return Writing(f"?b={size}&m={digits}\n", notes)


# puzz.link's pencil puzzles. A letter is a run of hidden cells, and a dot a clue that says nothing.

PUZZLINK = re.compile(
    r"(?:^|[?&])mines(?:_edit|_play)?/(v:[^/]*/)?(\d{1,9})/(\d{1,9})(?:/([^/&#\s]*))?"
)
_PUZZLE_RUNS = {str(clue): (clue, 1) for clue in range(9)} | {".": (BLANK, 1)}
_PUZZLE_RUNS |= {letter: (HIDDEN, n) for n, letter in enumerate("ghijklmnopqrstuvwxyz", start=1)}


def read_puzzlink(link: re.Match[str]) -> Reading:
    variant, width, height, code = link[1], int(link[2]), int(link[3]), link[4] or ""
    if variant:
        raise InputError("this puzzle is marked as a variant, with rules of its own")
    _check_size_of_runs(code, width, height)
    if strange := set(code) - _PUZZLE_RUNS.keys():
        raise InputError(f"{min(strange)!r} in this link is no clue, nor a run of hidden cells")
    runs = [_PUZZLE_RUNS[symbol] for symbol in code]
    if code.endswith(".") and sum(length for _, length in runs) == width * height + 1:
        runs.pop()  # That dot ends a sentence.
    return Reading(State(_cells_of_runs(runs, width, height)))
