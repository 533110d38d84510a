import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ambiguity import Game, InputError, Layout, State, analyze, parse_layout, solve
from ambiguity.game import perfect_play
from ambiguity.game.single_clues_kernel import after_single_clues
from tests import oracles
from tests.boards import random_layout, seeds


def assert_matches_slow_player(layout, use_total):
    core = oracles.slow_play(layout, layout.start, use_total)
    result = solve(layout, use_total=use_total)
    assert result.core == core
    assert result.solved == (core <= oracles.mines_of(layout))


@settings(max_examples=200)
@given(seeds, st.integers(1, 12), st.integers(1, 12), st.floats(0.1, 0.35), st.booleans())
def test_perfect_play_matches_a_slow_player(seed, height, width, density, use_total):
    assert_matches_slow_player(random_layout(seed, height, width, density), use_total)


@pytest.mark.parametrize("seed", range(10))
def test_expert_play_matches_a_slow_player(seed):
    assert_matches_slow_player(random_layout(seed, 16, 30, 0.2), seed % 2 == 0)


@pytest.mark.parametrize(
    ("name", "module"), [("_SMALL_CELLS", perfect_play), ("PATIENCE", perfect_play)]
)
def test_the_paths_for_huge_boards_and_stubborn_cells_agree(monkeypatch, name, module):
    layouts = [random_layout(seed, 70, 120, 0.1 + seed / 100) for seed in range(12)]
    expected = [(solve(x).core, solve(x, use_total=False).core) for x in layouts]
    monkeypatch.setattr(module, name, 0)
    assert [(solve(x).core, solve(x, use_total=False).core) for x in layouts] == expected


@pytest.mark.parametrize("seed", range(6))
def test_bit_rules_match_plain_rules_across_strips_and_tiles(seed):
    layout = random_layout(seed, 66 + seed, 110 + seed, 0.1)
    mines = oracles.mines_of(layout)
    hidden, pending = set(oracles.as_dict(layout.mask)) - {layout.start}, [layout.start]
    while pending:
        clue = pending.pop()
        near = hidden.intersection(oracles.around(clue))
        on_board = 0 <= clue[0] < layout.height and 0 <= clue[1] < layout.width
        if (
            on_board
            and clue not in hidden
            and clue not in mines
            and len({c in mines for c in near}) == 1
        ):
            hidden -= near
            pending += [other for cell in near for other in (cell, *oracles.around(cell))]
    left = after_single_clues(layout.mask, perfect_play.all_but(layout.start, layout.mask.shape))
    assert set(map(tuple, np.argwhere(left).tolist())) == hidden


@settings(max_examples=60)
@given(seeds, st.booleans())
def test_each_move_follows_from_its_clues_as_the_player_sees_them(seed, use_total):
    layout = random_layout(seed, 7, 7, 0.22)
    result, mines = solve(layout, use_total=use_total, moves=True), oracles.mines_of(layout)
    cells = np.full((7, 7), oracles.HIDDEN)
    cells[layout.start] = oracles.BLANK
    for move in result.moves:
        seen = cells.copy()
        for clue in move.clues:
            assert cells[clue] == oracles.BLANK
            seen[clue] = len(mines.intersection(oracles.around(clue)))
        assert use_total or not move.uses_total
        proof = analyze(State(seen, len(mines) if move.uses_total else None), engine="sat")
        assert move.cell in (proof.safe if move.action == "open" else proof.certain_mines)
        cells[move.cell] = oracles.BLANK if move.action == "open" else oracles.FLAG
    unopened = {cell for cell, code in oracles.as_dict(cells).items() if code != oracles.BLANK}
    assert unopened - mines == result.core - mines
    assert result.difficulty == max((len(move.clues) for move in result.moves), default=0)


def test_known_layouts():
    line = parse_layout("..*.", start=(0, 0))
    assert solve(line).needed_total and not solve(line, use_total=False).solved
    block = solve(parse_layout("**../**../..../...."), start=(3, 3), use_total=False)
    assert block.solved and block.core == {(0, 0)}
    corner = parse_layout("*../.../...")
    assert solve(corner, start=(2, 2)).solved and not solve(corner, start=(1, 1)).solved
    with pytest.raises(InputError, match="name the first click"):
        solve(corner)
    with pytest.raises(InputError, match="on a mine"):
        solve(corner, start=(0, 0))


