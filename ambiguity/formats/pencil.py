"""Pencil puzzles, in hakank's form and in Janko's. Both give the rows before the columns."""

from collections.abc import Mapping, Sequence

from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, HIDDEN, SHOWN_MINE, State, check_size
from ambiguity.formats import grid
from ambiguity.formats.choices import Choices
from ambiguity.formats.content import Content
from ambiguity.formats.format import Format, Medium
from ambiguity.formats.reading import Reading
from ambiguity.formats.typed.pipeline import with_surroundings
from ambiguity.formats.typed.rows import Row
from ambiguity.formats.typed.sorting import first_rows
from ambiguity.formats.typed.symbols import cells_of_table
from ambiguity.formats.typed.table import table_in
from ambiguity.support.errors import InputError, Remedy

_JANKO = {"-": HIDDEN, "#": BLANK, "x": SHOWN_MINE}
_NOT_JANKO = frozenset("HhUu?_Ff.")


def _read(
    content: Content, choices: Choices, header: Sequence[Row], symbols: Mapping[str, int]
) -> Reading:
    height, width, *total = (number for row in header for number in row.numbers)
    check_size(width, height)
    choices = choices.with_usual(symbols)
    taken = {row.line.number for row in header}
    table = table_in([s for s in content.lines if s.number not in taken], choices, (width, height))
    cells, notes = cells_of_table(table, choices)
    mines = cells == SHOWN_MINE
    if mines.any() and [mines.sum()] == total:
        reading = Reading(layout=Layout(mines), notes=("read a solution, with x for a mine",))
    else:
        reading = Reading(State(cells, total[0] if total else None), notes=tuple(notes))
    return with_surroundings(reading, table, choices)


def _hakank_header(content: Content) -> list[Row]:
    header = first_rows(content.lines)[:2]
    return header if [len(row.numbers) for row in header] == [1, 1] else []


def recognises_hakank(content: Content) -> bool:
    rows = first_rows(content.lines)
    if len(rows) < 3 or not _hakank_header(content) or any(set(r.cells) & set("*?H") for r in rows):
        return False
    width = len(rows[2].cells)
    return rows[1].numbers == (width,) and not len(rows[0].cells) == len(rows[1].cells) == width


def read_hakank(content: Content, choices: Choices) -> Reading:
    if not (header := _hakank_header(content)):
        raise InputError("a hakank puzzle has the number of rows, that of columns, then the grid")
    return _read(content, choices, header, {".": HIDDEN})


def recognises_janko(content: Content) -> bool:
    rows = first_rows(content.lines)
    if len(rows) < 2 or len(numbers := rows[0].numbers) != 3 or numbers[1] != len(rows[1].cells):
        return False
    below = [line.bare for line in content.lines if line.number > rows[0].line.number and line.bare]
    symbols = set().union(
        *(line for line in below if not set(line) - set("012345678-#x \t,;HhUu?_Ff."))
    )
    if "-" not in symbols or symbols & _NOT_JANKO:
        return False
    if numbers[1] != 3 or max(numbers) > 8:
        return True
    if numbers[0] == len(below):
        raise InputError(
            f"line {rows[0].line.number}, column 1: this could be a row or the header of a Janko "
            "puzzle",
            remedies=[
                Remedy("read it as a typed grid", "format", "grid"),
                Remedy("as a Janko puzzle", "format", "janko"),
            ],
        )
    return False


def read_janko(content: Content, choices: Choices) -> Reading:
    header = first_rows(content.lines)[:1]
    if not header or len(header[0].numbers) != 3:
        raise InputError("a Janko puzzle starts with a line ROWS COLUMNS MINES")
    return _read(content, choices, header, _JANKO)


HAKANK = Format("hakank", Medium.TEXT, recognises_hakank, read_hakank, boards=grid.boards)
JANKO = Format("janko", Medium.TEXT, recognises_janko, read_janko, boards=grid.boards)
