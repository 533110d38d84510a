"""Reviews of whole games."""

import pickle
import random
from collections import Counter

import ms_toollib
import numpy as np
import pytest

from ambiguity import BudgetError, Game, InputError, Layout, analyze, parse_layout, review
from ambiguity.guessing.review.games import three_bv
from ambiguity.reports.review import lines
from ambiguity.support.deadline import Deadline
from tests import oracles
from tests.formats.samples import evf, rawvf, save


def played(mines, *script):
    game = Game.from_layout(parse_layout(mines))
    for action, *cell in script:
        getattr(game, action)(cell)
    return game


def kinds(result):
    return [move.kind for move in result.moves]


def careless_game(seed):
    """Return a small game, and the position before each move that opened cells."""
    chance = random.Random(seed)
    width, height = chance.choice([(4, 3), (5, 2), (6, 2), (3, 3)])
    game = Game(width, height, chance.randint(2, 4), first_click="unprotected", seed=seed)
    positions = []
    for _ in range(60):
        cell = (chance.randrange(height), chance.randrange(width))
        action = chance.choice([game.reveal, game.reveal, game.flag, game.chord, game.chord])
        is_mine = game.layout is not None and game.layout.mask[cell]
        if action == game.reveal and is_mine and chance.random() < 0.8:
            continue
        before = game.state
        if action(cell):
            positions.append(before)
        if game.status != "playing":
            break
    return game, positions


def check_by_brute_force(move, position):
    seen = position.without_flags()
    cells = oracles.as_dict(seen.cells)
    if set(cells.values()) == {oracles.HIDDEN}:
        assert move.kind == "first"
        return
    every = oracles.layouts(seen)
    safe, certain, _ = oracles.split(cells, every)
    risk = sum(not mines.isdisjoint(move.opens) for mines in every) / len(every)
    assert move.mine_chance == pytest.approx(risk)
    if risk == 0:
        assert (move.kind, move.advised) == ("safe", None)
        return
    assert move.cell in move.opens and move.cell not in safe
    assert move.advised in (safe or cells.keys() - certain)
    advised_risk = sum(move.advised in mines for mines in every) / len(every)
    assert move.advised_mine_chance == pytest.approx(advised_risk)
    if risk == 1:
        assert move.kind == "certain-mine"
    elif not safe:
        assert move.kind == "forced-guess"
    else:
        (region,) = (region for region in analyze(seen).regions if move.cell in region.cells)
        assert move.kind == ("forced-guess" if region.unavoidable else "needless-guess")
        if move.kind == "forced-guess":
            cores = (oracles.brute_play(cells, seen.total, mines) for mines in every)
            assert all(core & set(region.cells) for core in cores)


def test_every_move_of_small_games_agrees_with_brute_force():
    met = Counter()
    for seed in range(150):
        game, positions = careless_game(seed)
        result = review(game, effort="quick")
        assert result.outcome == game.status.replace("playing", "unfinished")
        assert result.state == game.state
        assert [move.position for move in result.moves] == positions
        for move, position in zip(result.moves, positions, strict=True):
            check_by_brute_force(move, position)
            met[move.kind, move.chord is not None] += 1
        if game.status == "lost":
            assert game.layout.mask[result.fatal_move.cell]
            is_forced = result.moves[-1].kind in ("first", "forced-guess")
            assert result.loss == ("forced" if is_forced else "avoidable")
        else:
            assert (result.loss, result.fatal_move) == (None, None)
    assert len(met) == 9, "each kind as a click, and all but the first as a chord"


def test_a_guess_that_nothing_could_settle_is_forced_while_cells_are_safe():
    game = played("*...*.\n......", ("reveal", 0, 2), ("reveal", 0, 0))
    assert analyze(review(game).fatal_move.position).safe
    assert review(game).loss == "forced"


def test_a_wrong_flag_is_not_trusted():
    game = played("*.*\n...\n...", ("reveal", 2, 0), ("flag", 0, 1), ("chord", 1, 0))
    move = review(game).fatal_move
    assert (move.number, move.cell, move.chord, move.kind) == (3, (0, 0), (1, 0), "certain-mine")
    assert move.advised == (0, 1)
    assert str(move.position) == "HPH\n121\n000"


def test_a_chord_can_be_sure_to_explode_though_none_of_its_cells_is_certain():
    # The total puts the only mine beside both 1s, so the flag is wrong.
    script = [("reveal", 0, 2), ("reveal", 0, 1), ("flag", 0, 0), ("chord", 0, 1)]
    move = review(played("....\n.*..", *script)).fatal_move
    assert not move.analysis.certain_mines
    assert (move.kind, move.cell, move.mine_chance) == ("certain-mine", (1, 1), 1)


