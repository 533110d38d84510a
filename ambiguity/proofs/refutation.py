"""Prove the settled cells one after the other, or that nothing fits.

Most cells follow from a few clues nearby, so a SAT solver first works in small windows. What is
left gets parity, sums of clues and more search, with growing effort, and the total only at need.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED
from ambiguity.board.state import State
from ambiguity.inference.engines import Engine, settle_easy_cells
from ambiguity.proofs.lemmas import CONTRADICTION, lemmas_for, scout
from ambiguity.proofs.proof_log import ProofLog
from ambiguity.sums.packing import packed_conflict
from ambiguity.sums.parity import ShortSum, short_sums
from ambiguity.sums.system import Sums
from ambiguity.sums.weighted import FINE_SCALE, SMALL_SCALES, rounded_sums, weighted_sum
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import NoAnswerError

_TILE, _SMALL_MARGINS, _FIRST_LARGE_MARGIN = 32, (4, 12), 128
_CROSSING_MARGIN = 4
_WINDOW_CONFLICTS, _FIRST_EFFORT = 200, 1000
# What a unit of effort, which is one conflict for each goal, buys of the linear programs.
_PIVOTS, _FAILED_PROBES = 50, 0.02
_MAX_PARITY_VARIABLES = 50_000  # The memory grows with the square.
_WIRING = 0.75  # A state is like a circuit if its wires leave less than this share of variables.
_USEFUL_GAP = 100  # With more mines to spare, a rewritten total is no help.


class FalseClaim(NoAnswerError):
    def __init__(self) -> None:
        super().__init__("the verdict could not be confirmed, which is a fault of this program")


class _Subsystem(NamedTuple):
    """Some rows with the proved values put in, and their other variables numbered anew."""

    system: Sums
    rows: Array  # For each of its rows and variables, that of the whole system.
    variables: Array

    def outside(self, literals: Sequence[int]) -> list[int]:
        """Return the whole system's literals for some of its own."""
        own = np.array(literals, dtype=np.int64)
        numbers: list[int] = (np.sign(own) * (self.variables[np.abs(own) - 1] + 1)).tolist()
        return numbers


def _terms_of(sums: Sums, rows: Array) -> tuple[Array, Array]:
    """Return where the terms of some rows are stored, and to which of these rows each belongs."""
    lengths = sums.starts[rows + 1] - sums.starts[rows]
    owner = np.repeat(np.arange(len(rows)), lengths)
    return (sums.starts[rows + 1] - lengths.cumsum())[owner] + np.arange(len(owner)), owner


