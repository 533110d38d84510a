import itertools
import sys

import pytest

from ambiguity import Game, InputError, autoplay
from tests.guessing import bots

SMALL = {"width": 4, "height": 4, "total": 4}
BOT = "from tests.guessing import bots\n\ndef choose(state):\n    return bots.{}(state)\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path


def corner_clue(seed):
    game = Game(**SMALL, first_click="safe", seed=seed)
    game.reveal((0, 0))
    return game.state.cells[0, 0]


def first_seed_with_a_three():
    return next(seed for seed in itertools.count() if corner_clue(seed) == 3)


def test_a_player_that_raises_gives_the_seed_and_keeps_finished_parts(folder):
    seed = first_seed_with_a_three()
    assert seed >= 10
    with pytest.raises(InputError) as caught:
        autoplay(**SMALL, games=500, player=bots.upset_by_a_three, resume="f", record="record")
    assert f"in the game with seed {seed}, at click 2, " in str(caught.value)
    assert "raised ValueError: a three in the corner (bots.py, line " in str(caught.value)
    assert isinstance(caught.value.__cause__, ValueError)
    assert len((folder / "f").read_text().splitlines()) == 1 + seed // 10
    assert [path.name for path in folder.iterdir()] == ["f"]


def test_a_fault_comes_back_from_a_worker():
    seed = first_seed_with_a_three()
    with pytest.raises(InputError, match=f"seed {seed}, .* a three"):
        autoplay(**SMALL, games=seed + 1, player=bots.upset_by_a_three, jobs=2)


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda state: (0, 0), r"click 2, .* named \(0,0\), which is not hidden"),
        (lambda state: (-1, 0), "off the board"),
        (lambda state: None, "pair, not None"),
        (lambda state: (0.5, 1), "pair, not"),
        (lambda state: state.cells, r"pair, not array\(\[\[10, 10, 10, 10\], \[10"),
        (lambda: (0, 0), "raised TypeError"),
        (lambda state: sys.exit(), "raised SystemExit"),
    ],
)
def test_a_wrong_answer_stops_the_run(player, cause):
    with pytest.raises(InputError, match=f"^in the game with seed 2000000000, .*{cause}"):
        autoplay(**SMALL, player=player, seed=2)


def test_ctrl_c_is_no_fault_of_the_player():
    def interrupted(state):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        autoplay(**SMALL, player=interrupted)


def test_a_lambda_cannot_go_to_workers():
    with pytest.raises(InputError, match=r"cannot be sent to workers.*one job"):
        autoplay(**SMALL, player=lambda state: (0, 0), jobs=2)


def test_a_function_that_only_this_process_has_cannot_go_to_workers(monkeypatch):
    """So it is with a notebook's functions: they pickle, but no worker finds them."""

    def typed_in(state):
        return 0, 0

    typed_in.__module__, typed_in.__qualname__ = bots.__name__, "typed_in"
    monkeypatch.setattr(bots, "typed_in", typed_in, raising=False)
    with pytest.raises(InputError, match="cannot be sent to workers"):
        autoplay(**SMALL, games=1, player=typed_in, jobs=2)


def test_a_module_in_the_current_folder_plays(folder):
    (folder / "bot_in_this_folder.py").write_text(BOT.format("careful"))
    result = autoplay(**SMALL, games=10, player=["bot_in_this_folder:choose", bots.careful])
    assert result.wins and result._played[0] == result._played[1]


def test_two_files_of_one_name_are_two_players(folder):
    for name, bot in (("new", "careful"), ("old", "last_hidden")):
        (folder / name).mkdir()
        (folder / name / "bot.py").write_text(BOT.format(bot))
    result = autoplay(**SMALL, games=10, player=["new/bot.py:choose", "old/bot.py:choose"], jobs=2)
    expected = autoplay(**SMALL, games=10, player=[bots.careful, bots.last_hidden])
    assert result._played == expected._played and result.difference > 0


@pytest.mark.filterwarnings("ignore:the resume file holds games")
def test_an_edited_file_plays_its_games_again(folder):
    for bot in ("last_hidden", "careful"):
        (folder / "bot.py").write_text(BOT.format(bot))
        result = autoplay(**SMALL, games=10, player="bot.py:choose", resume="f")
        assert result._played == autoplay(**SMALL, games=10, player=getattr(bots, bot))._played


@pytest.mark.parametrize(
    ("address", "content", "cause"),
    [
        ("missing.py:choose", "", "cannot load .* FileNotFoundError"),
        ("missing:choose", "", "cannot load .* No module named 'missing'"),
        ("bot.py:choose", "def choose(", "cannot load .* SyntaxError"),
        ("bot.py:choose", "raise SystemExit(1)", "cannot load .* SystemExit"),
        ("bot.py:choose", "", "bot.py has no function 'choose'"),
        ("bot.py:choose", "choose = 3", "no function, but int"),
        ("bot.py", "", "file.py:function"),
        ("bot.py:", "", "file.py:function"),
    ],
)
def test_a_player_that_cannot_be_loaded_says_why(folder, address, content, cause):
    (folder / "bot.py").write_text(content)
    with pytest.raises(InputError, match=cause):
        autoplay(**SMALL, player=address)
