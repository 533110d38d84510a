"""What the methods of proof share: the steps so far, what they prove, and what is left."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ambiguity.board.state import State
from ambiguity.proofs.proof_log import ProofLog
from ambiguity.sums.system import Sums
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import NoAnswerError

CONTRADICTION = 0
"""Stands among literals for the goal that nothing fits."""

_TILE = 32


class FalseClaim(NoAnswerError):
    def __init__(self) -> None:
        super().__init__("the verdict could not be confirmed, which is a fault of this program")


class Subsystem(NamedTuple):
    """Some rows with the proved values put in, and their other variables numbered anew."""

    system: Sums
    rows: Array  # For each of its rows and variables, that of the whole system.
    variables: Array

    def outside(self, literals: Sequence[int]) -> list[int]:
        """Return the whole system's literals for some of its own."""
        own = np.array(literals, dtype=np.int64)
        numbers: list[int] = (np.sign(own) * (self.variables[np.abs(own) - 1] + 1)).tolist()
        return numbers


def terms_of(sums: Sums, rows: Array) -> tuple[Array, Array]:
    """Return where the terms of some rows are stored, and to which of these rows each belongs."""
    lengths = sums.starts[rows + 1] - sums.starts[rows]
    owner = np.repeat(np.arange(len(rows)), lengths)
    return (sums.starts[rows + 1] - lengths.cumsum())[owner] + np.arange(len(owner)), owner


class PartialProof:
    """`goals` has 1 for each variable to prove mined and -1 for empty. With none, nothing fits."""

    def __init__(
        self, state: State, sums: Sums, goals: Array, hint: Mask, deadline: Deadline
    ) -> None:
        self.state, self.goals, self.hint, self.deadline = state, goals, hint, deadline
        self.proved = np.zeros_like(goals)  # A goal moves here once propagation gives it.
        self.is_inconsistent, self.is_refuted = not goals.any(), False
        # What the clues alone are known not to prove: these cells, and that nothing fits.
        self.needs_total, self.clues_fit = np.zeros(len(goals), dtype=np.bool_), False
        self.links: set[tuple[int, ...]] = set()  # Pairs of literals, of which just one holds.
        self.clue_rows = len(sums.clues) - sums.has_total
        self._row_at = np.full(state.cells.shape, -1)
        self._row_at.flat[sums.clues[: self.clue_rows]] = np.arange(self.clue_rows)
        # One of the cells that touch no clue stands for all, as in `Sums.pooled`.
        counted = np.zeros(sums.variables, dtype=np.int64)
        counted[sums.columns[: sums.starts[self.clue_rows]]] = 1
        far = np.flatnonzero(counted == 0)
        self.log = ProofLog((far + 1).tolist() if goals[far].any() else [])
        counted[far[:1]], goals[far[1:]], self.needs_total[far] = 1, 0, True
        if sums.has_total:
            left = int(sums.most[-1])
            sums = sums.with_total(counted, left - len(far[1:]), left)
        self.sums = sums
        self.sums_for_sat = sums  # Its total may be rewritten, to one that is easier to search.

    @cached_property
    def variables_in(self) -> list[list[int]]:
        return [row.variables for row in self.sums.rows()]

    def is_done(self) -> bool:
        return self.is_refuted or not (self.is_inconsistent or self.goals.any())

    def rests_on_total(self) -> bool:
        """Say whether the clues alone are known not to prove something that is left."""
        is_left = self.clues_fit if self.is_inconsistent else self.goals[self.needs_total].any()
        return bool(is_left) and not self.is_refuted

    def subsystem(self, sums: Sums, rows: Array) -> Subsystem:
        terms, owner = terms_of(sums, rows)
        proved, weights = self.proved[sums.columns[terms]], sums.weights[terms]
        constant = np.bincount(owner, weights * (proved > 0), len(rows)).astype(np.int64)
        least, most = sums.least[rows] - constant, sums.most[rows] - constant
        lengths = np.bincount(owner[proved == 0], minlength=len(rows))
        kept = (lengths > 0) | (least > 0) | (most < 0)
        variables, columns = np.unique(sums.columns[terms[proved == 0]], return_inverse=True)
        system = replace(
            sums,
            starts=np.append(0, lengths[kept].cumsum()),
            columns=columns,
            weights=weights[proved == 0],
            least=least[kept],
            most=most[kept],
            clues=sums.clues[rows[kept]],
            variables=len(variables),
        )
        return Subsystem(system, rows[kept], variables)

    def goals_in(self, part: Subsystem) -> list[int]:
        """Return the literals of `part` that are still to be proved, and that it might prove."""
        if self.is_inconsistent:
            return [] if self.is_refuted else [CONTRADICTION]
        signs = self.goals[part.variables]
        if not part.system.has_total:
            signs = signs * ~self.needs_total[part.variables]
        literals: list[int] = (signs * np.arange(1, len(signs) + 1))[signs != 0].tolist()
        return literals

    def conclude(self, part: Subsystem, literals: Sequence[int]) -> None:
        """Note `literals` of `part` that propagation gives after the steps just logged."""
        self.log.uses_total |= part.system.has_total
        if CONTRADICTION in literals:
            self.is_refuted = True
            return
        self.log.conclude(proved := part.outside(literals))
        variables = np.abs(proved) - 1
        self.proved[variables], self.goals[variables] = np.sign(proved), 0

    def windows(self, margin: int) -> Iterator[Array]:
        """Return, tile by tile, the rows around what the clues alone might still prove."""
        cells = self.sums.cells[(self.goals != 0) & ~self.needs_total]
        if self.is_inconsistent:
            cells = self.sums.clues[: 0 if self.clues_fit else self.clue_rows]
        if not len(cells):
            return
        places = np.column_stack(np.divmod(cells, self.state.width))
        tiles = places // max(_TILE, 2 * margin) @ (self.state.width, 1)
        order = np.argsort(tiles)
        for tile in np.split(places[order], np.flatnonzero(np.diff(tiles[order])) + 1):
            (top, left), (bottom, right) = np.maximum(tile.min(0) - margin, 0), tile.max(0) + margin
            rows = self._row_at[top : bottom + 1, left : right + 1]
            if not self.is_done():
                yield rows[rows >= 0]
