"""Made-up looks for a game: a tile and a picture for each sign."""

from typing import NamedTuple

from PIL import Image

from ambiguity.formats.screenshots.signs import NUMBERS, Sign
from tools.screenshots import pictures
from tools.screenshots.dice import BLACK, WHITE, Colour, Dice, apart, brightness, mix
from tools.screenshots.lettering import BUNDLED_FONTS, printed, typeface
from tools.screenshots.pictures import Sketch
from tools.screenshots.tiles import Family, Tile, open_and_hidden

_CUSTOMARY_INKS = [
    *((0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128)),
    *((128, 0, 0), (0, 128, 128), (0, 0, 0), (128, 128, 128)),
]


class Drawing(NamedTuple):
    tile: Tile
    picture: Image.Image | None = None


class Look:
    """One game's way to draw each sign."""

    def __init__(self, dice: Dice, fonts: tuple[str, ...] = BUNDLED_FONTS) -> None:
        self.dice, self.font = dice, dice.choice(fonts)
        [self.family] = dice.choices(list(Family), [3, 5.5, 1.5])
        self.opened, self.hidden = open_and_hidden(dice, self.family)
        self._write = typeface(dice, fonts)
        self._height = dice.uniform(0.3, 0.82)
        self._offset = dice.triangular(-0.05, 0.05), dice.triangular(-0.06, 0.07)
        self._stretch = dice.choice([1, 1, dice.uniform(0.8, 1.35)])
        self._flag = pictures.flag(dice, self.hidden.face)
        self.drawings = {
            Sign.ZERO: Drawing(self.opened),
            Sign.HIDDEN: Drawing(self.hidden),
            Sign.QUESTION: Drawing(self.hidden, self._question()),
            Sign.FLAG: Drawing(self._flag_tile(), self._flag),
            Sign.STRANGE: Drawing(dice.choice([self.hidden, self.opened])),
            **self._numbers(),
            **self._lost_cells(),
        }

    def _character(self, character: str, colour: Colour) -> Image.Image:
        sketch = Sketch(self._height, *self._offset)
        sketch.stamp(self._write(character), colour, self._stretch)
        return sketch.image

    def _question(self) -> Image.Image:
        dice = self.dice
        colour = dice.against(self.hidden.face, dice.choice([dice.dark(), dice.colour()]))
        if dice.chance(0.65):
            return self._character("?", colour)
        sketch = Sketch(
            dice.uniform(0.24, 0.38), dice.uniform(0.12, 0.25), dice.uniform(0.14, 0.22)
        )
        sketch.image.alpha_composite(self._flag)
        sketch.stamp(printed(self.font, "?", dice.randint(1, 3)), colour)
        return sketch.image

    def _flag_tile(self) -> Tile:
        dice = self.dice
        button = 5 if self.family is Family.SEAMLESS else 0
        match dice.weighted(same=16, shaded=2, coloured=1.5, opened=0.5, button=button):
            case "shaded":
                return self.hidden._replace(face=dice.shade(self.hidden.face, 0.05, 0.4))
            case "coloured":
                return self.hidden._replace(face=dice.hsv((0.08, 0.75), (0.2, 0.9), (0.5, 1)))
            case "opened":
                return self.opened
            case "button":
                return self.hidden._replace(seam=self.opened.face, gap=12, corner=8)
        return self.hidden

    def _numbers(self) -> dict[Sign, Drawing]:
        dice, drawings = self.dice, {}
        scheme = dice.weighted(customary=4, varied=3, single=1.3, tinted=1.7)
        single = dice.against(self.opened.face, dice.choice([dice.dark(), dice.light()]), 70)
        wash, paler = dice.vivid(), dice.choice([0, dice.uniform(0, 0.3)])
        if brightness(self.opened.face) < 110:
            paler += 0.3
        backing = (dice.choice([BLACK, WHITE]), dice.uniform(0.3, 1.5), dice.randint(0, 2))
        is_backed, one_tint = dice.chance(0.12), dice.chance(0.2)
        for number in NUMBERS:
            tile, ink = self.opened, single
            if scheme == "customary":
                ink = mix(_CUSTOMARY_INKS[number - 1], mix(wash, WHITE, 0.7), paler)
            elif scheme == "varied":
                ink = dice.vivid()
            elif scheme == "tinted":
                tint = wash if one_tint else dice.hsv(saturation=(0.2, 1), value=(0.85, 1))
                tile = tile._replace(face=mix(tile.face, tint, dice.uniform(0.2, 0.9)))
            picture = self._character(str(number.value), dice.against(tile.face, ink, 40))
            if is_backed:
                picture = pictures.backed(picture, *backing)
            drawings[number] = Drawing(tile, picture)
        if dice.chance(0.06):
            drawings[Sign.ZERO] = Drawing(self.opened, self._character("0", single))
        return drawings

    def _lost_cells(self) -> dict[Sign, Drawing]:
        dice = self.dice
        tile = dice.choice([self.opened, self.opened, self.hidden])
        body = dice.choice([dice.dark(), dice.dark(), dice.dark(), dice.grey()])
        if dice.chance(0.2):
            face = dice.choice([dice.grey(), dice.hsv((0.1, 0.85), (0.3, 1), (0.5, 1))])
            tile, body = tile._replace(face=face), dice.choice([body, mix(face, BLACK, 0.4)])
        if apart(body, tile.face) < 25:
            body = dice.light() if brightness(tile.face) < 128 else BLACK
        mine = Drawing(tile, pictures.mine(dice, body))
        return {
            Sign.MINE: mine,
            Sign.EXPLODED: self._exploded(mine, body),
            Sign.CROSSED: self._crossed(mine),
        }

    def _exploded(self, mine: Drawing, body: Colour) -> Drawing:
        dice = self.dice
        alarm = dice.choice([self.opened, mine.tile])._replace(face=dice.red())
        match dice.weighted(alarm=6, glowing=1.5, burst=1, bursting=1.5):
            case "glowing":
                return Drawing(self.opened, pictures.mine(dice, dice.red()))
            case "burst":
                return Drawing(dice.choice([mine.tile, alarm]), pictures.blast(dice))
            case "bursting":
                return Drawing(mine.tile, pictures.mine(dice, body, pictures.blast(dice)))
        return Drawing(alarm, mine.picture)

    def _crossed(self, mine: Drawing) -> Drawing:
        dice, hidden = self.dice, self.hidden
        colour = dice.against(hidden.face, dice.red() if dice.chance(0.75) else dice.dark(), 30)
        match dice.weighted(mine=4, flag=3, bare=1, alarm=2):
            case "mine":
                return Drawing(mine.tile, pictures.crossed(dice, mine.picture, dice.red()))
            case "flag":
                return Drawing(hidden, pictures.crossed(dice, self._flag, colour))
            case "bare":
                return Drawing(hidden, pictures.crossed(dice, None, colour))
        face = mix(dice.red(), WHITE, dice.choice([0, dice.uniform(0, 0.65)]))
        if apart(face, hidden.face) < 20:
            face = mix(face, BLACK, 0.5)
        return Drawing(hidden._replace(face=face), self._flag)
