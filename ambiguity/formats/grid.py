"""Typed grids, and the same under a header of our own that can hold anything."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, EXPLODED, HIDDEN, SHOWN_MINE, State, has_marks
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading, Writing
from ambiguity.formats.text import Content, Line, number_in
from ambiguity.formats.typed.boards import boards_in
from ambiguity.formats.typed.captions import states_total, with_captions
from ambiguity.formats.typed.pipeline import read_grid
from ambiguity.formats.typed.symbols import COVERED, SURE
from ambiguity.formats.typed.table import table_in
from ambiguity.support.errors import InputError

# Version 2 of a state adds P for a mark, and total=? for a total that was not read.
_VERSIONS = {"state": ("1", "2"), "layout": ("1",)}

_HEADER = re.compile(r"# *ambiguity-(state|layout)[ \t,;]+(\d+)(.*)", re.IGNORECASE)
_DETAIL = re.compile(
    r"(?:total *[=:]? *(\d+|\?)|start *[=:]? *\(?(\d+) *[,;\t] *(\d+)\)?)?", re.IGNORECASE
)
_OWN_SYMBOLS = dict.fromkeys(COVERED, HIDDEN) | {"#": BLANK, "X": EXPLODED, "*": SHOWN_MINE}


def _read_own(
    header: Line, match: re.Match[str], lines: Sequence[Line], choices: Choices
) -> Reading:
    kind, version, rest = match[1].lower(), match[2], Line(header.number, match[3]).bare
    if version not in _VERSIONS[kind]:
        raise InputError(f"this grid has format version {version[:9]}: upgrade to read it")
    if (detail := _DETAIL.fullmatch(rest)) is None:
        raise InputError(f"line {header.number}: {rest[:30]!r} is neither total=N nor start=R,C")
    total, row, column = detail.groups()
    known = {".": 0, "*": 1} if kind == "layout" else {**SURE, **_OWN_SYMBOLS, **choices.named}
    usual = {".": BLANK} if kind == "layout" else _OWN_SYMBOLS
    table = table_in(lines, replace(choices.with_usual(usual), labels=False, header=False))
    table.refuse_others(known.keys(), f"a {kind}")
    if kind == "state":
        stated = None if total in (None, "?") else number_in(total, "the total")
        reading = Reading(state=State(table.codes(known), stated, total_unread=total == "?"))
    else:
        start = (number_in(row, "the start"), number_in(column, "the start")) if row else None
        reading = Reading(layout=Layout(table.codes(known), start))
    # The header says whether there is a total, so only a plain statement of one can add to it.
    stating = list(filter(states_total, table.captions))
    return with_captions(reading, stating, [], choices)


def _headers(lines: Sequence[Line]) -> list[tuple[Line, re.Match[str]]]:
    return [(line, match) for line in lines if (match := _HEADER.fullmatch(line.bare))]


def boards(content: Content, choices: Choices) -> list[Content]:
    """Return each board of a text of typed grids."""
    headers = [line for line, _ in _headers(content.lines)]
    parts = boards_in(content.lines, choices.with_usual({"#": BLANK} if headers else {}), headers)
    return [Content(lines, str(lines[0].number)) for lines in parts]


def read(content: Content, choices: Choices) -> Reading:
    lines = content.lines
    if not (headers := _headers(lines)):
        return read_grid(lines, choices)
    if len(headers) > 1:
        raise InputError(f"line {headers[1][0].number} starts a second board")
    header, match = headers[0]
    return _read_own(header, match, [line for line in lines if line != header], choices)


def write(board: State | Layout) -> Writing:
    if isinstance(board, Layout):
        start = "" if board.start is None else " start={},{}".format(*board.start)
        return Writing(f"# ambiguity-layout 1{start}\n{board}\n")
    version = 2 if has_marks(board) or board.total_unread else 1
    total = "?" if board.total_unread else board.total
    detail = "" if total is None else f" total={total}"
    return Writing(f"# ambiguity-state {version}{detail}\n{board}\n")


FORMAT = Format(
    "grid", Medium.TEXT, lambda _: True, read, write, write, boards=boards, holds_marks=True
)
