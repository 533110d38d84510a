import json
import pickle
import weakref
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings

from ambiguity import BudgetError, InputError, NoAnswerError, State, analyze, odds, read_state
from ambiguity.bench.families import instance
from ambiguity.counting.circuit import chances, circuit
from tests import oracles
from tests.boards import consistent_states, density_for, random_state, state


def assert_matches_brute_force(board, density=None):
    result = odds(board, density=density_for(board, density), exact=True)
    every = oracles.layouts(result.state)
    ratio = Fraction(1) if density is None else Fraction(density) / (1 - Fraction(density))
    assert result.layouts == len(every)
    for cell, code in oracles.as_dict(board.cells).items():
        chance = sum(ratio ** len(m) for m in every if cell in m) / sum(
            ratio ** len(m) for m in every
        )
        if code <= 8:
            assert np.isnan(result.probabilities[cell])
        else:
            assert abs(result.probabilities[cell] - chance) < 1e-12
            assert (result.probabilities[cell] in (0, 1)) == (chance in (0, 1))


@pytest.mark.parametrize("density", [None, 0.2, 1e-200])
@settings(max_examples=150)
@given(consistent_states)
def test_odds_match_brute_force(density, board):
    assert_matches_brute_force(board, density)


def test_the_whole_number_fallback_matches_brute_force(monkeypatch):
    monkeypatch.setattr(chances, "_MAX_TILTS", 0)
    for seed in range(150):
        assert_matches_brute_force(random_state(seed, faults=False))


@pytest.mark.parametrize("family", ["scatter-20", "lattice-11", "dense"])
def test_odds_are_ratios_of_counts_whatever_the_order(family, monkeypatch):
    board = instance(family, 0, 0).state
    usual = odds(board, exact=True)
    monkeypatch.setattr(circuit, "_SWEEP_NANOSECONDS", 1)
    for cell in list(analyze(board).undetermined)[::150]:
        cells = board.cells.copy()
        cells[cell] = 11
        mined = odds(State(cells, board.total), exact=True).layouts
        assert usual.probabilities[cell] == pytest.approx(mined / usual.layouts, abs=1e-12)


def test_no_total_is_needed_just_where_all_layouts_have_one_number_of_mines():
    answered = 0
    for seed in range(300):
        board = random_state(seed, faults=False).with_total(None)
        if len(sizes := set(map(len, oracles.layouts(board)))) > 1:
            with pytest.raises(InputError, match="depend on the number of mines"):
                odds(board)
        else:
            assert np.nansum(odds(board).probabilities) == pytest.approx(sizes.pop())
            answered += 1
    assert 20 < answered < 280


def test_known_odds():
    assert odds(state("H1H1HHH", 2)).probabilities[0, [0, 2, 4, 5, 6]] == pytest.approx(
        [1 / 3, 2 / 3, 1 / 3, 1 / 3, 1 / 3]
    )
    assert odds(state("HHHHH/11211", 2)).probabilities[0].tolist() == [0, 1, 0, 1, 0]
    assert odds(state("HH1/HH2/12F", 3), exact=True).layouts == 2


@pytest.mark.parametrize(("side", "total"), [(100, 2000), (2000, 800_000), (2000, 2)])
def test_large_boards_do_not_overflow(side, total):
    cells = np.full((side, side), 10)
    cells[0, 0] = 1
    result = odds(State(cells, total), exact=side == 100)
    assert result.probabilities[1, 1] == pytest.approx(1 / 3, abs=1e-12)
    assert result.probabilities[50, 50] == pytest.approx((total - 1) / (side**2 - 4), rel=1e-10)
    assert result.layouts in (None, 3 * comb(9996, 1999))


@pytest.mark.parametrize("doubles", [1, 1500, 2999])
def test_an_unlikely_total_is_exact(doubles):
    # Each H1H1H holds one mine in the middle or two at the ends.
    board = State(np.tile(state("H1H1H#/######").cells, (60, 50)), 3000 + doubles)
    assert odds(board).probabilities[0, 0] == pytest.approx(doubles / 3000, rel=1e-10)


def test_a_wide_state_is_refused_under_an_adjustable_cap():
    with pytest.raises(BudgetError, match="too wide"):
        odds(instance("lattice-41", 0, 0).state)
    board = instance("lattice-15", 1, 0).state
    with pytest.raises(BudgetError, match="cap of 1 MB"):
        odds(board, max_memory_mb=1)
    assert np.nansum(odds(board).probabilities) == pytest.approx(board.total, abs=1e-9)


def test_a_refusal_survives_the_way_back_from_another_process():
    with pytest.raises(BudgetError) as refusal:
        odds(instance("lattice-41", 0, 0).state, max_memory_mb=1)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert type(copy) is type(refusal.value)
    assert str(copy) == str(refusal.value)
    assert str(copy).endswith("1 MB: raise the cap with `max_memory_mb`")


def test_a_refusal_frees_its_tables_at_once(monkeypatch):
    made, build = [], circuit.build_tables

    def watched(groups, plan, tables, *limits):
        made.append(weakref.ref(tables.triples))
        return build(groups, plan, tables, *limits)

    monkeypatch.setattr(circuit, "build_tables", watched)
    with pytest.raises(BudgetError) as refusal:
        odds(instance("lattice-15", 1, 0).state, max_memory_mb=1)
    assert refusal.value.__traceback__ is not None
    assert [reference() for reference in made] == [None]


def test_scatter_100_adds_up_to_its_total():
    board = instance("scatter-100", 1, 1).state
    assert np.nansum(odds(board).probabilities) == pytest.approx(board.total, abs=1e-8)


def test_an_inconsistent_state_has_no_odds():
    with pytest.raises(NoAnswerError):
        odds(state("H1HHH", 4))


def test_published_counts(real):
    counts = {f"hakank/minesweeper{n}.txt": 1 for n in [*range(10), "_config2"]}
    counts |= {"hakank/minesweeper_config3.txt": 4, "hakank/minesweeper_kaye_wire.txt": 2}
    counts |= {"hakank/minesweeper_kaye_splitter.txt": 131072, "pyrtlsweeper/full-circuit.txt": 4}
    counts["ms-toollib/lattice-21x10.mine"] = 4554792137853592266251619291960642102849
    for name, count in counts.items():
        board = read_state(real / name)
        assert odds(board, density=density_for(board), exact=True).layouts == count


def test_published_odds(real):
    for name in ("probability-board_4", "engines-cal_probability_onboard_3"):
        path = real / "ms-toollib" / f"{name}.json"
        chances = odds(read_state(path, total=10)).probabilities
        for row, column, chance in json.loads(path.read_text())["published"]["row_col_probability"]:
            assert chances[row, column] == pytest.approx(chance, abs=1e-12)
    chances = odds(read_state(real / "minesweepr/readme-10x10-10mines.txt", total=10)).probabilities
    assert chances[5, :2] == pytest.approx([6 / 77, 71 / 77], abs=1e-12)
    large = odds(read_state(real / "ms-toollib/probability-csp_prob_gt_1.json", total=540))
    assert np.nanmax(large.probabilities) <= 1
    fifth = real / "ms-toollib/engines-cal_probability_onboard_5.json"
    verdicts = [analyze(read_state(fifth, total=total)).verdict for total in (18, 19)]
    assert verdicts[0] == "inconsistent" != verdicts[1]