def test_a_cascade_that_swept_a_flag_away_is_replayed():
    game = played("....\n....\n...*", ("flag", 0, 1), ("reveal", 0, 0))
    assert review(game).outcome == "won"


def test_the_first_click():
    assert review(Game(5, 5, 3)).outcome == "unfinished"
    assert review(Game(5, 5, 3)).moves == ()
    result = review(played("*...", ("flag", 0, 2), ("reveal", 0, 0)))
    assert (result.loss, kinds(result), result.moves[0].mine_chance) == ("forced", ["first"], 0.25)
    assert review(played("*...", ("reveal", 0, 1))).moves[0].mine_chance is None


def test_the_total_can_be_left_out():
    game = played("..*..", ("reveal", 0, 0), ("reveal", 0, 4))
    assert kinds(review(game)) == ["first", "safe"]
    assert kinds(review(game, use_total=False)) == ["first", "forced-guess"]
    assert review(game, density=0.2).moves[1].mine_chance == pytest.approx(0.2)


@pytest.mark.parametrize("write", [lambda script: rawvf(script).encode(), evf])
def test_a_replay(write, tmp_path):
    path = tmp_path / "game"
    path.write_bytes(write("lc lr 0,0 rc rr 0,3 lc lr 1,3"))
    result = review(path)
    assert result == review(str(path)) == review(path.read_bytes())
    assert (result.loss, result.three_bv) == ("avoidable", 3)
    assert [(move.number, move.kind) for move in result.moves] == [
        (1, "first"),
        (3, "needless-guess"),
    ]
    assert pickle.loads(pickle.dumps(result)).moves[1].position == result.moves[1].position


@pytest.mark.parametrize(
    ("text", "outcome", "expected"),
    [
        (save("O0,0", "O2,2"), "lost", ["first", "certain-mine"]),
        (save("O0,0", "O2,2", position=2), "unfinished", ["first"]),
        (save("O0,0", "O2,2", "O3,2"), "lost", ["first", "certain-mine"]),
        (save("O0,0", "O2,2", ("RESTART", "0,0,u012"), "O3,2"), "unfinished", ["first", "safe"]),
        (save("O0,0", "F3,0", "F3,2", "O3,1;O2,2"), "lost", ["first", "certain-mine"]),
        (save("O3,2", "O3,0", private=False), "won", ["first", "safe", "safe"]),
    ],
)
def test_a_save_is_reviewed_as_it_stands(text, outcome, expected):
    result = review(text.encode())
    assert (result.outcome, kinds(result)) == (outcome, expected)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (parse_layout("*."), {}, "not Layout"),
        (b"*..\n...", {}, "this is a layout"),
        ("no such file", {}, "cannot read"),
        (save("O0,0").encode(), {"total": 3}, "total of 2, not 3"),
        (save("O0,0").encode(), {"cell": (2, 2)}, "has its own moves"),
        (Game(3, 3, 1), {"effort": "great"}, "the effort"),
        (Game(3, 3, 1), {"density": 2}, "density"),
        (Game(3, 3, 1), {"total": 1, "density": 0.2}, "none is used"),
    ],
)
def test_bad_arguments(source, options, message):
    with pytest.raises(InputError, match=message):
        review(source, **options)


def test_a_timeout_gives_no_kind_that_was_not_proved():
    with pytest.raises(BudgetError):
        review(save("O0,0", "O3,1").encode(), timeout=0)


def test_a_timeout_after_the_kinds_costs_only_the_figures(monkeypatch):
    result = review(save("O0,0", "O3,1").encode(), timeout=100)
    monkeypatch.setattr(Deadline, "passed", property(lambda self: self.seconds_left is not None))
    move = result.fatal_move
    assert (move.kind, move.mine_chance, move.advised) == ("needless-guess", None, (2, 3))
    assert "could not be counted" in " ".join(lines(result))


def numbers_of(mask):
    mines = oracles.mines_of(Layout(mask))
    return [
        [-1 if mine else len(mines & set(oracles.around((r, c)))) for c, mine in enumerate(row)]
        for r, row in enumerate(mask)
    ]


@pytest.mark.parametrize("seed", range(30))
def test_the_3bv_agrees_with_ms_toollib(seed):
    mask = np.random.default_rng(seed).random((3 + seed % 7, 12)) < seed / 80
    assert three_bv(mask) == ms_toollib.cal_bbbv(numbers_of(mask))


def test_real_replays_have_the_outcome_and_3bv_of_ms_toollib(real):
    paths = sorted((real / "replays").glob("*.*"))
    assert paths
    for path in paths:
        video = getattr(ms_toollib, f"{path.suffix[1:].title()}Video")(str(path))
        video.parse()
        video.analyse()
        result = review(path, effort="quick")
        assert (result.outcome == "won", result.three_bv) == (video.is_completed, video.bbbv), path
