"""Regions: largest groups of undetermined cells, linked by touching or by sharing a clue."""

from collections.abc import Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Any

from ambiguity.board.cells import Cell, Codes, dilate, index_of
from ambiguity.board.components import linked_groups
from ambiguity.board.envelopes import Wall, border_of, corners_of, envelope_on_board, walls_beside
from ambiguity.board.findings import SAFE, UNDETERMINED, reduced
from ambiguity.board.state import BLANK, State
from ambiguity.inference.forced import ForcedJudge
from ambiguity.support.deadline import Deadline


class Named:
    """A region that may be a shape of the catalogue."""

    @cached_property
    def _shape(self) -> Any:
        raise NotImplementedError

    @property
    def name(self) -> str | None:
        """The catalogue's name for it, if it has one."""
        return None if self._shape is None else str(self._shape.name)

    @property
    def aliases(self) -> tuple[str, ...]:
        return () if self._shape is None else tuple(self._shape.aliases)


@dataclass(frozen=True)
class Region(Named):
    cells: Set[Cell]
    sealed: bool
    """It touches no safe cell."""
    forced: bool | None
    """True if perfect play is proved never to settle it. None proves nothing."""
    unavoidable: bool | None
    """True if, besides, no guess elsewhere can settle it. None proves nothing."""
    coin_flips: tuple[Set[Cell], ...]
    """Its smaller parts that are unavoidable guesses between two arrangements."""
    _settled: State = field(repr=False, compare=False)  # With only undetermined cells hidden.

    @cached_property
    def _shape(self) -> Any:
        from ambiguity.shapes.recognition import shape_in

        return shape_in(self._settled, self.cells) if self.sealed else None

    @cached_property
    def envelope(self) -> Set[Cell]:
        return envelope_on_board(self.cells, self._settled.cells.shape)

    @property
    def border(self) -> Set[Cell]:
        return border_of(self.envelope, self._settled.cells.shape)

    @property
    def corners(self) -> Set[Cell]:
        return corners_of(self.envelope, self._settled.cells.shape)

    @property
    def walls(self) -> tuple[Wall, ...]:
        """The walls that its cells touch."""
        return walls_beside(self.cells, self._settled.cells.shape)


def find_regions(state: State, status: Codes, deadline: Deadline) -> tuple[Region, ...]:
    """Return the regions of a fully settled state, in the reading order of their first cells."""
    undetermined = status == UNDETERMINED
    clues = (state.cells < BLANK) & dilate(undetermined)
    groups = linked_groups(undetermined, clues)
    beside_safe = dilate(status == SAFE)
    sealed = [not beside_safe[index_of(group)].any() for group in groups]
    settled = reduced(state, status)
    judge = ForcedJudge(settled, status, list(compress(groups, sealed)), deadline)
    flips = {min(flip): flip for flip in judge.coin_flips()}
    firsts, regions = set(flips), []
    for cells, is_sealed in zip(groups, sealed, strict=True):
        unavoidable = judge.proves_unavoidable(cells, is_sealed)
        inside = tuple(flips[cell] for cell in sorted(cells & firsts))
        if inside and len(inside[0]) == len(cells):
            unavoidable, inside = True, ()
        forced = unavoidable or (is_sealed and judge.proves_sealed_regions_forced)
        regions.append(
            Region(cells, is_sealed, forced or None, unavoidable or None, inside, settled)
        )
    return tuple(regions)
