"""Safe cells, certain mines and odds, beside ms_toollib and tuned PySAT."""

import math

import ms_toollib
import numpy as np

import ambiguity
from ambiguity import warm_up
from ambiguity.bench.families import instance
from ambiguity.board.state import HIDDEN
from ambiguity.sums.system import constraints_of
from benchmarks.timing import row, span, timed, versus
from benchmarks.tuned_pysat import tuned


def states(family, count, seed=1):
    return [instance(family, seed, number).state for number in range(count)]


def _warm():
    return states("expert", 100, seed=99) + states("scatter-24", 3, seed=99)


def _analyze(state):
    result = ambiguity.analyze(state)
    return set(result.safe), set(result.certain_mines)


def _ours(boards):
    warm_up()
    return timed(_analyze, boards, _warm(), digest=lambda sets: sets)


def _tuned(boards, with_total):
    def prepared(state):
        clues = [
            (c.cells, c.mines)
            for c in constraints_of(state.cells, (slice(0, state.height), slice(0, state.width)))
        ]
        return clues, int((state.cells == HIDDEN).sum()), state.mines_left if with_total else None

    inputs, warm = [prepared(state) for state in boards], [prepared(state) for state in _warm()]
    return timed(lambda arguments: tuned(*arguments), inputs, warm, digest=lambda sets: sets)


def _toollib(call, boards, **options):
    def prepared(state):
        return state.cells.tolist(), state.total

    warm = [prepared(state) for state in states("expert", 10, seed=99)]
    return timed(lambda arguments: call(*arguments), list(map(prepared, boards)), warm, **options)


def _check_against(ours, peer):
    """The tuned loop judges only cells that touch a clue, so it may know less, but never more."""
    for (safe, mines), (their_safe, their_mines) in zip(ours.answers, peer.answers, strict=True):
        if not (their_safe <= safe and their_mines <= mines):
            raise SystemExit("tuned PySAT settles a cell that analyze does not")


def settling():
    for family, count in (("expert", 300), ("dense", 60), ("big", 12)):
        boards = states(family, count)
        ours, pysat = _ours(boards), _tuned(boards, True)
        _check_against(ours, pysat)
        toollib = _toollib(
            lambda board, _: ms_toollib.get_all_not_and_is_mine_on_board(board), boards, cap=30
        )
        peers = {"tuned PySAT": pysat} | ({"ms_toollib": toollib} if toollib else {})
        for measure, name in (("median", "median"), ("total", "sum")):
            peer = min(peers, key=lambda peer: getattr(peers[peer], measure))
            times = getattr(ours, measure), getattr(peers[peer], measure)
            versus(f"Safe cells, {family} ({count}), {name}", peer, *times)
    boards, peer = states("scatter-200", 3), "tuned PySAT, no total"
    ours, pysat = _ours(boards), _tuned(boards, False)
    _check_against(ours, pysat)
    versus("Safe cells, scatter 200 (3), median", peer, ours.median, pysat.median)
    ours = _ours(states("scatter-1000", 3))
    work = f"Safe cells, scatter 1000 (3), median; {ours.peak_bytes >> 20} MB"
    versus(work, f"{peer}, on scatter 200", ours.median, pysat.median)
    boards = states("lattice-31", 30)
    ours, pysat = _ours(boards), _tuned(boards, False)
    _check_against(ours, pysat)
    versus("Safe cells, lattice 31 (30), median", peer, ours.median, pysat.median)
    versus("Safe cells, lattice 31 (30), sum", peer, ours.total, pysat.total)


def _our_odds(boards):
    def odds(state):
        try:
            return np.nansum(ambiguity.odds(state).probabilities) - state.total
        except ambiguity.BudgetError:
            return None

    warm_up()
    ours = timed(odds, boards, _warm() + states("lattice-15", 3, seed=99), digest=lambda x: x)
    if any(error is not None and abs(error) > 1e-7 for error in ours.answers):
        raise SystemExit("the odds do not add up to the total")
    return ours


def chances():
    peer = ms_toollib.cal_probability_onboard
    for family, count in (("expert", 300), ("dense", 20)):
        boards = states(family, count)
        ours = _our_odds(boards)
        each = [_toollib(peer, [b], cap=5) for b in boards] if family == "dense" else []
        seconds = [run.total if run else 5 for run in each] or _toollib(peer, boards).seconds
        name = f"ms_toollib ({each.count(None)} cut off at 5 s)" if None in each else "ms_toollib"
        versus(f"Odds, {family} ({count}), median", name, ours.median, np.median(seconds))
        versus(f"Odds, {family} ({count}), sum", name, ours.total, sum(seconds))
    for family in ("scatter-40", "lattice-15"):
        boards = states(family, 5)
        ours = _our_odds(boards)
        caps = [math.ceil(10 * seconds) for seconds in ours.seconds]
        runs = [_toollib(peer, [board], cap=cap) for board, cap in zip(boards, caps, strict=True)]
        beaten = sum(not r or r.total > 10 * s for r, s in zip(runs, ours.seconds, strict=True))
        outcome = f"ms_toollib: unfinished at 10x our time on {beaten} of 5"
        row(f"Odds, {family} (5), worst", span(max(ours.seconds)), outcome, "")
    for family in ("scatter-100", "lattice-21"):
        ours = _our_odds(states(family, 10))
        work = f"Odds, {family} (10), worst; {ours.peak_bytes >> 20} MB"
        refused = f"{ours.answers.count(None)} of 10 refused as too wide"
        row(work, span(max(ours.seconds)), refused, "")
