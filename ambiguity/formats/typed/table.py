"""Find the cells among the rows of one board.

Labels and lines of numbers may look like cells. So every way to take them off is listed, and those
that leave no rectangle of cells are dropped. If several ways are left, the user is asked.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import product, takewhile
from typing import NamedTuple

from ambiguity.formats.choices import EMPTY, LETTERS_NAME, OFF, ON, Choices, readings_of
from ambiguity.formats.text import DELIMITER, Line, counted
from ambiguity.formats.typed.alignment import check_alignment, check_ends, check_gaps, check_padding
from ambiguity.formats.typed.captions import MAX_CAPTIONS
from ambiguity.formats.typed.labels import Labelled, is_higher_digits, ways_to_label
from ambiguity.formats.typed.rows import Row, Table
from ambiguity.formats.typed.sorting import Sorted, sort_lines
from ambiguity.formats.typed.symbols import MAY_BE_HIDDEN, alphabet_of, meanings_left
from ambiguity.support.errors import InputError, Remedy

_END_OF_INPUT = (0, 0)  # Programming contests end their input with this line.
_MOST_NUMBER_LINES = 3
_SURE_LABELS = 4  # So many consecutive numbers along an edge are labels, and no typo.


class _Way(NamedTuple):
    """One way to divide the rows into size lines, labels and cells."""

    number_lines: Sequence[Row]
    labels: Labelled
    table: Table
    is_plausible: bool  # Whether what it takes off is too regular to be clues.


def _numbers_fit(numbers: Sequence[int], width: int, height: int) -> bool:
    """Return whether numbers can be a grid's size (either way round), its total, or both."""
    if len(numbers) in (1, 3) and numbers[-1] > width * height:
        return False
    return len(numbers) < 2 or (len(numbers) <= 3 and {*numbers[:2]} == {width, height})


def _number_lines(rows: Sequence[Row]) -> range:
    """Return how many of the first rows may be lines of numbers."""
    return range(len(list(takewhile(lambda row: row.numbers, rows[:_MOST_NUMBER_LINES]))) + 1)


def _markdown_heading(found: Sorted) -> Row | None:
    """Return the row above the only rule of a table, where Markdown has its heading."""
    rules = [rule.line.number - 1 for rule in found.rules if rule.framed]
    is_heading = len(found.rules) == 1 and len(found.rows) > 1
    return found.rows[0] if is_heading and rules == [found.rows[0].line.number] else None


def _are_plausible(labels: Labelled, choices: Choices) -> bool:
    """Return whether labels are worth a question, though they could be cells.

    Clues that count along a whole edge fit no layout: each mine beside the corner is also beside
    the next clue. So only a board with a typo in it is asked about in vain.
    """
    if not labels.sides:
        return True
    series = {*labels.columns, *labels.left, *labels.right}
    if not labels.is_whole or series <= choices.named.keys() - {EMPTY}:
        return False
    is_usual = (labels.above or labels.left) and not labels.body[0].is_packed
    has_hidden = any(MAY_BE_HIDDEN.intersection(row.cells) for row in labels.body)
    return labels.length > 2 or bool(is_usual and has_hidden)


