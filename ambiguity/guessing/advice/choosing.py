"""Choose a guess where logic finds no safe cell. Its work is counted, and never timed.

Cells are flat indices, as in the kernels. Use a `Chooser` inside `run_stoppable`.
"""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, cast, get_args

import numpy as np

from ambiguity.counting.diagrams.counter_kernel import BY_TOTAL, IncrementalCounter
from ambiguity.guessing.advice.features_kernel import FEATURES
from ambiguity.guessing.advice.listing_kernel import (
    coin_flip,
    layouts_of_component,
    layouts_of_rest,
    numbers_shown,
    sealed_components,
)
from ambiguity.guessing.advice.lookahead_kernel import outcomes_of, shortlist, worths_of
from ambiguity.guessing.advice.traps_kernel import TRAP
from ambiguity.guessing.advice.value_kernel import UNITS, Evaluator
from ambiguity.guessing.endgame.search import BestClick, best_click, layout_weights
from ambiguity.support.arrays import Array
from ambiguity.support.errors import one_of

LEVELS = 4
"""The counter keeps one level for the position, and one for each click of the deepest lookahead."""

_MOST_TRAPS = 40
_MOST_CLICKS = 64
_DIGITS = 9  # Estimates are rounded, so that ties break alike on every machine.


class Basis(StrEnum):
    """What the advice rests on."""

    WON = "won"
    """Every hidden cell is a certain mine, so there is no cell to name."""
    SAFE = "safe"
    """The cell is proved safe."""
    SEARCH = "search"
    """The exact search finished."""
    UNAVOIDABLE = "unavoidable"
    """Nothing outside the cell's region can ever help, and this is the best play within it."""
    LOOKAHEAD = "lookahead"
    """The cell has the best estimate, over all the numbers that it could show."""
    SAFEST = "safest"
    """The state is too wide to look ahead, and no cell is safer."""


