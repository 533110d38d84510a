"""Doubtful cells and edges: what is asked, and what follows from the answers."""

import pickle

import numpy as np
import pytest
from PIL import ImageDraw

import ambiguity
from ambiguity.board.state import BLANK, FLAG
from ambiguity.formats import screenshots
from ambiguity.formats.screenshots import DoubtfulReading
from ambiguity.support.errors import InputError
from tests.formats.screenshots.drawn import CELL, LEFT, MIDGAME, TOP, changed, saved, window
from tools.screenshots.games import played


def doubt_about(image, edges=None):
    with pytest.raises(DoubtfulReading) as caught:
        screenshots.read(saved(image), edges)
    assert "\n" not in str(caught.value)
    return caught.value


def pixels(left, top, right, bottom):
    return np.round(np.multiply([left, top, right, bottom], CELL) + [LEFT, TOP] * 2).tolist()


def with_dot(image, cell, colour, radius=0.3):
    y, x = np.add(cell, 0.5)
    ImageDraw.Draw(image).ellipse(pixels(x - radius, y - radius, x + radius, y + radius), colour)
    return image


def test_a_strange_cell_is_marked_in_a_grid_that_can_be_corrected_and_given_back():
    doubt = doubt_about(window(changed(MIDGAME, (0, 7), "K"), 4, 31))
    assert (doubt.doubtful, doubt.edges) == (((0, 7),), ())
    assert doubt.box == pytest.approx(pixels(0, 0, 9, 9), abs=2)
    with pytest.raises(InputError):
        ambiguity.parse_state(doubt.grid)
    state = ambiguity.parse_state(doubt.grid.replace("~", "H"))
    assert (str(state).split(), state.total) == ([row.replace("F", "P") for row in MIDGAME], 10)
    assert state == doubt.state


def test_a_doubt_crosses_between_processes():
    doubt = doubt_about(window(changed(MIDGAME, (0, 7), "K"), 4, 31))
    copy = pickle.loads(pickle.dumps(doubt))
    assert (type(copy), str(copy), vars(copy)) == (DoubtfulReading, str(doubt), vars(doubt))


def test_cells_that_look_alike_are_one_question():
    rows = MIDGAME
    for cell, symbol in {(0, 6): "K", (0, 8): "K", (2, 8): "K", (8, 0): "@", (8, 2): "@"}.items():
        rows = changed(rows, cell, symbol)
    doubt = doubt_about(window(rows))
    assert doubt.looks == (((0, 6), (0, 8), (2, 8)), ((8, 0), (8, 2)))
    assert "(0,6) and 2 more like it" in str(doubt) and "(8,0) and 1 more" in str(doubt)


def test_the_rules_raise_doubt_and_leave_the_reading_alone():
    rows = changed(MIDGAME, (0, 2), "7")
    doubt = doubt_about(window(rows))
    assert (0, 2) in doubt.doubtful and str(doubt.state.with_trusted_flags()).split() == rows


@pytest.mark.parametrize("colour", ["red", "black"])
@pytest.mark.parametrize(("cell", "answer"), [((1, 7), "H"), ((2, 4), "P"), ((2, 5), "3")])
def test_a_dot_is_no_mine_and_the_total_follows_the_answer(cell, answer, colour):
    doubt = doubt_about(with_dot(window(MIDGAME, 4, 31), cell, colour))
    assert (doubt.doubtful, doubt.mines_left) == ((cell,), 4)
    assert ambiguity.parse_state(doubt.grid.replace("~", answer)).total == 10


def test_a_dot_that_fills_a_flags_cell_is_no_tint():
    assert (2, 4) in doubt_about(with_dot(window(MIDGAME), (2, 4), "blue", 0.44)).doubtful


