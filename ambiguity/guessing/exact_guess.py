"""The click with the best chance of winning the whole game."""

import math
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import chain, combinations, islice
from typing import NamedTuple

from ambiguity.board.cells import Cell, CellSet, Codes, cells_of, dilate
from ambiguity.board.components import linked_groups
from ambiguity.board.envelopes import envelope_on_board
from ambiguity.board.state import BLANK, EXPLODED, HIDDEN, State, mines_left, valid_state
from ambiguity.board.symmetries import Symmetry
from ambiguity.guessing.endgame_parts import Mines, Part, best_in
from ambiguity.inference.engines import Engine, settle_consistent
from ambiguity.sat.constraints import cells_in, constraints_on
from ambiguity.sat.enumeration import layouts_of
from ambiguity.sat.solver import TooHard
from ambiguity.search.findings import SAFE, UNDETERMINED, reduced
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError, NoAnswerError, Remedy, valid_density, whole_number
from ambiguity.support.notebook import Pictured

MAX_LAYOUTS = 5000

_STEPS_PER_LAYOUT = 200
_WORK_PER_LAYOUT = 400_000
_REMEDIES = (Remedy("allow more", "max_layouts"), Remedy("settle for a good click", "advise"))


@dataclass(frozen=True)
class Guess(Pictured):
    """The answer of `best_guess`."""

    state: State
    """The state as it was searched: without its total if a density was given."""
    cell: Cell | None
    """None if the game is already won."""
    win_chance: float

    @property
    def total(self) -> int | None:
        return self.state.total


class _Area(NamedTuple):
    """Undetermined cells that nothing but the total and the game's end links to others."""

    near: list[Cell]  # Those that touch a clue,
    layouts: list[Mines]  # and their layouts.
    far: list[Cell]
    safe: list[Cell]  # The safe cells beside them.


def _too_many(limit: int) -> BudgetError:
    return BudgetError(
        f"the state has more than {limit:,} layouts that must be searched together",
        remedies=_REMEDIES,
    )


def _area(rest: State, status: Codes, cells: Set[Cell], limit: int) -> _Area:
    envelope = envelope_on_board(cells, status.shape)
    constraints = constraints_on(rest.cells, envelope)
    near, left = cells_in(constraints), mines_left(rest)
    try:
        every = layouts_of(near, constraints, limit * _STEPS_PER_LAYOUT)
        layouts = list(islice((m for m in every if left is None or len(m) <= left), 20 * limit + 1))
    except TooHard:
        raise _too_many(limit) from None
    if len(layouts) > 20 * limit:
        raise _too_many(limit)
    safe = sorted(cell for cell in envelope if status[cell] == SAFE)
    return _Area(near, layouts, sorted(set(cells).difference(near)), safe)


def _stands_alone(area: _Area, has_total: bool, limit: int) -> bool:
    """Say whether an area's best win chance is a factor of the whole game's.

    The total says nothing about an area of fixed count. Without a total, the game's end tells
    something only where one layout's mines lie within another's.
    """
    if area.far or len(area.layouts) > limit:
        return False
    if len(set(map(len, area.layouts))) == 1:
        return True
    return not has_total and not any(a < b or b < a for a, b in combinations(area.layouts, 2))


def _joint_layouts(areas: list[_Area], left: int | None, limit: int) -> Iterator[Mines]:
    far = [cell for area in areas for cell in area.far]
    # Bit n of reach[i] says that the areas from i on, with the far cells, can hold n mines.
    reach = [(2 << len(far)) - 1]
    for area in reversed(areas):
        reach.insert(0, 0)
        for count in set(map(len, area.layouts)):
            reach[0] |= reach[1] << count
    partial: list[Mines] = [frozenset()]
    for area, ahead in zip(areas, reach[1:], strict=True):
        grown = (
            mines | more
            for mines in partial
            for more in area.layouts
            if left is None or ((n := left - len(mines) - len(more)) >= 0 and ahead >> n & 1)
        )
        if len(partial := list(islice(grown, limit + 1))) > limit:
            raise _too_many(limit)
    for mines in partial:
        for count in range(len(far) + 1) if left is None else [left - len(mines)]:
            yield from map(mines.union, combinations(far, count))


