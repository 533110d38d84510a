"""Confirm what a certificate says of the shapes that it lists, and count them."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import Any, NamedTuple

from .files import CensusClaim, ListedShape
from .grids import (
    WALLS,
    Cell,
    Figure,
    PlainPosition,
    Walls,
    envelope,
    orientations,
    slid,
    transposed,
)

_END = "a pattern ends here"


class ShapeCount(NamedTuple):
    what: str
    mine_count: int
    shapes: int
    oriented: int  # Up to translation only.


def _counts(what: str, claim: CensusClaim, found: Set[tuple[int, Figure]]) -> list[ShapeCount]:
    """Count figures, each given with its mine count in its least orientation."""
    shapes: Counter[int] = Counter()
    oriented: Counter[int] = Counter()
    for mines, figure in found:
        shapes[mines] += 1
        oriented[mines] += len(orientations(figure, WALLS[claim.where]))
    return [ShapeCount(what, n, shapes[n], oriented[n]) for n in range(1, claim.mines + 1)]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def _has_walls(walls: Walls, needed: Walls) -> bool:
    return walls.top >= needed.top and walls.left >= needed.left


class MinimalShapes:
    """If each is ambiguous, none contains another, and every ambiguous pattern contains one,
    they are exactly the minimal ones: an ambiguous subset of one would contain another.
    """

    def __init__(self, claim: CensusClaim, shapes: Sequence[ListedShape]) -> None:
        self._claim, self._shapes = claim, shapes
        self._numbers: dict[tuple[Walls, Figure], set[int]] = {}
        # A tree of the steps from each pattern's first mine to its others, in reading order.
        self._steps: dict[Cell | str, Any] = {}
        for number, shape in enumerate(shapes):
            mines, _, walls = shape.position()
            for pattern in orientations(mines, walls) if mines else ():
                self._add(number, walls, pattern)
                if shape.where == "edge" and claim.where == "corner":
                    self._add(number, Walls(top=False, left=True), transposed(pattern))

    def _add(self, number: int, walls: Walls, pattern: Figure) -> None:
        self._numbers.setdefault((walls, pattern), set()).add(number)
        (top, left), node = pattern[0], self._steps
        for row, column in pattern:
            node = node.setdefault((row - top, column - left), {})
        node[_END] = {}

    def formed_by(self, mines: Sequence[Cell], walls: Walls) -> set[int]:
        """Return the numbers of the shapes that `mines` form, where they lie, among `walls`."""
        numbers: set[int] = set()
        for needed in {walls, Walls(walls.top, False), Walls(False, walls.left), WALLS["plane"]}:
            numbers |= self._numbers.get((needed, slid(mines, needed)), set())
        return numbers

    def _contained_in(self, mines: Set[Cell], walls: Walls) -> set[int]:
        numbers: set[int] = set()
        for top, left in mines:
            reached = {(row - top, column - left): (row, column) for row, column in mines}
            paths: list[tuple[dict[Cell | str, Any], list[Cell]]] = [(self._steps, [])]
            for node, path in paths:
                paths += [(node[s], [*path, reached[s]]) for s in reached.keys() & node.keys()]
                if _END in node:
                    numbers |= self.formed_by(path, walls)
        return numbers

    def faults(self) -> Iterator[str]:
        for number, shape in enumerate(self._shapes):
            position = mines, _, walls = shape.position()
            if len(mines) > self._claim.mines or not _has_walls(WALLS[self._claim.where], walls):
                yield f"{shape.name} lies outside the claim"
            elif not position.is_ambiguous():
                yield f"{shape.name} is not ambiguous as it is drawn"
            elif others := self._contained_in(mines, walls) - {number}:
                other = self._shapes[min(others)].name
                yield f"{shape.name} is not minimal, or is listed twice: it contains {other}"
            else:
                form = " ".join(f"{r},{c}" for r, c in min(orientations(mines, walls)))
                if shape.name != f"{shape.where}-{len(mines)}-{_digest(form)}":
                    yield f"{shape.name} is not the name of its picture"

    def counts(self) -> list[ShapeCount]:
        listed = (shape.position() for shape in self._shapes if shape.where == self._claim.where)
        found = {(len(mines), min(orientations(mines, walls))) for mines, _, walls in listed}
        return _counts("minimal patterns", self._claim, found)


class ConnectedStates:
    def __init__(self, claim: CensusClaim, shapes: Sequence[ListedShape]) -> None:
        self._claim, self._shapes = claim, shapes
        self._numbers: dict[Figure, int] = {}
        for number, shape in enumerate(shapes):
            position = shape.position()
            for state in orientations(position.state(), position.walls) if position.hidden else ():
                self._numbers.setdefault(state, number)

    def lists(self, position: PlainPosition) -> bool:
        return position.state() in self._numbers

    def faults(self) -> Iterator[str]:
        for number, shape in enumerate(self._shapes):
            position = mines, hidden, walls = shape.position()
            digest = _digest("\n".join(shape.rows))
            touched = Walls(any(r == 0 for r, _ in hidden), any(c == 0 for _, c in hidden))
            if len(mines) > self._claim.mines or shape.where != self._claim.where:
                yield f"{shape.name} lies outside the claim"
            elif not position.is_ambiguous():
                yield f"{shape.name} is not ambiguous as it is drawn"
            elif not position.is_one_region() or not mines <= envelope(hidden, walls):
                yield f"{shape.name} is not one region with its envelope"
            elif not _has_walls(touched, walls):
                yield f"{shape.name} does not touch its walls"
            elif position.layouts(len(mines) - 1):
                yield f"{shape.name} has a layout of fewer mines"
            elif self._numbers[position.state()] != number:
                yield f"{shape.name} is listed twice"
            elif shape.name != f"{shape.where}-state-{len(mines)}-{digest}":
                yield f"{shape.name} is not the name of its picture"

    def counts(self) -> list[ShapeCount]:
        """Count the states, and their layouts, which are the connected patterns."""
        states, patterns = set(), set()
        for position in (shape.position() for shape in self._shapes):
            states.add((len(position.mines), min(orientations(position.state(), position.walls))))
            for layout in position.layouts(self._claim.mines):
                patterns.add((len(layout), min(orientations(layout, position.walls))))
        counts = _counts("connected states", self._claim, states)
        return counts + _counts("connected patterns", self._claim, patterns)
