"""What the white space in and around a grid may mean: cells, a second board, or hexagons."""

import re
from itertools import pairwise

from ambiguity.formats.choices import EMPTY, OFF, ON, Choices, readings_of
from ambiguity.formats.text import DELIMITER, KEYCAP, empty_fields
from ambiguity.formats.typed.labels import Labelled
from ambiguity.formats.typed.rows import BARS, Table
from ambiguity.formats.typed.sorting import Sorted
from ambiguity.formats.typed.symbols import meanings_left
from ambiguity.support.errors import InputError, Remedy

_LONGEST_COMPARED = 200
_AS_ONE = Remedy("read it as one board", "split", OFF)


def check_gaps(table: Table, found: Sorted, choices: Choices) -> None:
    """Ask about rows that are spaced unevenly, as those of two boards are."""
    rows = table.rows
    gaps = [below.line.number - above.line.number for above, below in pairwise(rows)]
    underline = rows[0].line.number + 1
    if rows[0].framed and any(rule.line.number == underline for rule in found.rules):
        rows, gaps = rows[1:], gaps[1:] if gaps[:1] == [2] else gaps  # Markdown has one rule.
    if choices.split is not False and len(set(gaps)) > 1:
        number = rows[min(gaps.index(max(gaps)) + 1, len(rows) - 1)].line.number
        raise InputError(
            f"line {number} may start a second board",
            remedies=[Remedy("read them apart", "split", ON), _AS_ONE],
        )


def check_padding(table: Table, found: Sorted, labels: Labelled, choices: Choices) -> None:
    """Ask about empty fields around a table, unless they can only be a spreadsheet's padding."""
    rows = table.rows
    if EMPTY in choices.named or labels.left or (rows[0].is_packed and len(rows[0].cells) > 1):
        return
    first, *others = (row.line for row in (*labels.above, *rows, *labels.below))
    for line in others:
        if empty_fields(line)[0] != empty_fields(first)[0]:
            raise InputError(
                f"line {line.number}, column 1: this row starts in another field than line "
                f"{first.number}, so some cells are empty",
                remedies=readings_of(EMPTY, "zero", "hidden"),
            )
    beside = {line.number + step for line in found.empty_rows for step in (-1, 1)}
    edges = [row.cells for row in rows if row.line.number in beside]
    for end in (0, -1):
        if all(empty_fields(row.line)[end] for row in rows):
            edges.append([row.cells[end] for row in rows])
    meanings = meanings_left(table.present, choices) if edges and not labels.sides else []
    if "zero" in meanings and not any(all(map(str.isdecimal, edge)) for edge in edges):
        meanings.remove("zero")  # A zero has only open cells beside it.
    if meanings and EMPTY not in choices.symbols:
        remedies = readings_of(EMPTY, *meanings, "frame")
        raise InputError("the empty fields beside the grid may be cells", remedies=remedies)


def check_ends(table: Table, choices: Choices) -> None:
    """Refuse a first or last row that is typed unlike all others, as a title such as 2024 is."""
    rows = table.rows
    for row, others in ((rows[0], rows[1:]), (rows[-1], rows[:-1])) if len(rows) > 2 else ():
        cause = f"line {row.line.number}: {row.line.bare[:40]!r} may be a row or a remark"
        if row.is_packed and len(row.cells) > 1 and not any(other.is_packed for other in others):
            raise InputError(f"{cause}: type it as the other rows are, or remove it")
        is_ellipsis = row.line.bare == "..." and not any("." in other.cells for other in others)
        if is_ellipsis and "." not in choices.symbols:
            raise InputError(cause, remedies=readings_of(".", "zero", "hidden"))


def check_alignment(table: Table, choices: Choices) -> None:
    """Refuse rows whose cells do not stand under each other, if that may have a meaning."""
    rows = table.rows
    if " " in choices.symbols or any(len(symbol) != 1 for symbol in table.present):
        return
    texts = [row.line.text.rstrip().replace(KEYCAP, "") for row in rows]
    if rows[0].line.number == rows[-1].line.number or DELIMITER.search(rows[0].line.bare):
        return
    indents = [len(text) - len(text.lstrip()) for text in texts]
    gaps = re.findall(r"(?<=\S) +", texts[0])
    is_spaced = not rows[0].framed and not rows[0].is_packed and gaps
    # Where each row has its cells, with a c for each. Packed rows all have them in one place.
    cell = re.compile(r"\S" if rows[0].framed else r"\S+")
    compared = texts if is_spaced or rows[0].framed else ()
    spacings = {cell.sub("c", text.strip()[:_LONGEST_COMPARED]) for text in compared}
    if is_spaced and all((a - b) % (len(gaps[0]) + 1) for a, b in pairwise(indents)):
        raise InputError(
            "each row is shifted by half a cell, so this is a hexagonal grid, "
            "and only square grids are read"
        )
    bars = sum(map(texts[0].strip(" " + BARS).count, BARS)) if rows[0].framed else 0
    has_wider_gap = is_spaced and len(set(gaps)) > 1 and len(spacings) == 1
    if (has_wider_gap or 0 < bars < len(rows[0].cells) - 1) and choices.split is not False:
        raise InputError(
            "a gap or a bar may separate boards that stand side by side", remedies=[_AS_ONE]
        )
    # A paste often loses the indent of its first line.
    is_shifted = len(set(indents[1:])) > 1 or (indents[0] not in (0, indents[1]))
    in_frame = rows[0].framed and len(set(map(len, texts))) == 1
    inside = texts[0].strip().strip(BARS)
    is_off_centre = in_frame and rows[0].is_packed and len(inside.lstrip()) != len(inside.rstrip())
    is_uneven = is_shifted or is_off_centre or ((is_spaced or in_frame) and len(spacings) > 1)
    if is_uneven and (meanings := meanings_left(table.present, choices)):
        raise InputError(
            "the cells do not line up, so spaces may stand for cells",
            remedies=readings_of(" ", *(meanings if rows[0].is_packed else ()), "frame"),
        )
