import pytest

from ambiguity import parse_state
from ambiguity.formats import screenshots
from ambiguity.formats.reading import Note
from ambiguity.formats.screenshots.counter import read_displays
from ambiguity.formats.screenshots.patches import Axis, Grid
from tests.formats.screenshots.drawn import CELL, LEFT, MIDGAME, TOP, changed, saved, window

FLAGS = "".join(MIDGAME).count("F")
LOST = changed(changed(MIDGAME, (0, 7), "*"), (3, 6), "X")


def total_in(*drawn):
    return screenshots.read(saved(window(*drawn))).state.total


@pytest.mark.parametrize("number", [0, 12, 34, 56, 78, 99, 101, 417, -3, -21])
def test_every_digit_of_a_display(number):
    board = Grid(Axis(LEFT, CELL, 9), Axis(TOP, CELL, 9))
    assert read_displays(window(MIDGAME, number, 250), board) == (number, 250, True)


@pytest.mark.parametrize("counter", [4, 13, -1])
def test_the_total_is_the_counter_and_the_flags(counter):
    assert total_in(MIDGAME, counter, 77) == counter + FLAGS


@pytest.mark.parametrize(
    ("counter", "timer"),
    [
        pytest.param(None, None, id="no display"),
        pytest.param(7, None, id="one display, which may be the timer"),
        pytest.param(None, 7, id="one display on the right"),
        pytest.param(7, 10 - FLAGS, id="the right one gives the usual total"),
        pytest.param(10, 7, id="the counter may ignore the flags"),
        pytest.param(70, 7, id="too many for the board"),
    ],
)
def test_no_total_is_taken_in_doubt_and_a_note_says_so(counter, timer):
    reading = screenshots.read(saved(window(MIDGAME, counter, timer)))
    assert reading.state.total is None
    assert [note.remedy.means for note in reading.notes if isinstance(note, Note)] == ["total"]


def test_a_lost_game_gives_a_total_only_if_the_shown_mines_agree():
    assert total_in(LOST, 2, 77) == FLAGS + 2
    assert total_in(LOST, 5, 77) is None


def test_a_lone_display_is_the_counter_if_it_gives_the_usual_total():
    assert total_in(MIDGAME, 10 - FLAGS) == 10


def test_a_new_game_is_known_by_its_counter():
    assert total_in(["H" * 9] * 9, 10, 0) == 10


def test_a_board_without_a_counter_has_an_unread_total_unless_it_is_a_part():
    picture = saved(window(MIDGAME, None, None))
    assert parse_state(picture).total_unread
    assert not parse_state(picture, edges="left").total_unread
