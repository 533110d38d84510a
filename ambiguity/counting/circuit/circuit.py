"""A state compiled into a circuit that counts its layouts, within a memory cap."""

from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Codes
from ambiguity.board.state import HIDDEN
from ambiguity.counting.circuit.groups_kernel import FAR, Groups, find_groups
from ambiguity.counting.circuit.order_kernel import ContractionOrder, anneal, make_order, order_cost
from ambiguity.counting.circuit.polynomial_kernel import (
    NO_ROOM,
    POLYNOMIAL,
    Mode,
    Values,
    backward,
    forward,
    widen_ranges,
)
from ambiguity.counting.circuit.tables_kernel import (
    KEY_BYTES,
    TRIPLE_BYTES,
    Tables,
    build_tables,
    empty_tables,
)
from ambiguity.support.arrays import Array
from ambiguity.support.errors import BudgetError, Remedy

_COEFFICIENT_BYTES = 16  # A value and its derivative.
_ORDER_BYTES = 1500  # For each group.
_MOST_BYTES_IN_TABLES = KEY_BYTES << 30  # So that 32 bits can number the entries.
_USUAL_TERMS = 256

GREEDY = np.empty(0, np.int64)
"""In place of a sweep, this asks `make_order` for a greedy order."""

# The order's bounds ignore that clues overlap, and can be far too high. So a state is tried
# within the cap if they are near it, and in a small space otherwise.
_BENEFIT_OF_DOUBT = 100
_TRIAL_BYTES = 100 << 20

_SWEEP_NANOSECONDS = 200  # For each join that annealing looks at.
_FIRST_ROUNDS = 100
_MAX_ANNEALING_MOVES = 12_000_000
_OUT_OF_REACH_NANOSECONDS = 1e13  # Beyond this, annealing goes on only while it halves the cost.
_HOPELESS_NANOSECONDS = 1e22  # Beyond this, it does not start.


class TooWideError(BudgetError):
    """Counting would need more memory than the cap allows."""


def too_wide(cap: int, estimate: float = np.inf) -> TooWideError:
    """Return the error for a cap and an estimate of the need, both in bytes."""
    need = f", {estimate / 2**20:,.0f} MB," if cap < estimate < 2**50 else ""
    return TooWideError(
        f"the state is too wide to count exactly, since its estimated memory{need} passes the cap "
        f"of {cap / 2**20:,.4g} MB",
        remedies=[Remedy("raise the cap", "max_memory_mb")],
    )


def sweeps(groups: Groups) -> tuple[Array, Array]:
    """Rank the groups by their first cells: from the top, and from the left."""
    numbers, cells = np.unique(groups.of_cell, return_index=True)
    rows, columns = np.divmod(cells[numbers != FAR], groups.of_cell.shape[1])
    return np.arange(len(rows)), columns * len(groups.of_cell) + rows


def _best_order(groups: Groups, nanoseconds: float, stop: Array) -> ContractionOrder:
    """Look for better orders for as long as that is cheap beside the best order's work."""
    best = make_order(groups, GREEDY, stop)
    cost, joins = order_cost(best), len(groups.size)
    if cost > 2 * _SWEEP_NANOSECONDS * _FIRST_ROUNDS * joins:
        for sweep in sweeps(groups):
            best = min(best, make_order(groups, sweep, stop), key=order_cost)
        cost = order_cost(best)
    rounds = _FIRST_ROUNDS
    while rounds * joins <= min(_MAX_ANNEALING_MOVES, nanoseconds / (4 * _SWEEP_NANOSECONDS)):
        if not 4 * _SWEEP_NANOSECONDS * rounds * joins < cost < _HOPELESS_NANOSECONDS:
            break
        best = min(best, anneal(groups, best, rounds, stop), key=order_cost)
        cost_before, cost = cost, order_cost(best)
        if cost > max(_OUT_OF_REACH_NANOSECONDS, cost_before / 2):
            break
        rounds *= 3
    return best


