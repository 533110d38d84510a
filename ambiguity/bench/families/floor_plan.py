"""Give each variable a column and each clause a row, using few rows.

A clause takes up its row from its first variable to its last, and other clauses may have the rest.
Only whole numbers are used, so a formula has the same plan on every machine.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ambiguity.sums.encodings import Clause
from ambiguity.support.arrays import Array

_ROUNDS = 12
_FRACTIONS = 1024

Order = list[int]
ClausesOf = dict[int, list[int]]


class FloorPlan(NamedTuple):
    column_of: dict[int, int]  # By variable.
    row_of: list[int]  # By the number of the clause.


def floor_plan(clauses: Sequence[Clause], order: Order) -> FloorPlan:
    """Return the plan with the fewest rows for one order of the variables."""
    column_of = {variable: column for column, variable in enumerate(order)}
    columns = ([column_of[abs(literal)] for literal in clause] for clause in clauses)
    spans = sorted((min(own), max(own), number) for number, own in enumerate(columns))
    row_of = [0] * len(clauses)
    rows: list[tuple[int, int]] = []  # A heap of each row's last column in use, and its number.
    for first, last, number in spans:
        has_room = rows and rows[0][0] < first
        row_of[number] = heapq.heappop(rows)[1] if has_room else len(rows)
        heapq.heappush(rows, (last, row_of[number]))
    return FloorPlan(column_of, row_of)


def _breadth_first(clauses: Sequence[Clause], clauses_of: ClausesOf) -> Order:
    """Return the variables as a walk through the clauses meets them, which unrolls a chain."""
    order: Order = []
    met: set[int] = set()
    walked: set[int] = set()
    for start in sorted(clauses_of, key=lambda variable: len(clauses_of[variable])):
        queue = [] if start in met else [start]
        met.add(start)
        for variable in queue:
            for number in clauses_of[variable]:
                if number not in walked:
                    walked.add(number)
                    queue += [abs(x) for x in clauses[number] if abs(x) not in met]
                    met.update(map(abs, clauses[number]))
        order += queue
    return order


def _improved(clauses: Sequence[Clause], order: Order) -> Iterator[tuple[int, Array]]:
    """Yield orders of the variables, from `order` on, each with the rows that it needs.

    Each round sorts the variables by the average middle of their clauses.
    """
    lengths = np.array(list(map(len, clauses)))
    starts = np.cumsum(lengths) - lengths
    mentions = abs(np.fromiter(chain.from_iterable(clauses), np.int64))
    times_mentioned = np.bincount(mentions)
    variables, column_of = np.array(order), np.zeros_like(times_mentioned)
    for _ in range(_ROUNDS):
        column_of[variables] = np.arange(len(order))
        columns = column_of[mentions]
        begun = np.bincount(np.minimum.reduceat(columns, starts), minlength=len(order))
        ended = np.bincount(np.maximum.reduceat(columns, starts), minlength=len(order))
        # `floor_plan` needs as many rows as there are clauses over the busiest column.
        yield int((np.cumsum(begun - ended) + ended).max()), variables
        middles = _FRACTIONS * np.add.reduceat(columns, starts) // lengths
        pull = np.zeros_like(times_mentioned)
        np.add.at(pull, mentions, np.repeat(middles, lengths))
        averages = pull[variables] // times_mentioned[variables]
        variables = variables[np.argsort(averages, kind="stable")]


def best_order(clauses: Sequence[Clause]) -> tuple[int, Order]:
    """Return the best of a few orders of the variables, after the rows that it needs.

    Each clause must have a literal, and no variable twice.
    """
    if not clauses:
        return 0, []
    clauses_of: ClausesOf = defaultdict(list)
    for number, clause in enumerate(clauses):
        for literal in clause:
            clauses_of[abs(literal)].append(number)
    firsts = sorted(clauses_of), _breadth_first(clauses, clauses_of)
    orders = (each for first in firsts for each in _improved(clauses, first))
    rows, order = min(orders, key=lambda each: each[0])
    return rows, order.tolist()
