import subprocess
import sys

import numpy as np
import pytest
from PIL import ExifTags, Image

import ambiguity
from ambiguity.formats import screenshots
from ambiguity.formats.reading import spelled
from tests.formats.screenshots.drawn import (
    CELL,
    LEFT,
    MIDGAME,
    TOP,
    changed,
    resized,
    saved,
    window,
)


def rows_in(image, *options, **named):
    return str(screenshots.read(saved(image, *options, **named)).state.with_trusted_flags()).split()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("zooms", [(1, 1), (0.63, 0.63), (2.7, 2.7), (1.3, 1)])
def test_a_window_is_read_in_any_format_and_at_any_size(kind, zooms):
    assert rows_in(resized(window(MIDGAME), *zooms), kind) == MIDGAME


@pytest.mark.parametrize("mode", ["RGBA", "P", "L"])
def test_colour_modes(mode):
    assert rows_in(window(MIDGAME).convert(mode, dither=Image.Dither.NONE)) == MIDGAME


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF"])
def test_older_formats(kind):
    assert str(ambiguity.parse_state(saved(window(MIDGAME), kind))).split() == MIDGAME


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_greys_of_16_bits(kind):
    greys = np.asarray(window(MIDGAME).convert("L"), np.uint16) * 257
    assert rows_in(Image.fromarray(greys), kind) == MIDGAME


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, Image.FLIP_LEFT_RIGHT), (3, Image.ROTATE_180), (6, Image.ROTATE_90)],
)
def test_a_picture_that_is_upright_by_its_exif_tag(kind, orientation, stored):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    assert rows_in(window(MIDGAME).transpose(stored), kind, exif=exif) == MIDGAME


def test_a_small_window_is_found_on_a_large_desktop():
    desktop = Image.radial_gradient("L").resize((2560, 1440)).convert("RGB")
    desktop.paste(window(MIDGAME), (1700, 820))
    assert rows_in(desktop) == MIDGAME


def test_a_board_with_nothing_around_it():
    assert rows_in(window(MIDGAME).crop((LEFT, TOP, LEFT + 9 * CELL, TOP + 9 * CELL))) == MIDGAME


def test_every_clue():
    rows = ["H" * 25, "".join(f"H{clue}H" for clue in range(1, 9)) + "H", *["H" * 25] * 3]
    assert rows_in(window(rows)) == rows


def test_a_question_mark_is_hidden():
    assert rows_in(window(changed(MIDGAME, (2, 6), "?"))) == MIDGAME


def test_a_lost_game_has_shown_and_exploded_mines_and_its_crossed_flags_are_no_mines():
    lost = changed(changed(changed(MIDGAME, (0, 7), "*"), (8, 0), "*"), (3, 6), "X")
    reading = screenshots.read(saved(window(changed(lost, (1, 7), "W"))))
    assert str(reading.state).split() == lost
    assert any("crossed" in spelled(note) and "1,7" in spelled(note) for note in reading.notes)


def test_a_flag_is_a_mark_unless_a_clue_proves_it():
    rows = changed(changed(MIDGAME, (0, 4), "F"), (1, 4), "F")
    state = screenshots.read(saved(window(rows))).state
    assert set(state.marks) == {(0, 4), (1, 4)}
    assert str(state.with_trusted_flags()).split() == rows


def test_the_library_and_the_commands_take_screenshots(cli, tmp_path):
    (path := tmp_path / "shot.png").write_bytes(saved(window(MIDGAME, 4, 31)))
    state = ambiguity.read_state(path)
    assert (str(state).split(), state.total) == (MIDGAME, 10)
    assert ambiguity.parse_state(path.read_bytes()) == state
    result = cli("check", path)
    assert result.status == 0 and str(state) in result.err


def test_pillow_is_not_loaded_until_an_image_is_read():
    code = "import sys, ambiguity; ambiguity.parse_state(b'1H\\n11'); print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
