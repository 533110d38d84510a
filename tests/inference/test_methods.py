"""Each method of the fast engine is made to run, and all that it claims is judged."""

from itertools import islice, product

import numpy as np
import pytest

from ambiguity import State, analyze
from ambiguity.bench.families import instance
from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED, UNLESS_TOTAL, Findings
from ambiguity.inference import engines
from ambiguity.inference.methods import counts, linear, repair, whole_sat
from ambiguity.inference.methods.scheduler import WAIT, schedule
from ambiguity.inference.methods.shared import SharedState
from ambiguity.sums.backbone import SumsSolver
from ambiguity.sums.linear_programs import LinearProgram, Relaxed
from ambiguity.sums.solver import MINICARD, SOLVERS, Backend
from ambiguity.support.deadline import NEVER
from tests import oracles
from tests.boards import random_state
from tests.kernels import cells_where

SMALL = [random_state(seed) for seed in range(200)]
HARD = [
    "dominoes-9",
    "dominoes-9-consistent",
    "parity-9",
    "parity-9-inconsistent",
    "tight-5",
    "tight-5-spare2",
    "tight-5-most",
    "tight-5-most-spare1",
    "tight-5-short1",
    "tight-5-most-short1",
    "circuit-2",
    "circuit-2-inconsistent",
    "3sat-4",
]
MEDIUM = [instance(family, 0, number).state for family in HARD for number in range(2)]


def inquiry_into(board, backend=MINICARD, layout_only=False):
    return SharedState(board, Findings.nothing_yet(board), backend, NEVER, layout_only=layout_only)


def run_alone(method, shared):
    for work in method:
        if work == WAIT or shared.finished():
            return


def from_the_limit(shared):
    """The method never ends by itself."""
    return islice(repair.by_repair_from_the_limit(shared), 3)


def truth_of(board):
    """Return consistency and the three kinds of cell: by brute force where that is in reach."""
    if np.count_nonzero(board.cells == oracles.HIDDEN) <= 10:
        every = oracles.layouts(board)
        return bool(every), oracles.split(oracles.as_dict(board.cells), every)
    result = analyze(board, engine="sat")
    return result.verdict != "inconsistent", (
        result.safe,
        result.certain_mines,
        result.undetermined,
    )


def assert_right(shared):
    consistent, kinds = truth_of(shared.state)
    assert shared.findings.consistent == consistent
    if consistent:
        statuses = (SAFE, CERTAIN_MINE, UNDETERMINED)
        assert [cells_where(shared.findings.status == s) for s in statuses] == list(map(set, kinds))


def finish_with_sat(shared):
    if not shared.finished():
        run_alone(whole_sat.by_sat(shared), shared)


@pytest.mark.parametrize("method", [linear.by_parity, linear.by_linear_programs, linear.by_packing])
def test_a_linear_method_helps_and_leaves_a_system_with_the_same_answers(method):
    helped = 0
    for board in SMALL + MEDIUM:
        shared = inquiry_into(board)
        run_alone(method(shared), shared)
        helped += shared.finished() or bool((shared.findings.status == SAFE).any())
        finish_with_sat(shared)
        assert_right(shared)
    assert helped > 10


def test_nonsense_from_a_linear_program_costs_no_truth(monkeypatch):
    rng = np.random.default_rng(0)

    def solve(program):
        yield 1
        point = rng.choice([0, 1, 0, 1, 0.5], program._count) if rng.random() < 0.7 else None
        return Relaxed(point, rng.normal() * 5)

    def dive(program, *_):
        yield 1
        return rng.random(program._count) < 0.5 if rng.random() < 0.5 else None

    def multipliers(program):
        return rng.choice([-1, -0.5, 0, 1, 0.3, 1e30, np.nan], program._rows)

    monkeypatch.setattr(linear, "_USEFUL_GAP_SHARE", 10)
    for nonsense in (solve, dive, multipliers):
        monkeypatch.setattr(LinearProgram, nonsense.__name__, nonsense)
    for board in SMALL[:100] + MEDIUM:
        shared = inquiry_into(board)
        run_alone(linear.by_linear_programs(shared), shared)
        finish_with_sat(shared)
        assert_right(shared)
        if not (shared := with_a_layout(board)).finished():
            for method in (linear.by_linear_programs, from_the_limit, linear.by_probing):
                run_alone(method(shared), shared)
            finish_with_sat(shared)
            assert_right(shared)


