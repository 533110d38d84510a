"""A connected ambiguous state, and the part of the search that finds such states."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ambiguity.board.cells import Cell
from ambiguity.board.state import State
from ambiguity.board.symmetries import Symmetry
from ambiguity.census.bitboard import Bitboard, bitboard
from ambiguity.census.encoding import PatternFormula
from ambiguity.census.parts import Part, ambiguous_candidates, base_formula
from ambiguity.shapes.patterns import SYMMETRIES, Pattern, Setting, orientations, picture_of
from ambiguity.shapes.shape import Shape
from ambiguity.sums.listing import Bits

_Form = tuple[list[Cell], list[Cell]]
"""A state as one of its layouts and its hidden cells, both in reading order."""


@dataclass(frozen=True)
class StateShape:
    """A connected ambiguous state in the setting `where`, standing for all its orientations.

    `picture` draws it with a layout of the fewest mines.
    """

    where: Setting
    picture: str
    _shape: Shape = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_shape", Shape(self.where, self.picture))

    @property
    def name(self) -> str:
        digest = hashlib.sha256(self.picture.encode()).hexdigest()[:10]
        return f"{self.where}-state-{self.mine_count}-{digest}"

    @property
    def mine_count(self) -> int:
        """The fewest mines of a fitting layout, flags included."""
        return self._shape.mine_count

    @property
    def hidden(self) -> frozenset[Cell]:
        return self._shape.core

    @property
    def flags(self) -> frozenset[Cell]:
        return self._shape.flags

    @property
    def envelope(self) -> frozenset[Cell]:
        return self._shape.envelope

    @property
    def state(self) -> State:
        """What the player sees, in the box around the envelope."""
        return self._shape.state

    @property
    def layouts(self) -> int:
        """How many layouts fit, without a total."""
        return self._shape.layouts

    @property
    def witnesses(self) -> tuple[frozenset[Cell], ...]:
        """Fitting layouts that show each hidden cell both ways. The first is the picture's."""
        return self._shape.witnesses

    @cached_property
    def orientations(self) -> int:
        """How many states this stands for, up to translation."""
        forms = _forms(self.where, layouts_of(self, self.mine_count), sorted(self.hidden))
        return len({str(form) for form in forms})

    def __str__(self) -> str:
        return str(self.state)

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()


def layouts_of(state: StateShape, most: int) -> list[list[Cell]]:
    """Return the layouts of at most `most` mines that fit a state."""
    shape = state._shape
    board = bitboard((shape.height, shape.width))
    layouts = board.layouts(board.bits(shape.mines), board.bits(shape.core), most)
    return [board.cells(layout) for layout in layouts]


def patterns_of(state: StateShape, mines: int) -> Iterator[Pattern]:
    """Yield the canonical form of each fitting layout that has that many mines."""
    for layout in layouts_of(state, mines):
        if len(layout) == mines:
            yield orientations(layout, state.where)[0]


def _forms(where: Setting, layouts: list[list[Cell]], hidden: list[Cell]) -> list[_Form]:
    """Return a state in each orientation, given all its layouts of the fewest mines."""
    # Flags mark the last row and column of the envelope, so every layout spans it.
    height, width = (max(lines) + 1 for lines in zip(*layouts[0], strict=True))

    def turned(cells: list[Cell], symmetry: Symmetry) -> list[Cell]:
        return sorted(symmetry.on_grid(cells, (height, width)))

    return [
        (min(turned(layout, symmetry) for layout in layouts), turned(hidden, symmetry))
        for symmetry in SYMMETRIES[where]
    ]


def _canonical_picture(board: Bitboard, where: Setting, fewest: list[Bits], hidden: Bits) -> str:
    layouts = [board.cells(layout) for layout in fewest]
    mines, cells = min(_forms(where, layouts, board.cells(hidden)))
    return picture_of(set(mines), set(cells))


def connected_states(part: Part) -> tuple[list[str], PatternFormula]:
    """Return the pictures of the states of exactly `part.mines` mines, and the final formula."""
    formula, found = base_formula(part), set()
    board = bitboard(formula.size)
    for candidate in ambiguous_candidates(part, formula):
        mines, hidden = map(board.bits, candidate)
        layouts = list(board.layouts(mines, hidden, part.mines))
        connected = board.is_one_region(mines, hidden)
        for layout in layouts:
            reason = "state" if connected else "split"
            formula.forbid_exactly(set(board.cells(layout)), candidate.hidden, reason)
        if connected and all(layout.bit_count() == part.mines for layout in layouts):
            found.add(_canonical_picture(board, part.where, layouts, hidden))
    return sorted(found), formula
