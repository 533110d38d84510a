"""The base clauses of a part: what holds of every connected ambiguous state in it, suitably
turned, together with any of its layouts that is within the limit on mines.

A variable is known by its name, and each function says what its variables mean. With those
meanings every clause is true, so a formula made of them has a model if there is such a state.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from .files import ProofPart
from .grids import WALLS, Cell, around

Clause = list[str]
Clauses = Iterator[Clause]
ROWS, COLUMNS = 0, 1


def var(*name: object) -> str:
    return " ".join(map(str, name))


def no(variable: str) -> str:
    return "-" + variable


def end_mines(where: str, axis: int) -> tuple[int, int]:
    """Return the fewest mines in an envelope's first two lines, and in its last two."""
    wall_at_start, wall_at_side = WALLS[where][axis], WALLS[where][1 - axis]
    open_end = 2 if wall_at_side else 3
    return (1 if wall_at_start else open_end), open_end


def fewest_mines(end: int, lines: int) -> int:
    """Return the fewest mines in that many lines from an end whose first two hold `end`."""
    if lines < 2:
        return end - 1 if lines else 0
    return end + (lines - 2) // 3


def longest_side(where: str, mines: int, axis: int) -> int:
    """Return the most lines that an envelope with that many mines can have."""
    first, last = end_mines(where, axis)
    side = 3
    while fewest_mines(first, side - 1) + last <= mines:  # One more line would still do.
        side += 1
    return side


class PartBox:
    """The cells of a part. Only the `inner` ones can be hidden, as the box holds the envelope."""

    def __init__(self, part: ProofPart) -> None:
        self.part, self.walls = part, WALLS[part.where]
        self.size = (part.side, part.side - 1 if part.extent == "height" else part.side)
        self.lines = [range(0 if self.walls[a] else 1, self.size[a] - 1) for a in (ROWS, COLUMNS)]
        self.cells = set(product(range(self.size[ROWS]), range(self.size[COLUMNS])))
        self.inner = set(product(self.lines[ROWS], self.lines[COLUMNS]))

    def any_of(self, what: str, cells: set[Cell]) -> Clause:
        """Say that one of `cells` is "hidden", a "hidden-mine" or "hidden-empty"."""
        return [var(what, *cell) for cell in cells & self.inner]

    def not_all_clues(self, cells: set[Cell]) -> Clause:
        return [var("mine", *cell) for cell in cells] + self.any_of("hidden", cells)


def _cells(box: PartBox) -> Clauses:
    """A cell may be a "mine", and "hidden". "something" is just true."""
    yield ["something"]
    yield [no("something"), *box.any_of("hidden", box.inner)]
    for cell in box.inner:
        mine, hidden = var("mine", *cell), var("hidden", *cell)
        mined, empty = var("hidden-mine", *cell), var("hidden-empty", *cell)
        yield from ([no(mined), hidden], [no(mined), mine], [no(hidden), no(mine), mined])
        yield from ([no(empty), hidden], [no(empty), no(mine)], [no(hidden), mine, empty])
        yield [no(hidden), mined, empty]
    for cell in box.cells:  # Every mine lies in the envelope.
        yield [no(var("mine", *cell)), *box.any_of("hidden", around(cell) | {cell})]


def _single_clue(box: PartBox, clue: Cell) -> Clauses:
    """A cell "speaks" if it is a clue beside hidden cells. Those are not all alike."""
    speaks, not_clue = var("speaks", *clue), box.not_all_clues({clue})
    yield from ([no(speaks), no(variable)] for variable in not_clue)
    yield [no(speaks), *box.any_of("hidden-mine", around(clue))]
    yield [no(speaks), *box.any_of("hidden-empty", around(clue))]
    for cell in around(clue) & box.inner:
        yield [*not_clue, no(var("hidden", *cell)), speaks]
        yield [no(speaks), *box.any_of("hidden", around(clue) - {cell})]


def weighted_sum(box: PartBox, weights: Mapping[Cell, int]) -> Clauses:
    """Let a cell weigh as much as the clues that it touches. The mines weigh the same in all
    fitting layouts. If that were the most or the least that the hidden cells allow, every one
    whose weight is not zero would be settled. This holds for any weights.

    "sum" says that the weighted cells are all clues, and that there is such a hidden cell.
    """
    clues = set(weights)
    near = set().union(*map(around, clues)) - clues
    weight = {cell: sum(weights[clue] for clue in around(cell) & clues) for cell in near}
    plus, minus = {c for c in near if weight[c] > 0}, {c for c in near if weight[c] < 0}
    bears = var("sum", *(var(*clue, weights[clue]) for clue in weights))
    not_all_clues = box.not_all_clues(clues)
    yield from ([*not_all_clues, no(x), bears] for x in box.any_of("hidden", plus | minus))
    yield [no(bears), *box.any_of("hidden-empty", plus), *box.any_of("hidden-mine", minus)]
    yield [no(bears), *box.any_of("hidden-mine", plus), *box.any_of("hidden-empty", minus)]


def _span(box: PartBox, axis: int, exact: bool) -> Clauses:
    """A line is "used" if it has a hidden cell. The first is, and no gap is two lines wide."""
    lines = box.lines[axis]
    for line in lines:
        hidden = box.any_of("hidden", {cell for cell in box.inner if cell[axis] == line})
        yield [no(var("used", axis, line)), *hidden]
        yield from ([no(variable), var("used", axis, line)] for variable in hidden)
        gap = [var("used", axis, line), var("used", axis, line + 1)]
        yield from ([*gap, no(var("used", axis, later))] for later in lines if later > line + 1)
    yield [var("used", axis, lines[0])]
    if exact:
        yield [var("used", axis, lines[-1])]