def test_a_rewritten_total_has_the_same_answers(monkeypatch):
    monkeypatch.setattr(linear, "_USEFUL_GAP_SHARE", 1)
    rewritten = 0
    for board in SMALL + MEDIUM:
        shared = inquiry_into(board)
        run_alone(linear.by_linear_programs(shared), shared)
        rewritten += shared.improvements
        finish_with_sat(shared)
        assert_right(shared)
    assert rewritten > 30


@pytest.mark.parametrize("solver", SOLVERS)
def test_pysat_on_the_system_is_complete(solver):
    for board in SMALL[:40] + MEDIUM[-6:]:
        shared = inquiry_into(board, Backend.chosen(solver, None))
        finish_with_sat(shared)
        assert_right(shared)


def with_a_layout(board):
    shared = inquiry_into(board)
    first = whole_sat.by_sat(shared)
    while shared.findings.consistent is None:
        next(first)
    shared.searched = True
    return shared


def test_probing_settles_what_a_sum_settles():
    for board in SMALL[:100] + MEDIUM:
        if not (shared := with_a_layout(board)).finished():
            run_alone(linear.by_probing(shared), shared)
        finish_with_sat(shared)
        assert_right(shared)
    built = instance("dominoes-11-consistent", 0, 0)
    shared = with_a_layout(built.state)
    run_alone(linear.by_probing(shared), shared)
    assert np.array_equal(shared.findings.status == SAFE, built.safe)


def by_counting(board):
    """Return each cell's status. PySAT alone cannot judge a tight total."""
    counted = inquiry_into(board)
    counted.clues_fit = True
    run_alone(counts.by_counts(counted), counted)
    return counted.findings.status


def with_far_cells(board):
    rows = np.full((2, board.width), oracles.BLANK)
    rows[1, :2] = oracles.HIDDEN
    return State(np.vstack([board.cells, rows]), board.total + 1)


TIGHT = [
    instance(f"tight-{size}{limit}-spare{spare}", 0, size + spare).state
    for size, limit, spare in product((6, 9), ("", "-most"), (0, 1, 2, 4))
]


@pytest.mark.parametrize(
    ("method", "kinds"),
    [(from_the_limit, [UNDETERMINED]), (linear.by_probing, [SAFE, CERTAIN_MINE])],
)
def test_a_method_for_tight_totals_helps_and_claims_only_the_truth(method, kinds, monkeypatch):
    monkeypatch.setattr(linear, "_USEFUL_GAP_SHARE", 10)
    monkeypatch.setattr(linear, "_FIRST_TILE", 2)
    monkeypatch.setattr(linear, "_FIRST_MARGIN", 2)
    left = cells = 0
    for board in [*TIGHT, *map(with_far_cells, TIGHT), *SMALL]:
        if board.total is None or (layout := engines.find_layout(board, NEVER)) is None:
            continue
        shared = inquiry_into(board)
        shared.witness(layout)
        shared.searched = True
        run_alone(linear.by_linear_programs(shared), shared)
        truth = by_counting(board)
        its_task = shared.findings.undecided_cells() & shared.near & np.isin(truth, kinds)
        run_alone(method(shared), shared)
        undecided = shared.findings.undecided_cells()
        cells, left = cells + its_task.sum(), left + (its_task & undecided).sum()
        assert np.array_equal(shared.findings.status[~undecided], truth[~undecided])
    assert left < cells / 2


def test_counts_are_complete_where_the_clues_fit():
    for board in SMALL + MEDIUM:
        if board.total is not None and truth_of(board.with_total(None))[0]:
            shared = inquiry_into(board)
            shared.clues_fit = True
            run_alone(counts.by_counts(shared), shared)
            assert_right(shared)


@pytest.mark.parametrize("seed", range(3))
def test_the_steps_agree_in_whatever_order_they_take_turns(seed, monkeypatch):
    rng = np.random.default_rng(seed)

    def at_random_prices(method):
        return (work if work == WAIT else rng.exponential() ** 3 for work in method)

    monkeypatch.setattr(repair, "_FIRST_WORK", 1)
    monkeypatch.setattr(engines, "count_few_cells", lambda _: None)
    monkeypatch.setattr(
        engines,
        "schedule",
        lambda methods, finished: schedule(
            [at_random_prices(method) for method in methods], finished
        ),
    )
    for board in SMALL[seed::3] + MEDIUM:
        engines.finish(shared := inquiry_into(board))
        assert_right(shared)


