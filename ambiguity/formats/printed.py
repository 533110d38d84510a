"""The grid that this program prints in a terminal, pasted back with or without the text below."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE, State
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading
from ambiguity.formats.text import Content, Line
from ambiguity.formats.typed.captions import MAX_CAPTIONS, states_total, with_captions, with_total
from ambiguity.formats.typed.labels import is_higher_digits
from ambiguity.formats.typed.rows import Row, Table
from ambiguity.support.errors import InputError

# What was proved about a cell is no part of the state: a safe cell is still hidden.
_FINDINGS = dict.fromkeys("SM%!~", HIDDEN) | {"W": MARK}
_MARKS = (
    {str(clue): clue for clue in range(9)}
    | {"?": HIDDEN, "F": FLAG, "P": MARK, "*": SHOWN_MINE, "X": EXPLODED, ".": BLANK}
    | _FINDINGS
)
_BRACKETS = str.maketrans("[]{}()", "      ")
# Cells may touch. In 150%, the 1 is a clue, as no chance is written with three digits.
_CHANCE = re.compile(r"<1%|>99%?|\d\d?%")
_CELL = re.compile(r"<1%|>99%?|\d\d?%|\d\d(?![\d%])|\S")
_ROW = re.compile(r" *(\d{1,9}) ([-\d?FPX*.SM%!~Wo<>\[\]{}() ]+)")
_COLUMN_NUMBERS = re.compile(r"[\d ]+")
_KEY = re.compile(
    r"(?:^|\s)(?:\? (?:hidden|undetermined)|S safe|P flag|M certain mine|\. no mine|X exploded mine"
    r"|\[(?: \])? conflict|[!%~] (?:logic|unavoidable|forced|unresolved))|chance of a mine"
)
UNREAD_TOTAL = "The game's total of mines is not known"
_TOTAL = re.compile(r"A total of ([\d,]{1,12}) mines? was used|No total of mines was used")
_CROPPED = re.compile(r"rows \d+-\d+, columns \d+-\d+ of (\d+x\d+)")
_CUT = re.compile(r" *(?:\d+ +\.\.\. +\S +\S.*|\d+ +\S.* \S+ *\.\.\.|\.\.\. more rows) *")
_LONGEST_VIEW, _LONGEST_LINE = 2 * MAX_CAPTIONS, 500
_TWO_PANELS = re.compile(r"a mine +empty")


class _Printed(NamedTuple):
    above: Sequence[Line]
    first_row: int
    rows: list[Row]
    below: Sequence[Line]


def _rows_from(lines: Sequence[Line]) -> tuple[int, list[Row]]:
    """Return the number of the first row, and the rows as far as their numbers count up."""
    first, rows = 0, []
    for count, line in enumerate(lines):
        match = _ROW.fullmatch(line.text)
        if match and count == 0:
            first = int(match[1])
        if not match or int(match[1]) != first + count:
            break
        cells = _CELL.findall(match[2].translate(_BRACKETS))
        rows.append(Row(line, ["?" if _CHANCE.fullmatch(cell) else cell for cell in cells]))
    return first, rows


def _numbers_columns(line: Line, width: int) -> bool:
    whole = [str(column) for column in range(width)]
    return line.text.split() in (whole, [number[-1] for number in whole])


def _printed(lines: Sequence[Line]) -> _Printed | None:
    """Find a line that numbers the columns from 0, and the numbered rows under it."""
    lines = [line for line in lines if line.bare]
    for at, line in enumerate(lines[:MAX_CAPTIONS]):
        if len(line.text) > _LONGEST_LINE or not _COLUMN_NUMBERS.fullmatch(line.text):
            continue
        width = len(line.text.split())
        first, rows = _rows_from(lines[at + 1 :]) if _numbers_columns(line, width) else (0, [])
        if rows and len(rows[0].fields) == width and " " in rows[0].line.text.strip():
            above = list(lines[:at])
            while above and is_higher_digits(Row(above[-1], ()), line.text.split()):
                above.pop()
            return _Printed(above, first, rows, lines[at + 1 + len(rows) :])
    return None


def _is_ours(printed: _Printed) -> bool:
    """Other programs number their grids too, and mean other things by X and the dot."""
    if any(_KEY.search(line.text) or _TOTAL.search(line.text) for line in printed.below):
        return True
    present = set().union(*(row.fields for row in printed.rows))
    if not present <= _MARKS.keys():
        return False
    if "." in present:  # To take a hidden cell for a blank one would prove false things.
        return {"?", "S"} <= present or bool(present & set("%~"))
    has_brackets_or_chances = any(set(row.line.text) & set("[{%<>") for row in printed.rows)
    return bool(present & _FINDINGS.keys()) or has_brackets_or_chances or {"?", "X"} <= present


def _other_view(lines: Sequence[Line]) -> str | None:
    """Return why a view that we print is not a whole state, if it is not."""
    opening = [line for line in lines[:_LONGEST_VIEW] if len(line.text) < _LONGEST_LINE]
    for line in opening if any(_ROW.fullmatch(line.text) for line in opening) else ():
        if _CROPPED.search(line.text) or _CUT.fullmatch(line.text):
            return f"line {line.number}: this view is cropped, and shows only a part of a board"
        if _TWO_PANELS.fullmatch(line.bare):
            return f"line {line.number}: these are two layouts side by side, not a state"
    return None


def recognises(content: Content) -> bool:
    if _other_view(content.lines):
        return True
    printed = _printed(content.lines)
    return printed is not None and _is_ours(printed)


def read(content: Content, choices: Choices) -> Reading:
    if cause := _other_view(content.lines):
        raise InputError(cause)
    if (printed := _printed(content.lines)) is None:
        raise InputError("a printed grid has its columns and its rows numbered from 0")
    if printed.first_row != 0:
        raise InputError(f"the rows start at {printed.first_row}, so this view is cropped")
    for line in (*printed.above, *printed.below):
        if _ROW.fullmatch(line.text):
            raise InputError(f"line {line.number}: this row is not numbered with the others")
    if any("numbers on hidden cells" in line.text for line in printed.below):
        raise InputError("this grid of odds does not tell clues from chances")
    meanings = {**_MARKS, **choices.named}
    table = Table(printed.rows)
    table.check_rectangle()
    table.refuse_others(meanings.keys(), "a printed state")
    reading = Reading(State(table.codes(meanings)))
    if marks := sorted(table.present & _FINDINGS.keys() - choices.symbols.keys()):
        reading = reading.noting(f"took {' '.join(marks)} for findings, on hidden cells or flags")
    for symbol, meaning in ((".", "blank"), ("X", "exploded")):
        if symbol in table.present - choices.symbols.keys():
            reading = reading.noting(f"read {symbol!r} as {meaning}")
    for line in printed.below:
        if UNREAD_TOTAL in line.text:
            return replace(reading, state=State(table.codes(meanings), total_unread=True))
        if stated := _TOTAL.search(line.text):
            if stated[1] is None:
                return reading
            return with_total(reading, int(stated[1].replace(",", "") or 0), f"line {line.number}")
    # Our own sentences speak of mines, so only a plain statement gives a total.
    return with_captions(
        reading, list(filter(states_total, (*printed.above, *printed.below))), [], choices
    )


FORMAT = Format("printed", Medium.TEXT, recognises, read)
