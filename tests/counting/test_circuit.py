"""Circuits give the answers of brute force by each route, or else refuse."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from ambiguity import State
from ambiguity.board.findings import CERTAIN_MINE, SAFE, UNDETERMINED
from ambiguity.counting.circuit import (
    chances,
    circuit,
    points_kernel,
    polynomial_kernel,
    tables_kernel,
)
from ambiguity.counting.circuit.chances import judge_by_counts
from ambiguity.counting.circuit.circuit import Circuit, TooWideError
from ambiguity.counting.circuit.polynomial_kernel import Mode
from ambiguity.support.deadline import NEVER
from tests import oracles
from tests.boards import random_state, state
from tests.kernels import cells_where, clue_lattice, no_stop, uncompiled, watched

CAP = 1 << 30
SMALL = [random_state(seed, faults=False) for seed in range(240)]
WITH_TOTAL = [board for board in SMALL if board.total is not None]

# A star holds one mine or three, so not every number between the extremes is possible.
STAR, LINE = state("H1H1H#/##1###/##H###").cells, state("H1H1H#/######/######").cells
WITH_GAPS = [State(np.hstack(parts)) for parts in product([STAR, LINE], repeat=3)]


def counted(board, cap=CAP):
    """Return the chances of the hidden cells."""
    made = Circuit(board.cells, cap, no_stop())
    of_group = chances.chances_with_total(made, board.mines_left, NEVER)
    return of_group[made.groups.of_cell[board.cells == oracles.HIDDEN]]


def by_brute_force(board):
    every = oracles.layouts(board)
    mined = Counter(cell for layout in every for cell in layout)
    hidden = np.argwhere(board.cells == oracles.HIDDEN).tolist()
    return [mined[tuple(cell)] / len(every) for cell in hidden]


def by_whole_numbers(board):
    made = Circuit(board.cells, CAP, no_stop())
    of_group = chances.IntegerCount(made, board.mines_left, NEVER).chances()
    return of_group[made.groups.of_cell[board.cells == oracles.HIDDEN]]


@pytest.fixture
def at_points(monkeypatch):
    """Pretend that the polynomials never fit, and forbid the fallback to whole numbers."""
    monkeypatch.setattr(chances, "_polynomials_if_they_fit", lambda *_: None)
    return watched(monkeypatch, chances, "IntegerCount")


@pytest.mark.kernels
def test_polynomials_match_brute_force():
    for board in WITH_TOTAL:
        assert counted(board) == pytest.approx(by_brute_force(board), abs=1e-12)


@pytest.mark.kernels
def test_points_match_brute_force(at_points):
    for board in WITH_TOTAL:
        assert counted(board) == pytest.approx(by_brute_force(board), abs=1e-12)
    assert not at_points


def test_points_are_exact_beside_impossible_totals(at_points):
    board = State(np.hstack([STAR] * 3), 5)  # One of the three stars holds three mines.
    assert counted(board) == pytest.approx(by_brute_force(board), abs=1e-12)
    assert not at_points


@pytest.mark.kernels
@pytest.mark.parametrize("far_rows", [0, 40])
def test_points_are_exact_for_likely_and_extreme_totals(at_points, far_rows):
    # Each H1H1H holds one mine in the middle or two at the ends.
    cells = np.vstack([np.tile(state("H1H1H#/######").cells, (10, 6)), np.full((far_rows, 36), 10)])
    for total in (60, 61, 75, 90, 119, 120):
        board = State(cells, total)
        found = counted(board)
        assert not at_points
        assert found == pytest.approx(by_whole_numbers(board), abs=1e-12)
        at_points.clear()


def test_a_total_between_likely_counts_is_not_read_off_the_points(at_points, monkeypatch):
    monkeypatch.setattr(points_kernel, "_MAX_MAGNIFICATION", 1)
    monkeypatch.setattr(chances, "_MAX_TILTS", 3)
    board = clue_lattice(1, 5)
    found = counted(board)
    assert len(at_points) == 1
    assert found == pytest.approx(by_whole_numbers(board), abs=1e-12)


def test_too_many_points_are_refused(at_points, monkeypatch):
    monkeypatch.setattr(points_kernel, "_MAX_TERMS", 3)
    with pytest.raises(TooWideError):
        counted(clue_lattice(0, 7))


@pytest.mark.kernels
def test_each_cap_gives_the_same_chances_or_a_refusal(monkeypatch):
    board = clue_lattice(0, 7, 0.5, width=41)
    expected, routes = counted(board), set()
    tried_points = watched(monkeypatch, points_kernel, "find_portions")
    for cap in np.geomspace(2e5, 3e6, 16).astype(int).tolist():
        tried_points.clear()
        try:
            assert counted(board, cap) == pytest.approx(expected, abs=1e-12)
            routes.add("points" if tried_points else "polynomials")
        except TooWideError:
            routes.add("refused")
    assert routes == {"refused", "points", "polynomials"}


@pytest.mark.kernels
def test_no_dead_end_is_kept():
    made = Circuit(clue_lattice(0, 9).cells, CAP, no_stop())
    triples, leaf_entries = made.tables.triples, made.tables.first_entry[len(made.groups.size)]
    assert set(triples["joined"]) == set(range(leaf_entries, made.entries))
    assert {*triples["left"], *triples["right"]} >= set(range(leaf_entries, made.entries - 1))


def test_a_key_that_is_too_long_is_refused():
    board, answers = clue_lattice(0, 5), []
    with uncompiled() as patch:
        expected = counted(board)
        for bits in range(9):
            patch.setattr(tables_kernel, "MAX_KEY_BITS", bits)
            try:
                answers.append(counted(board) == pytest.approx(expected))
            except TooWideError:
                answers.append(None)
    assert set(answers) == {None, True}


def test_trimmed_polynomials_keep_the_likely_terms():
    board = State(np.tile(state("H1H1H#/######").cells, (10, 6)), 90)
    with uncompiled() as patch:
        patch.setattr(polynomial_kernel, "_NEGLIGIBLE", 1e-7)
        evaluation = Circuit(board.cells, CAP, no_stop()).evaluate(Mode.COUNTS)
        assert 60 < evaluation.mines[0] < 90 < evaluation.mines[-1] < 120
        assert counted(board) == pytest.approx(0.5, abs=1e-5)


def test_annealing_soon_gives_up_on_a_state_that_is_out_of_reach(monkeypatch):
    runs = watched(monkeypatch, circuit, "anneal")
    with pytest.raises(TooWideError):
        Circuit(clue_lattice(0, 31).cells, 4 << 20, no_stop())
    assert 1 <= len(runs) <= 3


def test_a_pool_that_was_guessed_too_small_grows(monkeypatch):
    board = clue_lattice(0, 7)
    expected = counted(board)
    monkeypatch.setattr(circuit, "_USUAL_TERMS", 1)
    passes = watched(monkeypatch, circuit, "forward")
    assert counted(board) == pytest.approx(expected, abs=1e-15)
    assert len(passes) > 1


@pytest.mark.kernels
def test_counts_judge_every_total_as_brute_force_does():
    for board in WITH_GAPS + SMALL[:60]:
        cells, layouts = oracles.as_dict(board.cells), oracles.layouts(board.with_total(None))
        sizes = [len(layout) for layout in layouts]
        for total in range(max(min(sizes) - 1, 0), max(sizes) + 2):
            every = [layout for layout in layouts if len(layout) == total]
            findings = judge_by_counts(board.with_total(total), False, no_stop())
            assert findings.consistent == bool(every)
            if every:
                status = oracles.as_dict(findings.status)
                kinds = (SAFE, CERTAIN_MINE, UNDETERMINED)
                found = tuple({cell for cell in cells if status[cell] == kind} for kind in kinds)
                assert found == oracles.split(cells, every)
                assert_picks_one_of(board.with_total(total), every)


def assert_picks_one_of(board, every):
    cells = oracles.as_dict(board.cells)
    beside = {near for cell, code in cells.items() if code < 9 for near in oracles.around(cell)}
    near = {cell for cell in beside if cells.get(cell) == oracles.HIDDEN}
    picked = cells_where(judge_by_counts(board, True, no_stop()).layout)
    assert picked in [layout & near for layout in every]
