"""All settled cells of states that are hard for a reason, beside the best peer for each.

Each state is timed in a process of its own. A peer that is cut off counts as its cap, so the
ratio is then a lower bound.
"""

import math
from functools import partial

import ambiguity
from ambiguity import warm_up
from ambiguity.bench.families import instance
from ambiguity.bench.harness.answers import Question
from ambiguity.bench.harness.searchers import PEERS, ExactSearcher
from ambiguity.board.state import HIDDEN
from ambiguity.sums.system import constraints_of
from benchmarks.timing import row, timed, versus
from benchmarks.tuned_pysat import tuned

OUR_CAP = 60
PEER_CAP = 5
LONGEST_PEER_CAP = 20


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


def _caps_at(factor, ours, longest=LONGEST_PEER_CAP):
    """Give a peer at least `factor` times our time, as far as the longest cap allows."""
    return [min(max(math.ceil(factor * run.total), PEER_CAP), longest) for run in ours]


def _against_exact(work, states, uses=tuple(_USES_OF_EXACT)):
    """Compare with the fastest of the `uses`."""
    if not (ours := _ours(work, states)):
        return
    caps, runs = _caps_at(10, ours), {}
    for use in uses:
        call = partial(_USES_OF_EXACT[use].answer, question=Question.CELLS)
        runs[use] = _each(call, states, _warm_states(), caps)
    best = min(runs, key=lambda use: _seconds(runs[use], caps))
    _compare(work, f"Exact, {best}", ours, runs[best], caps)


def dominoes(sizes=(33, 49, 65, 83, 101)):
    work = f"The verdict, dominoes {sizes[0]} to {sizes[-1]} ({len(sizes)}), sum"
    _against_exact(work, _states("dominoes", sizes))


def parity(sizes=(25, 33, 43, 51, 61)):
    work = f"Safe cells, parity {sizes[0]} to {sizes[-1]} ({len(sizes)}), sum"
    _against_exact(work, _states("parity", sizes))


def tight_totals(size=31, spares=(0, 1, 3, 6, 10)):
    work = (
        f"Safe cells, tight {size} with {spares[0]} to {spares[-1]} to spare ({len(spares)}), sum"
    )
    _against_exact(work, _states(f"tight-{size}", [f"spare{spare}" for spare in spares]))


def large_tight_totals(sizes=(61, 101)):
    for size in sizes:
        states = _states(f"tight-{size}", ["spare0", "most", "spare1", "most-spare3", "spare10"])
        _against_exact(f"Safe cells, tight {size} (5), sum", states, ["with hints"])


def _clues_alone(state):
    clues = [
        (c.cells, c.mines)
        for c in constraints_of(state.cells, (slice(0, state.height), slice(0, state.width)))
    ]
    return clues, int((state.cells == HIDDEN).sum()), None


def _knows_no_more(ours, without_total):
    (_, safe, mines), (their_safe, their_mines) = ours, without_total
    return their_safe <= safe and their_mines <= mines


def large_lattices(sizes=(101, 201)):
    for size in sizes:
        work, states = f"Safe cells, lattice {size} (5), sum", _states("lattice", [size] * 5)
        if ours := _ours(work, states):
            inputs, caps = list(map(_clues_alone, states)), _caps_at(4, ours, longest=150)
            warm = [_clues_alone(state) for state in _states("lattice", [15])]
            theirs = _each(lambda given: tuned(*given), inputs, warm, caps, lambda sets: sets)
            _compare(work, "tuned PySAT, no total", ours, theirs, caps, _knows_no_more)


def circuits_and_formulas(circuits=(8, 12, 16, 20, 24), formulas=(12, 15, 18, 20, 22)):
    for kind, sizes in (("circuit", circuits), ("3sat", formulas)):
        work = f"Safe cells, {kind} {sizes[0]} to {sizes[-1]} ({len(sizes)}), sum"
        states, caps = _states(kind, sizes), [PEER_CAP] * len(sizes)
        if ours := _ours(work, states):
            theirs = _each(partial(_analyze, engine="sat"), states, _warm_states(), caps)
            _compare(work, '`engine="sat"`', ours, theirs, caps)


PARTS = (dominoes, parity, tight_totals, large_tight_totals, large_lattices, circuits_and_formulas)
