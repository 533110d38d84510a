"""The reference engine: PySAT alone, with one cardinality constraint for each clue."""

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED, UNRESOLVED, Findings
from ambiguity.board.state import State, beside_clues
from ambiguity.sums.backbone import SumsSolver, backbone
from ambiguity.sums.solver import Backend
from ambiguity.sums.system import sums_of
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
    """Decide consistency, and then each hidden cell.

    The state is consistent if its sums have a model. A cell is safe if no model mines it, a
    certain mine if every model does, and otherwise undetermined.
    """
    sums = sums_of(state).pooled()
    with SumsSolver(sums, backend, deadline, max_conflicts) as solver:
        findings.consistent = solver.solve()
        if not findings.consistent:
            return
        findings.layout = np.zeros(state.cells.shape, dtype=np.bool_)
        findings.layout.flat[sums.cells] = sums.mined(solver.values())
        findings.layout &= beside_clues(state.cells)
        if layout_only:
            return
        status = np.full(sums.variables, UNRESOLVED)
        try:
            for literal, is_forced in backbone(solver, solver.model()):
                forced_status = CERTAIN_MINE if literal > 0 else SAFE
                status[abs(literal) - 1] = forced_status if is_forced else UNDETERMINED
        finally:  # A timeout loses nothing that was proved.
            findings.status.flat[sums.cells] = status[sums.variable]
