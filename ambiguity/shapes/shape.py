"""An ambiguous shape, held as the picture of its canonical form."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ambiguity.board.cells import Cell, count_around, distance, mask_of
from ambiguity.board.state import FLAG, HIDDEN, State
from ambiguity.board.symmetries import Symmetry
from ambiguity.shapes.cores import CoreLayouts, clues_on, core
from ambiguity.shapes.patterns import (
    ALIASES,
    FLAGGED,
    HIDDEN_EMPTY,
    HIDDEN_MINE,
    KEY,
    MINED,
    S_MIN,
    SETTINGS,
    SYMMETRIES,
    UNOPENED,
    Pattern,
    Setting,
    cells_drawn,
    envelope_of,
    group_name,
    is_picture,
    name_of,
    normalised,
    orientations,
    picture_of,
)
from ambiguity.sums.listing import layouts_of
from ambiguity.sums.system import Constraint
from ambiguity.support.errors import InputError, one_of
from ambiguity.support.notebook import Pictured


def pattern_state(mines: Set[Cell], hidden: Set[Cell]) -> State:
    """Return the state in which only `hidden` is left, cropped at the last mines."""
    size = (max((r for r, _ in mines), default=0) + 1, max((c for _, c in mines), default=0) + 1)
    mask = mask_of(mines, size)
    return State(np.where(mask_of(hidden, size), HIDDEN, np.where(mask, FLAG, count_around(mask))))


@dataclass(frozen=True)
class Shape(Pictured):
    """An ambiguous pattern in the setting `where`, standing for all its orientations.

    The catalogue and the searches give the canonical orientation.
    """

    where: Setting
    picture: str

    def __post_init__(self) -> None:
        one_of(self.where, "the setting", SETTINGS)
        if not is_picture(self.picture):
            raise InputError(f"a shape's picture must be rows of text with a mine ({KEY})")

    # Only tuples and numbers are kept: sets would make a long list of shapes heavy.
    @cached_property
    def _mines(self) -> Pattern:
        return cells_drawn(self.picture, MINED)

    @cached_property
    def _core(self) -> tuple[Cell, ...]:
        return cells_drawn(self.picture, UNOPENED)

    @cached_property
    def _layouts_and_balance(self) -> tuple[dict[int, int], bool]:
        layouts = CoreLayouts(self.mines, self.core, self.where)
        return layouts.by_mines(), layouts.survive_total()

    @cached_property
    def name(self) -> str:
        canonical, *_ = orientations(self._mines, self.where)
        return name_of(canonical, self.where)

    @property
    def aliases(self) -> tuple[str, ...]:
        return ALIASES if self.mine_count == 6 and self.name == S_MIN else ()

    @property
    def label(self) -> str:
        """The name that people know the shape by."""
        return self.aliases[0] if self.aliases else self.name

    @property
    def mines(self) -> frozenset[Cell]:
        return frozenset(self._mines)

    @property
    def mine_count(self) -> int:
        return self.flag_count + self.picture.count(HIDDEN_MINE)

    @property
    def core(self) -> frozenset[Cell]:
        """The hidden cells."""
        return frozenset(self._core)

    @property
    def hidden_count(self) -> int:
        return self.picture.count(HIDDEN_MINE) + self.picture.count(HIDDEN_EMPTY)

    @property
    def flags(self) -> frozenset[Cell]:
        """The mines that perfect play finds."""
        return self.mines - self.core

    @property
    def flag_count(self) -> int:
        return self.picture.count(FLAGGED)

    @property
    def width(self) -> int:
        """The columns of the envelope, in the orientation of the picture."""
        return len(self.picture.partition("\n")[0])

    @property
    def height(self) -> int:
        """The rows of the envelope, in the orientation of the picture."""
        return self.picture.count("\n") + 1

    @property
    def narrow(self) -> int:
        """The shorter side of the envelope."""
        return min(self.width, self.height)

    @property
    def rectangular(self) -> bool:
        """Whether the envelope fills its box."""
        return len(self.envelope) == self.width * self.height

    @property
    def envelope(self) -> frozenset[Cell]:
        return envelope_of(self.core, self.where)

    @property
    def patterns(self) -> tuple[frozenset[Cell], ...]:
        """The mines of each orientation."""
        return tuple(map(frozenset, orientations(self._mines, self.where)))

    def _images(self) -> list[Any]:
        """Return what each of the setting's symmetries makes of it, the identity first."""
        return [normalised(s.of(self._mines), self.where) for s in SYMMETRIES[self.where]]

    @cached_property
    def _symmetry_group(self) -> tuple[Symmetry, ...]:
        images = dict(zip(SYMMETRIES[self.where], self._images(), strict=True))
        return tuple(s for s, image in images.items() if image == images[Symmetry.IDENTITY])

    @property
    def orientations(self) -> int:
        """How many it stands for, up to translation."""
        return len(SYMMETRIES[self.where]) // len(self._symmetry_group)

    @property
    def symmetry(self) -> str:
        """The group of the setting's symmetries that map it to itself.

        "C1", "C2" and "C4" have that many turns and no mirror. "D1", "D2" and "D4" have that many
        mirrors, and "D1-diagonal" and "D2-diagonal" have only diagonal ones.
        """
        return group_name(set(self._symmetry_group))

    @property
    def layouts_by_mines(self) -> dict[int, int]:
        """How many layouts fit the state, for each number of mines, flags included."""
        by_hidden_mines, _ = self._layouts_and_balance
        return {self.flag_count + mines: count for mines, count in by_hidden_mines.items()}

    @property
    def layouts(self) -> int:
        """How many layouts fit the state, without a total."""
        return sum(self.layouts_by_mines.values())

    @property
    def balanced(self) -> bool:
        """Whether perfect play that knows the total of mines still leaves a core."""
        _, balanced = self._layouts_and_balance
        return balanced

    @property
    def state(self) -> State:
        """What the player is left with, without the frame of clues around it."""
        return pattern_state(self.mines, self.core)

    @property
    def witnesses(self) -> tuple[frozenset[Cell], ...]:
        """Fitting layouts that show each hidden cell both ways. The first is the shape itself."""
        mines, hidden = self.mines, self.core
        constraints = clues_on(hidden, mines, self.where)
        witnesses, unflipped = [mines], set(hidden)
        while unflipped:
            cell = min(unflipped)
            flip = Constraint(cell, (cell,), int(cell not in mines))
            nearest_first = sorted(hidden, key=lambda other: (distance(other, cell), other))
            layout = next(layouts_of(nearest_first, [*constraints, flip]))
            witnesses.append(layout | (mines - hidden))
            unflipped -= layout ^ mines
        return tuple(witnesses)

    def __str__(self) -> str:
        return self.picture

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.where, self.picture)


def shape_of(mines: Iterable[Cell], where: Setting) -> Shape:
    """Return the shape of an ambiguous pattern."""
    canonical = orientations(mines, where)[0]
    return Shape(where, picture_of(set(canonical), core(canonical, where=where)))


def form_of(shape: Shape) -> tuple[str, Pattern]:
    """Return the setting, and the mines in reading order."""
    return shape.where, shape._mines


def shape_order(shape: Shape) -> tuple[int, int, str]:
    """Sort shapes by their mines, then their size, then their picture."""
    return shape.mine_count, len(shape.picture), shape.picture
