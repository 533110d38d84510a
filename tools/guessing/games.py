"""The games that the network learns from.

Their streams of chance have keys of three numbers, so `autoplay` never generates one of them.
"""

from collections.abc import Mapping

from ambiguity.board.layout import Layout, game_size
from ambiguity.game.rules import room_for_mines
from ambiguity.guessing.advice.choosing import Allowance
from ambiguity.guessing.autoplay.match import first_click
from ambiguity.support.arrays import Array
from ambiguity.support.chance import Chance
from ambiguity.support.deadline import NO_STOP
from tools.guessing.gambles import ValuedMatch

ALLOWANCE = Allowance(layouts=200, work=200_000, clicks=8, rounds=())


def random_game(chance: Chance, network: Mapping[str, Array]) -> ValuedMatch:
    """Generate mostly expert boards with the usual start, and enough others to know them too."""
    width, height, total = game_size("expert")
    if not chance.below(5):
        width, height = 8 + chance.below(25), 8 + chance.below(11)
        total = width * height * (13 + chance.below(15)) // 100
    rule = "safe" if chance.below(3) else "opening"
    start = first_click(width, height, total, rule)
    if not chance.below(7):
        start = chance.below(height), chance.below(width)
    layout = Layout(chance.scatter(room_for_mines(width, height, total, start, rule), total), start)
    return ValuedMatch(layout, ALLOWANCE, network, NO_STOP)


class Snapshot:
    """A point in a game, to which it can be taken back."""

    def __init__(self, match: ValuedMatch) -> None:
        self._match, counter = match, match.counter
        self._arrays = counter.code[0], counter.span[0], counter.levels[:1]
        self._saved = [array.copy() for array in self._arrays]

    def restore(self) -> None:
        self._match.lost, self._match.counted = False, True
        for array, saved in zip(self._arrays, self._saved, strict=True):
            array[:] = saved
