"""Whole games by the built-in players."""

from typing import NamedTuple

from ambiguity.board.cells import Cell
from ambiguity.board.layout import Layout
from ambiguity.guessing.efforts import ALLOWANCES, Effort
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import NEVER
from ambiguity.support.stoppable import run_stoppable

STRATEGY_VERSION = 1
"""Raise this when a state comes to get other advice, so that resume files are not mixed."""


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


def play_out(layout: Layout, rule: str, effort: Effort) -> Outcome:
    """Play from the layout's start, which is empty, and guess as `advise` does."""

    def work(stop: Array) -> Outcome:
        from ambiguity.guessing.choosing import fitted_network
        from ambiguity.guessing.match import Match

        match = Match(layout, ALLOWANCES[effort], fitted_network(), stop)
        match.play(promised_opening=rule == "opening")
        return Outcome(not match.lost, match.guesses, match.luck)

    return run_stoppable(work, NEVER)
