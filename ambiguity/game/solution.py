"""Judge whether a layout needs a guess, and list the moves of its solution, easiest first."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ambiguity.board.cells import Cell, CellSet, cell_text, count_around, mask_of, valid_cell
from ambiguity.board.components import linked_groups
from ambiguity.board.findings import CERTAIN_MINE, SAFE
from ambiguity.board.layout import Layout, valid_layout
from ambiguity.board.state import FLAG, State
from ambiguity.game.perfect_play import needs_guess, play_out, play_rest, state_hiding
from ambiguity.inference.engines import settle
from ambiguity.inference.regions import Named
from ambiguity.reasons.steps import Step, name_of
from ambiguity.reasons.walk import Walkthrough
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError, Remedy
from ambiguity.support.notebook import Pictured

MAX_CELLS = 250_000


@dataclass(frozen=True)
class Move:
    cell: Cell
    action: str
    """"open" or "flag"."""
    clues: Set[Cell]
    """The clues that prove the move, together with the flags placed before it."""
    uses_total: bool
    name: str | None = None
    """The players' name of the step, such as "1-2-1"."""


@dataclass(frozen=True)
class CoreRegion(Named):
    """A region that perfect play leaves, named after a catalogue shape that it holds."""

    cells: Set[Cell]
    _solution: "Solution" = field(repr=False, compare=False)

    @cached_property
    def _shape(self) -> Any:
        from ambiguity.shapes.recognition import shape_in

        return shape_in(self._solution.state, self.cells, self._solution.layout.mask)


@dataclass(frozen=True, eq=False)
class Solution(Pictured):
    """The answer of `solve`."""

    layout: Layout
    starts: tuple[Cell, ...]
    """The cells that were opened for free."""
    use_total: bool
    solved: bool
    """Every empty cell was opened."""
    needed_total: bool
    """The layout was solved, and would not have been without the total."""
    _core: Mask = field(repr=False)
    moves: tuple[Move, ...] | None = field(repr=False)

    @property
    def start(self) -> Cell:
        return self.starts[0]

    @cached_property
    def core(self) -> Set[Cell]:
        """The hidden cells that perfect play leaves."""
        return CellSet(self._core)

    @cached_property
    def state(self) -> State:
        """What the player sees at the end."""
        return state_hiding(self.layout.mask, self._core, self.use_total)

    @cached_property
    def regions(self) -> tuple[CoreRegion, ...]:
        """The regions of the core, each with its `cells`, `name` and `aliases`."""
        groups = linked_groups(self._core, ~self.layout.mask) if self.core else []
        return tuple(CoreRegion(cells, self) for cells in groups)

    @property
    def difficulty(self) -> int | None:
        """The most clues that one move needed, if the moves were asked for."""
        return None if self.moves is None else difficulty_of(self.moves)


def difficulty_of(moves: Iterable[Move]) -> int:
    return max((len(move.clues) for move in moves), default=0)


def _hard_step(walk: Walkthrough, deadline: Deadline) -> Step | None:
    status = settle(walk.position.state, deadline).status
    # Flags alone win nothing, so play is over once no cell is safe.
    if not (status == SAFE).any():
        return None
    settled = (status == SAFE) | (status == CERTAIN_MINE)
    return walk.by_more_clues(settled, settled)


def list_moves(
    mines: Mask, starts: Collection[Cell], use_total: bool, deadline: Deadline
) -> Iterator[Move]:
    if mines.size > MAX_CELLS:
        raise InputError(f"moves are listed only for boards of at most {MAX_CELLS:,} cells")
    hidden, clues = ~mask_of(starts, mines.shape), count_around(mines)
    walk = Walkthrough(state_hiding(mines, hidden, use_total), hidden, hidden, deadline, mines)
    empty_left = mines.size - int(mines.sum()) - len(starts)
    while empty_left:
        if not (step := walk.by_one_clue() or walk.by_two_clues() or _hard_step(walk, deadline)):
            return
        grounds = step.clues, step.uses_total, name_of(step.needs, step.weights, walk.position)
        for cell, mined in step.facts.items():
            walk.put(cell, FLAG if mined else clues.item(cell))
            empty_left -= not mined
            yield Move(cell, "flag" if mined else "open", *grounds)


def _valid_starts(layout: Layout, starts: Sequence[Cell]) -> tuple[Cell, ...]:
    if not starts:
        if layout.start is None:
            remedy = Remedy("name the first click", "start", "R,C")
            raise InputError("the layout has no start", remedies=[remedy])
        starts = [layout.start]
    cells = [valid_cell(start, "the start", layout.mask.shape) for start in starts]
    for cell in cells:
        if layout.mask[cell]:
            raise InputError(f"the start {cell_text(cell)} is on a mine, so the game is lost")
    return tuple(dict.fromkeys(cells))


def _as_list(start: Any) -> list[Cell]:
    """Tell one cell from several, leaving it to `valid_cell` to refuse what is neither."""
    if start is None:
        return []
    parts = list(start) if isinstance(start, Iterable) and not isinstance(start, str) else None
    if parts is None:
        return [start]
    return parts if parts and isinstance(parts[0], Iterable) else [tuple(parts)]


def solve(
    layout: Layout,
    *,
    start: Cell | Iterable[Cell] | None = None,
    use_total: bool = True,
    moves: bool = False,
    timeout: float | None = None,
) -> Solution:
    """Play a layout perfectly from `start`, which may be several cells, or from its own start.

    >>> layout = Layout([[0, 0, 1, 0]], start=(0, 0))
    >>> solve(layout).solved, solve(layout, use_total=False).solved
    (True, False)
    """
    layout, deadline = valid_layout(layout), Deadline(timeout)
    mines = layout.mask
    starts = _valid_starts(layout, _as_list(start))
    hidden = ~mask_of(starts, mines.shape)
    core = play_out(mines, hidden, deadline=deadline)
    solved = by_clues = not needs_guess(mines, core)
    if use_total and core.any():
        core = play_rest(mines, core, True, deadline)
        solved = not needs_guess(mines, core)
    listed = tuple(list_moves(mines, starts, use_total, deadline)) if moves else None
    return Solution(layout, starts, use_total, solved, solved and not by_clues, core, listed)
