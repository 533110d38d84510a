"""A state compiled into a circuit that counts its layouts, within a memory cap."""

from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Array, Codes
from ambiguity.board.errors import BudgetError
from ambiguity.inference.plan_kernel import (
    BY_COLUMNS,
    FAR,
    GREEDY,
    Groups,
    Plan,
    find_groups,
    make_plan,
)
from ambiguity.inference.polynomial_kernel import WEIGHTS, Values, backward, forward
from ambiguity.inference.tables_kernel import build_tables

_TRIPLE_BYTES = 12
_ENTRY_BYTES = 32  # A key, and where its polynomial is.
_COEFFICIENT_BYTES = 16  # A value and its derivative.
_PLAN_BYTES = 800  # For each group.

# The plan's bounds ignore that clues overlap, so a state is tried until they are far too high.
_BENEFIT_OF_DOUBT = 8
_MAX_NOISY_PLANS = 30


class TooWideError(BudgetError):
    """Counting would need more memory than the cap allows."""

    def __init__(self, cap: int, estimate: float | None = None) -> None:
        need = "more than" if estimate is None else f"about {estimate / 2**20:,.0f} MB, above"
        super().__init__(
            f"this state is too wide to count exactly: it needs {need} the memory cap of "
            f"{cap / 2**20:,.4g} MB (--max-memory raises it)"
        )


class Evaluation(NamedTuple):
    mode: int
    values: Values
    used: int
    whole: Array  # The coefficients for all cells that touch a clue,
    mines: Array  # and the number of mines that each stands for.


def _best_plan(groups: Groups, stop: Array) -> tuple[Plan | None, float]:
    """Try strategies for as long as planning is cheap beside the best plan's work."""
    best, least_work = None, np.inf
    for strategy in range(GREEDY, BY_COLUMNS + 1 + _MAX_NOISY_PLANS):
        plan, usable = make_plan(groups, strategy, stop)
        work = plan.pairs.sum() if usable else np.inf
        if work < least_work:
            best, least_work = plan, work
        planned = (strategy + 1) * len(groups.size)
        if least_work < 100 * planned or (strategy >= BY_COLUMNS and planned > 300_000):
            break
    return best, least_work


class Circuit:
    """The circuit of a state whose clues are consistent. Use it inside `run_stoppable`."""

    def __init__(self, codes: Codes, cap: int, stop: Array) -> None:
        self.groups = find_groups(codes)
        self.far = int(np.count_nonzero(self.groups.of_cell == FAR))
        self.cap, self._stop = cap, stop
        room = cap - _PLAN_BYTES * len(self.groups.size)
        plan, pairs = _best_plan(self.groups, stop) if room > 0 else (None, 0.0)
        if plan is None:
            raise TooWideError(cap)
        entries = plan.entries.sum()
        estimate = pairs * _TRIPLE_BYTES + entries * (_ENTRY_BYTES + _COEFFICIENT_BYTES)
        if estimate > _BENEFIT_OF_DOUBT * room:
            raise TooWideError(cap, estimate)
        share = min(room / estimate, 2**31 / (entries + pairs), 1.0)
        self.tables, built = build_tables(
            self.groups, plan, int(entries * share), int(pairs * share), stop
        )
        if not built:
            raise TooWideError(cap, estimate)
        self._entries = int(self.tables.first_entry[-1])
        triples = int(self.tables.first_triple[-1])
        self.room = room - triples * _TRIPLE_BYTES - self._entries * _ENTRY_BYTES

    def evaluate(self, mode: int, tilt: float = 0.0) -> Evaluation:
        most = self.room // _COEFFICIENT_BYTES
        # The pool's pages cost nothing until they are written, so a generous guess is free.
        guess = self._entries * (1 if mode == WEIGHTS else min(len(self.groups.size) + 8, 256))
        while True:
            room = min(guess, most)
            values, used = forward(self.tables, self.groups.size, mode, tilt, room, self._stop)
            if used >= 0:
                break
            if room == most or self._stop[0]:
                raise TooWideError(self.cap)
            del values
            guess *= 16
        start, length, low = int(values.start[-1]), int(values.length[-1]), int(values.low[-1])
        whole = values.pool[start : start + length]
        return Evaluation(mode, values, used, whole, np.arange(low, low + length))

    def weights(self, evaluation: Evaluation, ending: Array) -> Array:
        """Return, for each group, the weights of a cell being empty and being mined.

        The last row, at the index FAR, is left for the caller to fill.
        """
        mode, values, used, *_ = evaluation
        return backward(self.tables, self.groups.size, values, used, ending, mode, self._stop)
