"""One game of a built-in player on a known layout."""

from collections.abc import Mapping

import numpy as np

from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.layout import Layout, view
from ambiguity.board.state import BLANK, HIDDEN, State
from ambiguity.counting.diagrams.counter_kernel import BY_TOTAL
from ambiguity.counting.diagrams.recount_kernel import new_counter, play_on
from ambiguity.guessing.advice.choosing import (
    ALLOWANCES,
    LEVELS,
    Allowance,
    Choice,
    Chooser,
    Effort,
    fitted_network,
)
from ambiguity.inference.probabilities import odds, safest_first
from ambiguity.repair.flat_kernel import cell_at
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import NEVER, run_stoppable

STRATEGY_VERSION = 1
"""Raise this when a state comes to get other advice, so that resume files are not mixed."""


class Match:
    """The chooser is given the position alone, and never the layout."""

    def __init__(
        self, layout: Layout, allowance: Allowance, network: Mapping[str, Array], stop: Array
    ) -> None:
        nothing_open = np.full(layout.mask.shape, HIDDEN, np.uint8)
        nothing_open.flags.writeable = False  # As a state's cells are, to share compiled code.
        self.counter, self.counted = new_counter(nothing_open, layout.total, BY_TOTAL, LEVELS)
        self.chooser = Chooser(self.counter, network, allowance, stop)
        self.start = cell_at(*(layout.start or (0, 0)), self.counter.stride)
        self.layout, self.lost = layout, False
        self._mines = np.pad(layout.mask, 1).ravel()

    @property
    def is_over(self) -> bool:
        return self.lost or not self.counter.levels[0]["hidden"]

    def choose(self) -> Choice | None:
        return self.chooser.choose() if self.counted else None

    def click(self, cell: int) -> int | None:
        """Click, and open all that is then safe. Return what `play_on` saw, or None at a mine."""
        if self._mines[cell]:
            self.lost = True
            return None
        shown, self.counted = play_on(self.counter, self._mines, cell)
        return shown

    def click_by_odds(self) -> None:
        """Open the safe cells or else the safest, where the position is too wide to choose."""
        opened = self.chooser.on_board(self.counter.code[0]) < BLANK
        chances = odds(State(view(self.layout.mask, opened), self.layout.total)).probabilities
        for row, column in cells_of(chances == 0) or safest_first(chances, 1):
            cell = cell_at(row, column, self.counter.stride)
            if self.counter.code[0, cell] == HIDDEN:
                self.click(cell)


def first_click(width: int, height: int, total: int, rule: str) -> Cell:
    """Return a corner, or a cell further in if an opening is promised and has room there."""
    if rule == "opening" and total <= width * height - 9:
        return min(3, (height - 1) // 2), min(3, (width - 1) // 2)
    return 0, 0


def play_out(layout: Layout, effort: Effort) -> bool:
    """Say whether guessing as `advise` does wins from the layout's start, which is empty."""

    def work(stop: Array) -> bool:
        match = Match(layout, ALLOWANCES[effort], fitted_network(), stop)
        if not match.is_over:
            match.click(match.start)
        while not (match.is_over or stop[0]):
            if choice := match.choose():
                match.click(choice.cells[0])
            else:
                match.click_by_odds()
        return not match.lost

    return run_stoppable(work, NEVER)
