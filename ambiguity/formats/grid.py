"""A typed grid: bare, under our own header that can hold anything, or as a pencil puzzle.

`typed/` finds its cells and their meanings. This joins those steps, and adds the total.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, EXPLODED, HIDDEN, SHOWN_MINE, State
from ambiguity.formats.choices import EMPTY, ON, Choices, readings_of
from ambiguity.formats.reading import Reading, Writing
from ambiguity.formats.text import DELIMITER, Content, Line, is_comment, number_in
from ambiguity.formats.typed.boards import boards_in
from ambiguity.formats.typed.captions import states_total, total_question, with_captions, with_total
from ambiguity.formats.typed.rows import Table
from ambiguity.formats.typed.sorting import first_rows
from ambiguity.formats.typed.symbols import COVERED, SURE, check_legend, read_symbols
from ambiguity.formats.typed.table import table_in
from ambiguity.support.errors import InputError, Remedy

# Version 2 of a state adds P for a mark, total=? for a total that was not read, and part.
_VERSIONS = {"state": ("1", "2"), "layout": ("1",)}

_HEADER = re.compile(r"# *ambiguity-(state|layout)[ \t,;]+(\d+)(.*)", re.IGNORECASE)
_DETAIL = re.compile(
    r"(?:total *[=:]? *(\d+|\?)|start *[=:]? *\(?(\d+) *[,;\t] *(\d+)\)?|(part))?", re.IGNORECASE
)
_OWN_SYMBOLS = dict.fromkeys(COVERED, HIDDEN) | {"#": BLANK, "X": EXPLODED, "*": SHOWN_MINE}
_INSIDE_A_FRAME = re.compile(r" *\|([^|]*)\| *")

_JANKO = {"-": HIDDEN, "#": BLANK, "x": SHOWN_MINE}


def _check_lone_number(table: Table, choices: Choices) -> None:
    """Ask about a number beside a grid that could be something else than its total."""
    (row,), first = table.number_lines, table.rows[0]
    line, (number,) = row.line, row.numbers
    as_header = Remedy("take it as the size or total", "header", ON)
    is_indented = line.text.find(line.bare) > first.line.text.find(first.line.bare) + 1
    margins = line.text.replace(line.bare, "", 1).rstrip(",;\t" * ("0" in table.present))
    if is_indented or DELIMITER.search(margins):
        raise InputError(
            f"line {line.number} could be a row with empty cells, or the size or total",
            remedies=[*readings_of(EMPTY, "zero"), as_header],
        )
    if (first.is_packed or number < 10) and abs(len(row.cells) - len(first.cells)) == 1:
        raise InputError(
            f"line {line.number}: this row has {len(row.cells)} cells, "
            f"but line {first.line.number} has {len(first.cells)}",
            remedies=[as_header],
        )
    if number == len(table.rows) and not (choices.has_total or choices.wants_layout):
        cause = f"line {line.number} could be the total or the number of rows"
        raise total_question(cause, {number}, as_header._replace(action="take it as the size"))


def _with_number_lines(reading: Reading, table: Table, choices: Choices) -> Reading:
    numbers = [number for row in table.number_lines for number in row.numbers]
    if len(numbers) == 1 and not choices.header:
        _check_lone_number(table, choices)
    is_size = len(numbers) > 1 or numbers == [len(table.rows)]
    if is_size:
        reading = reading.noting(f"took line {table.number_lines[0].line.number} for the size")
    if len(numbers) == 3 or (numbers and not is_size):
        return with_total(reading, numbers[-1], f"line {table.number_lines[-1].line.number}")
    return reading


def with_surroundings(reading: Reading, table: Table, choices: Choices) -> Reading:
    """Account for the lines that stood around the cells."""
    if reading.state is not None:
        check_legend(reading.state, table, choices)
    reading = _with_number_lines(reading, table, choices)
    return with_captions(reading, table.remarks, choices).noting(*table.notes)


def read_grid(lines: Sequence[Line], choices: Choices) -> Reading:
    insides = [match[1] for line in lines if (match := _INSIDE_A_FRAME.fullmatch(line.text))]
    if set().union(*insides) == {"*", " "}:  # A layout with a space for each empty cell.
        choices = choices.with_usual({" ": BLANK})
    table = table_in(lines, choices)
    return with_surroundings(read_symbols(table, choices), table, choices)


def _read_own(
    header: Line, match: re.Match[str], lines: Sequence[Line], choices: Choices
) -> Reading:
    kind, version, rest = match[1].lower(), match[2], Line(header.number, match[3]).bare
    if version not in _VERSIONS[kind]:
        raise InputError(f"this grid has format version {version[:9]}: upgrade to read it")
    if (detail := _DETAIL.fullmatch(rest)) is None:
        raise InputError(f"line {header.number}: {rest[:30]!r} is neither total=N nor start=R,C")
    total, row, column, part = detail.groups()
    known = {".": 0, "*": 1} if kind == "layout" else {**SURE, **_OWN_SYMBOLS, **choices.named}
    usual = {".": BLANK} if kind == "layout" else _OWN_SYMBOLS
    table = table_in(lines, replace(choices.with_usual(usual), labels=False, header=False))
    codes = table.codes(known, f"a {kind}")
    if kind == "state":
        stated = None if total in (None, "?") else number_in(total, "the total")
        reading = Reading(state=State(codes, stated, total_unread=total == "?", is_part=bool(part)))
    else:
        start = (number_in(row, "the start"), number_in(column, "the start")) if row else None
        reading = Reading(layout=Layout(codes, start))
    # The header says whether there is a total, so only a plain statement of one can add to it.
    stating = [line for line in table.remarks if states_total(line) and not is_comment(line)]
    return with_captions(reading, stating, choices)


def _headers(lines: Sequence[Line]) -> list[tuple[Line, re.Match[str]]]:
    return [(line, match) for line in lines if (match := _HEADER.fullmatch(line.bare))]


def boards(content: Content, choices: Choices) -> list[Content]:
    """Return each board of a text of typed grids."""
    headers = [line for line, _ in _headers(content.lines)]
    parts = boards_in(content.lines, choices.with_usual({"#": BLANK} if headers else {}), headers)
    return list(map(Content, parts))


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
    version = 2 if board.has_marks or board.total_unread or board.is_part else 1
    total = "?" if board.total_unread else board.total
    detail = " part" if board.is_part else "" if total is None else f" total={total}"
    return Writing(f"# ambiguity-state {version}{detail}\n{board}\n")


# Pencil puzzles, in hakank's form and in Janko's, give the rows before the columns.
def recognises_hakank(content: Content) -> bool:
    rows = first_rows(content.lines)
    if len(rows) < 3 or len(rows[0].numbers) != 1 or any(r.symbols & set("*?H") for r in rows):
        return False
    width = len(rows[2].cells)
    return rows[1].numbers == (width,) and not len(rows[0].cells) == len(rows[1].cells) == width


def read_hakank(content: Content, choices: Choices) -> Reading:
    return read_grid(content.lines, replace(choices.with_usual({".": HIDDEN}), header=True))


def recognises_janko(content: Content) -> bool:
    rows = first_rows(content.lines)
    if len(rows) < 2 or len(numbers := rows[0].numbers) != 3 or numbers[1] != len(rows[1].cells):
        return False
    below = [line.bare for line in content.lines if line.number > rows[0].line.number and line.bare]
    symbols = set().union(*below)
    if rows[1].framed or not any("-" in row.symbols for row in rows) or symbols & set("HhUu?_Ff."):
        return False
    could_be_row = numbers[1] == 3 and max(numbers) <= 8
    if could_be_row and numbers[0] == len(below):
        raise InputError(
            f"line {rows[0].line.number} could be a row or the header of a Janko puzzle",
            remedies=[
                Remedy("read it as a typed grid", "format", "grid"),
                Remedy("as a Janko puzzle", "format", "janko"),
            ],
        )
    return not could_be_row


def read_janko(content: Content, choices: Choices) -> Reading:
    reading = read_grid(content.lines, replace(choices.with_usual(_JANKO), header=True))
    state = reading.state
    if state is not None and 0 < (mines := state.cells == SHOWN_MINE).sum() == state.total:
        return Reading(layout=Layout(mines), notes=("read a solution, with x for a mine",))
    return reading
