"""Steps that add clues up: modulo 2, and with the multipliers that a linear program proposes."""

import numpy as np

from ambiguity.board.components import component_roots
from ambiguity.proofs.partial_proof import CONTRADICTION, PartialProof, Subsystem, terms_of
from ambiguity.proofs.search_steps import by_repairs, by_search
from ambiguity.sums.minimal_conflict import packed_conflict
from ambiguity.sums.parity import short_sums
from ambiguity.sums.system import Sums
from ambiguity.sums.weighted import FINE_SCALE, SMALL_SCALES, rounded_sums, weighted_sum
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import Deadline

MAX_PARITY_VARIABLES = 50_000  # The memory grows with the square.

_LONGEST_LINK = 16  # Clues. A crossing of wires takes three or four.
# What a unit of effort, which is one conflict for each goal, buys of the linear programs.
_PROGRAM_WORK, _FAILED_PROBES, _QUICK_SEARCH = 5000, 0.02, 0.2
_USEFUL_GAP = 100  # With more mines to spare, a rewritten total is no help.


def by_parity(proof: PartialProof, rows: Array) -> None:
    """Prove what parity settles, and link the cells that decide each other where wires cross."""
    part = proof.subsystem(proof.sums, rows)
    if part.system.variables > MAX_PARITY_VARIABLES or not proof.goals_in(part):
        return
    numbers, proved = (part.variables + 1).tolist(), proof.proved.tolist()
    for found in short_sums(part.system, 2, proof.deadline):
        clause = [numbers[variable] for variable in found.variables]
        if not found.odd:
            clause[0] *= -1
        is_link = len(clause) == 2
        if is_link and (not 1 < len(found.rows) <= _LONGEST_LINK or tuple(clause) in proof.links):
            continue
        added, odd = part.rows[found.rows].tolist(), set[int]()
        for row in added:
            odd.symmetric_difference_update(proof.variables_in[row])
        false = [-proved[x - 1] * x for x in odd if proved[x - 1]]
        proof.log.parity(added, false + clause, temporary=not is_link)
        if is_link:
            proof.log.parity(added, false + [-x for x in clause], temporary=False)
            proof.log.uses_total |= added[-1] == proof.clue_rows
            proof.links.add(tuple(clause))
        else:
            literals = [v + 1 if found.odd else -v - 1 for v in found.variables]
            proof.conclude(part, literals or [CONTRADICTION])


def _by_sum(proof: PartialProof, part: Subsystem, proposed: Array, goals: set[int]) -> bool:
    """Log the simplest rounding of some multipliers that proves `goals`, and remove those."""
    for found in rounded_sums(part.system, proposed, (*SMALL_SCALES, FINE_SCALE)):
        numbers = np.flatnonzero(found.settled) + 1
        literals = np.where(found.cheap_values[numbers - 1], numbers, -numbers).tolist()
        if proved := [CONTRADICTION] if found.gap < 0 else goals.intersection(literals):
            proof.log.weighted_sum(part.rows, found.multipliers)
            proof.conclude(part, sorted(proved))
            goals.difference_update(proved)
            return True
    return False


def _rewrite_total(proof: PartialProof, part: Subsystem, proposed: Array) -> float:
    """Let the search count only the mines to spare, if they are few. Return their number."""
    sums = zip(SMALL_SCALES, rounded_sums(part.system, proposed, SMALL_SCALES), strict=True)
    scale, best = min(sums, key=lambda pair: pair[1].gap / pair[0])
    if best.gap <= scale * min(_USEFUL_GAP, part.system.variables / 4):
        multipliers = np.zeros(len(proof.sums.clues), dtype=np.int64)
        multipliers[part.rows] = best.multipliers
        proof.sums_for_sat = proof.sums.with_total(*weighted_sum(proof.sums, multipliers)[1:])
        for sign in (1, -1):
            proof.log.weighted_sum(part.rows, sign * best.multipliers, temporary=False)
        proof.log.uses_total = True
    return best.gap / scale


def _log_bound(
    proof: PartialProof, part: Subsystem, rows: Array, multipliers: Array, sign: int
) -> int:
    """Log a bound on the mines that `part` has beside some rows. Return its step."""
    terms, owner = terms_of(proof.sums, rows)
    variables, places = np.unique(proof.sums.columns[terms], return_inverse=True)
    weights = np.zeros_like(variables)
    np.subtract.at(weights, places, multipliers[owner])
    # Literals bring each weight to a multiple of the scale. A false one costs nothing.
    proved = proof.proved[variables]
    lacking = -proved * (proved * weights % FINE_SCALE)
    lacking = np.where(np.isin(variables, part.variables), sign * FINE_SCALE - weights, lacking)
    literals = np.where(lacking > 0, variables + 1, -variables - 1).tolist()
    axioms = dict(zip(literals, np.abs(lacking).tolist(), strict=True))
    return proof.log.divided_sum(rows, multipliers, axioms, FINE_SCALE)


