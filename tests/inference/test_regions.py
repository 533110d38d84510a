import pickle
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

from ambiguity import State, analyze, review
from ambiguity.game.perfect_play import state_hiding
from ambiguity.support import deadline
from tests import oracles
from tests.boards import consistent_states, random_state, seeds, state


@pytest.mark.parametrize(
    ("text", "total", "sealed", "forced"),
    [
        ("001H/012H/01HH", 2, False, None),
        ("HH/11/00", 1, True, True),
        ("HH1/HH2/12F", 3, True, True),
        ("11/HH/HH/00", None, False, True),
    ],
)
def test_known_regions(text, total, sealed, forced):
    (region,) = analyze(state(text, total)).regions
    assert (region.sealed, region.forced, region.unavoidable) == (sealed, forced, forced)


def test_a_guess_in_one_forced_region_can_settle_another(cli):
    regions = analyze(state("HFH", 2)).regions
    assert [(region.forced, region.unavoidable) for region in regions] == [(True, None)] * 2
    out = cli("check", "-", "--total", 2, stdin="HFH").out
    assert "unavoidable" not in out and "%" not in out and "a guess elsewhere might" in out


def test_a_region_that_may_be_all_mines_may_need_no_click(cli):
    assert "unavoidable, unless it holds only mines" in cli("check", "-", stdin="HFH").out


@settings(max_examples=400)
@given(consistent_states)
def test_knowing_all_else_never_settles_an_unavoidable_region(board):
    cells = oracles.as_dict(board.cells)
    for region in analyze(board).regions:
        assert region.forced or not region.unavoidable
        for mines in oracles.layouts(board)[:12] if region.unavoidable else ():
            told = {
                cell: oracles.FLAG if cell in mines else len(mines & set(oracles.around(cell)))
                for cell, code in cells.items()
                if code == oracles.HIDDEN and cell not in region.cells
            }
            assert oracles.brute_play(cells | told, board.total, mines)


def test_regions_do_not_depend_on_when_they_are_read(monkeypatch):
    board = state("11/HH/HH/00")
    late = analyze(board, timeout=1000)
    now = deadline.monotonic()
    monkeypatch.setattr(deadline, "monotonic", lambda: now + 2000)
    assert late.regions == analyze(board).regions and late.regions[0].forced


def test_a_region_has_its_catalogue_name():
    result = pickle.loads(pickle.dumps(analyze(state("F22F/2HH2/2HH2/F22F"))))
    assert (result.regions[0].name, result.regions[0].aliases[0]) == ("plane-6-d7349dbe05", "S_min")
    (unnamed,) = analyze(state("HH/11")).regions
    assert (unnamed.name, unnamed.aliases) == (None, ())


def test_the_total_can_help_a_sealed_region():
    text = "HF#H1H#H/FF#####1/#######H"
    regions = {total: analyze(state(text, total)).regions[0] for total in (None, 5)}
    assert regions[None].forced
    assert (0, 0) not in regions[5].cells


def test_envelope_border_and_corners_of_s_min():
    (region,) = analyze(state("F22F/2HH2/2HH2/F22F")).regions
    assert len(region.envelope) == 16
    assert region.border == region.envelope - region.cells
    assert region.corners == {(0, 0), (0, 3), (3, 0), (3, 3)}


@settings(max_examples=200)
@given(seeds)
def test_both_engines_find_the_same_regions(seed):
    board = random_state(seed, side=12, max_hidden=50, faults=False).with_total(None)
    assert analyze(board).regions == analyze(board, engine="sat").regions


@settings(max_examples=400)
@given(consistent_states)
def test_no_layout_lets_perfect_play_settle_a_forced_region(board):
    regions, cells = analyze(board).regions, oracles.as_dict(board.cells)
    for mines in oracles.layouts(board)[:12] if any(r.forced for r in regions) else ():
        core = oracles.brute_play(cells, board.total, mines)
        assert all(region.cells & core for region in regions if region.forced)
    if board.total is None:
        assert all(region.forced for region in regions if region.sealed)


def test_a_huge_region_has_its_envelope():
    cells = np.full((300, 400), 9)
    cells[10:-10, 10:-10] = 10
    (region,) = analyze(State(cells)).regions
    assert (len(region.envelope), len(region.border)) == (282 * 382, 2 * (281 + 381))
    assert region.corners == {(9, 9), (9, 390), (290, 9), (290, 390)}


def test_each_layout_has_a_twin_across_a_coin_flip_that_no_other_cell_can_tell():
    found = 0
    for seed in range(300):
        dice = np.random.default_rng(seed)
        # Flips need mines or walls around them, so these odds favour the top left corner.
        mines = dice.random((3, 5)) < np.array([[0.1, 0.5, 0.4, 0.4, 0.4]] * 2 + [[0.9] * 5])
        hidden = dice.random((3, 5)) < np.array([[0.1, 0.9, 0.8, 0.8, 0.5]] * 2 + [[0.2] * 5])
        board = state_hiding(mines, hidden, use_total=seed % 2)
        flips = [flip for region in analyze(board).regions for flip in region.coin_flips]
        every = set(oracles.layouts(board)) if flips else ()
        for flip, mines in product(flips, every):
            found += 1
            twin = mines ^ frozenset(flip)
            assert twin in every
            for cell in oracles.as_dict(board.cells).keys() - mines - twin:
                around = oracles.around(cell)
                assert len(mines.intersection(around)) == len(twin.intersection(around))
    assert found > 10


def test_a_loss_on_a_coin_flip_inside_a_larger_region_was_forced():
    lost = state("1XHHH/3HHHH/FFFHH/24HHH/HHH1H", 7)
    assert review(lost).loss == "forced"
    (region,) = review(lost).fatal_move.analysis.regions
    assert region.coin_flips == ({(0, 1), (1, 1)},) and not region.unavoidable
