"""One step of a reason, and the name that players know it by.

Nearly every step is a sum. Some clues need mines, others allow only so many of them, and the rest
must lie in the few cells that remain. One clue and two clues are the simplest cases.
"""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from ambiguity.board.cells import Cell
from ambiguity.reasons.fewest import MOST_CLUES
from ambiguity.reasons.position import THE_TOTAL, Need, Position

Facts = dict[Cell, bool]
"""Cells, and whether each is mined."""

_PAIRS = {"1-1", "1-2", "1-3", "1-4", "2-2", "2-3"}
# By what the needing clues lack, and what the allowing clues do.
_TRIPLES = {((3,), (1, 1)): "1-3-1", ((2, 2), (2,)): "2-2-2", ((1, 1), (2,)): "1>2<1"}


@dataclass(frozen=True)
class Step:
    """Its clues settle some cells, given the flags and what earlier steps settled."""

    needs: tuple[Need, ...] = field(repr=False)
    weights: tuple[int, ...] = field(repr=False)
    """If the step is a sum, how often each need counts: as needing if positive, else allowing."""
    safe: Set[Cell]
    certain_mines: Set[Cell]
    name: str | None = None
    """The players' name of the pattern, such as "1-2-1", once known mines are subtracted."""
    after: tuple[int, ...] = ()
    """The earlier steps that it rests on, counted from 1."""

    @property
    def clues(self) -> Set[Cell]:
        return frozenset(need.clue for need in self.needs if need.clue != THE_TOTAL)

    @property
    def uses_total(self) -> bool:
        return self.needs[-1].clue == THE_TOTAL

    @cached_property
    def facts(self) -> Facts:
        safe, mines = sorted(self.safe), sorted(self.certain_mines)
        return dict.fromkeys(mines, True) | dict.fromkeys(safe, False)

    @property
    def shared(self) -> Set[Cell]:
        """The unsettled cells that two or more of its clues touch."""
        touches = counts_of(need for need in self.needs if need.clue != THE_TOTAL)
        return frozenset(cell for cell in touches if touches[cell] > 1)

    @property
    def sides(self) -> tuple[list[Need], list[Need]]:
        """The needing and the allowing side of its sum."""
        return _sides(self.needs, self.weights)

    @property
    def counts_twice(self) -> bool:
        """Whether a side of its sum counts some mine more than once."""
        repeats = any(count > 1 for side in self.sides for count in counts_of(side).values())
        return repeats or any(abs(weight) > 1 for weight in self.weights)

    @property
    def is_tangled(self) -> bool:
        """Whether it is a small sum that is easier to follow as a supposition about one cell."""
        return 2 < len(self.needs) <= MOST_CLUES and not self.uses_total and self.counts_twice

    @property
    def kind(self) -> str:
        """Its name, or else what it takes."""
        clues = "1 clue" if len(self.needs) == 1 else f"{len(self.needs):,} clues"
        return "the total" if self.uses_total else self.name or clues

    @property
    def text(self) -> str:
        """Why the conclusion follows, in a sentence or two."""
        from ambiguity.reports.steps import text_of

        return text_of(self)

    def __str__(self) -> str:
        return self.text


def hardness(step: Step) -> tuple[bool, int]:
    return step.uses_total, len(step.needs)


def step_of(
    needs: Sequence[Need],
    weights: Sequence[int],
    facts: Facts,
    name: str | None = None,
    after: Iterable[int] = (),
) -> Step:
    mines = frozenset(cell for cell in facts if facts[cell])
    safe = frozenset(facts) - mines
    return Step(tuple(needs), tuple(weights), safe, mines, name, tuple(sorted(after)))


def counts_of(needs: Iterable[Need]) -> Counter[Cell]:
    """Return how many of the needs each cell is in."""
    return Counter(cell for need in needs for cell in need.cells)


def cell_weights(needs: Sequence[Need], weights: Sequence[int]) -> dict[Cell, int]:
    """Return how often a mine in each cell counts in a sum."""
    summed: dict[Cell, int] = {}
    for need, weight in zip(needs, weights, strict=True):
        for cell in need.cells:
            summed[cell] = summed.get(cell, 0) + weight
    return summed


def slack_of(needs: Sequence[Need], weights: Sequence[int]) -> int:
    """Return how far the greatest value that the cells can give a sum exceeds what it needs."""
    greatest = sum(weight for weight in cell_weights(needs, weights).values() if weight > 0)
    return greatest - sum(need.mines * weight for need, weight in zip(needs, weights, strict=True))


def settled_by(needs: Sequence[Need], weights: Sequence[int]) -> Facts:
    """Return the cells whose other value would cost a sum more than its slack."""
    slack, summed = slack_of(needs, weights), cell_weights(needs, weights)
    return {cell: weight > 0 for cell, weight in summed.items() if abs(weight) > slack}


def _sides(needs: Sequence[Need], weights: Sequence[int]) -> tuple[list[Need], list[Need]]:
    needing = [needs[at] for at, weight in enumerate(weights) if weight > 0]
    return needing, [needs[at] for at, weight in enumerate(weights) if weight < 0]


def _is_one_two(one: Need, two: Need) -> bool:
    shape = one.mines, two.mines, len(two.cells), len(one.cells & two.cells)
    return shape == (1, 2, 3, 2)


def _longer_name(one: Need, two: Need, position: Position) -> str:
    """Return the name of the pattern that a 1-2 begins: another 1-2 may face it."""
    own = two.cells - one.cells
    beyond = [need for need in position.overlapping(two) if own <= need.cells]
    if any(_is_one_two(need, two) for need in beyond):
        return "1-2-1"
    for second in (need for need in beyond if len(need.cells & two.cells) == 2):
        for last in position.overlapping(second):
            if _is_one_two(last, second) and second.cells - last.cells <= one.cells & two.cells:
                return "1-2-2-1"
    return "1-2"


def name_of(needs: Sequence[Need], weights: Sequence[int], position: Position) -> str | None:
    """Recognise a pattern by its sum alone, so that no turn, wall or known mine hides it."""
    if len(weights) not in (2, 3) or needs[-1].clue == THE_TOTAL or max(map(abs, weights)) > 1:
        return None
    needing, allowing = _sides(needs, weights)
    if len(needs) == 3:
        lacking = tuple(need.mines for need in needing), tuple(need.mines for need in allowing)
        return None if slack_of(needs, weights) else _TRIPLES.get(lacking)
    (greater,), (lesser,) = needing, allowing
    if _is_one_two(lesser, greater):
        return _longer_name(lesser, greater, position)
    name = f"{lesser.mines}-{greater.mines}"
    return name if name in _PAIRS else None
