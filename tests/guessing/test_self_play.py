from itertools import combinations

import numpy as np
import pytest

from ambiguity import Game, Layout, State, advise, analyze
from ambiguity.counting.diagrams.counter_kernel import total_and_density
from ambiguity.counting.diagrams.recount_kernel import new_counter
from ambiguity.guessing.advice import traps_kernel
from ambiguity.guessing.advice.choosing import ALLOWANCES, EFFORTS, Allowance, Round, fitted_network
from ambiguity.guessing.autoplay.match import Match, play_out
from ambiguity.repair.flat_kernel import position_of
from tests import oracles
from tests.boards import random_state
from tests.kernels import no_stop, uncompiled, watched
from tools.guessing.gambles import ValuedMatch


def dealt(size, seed):
    game = Game.of_size(size, first_click="safe", seed=seed)
    game.reveal((0, 0))
    return game


def asked_at_each_guess(game, effort):
    guesses = 0
    while game.status == "playing":
        if safe := analyze(game.state).safe:
            game.reveal_all(safe)
        else:
            game.reveal(advise(game.state, effort=effort, top=1).cell)
            guesses += 1
    return game.status == "won", guesses


@pytest.mark.kernels
@pytest.mark.parametrize("effort", EFFORTS)
def test_a_game_played_out_goes_as_if_advise_were_asked(effort, monkeypatch):
    guesses = watched(monkeypatch, Match, "choose")
    for seed in range(25):
        game = dealt("expert", seed)
        guesses.clear()
        assert (play_out(game.layout, effort), len(guesses)) == asked_at_each_guess(game, effort)


def test_a_position_that_is_too_wide_is_played_by_its_odds(monkeypatch):
    monkeypatch.setattr(Match, "choose", lambda _: None)
    outcomes = [play_out(dealt("beginner", seed).layout, "quick") for seed in range(40)]
    assert 25 < sum(outcomes) < 40


@pytest.mark.parametrize("layouts", [1, 20])
def test_luck_sums_to_zero_over_all_layouts(layouts, monkeypatch):
    monkeypatch.setitem(ALLOWANCES, "quick", Allowance(layouts, 10**9, 4, (Round(2, 0.1),)))
    luck = []
    for mines in combinations(range(1, 15), 3):
        mask = np.isin(np.arange(15), mines).reshape(3, 5)
        layout = Layout(mask, (0, 0))
        match = ValuedMatch(layout, ALLOWANCES["quick"], fitted_network(), no_stop())
        luck.append(match.play(promised_opening=False))
        assert match.lost != play_out(layout, "quick")
    assert abs(sum(luck)) < 1e-9 < 0.1 < np.std(luck)


@pytest.mark.parametrize("total", [0, 8])
def test_a_game_without_a_choice_is_won(total, monkeypatch):
    guesses = watched(monkeypatch, Match, "choose")
    assert play_out(dealt(f"3x3x{total}", 0).layout, "quick") and not guesses


def test_a_trap_that_is_sprung_is_a_flip_that_no_other_cell_can_see():
    traps_seen = exactly_weighed = 0
    with uncompiled():
        for seed in range(400):
            board = random_state(seed, faults=False)
            model = total_and_density(board, None)
            counter, _ = new_counter(board.cells, *model, 1)
            traps = np.zeros(40, traps_kernel.TRAP)
            for trap in traps[: traps_kernel.find_traps(counter, traps)]:
                cells = [position_of(cell, counter.stride) for cell in trap.cells[: trap.length]]
                empty, mined = set(cells[: trap.empty]), set(cells[trap.empty :])
                flipped = set(cells[: 2 * trap.empty])
                layouts = oracles.layouts(board)
                sprung = [mines for mines in layouts if mined <= mines and not empty & mines]
                for mines in sprung:
                    assert seen(board, mines, flipped) == seen(board, mines ^ flipped, flipped)
                traps_seen += bool(sprung)
                now = counter.levels[0]
                if now.components == 1 and not now.far and board.total is not None:
                    arrays = counter.nodes, counter.layers, counter.marks, counter.chance[0]
                    chance = traps_kernel.chance_of_trap(*arrays, now, trap)
                    assert chance == pytest.approx(2 * len(sprung) / len(layouts))
                    exactly_weighed += 1
    assert min(traps_seen, exactly_weighed) > 10


def seen(board: State, mines, left_out):
    """Return what every cell that can be opened shows, but for those `left_out`."""
    return {
        cell: len(mines.intersection(oracles.around(cell)))
        for cell, code in oracles.as_dict(board.cells).items()
        if cell not in mines | left_out and code != oracles.BLANK
    }
