"""All settled cells of states that are hard for a reason, beside the best peer for each.

Each state is timed in a process of its own. A peer that is cut off counts as its cap, so the
ratio is then a lower bound.
"""

import math
from functools import partial

import highspy
import numpy as np
from pysat.solvers import Solver

import ambiguity
from ambiguity import warm_up
from ambiguity.bench.families import instance
from ambiguity.bench.harness.answers import Question
from ambiguity.bench.harness.searchers import PEERS, ExactSearcher
from ambiguity.board.state import HIDDEN
from ambiguity.sums.encodings import Formula
from ambiguity.sums.system import constraints_of, sums_of
from benchmarks.timing import row, timed, versus
from benchmarks.tuned_pysat import tuned

OUR_CAP = 60
PEER_CAP = 60
LONGEST_PEER_CAP = 150


class _Propagating(ExactSearcher):
    """Exact's own routine for implied values, which suits states with many settled cells."""

    def settled(self, first):
        _, bounds = self.solver.propagate(self.names)
        numbered = enumerate(bounds, start=1)
        return {x if least else -x for x, (least, most) in numbered if least == most}


_USES_OF_EXACT = {
    "with hints": PEERS["exact"],
    "`propagate`": PEERS["exact"]._replace(searcher=_Propagating),
}


def _states(kind, variants):
    return [instance(f"{kind}-{variant}", 1, n).state for n, variant in enumerate(variants)]


def _analyze(state, engine="auto"):
    result = ambiguity.analyze(state, engine=engine)
    return result.verdict, result.safe, result.certain_mines


def _as_sets(answer):
    verdict, safe, certain_mines, *_ = answer
    return str(verdict), set(safe), set(certain_mines)


def _each(call, inputs, warm, caps, digest=_as_sets):
    pairs = zip(inputs, caps, strict=True)
    return [timed(call, [one], warm, digest=digest, cap=cap) for one, cap in pairs]


def _warm_states():
    """Every solver must find these easy, since warming up has no cap."""
    return _states("circuit", [2]) + _states("dominoes", [9]) + _states("tight", [5])


def _ours(work, states):
    """Return our runs, or print a row and return None if some did not finish."""
    warm_up()
    runs = _each(_analyze, states, _warm_states(), [OUR_CAP] * len(states))
    if None not in runs:
        return runs
    row(work, f"{runs.count(None)} unfinished in {OUR_CAP} s", "", "")
    return None


def _seconds(runs, caps):
    return sum(run.total if run else cap for run, cap in zip(runs, caps, strict=True))


def _compare(work, peer, ours, theirs, caps, fits=lambda our, their: our == their):
    for our, their in zip(ours, theirs, strict=True):
        if their and not fits(our.answers[0], their.answers[0]):
            raise SystemExit(f"{work}: {peer} has another answer")
    if None in theirs:
        peer += f" ({theirs.count(None)} cut off)"
    versus(work, peer, sum(run.total for run in ours), _seconds(theirs, caps), None in theirs)


def _caps_at(factor, ours):
    """Give a peer at least `factor` times our time, as far as the longest cap allows."""
    return [min(max(math.ceil(factor * run.total), PEER_CAP), LONGEST_PEER_CAP) for run in ours]


def _against_exact(work, states, uses=tuple(_USES_OF_EXACT)):
    """Compare with the fastest of the `uses`."""
    if not (ours := _ours(work, states)):
        return
    caps, runs = _caps_at(100, ours), {}
    for use in uses:
        call = partial(_USES_OF_EXACT[use].answer, question=Question.CELLS)
        runs[use] = _each(call, states, _warm_states(), caps)
    best = min(runs, key=lambda use: _seconds(runs[use], caps))
    _compare(work, f"Exact, {best}", ours, runs[best], caps)


def dominoes(sizes=(33, 49, 65, 83, 101)):
    for size in sizes:
        _against_exact(f"The verdict, dominoes {size} (5), sum", _states("dominoes", [size] * 5))


def parity(sizes=(25, 33, 43, 51, 61)):
    work = f"Safe cells, parity {sizes[0]} to {sizes[-1]} ({len(sizes)}), sum"
    _against_exact(work, _states("parity", sizes), ["with hints"])


def tight_totals(size=31, spares=(0, 1, 3, 6, 10)):
    work = (
        f"Safe cells, tight {size} with {spares[0]} to {spares[-1]} to spare ({len(spares)}), sum"
    )
    _against_exact(
        work, _states(f"tight-{size}", [f"spare{spare}" for spare in spares]), ["with hints"]
    )


