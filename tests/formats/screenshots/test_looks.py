"""Many looks, made up and real, of which none may be misread."""

import csv

import numpy as np
import pytest
from PIL import Image

from ambiguity.formats import screenshots
from ambiguity.formats.screenshots import DoubtfulReading
from ambiguity.support.errors import InputError
from tests.formats.screenshots.drawn import CELL, LEFT, TOP, resized, saved, window
from tools.screenshots.dice import Dice
from tools.screenshots.games import any_screenshot, played
from tools.screenshots.spoiling import SPOILERS, Shot, outcome, shots_in


def is_read(data, text, total, name):
    """Return whether the image is read, and fail if it is misread."""
    try:
        state = screenshots.read(data).state
    except InputError:
        return False
    assert str(state.with_trusted_flags()) == text and state.total in (None, total), name
    return True


def test_made_up_looks():
    read = 0
    for seed in range(30):
        game, scene = any_screenshot(seed)
        read += is_read(saved(scene.image, compress_level=0), game.text, game.total, seed)
    assert read >= 11  # Many are faint or blurred on purpose, to teach the network doubt.


def as_it_is(path):
    return path.read_bytes()


def as_smaller_jpeg(path):
    with Image.open(path) as image:
        return saved(resized(image.convert("RGB"), 0.85), "JPEG", quality=80)


@pytest.mark.parametrize(("copy", "least"), [(as_it_is, 25), (as_smaller_jpeg, 21)])
def test_real_games(real, copy, least):
    folder, read = real / "screenshots", 0
    for entry in csv.DictReader((folder / "index.tsv").read_text().splitlines(), delimiter="\t"):
        path = folder / entry["file"]
        text, counter = path.with_suffix(".txt").read_text().strip(), entry["counter"]
        total = int(counter) + text.count("F") + text.count("W") if counter.isdigit() else None
        read += is_read(copy(path), text.replace("W", "H"), total, path.name)
    assert read >= least


def drawn_shot(seed):
    game = played(seed, 12, 10, 20)
    rows, box = game.text.split(), (LEFT, TOP, LEFT + 12 * CELL, TOP + 10 * CELL)
    return Shot(window(rows, game.mines_left, 31), box, np.array([*map(list, rows)]), game.total)


@pytest.mark.parametrize("spoil", SPOILERS)
def test_a_spoiled_window_is_never_misread(spoil):
    outcomes = [outcome(spoil(drawn_shot(seed), Dice(seed))) for seed in range(8)]
    assert "misread" not in outcomes and "asked" in outcomes


def test_the_judge_of_spoiled_windows_sees_a_wrong_cell_or_total():
    shot = drawn_shot(0)
    assert outcome(shot) == "exact"
    assert outcome(shot._replace(total=21)) == "misread"
    assert outcome(shot._replace(symbols=shot.symbols[::-1])) == "misread"


def test_spoiled_real_games(real):
    for number, (name, shot) in enumerate(shots_in(real / "screenshots")):
        spoil = SPOILERS[number % len(SPOILERS)]
        assert outcome(spoil(shot, Dice(number))) != "misread", name


@pytest.mark.parametrize(
    ("name", "most_questions"),
    [
        ("android-athan-lost", 4),
        ("libremines-light", 1),
        ("microsoft-lost", 2),
        ("minesweeper-x-frame32", 1),
        ("qt-holthaus-won", 1),
        ("windows7-expert", 6),
    ],
)
def test_a_few_answers_put_a_hard_picture_right(real, name, most_questions):
    path = real / "screenshots-hard" / f"{name}.png"
    with pytest.raises(DoubtfulReading) as caught:
        screenshots.read(path.read_bytes())
    doubt, truth = caught.value, path.with_suffix(".txt").read_text().splitlines()[1:]
    rows = [list(row) for row in str(doubt.state.with_trusted_flags()).split()]
    for look in doubt.looks:
        for row, column in look:
            rows[row][column] = truth[look[0][0]][look[0][1]]
    assert len(doubt.looks) <= most_questions and [*map("".join, rows)] == truth