Effort = Literal["quick", "normal", "strong"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


class Round(NamedTuple):
    """The best clicks so far are weighed again, one click deeper."""

    clicks: int
    margin: float
    """How far below the best a click may be, as a share of it."""


class Allowance(NamedTuple):
    layouts: int
    """The most layouts that the exact search takes on."""
    work: int
    """The budget of the exact search."""
    clicks: int
    """How many candidates are evaluated one click deep."""
    rounds: tuple[Round, ...]


ALLOWANCES: dict[Effort, Allowance] = {
    "quick": Allowance(layouts=300, work=300_000, clicks=10, rounds=()),
    "normal": Allowance(layouts=1500, work=3_000_000, clicks=12, rounds=(Round(4, 0.02),)),
    "strong": Allowance(
        layouts=5000, work=10_000_000, clicks=16, rounds=(Round(6, 0.025), Round(3, 0.007))
    ),
}


def valid_effort(effort: str) -> Effort:
    return cast(Effort, one_of(effort, "the effort", EFFORTS))


@cache
def fitted_network() -> dict[str, Array]:
    """Return the weights that tools/guessing/fit.py made."""
    with (files(__package__) / "network.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float64, order="C") for name in stored}


class Endgame(NamedTuple):
    """A part of the game that is won or lost apart from the rest, with all its layouts."""

    clicks: Array
    shown: Array
    weights: Array | None


class Outcomes(NamedTuple):
    """What a click leads to, by the number of mines among its hidden neighbours."""

    chances: Array
    """NaN where that is too wide to count."""
    values: Array
    progress: Array
    """1 where the game is won or a cell is safe, and else 0."""
    features: Array


class Choice(NamedTuple):
    cells: list[int]
    """The best first."""
    basis: Basis
    win_chance: float | None = None


class Chooser:
    """Chooses clicks. It reads the counter anew for each choice, so one serves a whole game."""

    def __init__(
        self,
        counter: IncrementalCounter,
        network: Mapping[str, Array],
        allowance: Allowance,
        stop: Array,
    ) -> None:
        self.counter, self.allowance, self.stop = counter, allowance, stop
        features = np.zeros(1, FEATURES)
        self.evaluator = Evaluator(
            **network,
            traps=np.zeros(_MOST_TRAPS + 1, TRAP),
            relief=np.ones(counter.code.shape[1]),
            features=features,
            inputs=features.view(np.float64),
            units=np.zeros((2, UNITS)),
            clicks=np.zeros((LEVELS, _MOST_CLICKS), np.int64),
            promises=np.zeros((LEVELS, _MOST_CLICKS)),
            stop=stop,
        )

    def on_board(self, flat: Array) -> Array:
        """Return a flat array by row and column, without its rim."""
        return flat.reshape(-1, self.counter.stride)[1:-1, 1:-1]

    def _part(self, cells: Array, mined: Array, safe: Array) -> Endgame | None:
        if not len(mined):
            return None
        density = self.counter.density
        weights = None if density == BY_TOTAL else layout_weights(mined, density)
        clicks = np.concatenate([safe, np.sort(cells)])
        return Endgame(clicks, numbers_shown(self.counter.stride, clicks, cells, mined), weights)

    def sealed_parts(self) -> list[Endgame | None]:
        """Return the parts that nothing outside can affect. One with too many layouts is None."""
        most, no_cells = self.allowance.layouts, self.counter.safe[:0]
        return [
            self._part(*layouts_of_component(self.counter, number, most), no_cells)
            for number in sealed_components(self.counter)
        ]

    def rest(self) -> Endgame | None:
        safe = np.sort(self.counter.safe[: self.counter.levels[0]["safe"]])
        return self._part(*layouts_of_rest(self.counter, self.allowance.layouts), safe)

    def search(self, part: Endgame, first: int | None = None) -> BestClick | None:
        return best_click(part.shown, self.allowance.work, self.stop, part.weights, first)

    def shortlist(self) -> Array:
        """Return the most promising clicks. This makes the evaluator ready for the position."""
        return shortlist(self.counter, self.evaluator, self.allowance.clicks)

    def outcomes(self, cell: int) -> Outcomes:
        return Outcomes(*outcomes_of(self.counter, self.evaluator, cell))

    def ranked(self, cells: Array) -> list[int] | None:
        """Order clicks by looking ahead, or return None if that is too wide."""
        ranking: list[int] | None = None
        for depth, next_round in enumerate([*self.allowance.rounds, None], start=1):
            worths = worths_of(self.counter, self.evaluator, 0, cells, depth, 1.0)
            if np.isnan(worths.sum()):
                break
            order = np.argsort(-worths.round(_DIGITS), kind="stable")
            cells, worths = cells[order], worths[order]
            ranking = cells.tolist() + (ranking or [])[len(cells) :]
            if next_round is None:
                break
            cells = cells[worths >= worths[0] * (1 - next_round.margin)][: next_round.clicks]
            if len(cells) == 1:
                break
        return ranking

    def _in_a_corner_at_first(self, cells: Array) -> Array:
        """Keep only corners for the first click. They win by less than the network's error."""
        if self.counter.levels[0]["far"] < self.on_board(self.counter.code[0]).size:
            return cells
        spans = self.counter.span[0, cells]
        in_a_corner: Array = cells[spans == spans.min()]
        return in_a_corner

    def choose(self) -> Choice | None:
        """Choose where no cell is safe, or return None if looking ahead is of no use."""
        sealed = self.sealed_parts()
        # An unavoidable guess comes first, since its number may help elsewhere at no extra risk.
        for part in sealed or [self.rest()]:
            if part and (best := self.search(part)):
                cell = int(part.clicks[best.column])
                if sealed:
                    return Choice([cell], Basis.UNAVOIDABLE)
                return Choice([cell], Basis.SEARCH, best.win_chance)
        cells, flip = self.shortlist(), coin_flip(self.counter)
        if not len(cells):  # Every cell is all but certain to be a mine.
            return None
        ranking = self.ranked(flip if len(flip) else self._in_a_corner_at_first(cells))
        if ranking is None:
            return None
        return Choice(ranking, Basis.UNAVOIDABLE if len(flip) else Basis.LOOKAHEAD)
