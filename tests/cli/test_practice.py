import json

import pytest

from tests.cli.test_review import COIN_FLIP, LUCKY, NEEDLESS

GAME = "4x3:0,0,u012"


@pytest.fixture
def lost(tmp_path):
    (path := tmp_path / "lost.rawvf").write_text(NEEDLESS)
    return path


def test_a_layout_is_played_from_its_start(cli):
    assert "Step 1: " in cli("play", GAME, stdin="h").out
    assert "You won." in cli("play", GAME, stdin="2 3\n0 3").out


def test_a_layout_without_a_start_waits_for_the_first_click(cli, tmp_path):
    (path := tmp_path / "layout").write_text("...*\n....\n")
    assert "no clues yet" in cli("play", path, stdin="h").out
    assert "on a mine" in cli("play", path, "--start", "0,3").err


def test_a_lost_game_is_tried_again_from_any_move_before_the_end(cli, lost):
    assert "You won." in cli("play", lost, stdin="2 3\n0 3").out
    assert "no clues yet" in cli("play", lost, "--move", 0, stdin="h").out
    assert "(2,3) is safe." in cli("play", lost, "--move", 1, stdin="h").out
    assert "lost after move 2" in cli("play", lost, "--move", 2).err


@pytest.mark.parametrize(
    "arguments",
    [("-",), (GAME, "--seed", 1), (GAME, "--no-guess"), ("expert", "--move", 1), ("gone.avf",)],
)
def test_options_that_cannot_apply_are_refused(cli, arguments):
    assert cli("play", *arguments).status == 2


def test_a_folder_of_games_is_summed_up(cli, lost, tmp_path):
    for name, text in {"flip": COIN_FLIP, "lucky": LUCKY, "one": "3x2x2\nHXH\n121\n!"}.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "mine").write_text("4x2x1\nX1HH\n11HH\n")
    result = cli("review", tmp_path)
    *rows, games, missed = result.out.splitlines()
    assert len(rows) == 5 and "error" in rows[-1] and result.status == 2
    assert games == "4 games: avoidable loss (2), forced loss (1), won (1)."
    assert missed == "Steps that were missed: 1-1 (2), 1 clue (1)."
    answers = map(json.loads, cli("review", lost, tmp_path / "mine", "--json").out.splitlines())
    assert [answer["moves"][-1]["missed"] for answer in answers] == ["1-1", "1 clue"]
