"""Which flags the clues prove, and which a verdict has to assume."""

from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import CellSet
from ambiguity.board.findings import CERTAIN_MINE, SAFE
from ambiguity.board.state import FLAG, HIDDEN, State, played_state
from ambiguity.inference.engines import Engine, settle, settle_easy_cells
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import NEVER, Deadline
from ambiguity.support.errors import BudgetError

# Flags are hidden in about this many trials, divided by the cells of the board.
_TRIAL_CELLS = 100_000


def with_proved_flags(state: State, deadline: Deadline = NEVER) -> State:
    """Return the state with a flag for each mark that the clues and the total prove."""
    if not state.has_marks:
        return state
    findings = settle(state.without_marks(), deadline)
    if not findings.consistent:
        return state
    return state.with_cells(state.marks.mask & (findings.status == CERTAIN_MINE), FLAG)


class Assumption(NamedTuple):
    """The `cells` are safe if the `flags` are right. All other safe cells need no flag."""

    flags: CellSet
    cells: CellSet


def assumption_behind(state: State, safe: Mask, deadline: Deadline, engine: Engine) -> Assumption:
    """Return unproved flags that suffice for the `safe` cells of a state without marks.

    Hiding flags can make a state far harder, so each trial gets only a quick search. A flag is
    dropped only on proof: where the trials run out, more are listed than needed, and never fewer.
    """
    assumed = played_state(state.cells, None).marks.mask.copy()
    if not (assumed.any() and safe.any()):
        nothing = CellSet(np.zeros_like(safe))
        return Assumption(nothing, nothing)
    doubted, resting = assumed.copy(), safe
    try:
        status = settle_easy_cells(state.with_cells(doubted, HIDDEN), deadline, engine).status
        resting = safe & (status != SAFE)
        assumed &= (status != CERTAIN_MINE) & resting.any()
        groups, trials = [np.flatnonzero(assumed)], _TRIAL_CELLS // safe.size
        while groups and trials > 0:
            group, fewer = groups.pop(), assumed.copy()
            fewer.flat[group] = False
            if fewer.any():  # With no flag at all, the cells are known not to follow.
                trial = state.with_cells(doubted & ~fewer & (status != CERTAIN_MINE), HIDDEN)
                found = settle_easy_cells(trial, deadline, engine)
                trials = 0 if found.has_undecided_cells() else trials - 1
                if (found.status[resting] == SAFE).all():
                    assumed = fewer
                    continue
            if len(group) > 1:
                groups += np.array_split(group, 2)
    except BudgetError:
        pass
    return Assumption(CellSet(assumed), CellSet(resting))