def test_a_ring_is_no_flag():
    image = window(MIDGAME, 4, 31)
    ImageDraw.Draw(image).ellipse(pixels(5.4, 0.4, 8.6, 2.6), None, "red", 5)
    doubt = doubt_about(image)
    assert all(row <= 2 and column >= 5 for row, column in doubt.doubtful)
    rows = [[*row] for row in doubt.grid.splitlines()]
    for row, column in doubt.doubtful:
        rows[1 + row][column] = MIDGAME[row][column]
    state = ambiguity.parse_state("\n".join(map("".join, rows)))
    assert (str(state.with_trusted_flags()).split(), state.total) == (MIDGAME, 10)


@pytest.mark.parametrize("rows", [MIDGAME, ["0000000", "0111000", "01H1000", "0111000", "0000000"]])
def test_the_mines_that_our_own_picture_proves_do_not_come_back_as_shown(rows, cli, tmp_path):
    text = "\n".join(rows).replace("F", "H")
    cli("check", "-", "--picture", tmp_path / "own.png", stdin=f"# ambiguity-state 1\n{text}\n")
    with pytest.raises(DoubtfulReading) as caught:
        ambiguity.read_state(tmp_path / "own.png")
    assert caught.value.grid.replace("~", "H").splitlines()[1:] == text.split()


@pytest.mark.parametrize("cover", [(6.5, 0.5, 8.5, 2.5), (-1, 3.2, 10, 5.4)])
def test_a_board_under_a_dialog(cover):
    image = window(MIDGAME)
    ImageDraw.Draw(image).rectangle(pixels(*cover), "white", "black")
    doubt_about(image)


@pytest.mark.parametrize("rows_seen", [7, 7.2, 7.5, 7.7])
def test_an_edge_is_asked_about_as_an_edge(rows_seen):
    image = window([*MIDGAME[:3], "111112HHH", *["H" * 9] * 5], 4, 31)
    image = image.crop((0, 0, image.width, TOP + round(rows_seen * CELL)))
    doubt = doubt_about(image)
    assert (doubt.edges, doubt.state.total) == (("bottom",), None)
    assert [remedy.value for remedy in doubt.remedies] == ["whole", "bottom"]
    with pytest.raises(InputError):
        ambiguity.parse_state(doubt.grid)
    state = ambiguity.parse_state(saved(image), edges="bottom")
    assert (state.height, state.total) == (8, None)


def test_a_board_that_ends_with_its_picture_is_read_when_the_user_says_so():
    rows = [*MIDGAME[:3], "111112HHH", *["H" * 9] * 3]
    image = window(rows, 8, 31).crop((0, 0, 350, TOP + 7 * CELL))
    assert doubt_about(image).edges == ("bottom",)
    state = ambiguity.parse_state(saved(image), edges="whole")
    assert (str(state.with_trusted_flags()).split(), state.total) == (rows, 10)


@pytest.mark.parametrize("seed", range(6))
def test_the_part_that_is_seen_gets_a_sound_answer(seed):
    game = played(seed, 16, 16, 40)
    image = window(game.text.split(), game.mines_left, 31).crop(pixels(3, 2, 14, 14.4))
    assert doubt_about(image).edges == ("top", "right", "bottom", "left")
    state = ambiguity.parse_state(saved(image), edges="top,left,right,bottom")
    assert (state.width, state.height, state.total) == (13, 14, None)
    mines = game.mines[1:15, 2:15]
    # The true mines fit what was read, so whatever follows from it is true.
    around = sum(np.pad(mines, 1)[r : r + 14, c : c + 13] * 1 for r, c in np.ndindex(3, 3))
    is_clue = state.cells <= 8
    assert is_clue.any() and np.array_equal(around[is_clue], state.cells[is_clue])
    assert not mines[state.cells <= BLANK].any()
    assert mines[(state.cells == FLAG) & ~state.marks.mask].all()


@pytest.mark.parametrize("edges", ["", "up", "whole,top", "top;left"])
def test_edges_that_mean_nothing(edges):
    with pytest.raises(InputError, match="edges must be whole, or some of top,right,bottom,left"):
        screenshots.read(saved(window(MIDGAME)), edges)
