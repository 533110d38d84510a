"""Steps that add clues up: modulo 2, and with the multipliers that a linear program proposes."""

import numpy as np

from ambiguity.proofs.partial_proof import CONTRADICTION, PartialProof, Subsystem, terms_of
from ambiguity.proofs.search_steps import by_repairs, by_search
from ambiguity.sums.packing import packed_conflict
from ambiguity.sums.parity import short_sums
from ambiguity.sums.weighted import FINE_SCALE, SMALL_SCALES, rounded_sums, weighted_sum
from ambiguity.support.arrays import Array

MAX_PARITY_VARIABLES = 50_000  # The memory grows with the square.

_LONGEST_LINK = 16  # Clues. A crossing of wires takes three or four.
# What a unit of effort, which is one conflict for each goal, buys of the linear programs.
_PROGRAM_WORK, _FAILED_PROBES = 5000, 0.02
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
            literals = [(v + 1) * (1 if found.odd else -1) for v in found.variables]
            proof.conclude(part, literals or [CONTRADICTION])


def _by_sum(proof: PartialProof, part: Subsystem, proposals: list[Array], goals: set[int]) -> bool:
    """Log the simplest rounding of some multipliers that proves `goals`, and remove those."""
    for proposed in proposals:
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


def _by_components(proof: PartialProof, proposed: Array, part: Subsystem, effort: int) -> None:
    """Search each component by itself, with the mines that the others leave for it."""
    from ambiguity.proofs.relaxation import rounded_bounds

    (found,), sign = rounded_sums(part.system, proposed, (FINE_SCALE,)), int(proposed[-1])
    if not (bounds := rounded_bounds(part.system, found)):
        return
    steps = [
        _log_bound(proof, part, part.rows[b.rows], found.multipliers[b.rows], sign) for b in bounds
    ]
    near = np.concatenate([bound.variables for bound in bounds])
    far = np.setdiff1d(np.arange(part.system.variables), near)
    limit = part.system.most[-1] if sign > 0 else len(far) - part.system.least[-1]
    spare, total = int(limit) - sum(bound.least for bound in bounds), proof.clue_rows
    if spare < 0 or (spare == 0 and len(far)):
        proof.log.row_plus_steps(total, sign, steps)
        proof.conclude(part, [CONTRADICTION] if spare < 0 else (-sign * (far + 1)).tolist())
    for bound, own in zip(bounds, steps, strict=True):
        counted = np.zeros(proof.sums.variables, dtype=np.int64)
        counted[part.variables[bound.variables]] = sign
        if proof.goals[counted != 0].any() and not proof.is_refuted:
            proof.log.row_plus_steps(total, sign, [step for step in steps if step != own])
            proof.log.uses_total = True
            alone = proof.sums.with_total(counted, bound.least, bound.least + spare)
            by_search(proof, np.append(part.rows[bound.rows], total), effort, alone)


def by_linear_programs(proof: PartialProof, rows: Array, effort: int) -> None:
    """Take the sums that bound the number of mines, then those that rule out single cells."""
    from ambiguity.proofs.relaxation import Relaxation  # It is slow to load.

    part = proof.subsystem(proof.sums, rows)
    if not part.system.variables or not (goals := set(proof.goals_in(part))):
        return
    programs = []
    for sign in (1, -1) if part.system.has_total else (1,):
        program = Relaxation(part.system, sign, _PROGRAM_WORK * effort, proof.deadline)
        point, proposals = program.solve()
        _by_sum(proof, part, proposals, goals)
        if point is None or proof.is_done():
            return
        spare = _rewrite_total(proof, part, proposals[0]) if part.system.has_total else 0
        programs.append((spare, program, proposals[0]))
        if spare < 1:
            break
    (_, program, proposed), failures = min(programs, key=lambda entry: entry[0]), 0
    if part.system.has_total:
        _by_components(proof, proposed, part, effort)
        by_repairs(proof)
        if proof.sums_for_sat is not proof.sums:
            by_search(proof, rows, effort // 5)
        goals.intersection_update(proof.goals_in(part))
    for goal in sorted(goals - {CONTRADICTION}, key=abs):
        if proof.is_done() or failures > _FAILED_PROBES * effort:
            return
        if goal in goals:
            failures += not _by_sum(proof, part, program.solve(-goal)[1], goals)


def by_packing(proof: PartialProof) -> None:
    """Refute a total that is far off, even on a board too large for a linear program."""
    part = proof.subsystem(proof.sums, np.arange(len(proof.sums.clues)))
    chosen = packed_conflict(proof.state, proof.deadline) or []
    clues = [row * proof.state.width + column for row, column in chosen]
    multipliers = np.isin(part.system.clues, clues).astype(np.int64)
    multipliers[-1:] = -1
    _by_sum(proof, part, [multipliers, -multipliers], set())
