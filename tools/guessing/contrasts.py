"""Rival clicks in one position, each played out on the same layout.

A network that predicts win chances also reads news of the layout that would have come out anyway,
and so overrates the differences between clicks. Only such trials show what a click itself causes.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ambiguity.guessing.advice.choosing import Basis
from ambiguity.support.arrays import Array
from ambiguity.support.chance import Chance
from tools.guessing.gambles import ValuedMatch
from tools.guessing.games import ALLOWANCE, Snapshot, random_game

STREAM = 8
RIVALS, AMONG_THE_NEXT = 2, 5
NUMBERS_KEPT = 6  # The likeliest of each click.
TRUSTS = np.array([0.5, 0.8])  # As in `lessons`. The results are averaged.


class Contrasts(NamedTuple):
    """By position and click; the first three also by the number shown."""

    chances: Array
    values: Array
    features: Array
    errors: Array
    """What the position after the click turned out to be worth, less its value. 0 at a mine."""


class _TooWide(Exception):
    pass


class _Trials:
    """Plays a game from any point. Lines that meet share the rest, and so their luck."""

    def __init__(self, match: ValuedMatch) -> None:
        self.match = match
        self.decisions: list[tuple[Snapshot, list[int]]] = []
        self._worths: dict[bytes, Array] = {}

    def worth(self) -> Array:
        """Play on, and return an estimate of the win chance for each trust."""
        if self.match.is_over:
            return np.ones(len(TRUSTS))
        key = self.match.counter.code[0].tobytes()
        if key not in self._worths:
            self._worths[key] = self._worth_of_guessing()
        return self._worths[key]

    def _worth_of_guessing(self) -> Array:
        if (choice := self.match.choose()) is None:
            raise _TooWide
        if choice.win_chance is not None:
            return np.full(len(TRUSTS), choice.win_chance)
        looked_ahead = choice.basis is Basis.LOOKAHEAD
        if looked_ahead and len(choice.cells) > RIVALS:
            self.decisions.append((Snapshot(self.match), choice.cells))
        gamble = self.match.gamble(choice.cells[0], evaluator_is_ready=looked_ahead)
        error = 0 if self.match.lost else self.worth() - gamble.value
        return gamble.expected + TRUSTS * error

    def of_click(self, before: Snapshot, cell: int) -> Contrasts:
        before.restore()
        self.match.chooser.shortlist()
        outcomes = self.match.chooser.outcomes(cell)
        shown = self.match.click(cell)
        error = 0.0 if shown is None else self.worth().mean() - outcomes.values[shown]
        kept = np.argsort(-outcomes.chances)[:NUMBERS_KEPT]
        chances, values = outcomes.chances[kept], outcomes.values[kept]
        features = outcomes.features[kept].astype(np.float16)
        return Contrasts(np.float32(chances), np.float32(values), features, np.float32(error))


def _stacked(rows: list[Contrasts]) -> Contrasts:
    return Contrasts(*map(np.array, zip(*rows, strict=True)))


def _of_game(match: ValuedMatch, chance: Chance) -> Iterator[Contrasts]:
    trials = _Trials(match)
    match.click(match.start)
    trials.worth()
    match.chooser.allowance = ALLOWANCE._replace(clicks=4)  # The side lines may be hastier.
    for before, (best, *others) in trials.decisions.copy():
        rivals = chance.choose(np.array(others[:AMONG_THE_NEXT]), RIVALS).tolist()
        row = _stacked([trials.of_click(before, cell) for cell in (best, *rivals)])
        if np.isfinite(row.errors).all() and np.isfinite(row.chances).all():
            yield row


def contrasts(games: range, network: Mapping[str, Array]) -> Contrasts:
    rows: list[Contrasts] = []
    for game in games:
        chance = Chance(STREAM, 0, game)
        try:
            rows.extend(_of_game(random_game(chance, network), chance))
        except _TooWide:
            continue
    return _stacked(rows)