def _parts(rest: State, status: Codes, limit: int, deadline: Deadline) -> Iterator[Part]:
    """Yield each independent part of the game."""
    undetermined, left = status == UNDETERMINED, mines_left(rest)
    links = ((rest.cells < BLANK) | (status == SAFE)) & dilate(undetermined)
    # Each far cell that varies brings at least one more layout.
    if (undetermined & ~dilate(rest.cells < BLANK)).sum() > limit:
        raise _too_many(limit)
    together = []
    for cells in linked_groups(undetermined, links):
        deadline.check()
        area = _area(rest, status, cells, limit)
        if _stands_alone(area, left is not None, limit):
            left = None if left is None else left - len(area.layouts[0])
            yield Part(area.safe + area.near, area.layouts)
        else:
            together.append(area)
    if together:
        if len(layouts := list(islice(_joint_layouts(together, left, limit), limit + 1))) > limit:
            raise _too_many(limit)
        yield Part(
            [cell for area in together for cell in area.safe + area.near + area.far], layouts
        )


def _untouched_board(state: State, limit: int) -> Part | None:
    """Return a board with nothing open as one part, if it has few enough layouts.

    Mirror images of a first click are searched only once, so each symmetry earns `limit` layouts.
    """
    size, count = state.cells.shape, state.cells.size
    if state.total is None or count > limit or (state.cells != HIDDEN).any():
        return None
    symmetries = [each for each in Symmetry if not each.swaps or size[0] == size[1]]
    if not 1 < math.comb(count, state.total) <= limit * len(symmetries):
        return None
    cells = cells_of(state.cells == HIDDEN)
    images = zip(*(symmetry.on_grid(cells, size) for symmetry in symmetries), strict=True)
    repeats = [column for column, alike in enumerate(images) if min(alike) < cells[column]]
    return Part(cells, list(map(frozenset, combinations(cells, state.total))), repeats)


def guess_with(
    engine: Engine, state: State, deadline: Deadline, density: float | None, max_layouts: int
) -> Guess:
    limit = whole_number(max_layouts, "the limit on layouts", 1)
    weight = 1.0
    if density is not None:
        weight, state = valid_density(density) / (1 - density), state.with_total(None)
    status = settle_consistent(state, deadline, engine, "best guess")
    if (state.cells == EXPLODED).any():
        raise NoAnswerError("a mine has exploded, so the game is already lost")
    whole = _untouched_board(state, limit)
    parts = [whole] if whole else list(_parts(reduced(state, status), status, limit, deadline))
    budget = max(limit, MAX_LAYOUTS) * _WORK_PER_LAYOUT
    plain_first = engine.starts_plain(state.cells.size)
    try:
        results = [best_in(part, weight, budget, deadline, plain_first) for part in parts]
    except TooHard:
        cause = f"the best guess needs more than {budget:,} steps of search"
        raise BudgetError(cause, remedies=_REMEDIES) from None
    clicks = chain(CellSet(status == SAFE), (cell for cell, _ in results if cell is not None))
    return Guess(state, next(clicks, None), math.prod((c for _, c in results), start=1.0))


def best_guess(
    state: State,
    *,
    density: float | None = None,
    max_layouts: int = MAX_LAYOUTS,
    timeout: float | None = None,
) -> Guess:
    """Return the click that maximises the chance of winning, by exact search, and that chance.

    Layouts are weighted as in `odds`. Raises `BudgetError` if a part of the game that cannot
    be split has more than `max_layouts` of them, or needs too long a search. A board with nothing
    open may have that many for each of its symmetries.

    >>> best_guess(State([[10, 10], [1, 1]])).win_chance
    0.5
    """
    return guess_with(Engine.AUTO, valid_state(state), Deadline(timeout), density, max_layouts)
