"""Games in which each guess is valued before and after it is made."""

import math
from typing import NamedTuple

from ambiguity.guessing.advice.choosing import Basis
from ambiguity.guessing.autoplay.match import Match
from ambiguity.support.arrays import Array


class Gamble(NamedTuple):
    """A click's worth beforehand, and the value of what it led to. A mine has the value 0."""

    expected: float
    value: float
    features: Array | None


class ValuedMatch(Match):
    def gamble(self, cell: int, evaluator_is_ready: bool = False) -> Gamble:
        """Click, and tell how that turned out. The worth is NaN if it was too wide to count."""
        if not evaluator_is_ready:
            self.chooser.shortlist()
        outcomes, shown = self.chooser.outcomes(cell), self.click(cell)
        expected = float(outcomes.chances @ outcomes.values)
        if shown is None:
            return Gamble(expected, 0.0, None)
        return Gamble(expected, float(outcomes.values[shown]), outcomes.features[shown])

    def _luck_of_start(self, promised_opening: bool) -> float:
        if promised_opening or not self.layout.total:
            self.click(self.start)
            return 0.0
        gamble = self.gamble(self.start)
        safety = 1 - self.layout.total / self.layout.mask.size
        return gamble.value - gamble.expected / safety  # This click is known to survive.

    def play(self, promised_opening: bool) -> float:
        """Play the game as `play_out` does, and return its luck: a control variate for the win.

        That sums, over the guesses, the value of what the click led to minus the value that was
        expected. The odds are exact, so it has the mean 0 however poor the values are. Once the
        exact search has finished, its win chance takes over.
        """
        lucks = [] if self.is_over else [self._luck_of_start(promised_opening)]
        exact_chance = None
        while not self.is_over:
            if (choice := self.choose()) is None:
                self.click_by_odds()
            elif exact_chance := exact_chance or choice.win_chance:
                self.click(choice.cells[0])
            else:
                gamble = self.gamble(choice.cells[0], choice.basis is Basis.LOOKAHEAD)
                lucks.append(gamble.value - gamble.expected)
        if exact_chance:
            lucks.append((not self.lost) - exact_chance)
        return sum(luck for luck in lucks if not math.isnan(luck))
