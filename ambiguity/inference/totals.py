"""Questions whose answer may depend on a total that nobody gave."""

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.findings import SAFE, reduced
from ambiguity.board.state import HIDDEN, State, beside_clues, known_mines
from ambiguity.inference.engines import Engine, settle
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError, Remedy

GIVE_TOTAL = Remedy("give the total", "total", "N")


class UnknownTotalError(InputError):
    """The answer depends on a total or a density that was not given."""


def ask_for_total(cause: str, or_density: bool = False) -> UnknownTotalError:
    other = Remedy("judge by the clues alone", "no_total")
    if or_density:
        other = Remedy("each cell's chance of a mine", "density", "P")
    return UnknownTotalError(cause, remedies=[GIVE_TOTAL, other])


def some_total_gives_a_safe_cell(
    state: State, status: Codes, deadline: Deadline, engine: Engine
) -> bool:
    """Say whether any total makes a cell safe that the clues alone leave undetermined."""
    rest = reduced(state, status)
    hidden = rest.cells == HIDDEN
    if (hidden & ~beside_clues(rest.cells)).any():
        return True  # The least total leaves these cells empty.
    known = int(np.count_nonzero(known_mines(rest.cells)))
    for total in range(known, known + int(np.count_nonzero(hidden))):
        findings = settle(rest.with_total(total), deadline, engine)
        if findings.consistent and (findings.status == SAFE).any():
            return True
    return False
