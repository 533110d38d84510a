"""What an engine has proved about a state so far."""

from dataclasses import dataclass, field

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State
from ambiguity.support.arrays import Array, Mask

# A cell's status; 0 stands for a cell that is not hidden.
UNRESOLVED = 1
SAFE = 2
CERTAIN_MINE = 3
UNDETERMINED = 4
UNLESS_TOTAL = 5  # Undetermined by the clues; what the total does is still unresolved.


@dataclass
class Findings:
    """Engines fill this in as they go, so that a timeout loses nothing that was proved."""

    status: Codes
    consistent: bool | None = None
    layout: Mask | None = None
    """The mines among the hidden cells that touch a clue, in one layout that fits."""
    others: list[Array] = field(default_factory=list)
    """Some more such layouts, as packed bits, which a certificate need not find again."""

    @classmethod
    def nothing_yet(cls, state: State) -> "Findings":
        return cls((state.cells == HIDDEN).view(np.uint8))

    def has_undecided_cells(self) -> bool:
        # Searching bytes is far quicker than numpy on the small boards that most calls bring.
        present = self.status.tobytes()
        return UNRESOLVED in present or UNLESS_TOTAL in present

    def undecided_cells(self) -> Mask:
        """Return the hidden cells that still lack an answer."""
        lacking: Mask = (self.status == UNRESOLVED) | (self.status == UNLESS_TOTAL)
        return lacking


def reduced(state: State, status: Codes) -> State:
    """Return the state with safe cells blank and certain mines flagged. The same layouts fit."""
    cells = state.cells.copy()
    cells[status == SAFE] = BLANK
    cells[status == CERTAIN_MINE] = FLAG
    return State(cells, state.total, state.total_unread)
