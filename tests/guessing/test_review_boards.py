"""Reviews of a lone board."""

import numpy as np
import pytest

from ambiguity import Game, InputError, NoAnswerError, State, analyze, review
from ambiguity.bench.families import instance
from ambiguity.board.state import EXPLODED, FLAG, HIDDEN, SHOWN_MINE
from tests.boards import state


@pytest.mark.parametrize("seed", range(30))
def test_a_board_is_judged_as_its_game_whatever_mines_and_flags_it_shows(seed):
    game, chance = Game(6, 6, 9, seed=seed), np.random.default_rng(seed)
    game.reveal((0, 0))
    while game.status == "playing":
        if seed % 2 and (safe := analyze(game.state, engine="sat").safe):
            game.reveal_all(safe)
        else:
            game.reveal(chance.choice(np.argwhere(game.state.cells == HIDDEN)))
    cells = game.state.cells.copy()
    cells[(cells == HIDDEN) & (chance.random(cells.shape) < 0.3)] = FLAG
    cells[(cells == HIDDEN) & game.layout.mask] = SHOWN_MINE
    of_game, of_board = (review(source, effort="quick") for source in (game, State(cells, 9)))
    assert (of_board.outcome, of_board.loss) == (of_game.outcome, of_game.loss)
    assert of_board.three_bv in (None, of_game.three_bv)
    if game.status == "lost":
        (move,) = of_board.moves
        for key in ("cell", "kind", "mine_chance", "advised"):
            assert getattr(move, key) == getattr(of_game.fatal_move, key)
        assert move.position.without_flags() == of_game.fatal_move.position


@pytest.mark.parametrize(
    ("text", "total", "outcome"),
    [
        ("HH\n11", 1, "unfinished"),
        ("FH\n11", 1, "unfinished"),
        ("F1\n11", None, "won"),
        ("*1\n11", 1, "won"),
        ("H1\n11", 1, "won"),
    ],
)
def test_a_board_that_is_not_lost_has_no_move(text, total, outcome):
    result = review(state(text, total))
    assert (result.outcome, result.loss, result.moves) == (outcome, None, ())


def test_the_total_can_make_a_loss_avoidable():
    board = state("H1X1HH")
    with pytest.raises(InputError, match="the total might"):
        review(board)
    assert review(board, use_total=False).summary.startswith("By the clues alone, the loss was f")
    assert review(board, total=1).loss == "avoidable"


def test_a_board_with_only_a_first_click():
    result = review(state("XH*\nHFH", 2))
    assert (result.loss, result.moves[0].kind) == ("forced", "first")


def test_mines_around_one_clue_were_a_chord():
    (move,) = review(state("XFX\nF2H\nHHH", 2)).moves
    assert (move.opens, move.kind) == (((0, 0), (0, 2)), "forced-guess")
    assert move.mine_chance == pytest.approx(1 - 15 / 28)


@pytest.mark.parametrize(
    ("text", "message"),
    [("*HH*\n1111", "not which one exploded"), ("XHHX\n1111", "no one move could open")],
)
def test_a_board_that_does_not_show_the_fatal_click_asks_for_it(text, message):
    with pytest.raises(InputError, match=f"{message}: name the fatal click with `cell`"):
        review(state(text, 2))
    (move,) = review(state(text, 2), cell=(0, 3)).moves
    assert (move.cell, move.kind, str(move.position)) == ((0, 3), "certain-mine", "HHHH\n1111")


@pytest.mark.parametrize(
    ("text", "cell", "error", "message"),
    [
        ("XH\n11", (1, 0), InputError, "is an open cell"),
        ("XH\n11", (0, 1), InputError, "not a mine that has exploded"),
        ("XH\n11", (5, 1), InputError, "off the board"),
        ("*H\n11", (0, 1), NoAnswerError, "inconsistent"),
        ("XH\n01", None, NoAnswerError, "inconsistent"),
        ("X2*\n121", None, InputError, "uncovered the board"),
    ],
)
def test_a_board_that_no_loss_explains(text, cell, error, message):
    with pytest.raises(error, match=message):
        review(state(text), cell=cell)


def test_a_position_too_wide_to_count_still_gets_its_kind():
    wide = instance("lattice-15", 1, 0).state
    before = analyze(wide)
    cells = wide.cells.copy()
    cells[min(before.undetermined)] = EXPLODED
    (move,) = review(State(cells, wide.total), max_memory_mb=1).moves
    assert move.kind == ("needless-guess" if before.safe else "forced-guess")
    assert (move.mine_chance, move.odds) == (None, None)


def test_a_real_screenshot_of_a_lost_game(real):
    path = real / "screenshots" / "gnome-mines-beginner-lost.png"
    rows = path.with_suffix(".txt").read_text().split()
    move = review(path, total=10).fatal_move
    assert rows[move.cell[0]][move.cell[1]] == "X"
    assert rows[move.advised[0]][move.advised[1]] in "HW"
    assert move.kind == "needless-guess"
