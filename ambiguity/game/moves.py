"""Perfect play one step at a time, easiest step first, with the reason for each."""

from collections.abc import Collection, Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import islice

from ambiguity.board.cells import Cell, Codes, count_around, mask_of, neighbours
from ambiguity.board.findings import CERTAIN_MINE, SAFE
from ambiguity.board.state import FLAG, HIDDEN, State
from ambiguity.game.perfect_play import state_hiding
from ambiguity.inference.deductions import Deduction, by_one_clue, by_two_clues, easiest_of
from ambiguity.inference.engines import settle
from ambiguity.sums.system import Constraint, constraints_on
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError

MAX_CELLS = 250_000


@dataclass(frozen=True)
class Move:
    cell: Cell
    action: str
    """"open" or "flag"."""
    clues: Set[Cell]
    """The clues that prove the move, together with the flags placed before it."""
    uses_total: bool


def difficulty_of(moves: Iterable[Move]) -> int:
    return max((len(move.clues) for move in moves), default=0)


def _hard_steps(state: State, deadline: Deadline) -> list[Deduction]:
    status = settle(state, deadline).status
    # Flags alone win nothing, so play is over once no cell is safe.
    if not (status == SAFE).any():
        return []
    return [easiest_of(state, status == SAFE, status == CERTAIN_MINE, deadline)]


def _easy_steps(cells: Codes, live: dict[Cell, Constraint], fresh: set[Cell]) -> list[Deduction]:
    """Apply one clue, or else two. `live` holds the clues that touch hidden cells."""
    changed = constraints_on(cells, fresh)
    live.update((constraint.clue, constraint) for constraint in changed)
    for constraint in changed:
        if not constraint.cells:
            del live[constraint.clue]
    if steps := list(by_one_clue(changed)):
        return steps
    return list(islice(by_two_clues(list(live.values())), 1))


def list_moves(
    mines: Mask,
    starts: Collection[Cell],
    use_total: bool,
    deadline: Deadline,
) -> Iterator[Move]:
    if mines.size > MAX_CELLS:
        raise InputError(f"moves are listed only for boards of at most {MAX_CELLS:,} cells")
    state = state_hiding(mines, ~mask_of(starts, mines.shape), use_total)
    cells, clues = state.cells.copy(), count_around(mines)
    empty_left = mines.size - int(mines.sum()) - len(starts)
    live: dict[Cell, Constraint] = {}
    fresh = set(starts)
    while empty_left:
        deadline.check()
        steps = _easy_steps(cells, live, fresh) or _hard_steps(State(cells, state.total), deadline)
        if not steps:
            return
        fresh = set()
        for step in steps:
            if cells[step.cell] == HIDDEN and empty_left:
                cells[step.cell] = FLAG if step.mined else clues[step.cell]
                empty_left -= not step.mined
                fresh.update((step.cell, *neighbours(step.cell, mines.shape)))
                action = "flag" if step.mined else "open"
                yield Move(step.cell, action, frozenset(step.clues), step.uses_total)