def _ways(found: Sorted, choices: Choices) -> Iterator[_Way]:
    """Yield every way whose lines of numbers and labels suit its first row of cells."""
    rows, alphabet, heading = found.rows, alphabet_of(choices), _markdown_heading(found)
    for above, below in product(_number_lines(rows), _number_lines(rows[::-1])):
        inner, lines = rows[above : len(rows) - below], rows[:above] + rows[len(rows) - below :]
        if above and below and lines[-1].numbers == _END_OF_INPUT:
            lines.pop()
        numbers = [number for row in lines for number in row.numbers]
        if above + below >= len(rows) or len(numbers) > 3:
            continue
        # A line as wide as the rows is taken for cells, unless it could be a size above the grid,
        # or a size and total on either side.
        sizes = [row for at, row in enumerate(lines) if len(row.numbers) > 1 + (at >= above)]
        are_usual = all(row.shape != inner[-1].shape or row in sizes for row in lines)
        ways = list(ways_to_label(inner, alphabet))
        if heading is inner[0] and len(inner) > 1 and set(heading.fields) == {EMPTY}:
            ways.append(Labelled(inner[1:], [heading], columns=heading.fields))
        for labels in ways:
            width = len(labels.body[0].cells)
            over = rows[above - 1].line if above and labels.above else None
            if over and over.text.startswith(" ") and is_higher_digits(over, labels.columns):
                continue
            if _numbers_fit(numbers, width, len(labels.body)):
                is_plausible = bool(are_usual or choices.header) and _are_plausible(labels, choices)
                yield _Way(lines, labels, Table(labels.body), is_plausible)


def _unknown_symbols(way: _Way, alphabet: Set[str]) -> int:
    rows = way.table.rows
    # The x of 3x3 is no cell, unless other rows have one too.
    has_size = any(
        len(row.numbers) > 1 and "x" in row.cells and sum("x" in r.cells for r in rows) == 1
        for row in (rows[0], rows[-1])
    )
    return len(way.table.present - alphabet) + has_size


def _ask(what: str, switch: str) -> InputError:
    remedies = [Remedy("read it so", switch, ON), Remedy("read it as cells", switch, OFF)]
    return InputError(what, remedies=remedies)


def _one_way(ways: list[_Way], heading: Row | None, choices: Choices) -> _Way:
    """Return the only way that is possible or that the user chose, or else ask."""
    alphabet = alphabet_of(choices)
    ways = [way for way in ways if choices.labels in (None, way.labels.sides > 0)]
    if not ways:
        cause = "no line or column of labels counts from 0, 1 or A"
        raise InputError(cause if choices.labels else "without labels, the rows differ in length")
    ways = [way for way in ways if choices.header in (None, bool(way.number_lines))]
    if not ways:
        cause = "neither the first line nor the last gives the grid's size or total"
        raise InputError(cause if choices.header else "without a header, the rows differ in length")
    fewest = min(_unknown_symbols(way, alphabet) for way in ways)
    ways = [way for way in ways if _unknown_symbols(way, alphabet) == fewest]
    barest = min(ways, key=lambda way: (way.labels.sides, len(way.number_lines)))
    likely = [way for way in ways if way.is_plausible]
    fullest = max(
        [barest, *likely],
        key=lambda way: (len(way.number_lines), way.labels.sides, way.labels.length),
    )
    if len(fullest.number_lines) > len(barest.number_lines) and choices.header is None:
        line = fullest.number_lines[0].line
        raise _ask(f"line {line.number} may be the size, and no row", "header")
    labels = fullest.labels
    is_sure = labels.length >= _SURE_LABELS or list(labels.above) == [heading]
    is_sure = barest.labels.sides > 0 or (is_sure and EMPTY not in labels.columns)
    if labels.sides and not is_sure and choices.labels is None:
        raise _ask(f"{labels.description} may be labels", "labels")
    return fullest


def _check_labels(way: _Way, choices: Choices) -> None:
    labels = way.labels
    if not labels.is_whole:
        raise InputError(
            f"the labels in {labels.description} do not count from 0, 1 or A, so this is a "
            "cropped part of a board; to read it as a whole one, remove them"
        )
    # A board with no hidden cell may have its hidden cells in what looks like labels.
    series = labels.columns or labels.left or labels.right
    are_cells = all(label == EMPTY or (len(label) == 1 and label.isalpha()) for label in series)
    is_open = labels.sides == 1 and choices.labels is None and not choices.wants_layout
    if is_open and are_cells and "hidden" in meanings_left(way.table.present, choices):
        symbol = EMPTY if EMPTY in series else LETTERS_NAME
        remedies = [Remedy("read it as labels", "labels", ON), *readings_of(symbol, "hidden")]
        raise InputError(f"{labels.description} may be labels or cells", remedies=remedies)


