"""Each cell's exact chance of a mine."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ambiguity.board.cells import Cell
from ambiguity.board.findings import reduced
from ambiguity.board.state import BLANK, HIDDEN, State, beside_clues, known_mines, valid_state
from ambiguity.counting.circuit.chances import IntegerCount, chances_at_density, chances_with_total
from ambiguity.counting.circuit.circuit import Circuit
from ambiguity.counting.diagrams.counter_kernel import total_and_density
from ambiguity.counting.diagrams.recount_kernel import chances_of
from ambiguity.inference.engines import ask_for_total, settle_consistent
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline, run_stoppable
from ambiguity.support.errors import valid_density, whole_number
from ambiguity.support.notebook import Pictured

MAX_MEMORY_MB = 1800

_BRIEF_CELLS = 100
_DIGITS = 10  # Equal chances may differ by rounding, which must not choose between them.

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


def _chances_if_narrow(state: State, density: float | None, deadline: Deadline) -> Array | None:
    """Count an ordinary state by diagrams, in one brief call that also settles its cells."""
    chances = np.empty(state.cells.shape)

    def work(_: Array) -> bool:
        return chances_of(state.cells, *total_and_density(state, density), chances)

    return chances if run_stoppable(work, deadline, brief=True) else None


def _count_by_circuit(
    state: State, density: float | None, exact: bool, cap: int, deadline: Deadline
) -> tuple[Array, int | None]:
    """Return each cell's chance in any state, and the number of layouts if `exact`."""
    rest = reduced(state, settle_consistent(state, deadline, "odds"))
    hidden, left = rest.cells == HIDDEN, rest.mines_left

    def work(stop: Array) -> tuple[Array, int | None]:
        circuit = Circuit(rest.cells, cap, stop)
        if left is None:
            of_group = chances_at_density(circuit, density or 0.5)
        else:
            of_group = chances_with_total(circuit, left, deadline)
        layouts = IntegerCount(circuit, left, deadline).layouts() if exact else None
        return of_group[circuit.groups.of_cell[hidden]], layouts

    is_small = np.count_nonzero(hidden & beside_clues(rest.cells)) <= _BRIEF_CELLS
    of_hidden, layouts = run_stoppable(work, deadline, brief=bool(is_small and not exact))
    chances = known_mines(rest.cells).astype(np.float64)
    chances[state.cells < BLANK] = np.nan
    # Rounding must never make an undetermined cell look settled.
    chances[hidden] = np.clip(of_hidden, 1e-300, 1 - 2**-53)
    return chances, layouts


def total_fixed_by_clues(rest: State, cap: int, deadline: Deadline) -> int:
    """Return the number of mines that all layouts of a settled state share, or ask for a total.

    Chances are the same under every total and density just if there is such a number.
    """
    if not ((rest.cells == HIDDEN) & ~beside_clues(rest.cells)).any():
        near = run_stoppable(lambda stop: Circuit(rest.cells, cap, stop).range_of_mines(), deadline)
        if len(near) == 1:
            return near[0] + int(np.count_nonzero(known_mines(rest.cells)))
    raise ask_for_total("the chances depend on the number of mines", or_density=True)


def weighted(state: State, density: float | None, cap: int, deadline: Deadline) -> State:
    """Return the state to count: with no marks, and with a total unless there is a `density`."""
    state = state.without_marks()
    if density is None and state.total is None:
        rest = reduced(state, settle_consistent(state, deadline, "odds"))
        return State(state.cells, total_fixed_by_clues(rest, cap, deadline))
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
        chances, layouts = _count_by_circuit(counted, density, exact, cap, deadline)
    chances.flags.writeable = False
    return Odds(state, chances, model, density, layouts)


def safest_first(chances: Array, most: int) -> list[Cell]:
    """Return the cells that may be empty, by their chance of a mine and then in reading order.

    >>> safest_first(np.array([[0.5, np.nan, 1], [0.5, 1e-300, 0]]), 9)
    [(1, 2), (1, 1), (0, 0), (1, 0)]
    """
    rows, columns = np.nonzero(chances < 1)
    risks = chances[rows, columns]
    order = np.lexsort((risks.round(_DIGITS), risks > 0))[:most]
    return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))