class Prover:
    """`goals` has 1 for each variable to prove mined and -1 for empty. With none, nothing fits."""

    def __init__(
        self, state: State, sums: Sums, goals: Array, hint: Mask, deadline: Deadline
    ) -> None:
        self._state, self._goals, self._hint, self._deadline = state, goals, hint, deadline
        self._clue_rows = len(sums.clues) - sums.has_total
        self._row_at = np.full(state.cells.shape, -1)
        self._row_at.flat[sums.clues[: self._clue_rows]] = np.arange(self._clue_rows)
        self._proved = np.zeros_like(goals)
        self._needs_total = np.zeros(len(goals), dtype=np.bool_)
        self._is_inconsistent, self._clues_fit, self._is_refuted = not goals.any(), False, False
        # One of the cells that touch no clue stands for all, as in `Sums.pooled`.
        counted = np.zeros(sums.variables, dtype=np.int64)
        counted[sums.columns[: sums.starts[self._clue_rows]]] = 1
        far = np.flatnonzero(counted == 0)
        self.log = ProofLog((far + 1).tolist() if goals[far].any() else [])
        counted[far[:1]], goals[far[1:]], self._needs_total[far] = 1, 0, True
        if sums.has_total:
            left = int(sums.most[-1])
            sums = sums.with_total(counted, left - len(far[1:]), left)
        self._sums = self._sums_for_sat = sums
        self._links = np.zeros((0, 2), dtype=np.int64)  # Just one of two literals holds.
        self._is_wiring = False

    def _is_done(self) -> bool:
        return self._is_refuted or not (self._is_inconsistent or self._goals.any())

    def _subsystem(self, sums: Sums, rows: Array) -> _Subsystem:
        terms, owner = _terms_of(sums, rows)
        proved, weights = self._proved[sums.columns[terms]], sums.weights[terms]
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
        return _Subsystem(system, rows[kept], variables)

    def _goals_in(self, part: _Subsystem) -> list[int]:
        """Return the literals of `part` that are still to be proved, and that it might prove."""
        signs = self._goals[part.variables]
        if not part.system.has_total:
            signs = signs * ~self._needs_total[part.variables]
        literals = (signs * np.arange(1, len(signs) + 1))[signs != 0].tolist()
        return [CONTRADICTION] * self._is_inconsistent + literals  # type: ignore[no-any-return]

    def _conclude(self, part: _Subsystem, literals: Sequence[int]) -> None:
        """Note `literals` of `part` that propagation gives after the steps just logged."""
        self.log.uses_total |= part.system.has_total
        if CONTRADICTION in literals:
            self._is_refuted = True
            return
        self.log.conclude(proved := part.outside(literals))
        variables = np.abs(proved) - 1
        self._proved[variables], self._goals[variables] = np.sign(proved), 0

    def _by_search(self, rows: Array, conflicts: int, sums: Sums | None = None) -> None:
        part = self._subsystem(sums or self._sums_for_sat, rows)
        if not (goals := self._goals_in(part)):
            return
        inside = self._links[np.isin(np.abs(self._links) - 1, part.variables).all(axis=1)]
        links = np.sign(inside) * (part.variables.searchsorted(np.abs(inside) - 1) + 1)
        clauses, hint = np.vstack([links, -links]).tolist(), self._hint[part.variables]
        found = scout(part.system, clauses, goals, hint, conflicts, self._deadline)
        if found.proved:
            for lemma in lemmas_for(part.system, clauses, found.proved, self._deadline):
                self.log.clause(part.outside(lemma))
            self._conclude(part, found.proved)
        if found.disproved and len(rows) == len(self._sums.clues):
            raise FalseClaim
        if len(rows) == self._clue_rows:
            self._clues_fit |= CONTRADICTION in found.disproved
            literals = part.outside([*(found.disproved - {CONTRADICTION})])
            self._needs_total[[abs(literal) - 1 for literal in literals]] = True

    def _log_parity(self, part: _Subsystem, found: ShortSum) -> list[int]:
        """Log clauses that say what was `found`, and return the first."""
        rows, numbers = part.rows[found.rows], [variable + 1 for variable in found.variables]
        columns = self._sums.columns[_terms_of(self._sums, rows)[0]]
        variables, times = np.unique(columns, return_counts=True)
        false = (-self._proved[variables] * (variables + 1))[times % 2 == 1]
        clause = numbers if found.odd else [-numbers[0], *numbers[1:]]
        is_link = len(clause) == 2
        for literals in [clause, [-x for x in clause]] if is_link else [clause]:
            whole = false[false != 0].tolist() + part.outside(literals)
            self.log.parity(rows, whole, temporary=not is_link)
        return clause

    def _by_parity(self, rows: Array, _: int) -> None:
        part = self._subsystem(self._sums, rows)
        if part.system.variables <= _MAX_PARITY_VARIABLES:
            for found in short_sums(part.system, 1, self._deadline):
                self._conclude(part, self._log_parity(part, found) or [CONTRADICTION])

    def _link_wires(self) -> None:
        """Tell the search which cells decide each other across a crossing of wires."""
        from scipy.cluster.hierarchy import DisjointSet

        groups, sums = DisjointSet(range(self._sums.variables)), self._sums
        for begin in sums.starts[:-1][np.diff(sums.starts) == 2].tolist():
            groups.merge(*sums.columns[begin : begin + 2].tolist())
        links = []
        for rows in self._around(sums.clues[: self._clue_rows], _CROSSING_MARGIN):
            part = self._subsystem(sums, rows)
            for found in short_sums(part.system, 2, self._deadline):
                pair = part.variables[found.variables].tolist()
                if len(pair) == 2 and groups.merge(*pair):
                    links.append(part.outside(self._log_parity(part, found)))
        self._links = np.array(links, dtype=np.int64).reshape(-1, 2)
        self._is_wiring = groups.n_subsets < _WIRING * sums.variables

    def _by_sum(self, part: _Subsystem, proposals: list[Array], goals: set[int]) -> bool:
        """Log the simplest rounding of some multipliers that proves `goals`, and remove those."""
        for proposed in proposals:
            for found in rounded_sums(part.system, proposed, (*SMALL_SCALES, FINE_SCALE)):
                numbers = np.flatnonzero(found.settled) + 1
                literals = np.where(found.cheap_values[numbers - 1], numbers, -numbers).tolist()
                if proved := [CONTRADICTION] if found.gap < 0 else goals.intersection(literals):
                    self.log.weighted_sum(part.rows, found.multipliers)
                    self._conclude(part, sorted(proved))
                    goals.difference_update(proved)
                    return True
        return False

    def _rewrite_total(self, part: _Subsystem, proposed: Array) -> float:
        """Let the search count only the mines to spare, if they are few. Return their number."""
        sums = zip(SMALL_SCALES, rounded_sums(part.system, proposed, SMALL_SCALES), strict=True)
        scale, best = min(sums, key=lambda pair: pair[1].gap / pair[0])
        if best.gap <= scale * min(_USEFUL_GAP, part.system.variables / 4):
            multipliers = np.zeros(len(self._sums.clues), dtype=np.int64)
            multipliers[part.rows] = best.multipliers
            self._sums_for_sat = self._sums.with_total(*weighted_sum(self._sums, multipliers)[1:])
            for sign in (1, -1):
                self.log.weighted_sum(part.rows, sign * best.multipliers, temporary=False)
            self.log.uses_total = True
        return best.gap / scale

    def _log_bound(self, part: _Subsystem, rows: Array, multipliers: Array, sign: int) -> int:
        """Log a bound on the mines that `part` has beside some rows. Return its step."""
        terms, owner = _terms_of(self._sums, rows)
        variables, places = np.unique(self._sums.columns[terms], return_inverse=True)
        weights = np.zeros_like(variables)
        np.subtract.at(weights, places, multipliers[owner])
        # Literals bring each weight to a multiple of the scale. A false one costs nothing.
        proved = self._proved[variables]
        lacking = -proved * (proved * weights % FINE_SCALE)
        lacking = np.where(np.isin(variables, part.variables), sign * FINE_SCALE - weights, lacking)
        literals = np.where(lacking > 0, variables + 1, -variables - 1).tolist()
        axioms = dict(zip(literals, np.abs(lacking).tolist(), strict=True))
        return self.log.divided_sum(rows, multipliers, axioms, FINE_SCALE)

    def _by_components(self, proposed: Array, part: _Subsystem, effort: int) -> None:
        """Search each component by itself, with the mines that the others leave for it."""
        from ambiguity.proofs.relaxation import rounded_bounds

        (found,), sign = rounded_sums(part.system, proposed, (FINE_SCALE,)), int(proposed[-1])
        if not (bounds := rounded_bounds(part.system, found)):
            return
        steps = [
            self._log_bound(part, part.rows[b.rows], found.multipliers[b.rows], sign)
            for b in bounds
        ]
        near = np.concatenate([bound.variables for bound in bounds])
        far = np.setdiff1d(np.arange(part.system.variables), near)
        limit = part.system.most[-1] if sign > 0 else len(far) - part.system.least[-1]
        spare, total = int(limit) - sum(bound.least for bound in bounds), self._clue_rows
        if spare < 0 or (spare == 0 and len(far)):
            self.log.row_plus_steps(total, sign, steps)
            self._conclude(part, [CONTRADICTION] if spare < 0 else (-sign * (far + 1)).tolist())
        for bound, own in zip(bounds, steps, strict=True):
            counted = np.zeros(self._sums.variables, dtype=np.int64)
            counted[part.variables[bound.variables]] = sign
            if self._goals[counted != 0].any() and not self._is_refuted:
                self.log.row_plus_steps(total, sign, [step for step in steps if step != own])
                self.log.uses_total = True
                alone = self._sums.with_total(counted, bound.least, bound.least + spare)
                self._by_search(np.append(part.rows[bound.rows], total), effort, alone)

    def _by_linear_programs(self, rows: Array, effort: int) -> None:
        """Take the sums that bound the number of mines, then those that rule out single cells."""
        from ambiguity.proofs.relaxation import Relaxation  # It is slow to load.

        part = self._subsystem(self._sums, rows)
        if not part.system.variables or not (goals := set(self._goals_in(part))):
            return
        programs = []
        for sign in (1, -1) if part.system.has_total else (1,):
            program = Relaxation(part.system, sign, _PIVOTS * effort, self._deadline)
            point, proposals = program.solve()
            self._by_sum(part, proposals, goals)
            if point is None or self._is_done():
                return
            spare = self._rewrite_total(part, proposals[0]) if part.system.has_total else 0
            programs.append((spare, program, proposals[0]))
            if spare < 1:
                break
        (_, program, proposed), failures = min(programs, key=lambda entry: entry[0]), 0
        if part.system.has_total:
            self._by_components(proposed, part, effort)
            goals.intersection_update(self._goals_in(part))
        for goal in sorted(goals - {CONTRADICTION}, key=abs):
            if self._is_done() or failures > _FAILED_PROBES * effort:
                return
            if goal in goals:
                failures += not self._by_sum(part, program.solve(-goal)[1], goals)

    def _by_packing(self) -> None:
        """Refute a total that is far off, even on a board too large for a linear program."""
        part = self._subsystem(self._sums, np.arange(len(self._sums.clues)))
        chosen = packed_conflict(self._state, self._deadline) or []
        clues = [row * self._state.width + column for row, column in chosen]
        multipliers = np.isin(part.system.clues, clues).astype(np.int64)
        multipliers[-1:] = -1
        self._by_sum(part, [multipliers, -multipliers], set())

    def _windows(self, margin: int) -> Iterator[Array]:
        """Return, tile by tile, the rows around what the clues alone might still prove."""
        cells = self._sums.cells[(self._goals != 0) & ~self._needs_total]
        if self._is_inconsistent:
            cells = self._sums.clues[: 0 if self._clues_fit else self._clue_rows]
        return self._around(cells, margin)

    def _around(self, cells: Array, margin: int) -> Iterator[Array]:
        if not len(cells):
            return
        places = np.column_stack(np.divmod(cells, self._state.width))
        tiles = places // max(_TILE, 2 * margin) @ (self._state.width, 1)
        order = np.argsort(tiles)
        for tile in np.split(places[order], np.flatnonzero(np.diff(tiles[order])) + 1):
            (top, left), (bottom, right) = np.maximum(tile.min(0) - margin, 0), tile.max(0) + margin
            rows = self._row_at[top : bottom + 1, left : right + 1]
            if not self._is_done():
                yield rows[rows >= 0]

    def _ask_the_engine(self) -> None:
        """Learn cheaply what the clues alone cannot prove. This only guides the search."""
        findings = settle_easy_cells(self._state.with_total(None), self._deadline, Engine.AUTO)
        status = findings.status.ravel()[self._sums.cells]
        self._clues_fit = bool(findings.consistent)
        self._needs_total |= status == UNDETERMINED
        if self._is_inconsistent and not self._clues_fit:  # Parity and sums may need these cells.
            self._goals = (status == CERTAIN_MINE).astype(np.int64) - (status == SAFE)

    def _by_every_method(self, rows: Array, effort: int) -> None:
        methods = [self._by_parity, self._by_linear_programs, self._by_search]
        for method in reversed(methods) if self._is_wiring else methods:
            if not self._is_done():
                method(rows, effort)

    def prove(self) -> ProofLog:
        has_total = self._sums.has_total
        is_large = self._sums.variables > _MAX_PARITY_VARIABLES
        if self._is_inconsistent:
            self._ask_the_engine()
        for margin in _SMALL_MARGINS:
            for rows in self._windows(margin):
                self._by_search(rows, _WINDOW_CONFLICTS)
            if self._is_done():
                return self.log
            if not self._is_inconsistent and margin == _SMALL_MARGINS[0]:
                self._ask_the_engine()
        if self._is_inconsistent:
            self._goals[:] = 0
            if has_total:
                self._by_packing()
        side = max(self._state.height, self._state.width)
        margin, effort = _FIRST_LARGE_MARGIN if is_large else side, _FIRST_EFFORT
        if not self._is_done() and not is_large:
            self._link_wires()
        while not self._is_done():
            for rows in self._windows(margin):
                self._by_every_method(rows, effort)
            needs_total = (
                self._clues_fit if self._is_inconsistent else self._goals[self._needs_total].any()
            )
            if needs_total and not has_total:
                raise FalseClaim
            if has_total and (needs_total or margin >= side):
                self._by_every_method(np.arange(len(self._sums.clues)), effort)
            margin, effort = min(4 * margin, side), 4 * effort
        return self.log
