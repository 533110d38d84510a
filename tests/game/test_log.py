import copy
import pickle
import random

import pytest

from ambiguity import Game, InputError, analyze, parse_layout

WALL = "..*..\n..*..\n..*.."


def test_the_log_holds_the_moves_that_changed_the_board():
    game = Game.from_layout(parse_layout("*...\n....\n...*"))
    game.reveal((1, 1))
    game.reveal((1, 1))
    game.chord((1, 1))
    game.flag((1, 1))
    for _ in range(3):
        game.flag((0, 0))
    game.reveal((0, 0))
    game.chord((1, 1))
    assert game.moves == (
        ("open", (1, 1), ((1, 1),)),
        ("flag", (0, 0), ()),
        ("unflag", (0, 0), ()),
        ("flag", (0, 0), ()),
        ("chord", (1, 1), ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2))),
    )


@pytest.mark.parametrize("seed", range(40))
def test_opening_many_cells_is_opening_each_until_the_game_ends(seed):
    chance = random.Random(seed)
    cells = [(chance.randrange(5), chance.randrange(6)) for _ in range(40)]
    at_once, in_turn = (Game(6, 5, seed % 4, seed=seed) for _ in range(2))
    for game in (at_once, in_turn):
        game.flag(cells[seed % 5])
    opened = set()
    for cell in cells:
        if in_turn.status == "playing":
            opened |= in_turn.reveal(cell)
    assert at_once.reveal_all(iter(cells)) == opened
    assert (at_once.state, at_once.status) == (in_turn.state, in_turn.status)
    assert at_once.moves == in_turn.moves


def test_opening_many_cells_stops_at_a_win_or_a_mine():
    won, lost = (Game.from_layout(parse_layout(WALL)) for _ in range(2))
    assert len(won.reveal_all([(0, 0), (1, 1), (0, 4), (0, 2)])) == 12
    assert (won.status, len(won.moves)) == ("won", 2)
    assert lost.reveal_all([(0, 1), (0, 2), (0, 3)]) == {(0, 1), (0, 2)}
    assert lost.status == "lost"
    with pytest.raises(InputError, match="the game is lost"):
        lost.reveal_all([(0, 3)])


def test_the_safe_cells_of_an_analysis_can_be_opened_at_once():
    game = Game.of_size("intermediate", seed=3)
    game.reveal((8, 8))
    safe = analyze(game.state).safe
    assert safe
    assert game.reveal_all(safe) >= safe


@pytest.mark.parametrize("cells", [[(0, 0), (9, 9)], (0, 0), None])
def test_a_bad_cell_among_many_opens_none(cells):
    game = Game.from_layout(parse_layout(WALL))
    with pytest.raises(InputError, match="the cell"):
        game.reveal_all(cells)
    assert game.moves == ()


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_of_a_game_plays_on_alone(copied):
    game = Game.from_layout(parse_layout(WALL))
    game.reveal((0, 0))
    before, other = game.state, copied(game)
    other.reveal((0, 4))
    assert (other.status, game.status, game.state) == ("won", "playing", before)
