"""A board as a list in source code: Python, JavaScript, C, numpy's print-out or MiniZinc."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambiguity.board.state import MAX_CELLS
from ambiguity.formats.arrays import read_array
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Reading
from ambiguity.formats.text import MAX_LINES, PADDING, Content, Line
from ambiguity.formats.typed.captions import MAX_CAPTIONS, with_captions
from ambiguity.formats.typed.sorting import is_all_cells, split_remark
from ambiguity.formats.typed.symbols import alphabet_of
from ambiguity.support.errors import InputError

_INNERMOST = re.compile(r"(?P<bracket>[\[{(])(?P<inside>[^\[\]{}()]*+)[\]})]")
_BETWEEN_ROWS = re.compile(r"[\s,;]*")
_ITEM = re.compile(r"\"([^\"\n]*)\"|'([^'\n]*)'|([^\s,]+)")
_ROW = re.compile(r"[^\n|;]+")
_CODE = re.compile(r"[=:;()\[\]{} ]")  # No packed row has any of these.
_REMARK = re.compile(r"(?<=[,\[\]{}();])[ \t]+(?:#|//|%) .*")
_OTHER_VALUES = 1000  # Allowed beside the cells, such as the total.
_BRACKETS = "[]{}()"

Siblings = Sequence[re.Match[str]]
"""Innermost lists that follow each other."""


class _Listing(NamedTuple):
    rows: Sequence[Sequence[str]]  # Each is a string, or a list of them.
    lines: list[Line]  # That of each row.
    others: list[Line]  # The lines around the list.
    beside: list[Line]  # What shares its first or last line, and has a number in it.
    has_rival: bool


def is_code_comment(line: Line) -> bool:
    """In JSON and source code, a # inside quotes starts a row and no comment."""
    return line.text.lstrip().startswith(("#", "//", "%"))


def check_list_size(text: str) -> None:
    """Refuse a list that is too large for a board, before its items take up memory."""
    if text.count("[") > MAX_LINES:
        raise InputError(f"the input has more than {MAX_LINES:,} lists")
    if text.count(",") - text.count(",]") - text.count(",\n") > MAX_CELLS + _OTHER_VALUES:
        raise InputError(f"the input is beyond the limit of {MAX_CELLS:,} cells")


def _items(text: str) -> list[str]:
    return ["".join(groups) for groups in _ITEM.findall(text)]


def _runs_of_lists(text: str) -> Iterator[Siblings]:
    """Yield the innermost lists, grouping those that only commas separate."""
    run: list[re.Match[str]] = []
    for match in _INNERMOST.finditer(text):
        if run and not _BETWEEN_ROWS.fullmatch(text, run[-1].end(), match.start()):
            yield run
            run = []
        run.append(match)
    if run:
        yield run


def _rows_in(run: Siblings, nested: bool) -> dict[int, Sequence[str]]:
    """Return the rows of some lists, or of one that holds strings or spans lines, by position."""
    if len(run) > 1 or nested:
        lists = {match.start(): _items(match["inside"]) for match in run}
        in_boxes = not nested and any(len(row) < 2 for row in lists.values())  # As in [1][H].
        return {} if in_boxes else {**lists}
    inside = run[0].string, *run[0].span("inside")
    strings = {item.start(): "".join(item.groups("")) for item in _ITEM.finditer(*inside)}
    if run[0]["inside"].lstrip().startswith(("'", '"')) and max(map(len, strings.values())) > 1:
        return {**strings}
    lines = {part.start(): row for part in _ROW.finditer(*inside) if (row := _items(part[0]))}
    return {**lines} if len(lines) > 1 else {}


def _is_rival(other: Siblings, run: Siblings, width: int) -> bool:
    """Return whether other lists are a second board, or more rows of the first."""
    same_brackets = other[0]["bracket"] == run[0]["bracket"]
    is_as_wide = len(_items(other[0]["inside"])) == width > 1
    return (same_brackets and is_as_wide) or bool(_rows_in(other, nested=False))


def _listing(lines: Sequence[Line]) -> _Listing | None:
    """Return the longest list in a text."""
    lines = [line for line in lines if not is_code_comment(line)]
    if not any(bracket in line.text for line in lines[:MAX_CAPTIONS] for bracket in "[{("):
        return None
    text = "\n".join(_REMARK.sub("", line.text) for line in lines)
    check_list_size(text)
    if not (runs := list(_runs_of_lists(text))):
        return None
    run = max(runs, key=lambda run: run[-1].end() - run[0].start())
    before, after = text[: run[0].start()], text[run[-1].end() :]
    if not (rows := _rows_in(run, nested=before.rstrip().endswith("["))):
        return None
    first, last = before.count("\n"), len(lines) - 1 - after.count("\n")
    others = [s for s in (*lines[:first], *lines[last + 1 :]) if s.text.strip(PADDING + _BRACKETS)]
    # What shares a line with the list may hold the total, as in Board(mines=2, rows=[...]).
    ends = ((first, before.rpartition("\n")[2]), (last, after.partition("\n")[0]))
    beside = [Line(lines[at].number, end) for at, end in ends if re.search(r"\d", end)]
    has_rival = any(_is_rival(r, run, len(rows[min(rows)])) for r in runs if r is not run)
    line_ends = [match.start() for match in re.finditer("\n", text)]
    places = [lines[bisect_left(line_ends, start)] for start in rows]
    return _Listing(list(rows.values()), places, others, beside, has_rival)


def _is_row(line: Line, choices: Choices) -> bool:
    alphabet = alphabet_of(choices)
    text = split_remark(line, alphabet)[0].text.strip(PADDING + _BRACKETS)
    return is_all_cells(Line(line.number, text), alphabet)


def recognises(content: Content) -> bool:
    """Brackets may also be in a remark on a typed grid, which then has more cells than they do."""
    if (listing := _listing(content.lines)) is None:
        return False
    loose = [s for s in listing.others if _is_row(s, Choices()) or not _CODE.search(s.text)]
    cells, alphabet = [cell for row in listing.rows for cell in row], alphabet_of(Choices())
    known = sum(cell in alphabet or cell.isdecimal() for cell in cells)
    return known > sum(len(line.bare) for line in loose) if loose else len(cells) > 1


def read(content: Content, choices: Choices) -> Reading:
    if (listing := _listing(content.lines)) is None:
        raise InputError("the input holds no list of rows")
    if listing.has_rival:
        raise InputError("the input holds several lists of rows, where one board is needed")
    for line in listing.others:
        if _is_row(line, choices):
            raise InputError(f"line {line.number} may be a row, but stands outside the list")
    comments = [line for line in content.lines if is_code_comment(line)]
    remarks = ((line.number, _REMARK.search(line.text)) for line in content.lines)
    comments += [Line(number, remark[0]) for number, remark in remarks if remark]
    reading = read_array(listing.rows, choices, listing.lines)
    return with_captions(reading, [*listing.others, *listing.beside, *comments], choices)
