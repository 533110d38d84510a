import pickle
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import ambiguity
from ambiguity.formats import screenshots
from ambiguity.formats.screenshots import DoubtfulReading, survey
from ambiguity.support.errors import InputError
from tests.formats.screenshots.drawn import CELL, LEFT, MIDGAME, TOP, changed, saved, window


def doubt_about(image):
    with pytest.raises(DoubtfulReading) as caught:
        screenshots.read(saved(image))
    assert "\n" not in str(caught.value)
    return caught.value


def test_a_strange_cell_is_marked_in_a_grid_that_can_be_corrected_and_given_back():
    doubt = doubt_about(window(changed(MIDGAME, (0, 7), "K"), 4, 31))
    assert doubt.doubtful == ((0, 7),)
    assert doubt.box == pytest.approx((LEFT, TOP, LEFT + 9 * CELL, TOP + 9 * CELL), abs=2)
    with pytest.raises(InputError):
        ambiguity.parse_state(doubt.grid)
    state = ambiguity.parse_state(doubt.grid.replace("~", "H"))
    assert (str(state.with_trusted_flags()).split(), state.total) == (MIDGAME, 10)


def test_a_doubt_crosses_between_processes():
    doubt = doubt_about(window(changed(MIDGAME, (0, 7), "K")))
    copy = pickle.loads(pickle.dumps(doubt))
    assert (type(copy), str(copy), vars(copy)) == (DoubtfulReading, str(doubt), vars(doubt))


def test_the_rules_raise_doubt_and_leave_the_reading_alone():
    rows = changed(MIDGAME, (0, 2), "7")
    doubt = doubt_about(window(rows))
    assert (0, 2) in doubt.doubtful and str(doubt.state.with_trusted_flags()).split() == rows


@pytest.mark.parametrize("rows_seen", [7, 7.2, 7.5, 7.7])
def test_a_board_that_runs_out_of_the_image(rows_seen):
    image = window([*MIDGAME[:3], "111112HHH", *["H" * 9] * 5], 4, 31)
    doubt = doubt_about(image.crop((0, 0, image.width, TOP + round(rows_seen * CELL))))
    assert (doubt.state.height - 1, 0) in doubt.doubtful


@pytest.mark.parametrize("cover", [(6.5, 0.5, 8.5, 2.5), (-1, 3.2, 10, 5.4)])
def test_a_board_under_a_dialog(cover):
    image = window(MIDGAME)
    box = np.multiply(cover, CELL) + [LEFT, TOP] * 2
    ImageDraw.Draw(image).rectangle(box.tolist(), "white", "black")
    doubt_about(image)


def photograph():
    noise = np.random.default_rng(1).integers(256, size=(45, 60, 3), dtype=np.uint8)
    return Image.fromarray(noise).resize((900, 675)).filter(ImageFilter.DETAIL)


def page_of_text():
    page = Image.new("RGB", (700, 400), "white")
    text = "In 1848 the 23 miners dug 576 yards of tunnel, and found nothing at all.\n" * 18
    ImageDraw.Draw(page).text((10, 10), text, "black", font_size=18)
    return page


def chessboard():
    squares = (np.indices((8, 8)).sum(axis=0) % 2 * 150 + 60).astype(np.uint8)
    return Image.fromarray(squares).resize((400, 400), Image.Resampling.NEAREST)


@pytest.mark.parametrize("draw", [photograph, page_of_text, chessboard])
def test_a_picture_of_something_else_has_no_best_reading(draw):
    with pytest.raises(InputError, match="no Minesweeper board"):
        screenshots.read(saved(draw()))


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (28, 28), (30, 5000), (500, 500)])
def test_a_blank_image_of_any_shape(size):
    with pytest.raises(InputError, match="no Minesweeper board"):
        screenshots.read(saved(Image.new("RGB", size)))


@pytest.mark.parametrize("side", [7_000, 10_000, 1_000_000])
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    data = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(InputError, match="limit of 40,000,000 pixels"):
        screenshots.read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_too_many_squares_are_refused(monkeypatch):
    monkeypatch.setattr(survey, "MAX_SQUARES", 80)
    with pytest.raises(InputError, match="limit of 80 squares"):
        screenshots.read(saved(window(MIDGAME)))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_damaged_files_give_a_board_or_one_line(kind):
    chance, whole, refusals = random.Random(kind), saved(window(MIDGAME), kind), 0
    for _ in range(40):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(chance.choice([40, 700, len(data)]))] = chance.randrange(256)
        if chance.random() < 0.4:
            del data[chance.randrange(len(data)) :]
        try:
            assert screenshots.read(bytes(data)).state is not None
        except InputError as error:
            assert str(error) and "\n" not in str(error)
            refusals += 1
    assert refusals


def test_only_the_three_signatures_are_images():
    image = Image.new("RGB", (4, 4))
    assert all(screenshots.is_image(saved(image, kind)) for kind in ("PNG", "JPEG", "WEBP"))
    assert not any(map(screenshots.is_image, [b"", b"1H\n11", b"RIFF\0\0\0\0WAVE"]))
