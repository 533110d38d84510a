"""States that arise in ordinary play."""

import numpy as np

from ambiguity.board.cells import dilate, mask_of
from ambiguity.board.state import State
from ambiguity.game.perfect_play import play_out, state_hiding
from ambiguity.game.single_clues_kernel import after_single_clues
from ambiguity.support.arrays import Mask
from ambiguity.support.chance import Chance

GAMES = {"expert": (30, 16, 99), "dense": (50, 50, 625), "big": (200, 200, 8000)}


def _random_start(width: int, height: int, total: int, chance: Chance) -> tuple[Mask, Mask]:
    """Return a layout, and the cells left hidden by the first click of an opening."""
    start = mask_of([(chance.below(height), chance.below(width))], (height, width))
    return chance.scatter(~dilate(start), total), ~start


def played(width: int, height: int, total: int, chance: Chance) -> State:
    """Play by single-clue rules, open a random safe cell when stuck, and keep one stuck state."""
    while True:
        mines, hidden = _random_start(width, height, total, chance)
        kept, seen = None, 0
        hidden = after_single_clues(mines, hidden)
        while len(safe := np.flatnonzero(hidden & ~mines)):
            seen += 1
            if chance.below(seen) == 0:  # So each stuck state is as likely to be the last one kept.
                kept = hidden.copy()
            hidden.flat[safe[chance.below(len(safe))]] = False
            hidden = after_single_clues(mines, hidden)
        if kept is not None:
            return state_hiding(mines, kept, use_total=True)


def stuck(width: int, height: int, total: int, chance: Chance) -> State:
    """Return the state in which perfect play ends, on a board that needs a guess."""
    while True:
        mines, hidden = _random_start(width, height, total, chance)
        hidden = play_out(mines, hidden, use_total=True)
        if hidden.any():
            return state_hiding(mines, hidden, use_total=True)
