import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings

from ambiguity import InputError, NoAnswerError, State, analyze, explain
from ambiguity.bench.families import instance
from ambiguity.inference import conflicts
from tests import oracles
from tests.boards import consistent_states, random_state, seeds, state
from tests.oracles import BLANK, FLAG, HIDDEN


def keeping(board, kept, *, flags_in_doubt):
    """Return the cells with other clues blank, and other flags hidden if they are in doubt."""
    cells = oracles.as_dict(board.cells)
    for cell, code in cells.items():
        if cell not in kept and (code < BLANK or (flags_in_doubt and code == FLAG)):
            cells[cell] = BLANK if code < BLANK else HIDDEN
    return cells


@settings(max_examples=500)
@given(seeds)
def test_a_conflict_is_minimal_and_wrong_flags_are_safe(seed):
    board = random_state(seed, side=4, max_hidden=6)
    result = analyze(board)
    if result.verdict != "inconsistent":
        assert not result.conflict and not result.wrong_flags
        return

    def fits(kept):
        total = board.total if result.conflict_uses_total else None
        return oracles.fitting(keeping(board, kept, flags_in_doubt=True), total)

    assert not fits(result.conflict)
    assert all(fits(result.conflict - {cell}) for cell in result.conflict)
    assert result.conflict_uses_total == bool(oracles.layouts(board.with_total(None)))
    bare = board.without_flags()
    every = oracles.layouts(bare) or oracles.layouts(bare.with_total(None))
    safe = oracles.split(oracles.as_dict(bare.cells), every)[0] if every else set()
    assert result.wrong_flags == {cell for cell in safe if board.cells[cell] == FLAG}


def test_known_conflicts():
    assert analyze(state("4H/HH")).conflict == {(0, 0)}
    assert analyze(state("1HH/HHH", 5)).conflict_uses_total
    assert analyze(state("HFH/121", 2)).wrong_flags == {(0, 1)}


def assert_minimal_conflict_with_the_total(board):
    result = analyze(board)

    def verdict(kept):
        cells = list(keeping(board, kept, flags_in_doubt=True).values())
        return analyze(State(np.reshape(cells, board.cells.shape), board.total)).verdict

    conflict = result.conflict
    assert result.conflict_uses_total and verdict(conflict) == "inconsistent"
    for cell in sorted(conflict)[:: len(conflict) // 8]:
        assert verdict(conflict - {cell}) != "inconsistent"


def test_a_total_that_is_one_short_on_a_large_board():
    board = instance("stuck-big", 0, 0).state
    assert_minimal_conflict_with_the_total(board.with_total(int((board.cells == FLAG).sum()) - 1))


@pytest.mark.parametrize("total", [100, 600])
def test_a_total_that_is_far_off_on_a_wide_state(total):
    assert_minimal_conflict_with_the_total(instance("lattice-31", 0, 0).state.with_total(total))


def test_a_conflict_is_found_on_a_large_board():
    cells = instance("scatter-300", 0, 0).state.cells.copy()
    cells[200, 100:103], cells[201, 100:103] = (10, 10, 10), (8, 0, 10)
    result = analyze(State(cells))
    assert 0 < len(result.conflict) < 10
    assert all(abs(row - 200) + abs(column - 101) < 12 for row, column in result.conflict)


@settings(max_examples=150)
@given(consistent_states)
def test_every_hidden_cell_has_its_evidence(board):
    every = oracles.layouts(board)
    safe, certain, undetermined = oracles.split(oracles.as_dict(board.cells), every)
    for cell in undetermined:
        result = explain(board, cell)
        mined, empty = map(oracles.mines_of, result.witnesses)
        assert result.status == "undetermined"
        assert cell in mined - empty and mined in every and empty in every
    for cell in sorted(safe | certain)[:3]:
        result = explain(board, cell)

        def proves(clues, total, cell=cell):
            fitting = oracles.fitting(keeping(board, clues, flags_in_doubt=False), total)
            return all((cell in mines) == (cell in certain) for mines in fitting)

        total = board.total if result.uses_total else None
        assert result.status == ("safe" if cell in safe else "certain-mine")
        assert proves(result.clues, total)
        assert not any(proves(result.clues - {clue}, total) for clue in result.clues)
        assert result.uses_total != proves(set(oracles.as_dict(board.cells)), None)


def test_one_two_one_needs_all_three_clues():
    result = explain(state("HHH/121", 2), (0, 1))
    assert (result.clues, result.uses_total) == ({(1, 0), (1, 1), (1, 2)}, False)


def test_the_easiest_move_has_the_fewest_clues():
    result = explain(state("HHH##H/121##0"))
    assert (result.cell, result.clues) == ((0, 5), {(1, 5)})


def test_explain_refuses_what_has_no_answer():
    with pytest.raises(NoAnswerError, match="inconsistent"):
        explain(state("4H/HH"))
    with pytest.raises(InputError, match="not hidden"):
        explain(state("1H"), (0, 0))
    with pytest.raises(InputError, match="off the board"):
        explain(state("1H"), (0, -1))


def test_one_clue_on_a_huge_board_needs_little_memory():
    board = instance("scatter-500", 0, 0).state
    explain(instance("scatter-20", 0, 0).state)  # Loads the kernel.
    tracemalloc.start()
    result = explain(board)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(result.clues) == 1 and peak < 80 * board.cells.size


def test_a_verdict_does_not_wait_for_its_conflict(monkeypatch):
    monkeypatch.delattr(conflicts, "find_conflict")
    assert analyze(state("4H/HH")).verdict == "inconsistent"
