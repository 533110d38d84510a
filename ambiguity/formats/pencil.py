"""Pencil puzzles, in hakank's form and in Janko's. Both give the rows before the columns."""

from dataclasses import replace

from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, HIDDEN, SHOWN_MINE
from ambiguity.formats.choices import Choices
from ambiguity.formats.grid import read_grid
from ambiguity.formats.reading import Reading
from ambiguity.formats.text import Content
from ambiguity.formats.typed.sorting import first_rows
from ambiguity.support.errors import InputError, Remedy

_JANKO = {"-": HIDDEN, "#": BLANK, "x": SHOWN_MINE}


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
