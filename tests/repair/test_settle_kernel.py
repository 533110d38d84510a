"""Whatever the repair search claims is true, also when it meets its limits."""

from functools import cache

import numpy as np
import pytest

from ambiguity import State, analyze
from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED, UNLESS_TOTAL, UNRESOLVED
from ambiguity.board.layout import view
from ambiguity.repair import grid_kernel, repair_kernel, settle_kernel, walk_kernel
from ambiguity.repair.settle_kernel import NO_TOTAL, Reach
from tests import oracles
from tests.boards import random_state, state
from tests.kernels import cells_where, clue_lattice, no_stop, stopped, uncompiled, watched

PATIENCE = 4


def linked_clues(seed, side=11):
    """Return a lattice with blank corners and one mine for most clues, so that flips spread far."""
    cells = clue_lattice(seed, side, 0.25).cells.copy()
    rng = np.random.default_rng(seed)
    cells[::2, ::2] = cells[[0, -1], :] = cells[:, [0, -1]] = oracles.BLANK
    cells[1::2, 1::2] = rng.choice([1, 1, 1, 2], cells[1::2, 1::2].shape)
    return State(cells)


def crowded_clues(seed, side=12):
    """Return a state in which clues overlap much, so that many decisions end in a conflict."""
    rng = np.random.default_rng(seed)
    mines = rng.random((side, side)) < 0.4
    return State(view(mines, (rng.random(mines.shape) < 0.55) & ~mines))


@cache
def reference(board):
    return analyze(board, engine="sat"), analyze(board.with_total(None), engine="sat")


def settle_and_check(
    board,
    patience=PATIENCE,
    layout_only=False,
    stop=None,
    allowance=1 << 40,
    status=None,
    costs=0,
    room=0,
):
    """Judge every claim by PySAT, and return the outcome and the statuses."""
    status = np.zeros(board.cells.shape, np.uint8) if status is None else status
    hint = np.zeros(board.cells.shape, np.bool_)
    total = NO_TOTAL if board.total is None else board.total
    stop = no_stop() if stop is None else stop
    layout = np.zeros((board.height + 2) * (board.width + 2), np.bool_)
    costs = np.random.default_rng(0).integers(-costs, costs + 1, len(layout), np.int8)
    kept = np.zeros((room, len(layout)), np.bool_)
    reach, _ = settle_kernel.settle_grid(
        board.cells,
        total,
        hint,
        costs,
        status,
        layout,
        kept,
        patience,
        allowance,
        layout_only,
        stop,
    )
    truth, by_clues = reference(board)
    if reach == Reach.INCONSISTENT:
        assert truth.verdict == "inconsistent"
        return reach, status
    if by_clues.verdict != "inconsistent":
        assert cells_where(status == SAFE) <= by_clues.safe
        assert cells_where(status == CERTAIN_MINE) <= by_clues.certain_mines
        assert cells_where(status == UNLESS_TOTAL) <= by_clues.undetermined
    assert cells_where(status == UNDETERMINED) <= truth.undetermined
    if reach != Reach.NO_LAYOUT:
        check_layout(board, layout, reach)
    for other in kept[kept[:, 0]]:
        other[0] = False
        check_layout(board, other, reach)
    if reach == Reach.COMPLETE:
        assert cells_where(status == SAFE) == truth.safe
        assert cells_where(status == CERTAIN_MINE) == truth.certain_mines
    return reach, status


def check_layout(board, layout, reach):
    cells = oracles.as_dict(board.cells)
    mines = cells_where(layout.reshape(board.height + 2, -1)[1:-1, 1:-1])
    mines |= {cell for cell, code in cells.items() if code >= oracles.FLAG}
    assert oracles.fits(cells, None, mines)
    near = {c for clue, code in cells.items() if code < 9 for c in oracles.around(clue)}
    far = cells_where(board.cells == oracles.HIDDEN) - near
    fits = board.total is None or 0 <= board.total - len(mines) <= len(far)
    assert fits == (reach != Reach.TOTAL_UNMET)


SMALL = [random_state(seed) for seed in range(300)]
DEEP = [crowded_clues(seed) for seed in range(10, 30)] + [linked_clues(seed) for seed in range(12)]
DEEP += [clue_lattice(seed, 7) for seed in range(4)]


