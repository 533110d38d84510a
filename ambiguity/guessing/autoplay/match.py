"""One game of a built-in player on a known layout. Like `choosing`, this loads compiled code."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.layout import Layout, view
from ambiguity.board.state import BLANK, HIDDEN, State
from ambiguity.counting.diagrams.counter_kernel import BY_TOTAL
from ambiguity.guessing.advice.choosing import LEVELS, Choice, Chooser
from ambiguity.guessing.advice.comparison import ALLOWANCES, Allowance, Basis, Effort, safest_first
from ambiguity.guessing.advice.playing_kernel import new_counter, play_on
from ambiguity.inference.probabilities import odds
from ambiguity.repair.flat_kernel import cell_at
from ambiguity.support.arrays import Array
from ambiguity.support.deadline import NEVER
from ambiguity.support.stoppable import run_stoppable


class Gamble(NamedTuple):
    """A click's worth beforehand, and the value of what it led to. A mine has the value 0."""

    expected: float
    value: float
    features: Array | None


class Match:
    """The chooser is given the position alone, and never the layout.

    `luck` is a control variate for the win rate. It sums, over the guesses, the value of what the
    click led to minus the value that was expected. The odds are exact, so it has the mean 0 however
    poor the values are. Once the exact search has finished, its win chance takes over.
    """

    def __init__(
        self, layout: Layout, allowance: Allowance, network: Mapping[str, Array], stop: Array
    ) -> None:
        nothing_open = np.full(layout.mask.shape, HIDDEN, np.uint8)
        nothing_open.flags.writeable = False  # As a state's cells are, to share compiled code.
        self.counter, self.counted = new_counter(nothing_open, layout.total, BY_TOTAL, LEVELS)
        self.chooser = Chooser(self.counter, network, allowance, stop)
        self.start = cell_at(*(layout.start or (0, 0)), self.counter.stride)
        self.lost, self.guesses, self.luck = False, 0, 0.0
        self._layout = layout
        in_rim = np.zeros((layout.height + 2, layout.width + 2), np.bool_)
        in_rim[1:-1, 1:-1] = layout.mask
        self._mines = in_rim.ravel()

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

    def gamble(self, cell: int, evaluator_is_ready: bool = False) -> Gamble:
        """Click, and tell how that turned out. The worth is NaN if it was too wide to count."""
        if not evaluator_is_ready:
            self.chooser.shortlist()
        outcomes, shown = self.chooser.outcomes(cell), self.click(cell)
        expected = float(outcomes.chances @ outcomes.values)
        if shown is None:
            return Gamble(expected, 0.0, None)
        return Gamble(expected, float(outcomes.values[shown]), outcomes.features[shown])

    def _add_luck(self, luck: float) -> None:
        if not math.isnan(luck):
            self.luck += luck

    def _open(self, promised_opening: bool) -> None:
        if promised_opening or not self._layout.total:
            self.click(self.start)
            return
        gamble = self.gamble(self.start)
        safety = 1 - self._layout.total / self._layout.mask.size
        self._add_luck(gamble.value - gamble.expected / safety)  # This click is known to survive.

    def _click_by_odds(self) -> None:
        opened = self.chooser.on_board(self.counter.code[0]) < BLANK
        chances = odds(State(view(self._layout.mask, opened), self._layout.total)).probabilities
        safe = cells_of(chances == 0)
        self.guesses += not safe
        for row, column in safe or safest_first(chances, 1):
            cell = cell_at(row, column, self.counter.stride)
            if self.counter.code[0, cell] == HIDDEN:
                self.click(cell)

    def play(self, promised_opening: bool) -> None:
        """Play the whole game."""
        if not self.is_over:
            self._open(promised_opening)
        exact_chance = None
        while not (self.is_over or self.chooser.stop[0]):
            choice = self.choose()
            if choice is None:
                self._click_by_odds()
                continue
            self.guesses += 1
            exact_chance = exact_chance or choice.win_chance
            if exact_chance:
                self.click(choice.cells[0])
            else:
                gamble = self.gamble(choice.cells[0], choice.basis is Basis.LOOKAHEAD)
                self._add_luck(gamble.value - gamble.expected)
        if exact_chance:
            self._add_luck((not self.lost) - exact_chance)


STRATEGY_VERSION = 1
"""Raise this when a state comes to get other advice, so that resume files are not mixed."""


class GameResult(NamedTuple):
    won: bool
    guesses: int
    luck: float
    """Its mean over the layouts is zero, and `won - luck` varies less than `won`."""


def first_click(width: int, height: int, total: int, rule: str) -> Cell:
    """Return a corner, or a cell further in if an opening is promised and has room there."""
    if rule == "opening" and total <= width * height - 9:
        return min(3, (height - 1) // 2), min(3, (width - 1) // 2)
    return 0, 0


def play_out(layout: Layout, rule: str, effort: Effort) -> GameResult:
    """Play from the layout's start, which is empty, and guess as `advise` does."""

    def work(stop: Array) -> GameResult:
        from ambiguity.guessing.advice.choosing import fitted_network

        match = Match(layout, ALLOWANCES[effort], fitted_network(), stop)
        match.play(promised_opening=rule == "opening")
        return GameResult(not match.lost, match.guesses, match.luck)

    return run_stoppable(work, NEVER)
