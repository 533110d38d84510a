"""The cells that `advise` compares. Like `choosing`, this loads compiled code."""

import math

import numpy as np

from ambiguity.board.cells import Cell
from ambiguity.board.state import BLANK, State
from ambiguity.counting.diagrams.counter_kernel import BY_TOTAL, total_and_density
from ambiguity.guessing.advice.choosing import LEVELS, Chooser, Endgame, fitted_network
from ambiguity.guessing.advice.comparison import (
    Allowance,
    Basis,
    Candidate,
    Comparison,
    safest_first,
)
from ambiguity.guessing.advice.playing_kernel import new_counter
from ambiguity.repair.flat_kernel import cell_at, position_of
from ambiguity.support.arrays import Array

_DIGITS = 12  # Win chances that agree to this many digits are equal.


class _Weigher:
    """Works out a hidden cell's chances of a mine, of progress and of a win."""

    def __init__(self, chooser: Chooser) -> None:
        self._chooser, counter = chooser, chooser.counter
        self.chances = chooser.on_board(counter.chance[0]).copy()
        self.chances[chooser.on_board(counter.code[0]) <= BLANK] = np.nan
        self.by_total = counter.density == BY_TOTAL
        self._solved: list[tuple[Endgame, float]] = []
        self.win_chance: float | None = None
        for part in [*chooser.sealed_parts(), chooser.rest()]:
            if not (part and (best := chooser.search(part))):
                return
            self._solved.append((part, best.win_chance))
        self.win_chance = math.prod(chance for _, chance in self._solved)

    def _win_chance_after(self, cell: int) -> float | None:
        if self.win_chance is None:
            return None
        part, best = next((part, best) for part, best in self._solved if cell in part.clicks)
        if len(self._solved) > 1:
            # The game cannot end before the other parts do, as if a safe cell were still closed.
            part = part._replace(shown=np.pad(part.shown, [(0, 0), (0, 1)]))
        after = self._chooser.search(part, first=part.clicks.tolist().index(cell))
        return after and self.win_chance * after.win_chance / best

    def candidate(self, cell: Cell, is_best: bool = False) -> Candidate:
        """Call this only after `Chooser.shortlist`, which prepares the evaluator."""
        mine_chance = float(self.chances[cell])
        if mine_chance == 0:
            return Candidate(cell, 0.0, self.win_chance)  # A safe click never costs anything.
        if mine_chance == 1:
            return Candidate(cell, 1.0, self.win_chance and 0.0)
        flat = cell_at(*cell, self._chooser.counter.stride)
        outcomes = self._chooser.outcomes(flat)
        progress = min(float(outcomes.chances @ outcomes.progress), 1 - mine_chance)
        win_chance = self.win_chance if is_best else self._win_chance_after(flat)
        return Candidate(cell, mine_chance, win_chance, None if math.isnan(progress) else progress)


def _runners_up_by_search(weigher: _Weigher, cells: list[Cell], most: int) -> list[Candidate]:
    """Return the `most` cells with the best win chances. `cells` must come safest first."""
    best: list[Candidate] = []
    for cell in cells if most else []:
        # With a total, no play wins more often than its first click survives.
        to_beat = (best[-1].win_chance or 0) if len(best) == most else 0
        if weigher.by_total and 1 - weigher.chances[cell] <= to_beat:
            break
        best.append(weigher.candidate(cell))
        best = sorted(best, key=lambda each: -round(each.win_chance or 0, _DIGITS))[:most]
    return best


def _best_guesses(
    chooser: Chooser, weigher: _Weigher, top: int
) -> tuple[Basis, list[Candidate]] | None:
    if (choice := chooser.choose()) is None:
        return None
    shortlist, ranking = chooser.shortlist(), choice.cells
    lacks_rivals = weigher.win_chance is None and choice.basis is not Basis.LOOKAHEAD and top > 1
    if lacks_rivals and len(shortlist):
        ranking += chooser.ranked(shortlist) or []
    ranked = [position_of(cell, chooser.counter.stride) for cell in ranking]
    safest = safest_first(weigher.chances, max(top, chooser.allowance.clicks))
    first, *others = dict.fromkeys(ranked + safest)
    best = weigher.candidate(first, is_best=True)
    if weigher.win_chance is None:
        return choice.basis, [best, *map(weigher.candidate, others[: top - 1])]
    return Basis.SEARCH, [best, *_runners_up_by_search(weigher, others, top - 1)]


def compare(
    state: State,
    density: float | None,
    allowance: Allowance,
    top: int,
    asked: Cell | None,
    stop: Array,
) -> Comparison | None:
    """Return the best cells, or None if the state is inconsistent or too wide to look ahead."""
    counter, counted = new_counter(state.cells, *total_and_density(state, density), LEVELS)
    if not counted:
        return None
    chooser = Chooser(counter, fitted_network(), allowance, stop)
    weigher = _Weigher(chooser)
    safe = [cell for cell in safest_first(weigher.chances, top) if weigher.chances[cell] == 0]
    if safe or not counter.levels[0]["hidden"]:
        chooser.shortlist()
        basis, candidates = Basis.SAFE if safe else Basis.WON, list(map(weigher.candidate, safe))
    elif guesses := _best_guesses(chooser, weigher, top):
        basis, candidates = guesses
    else:
        return None
    compared = None if asked is None else weigher.candidate(asked)
    return Comparison(tuple(candidates), weigher.win_chance, basis, compared)
