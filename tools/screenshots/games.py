"""Whole screenshots of made-up games that keep the rules, with the states that they show."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from ambiguity.formats.screenshots.signs import Sign
from tools.screenshots.dice import BLACK, Dice
from tools.screenshots.looks import Look
from tools.screenshots.scenes import Scene, staged, worn

_SYMBOLS = "012345678HHF*XH"
_SEGMENTS = {
    "a": [(0, 0), (1, 0)],
    "b": [(1, 0), (1, 1)],
    "c": [(1, 1), (1, 2)],
    "d": [(0, 2), (1, 2)],
    "e": [(0, 1), (0, 2)],
    "f": [(0, 0), (0, 1)],
    "g": [(0, 1), (1, 1)],
}
_UNLIT = {
    "0": "g",
    "1": "adefg",
    "2": "cf",
    "3": "ef",
    "4": "ade",
    "5": "be",
    "6": "b",
    "7": "defg",
    "8": "",
    "9": "e",
    "-": "abcdef",
}


class Game(NamedTuple):
    signs: np.ndarray
    mines: np.ndarray
    total: int

    @property
    def text(self) -> str:
        return "\n".join("".join(_SYMBOLS[sign] for sign in row) for row in self.signs)

    @property
    def mines_left(self) -> int:
        return self.total - int(np.isin(self.signs, [Sign.FLAG, Sign.CROSSED]).sum())


def played(seed: int, width: int, height: int, total: int, lost: bool = False) -> Game:
    """Return a game in which a few areas are open and some cells flagged, not all rightly."""
    chance, around = np.random.default_rng(seed), np.ones((3, 3), int)
    mines = chance.permutation(width * height).reshape(height, width) < total
    counts = ndimage.convolve(mines.astype(int), around, mode="constant")
    interest = ndimage.gaussian_filter(chance.random(mines.shape), 2)
    opened = (interest > np.quantile(interest, chance.uniform(0.3, 0.8))) & ~mines
    zeros = ndimage.binary_propagation(opened & (counts == 0), around, counts == 0)
    opened |= ndimage.binary_dilation(zeros, around)
    rim, luck = ndimage.binary_dilation(opened, around) & ~opened, chance.random(mines.shape)
    signs = np.where(opened, counts, Sign.HIDDEN)
    signs[rim & (luck > 0.95)] = Sign.QUESTION
    signs[rim & mines & (luck < 0.5)] = Sign.FLAG
    signs[rim & ~mines & (luck < 0.03)] = Sign.CROSSED if lost else Sign.FLAG
    if lost:
        shown = np.flatnonzero(mines & (signs != Sign.FLAG))
        signs.flat[shown] = Sign.MINE
        signs.flat[chance.choice(shown)] = Sign.EXPLODED
    return Game(signs, mines, total)


def display(number: int, height: int) -> Image.Image:
    """Draw three seven-segment digits, red on black."""
    image = Image.new("RGB", (166, 100), BLACK)
    draw = ImageDraw.Draw(image)
    for place, character in enumerate(f"{number:03}"):
        for name, ends in _SEGMENTS.items():
            start, end = (np.array([12 + 54 * place + 34 * x, 10 + 40 * y]) for x, y in ends)
            line = [*(start + (end - start) * 0.06), *(end - (end - start) * 0.06)]
            draw.line(line, (60, 0, 0) if name in _UNLIT[character] else (255, 0, 0), 11)
    return image.resize((round(height * 1.66), height), Image.Resampling.BOX)


def add_displays(scene: Scene, left: int | None, right: int | None) -> None:
    """Put a panel above the board, with a number at either end."""
    start, top, end, _ = scene.grid.box
    cell = round(scene.grid.down.period)
    scene.image.paste((190, 190, 190), (start - cell, 0, end + cell, top - cell // 2))
    for number, x in ((left, start), (right, end - 3 * cell)):
        if number is not None:
            scene.image.paste(display(number, cell * 3 // 2), (x, top - cell * 5 // 2))


def any_screenshot(seed: int) -> tuple[Game, Scene]:
    """Return a game of any size in any look, perhaps rescaled and compressed."""
    dice = Dice(f"screenshot {seed}")  # No look that the network was fitted to has such a seed.
    size = dice.choice([(9, 9, 10), (8, 8, 10), (10, 14, 22), (16, 16, 40), (30, 16, 99)])
    game = played(seed, *size, lost=dice.chance(0.2))
    scene = staged(Look(dice), game.signs, dice.choice([16, 20, 24, 32, 44]), dice.uniform(3, 7))
    if dice.chance(0.3):
        add_displays(scene, game.mines_left, dice.randrange(1000))
    return game, worn(dice, scene)
