"""A board as a list in source code: Python, JavaScript, C, numpy's print-out or MiniZinc."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambiguity.board.state import MAX_CELLS
from ambiguity.formats.arrays import read_array
from ambiguity.formats.choices import Choices
from ambiguity.formats.reading import Format, Medium, Reading
from ambiguity.formats.text import MAX_LINES, PADDING, Content, Line, is_code_comment
from ambiguity.formats.typed.captions import MAX_CAPTIONS, with_captions
from ambiguity.formats.typed.sorting import is_all_cells, split_remark
from ambiguity.formats.typed.symbols import alphabet_of
from ambiguity.support.errors import InputError

_INNERMOST = re.compile(r"(?P<bracket>[\[{(])(?P<inside>[^\[\]{}()]*+)[\]})]")
_BETWEEN_ROWS = re.compile(r"[\s,;]*")
_ITEM = re.compile(r"\"([^\"\n]*)\"|'([^'\n]*)'|([^\s,]+)")
_ROW_END = re.compile(r"[\n|;]")
_REMARK = re.compile(r"(?<=[,\[\]{}();])[ \t]+(?:#|//|%) .*")
_OTHER_VALUES = 1000  # Allowed beside the cells, such as the total.
_BRACKETS = "[]{}()"

Siblings = Sequence[re.Match[str]]
"""Innermost lists that follow each other."""


class _Listing(NamedTuple):
    rows: Sequence[str | Sequence[str]]
    lines: list[Line]  # That of each row.
    others: list[Line]  # The lines around the list.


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


def _rows_in(run: Siblings, nested: bool) -> Sequence[str | Sequence[str]]:
    """Return the rows of some lists, or of one list that holds strings or spans lines."""
    if len(run) > 1 or nested:
        rows = [_items(match["inside"]) for match in run]
        in_boxes = not nested and any(len(row) < 2 for row in rows)  # As in [1][H].
        return [] if in_boxes else rows
    inside = run[0]["inside"]
    strings = _items(inside)
    if inside.lstrip().startswith(("'", '"')) and any(len(string) > 1 for string in strings):
        return strings
    rows = [row for part in _ROW_END.split(inside) if (row := _items(part))]
    return rows if len(rows) > 1 else []


def _is_rival(other: Siblings, run: Siblings, rows: Sequence[Sequence[str]]) -> bool:
    """Return whether other lists are a second board, or more rows of the first."""
    same_brackets = other[0]["bracket"] == run[0]["bracket"]
    is_as_wide = len(_items(other[0]["inside"])) == len(rows[0]) > 1
    return (same_brackets and is_as_wide) or bool(_rows_in(other, nested=False))


def _starts_of(rows: Sequence[Sequence[str]], text: str, at: int) -> Iterator[int]:
    """Yield where each row starts, by following the rows' items through the text."""
    for row in rows:
        items = [row] if isinstance(row, str) else row
        yield text.find(items[0], at) if items else at
        for item in items:
            at = text.find(item, at) + len(item)


def _listing(lines: Sequence[Line], choices: Choices) -> _Listing | None:
    """Return the longest list in a text, unless a row of cells stands outside it."""
    lines = [line for line in lines if not is_code_comment(line)]
    if not any(bracket in line.text for line in lines[:MAX_CAPTIONS] for bracket in "[{("):
        return None
    text = "\n".join(_REMARK.sub("", line.text) for line in lines)
    check_list_size(text)
    runs = list(_runs_of_lists(text))
    run = max(runs, key=lambda run: run[-1].end() - run[0].start(), default=None)
    if run is None:
        return None
    before, after = text[: run[0].start()], text[run[-1].end() :]
    rows = _rows_in(run, nested=before.rstrip().endswith("["))
    others = [*lines[: before.count("\n")], *lines[len(lines) - after.count("\n") :]]
    others = [line for line in others if line.text.strip(PADDING + _BRACKETS)]
    alphabet = alphabet_of(choices)
    if not rows or any(is_all_cells(split_remark(line, alphabet)[0], alphabet) for line in others):
        return None
    # What shares a line with the list may hold the total, as in Board(mines=2, rows=[...]).
    ends = ((before, before.rpartition("\n")[2]), (text[: run[-1].end()], after.partition("\n")[0]))
    for text_above, beside in ends:
        if re.search(r"\d", beside):
            others.append(Line(lines[text_above.count("\n")].number, beside))
    if any(_is_rival(other, run, rows) for other in runs if other is not run):
        raise InputError("the input holds several lists of rows, where one board is needed")
    ends_of_lines = [match.start() for match in re.finditer("\n", text)]
    starts = _starts_of(rows, text, run[0].start())
    return _Listing(rows, [lines[bisect_left(ends_of_lines, at)] for at in starts], others)


def recognises(content: Content) -> bool:
    listing = _listing(content.lines, Choices())
    if listing is None:
        return False
    # Brackets around words are prose, or a title above a grid of symbols that the user names.
    cells = sum(map(len, listing.rows))
    plain_lines = (line for line in listing.others if not set(line.text) & set("=:;()[]{} "))
    return cells > 1 and next(plain_lines, None) is None


def read(content: Content, choices: Choices) -> Reading:
    if (listing := _listing(content.lines, choices)) is None:
        raise InputError("the input holds no list of rows")
    comments = [line for line in content.lines if is_code_comment(line)]
    remarks = ((line.number, _REMARK.search(line.text)) for line in content.lines)
    comments += [Line(number, remark[0]) for number, remark in remarks if remark]
    reading = read_array(listing.rows, choices, listing.lines)
    return with_captions(reading, listing.others, comments, choices)


FORMAT = Format("list", Medium.TEXT, recognises, read)
