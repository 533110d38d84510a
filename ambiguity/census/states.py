"""A connected ambiguous state, and the part of the search that finds such states."""

import hashlib
from functools import cached_property

from ambiguity.board.cells import Cell
from ambiguity.board.symmetries import Symmetry
from ambiguity.census.bitboard import Bitboard, bitboard
from ambiguity.census.encoding import PatternFormula
from ambiguity.census.parts import Part, ambiguous_candidates, base_formula
from ambiguity.shapes.patterns import SYMMETRIES, Pattern, Setting, orientations, picture_of
from ambiguity.shapes.shape import Shape
from ambiguity.sums.listing import Bits

_Form = tuple[Pattern, Pattern]
"""A state as one of its layouts and its hidden cells, both in reading order."""


class StateShape(Shape):
    """A connected ambiguous state in the setting `where`, standing for all its orientations.

    `picture` draws it with a layout of the fewest mines, which `mines`, `mine_count`, `patterns`
    and `balanced` are about. Its `core` is its hidden cells.
    """

    @cached_property
    def name(self) -> str:
        digest = hashlib.sha256(self.picture.encode()).hexdigest()[:10]
        return f"{self.where}-state-{self.mine_count}-{digest}"

    @property
    def hidden(self) -> frozenset[Cell]:
        return self.core

    def _images(self) -> list[_Form]:
        return _forms(self.where, _layouts_with(self, self.mine_count), sorted(self.core))

    def __str__(self) -> str:
        return str(self.state)


def _layouts_with(state: StateShape, mines: int) -> list[list[Cell]]:
    """Return the fitting layouts that have that many mines."""
    board = bitboard((state.height, state.width))
    layouts = board.layouts(board.bits(state.mines), board.bits(state.core), mines)
    return [board.cells(layout) for layout in layouts if layout.bit_count() == mines]


def patterns_of(state: StateShape, mines: int) -> list[Pattern]:
    """Return the canonical form of each fitting layout that has that many mines."""
    return [orientations(layout, state.where)[0] for layout in _layouts_with(state, mines)]


def _forms(where: Setting, layouts: list[list[Cell]], hidden: list[Cell]) -> list[_Form]:
    """Return a state in each orientation, given all its layouts of the fewest mines."""
    # Flags mark the last row and column of the envelope, so every layout spans it.
    height, width = (max(lines) + 1 for lines in zip(*layouts[0], strict=True))

    def turned(cells: list[Cell], symmetry: Symmetry) -> Pattern:
        return tuple(sorted(symmetry.on_grid(cells, (height, width))))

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
    formula, found = base_formula(part, of_state=True), set()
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