def _probing_loop(state):
    """Flip each cell in one warm linear program, with the total as an upper bound on the mines.

    It takes fractions for layouts and never meets the total, so it does less than `highs` must.
    """
    sums = sums_of(state)
    clues, count = sums.without_total(), sums.variables
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.addVars(count, np.zeros(count), np.ones(count))
    highs.changeColsCost(count, np.arange(count, dtype=np.int32), np.ones(count))
    matrix = clues.starts[:-1], clues.columns, clues.weights
    highs.addRows(len(clues.least), clues.least, clues.most, len(clues.columns), *matrix)
    highs.run()
    first = np.array(highs.getSolution().col_value)
    settled = np.abs(first - first.round()) < 1e-6
    for variable in range(count):
        if settled[variable]:
            other = 1 - round(first[variable])
            highs.changeColBounds(variable, other, other)
            highs.run()
            is_solved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
            if is_solved and highs.getObjectiveValue() < sums.most[-1] + 1e-6:
                settled &= np.abs(np.array(highs.getSolution().col_value) - first) < 1e-6
            highs.changeColBounds(variable, 0, 1)
    kinds = settled & (first < 0.5), settled & (first > 0.5)
    return [set(sums.cells_of(np.flatnonzero(kind) + 1)) for kind in kinds]


def large_tight_totals(sizes=(61, 101), spares=(0, 1, 3, 6, 10)):
    for size in sizes:
        work = f"Safe cells, tight {size} with {spares[0]} to {spares[-1]} to spare (5), sum"
        states = _states(f"tight-{size}", [f"spare{spare}" for spare in spares])
        if ours := _ours(work, states):
            caps = _caps_at(40, ours)
            theirs = _each(_probing_loop, states, _states("tight", [5]), caps, lambda sets: sets)
            _compare(work, "the bare probing loop", ours, theirs, caps, _knows_no_more)


def _clues_alone(state):
    clues = [
        (c.cells, c.mines)
        for c in constraints_of(state.cells, (slice(0, state.height), slice(0, state.width)))
    ]
    return clues, int((state.cells == HIDDEN).sum()), None


def _knows_no_more(ours, relaxed):
    (_, safe, mines), (their_safe, their_mines) = ours, relaxed
    return their_safe <= safe and their_mines <= mines


def large_lattices(sizes=(31, 101)):
    for size in sizes:
        work, states = f"Safe cells, lattice {size} (5), sum", _states("lattice", [size] * 5)
        if ours := _ours(work, states):
            inputs, caps = list(map(_clues_alone, states)), _caps_at(40, ours)
            warm = [_clues_alone(state) for state in _states("lattice", [15])]
            theirs = _each(lambda given: tuned(*given), inputs, warm, caps, lambda sets: sets)
            _compare(work, "tuned PySAT, no total", ours, theirs, caps, _knows_no_more)


def _encoded(state):
    sums = sums_of(state).pooled()
    formula = Formula(sums.variables)
    for _, variables, least, most in sums.rows():
        formula.between(variables, least, most)
    return sums, formula.clauses


def _backbone_loop(encoded):
    """Ask CaDiCaL for a model that flips any candidate. A last refutation settles all the rest."""
    sums, clauses = encoded
    with Solver(name="cadical195", bootstrap_with=clauses) as solver:
        candidates = None
        while solver.solve():
            model = solver.get_model()
            candidates = set(model) if candidates is None else candidates.intersection(model)
            solver.add_clause([-x for x in candidates])
            solver.set_phases([-x for x in candidates])
    kinds = [-x for x in candidates if x < 0], [x for x in candidates if x > 0]
    return [set(sums.cells_of(kind)) for kind in kinds]


def circuits(sizes=(8, 12, 16, 20, 24)):
    """Neither side has the total, and the peer's encoding is not timed."""
    work = f"Safe cells, circuit {sizes[0]} to {sizes[-1]} ({len(sizes)}), no total, sum"
    states, caps = [s.with_total(None) for s in _states("circuit", sizes)], [PEER_CAP] * len(sizes)
    if ours := _ours(work, states):
        inputs = list(map(_encoded, states))
        theirs = _each(_backbone_loop, inputs, inputs[:1], caps, tuple)
        _compare(work, "a backbone loop on CaDiCaL", ours, theirs, caps, lambda a, b: a[1:] == b)


def formulas(sizes=(12, 15, 18, 20, 22)):
    work = f"Safe cells, 3sat {sizes[0]} to {sizes[-1]} ({len(sizes)}), sum"
    states, caps = _states("3sat", sizes), [PEER_CAP] * len(sizes)
    if ours := _ours(work, states):
        theirs = _each(partial(_analyze, engine="sat"), states, _warm_states(), caps)
        _compare(work, '`engine="sat"`', ours, theirs, caps)


PARTS = (dominoes, parity, tight_totals, large_tight_totals, large_lattices, circuits, formulas)
