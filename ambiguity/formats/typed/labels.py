"""Labels around a grid: numbers or letters that count its columns and its rows."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import product
from typing import NamedTuple

from ambiguity.formats.choices import EMPTY
from ambiguity.formats.text import DELIMITER, Line
from ambiguity.formats.typed.rows import Row

# As in 3, 3:, V3, [3,] and **C**.
_NUMBERED = re.compile(r" *(?P<prefix>\D{0,12}?) *(?P<count>\d{1,9})(?P<suffix>\W{0,3}?) *")
_LETTERED = re.compile(
    r" *(?P<prefix>\W{0,3}?)(?P<count>[A-Z]{1,2}|[a-z]{1,2})(?P<suffix>\W{0,3}?) *"
)
# Labels of one character may wrap round, as in 8 9 0 1 or 8 9 A B.
_WRAPS = {("9", "0"), ("9", "A"), ("9", "a"), ("Z", "a"), ("z", "A")}
_MOST_DIGITS = 4  # In a column number that is written downwards, one digit a line.
_LONGEST_CORNER = 3


class Labelled(NamedTuple):
    """A way to see rows as a grid with labels, or with none."""

    body: Sequence[Row]
    above: Sequence[Row] = ()  # The lines of column labels.
    below: Sequence[Row] = ()
    columns: Sequence[str] = ()
    left: Sequence[str] = ()  # The labels of the rows.
    right: Sequence[str] = ()

    @property
    def sides(self) -> int:
        return sum(map(bool, (self.above, self.below, self.left, self.right)))

    @property
    def length(self) -> int:
        return max(map(len, (self.columns, self.left, self.right)))

    @property
    def is_whole(self) -> bool:
        """Whether the labels count from the beginning, as those of a part of a board do not."""
        series = (self.columns if counts(self.columns) else (), self.left, self.right)
        return all(begins(labels) for labels in series if labels)

    @property
    def description(self) -> str:
        parts = [f"line {row.line.number}" for row in (*self.above, *self.below)]
        parts += ["the first column"] * bool(self.left) + ["the last column"] * bool(self.right)
        return " and ".join(parts)


def _count_in(label: str) -> tuple[str, str]:
    """Split a label such as `V3` into its decoration and its count, both empty if it is none."""
    match = _NUMBERED.fullmatch(label) or _LETTERED.fullmatch(label)
    return (match["prefix"] + match["suffix"], match["count"]) if match else ("", "")


def _value(count: str) -> int:
    if count.isdecimal():
        return int(count)
    value = 0
    for letter in count.upper():
        value = 26 * value + ord(letter) - ord("A") + 1
    return value


def follows(label: str, successor: str) -> bool:
    (style, count), (next_style, next_count) = _count_in(label), _count_in(successor)
    if not count or not next_count or style != next_style:
        return False
    if (count, next_count) in _WRAPS:
        return True
    alike = count.isdecimal() == next_count.isdecimal() and count.islower() == next_count.islower()
    return alike and _value(next_count) == _value(count) + 1


def counts(labels: Sequence[str]) -> bool:
    """Return whether two or more labels are consecutive, as in 1 2 3 or C B A."""
    return len(labels) > 1 and any(all(map(follows, s, s[1:])) for s in (labels, labels[::-1]))


def begins(labels: Sequence[str]) -> bool:
    """Return whether labels count from 0, 1 or A, at either end."""
    ends = (_count_in(label)[1] for label in (labels[0], labels[-1]))
    return any(count and _value(count) <= 1 for count in ends)


def is_higher_digits(line: Line, labels: Sequence[str]) -> bool:
    """Return whether a line holds the tens, hundreds or thousands of the column numbers."""
    first = int(labels[0] != "0")
    columns = range(first, first + len(labels))
    digits = "".join(line.text.split()).lstrip("0")
    for unit in (10, 100, 1000):
        under_all = "".join(str(column // unit % 10) for column in columns).lstrip("0")
        at_changes = "".join(str(column // unit % 10) for column in columns if column % unit == 0)
        if digits and digits in (under_all, at_changes.lstrip("0")):
            return True
    return False


def _series_in(row: Row, left: bool, right: bool) -> Iterator[Sequence[str]]:
    """Yield what may be the column labels of a line: all of it, or all but its corners."""
    if row.is_packed and " " in row.cells:  # Spaces are cells, but not here.
        row = row.with_fields(row.fields[0].split())
    for first, last in product(range(left + 1), range(right + 1)):
        rest = row.cells[first : len(row.cells) - last]
        yield Row(row.line, rest).cells


def heads_columns(row: Row) -> bool:
    """Return whether a line looks like column labels, whatever stands under it."""
    first = row.fields[0].removesuffix(":") if len(row.fields) == 2 else row.fields[0]  # Time: 123
    has_corner = row.framed or len(first) <= _LONGEST_CORNER or not first.isalpha()
    series = _series_in(row, has_corner, has_corner)
    is_pair = len(row.cells) == 2  # Two labels count only if they go up from the beginning.
    return any(len(s) > 2 or (is_pair and begins(s) and follows(*s)) for s in series if counts(s))


def _names_columns(row: Row, labels: Sequence[str], alphabet: Set[str]) -> bool:
    """Return whether a line is a table's heading of distinct words."""
    is_table = row.framed or DELIMITER.search(row.line.bare)
    words = {label for label in labels if label[:1].isalpha() and not set(label) <= alphabet}
    return bool(is_table) and len(words - alphabet) == len(labels) > 1


