"""The limit on mines as clauses, and the fewest mines that the lines of an envelope hold.

Each line has a totalizer, and the lines are summed in order from one end, so that the solver can
learn how many mines a stretch of lines needs. docs/theory.md proves the lower bounds.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ambiguity.census.encoding import COLUMNS, ROWS, Name, PatternFormula
from ambiguity.shapes.patterns import Setting

UnaryCount = list[int]
"""Literals, of which the first n hold if some cells have n mines."""


class Ends(NamedTuple):
    """The fewest mines in the first two lines of an envelope, and in the last two."""

    first: int
    last: int


_ENDS = {
    ("plane", ROWS): Ends(3, 3),
    ("plane", COLUMNS): Ends(3, 3),
    ("edge", ROWS): Ends(1, 3),
    ("edge", COLUMNS): Ends(2, 2),
    ("corner", ROWS): Ends(1, 2),
    ("corner", COLUMNS): Ends(1, 2),
}
_LINES_PER_MINE = 3


def longest_side(where: Setting, mines: int) -> int:
    """Return the proven bound on the sides of one region's envelope.

    >>> [longest_side(where, 10) for where in ("plane", "edge", "corner")]
    [18, 24, 27]
    """
    spare = mines - sum(_ENDS[where, COLUMNS])
    # Two lines at each end, and two more that need no mine of their own.
    return max(3, 6 + _LINES_PER_MINE * spare)


def _fewest(end: int, lines: int) -> int:
    """Return the fewest mines in the outermost `lines` at an end whose first two hold `end`."""
    if lines == 0:
        return 0
    if lines == 1:
        return end - 1
    return end + (lines - 2) // _LINES_PER_MINE


def _added(
    formula: PatternFormula, one: UnaryCount, other: UnaryCount, most: int, name: Name
) -> UnaryCount:
    """Return the sum of two counts, as a totalizer does, and allow it at most `most` mines."""
    size = min(len(one) + len(other), most)
    total = [formula.named(*name, mines) for mines in range(1, size + 1)]
    # For each n, the literal for "fewer than n mines". There is none for zero.
    denials = [[[], *([-x] for x in tally)] for tally in (one, other)]
    for (some, not_some), (more, not_more) in product(*map(enumerate, denials)):
        if 0 < some + more <= most:
            formula.clauses.append([*not_some, *not_more, total[some + more - 1]])
        elif some + more == most + 1:
            formula.clauses.append([*not_some, *not_more])
    return total


def _line_tally(formula: PatternFormula, axis: int, line: int, most: int) -> UnaryCount:
    def tally(start: int, stop: int) -> UnaryCount:
        if stop - start == 1:
            return [formula.mine[(line, start) if axis == ROWS else (start, line)]]
        middle = (start + stop) // 2
        halves = tally(start, middle), tally(middle, stop)
        return _added(formula, *halves, most, ("in-line", line, start, stop))

    return tally(0, formula.size[1 - axis])


def _running_tallies(
    formula: PatternFormula, lines: Sequence[UnaryCount], limits: Sequence[int]
) -> list[UnaryCount]:
    """Return the running sum up to each line, bounded by that line's entry of `limits`."""
    tallies = [lines[0]]
    for line in range(1, len(lines)):
        tallies.append(_added(formula, tallies[-1], lines[line], limits[line], ("up-to", line)))
    return tallies


def limit_mines_in_box(formula: PatternFormula, limit: int) -> None:
    """Allow `limit` mines."""
    width = formula.size[COLUMNS]
    columns = [_line_tally(formula, COLUMNS, column, limit) for column in range(width)]
    _running_tallies(formula, columns, [limit] * width)


def limit_mines_along(formula: PatternFormula, limit: int, axis: int, halved: bool) -> None:
    """Allow `limit` mines in an envelope that spans all the lines of `axis`.

    If it is `halved`, the lines before the middle get only half of them.
    """
    ends, side = _ENDS[formula.where, axis], formula.size[axis]
    # The mines that the later lines need cannot be in this line or an earlier one.
    limits = [max(limit - _fewest(ends.last, side - 1 - line), 0) for line in range(side)]
    for line in range(side // 2 if halved else 0):
        later = (side // 2 - 1 - line) // _LINES_PER_MINE
        limits[line] = max(min(limits[line], limit // 2 - later), 0)
    lines = []
    for line in range(side):
        # The clauses below speak of up to three mines in a line.
        most = max(limits[line] - _fewest(ends.first, line), 3)
        lines.append(_line_tally(formula, axis, line, most))
    for line, tally in enumerate(_running_tallies(formula, lines, limits)):
        formula.clauses += [[x] for x in tally[: _fewest(ends.first, line + 1)]]
    for first in range(side - _LINES_PER_MINE + 1):
        formula.clauses.append([tally[0] for tally in lines[first : first + _LINES_PER_MINE]])
    *_, second_last, last = lines
    formula.clauses += [[last[ends.last - 2]], [last[ends.last - 1], second_last[0]]]