def _by_components(proof: PartialProof, part: Subsystem, proposed: Array, effort: int) -> None:
    """Search each component of the clues by itself, with the mines that the others leave for it.

    Each holds a whole number of mines, so its share of the bound `proposed` can be rounded up.
    """
    system, sign, total = part.system, int(proposed[-1]), proof.clue_rows
    (found,) = rounded_sums(system, proposed, (FINE_SCALE,))
    lengths, firsts = np.diff(system.starts)[:-1], system.columns[system.starts[:-2]]
    near = system.columns[: lengths.sum()]
    root = component_roots(system.variables, near, firsts.repeat(lengths))
    shares = np.zeros(system.variables, dtype=np.int64)
    np.add.at(shares, root[firsts], -(found.multipliers * system.least)[:-1])
    np.add.at(shares, root, np.minimum(found.weights, 0))
    if np.count_nonzero(shares % FINE_SCALE) < 2:
        return  # Nothing is gained over the sum itself.
    least = -(-shares // FINE_SCALE)  # For each root, its component's mines times the sign.
    rows = {one: np.flatnonzero(root[firsts] == one) for one in np.unique(root[firsts])}
    steps = {
        one: _log_bound(proof, part, part.rows[own], found.multipliers[own], sign)
        for one, own in rows.items()
    }
    far = np.setdiff1d(np.arange(system.variables), near)
    limit = system.most[-1] if sign > 0 else len(far) - system.least[-1]
    spare = int(limit - least[[*rows]].sum())
    if spare < 0 or (spare == 0 and len(far)):
        proof.log.row_plus_steps(total, sign, [*steps.values()])
        proof.conclude(part, [CONTRADICTION] if spare < 0 else (-sign * (far + 1)).tolist())
    for one, own in rows.items():
        counted = np.zeros(proof.sums.variables, dtype=np.int64)
        counted[part.variables[root == one]] = sign
        if proof.goals[counted != 0].any():
            proof.log.row_plus_steps(total, sign, [steps[other] for other in steps if other != one])
            proof.log.uses_total = True
            alone = proof.sums.with_total(counted, least[one], least[one] + spare)
            by_search(proof, np.append(part.rows[own], total), effort, alone)


class _Relaxation:
    """The fewest mines that the clues allow in fractions; with `sign` -1, the most."""

    def __init__(self, system: Sums, sign: int, effort: int, deadline: Deadline) -> None:
        from ambiguity.sums.linear_programs import LinearProgram  # It is slow to load.

        self._system, self._sign, self._work = system, sign, _PROGRAM_WORK * effort
        costs = np.full(system.variables, float(sign * system.has_total))
        self.program = LinearProgram(system.without_total(), costs, deadline)

    def solve(self) -> tuple[bool, Array]:
        """Say whether a point was found. The multipliers show that none is better, or exists."""
        steps, spent = self.program.solve(), 0.0
        try:
            while spent <= self._work:
                spent += next(steps)
        except StopIteration as end:
            fits = end.value.point is not None
            total = [self._sign * fits] * self._system.has_total
            return fits, np.append(self.program.multipliers(), total)
        return False, np.zeros(len(self._system.clues))


def by_linear_programs(proof: PartialProof, rows: Array, effort: int) -> None:
    """Take the sums that bound the number of mines, then those that rule out single cells."""
    part = proof.subsystem(proof.sums, rows)
    if not part.system.variables or not (goals := set(proof.goals_in(part))):
        return
    limits = []
    for sign in (1, -1) if part.system.has_total else (1,):
        relaxation = _Relaxation(part.system, sign, effort, proof.deadline)
        fits, proposed = relaxation.solve()
        _by_sum(proof, part, proposed, goals)
        if not fits or proof.is_done():
            return
        spare = _rewrite_total(proof, part, proposed) if part.system.has_total else 0
        limits.append((spare, relaxation, proposed))
        if spare < 1:
            break
    (_, relaxation, proposed), failures = min(limits, key=lambda limit: limit[0]), 0
    if part.system.has_total:  # What a tight total has settled often makes the rest easy.
        _by_components(proof, part, proposed, effort)
        by_repairs(proof)
        if proof.sums_for_sat is not proof.sums:
            by_search(proof, rows, int(_QUICK_SEARCH * effort))
        goals.intersection_update(proof.goals_in(part))
    for goal in sorted(goals - {CONTRADICTION}, key=abs):
        if proof.is_done() or failures > _FAILED_PROBES * effort:
            return
        if goal in goals:
            relaxation.program.fix(abs(goal) - 1, int(goal < 0))
            failures += not _by_sum(proof, part, relaxation.solve()[1], goals)
            relaxation.program.free(abs(goal) - 1)


def by_packing(proof: PartialProof) -> None:
    """Refute a total that is far off, even on a board too large for a linear program."""
    part = proof.subsystem(proof.sums, np.arange(len(proof.sums.clues)))
    chosen = packed_conflict(proof.state, proof.deadline) or []
    clues = [row * proof.state.width + column for row, column in chosen]
    multipliers = np.isin(part.system.clues, clues).astype(np.int64)
    multipliers[-1:] = -1
    if not _by_sum(proof, part, multipliers, set()):
        _by_sum(proof, part, -multipliers, set())
