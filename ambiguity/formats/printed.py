"""The grid that this program prints in a terminal, pasted back with or without the text below."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ambiguity.board.state import BLANK, EXPLODED, FLAG, HIDDEN, MARK, SHOWN_MINE, State
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Reading, with_game_total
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
_OUR_MEANINGS = {"X": "exploded", ".": "blank"}  # Others mean other things by these.
_BRACKETS = str.maketrans("[]{}()", "      ")
# Cells may touch. In 150%, the 1 is a clue, as no chance is written with three digits.
_CHANCE = re.compile(r"<1%|>99%?|\d\d?%")
_CELL = re.compile(r"<1%|>99%?|\d\d?%|\d\d(?![\d%])|\S")
_ROW = re.compile(r" *(\d{1,9}) ([-\d?FPX*.SM%!~Wo<>\[\]{}() ]+)")
_KEY = re.compile(
    r"(?:^|\s)(?:\? (?:hidden|undetermined)|S safe|P flag|M certain mine|\. no mine|X exploded mine"
    r"|\[(?: \])? conflict|[!%~] (?:logic|unavoidable|forced|unresolved))|chance of a mine"
)
UNREAD_TOTAL = "The game's total of mines is not known"
ONLY_A_PART = "This is only a part of a board, which goes on"
_TOTAL = re.compile(r"A total of ([\d,]{1,12}) mines? was used|No total of mines was used")
_CROPPED = re.compile(r"rows \d+-\d+, columns \d+-\d+ of (\d+x\d+)")
_CUT = re.compile(r" *(?:\d+ +\.\.\. +\S +\S.*|\d+ +\S.* \S+ *\.\.\.|\.\.\. more rows) *")
_LONGEST_VIEW, _LONGEST_LINE = 2 * MAX_CAPTIONS, 500
_TWO_PANELS = re.compile(r"a mine +empty")


class _Printed(NamedTuple):
    above: Sequence[Line]
    table: Table
    below: Sequence[Line]


def _rows_from(lines: Sequence[Line]) -> Iterator[Row]:
    """Yield the rows as far as their numbers count up from 0."""
    for number, line in enumerate(lines):
        if not (match := _ROW.fullmatch(line.text)) or int(match[1]) != number:
            return
        cells = _CELL.findall(match[2].translate(_BRACKETS))
        yield Row(line, ["?" if _CHANCE.fullmatch(cell) else cell for cell in cells])


def _printed(lines: Sequence[Line]) -> _Printed | None:
    """Find a line that numbers the columns from 0, and the numbered rows under it."""
    lines = [line for line in lines if line.bare]
    for at, line in enumerate(lines[:MAX_CAPTIONS]):
        labels = line.text[:_LONGEST_LINE].split()
        whole = [str(column) for column in range(len(labels))]
        is_heading = labels in (whole, [number[-1] for number in whole])
        rows = list(_rows_from(lines[at + 1 :])) if is_heading else []
        if rows and len(rows[0].fields) == len(labels):
            above = list(lines[:at])
            while above and is_higher_digits(above[-1], labels):
                above.pop()
            return _Printed(above, Table(rows), lines[at + 1 + len(rows) :])
    return None


def _is_ours(printed: _Printed) -> bool:
    """Other programs number their grids too, and mean other things by X and the dot."""
    if any(_KEY.search(line.text) or _TOTAL.search(line.text) for line in printed.below):
        return True
    present = printed.table.present
    if not present <= _MARKS.keys():
        return False
    if "." in present:  # To take a hidden cell for a blank one would prove false things.
        return {"?", "S"} <= present or bool(present & set("%~"))
    is_marked_up = any(set(row.line.text) & set("[{%<>") for row in printed.table.rows)
    return bool(present & _FINDINGS.keys()) or is_marked_up or {"?", "X"} <= present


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
    printed = _printed(content.lines)
    return bool(_other_view(content.lines) or (printed and _is_ours(printed)))


def read(content: Content, choices: Choices) -> Reading:
    if cause := _other_view(content.lines):
        raise InputError(cause)
    if (printed := _printed(content.lines)) is None:
        raise InputError("a printed grid has its columns and its rows numbered from 0")
    for line in (*printed.above, *printed.below):
        if _ROW.fullmatch(line.text):
            raise InputError(f"line {line.number}: this row is not numbered with the others")
    if any("numbers on hidden cells" in line.text for line in printed.below):
        raise InputError("this grid of odds does not tell clues from chances")
    printed.table.check_rectangle()
    state = State(printed.table.codes(_MARKS | choices.named, "a printed state"))
    usual = printed.table.present - choices.symbols.keys()
    notes = [f"read {s!r} as {meaning}" for s, meaning in _OUR_MEANINGS.items() if s in usual]
    if marks := sorted(usual & _FINDINGS.keys()):
        notes.append(f"took {' '.join(marks)} for findings, on hidden cells or flags")
    reading = Reading(state, notes=tuple(notes))
    for line in printed.below:
        if ONLY_A_PART in line.text:
            return replace(reading, state=State(state.marked_cells, is_part=True))
        if UNREAD_TOTAL in line.text:
            return replace(reading, state=with_game_total(state, None))
        if stated := _TOTAL.search(line.text):
            if stated[1] is None:
                return reading
            return with_total(reading, int(stated[1].replace(",", "") or 0), f"line {line.number}")
    # Our own sentences speak of mines, so only a plain statement gives a total.
    stating = [line for line in (*printed.above, *printed.below) if states_total(line)]
    return with_captions(reading, stating, choices)
