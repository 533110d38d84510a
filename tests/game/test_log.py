import copy
import pickle
import random
from itertools import product

import pytest

from ambiguity import Game, InputError, analyze, parse_layout
from ambiguity.board.state import EXPLODED, FLAG, HIDDEN
from ambiguity.formats.record import Recorder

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


class PlainGame:
    """The rules, on sets of cells."""

    def __init__(self, cells, mines, sweeps_flags):
        self.cells, self.mines, self.sweeps_flags = cells, mines, sweeps_flags
        self.open, self.flags = set(), set()

    def around(self, cell):
        return {(r, c) for r, c in self.cells if max(abs(r - cell[0]), abs(c - cell[1])) == 1}

    def reveal(self, cell, by_cascade=False):
        if cell not in self.open and (cell not in self.flags or (by_cascade and self.sweeps_flags)):
            self.open.add(cell)
            self.flags.discard(cell)
            if not (self.around(cell) | {cell}) & self.mines:
                for near in self.around(cell):
                    self.reveal(near, by_cascade=True)

    def flag(self, cell):
        self.flags ^= {cell} - self.open

    def chord(self, cell):
        around = self.around(cell)
        if cell in self.open and len(around & self.flags) == len(around & self.mines):
            for near in around:
                self.reveal(near)

    def shows(self, cell):
        if cell not in self.open:
            return FLAG if cell in self.flags else HIDDEN
        return EXPLODED if cell in self.mines else len(self.around(cell) & self.mines)


@pytest.mark.parametrize("sweeps_flags", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_games_and_records_follow_the_plain_rules(seed, sweeps_flags):
    chance, cells = random.Random(seed), list(product(range(5), range(7)))
    plain = PlainGame(cells, set(chance.sample(cells, 1 + seed % 5)), sweeps_flags)
    rows = ("".join(".*"[(r, c) in plain.mines] for c in range(7)) for r in range(5))
    layout = parse_layout("\n".join(rows))
    game, recorder = Game.from_layout(layout), Recorder(layout.mask, sweeps_flags)
    actions = {"reveal": recorder.open, "flag": recorder.toggle_flag, "chord": recorder.chord}
    seen, returned = {}, []
    for step in range(200):
        action, cell = "flag" if step < 6 else chance.choice(list(actions)), chance.choice(cells)
        before = set(plain.open)
        getattr(plain, action)(cell)
        actions[action](cell)
        seen[len(recorder.moves)] = [plain.shows(cell) for cell in cells]
        is_won = plain.open == set(cells) - plain.mines
        status = "lost" if plain.open & plain.mines else "won" if is_won else "playing"
        assert recorder.status == status
        if sweeps_flags:
            returned.append((getattr(game, action)(cell) or set(), plain.open - before))
            assert game.state.cells.ravel().tolist() == seen[len(game.moves)]
            assert game.status == status
        if status != "playing":
            break
    assert all(opened == expected for opened, expected in returned)
    record = recorder.record()
    for count in chance.sample(list(seen), len(seen)):
        assert record.state_after(count).cells.ravel().tolist() == seen[count]
