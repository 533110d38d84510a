import json
from typing import get_args

import pytest

import ambiguity
from ambiguity import InputError, read_state, save_board, save_json, save_picture
from ambiguity.formats.registry import TARGETS, Target
from tests.boards import state

BOARD = state("001H/012H/01HH", 2)


@pytest.mark.parametrize(
    ("command", "function"),
    [("check", "analyze"), ("odds", "odds"), ("explain", "explain"), ("guess", "best_guess")],
)
def test_saved_json_is_what_the_command_prints(cli, tmp_path, command, function):
    save_board(BOARD, tmp_path / "board.txt")
    save_json(getattr(ambiguity, function)(BOARD), tmp_path / "answer.json")
    printed = cli(command, tmp_path / "board.txt", "--json").json
    assert json.loads((tmp_path / "answer.json").read_text()) == printed


def test_a_format_without_marks_gets_only_the_flags_that_are_proved(tmp_path):
    marked = state("001P/012H/01PH", 2)
    assert save_board(marked, tmp_path / "a.txt") == () and read_state(tmp_path / "a.txt") == marked
    assert save_board(marked, tmp_path / "a.mine", to="mine")
    assert read_state(tmp_path / "a.mine") == state("001H/012H/01FH", 2)
    assert set(get_args(Target)) == set(TARGETS)


def test_a_picture_has_its_title_as_text(tmp_path):
    save_picture(ambiguity.analyze(BOARD), tmp_path / "a.svg", title="<b>")
    assert "&lt;b&gt;" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("save", [save_board, save_json, save_picture])
def test_what_cannot_be_saved_is_named(tmp_path, save):
    with pytest.raises(InputError, match="str"):
        save("HH/11", tmp_path / "a.svg")
    assert list(tmp_path.iterdir()) == []