@pytest.mark.parametrize("family", ["dominoes-33", "dominoes-21-consistent", "circuit-10"])
def test_hard_families_have_the_answers_that_they_were_built_with(family):
    built = instance(family, 0, 0)
    result = analyze(built.state)
    assert (result.verdict != "inconsistent") == built.consistent
    if built.consistent:
        assert result.safe == cells_where(built.safe)
        assert result.certain_mines == cells_where(built.certain_mines)


@pytest.mark.parametrize(
    "family", ["lattice-13", "lattice-13-mines20", "parity-13", "tight-11-spare3"]
)
def test_walks_on_lattices_agree_with_counting(family):
    for number in range(5):
        board = instance(family, 0, number).state
        engines.begin(shared := inquiry_into(board))
        decided = ~shared.findings.undecided_cells()
        assert np.array_equal(shared.findings.status[decided], by_counting(board)[decided])
        assert decided[shared.near].mean() > 0.5


@pytest.mark.parametrize("family", ["lattice-15", "parity-15", "tight-15-spare1", "tight-15-most"])
def test_kept_walks_have_a_layout_for_each_cell_that_they_flip(family):
    board = instance(family, 0, 0).state
    shared = inquiry_into(board)
    shared.witness(engines.find_layout(board, NEVER))
    shared.findings.status[shared.findings.undecided_cells()] = UNLESS_TOTAL
    run_alone(linear.by_linear_programs(shared), shared)
    run_alone(islice(repair.by_kept_walks(shared), 5), shared)
    cells, flipped = oracles.as_dict(board.cells), set()
    for bits in shared.findings.others:
        mines = cells_where(np.unpackbits(bits, count=board.cells.size).reshape(board.cells.shape))
        assert oracles.fits(cells, board.total, mines | cells_where(board.cells == oracles.FLAG))
        flipped |= mines ^ cells_where(shared.findings.layout)
    assert flipped == cells_where(shared.findings.status == UNDETERMINED)
    assert len(flipped) > 0.9 * np.count_nonzero(by_counting(board) == UNDETERMINED)


def test_pysat_splits_a_group_that_is_too_hard(monkeypatch):
    flip_any = SumsSolver.flip_any

    def only_for_few(solver, chosen, *rest):
        return flip_any(solver, chosen, *rest) if chosen.sum() < 3 else None

    monkeypatch.setattr(SumsSolver, "flip_any", only_for_few)
    for board in SMALL[:40] + MEDIUM[-6:]:
        finish_with_sat(shared := inquiry_into(board))
        assert_right(shared)


def test_parity_settles_the_gap_of_a_large_lattice():
    board = instance("parity-41", 0, 0).state
    frame = np.pad(np.zeros((39, 39), dtype=bool), 1, constant_values=True)
    (gap,) = cells_where(frame & (board.cells == oracles.HIDDEN))
    lacking = sum(
        int(code) - sum(board.cells[near] == oracles.FLAG for near in oracles.around(clue))
        for clue, code in oracles.as_dict(board.cells).items()
        if code < oracles.BLANK
    )
    result = analyze(board)
    assert gap in (result.certain_mines if lacking % 2 else result.safe)


@pytest.mark.parametrize("options", ["", "-spare1", "-spare4", "-most", "-most-spare2"])
def test_tight_totals_agree_with_counting(options, monkeypatch):
    monkeypatch.setattr(engines, "by_counts", lambda _: (work for work in ()))
    for number in range(3):
        board = instance(f"tight-13{options}", 0, number).state
        engines.finish(uncounted := inquiry_into(board))
        assert np.array_equal(uncounted.findings.status, by_counting(board))


def test_the_limits_of_a_total_are_sharp():
    verdicts = [
        analyze(instance(f"tight-21{option}", 0, 0).state).verdict
        for option in ("-short1", "", "-most", "-most-short1")
    ]
    assert verdicts == ["inconsistent", "safe-move", "safe-move", "inconsistent"]


def test_a_state_with_no_hidden_cell_or_no_clue():
    for board in (State([[0, 0]], 0), State([[1, 0]]), State([[10, 10]], 2), State([[10]], 10**30)):
        shared = inquiry_into(board)
        for method in (linear.by_parity, linear.by_linear_programs):
            run_alone(method(shared), shared)
        finish_with_sat(shared)
        assert_right(shared)
