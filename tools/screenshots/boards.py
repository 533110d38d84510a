"""A board drawn in a look, with all that differs from one place on it to another."""

import numpy as np
from PIL import Image

from ambiguity.formats.screenshots.signs import NUMBERS, Sign
from tools.screenshots import pictures
from tools.screenshots.dice import BLACK, apart, mix
from tools.screenshots.looks import Look
from tools.screenshots.tiles import Family


def _shrunk(image: Image.Image, cell: int, method=Image.Resampling.BOX) -> Image.Image:
    return image.resize((cell, cell), method)


def _lighting(look: Look, covered: np.ndarray) -> np.ndarray:
    """Return how much lighter each cell is than its tile, in each colour."""
    dice, (height, width) = look.dice, covered.shape
    rows, columns = np.indices(covered.shape)
    light, contrast = np.zeros((height, width, 3)), apart(look.opened.face, look.hidden.face)
    if dice.chance(0.9 if look.family is Family.SEAMLESS else 0.15):
        most = np.clip(contrast / 5, 3, 11)
        hidden_checks = dice.choice([0, 1, 1]) * dice.uniform(2, most)
        checks = np.where(covered, hidden_checks, dice.uniform(1, most))
        light += np.where((rows + columns) % 2, checks, -checks)[..., None]
    if look.family is Family.FLAT and dice.chance(0.35):
        slope = dice.uniform(-1, 1) * (rows / height - 0.5)
        slope += dice.uniform(-1, 1) * (columns / width - 0.5)
        slope *= min(130, 1.3 * contrast) * np.where(covered, 1, dice.uniform(0, 0.6))
        light += slope[..., None] * [dice.uniform(0.6, 1.2) for _ in range(3)]
    if dice.chance(0.3):  # The cell under the pointer.
        light[dice.randrange(height), dice.randrange(width)] += dice.uniform(0, 0.4) * contrast
    return light


def _edge_the_covered_area(look: Look, image: Image.Image, covered: np.ndarray, cell: int) -> None:
    dice = look.dice
    reach = max(1, round(cell * dice.uniform(0.04, 0.15)))
    covered = covered.repeat(cell, 0).repeat(cell, 1)
    kind = dice.weighted(border=2, shadow=1.5, inset=2.5 if look.family is Family.SEAMLESS else 0)
    padded = np.pad(covered, reach, mode="edge" if kind == "border" else "constant")
    steps = (0, 2 * reach)
    shifted = [padded[y:, x:][: image.height, : image.width] for y in steps for x in steps]
    if kind == "border":
        band, colour = np.any(shifted, axis=0) & ~covered, mix(look.hidden.face, BLACK, 0.2)
    elif kind == "shadow":
        band, colour = shifted[0] & ~covered, mix(look.opened.face, BLACK, dice.uniform(0.2, 0.7))
    else:
        band, colour = covered & ~np.all(shifted, axis=0), look.opened.face
    image.paste(colour, mask=Image.fromarray(band))


def _ground(look: Look, signs: np.ndarray, cell: int) -> Image.Image:
    dice, (height, width) = look.dice, signs.shape
    tiles = [look.drawings[Sign(sign)].tile for sign in range(Sign.OUTSIDE)]
    drawn = {tile: np.asarray(_shrunk(tile.draw(), cell)) for tile in dict.fromkeys(tiles)}
    pixels = np.array([drawn[tile] for tile in tiles], np.float32)[signs]
    covered = np.array([tile == look.hidden for tile in tiles])[signs]
    pixels += _lighting(look, covered)[:, :, None, None]
    pixels = pixels.swapaxes(1, 2).reshape(height * cell, width * cell, 3)
    if dice.chance(0.1):
        grain = np.random.default_rng(dice.getrandbits(32)).normal(size=pixels.shape[:2])
        pixels += dice.uniform(2, 9) * grain[..., None]
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if dice.chance({Family.SEAMLESS: 0.7, Family.FLAT: 0.2, Family.BEVELLED: 0}[look.family]):
        _edge_the_covered_area(look, image, covered, cell)
    return image


def draw_board(look: Look, signs: np.ndarray, cell: int) -> Image.Image:
    """Draw the signs, each `cell` pixels wide."""
    dice, image = look.dice, _ground(look, signs, cell)
    method = Image.Resampling.NEAREST if dice.chance(0.15) else Image.Resampling.BOX
    shrunk = {
        sign: _shrunk(picture, cell, method)
        for sign, (_, picture) in look.drawings.items()
        if picture is not None
    }
    has_hints = dice.chance(0.12)
    dimming = dice.uniform(0.14, 0.5) if dice.chance(0.12) else 1
    dimmed = [round(level * dimming) for level in range(256)]
    for (row, column), sign in np.ndenumerate(signs):
        picture, face = shrunk.get(sign), look.drawings[sign].tile.face
        if sign == Sign.STRANGE:
            picture = _shrunk(pictures.oddity(dice, face, look.font), cell)
        elif sign == Sign.HIDDEN and has_hints and dice.chance(0.3):
            picture = _shrunk(pictures.hint(dice, face, look.font), cell)
        if picture is not None:
            opacity = picture.getchannel("A")
            if sign in NUMBERS and dimming < 1 and dice.chance(0.5):
                opacity = opacity.point(dimmed)
            image.paste(picture, (column * cell, row * cell), opacity)
    return image
