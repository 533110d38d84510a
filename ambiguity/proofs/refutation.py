"""Prove the settled cells one after the other, or that nothing fits.

The repair search proves nearly all cells from a few clues nearby. What is left gets parity, sums of
clues and a SAT solver, with growing effort and in growing windows, and the total only at need.
"""

from collections.abc import Callable

import numpy as np

from ambiguity.proofs.partial_proof import FalseClaim, PartialProof
from ambiguity.proofs.proof_log import ProofLog
from ambiguity.proofs.search_steps import by_repairs, by_search
from ambiguity.proofs.sum_steps import (
    MAX_PARITY_VARIABLES,
    by_linear_programs,
    by_packing,
    by_parity,
)
from ambiguity.support.arrays import Array

_SMALL_MARGIN, _FIRST_LARGE_MARGIN = 8, 128
_WINDOW_CONFLICTS, _FIRST_EFFORT = 200, 1000
_WIRING = 0.15  # A state is like a circuit if this share of its clues tie just two cells.


def _is_wiring(proof: PartialProof) -> bool:
    return bool(np.count_nonzero(np.diff(proof.sums.starts) == 2) > _WIRING * proof.clue_rows)


def _by_every_method(proof: PartialProof, rows: Array, effort: int) -> None:
    by_parity(proof, rows)
    methods: list[Callable[[PartialProof, Array, int], None]] = [by_linear_programs, by_search]
    for method in reversed(methods) if _is_wiring(proof) else methods:
        method(proof, rows, effort)


def prove(proof: PartialProof) -> ProofLog:
    has_total, every_row = proof.sums.has_total, np.arange(len(proof.sums.clues))
    is_large = proof.sums.variables > MAX_PARITY_VARIABLES
    by_repairs(proof)
    if proof.is_done():
        return proof.log
    if has_total and proof.is_inconsistent and (is_large or not _is_wiring(proof)):
        by_packing(proof)
    windows = list(proof.windows(_SMALL_MARGIN))
    if is_large or 2 * sum(map(len, windows)) < proof.clue_rows:
        for rows in windows:
            by_search(proof, rows, _WINDOW_CONFLICTS)
    side = max(proof.state.height, proof.state.width)
    margin, effort = _FIRST_LARGE_MARGIN if is_large else side, _FIRST_EFFORT
    # A total that is needed is often tight, and then settles many cells in one step.
    if has_total and proof.rests_on_total() and not is_large and not _is_wiring(proof):
        by_linear_programs(proof, every_row, effort)
    while not proof.is_done():
        for rows in proof.windows(margin):
            _by_every_method(proof, rows, effort)
        if proof.rests_on_total() and not has_total:
            raise FalseClaim
        if has_total and (proof.rests_on_total() or margin >= side):
            _by_every_method(proof, every_row, effort)
        margin, effort = min(4 * margin, side), 4 * effort
    return proof.log
