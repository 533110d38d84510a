"""Whole games by the built-in players."""

from typing import NamedTuple

from ambiguity.board.cells import Cell
from ambiguity.board.layout import Layout
from ambiguity.game.rules import Game
from ambiguity.guessing.advice import Effort, advise
from ambiguity.inference.analysis import analyze

STRATEGY_VERSION = 1
"""Rises whenever a state gets other advice, so that resume files are not mixed."""


class Outcome(NamedTuple):
    won: bool
    guesses: int
    luck: float
    """Its mean over the layouts is zero, and `won - luck` varies less than `won`."""


def first_click(width: int, height: int, total: int, rule: str) -> Cell:
    """Return a corner, or a cell further in if an opening is promised and has room there."""
    if rule == "opening" and total <= width * height - 9:
        return min(3, (height - 1) // 2), min(3, (width - 1) // 2)
    return 0, 0


def play_out(layout: Layout, effort: Effort) -> Outcome:
    """Play from the layout's start, and guess as `advise` does."""
    game, guesses = Game.from_layout(layout), 0
    game.reveal(layout.start or (0, 0))
    while game.status == "playing":
        cells = sorted(analyze(game.state).safe)
        if not cells:
            cells, guesses = [advise(game.state, effort=effort).candidates[0].cell], guesses + 1
        for cell in cells:
            if game.status == "playing":
                game.reveal(cell)
    return Outcome(game.status == "won", guesses, 0.0)
