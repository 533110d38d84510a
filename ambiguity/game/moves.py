"""Perfect play one step at a time, easiest step first, with the reason for each."""

from collections.abc import Collection, Iterable, Iterator, Set
from dataclasses import dataclass

from ambiguity.board.cells import Cell, count_around, mask_of
from ambiguity.board.findings import CERTAIN_MINE, SAFE
from ambiguity.board.state import FLAG
from ambiguity.game.perfect_play import state_hiding
from ambiguity.inference.engines import settle
from ambiguity.reasons.steps import Step, name_of
from ambiguity.reasons.walk import Walkthrough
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
    name: str | None = None
    """The players' name of the step, such as "1-2-1"."""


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
    mines: Mask,
    starts: Collection[Cell],
    use_total: bool,
    deadline: Deadline,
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
