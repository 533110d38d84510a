"""Labelled patches from made-up screenshots.

Marks are scattered with no regard for the rules, so that nothing about them can be learnt.
"""

from typing import NamedTuple

import numpy as np

from ambiguity.formats.screenshots.patches import Axis, Grid, cut
from ambiguity.formats.screenshots.signs import EMPTY, NUMBERS, Sign
from tools.screenshots.dice import Dice
from tools.screenshots.looks import Look
from tools.screenshots.scenes import Scene, add_pointer, staged, worn

_BOARD = (5, 6)
_NO_SHIFT = (np.nan, np.nan)
_MOST_SHIFT = 0.24  # A square that is further from a cell than this is no cell.


class Square(NamedTuple):
    patch: np.ndarray
    sign: Sign
    shift: tuple[float, float] = _NO_SHIFT
    """How far right and down the square must move to fit its cell, if a picture shows that."""


def _scattered(dice: Dice) -> np.ndarray:
    weights = {Sign.ZERO: dice.choice([0.5, 4, 8]), Sign.HIDDEN: dice.choice([2, 5, 10])}
    weights |= dict(zip(NUMBERS, [3, 2, 1.7, 1.3, 1.1, 1, 0.7, 0.7], strict=True))
    if dice.chance(0.03):
        weights = {Sign.HIDDEN: 20}
    if dice.chance(0.7):
        weights |= {Sign.FLAG: 3, Sign.QUESTION: dice.choice([0, 2])}
    if dice.chance(0.5):
        weights |= {Sign.MINE: dice.choice([0, 3, 3, 3]), Sign.EXPLODED: 1.2, Sign.CROSSED: 1.4}
    weights[Sign.STRANGE] = 0.8
    drawn = dice.choices(list(weights), list(weights.values()), k=np.prod(_BOARD))
    signs = np.reshape(drawn, _BOARD)
    if dice.chance(0.5):  # Real boards have whole areas of one kind.
        row, column = dice.randint(0, 2), dice.randint(0, 3)
        signs[row : row + 3, column : column + 3] = dice.choice(EMPTY)
    return signs


def _cropped_close(dice: Dice, scene: Scene) -> Scene:
    left, top, right, bottom = scene.grid.box

    def margin() -> int:
        return round(scene.grid.down.period * dice.choice([0, 0, dice.uniform(-0.1, 0.8)]))

    return scene.cropped(left - margin(), top - margin(), right + margin(), bottom + margin())


def _square_at(grid: Grid, row: int, column: int) -> Grid:
    return Grid(grid.across.part(column, column + 1), grid.down.part(row, row + 1))


def _fitting(dice: Dice, scene: Scene, signs: np.ndarray) -> list[Square]:
    """Return every cell and some squares around the board, all cut slightly askew."""
    right, down = (dice.triangular(-0.11, 0.11) for _ in range(2))
    wider = Grid(*(axis.part(-2, axis.cells + 2) for axis in scene.grid.shifted(-right, -down)))
    patches = cut(scene.image, wider)
    padded = np.pad(signs, 2, constant_values=Sign.OUTSIDE).ravel()
    away = np.pad(np.pad(np.zeros_like(signs), 1, constant_values=1), 1, constant_values=2).ravel()
    chosen = np.flatnonzero(away == 0).tolist()
    chosen += dice.sample(np.flatnonzero(away == 1).tolist(), 9)
    chosen += dice.sample(np.flatnonzero(away == 2).tolist(), 2)
    return [
        Square(patches[at], padded[at], (right, down) if padded[at] in NUMBERS else _NO_SHIFT)
        for at in chosen
    ]


def _shifted(dice: Dice, scene: Scene, signs: np.ndarray) -> Square:
    """Return a square of a lattice that has the wrong phase, on a number if there is one."""
    row, column = dice.choice(np.argwhere(np.isin(signs, NUMBERS)).tolist() or [(1, 1)])
    right, down = dice.uniform(-0.3, 0.3), dice.uniform(-0.3, 0.3)
    [patch] = cut(scene.image, _square_at(scene.grid, row, column).shifted(-right, -down))
    sign = signs[row, column] if max(abs(right), abs(down)) < _MOST_SHIFT else Sign.OUTSIDE
    return Square(patch, sign, (right, down) if signs[row, column] in NUMBERS else _NO_SHIFT)


def _miscut(dice: Dice, scene: Scene) -> Square:
    """Return a square of a lattice that is far out of phase, or has the wrong period."""
    shifts, zooms = [dice.uniform(0.3, 0.7), dice.choice([0, dice.random()])], [1, 1]
    if dice.chance(0.5):
        zoom = dice.choice([0.5, 0.5, 2, 2, 3, dice.uniform(1.5, 3), dice.uniform(0.2, 0.6)])
        shifts, zooms = [dice.choice([0, 0.5])] * 2, [zoom, dice.choice([zoom, zoom, zoom, 1])]
    corner = _square_at(scene.grid, dice.randint(0, 2), dice.randint(0, 3))
    errors = dice.sample(list(zip(shifts, zooms, strict=True)), 2)
    axes = (
        Axis(axis.shifted(shift).start, axis.period * zoom, 1)
        for axis, (shift, zoom) in zip(corner, errors, strict=True)
    )
    return Square(cut(scene.image, Grid(*axes))[0], Sign.OUTSIDE)


def example(seed: int, fonts: tuple[str, ...]) -> list[Square]:
    """Return squares from one small board in a look of its own."""
    dice = Dice(seed)
    signs = _scattered(dice)
    scene = staged(Look(dice, fonts), signs, dice.choice([16, 16, 18, 20, 24, 24, 32, 36]), 2.2)
    if dice.chance(0.4):
        add_pointer(dice, scene)
    scene = worn(dice, scene)
    if dice.chance(0.15):
        scene = _cropped_close(dice, scene)
    shifted = [_shifted(dice, scene, signs) for _ in range(3)]
    miscut = [_miscut(dice, scene) for _ in range(3)]
    return _fitting(dice, scene, signs) + shifted + miscut
