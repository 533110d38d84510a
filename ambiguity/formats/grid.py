"""Typed grids, and the same under a header of our own that can hold anything."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, EXPLODED, MARK, SHOWN_MINE, State
from ambiguity.formats.choices import Choices
from ambiguity.formats.content import Content
from ambiguity.formats.format import Format, Medium
from ambiguity.formats.reading import Reading, Writing
from ambiguity.formats.text import Line, number_in
from ambiguity.formats.typed.captions import with_captions
from ambiguity.formats.typed.pipeline import find_table, read_grid
from ambiguity.formats.typed.symbols import PLAIN
from ambiguity.support.errors import InputError

VERSION = 1

_HEADER = re.compile(r"# *ambiguity-(state|layout)[ \t,;]+(\d+)(.*)", re.IGNORECASE)
_DETAIL = re.compile(
    r"(?:total *[=:]? *(\d+)|start *[=:]? *\(?(\d+) *[,;\t] *(\d+)\)?)?", re.IGNORECASE
)
_OWN_SYMBOLS = {"#": BLANK, "X": EXPLODED, "*": SHOWN_MINE, "P": MARK}


def _read_own(
    header: Line, match: re.Match[str], lines: Sequence[Line], choices: Choices
) -> Reading:
    kind, version, rest = match[1].lower(), match[2], Line(header.number, match[3]).bare
    if version != str(VERSION):
        raise InputError(f"this grid has format version {version[:9]}: upgrade to read it")
    if (detail := _DETAIL.fullmatch(rest)) is None:
        raise InputError(f"line {header.number}: {rest[:30]!r} is neither total=N nor start=R,C")
    total, row, column = detail.groups()
    known = {".": 0, "*": 1} if kind == "layout" else {**PLAIN, **_OWN_SYMBOLS, **choices.symbols}
    named = {*_OWN_SYMBOLS, *choices.symbols} & known.keys()
    table = find_table(lines, replace(choices, labels=False, header=False), known.keys(), named)
    for number_line in table.number_lines:
        if not number_line.foreign(known.keys()):
            raise InputError(f"line {number_line.line.number}: this row has another length")
        table.titles.append(number_line.line)
    table.refuse_others(known.keys(), f"a {kind}")
    if kind == "state":
        state = State(table.codes(known), number_in(total, "the total") if total else None)
        reading = Reading(state=state)
    else:
        start = (number_in(row, "the start"), number_in(column, "the start")) if row else None
        reading = Reading(layout=Layout(table.codes(known), start))
    return with_captions(reading, table.titles, table.comments).or_else(*table.doubts)


def read(content: Content, choices: Choices) -> Reading:
    lines = content.lines
    headers = [(line, match) for line in lines if (match := _HEADER.fullmatch(line.bare))]
    if len(headers) > 1:
        raise InputError(f"line {headers[1][0].number} starts a second board")
    if not headers:
        return read_grid(lines, choices)
    header, match = headers[0]
    return _read_own(header, match, [line for line in lines if line != header], choices)


def write(board: State | Layout) -> Writing:
    if isinstance(board, State):
        kind, detail = "state", "" if board.total is None else f" total={board.total}"
    else:
        kind, detail = "layout", "" if board.start is None else " start={},{}".format(*board.start)
    return Writing(f"# ambiguity-{kind} {VERSION}{detail}\n{board}\n")


FORMAT = Format("grid", Medium.TEXT, lambda content: True, read, write, write)
