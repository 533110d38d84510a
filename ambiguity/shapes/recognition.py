"""Recognise catalogue shapes on boards."""

from collections.abc import Collection, Iterable, Iterator, Set

from ambiguity.board.cells import Cell, moved, valid_cell
from ambiguity.board.envelopes import envelope_on_board, walls_beside
from ambiguity.board.state import FLAG, HIDDEN, State, valid_state
from ambiguity.board.symmetries import Symmetry
from ambiguity.inference.flags import with_proved_flags
from ambiguity.shapes.catalogue import shapes_hiding_as
from ambiguity.shapes.containment import contained_shapes
from ambiguity.shapes.cores import clues_on
from ambiguity.shapes.patterns import SETTINGS, WALLS, Setting, picture_of
from ambiguity.shapes.shape import Shape
from ambiguity.sums.listing import layouts_of
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import Constraint, cells_in, constraints_on
from ambiguity.support.arguments import list_of
from ambiguity.support.arrays import Mask, Size
from ambiguity.support.errors import InputError

_MAX_CORE_CELLS = 100
_MAX_STEPS = 20_000


def setting_of(cells: Collection[Cell], size: Size) -> Setting | None:
    """Return the setting that the walls beside `cells` make, or None for opposite walls."""
    walls = set(walls_beside(cells, size))
    has_opposites = walls >= {"top", "bottom"} or walls >= {"left", "right"}
    return None if has_opposites else SETTINGS[len(walls)]


def _turns(
    hidden: Collection[Cell], envelope: Collection[Cell], where: Setting
) -> Iterator[dict[Cell, Cell]]:
    """Yield the maps of an envelope to the origin that put its walls at the top and left."""
    for symmetry in Symmetry:
        images = symmetry.of(envelope)
        top, left = map(min, zip(*images, strict=True))
        turned = dict(zip(envelope, moved(images, -top, -left), strict=True))
        if tuple(any(turned[c][axis] == 0 for c in hidden) for axis in (0, 1)) == WALLS[where]:
            yield turned


def _say_the_same(cells: list[Cell], some: list[Constraint], more: list[Constraint]) -> bool:
    """Say whether the constraints `some` are a subset of `more`, and provably imply the rest."""
    if not set(some) <= set(more):
        return False
    lacking = set(more) - set(some)
    try:
        layouts = layouts_of(cells, some, _MAX_STEPS) if lacking else ()
        return all(len(m.intersection(c.cells)) == c.mines for m in layouts for c in lacking)
    except TooHard:
        return False


def identify(state: State, cells: Iterable[Cell]) -> Shape | None:
    """Return the catalogue shape whose state the region `cells` is, or None.

    Settled cells around the region must be open or flagged. Further flags do not matter, so
    long as the region has the same layouts as the shape's core.
    """
    size = valid_state(state).cells.shape
    if isinstance(cells, Set) and len(cells) > _MAX_CORE_CELLS:
        return None
    state = with_proved_flags(state).without_marks()
    given = list_of(cells, "cells", "(row, column) pairs")
    hidden = sorted({valid_cell(cell, "a cell", size) for cell in given})
    if not hidden or any(state.cells[cell] != HIDDEN for cell in hidden):
        raise InputError("a region must consist of one or more hidden cells")
    if (where := setting_of(hidden, size)) is None:
        return None
    envelope = envelope_on_board(hidden, size)
    constraints = constraints_on(state.cells, envelope)
    if sum(state.cells[c] == HIDDEN for c in {*envelope, *cells_in(constraints)}) > len(hidden):
        return None
    matches = []
    for turn in _turns(hidden, envelope, where):
        core = {turn[cell] for cell in hidden}
        flags = {turn[cell] for cell in envelope if state.cells[cell] >= FLAG}
        turned = [
            Constraint(turn[clue], tuple(sorted(turn[cell] for cell in around)), mines)
            for clue, around, mines in constraints
        ]
        for shape in shapes_hiding_as(where, picture_of(set(turn.values()), core)):
            if shape.mine_count > len(flags) + len(core):
                break
            if (mines := shape.mines) - core <= flags and _say_the_same(
                sorted(core), turned, clues_on(core, mines, where)
            ):
                matches.append(shape)
    # An exact match has the most flags.
    return min(matches, key=lambda s: (-s.flag_count, s.mine_count, s.name), default=None)


def shape_to_blame(mines: Mask, region: Collection[Cell]) -> Shape | None:
    """Return the smallest catalogue shape among the mines in a small region's envelope."""
    if len(region) > _MAX_CORE_CELLS or (where := setting_of(region, mines.shape)) is None:
        return None
    envelope = envelope_on_board(region, mines.shape)
    turn = next(_turns(region, envelope, where))
    return next(contained_shapes({turn[cell] for cell in envelope if mines[cell]}, where), None)


def shape_in(state: State, region: Set[Cell], mines: Mask | None = None) -> Shape | None:
    """Return the shape that a region is or, if the `mines` are known, one that it holds."""
    shape = identify(state, region)
    if shape is None and mines is not None:
        return shape_to_blame(mines, region)
    return shape
