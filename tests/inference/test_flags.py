"""A player's flags are marks, and a verdict names the given flags that it assumes."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings

from ambiguity import (
    Game,
    Layout,
    State,
    advise,
    analyze,
    best_guess,
    explain,
    odds,
    parse_state,
    to_cnf,
)
from ambiguity.bench.families import instance
from ambiguity.board.state import MARK, played_state
from ambiguity.inference.flags import with_proved_flags
from ambiguity.reports.analysis import sentence
from tests import oracles
from tests.boards import density_for, random_state, seeds, state
from tests.oracles import FLAG, HIDDEN


def carelessly_flagged(seed):
    """Return a state with no flags, and the same with flags on random hidden cells."""
    bare = random_state(seed, max_hidden=6, faults=False).without_flags()
    dice = np.random.default_rng(seed).random(bare.cells.shape)
    cells = np.where((bare.cells == HIDDEN) & (dice < 0.4), FLAG, bare.cells)
    return bare, played_state(cells, bare.total)


@settings(max_examples=60)
@given(seeds)
def test_no_answer_rests_on_a_players_flag(seed):
    bare, flagged = carelessly_flagged(seed)
    cells = oracles.as_dict(bare.cells)
    if sum(code == HIDDEN for code in cells.values()) > 12:
        return
    safe, certain, undetermined = oracles.split(cells, oracles.layouts(bare))
    flags = {cell for cell in cells if flagged.cells[cell] == FLAG}
    result = analyze(flagged)
    assert (result.safe, result.undetermined) == (safe, undetermined)
    assert (result.certain_mines, result.wrong_flags) == (certain - flags, safe & flags)
    assert not result.assumed_flags
    assert set(with_proved_flags(flagged).marks) == flags - certain
    density = density_for(bare)
    chances = odds(flagged, density=density).probabilities
    np.testing.assert_allclose(chances, odds(bare, density=density).probabilities)
    wins = best_guess(bare, density=density).win_chance
    assert best_guess(flagged, density=density).win_chance == pytest.approx(wins)
    assert advise(flagged, density=density).win_chance == pytest.approx(wins)
    for cell in flagged.marks:
        assert explain(flagged, cell).status == explain(bare, cell).status
        assert f"c cell {cell[0]} {cell[1]} " in to_cnf(flagged)


def test_a_flag_on_a_coin_flip_decides_nothing_unless_it_is_trusted():
    game = Game.from_layout(Layout([[1, 0], [0, 0], [0, 0], [0, 0]]))
    game.reveal((3, 0))
    game.flag((0, 1))
    assert game.state.cells[0, 1] == FLAG and game.state.marks == {(0, 1)}
    assert advise(game.state).win_chance == 0.5
    assert analyze(game.state.with_trusted_flags()).safe == {(0, 0)}


def test_marks_stay_marks():
    board = State([[HIDDEN, MARK], [1, 1]], 1)
    copies = (
        board.with_total(2),
        pickle.loads(pickle.dumps(board)),
        parse_state(f"# ambiguity-state 1\n{board}"),
    )
    assert all(copy.marks == {(0, 1)} for copy in copies)
    assert board != board.with_trusted_flags()


def safe_with_only(board, flags):
    cells = {
        cell: HIDDEN if code == FLAG and cell not in flags else code
        for cell, code in oracles.as_dict(board.cells).items()
    }
    return oracles.split(cells, oracles.fitting(cells, board.total))[0]


@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_assumed_flags_are_a_minimal_set_that_gives_the_safe_cells(engine):
    assuming = 0
    for seed in range(300):
        board = random_state(seed, side=4, max_hidden=7, faults=False)
        result = analyze(board, engine=engine)
        if (board.cells >= HIDDEN).sum() > 10:
            continue
        assumed = set(result.assumed_flags)
        assuming += bool(assumed)
        assert result.safe <= safe_with_only(board, assumed)
        assert result.assumption.cells == set(result.safe) - safe_with_only(board, set())
        assert not any(result.safe <= safe_with_only(board, assumed - {flag}) for flag in assumed)
    assert assuming > 10


def test_the_verdict_states_its_condition():
    result = analyze(state("FHHH/1HH0"))
    assert result.assumed_flags == {(0, 0)}
    assert sentence(result).endswith("3 safe cells, and 2 more if the flag at (0,0) is right.")
    assert sentence(analyze(state("FH/1H"))).startswith("No guess is needed now if the flag at")
    assert sentence(analyze(state("1F1H"))).endswith("logic gives 1 safe cell.")


def test_a_hard_state_keeps_every_flag_that_is_not_shown_to_be_needless():
    board = instance("circuit-4", 0, 0).state
    result = analyze(board)
    needless = (board.cells == FLAG) & ~result.assumed_flags.mask
    assert result.safe and result.safe <= analyze(board.with_cells(needless, HIDDEN)).safe