@pytest.mark.kernels
@pytest.mark.parametrize("layout_only", [False, True])
def test_claims_on_small_boards_are_true(layout_only):
    outcomes = {settle_and_check(board, layout_only=layout_only)[0] for board in SMALL}
    assert outcomes == set(Reach) - {Reach.NO_LAYOUT}


@pytest.mark.kernels
def test_patience_leaves_no_cell_unresolved():
    for board in DEEP:
        outcome, status = settle_and_check(board)
        assert outcome != Reach.NO_LAYOUT and UNRESOLVED not in status


@pytest.mark.kernels
def test_claims_are_true_where_the_total_is_tight():
    outcomes = set()
    for seed in range(12):
        board = clue_lattice(seed, 5)
        for total in range(max(board.total - 4, 0), board.total + 5):
            outcomes.add(settle_and_check(board.with_total(total))[0])
    assert outcomes >= {Reach.COMPLETE, Reach.INCOMPLETE, Reach.TOTAL_UNMET}


@pytest.mark.kernels
def test_a_stopped_search_claims_nothing_false():
    outcomes = {settle_and_check(b, stop=stopped())[0] for b in DEEP + SMALL[:100]}
    assert Reach.NO_LAYOUT in outcomes


@pytest.mark.kernels
def test_a_search_that_runs_out_of_work_can_go_on_later():
    outcomes = set()
    for board in DEEP + [clue_lattice(seed, 9) for seed in range(4)]:
        status = np.zeros(board.cells.shape, np.uint8)
        for allowance in (0, 100, 400, 1600, 1 << 40):
            before = cells_where(status == UNDETERMINED)
            outcomes.add(settle_and_check(board, allowance=allowance, status=status)[0])
            assert before <= cells_where(status == UNDETERMINED)
    assert outcomes >= {Reach.NO_LAYOUT, Reach.INCOMPLETE, Reach.COMPLETE}


@pytest.mark.kernels
@pytest.mark.parametrize("total", [2, 3, 4])
@pytest.mark.parametrize(
    "text", ["H1H1H/#####/#####/H1H1H", "H/1/H/1/H/1/H", "H1H1H1H1H", "H1H1H#H1H1H"]
)
def test_flips_that_make_up_for_each_other_keep_the_clues(text, total):
    settle_and_check(state(text, total))


@pytest.mark.parametrize("last_bit", [1, 2])
def test_deep_decisions_may_share_a_bit(last_bit):
    with uncompiled() as patch:
        patch.setattr(repair_kernel, "_LAST_BIT", last_bit)
        backjumps = watched(patch, repair_kernel, "_backjump")
        for board in DEEP:
            outcome, status = settle_and_check(board)
            assert outcome != Reach.NO_LAYOUT and UNRESOLVED not in status
    assert max(level for _, level in backjumps) > last_bit + 1


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [(grid_kernel, "_MAX_LEVELS", 3), (settle_kernel, "_FIRST_CONFLICTS", 0)],
)
def test_a_search_that_meets_a_limit_gives_up(module, limit, value):
    with uncompiled() as patch:
        patch.setattr(module, limit, value)
        patch.setattr(settle_kernel, "wander", lambda *_: walk_kernel.LOST)
        results = [settle_and_check(board, patience=1) for board in DEEP]
    assert any(outcome == Reach.NO_LAYOUT for outcome, _ in results)
    assert any(outcome == Reach.INCOMPLETE and UNRESOLVED in status for outcome, status in results)


def test_the_walk_alone_finds_layouts_and_flips():
    with uncompiled() as patch:
        patch.setattr(settle_kernel, "mend", lambda *_: repair_kernel.Repair.GAVE_UP)
        for board in SMALL[:60]:
            settle_and_check(board, patience=1)
        for board in [clue_lattice(seed, 7) for seed in range(3)]:
            _, status = settle_and_check(board, patience=2)
            assert (
                len(cells_where(status == UNDETERMINED)) > len(reference(board)[0].undetermined) / 2
            )


@pytest.mark.kernels
def test_nonsense_for_reduced_costs_costs_no_truth():
    for board in SMALL + DEEP:
        settle_and_check(board, costs=99, room=3)
