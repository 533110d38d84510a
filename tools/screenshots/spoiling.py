"""Draw on screenshots, cover them and cut them as people do, and judge how they are then read.

python -m tools.screenshots.spoiling FOLDER SEED COPIES

Beside each picture, FOLDER has its board as NAME.txt, with W for a crossed flag.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ambiguity.formats import screenshots
from ambiguity.formats.reading import Reading
from ambiguity.formats.screenshots.doubt import SIDES, Box, DoubtfulReading
from ambiguity.support.errors import InputError
from tools.screenshots import pictures
from tools.screenshots.dice import Dice
from tools.screenshots.scenes import encoded

OUTCOMES = ("exact", "asked", "refused", "misread")
_PENS = ("red", "red", "red", "#ed1c24", "black", "blue", "#22b14c", "yellow", "magenta", "white")


class Shot(NamedTuple):
    image: Image.Image
    box: Box  # Of the whole board, which may reach beyond the image.
    symbols: np.ndarray
    total: int | None

    @property
    def cell(self) -> np.ndarray:
        """The width and height of a cell."""
        return np.subtract(self.box[2:], self.box[:2]) / self.symbols.shape[::-1]

    def spot(self, dice: Dice, spread: float) -> np.ndarray:
        """Return a point near the middle of some cell. Each symbol is as likely as the next."""
        symbol = dice.choice([*np.unique(self.symbols), "H", "H"])
        places = np.argwhere(self.symbols == symbol).tolist() or [[0, 0]]
        offset = [0.5 + dice.uniform(-spread, spread) for _ in "xy"]
        return self.box[:2] + np.add(dice.choice(places)[::-1], offset) * self.cell


def _drawn_on(shot: Shot) -> tuple[Shot, ImageDraw.ImageDraw]:
    image = shot.image.copy()
    return shot._replace(image=image), ImageDraw.Draw(image)


def dot(shot: Shot, dice: Dice) -> Shot:
    shot, draw = _drawn_on(shot)
    pen, radius = dice.choice(_PENS), shot.cell * dice.uniform(0.15, 0.45)
    for _ in range(dice.choice([1, 1, 2, 3])):
        middle = shot.spot(dice, 0.15)
        draw.ellipse([*(middle - radius), *(middle + radius)], pen)
    return shot


def ring(shot: Shot, dice: Dice) -> Shot:
    shot, draw = _drawn_on(shot)
    middle, radius = shot.spot(dice, 0.5), shot.cell * [dice.uniform(0.5, 2.5) for _ in "xy"]
    width = max(2, round(shot.cell[0] * dice.uniform(0.08, 0.3)))
    draw.ellipse([*(middle - radius), *(middle + radius)], None, dice.choice(_PENS), width)
    return shot


def pointer(shot: Shot, dice: Dice) -> Shot:
    shot, _ = _drawn_on(shot)
    size = round(shot.cell[0] * dice.uniform(0.7, 1.5))
    arrow = pictures.pointer(dice).resize((size, size), Image.Resampling.BOX)
    shot.image.paste(arrow, (shot.spot(dice, 0.35) - 0.2 * shot.cell).astype(int).tolist(), arrow)
    return shot


def cover(shot: Shot, dice: Dice) -> Shot:
    """Blur a few cells, or paint them over."""
    shot, draw = _drawn_on(shot)
    middle, reach = shot.spot(dice, 0.2), shot.cell * [dice.uniform(0.4, 1.6) for _ in "xy"]
    if dice.chance(0.3):  # Just one cell.
        middle, reach = shot.spot(dice, 0), shot.cell / 2
    box = np.round([*(middle - reach), *(middle + reach)]).astype(int).tolist()
    if dice.chance(0.5):
        blur = ImageFilter.GaussianBlur(float(shot.cell[0]) * dice.uniform(0.1, 0.4))
        shot.image.paste(shot.image.crop(box).filter(blur), box)
    else:
        draw.rectangle(box, dice.choice(_PENS))
    return shot


def cut(shot: Shot, dice: Dice) -> Shot:
    """Crop through the board on one to four sides, as often on a line between cells as not."""
    crop = [0, 0, *shot.image.size]
    for side in dice.sample(range(4), dice.randint(1, 4)):
        lines = dice.randint(1, max(1, shot.symbols.shape[1 - side % 2] // 3))
        depth = (lines + dice.choice([0, dice.uniform(-0.5, 0.5)])) * shot.cell[side % 2]
        crop[side] = round(shot.box[side] + (depth if side < 2 else -depth))
    return shot._replace(image=shot.image.crop(crop), box=np.subtract(shot.box, crop[:2] * 2))


SPOILERS = (dot, ring, pointer, cover, cut)


def _is_true(shot: Shot, reading: Reading | DoubtfulReading, goes_on: list[str]) -> bool:
    """Whether a reading is right once its questions about cells are answered."""
    corners = np.subtract(reading.box, np.tile(shot.box[:2], 2)) / np.tile(shot.cell, 2)
    left, top, right, bottom = np.round(corners).astype(int)
    truth = shot.symbols[max(top, 0) : bottom, max(left, 0) : right]
    read = np.array([list(row) for row in str(reading.state.with_trusted_flags()).split()])
    if truth.shape != read.shape:
        return False
    total = reading.state.total
    if isinstance(reading, DoubtfulReading):
        for look in reading.looks:  # One answer, which is right for the first cell, serves all.
            read[tuple(np.transpose(look))] = truth[look[0]]
        total = None if total is None else reading.mines_left + np.count_nonzero(read == "F")
    is_right = read == truth
    for side in goes_on:  # That line stands for what is not seen, and must claim nothing false.
        line, true_line = read[SIDES[side]], truth[SIDES[side]]
        is_right[SIDES[side]] = (line == "H") | ((line == "#") & ~np.isin(true_line, ["*", "X"]))
    return (
        is_right.all()
        and set(_short_sides(shot, reading.box)) <= set(goes_on)
        and total in (None, None if goes_on else shot.total)
    )


def _short_sides(shot: Shot, box: Box, by: float = 0.5) -> list[str]:
    """Return the sides at which the board reaches beyond a box, by this part of a cell."""
    gaps = np.subtract(box, shot.box) * [1, 1, -1, -1] / np.tile(shot.cell, 2)
    return np.array(["left", "top", "right", "bottom"])[gaps > by].tolist()


def outcome(shot: Shot) -> str:
    """Read a picture, answer each question truly, and say how that went."""
    data, edges, goes_on = encoded(shot.image, compress_level=0), None, []
    while True:
        try:
            reading = screenshots.read(data, edges)
        except DoubtfulReading as doubt:
            if not doubt.edges:
                return "asked" if _is_true(shot, doubt, goes_on) else "misread"
            short = _short_sides(shot, doubt.box) + _short_sides(
                shot, (0, 0, *shot.image.size), 0.4
            )
            goes_on = [side for side in doubt.edges if side in short]
            edges = ",".join(goes_on) or "whole"
        except InputError:
            return "refused"
        else:
            if not _is_true(shot, reading, goes_on):
                return "misread"
            return "asked" if edges else "exact"


def shots_in(folder: Path) -> Iterator[tuple[str, Shot]]:
    """Yield the pictures that are read exactly as they are, which tells where their boards lie."""
    for path in sorted([*folder.glob("*.png"), *folder.glob("*.jpg")]):
        text = path.with_suffix(".txt").read_text().replace("W", "H")
        try:
            reading = screenshots.read(path.read_bytes())
        except InputError:
            continue
        if str(reading.state.with_trusted_flags()).split() == text.split():
            symbols = np.array([list(row) for row in text.split()])
            image = Image.open(path).convert("RGB")
            yield path.name, Shot(image, reading.box, symbols, reading.state.total)


def main(folder: str, seed: str, copies: str) -> None:
    counts = {spoil: Counter() for spoil in SPOILERS}
    for name, shot in shots_in(Path(folder)):
        for spoil in SPOILERS:
            for copy in range(int(copies)):
                result = outcome(spoil(shot, Dice(f"{seed} {name} {spoil.__name__} {copy}")))
                counts[spoil][result] += 1
                if result == "misread":
                    print(f"misread: {name}, {spoil.__name__} {copy}")
    for spoil, count in counts.items():
        print(spoil.__name__, *(f"{result} {count[result]}" for result in OUTCOMES), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
