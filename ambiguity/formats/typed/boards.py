"""Cut a text that holds several boards into one part for each."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ambiguity.formats.choices import Choices
from ambiguity.formats.text import Line
from ambiguity.formats.typed.captions import states_total
from ambiguity.formats.typed.labels import heads_columns
from ambiguity.formats.typed.rows import Row
from ambiguity.formats.typed.sorting import Sorted, sort_lines
from ambiguity.formats.typed.table import has_table
from ambiguity.support.errors import InputError

_FEW_LINES, _MANY_LINES = 2, 200


class _Block(NamedTuple):
    """Consecutive rows, with no blank line, rule or caption between them."""

    rows: Sequence[Row]
    is_apart: bool  # Whether what stands above it surely ends a board.


def _count_between(numbers: Sequence[int], above: Row, below: Row) -> int:
    return bisect_left(numbers, below.line.number) - bisect_right(numbers, above.line.number)


def _blocks(found: Sorted, headers: Sequence[Line]) -> list[_Block]:
    """Split the rows at captions, size lines, unusual gaps, and rules that are no frame."""
    rows = found.rows
    texts = sorted(line.number for line in (*found.captions, *headers))
    rules = [rule.line.number for rule in found.rules]
    gaps = [1, *(b.line.number - a.line.number for a, b in pairwise(rows)), 1]
    usual = max(min(gaps[1:-1]), 1) if len(set(gaps[1:-1])) > 1 else 1

    x_is_cell = any("x" in row.line.text and not row.numbers for row in rows)

    def is_size(row: Row, other: Row) -> bool:
        is_unlike = row.shape != other.shape or ("x" in row.line.text and not x_is_cell)
        return len(row.numbers) > 1 and is_unlike

    starts = {0: True}
    for at, (above, row) in enumerate(pairwise(rows), start=1):
        drawn = _count_between(rules, above, row)
        if _count_between(texts, above, row) or (is_size(rows[0], rows[1]) and is_size(row, above)):
            starts[at] = True
        elif drawn == 1 and gaps[at] == 2:
            # A frame has a rule after every row, or after the first.
            is_inner = 1 < at < len(rows) - 1 and rows[at - 2].framed == above.framed
            if is_inner and gaps[at - 1] == gaps[at + 1] == 1:
                starts[at] = not row.framed
        elif gaps[at] > usual:
            starts[at] = drawn > 1
    return [_Block(rows[a:b], starts[a]) for a, b in pairwise([*starts, len(rows)])]


def _is_heading(block: _Block) -> bool:
    """Return whether a block is only the size, total or labels of a grid near it."""
    rows = block.rows
    if len(rows) == 1:
        return bool(rows[0].numbers) or heads_columns(rows[0])
    return len(rows) == 2 and all(row.numbers for row in rows) and rows[0].shape != rows[1].shape


def _may_be_one(before: _Block, after: _Block, choices: Choices) -> bool:
    """Return whether two blocks may be one board. A single row is no board by itself."""
    rows = [*before.rows, *after.rows]
    return min(len(before.rows), len(after.rows)) == 1 or has_table(Sorted(rows), choices)


def _cut(lines: Sequence[Line], between: range, owned: set[int], leaning: int) -> int:
    """Return the place in `between` at which the next board starts.

    A line goes with the grid that it touches. The `owned` lines give a size, a total or labels, so
    it matters which board gets them. If one touches both grids or neither, `leaning` decides: it
    is 1 if this text puts such lines above their grids, -1 if below, and 0 if that is not known.
    """
    cuts = [at for at in between if lines[at].number > lines[at - 1].number + 1] or list(between)
    at_stake = [line for line in lines[cuts[0] : cuts[-1]] if line.number in owned]
    if at_stake and not leaning:
        raise InputError(
            f"line {at_stake[0].number} could belong to the board above it or to the one below: "
            "put one blank line between the boards, and none inside them"
        )
    return cuts[-1] if leaning < 0 else cuts[0]


def _is_one_large_block(lines: Sequence[Line]) -> bool:
    """Return whether a text is a few lines above many of one length, which are surely one grid."""
    grid = lines[_FEW_LINES:]
    is_unbroken = len(grid) > _MANY_LINES and lines[-1].number - lines[0].number < len(lines)
    return is_unbroken and len({len(line.text) for line in grid}) == 1


def boards_in(
    lines: Sequence[Line], choices: Choices, headers: Sequence[Line] = ()
) -> list[Sequence[Line]]:
    """Return the lines of each board. Rows that can be one board stay so, unless the user splits.

    Each of `headers` is a line that starts a board.
    """
    if choices.split is False or _is_one_large_block(lines):
        return [lines]
    found = sort_lines(lines, choices)
    blocks = _blocks(found, headers) if len(found.rows) > 1 else []
    grids, is_apart = list[_Block](), False
    for block in blocks:
        is_apart |= block.is_apart
        if not _is_heading(block):
            grids.append(block._replace(is_apart=is_apart or bool(choices.split)))
            is_apart = False
    if len(grids) < 2:
        return [lines]
    owned = {line.number for line in (*found.captions, *found.comments) if states_total(line)}
    owned |= {row.line.number for block in blocks if _is_heading(block) for row in block.rows}
    owned |= {line.number for line in headers}
    first, last = grids[0].rows[0].line.number, grids[-1].rows[-1].line.number
    leaning = any(number < first for number in owned) - any(number > last for number in owned)
    lines = [line for line in lines if line.bare]
    numbers = [line.number for line in lines]
    cuts = [0]
    for before, after in pairwise(grids):
        if not after.is_apart and _may_be_one(before, after, choices):
            continue
        stop = bisect_right(numbers, before.rows[-1].line.number)
        start = bisect_left(numbers, after.rows[0].line.number)
        if stop > start:  # They share a line.
            continue
        own = [at for at in range(stop, start) if lines[at] in headers]
        cuts.append(own[0] if own else _cut(lines, range(stop, start + 1), owned, leaning))
    return [lines[start:stop] for start, stop in pairwise([*cuts, len(lines)]) if start < stop]
