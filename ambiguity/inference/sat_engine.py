"""The reference engine: PySAT alone, with one cardinality constraint for each clue."""

from ambiguity.board.cells import cells_of, first_cell, mask_of
from ambiguity.board.findings import Findings, status_of
from ambiguity.board.state import HIDDEN, State, beside_clues, mines_left, size_of
from ambiguity.sums.backbone import CellSolver
from ambiguity.sums.constraints import constraints_in_bands
from ambiguity.sums.solver import Backend
from ambiguity.support.deadline import Deadline


def settle_with_sat(
    state: State,
    findings: Findings,
    backend: Backend,
    deadline: Deadline,
    *,
    max_conflicts: int | None = None,
    layout_only: bool = False,
) -> None:
    """Decide consistency, and then each cell that `findings` leaves open."""
    hidden = state.cells == HIDDEN
    near = hidden & beside_clues(state.cells)
    far = hidden & ~near
    far_count = int(far.sum())
    # Cells that touch no clue are interchangeable, so the first stands for them all.
    stand_in = [first_cell(far)] if far_count else []
    cells = cells_of(near) + stand_in
    constraints = constraints_in_bands(state.cells, deadline)
    with CellSolver(cells, constraints, backend, deadline, max_conflicts) as solver:
        left = mines_left(state)
        if left is not None:
            solver.require(cells, left - max(far_count - 1, 0), left)
        findings.consistent = solver.solve()
        if not findings.consistent:
            return
        findings.layout = mask_of(solver.mines(), size_of(state)) & near
        if layout_only:
            return
        lacking = findings.open_cells()
        for cell, mined in solver.judge([cell for cell in cells if lacking[cell]]):
            findings.status[far if cell in stand_in else cell] = status_of(mined)