def test_several_starts_can_solve_what_none_does_alone(cli):
    text = "...*.\n..*..\n*...."
    layout, starts = parse_layout(text), [(0, 0), (2, 4)]
    assert [solve(layout, start=start).solved for start in starts] == [False, False]
    both = solve(layout, start=starts, moves=True)
    assert (both.solved, both.start, both.starts) == (True, (0, 0), tuple(starts))
    assert sum(move.action == "open" for move in both.moves) == 15 - 3 - 2
    assert cli("solve", "-", "--start", "0,0", "--start", "2,4", "--json", stdin=text).json[
        "solved"
    ]
    for bad in ([(0, 0), (0, 3)], [(0, 0), 1], [], 3, "00"):
        with pytest.raises(InputError, match="start"):
            solve(layout, start=bad)


def test_tathams_boards_need_no_guess(real):
    layouts = [
        parse_layout(line) for line in (real / "tatham/generated-ids.txt").read_text().split()
    ]
    assert all(solve(layout).solved for layout in layouts)
    assert solve(layouts[5]).needed_total


cells = st.tuples(st.integers(0, 4), st.integers(0, 5))
BOARD = {(row, column) for row in range(5) for column in range(6)}


class GameMachine(RuleBasedStateMachine):
    """Plays a Game beside a model made of sets."""

    @initialize(seed=seeds, first=cells, rule=st.sampled_from(["opening", "safe", "unprotected"]))
    def start(self, seed, first, rule):
        self.game, self.opened, self.flags = (
            Game(6, 5, 4, first_click=rule, seed=seed),
            set(),
            set(),
        )
        self.game.reveal(first)
        self.mines = oracles.mines_of(self.game.layout)
        assert len(self.mines) == 4
        assert rule == "unprotected" or first not in self.mines
        assert rule != "opening" or self.clue(first) == 0
        self.open(first)

    def clue(self, cell):
        return len(self.mines.intersection(oracles.around(cell)))

    def open(self, cell):
        if cell in BOARD - self.opened:
            self.opened.add(cell)
            self.flags.discard(cell)
            for near in (
                oracles.around(cell) if cell not in self.mines and not self.clue(cell) else ()
            ):
                self.open(near)

    def status(self):
        return (
            "lost"
            if self.opened & self.mines
            else "won"
            if self.opened == BOARD - self.mines
            else "playing"
        )

    @rule(cell=cells, action=st.sampled_from(["reveal", "flag", "flag", "chord", "chord"]))
    def move(self, cell, action):
        if self.status() != "playing":
            with pytest.raises(InputError):
                getattr(self.game, action)(cell)
            return
        before, opened = set(self.opened), getattr(self.game, action)(cell)
        around = set(oracles.around(cell))
        if action == "flag":
            self.flags ^= {cell} - self.opened
        elif action == "reveal" and cell not in self.flags:
            self.open(cell)
        elif (
            action == "chord"
            and cell in self.opened
            and len(around & self.flags) == self.clue(cell)
        ):
            for near in around - self.flags:
                self.open(near)
        assert (opened or set()) == self.opened - before

    @invariant()
    def shows_what_the_model_does(self):
        expected = dict.fromkeys(BOARD, 10) | dict.fromkeys(self.flags, 11)
        expected |= {cell: 15 if cell in self.mines else self.clue(cell) for cell in self.opened}
        assert oracles.as_dict(self.game.state.cells) == expected
        assert self.game.status == self.status()


TestGame = GameMachine.TestCase
TestGame.settings = settings(max_examples=60, stateful_step_count=25)


def test_a_chord_against_a_wrong_flag_loses():
    game = Game.from_layout(Layout([[1, 0, 0], [0, 0, 0]]))
    game.reveal((1, 1))
    game.flag((0, 2))
    game.chord((1, 1))
    assert game.status == "lost"


def test_a_huge_cascade_wins_at_once():
    game = Game(700, 700, 0)
    assert (len(game.reveal((0, 0))), game.status) == (490_000, "won")


def test_standard_sizes_and_seeds():
    games = [
        Game.of_size(size, seed=5) for size in ("beginner", "intermediate", "expert", "30x16x99")
    ]
    for game in games:
        game.reveal((3, 3))
    assert [game.layout.total for game in games] == [10, 40, 99, 99]
    assert games[2].layout == games[3].layout