def _no_rectangle(found: Sorted, ways: Sequence[_Way], choices: Choices) -> InputError:
    """Return the fault of the way that comes nearest to a rectangle."""
    rows = found.rows

    def strays(table: Table) -> int:
        return len(table.rows) - max(Counter(len(row.cells) for row in table.rows).values())

    table = min((way.table for way in ways), key=strays)
    cause = str(table.fault())
    if len(rows) > 2 and len(rows[0].numbers) > 1 and not Table(rows[1:]).fault():
        width, height = len(rows[1].cells), len(rows) - 1
        cause = (
            f"line {rows[0].line.number}: {rows[0].line.bare!r} is no row, as line "
            f"{rows[1].line.number} has {width} cells, nor the size of {height} such rows"
        )
    # The recogniser tries these remedies, and drops those that lead to no board.
    is_packed = any(len(field) > 1 for row in rows for field in row.fields)
    symbol = " " if is_packed and not DELIMITER.search(rows[0].line.text) else EMPTY
    return InputError(cause, remedies=readings_of(symbol, "zero", "hidden"))


def _check_captions(found: Sorted, body: Sequence[Row]) -> None:
    first, last = body[0].line.number, body[-1].line.number
    for line in found.captions:
        if first < line.number < last:
            raise InputError(f"line {line.number}: {line.bare[:40]!r} stands between two rows")
    above = sum(line.number < first for line in found.captions)
    if (most := max(above, len(found.captions) - above)) > MAX_CAPTIONS:
        raise InputError(
            f"{most:,} lines of text beside a grid are beyond the limit of {MAX_CAPTIONS}"
        )


def has_table(found: Sorted, choices: Choices) -> bool:
    """Return whether all rows can be one grid of known symbols."""
    tables = (way.table for way in _ways(found, choices))
    alphabet = alphabet_of(choices) | {EMPTY}
    return any(not table.fault() and table.present <= alphabet for table in tables)


def table_in(lines: Sequence[Line], choices: Choices, size: tuple[int, int] | None = None) -> Table:
    """Return the cells of one board, with all that stands around them.

    `size` is the width and height that a header gave, which is not among the lines.
    """
    found = sort_lines(lines, choices)
    if not found.rows:
        text = f", but only text such as {found.captions[0].bare[:40]!r}" if found.captions else ""
        raise InputError(f"the input holds no rows of cells{text}")
    if found.doubtful_rule is not None:
        raise InputError(
            f"line {found.doubtful_rule.number} could be a row, or Markdown's rule",
            remedies=readings_of("-", "frame", "hidden", "zero"),
        )
    ways = list(_ways(found, choices))
    if size is not None:
        width, height = size
        ways = [way for way in ways if len(way.table.rows) == height and not way.table.fault(width)]
        if not ways:
            cause = f"the header says {height} rows, but {len(found.rows)} follow"
            raise InputError(Table(found.rows).fault(width) or cause)
    if not (rectangles := [way for way in ways if not way.table.fault()]):
        raise _no_rectangle(found, ways, choices)
    way = _one_way(rectangles, _markdown_heading(found), choices)
    table = way.table
    _check_captions(found, table.rows)
    _check_labels(way, choices)
    check_ends(table, choices)
    check_padding(table, found, way.labels, choices)
    if size is None and not any(len(row.numbers) > 1 for row in way.number_lines):
        check_gaps(table, found, choices)
    if not way.labels.sides:
        check_alignment(table, choices)
    notes = [f"skipped {counted(len(found.rules), 'line')} of a frame"] if found.rules else []
    if way.labels.sides:
        notes.append(f"took {way.labels.description} for labels")
    return Table(table.rows, [*found.captions, *found.comments], way.number_lines, notes)
