"""A board among the things around it, and the wear that a shared screenshot suffers."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ambiguity.formats.screenshots.patches import Axis, Grid
from tools.screenshots import pictures
from tools.screenshots.boards import draw_board
from tools.screenshots.dice import BLACK, WHITE, Colour, Dice, mix
from tools.screenshots.lettering import HEIGHT, printed
from tools.screenshots.looks import Look
from tools.screenshots.tiles import Family

_WORDS = [
    "Game",
    "Help",
    "New game",
    "Mines: 10",
    "00:42",
    "Time",
    "7",
    "23",
    "5/40",
    "Options",
    "1",
]


class Scene(NamedTuple):
    image: Image.Image
    grid: Grid

    def resized(self, across: float, down: float, method: Image.Resampling) -> "Scene":
        size = round(self.image.width * across), round(self.image.height * down)
        zooms = size[0] / self.image.width, size[1] / self.image.height
        axes = (
            Axis(axis.start * zoom, axis.period * zoom, axis.cells)
            for axis, zoom in zip(self.grid, zooms, strict=True)
        )
        return Scene(self.image.resize(size, method), Grid(*axes))

    def cropped(self, left: int, top: int, right: int, bottom: int) -> "Scene":
        across, down = self.grid
        grid = Grid(
            across._replace(start=across.start - left), down._replace(start=down.start - top)
        )
        return Scene(self.image.crop((left, top, right, bottom)), grid)


def encoded(image: Image.Image, kind: str = "PNG", **options) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _write(image: Image.Image, mask: Image.Image, x, y, height: float, colour: Colour) -> None:
    size = [max(1, round(side * height / HEIGHT)) for side in mask.size]
    corner = round(x - size[0] / 2), round(y - size[1] / 2)
    image.paste(colour, corner, mask.resize(size, Image.Resampling.BILINEAR))


def _wallpaper(dice: Dice, size: tuple[int, int]) -> Image.Image:
    across, down = (dice.choice([1, 2, 4, 12, 40]) for _ in range(2))
    noise = Image.frombytes("RGB", (across, down), dice.randbytes(across * down * 3))
    toned = Image.blend(noise, Image.new("RGB", noise.size, dice.colour()), dice.uniform(0, 0.9))
    return toned.resize(size, Image.Resampling.BILINEAR)


def _clutter(look: Look, image: Image.Image, cell: int) -> None:
    """Scatter panels, buttons, words and icons."""
    dice, draw = look.dice, ImageDraw.Draw(image)
    for _ in range(dice.choice([0, 4, 10, 25])):
        x, y = dice.randrange(image.width), dice.randrange(image.height)
        across, down = dice.uniform(0.5, 4) * cell, dice.uniform(0.4, 1.2) * cell
        fill = dice.choice([dice.colour(), dice.dark(), look.hidden.face])
        kind = dice.weighted(word=3, button=3, bar=1, icon=1)
        if kind == "bar":
            draw.rectangle((0, y, image.width, y + down), fill)
        elif kind == "icon":
            icon = dice.choice([picture for _, picture in look.drawings.values() if picture])
            icon = icon.resize((round(down * 1.4),) * 2)
            image.paste(icon, (x, y), icon)
        else:
            if kind == "button":
                box = (x - across, y - down, x + across, y + down)
                draw.rounded_rectangle(box, dice.choice([0, cell // 5]), fill, dice.colour())
            _write(image, printed(look.font, dice.choice(_WORDS)), x, y, down * 0.8, dice.colour())


def _frame(look: Look, image: Image.Image, grid: Grid, page: Colour) -> None:
    """Draw the borders of the board, from the outermost inward."""
    dice, draw, cell = look.dice, ImageDraw.Draw(image), grid.across.period
    left, top, right, bottom = grid.box
    reaches = [dice.uniform(0.1, 1.2)] + [
        dice.uniform(0.03, 0.7) ** 1.5 for _ in range(dice.randint(0, 3))
    ]
    colours = [page, page, look.hidden.face, look.opened.seam, dice.colour(), dice.dark()]
    for index, reach in enumerate(sorted(reaches, reverse=True)):
        out = max(1, round(reach * cell))
        x0, y0, x1, y1 = left - out, top - out, right + out - 1, bottom + out - 1
        colour = page if index == 0 and dice.chance(0.7) else dice.choice(colours)
        draw.rectangle((x0, y0, x1, y1), colour)
        if dice.chance(0.6 if look.family is Family.BEVELLED else 0.1):
            upper, lower = mix(colour, BLACK, 0.35), mix(colour, WHITE, 0.85)
            if dice.chance(0.3):
                upper, lower = lower, upper
            width = min(out, max(1, round(cell * dice.uniform(0.06, 0.2))))
            draw.rectangle((x0, y0, x1, y1), lower)
            draw.polygon(
                [(x0, y0), (x1, y0), (x1 - out, y0 + out), (x0 + out, y1 - out), (x0, y1)], upper
            )
            draw.rectangle((x0 + width, y0 + width, x1 - width, y1 - width), colour)


def _number_the_lines(look: Look, image: Image.Image, grid: Grid, page: Colour) -> None:
    across, down = grid
    cell, ink = across.period, look.dice.against(page)
    height, away = cell * look.dice.uniform(0.25, 0.45), cell * look.dice.uniform(0.35, 0.8)
    for index in range(max(grid.shape)):
        label, along = printed(look.font, str(index + 1)), (index + 0.5) * cell
        if index < across.cells:
            _write(image, label, across.start + along, down.start - away, height, ink)
        if index < down.cells:
            _write(image, label, across.start - away, down.start + along, height, ink)


def staged(look: Look, signs: np.ndarray, cell: int, margin: float) -> Scene:
    """Draw a board in a window that reaches `margin` cells beyond it."""
    dice, board, edge = look.dice, draw_board(look, signs, cell), round(margin * cell)
    grid = Grid(Axis(edge, cell, signs.shape[1]), Axis(edge, cell, signs.shape[0]))
    size = (board.width + 2 * edge, board.height + 2 * edge)
    page = dice.choice([dice.colour(), dice.light(), dice.dark(), *[look.opened.seam] * 2])
    if look.family is Family.BEVELLED and dice.chance(0.6):
        page = look.hidden.face
    if look.family is Family.SEAMLESS:  # Hidden cells must not melt into the page.
        page = dice.against(look.hidden.face, page, 16)
    image = _wallpaper(dice, size) if dice.chance(0.2) else Image.new("RGB", size, page)
    _clutter(look, image, cell)
    if dice.chance(0.85):
        _frame(look, image, grid, page)
    if dice.chance(0.08):
        _number_the_lines(look, image, grid, page)
    image.paste(board, (edge, edge))
    return Scene(image, grid)


def add_pointer(dice: Dice, scene: Scene) -> None:
    across, down = scene.grid
    size = round(across.period * dice.uniform(0.5, 1.25))
    pointer = pictures.pointer(dice).resize((size, size), Image.Resampling.BOX)
    corner = (
        round(dice.uniform(across.start, across.end)),
        round(dice.uniform(down.start, down.end)),
    )
    scene.image.paste(pointer, corner, pointer)


def worn(dice: Dice, scene: Scene) -> Scene:
    """Perhaps rescale, blur and compress a scene."""
    if dice.chance(0.55):
        zoom = dice.uniform(max(0.45, 10 / scene.grid.across.period), 1.4)
        squash = dice.uniform(0.85, 1.35) if dice.chance(0.1) else 1
        scene = scene.resized(zoom * squash, zoom, dice.choice(list(Image.Resampling)))
    image = scene.image
    if dice.chance(0.12):
        image = image.filter(
            ImageFilter.GaussianBlur(scene.grid.down.period * dice.uniform(0.015, 0.05))
        )
    if dice.chance(0.4):
        image = Image.open(io.BytesIO(encoded(image, "JPEG", quality=dice.randint(45, 92))))
    elif dice.chance(0.04):
        image = image.convert(
            "P", dither=dice.choice([Image.Dither.NONE, Image.Dither.FLOYDSTEINBERG])
        )
    return Scene(image.convert("RGB"), scene.grid)
