import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from ambiguity.formats import screenshots
from ambiguity.formats.screenshots import finding
from ambiguity.support.errors import InputError
from tests.formats.screenshots.drawn import MIDGAME, changed, saved, window

KINDS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"]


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


def table(chance, texts, fills=("white",)):
    """Draw rows of texts in squares, with lines between them if they have one colour."""
    cell, rows, columns = chance.choice([30, 40, 56]), len(texts), len(texts[0])
    image = Image.new("RGB", (cell * (columns + 2), cell * (rows + 2)), "white")
    draw, ink = ImageDraw.Draw(image), chance.choice(["black", "navy"])
    for row, column in np.ndindex(rows, columns):
        x, y = cell * (column + 1), cell * (row + 1)
        fill = fills[(row + column) % len(fills)]
        draw.rectangle((x, y, x + cell, y + cell), fill, "grey" if len(fills) == 1 else None)
        middle = (x + cell / 2, y + cell / 2)
        draw.text(middle, texts[row][column], ink, anchor="mm", font_size=cell * 0.6)
    return image


def sudoku(chance):
    digits, share = chance.sample("123456789", 9), chance.choice([0.25, 0.4, 1])
    rows = [[digits[(3 * r + r // 3 + c) % 9] for c in range(9)] for r in range(9)]
    return table(chance, [[digit * (chance.random() < share) for digit in row] for row in rows])


def calendar(chance):
    days = [""] * chance.randrange(7) + [str(day) for day in range(1, 32)] + [""] * 11
    return table(chance, [days[week : week + 7] for week in range(0, 42, 7)])


def game_of_chess(chance):
    pieces = [[chance.choice("KQRBNPPPP" + " " * 15) for _ in range(8)] for _ in range(8)]
    return table(chance, pieces, chance.choice([("#f0d9b5", "#b58863"), ("#eeeed2", "#769656")]))


@pytest.mark.parametrize("draw", [photograph, page_of_text, chessboard])
def test_a_picture_of_something_else_has_no_best_reading(draw):
    with pytest.raises(InputError, match="no Minesweeper board"):
        screenshots.read(saved(draw()))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("draw", [sudoku, calendar, game_of_chess])
def test_another_grid_is_no_board(draw, seed):
    with pytest.raises(InputError, match="no Minesweeper board"):
        screenshots.read(saved(draw(random.Random(seed))))


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "TIFF"])
def test_no_frame_of_several_is_picked_silently(kind):
    frames = {"save_all": True, "append_images": [window(changed(MIDGAME, (1, 5), "F"))]}
    with pytest.raises(InputError, match="several frames"):
        screenshots.read(saved(window(MIDGAME), kind, **frames))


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
    monkeypatch.setattr(finding, "MAX_SQUARES", 80)
    with pytest.raises(InputError, match="limit of 80 squares"):
        screenshots.read(saved(window(MIDGAME)))


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_files_give_a_board_or_one_line(kind):
    chance, whole, refusals = random.Random(kind), saved(window(MIDGAME), kind), 0
    for _ in range(20):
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


def test_an_image_is_known_by_its_signature():
    image = Image.new("RGB", (4, 4))
    assert all(screenshots.is_image(saved(image, kind)) for kind in KINDS)
    assert not any(map(screenshots.is_image, [b"", b"BM1H\n" * 9, b"RIFF\0\0\0\0WAVE"]))
