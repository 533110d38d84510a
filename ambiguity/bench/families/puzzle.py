"""A generated state, and what its construction tells about it."""

from dataclasses import dataclass

from ambiguity.board.state import State
from ambiguity.support.arrays import Mask


@dataclass(frozen=True)
class Puzzle:
    """A state. Each other field is None unless it is known without asking a solver."""

    state: State
    consistent: bool | None = None
    safe: Mask | None = None
    certain_mines: Mask | None = None
