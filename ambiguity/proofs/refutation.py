"""Prove the settled cells one after the other, or that nothing fits.

Most cells follow from a few clues nearby, so a SAT solver first works in small windows. What is
left gets parity, sums of clues and more search, with growing effort, and the total only at need.
"""

from collections.abc import Callable

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED
from ambiguity.inference.engines import Engine, settle_easy_cells
from ambiguity.proofs.partial_proof import FalseClaim, PartialProof
from ambiguity.proofs.proof_log import ProofLog
from ambiguity.proofs.search_steps import by_search
from ambiguity.proofs.sum_steps import (
    MAX_PARITY_VARIABLES,
    by_linear_programs,
    by_packing,
    by_parity,
    link_wires,
)
from ambiguity.support.arrays import Array

_SMALL_MARGINS, _FIRST_LARGE_MARGIN = (4, 12), 128
_WINDOW_CONFLICTS, _FIRST_EFFORT = 200, 1000


def _ask_the_engine(proof: PartialProof) -> None:
    """Learn cheaply what the clues alone cannot prove. This only guides the search."""
    findings = settle_easy_cells(proof.state.with_total(None), proof.deadline, Engine.AUTO)
    status = findings.status.ravel()[proof.sums.cells]
    proof.clues_fit = bool(findings.consistent)
    proof.needs_total |= status == UNDETERMINED
    if proof.is_inconsistent and not proof.clues_fit:  # Parity and sums may need these cells.
        proof.goals = (status == CERTAIN_MINE).astype(np.int64) - (status == SAFE)


def _by_every_method(proof: PartialProof, rows: Array, effort: int) -> None:
    methods: list[Callable[[PartialProof, Array, int], None]] = [
        by_parity,
        by_linear_programs,
        by_search,
    ]
    for method in reversed(methods) if proof.is_wiring else methods:
        if not proof.is_done():
            method(proof, rows, effort)


def prove(proof: PartialProof) -> ProofLog:
    has_total = proof.sums.has_total
    is_large = proof.sums.variables > MAX_PARITY_VARIABLES
    if proof.is_inconsistent:
        _ask_the_engine(proof)
    for margin in _SMALL_MARGINS:
        for rows in proof.windows(margin):
            by_search(proof, rows, _WINDOW_CONFLICTS)
        if proof.is_done():
            return proof.log
        if not proof.is_inconsistent and margin == _SMALL_MARGINS[0]:
            _ask_the_engine(proof)
    if proof.is_inconsistent:
        proof.goals[:] = 0
        if has_total:
            by_packing(proof)
    side = max(proof.state.height, proof.state.width)
    margin, effort = _FIRST_LARGE_MARGIN if is_large else side, _FIRST_EFFORT
    if not proof.is_done() and not is_large:
        link_wires(proof)
    while not proof.is_done():
        for rows in proof.windows(margin):
            _by_every_method(proof, rows, effort)
        needs_total = proof.goals[proof.needs_total].any()
        needs_total |= proof.is_inconsistent and proof.clues_fit
        if needs_total and not has_total:
            raise FalseClaim
        if has_total and (needs_total or margin >= side):
            _by_every_method(proof, np.arange(len(proof.sums.clues)), effort)
        margin, effort = min(4 * margin, side), 4 * effort
    return proof.log
