"""Give each variable a column and each clause a row, using few rows.

A clause takes up its row from its first variable to its last, and other clauses may have the rest.
Only whole numbers are used, so a formula has the same plan on every machine.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambiguity.sat.encodings import Clause

_ROUNDS = 12
_FRACTIONS = 1024

Order = list[int]
ClausesOf = dict[int, list[int]]


class FloorPlan(NamedTuple):
    column_of: dict[int, int]  # By variable.
    row_of: list[int]  # By the number of the clause.
    height: int


def _packed(clauses: Sequence[Clause], order: Order) -> FloorPlan:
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
    return FloorPlan(column_of, row_of, len(rows))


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


def _drawn_together(clauses: Sequence[Clause], clauses_of: ClausesOf, plan: FloorPlan) -> Order:
    """Sort the variables by the average middle of their clauses."""
    middles = [_FRACTIONS * sum(plan.column_of[abs(x)] for x in c) // len(c) for c in clauses]
    pull = {v: sum(middles[n] for n in own) // len(own) for v, own in clauses_of.items()}
    return sorted(plan.column_of, key=pull.__getitem__)


def _plans(clauses: Sequence[Clause], clauses_of: ClausesOf) -> Iterator[FloorPlan]:
    for order in (sorted(clauses_of), _breadth_first(clauses, clauses_of)):
        for _ in range(_ROUNDS):
            plan = _packed(clauses, order)
            yield plan
            order = _drawn_together(clauses, clauses_of, plan)


def floor_plan(clauses: Sequence[Clause]) -> FloorPlan:
    """Return the best of a few plans. Each clause must have a literal, and no variable twice."""
    clauses_of: ClausesOf = defaultdict(list)
    for number, clause in enumerate(clauses):
        for literal in clause:
            clauses_of[abs(literal)].append(number)
    return min(_plans(clauses, clauses_of), key=lambda plan: plan.height)
