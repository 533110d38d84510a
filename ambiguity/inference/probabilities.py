"""Each cell's exact chance of a mine."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambiguity.board.findings import reduced
from ambiguity.board.state import (
    BLANK,
    HIDDEN,
    State,
    beside_clues,
    known_mines,
    mines_left,
    valid_state,
    without_marks,
)
from ambiguity.counting.diagrams.counter_kernel import total_and_density
from ambiguity.inference.engines import InconsistentError, settle_consistent
from ambiguity.inference.totals import ask_for_total
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import valid_density, whole_number
from ambiguity.support.notebook import Pictured
from ambiguity.support.stoppable import run_stoppable

MAX_MEMORY_MB = 1800

_BRIEF_CELLS = 100

# Diagrams are tried on boards up to this size, where they take no more than this memory.
_NARROW_CELLS = 10_000
_NARROW_BYTES = 8 << 20


@dataclass(frozen=True, eq=False)
class Odds(Pictured):
    """The answer of `odds`."""

    state: State
    """The state as it was counted: without its total if a density was given."""
    probabilities: NDArray[np.float64] = field(repr=False)
    """NaN on clues, 1 on given flags, and exactly 0 or 1 only on settled cells."""
    model: str
    """"total" or "density"; or "uniform" where all layouts have one number of mines."""
    density: float | None
    layouts: int | None = field(repr=False)
    """The number of fitting layouts, if it was asked for."""

    @property
    def total(self) -> int | None:
        return self.state.total


class _Counted(NamedTuple):
    chances: Array  # Of the hidden cells, in reading order.
    layouts: int | None


def _count_by_circuit(
    rest: State, density: float | None, exact: bool, cap: int, deadline: Deadline
) -> _Counted:
    hidden, left = rest.cells == HIDDEN, mines_left(rest)

    def work(stop: Array) -> _Counted:
        from ambiguity.counting.circuit import chances
        from ambiguity.counting.circuit.circuit import Circuit

        circuit = Circuit(rest.cells, cap, stop)
        if left is None:
            of_group = chances.chances_at_density(circuit, density or 0.5)
        else:
            of_group = chances.chances_with_total(circuit, left, deadline)
        layouts = chances.IntegerCount(circuit, left, deadline).layouts() if exact else None
        return _Counted(of_group[circuit.groups.of_cell[hidden]], layouts)

    near = np.count_nonzero(hidden & beside_clues(rest.cells))
    return run_stoppable(work, deadline, brief=not exact and bool(near <= _BRIEF_CELLS))


def _chances_if_narrow(state: State, density: float | None, deadline: Deadline) -> Array | None:
    """Count an ordinary state by diagrams, in one brief call that also settles its cells."""
    chances = np.empty(state.cells.shape)

    def work(_: Array) -> bool:
        from ambiguity.counting.diagrams.recount_kernel import chances_of

        return chances_of(state.cells, *total_and_density(state, density), chances)

    return chances if run_stoppable(work, deadline, brief=True) else None


def _count_any_state(
    state: State, density: float | None, exact: bool, cap: int, deadline: Deadline
) -> tuple[Array, int | None]:
    rest = reduced(state, settle_consistent(state, deadline, "odds"))
    counted = _count_by_circuit(rest, density, exact, cap, deadline)
    chances = known_mines(rest.cells).astype(np.float64)
    chances[state.cells < BLANK] = np.nan
    # Rounding must never make an undetermined cell look settled.
    chances[rest.cells == HIDDEN] = np.minimum(np.maximum(counted.chances, 1e-300), 1 - 2**-53)
    return chances, counted.layouts


def total_fixed_by_clues(state: State, cap: int, deadline: Deadline) -> int:
    """Return the number of mines that all layouts share, or else ask for a total.

    Chances are the same under every total and density just if there is such a number.
    """
    rest = reduced(state, settle_consistent(state, deadline, "odds"))
    if not ((rest.cells == HIDDEN) & ~beside_clues(rest.cells)).any():
        chances, layouts = _count_by_circuit(rest, None, True, cap, deadline)
        mean = float(chances.sum() + known_mines(rest.cells).sum())
        if abs(mean - round(mean)) < 1e-3:
            with suppress(InconsistentError):
                counted = rest.with_total(round(mean))
                if _count_any_state(counted, None, True, cap, deadline)[1] == layouts:
                    return round(mean)
    raise ask_for_total("the chances depend on the number of mines", or_density=True)


def weighted(state: State, density: float | None, cap: int, deadline: Deadline) -> State:
    """Return the state to count: with no marks, and with a total unless there is a `density`."""
    state = without_marks(state)
    if density is not None:
        return state.with_total(None)
    if state.total is None:
        return state.with_total(total_fixed_by_clues(state, cap, deadline))
    return state


def odds(
    state: State,
    *,
    density: float | None = None,
    exact: bool = False,
    max_memory_mb: int = MAX_MEMORY_MB,
    timeout: float | None = None,
) -> Odds:
    """Return each cell's chance of a mine, with an error below 1e-9.

    With a `density`, cells are mined independently and the total is not used. Otherwise all
    fitting layouts are equally likely. `exact` also counts them. With neither a total nor a
    density, it asks for one unless the chances are the same under all. Raises `NoAnswerError` for
    an inconsistent state, and `BudgetError` if time or memory would run out.

    >>> odds(State([[10, 1, 10, 1, 10, 10, 10]], total=2)).probabilities.round(2).tolist()
    [[0.33, nan, 0.67, nan, 0.33, 0.33, 0.33]]
    """
    state, deadline = valid_state(state), Deadline(timeout)
    cap = whole_number(max_memory_mb, "the memory cap", 1) << 20
    model = "uniform" if state.total is None else "total"
    if density is not None:
        model, density, state = "density", valid_density(density), state.with_total(None)
    counted = weighted(state, density, cap, deadline)
    chances, layouts, cells = None, None, state.cells.size
    if not exact and cells <= _NARROW_CELLS and cap >= _NARROW_BYTES:
        chances = _chances_if_narrow(counted, density, deadline)
    if chances is None:
        chances, layouts = _count_any_state(counted, density, exact, cap, deadline)
    chances.flags.writeable = False
    return Odds(state, chances, model, density, layouts)
