"""Positions from self-play, each with an estimate of its win chance."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ambiguity.guessing.advice.features_kernel import FEATURES
from ambiguity.support.arrays import Array
from ambiguity.support.chance import Chance
from tools.guessing.gambles import Gamble, ValuedMatch
from tools.guessing.games import Snapshot, random_game

STUCK = FEATURES.names.index("stuck")
EXPLORE_ONE_IN = 6
STREAM = 7


class Lessons(NamedTuple):
    """Each row holds a position's features, and then what it should be worth."""

    known: Array
    """Its last number is an estimate of the win chance."""
    leading_on: Array
    """The rest of the row is the features of the position in which safe play then stopped."""


class _Guess(NamedTuple):
    features: Array
    best: float
    """The worth of the best click, which need not be the one that was made."""
    gamble: Gamble


def _try_clicks(
    match: ValuedMatch, cells: list[int], known: list[Array], leading_on: list[Array]
) -> None:
    """See where each click leads, and take it back.

    On one layout the clicks share most of their luck, so their differences show sooner.
    """
    chooser, before = match.chooser, Snapshot(match)
    for cell, outcomes in [(cell, chooser.outcomes(cell)) for cell in cells]:
        shown = match.click(cell)
        if shown is not None and not outcomes.features[shown, STUCK] and outcomes.values[shown] < 1:
            features = outcomes.features[shown]
            if match.is_over:
                known.append(np.append(features, 1.0))
            elif match.counted:
                chooser.shortlist()
                leading_on.append(np.append(features, chooser.evaluator.inputs))
        before.restore()


def _play(
    match: ValuedMatch, chance: Chance, known: list[Array], leading_on: list[Array]
) -> tuple[list[_Guess], float | None]:
    """Return the guesses of a game, and its win chance after them if it was not lost."""
    chooser, guesses = match.chooser, []
    match.click(match.start)
    while not match.is_over:
        if (choice := match.choose()) is None:
            return [], None
        chooser.shortlist()
        features, cell = chooser.evaluator.inputs.copy(), choice.cells[0]
        if choice.win_chance is not None:
            known.append(np.append(features, choice.win_chance))
            return guesses, choice.win_chance
        outcomes = chooser.outcomes(cell)
        others = chance.choose(np.array(choice.cells[2:]), min(len(choice.cells[2:]), 2))
        _try_clicks(match, choice.cells[:2] + others.tolist(), known, leading_on)
        if not chance.below(EXPLORE_ONE_IN):
            cell = choice.cells[chance.below(len(choice.cells))]
        guesses.append(_Guess(features, outcomes.chances @ outcomes.values, match.gamble(cell)))
    return guesses, None if match.lost else 1.0


def _looking_back(guesses: list[_Guess], target: float | None, trust: float) -> Iterator[Array]:
    """Yield each position in which one had to guess, with its target.

    The target is the worth of the best guess, so that this guess's luck adds no noise. To it comes
    the share `trust` of the error that the next position's value turned out to have.
    """
    for features, best, gamble in reversed(guesses):
        error = 0.0 if target is None else target - gamble.value
        target = best + trust * error
        yield np.append(features, target)


def _table(rows: list[Array]) -> Array:
    """Leave out the rows that were too wide to count."""
    table = np.array(rows, np.float32)
    return table[np.isfinite(table).all(axis=1)]


def lessons(number: int, games: range, network: Mapping[str, Array], trust: float) -> Lessons:
    """Play some games of one round."""
    known, leading_on = [], []
    for game in games:
        chance = Chance(STREAM, number, game)
        match = random_game(chance, network)
        known += _looking_back(*_play(match, chance, known, leading_on), trust)
    return Lessons(_table(known), _table(leading_on))
