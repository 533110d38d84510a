"""Decide a state with a total, from the exact set of mine counts that its clues allow."""

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED, Findings
from ambiguity.board.state import HIDDEN, State
from ambiguity.counting.circuit.circuit import Circuit
from ambiguity.counting.circuit.groups_kernel import FAR
from ambiguity.counting.circuit.polynomial_kernel import (
    EMPTY_COLUMN,
    MINED_COLUMN,
    Mode,
    pick_layout,
)
from ambiguity.support.arrays import Array, Mask

_MEMORY_CAP = 1 << 30


def _fill(of_cell: Array, mines: Array) -> Mask:
    """Mine the first `mines[g]` cells of each group g."""
    cells = np.flatnonzero(of_cell != FAR)
    cells = cells[np.argsort(of_cell.flat[cells], kind="stable")]
    groups = of_cell.flat[cells]
    layout = np.zeros(of_cell.shape, dtype=np.bool_)
    layout.flat[cells] = np.arange(len(cells)) - np.searchsorted(groups, groups) < mines[groups]
    return layout


def judge_by_counts(
    state: State, layout_only: bool, stop: Array, microseconds: float = np.inf
) -> Findings:
    """Decide a state that has a total and consistent clues, or raise `TooWideError`."""
    findings = Findings.nothing_yet(state)
    circuit = Circuit(state.cells, _MEMORY_CAP, stop, nanoseconds=1000 * microseconds)
    evaluation = circuit.evaluate(Mode.SUPPORT)
    far_mines = (state.mines_left or 0) - evaluation.mines
    possible = (evaluation.whole > 0) & (far_mines >= 0) & (far_mines <= circuit.far)
    far_mines = far_mines[possible]
    findings.consistent = len(far_mines) > 0
    of_cell = circuit.groups.of_cell
    if findings.consistent and layout_only:
        mines = int(evaluation.mines[possible][0])
        of_entry = pick_layout(circuit.tables.triples, evaluation.values, mines)
        findings.layout = _fill(of_cell, np.maximum.reduceat(of_entry, circuit.leaf_entries[:-1]))
    elif findings.consistent:
        weights = evaluation.weights(possible.astype(np.float64))
        # `far_mines` descends, so these are the most far cells that can be empty, and mined.
        weights[FAR] = circuit.far - far_mines[-1], far_mines[0]
        of_group = np.where(weights[:, EMPTY_COLUMN], UNDETERMINED, CERTAIN_MINE)
        of_group[weights[:, MINED_COLUMN] == 0] = SAFE
        hidden = state.cells == HIDDEN
        findings.status[hidden] = of_group[of_cell[hidden]]
    return findings