def _by_position(row: Row, header: Row) -> Row:
    """Return the cells that stand under the header's labels, with EMPTY where none does."""
    spans = (label.span() for label in re.finditer(r"[^ |]+", header.line.text))
    cells = [row.line.text[start:stop].strip() for start, stop in spans]
    found_all = [cell for cell in cells if cell != EMPTY] == list(row.fields)
    return row.with_fields(cells) if found_all else row


def _row_labels(rows: Sequence[Row]) -> Iterator[Labelled]:
    """Yield the rows as they are, and without each column at their ends that counts them."""
    yield Labelled(rows)
    packed = all(row.is_packed for row in rows)
    items = [row.cells if packed else row.fields for row in rows]
    if not all(items):
        return
    ends = []
    for labels in ([item[0] for item in items], [item[-1] for item in items]):
        is_single = len(labels) == 1 and begins(labels)
        ends.append([(), labels] if is_single or counts(labels) else [()])
    for left, right in product(*ends):
        if (left or right) and (left == right or not (left and right)):
            inner = slice(bool(left), -1 if right else None)
            body = [
                row.with_fields([row.fields[0][inner]] if packed else row.fields[inner])
                for row in rows
            ]
            if left or len(right) > 2:  # Two clues at the right count up by chance too often.
                yield Labelled(body, left=left, right=right)


def _with_columns(way: Labelled, alphabet: Set[str]) -> Iterator[Labelled]:
    """Yield a way with the column labels that its lines above and below agree on, if any."""
    header, *others = *way.above[-1:], *way.below
    if EMPTY in alphabet and way.left and not DELIMITER.search(header.line.text):
        way = way._replace(body=[_by_position(row, header) for row in way.body])
    sides = bool(way.left), bool(way.right)
    for columns in _series_in(header, *sides):
        is_heading = bool(way.above) and _names_columns(header, columns, alphabet)
        if len(columns) != len(way.body[0].cells) or not (counts(columns) or is_heading):
            continue
        # Text in the corner needs two row labels below it. If it is in sequence with the column
        # labels, it must be in sequence with the row labels too.
        has_corner = len(columns) < len(header.cells) and header.cells[0] != EMPTY
        if has_corner and len(way.left) < 2:
            continue
        if has_corner and counts(header.cells) and not follows(header.cells[0], way.left[0]):
            continue
        if all(is_higher_digits(row.line, columns) for row in way.above[:-1]) and all(
            list(columns) in map(list, _series_in(other, *sides)) for other in others
        ):
            yield way._replace(columns=list(columns))


def ways_to_label(rows: Sequence[Row], alphabet: Set[str]) -> Iterator[Labelled]:
    """Yield every way to see rows as a grid and its labels. The first has no labels."""

    def may_head(row: Row) -> bool:
        return any(
            counts(s) or _names_columns(row, s, alphabet) for s in _series_in(row, True, True)
        )

    tops = [at + 1 for at, row in enumerate(rows[:_MOST_DIGITS]) if may_head(row)]
    for top, end in product([0, *tops], [len(rows)] + [len(rows) - 1] * may_head(rows[-1])):
        for way in _row_labels(rows[top:end]) if top < end else ():
            if not way.body[0].cells:
                continue
            if top or end < len(rows):
                yield from _with_columns(way._replace(above=rows[:top], below=rows[end:]), alphabet)
            elif len(rows) > 1 or not way.sides:
                yield way
