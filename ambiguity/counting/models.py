"""How a state's layouts are weighted, in the two numbers that compiled code takes."""

from ambiguity.board.state import State

BY_TOTAL = 0.0
"""Stands for the density of a state that has a total."""

_UNIFORM = 0.5


def total_and_density(state: State, density: float | None) -> tuple[int, float]:
    if state.total is None:
        return 0, float(density or _UNIFORM)
    # Any total beyond the cells is as impossible as the next, which fits a machine word.
    return min(state.total, state.cells.size + 1), BY_TOTAL