def _best_tables(groups: Groups, room: int, cap: int, nanoseconds: float, stop: Array) -> Tables:
    """Return tables that were built within `room` bytes of the whole `cap`."""
    order = _best_order(groups, nanoseconds, stop)
    entries, pairs = order.nodes["entries"].sum(), order.nodes["pairs"].sum()
    estimate = pairs * TRIPLE_BYTES + entries * (KEY_BYTES + _COEFFICIENT_BYTES)
    if estimate == np.inf or order_cost(order) > nanoseconds:
        raise too_wide(cap)
    room = min(room, _MOST_BYTES_IN_TABLES)
    if estimate > _BENEFIT_OF_DOUBT * room:
        room = min(room, _TRIAL_BYTES)
    # Either array could fill the room. Their pages cost nothing until they are written.
    tables = empty_tables(len(groups.size), int(min(pairs, room / TRIPLE_BYTES)))
    if not build_tables(groups, order, tables, int(min(entries, room / KEY_BYTES)), room, stop):
        raise too_wide(cap, estimate)
    # This gives back the memory of the dead ends. Nothing else refers to the array yet.
    tables.triples.resize(tables.first_triple[-1], refcheck=False)
    return tables


class Circuit:
    """The circuit of a state whose clues are consistent. Use it inside `run_stoppable`.

    A state also counts as too wide if its best order promises more work than `nanoseconds`.
    """

    def __init__(self, codes: Codes, cap: int, stop: Array, nanoseconds: float = np.inf) -> None:
        self.groups = find_groups(codes)
        self.far = int(np.count_nonzero(codes == HIDDEN) - self.groups.size.sum())
        self.cap, self.stop = cap, stop
        room = cap - _ORDER_BYTES * len(self.groups.size)
        if room <= 0:
            raise too_wide(cap)
        self.tables = _best_tables(self.groups, room, cap, nanoseconds, stop)
        self.entries = int(self.tables.first_entry[-1])
        self.room = room - self.tables.triples.nbytes - self.entries * POLYNOMIAL.itemsize
        """The bytes that are left for coefficients."""

    @property
    def leaf_entries(self) -> Array:
        """The first entry of each group, and then that of the first join."""
        return self.tables.first_entry[: len(self.groups.size) + 1]

    def range_of_mines(self) -> range:
        """Return from the fewest to the most mines that the cells beside clues can hold."""
        fewest = np.full(self.entries, np.iinfo(np.int32).max, np.int32)
        most, leaves = np.zeros(self.entries, np.int32), self.leaf_entries[-1]
        fewest[:leaves] = most[:leaves] = self.tables.mines[:leaves]
        widen_ranges(self.tables.triples, fewest, most)
        return range(int(fewest[-1]), int(most[-1]) + 1)

    def evaluate(self, mode: Mode, tilt: float = 0.0) -> "Evaluation":
        """Give each mine the weight 2 ** `tilt`, and evaluate every entry."""
        most = self.room // _COEFFICIENT_BYTES
        # The pool's pages cost nothing until they are written, so a generous guess is free.
        terms = 1 if mode == Mode.WEIGHTS else min(len(self.groups.size) + 8, _USUAL_TERMS)
        guess = self.entries * terms
        while True:
            room = min(guess, most)
            values, used = forward(self.tables, self.groups.size, int(mode), tilt, room, self.stop)
            if used != NO_ROOM:
                break
            if room == most or self.stop[0]:
                raise too_wide(self.cap)
            del values
            guess *= 16
        start, _, low, length = values.of_entry[-1].item()
        whole = values.pool[start : start + length]
        return Evaluation(self, mode, values, used, whole, np.arange(low, low + length))


class Evaluation(NamedTuple):
    """A circuit with the polynomial of each entry."""

    circuit: Circuit
    mode: Mode
    values: Values
    used: int
    whole: Array  # The polynomial for all cells that touch a clue.
    mines: Array  # The number of mines that each of its coefficients stands for.

    def weights(self, ending: Array) -> Array:
        """Return, for each group, the weights of a cell being empty and being mined.

        `ending` weights each coefficient of the whole. The last row, at the index FAR, is left
        for the caller to fill.
        """
        tables, sizes, stop = self.circuit.tables, self.circuit.groups.size, self.circuit.stop
        return backward(tables, sizes, self.values, self.used, ending, int(self.mode), stop)