def _earlier_than_image(box: PartBox, symmetry: str, height: int, unless: Clause) -> Clauses:
    """Reading down one column after another, the first cell that differs from its image is the
    hidden one. A cell is "tied" if `unless` is false, and none up to it differs from its image.
    """
    bottom, right = height - 1, box.size[COLUMNS] - 1
    for column, row in product(box.lines[COLUMNS], range(box.lines[ROWS].start, bottom)):
        image = {
            "mirror_left_right": (row, right - column),
            "mirror_top_bottom": (bottom - row, column),
            "half_turn": (bottom - row, right - column),
            "transpose": (column, row),
            "antitranspose": (right - column, bottom - row),
            "turn_clockwise": (column, bottom - row),
            "turn_anticlockwise": (right - column, row),
        }[symmetry]
        if image != (row, column):
            own, other = var("hidden", row, column), var("hidden", *image)
            tied = var("tied", symmetry, height, row, column)
            yield [*unless, own, no(other)]
            yield from ([*unless, own, tied], [*unless, no(other), tied])
            unless = [no(tied)]


def _orientation(box: PartBox) -> Clauses:
    """Of the orientations that keep it within its part, a state has the one that hides cells
    earliest. Only a square envelope can be transposed or given a quarter turn.
    """
    where, rows, side = box.part.where, box.lines[ROWS], box.part.side
    if where != "corner":
        yield from _earlier_than_image(box, "mirror_left_right", side, [])
    for last in rows if where == "plane" else ():
        # The last used row is the one that no used row follows within two.
        below = [var("used", ROWS, row) for row in (last + 1, last + 2) if row in rows]
        for symmetry in ("mirror_top_bottom", "half_turn"):
            unless = [no(var("used", ROWS, last)), *below]
            yield from _earlier_than_image(box, symmetry, last + 2, unless)
    for_squares = {
        "plane": ("transpose", "antitranspose", "turn_clockwise", "turn_anticlockwise"),
        "edge": (),
        "corner": ("transpose",),
    }
    for symmetry in for_squares[where]:
        yield from _earlier_than_image(box, symmetry, side, [no(var("used", ROWS, rows[-1]))])


class _Tallies:
    """A tally is a list of variables, of which the nth says that some cells hold n mines or more.

    Its clauses are true if those cells cannot hold more than `most` mines.
    """

    def __init__(self) -> None:
        self.clauses: list[Clause] = []

    def joined(self, one: Sequence[str], other: Sequence[str], name: str, most: int) -> list[str]:
        both = [var(name, n) for n in range(1, min(len(one) + len(other), most) + 1)]
        for i, j in product(range(len(one) + 1), range(len(other) + 1)):
            fewer = [no(tally[n - 1]) for tally, n in ((one, i), (other, j)) if n > 0]
            if i + j > most:
                self.clauses.append(fewer)
            elif i + j > 0:
                self.clauses.append([*fewer, both[i + j - 1]])
        return both

    def in_line(self, axis: int, line: int, places: range, most: int) -> list[str]:
        if len(places) == 1:
            return [var("mine", line, *places) if axis == ROWS else var("mine", *places, line)]
        half = len(places) // 2
        halves = (self.in_line(axis, line, some, most) for some in (places[:half], places[half:]))
        one, other = halves
        return self.joined(one, other, var("in-line", line, places.start, places.stop), most)


def _mine_limit(box: PartBox, axis: int, exact: bool) -> Clauses:
    """Count the mines "in-line" and "up-to" each line. An envelope that spans all the lines
    needs some mines on either side of each, and one in any three lines in a row.
    """
    first, last = end_mines(box.part.where, axis)
    side, places, tallies = box.size[axis], range(box.size[1 - axis]), _Tallies()
    lines: list[list[str]] = []
    up_to: list[str] = []
    for line in range(side):
        most = most_in_line = box.part.mines
        if exact:
            most = max(most - fewest_mines(last, side - 1 - line), 0)
            most_in_line = max(most - fewest_mines(first, line), 3)
        lines.append(tallies.in_line(axis, line, places, most_in_line))
        up_to = tallies.joined(up_to, lines[-1], var("up-to", line), most) if line else lines[0]
        if exact:
            yield from ([variable] for variable in up_to[: fewest_mines(first, line + 1)])
    yield from tallies.clauses
    if exact:
        yield from ([tally[0] for tally in lines[n : n + 3]] for n in range(side - 2))
        # The last line lacks at most one of the mines of the last two.
        yield [lines[-1][last - 2]]
        yield [lines[-1][last - 1], lines[-2][0]]


def base_clauses(box: PartBox) -> Clauses:
    yield from _cells(box)
    for row, column in box.cells:
        yield from _single_clue(box, (row, column))
        for other in {(row + 1, column), (row, column + 1)} & box.cells:
            yield from weighted_sum(box, {(row, column): 1, other: -1})
    if box.inner:
        extent = box.part.extent
        yield from _span(box, ROWS, exact=extent == "height")
        yield from _span(box, COLUMNS, exact=extent == "width")
        if extent == "width":
            yield from _orientation(box)
        yield from _mine_limit(box, ROWS if extent == "height" else COLUMNS, exact=extent != "box")
