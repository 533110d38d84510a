"""Linear programs over a system, in which a variable may lie anywhere from 0 to 1.

They are solved in floating point, so all that they return is a proposal.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import csr_array, eye_array, hstack

from ambiguity.sums.system import Sums
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.chance import Chance
from ambiguity.support.deadline import Deadline
from ambiguity.support.stoppable import run_stoppable

_SOLVED, _AT_A_LIMIT = 0, 1  # Statuses of linprog.
_BRIEF_VARIABLES = 2000


class OutOfPivots(Exception):
    """A program needs more steps of the simplex method than it was allowed."""


class Optimum(NamedTuple):
    point: Array
    multipliers: Array  # Adding the rows times these to the costs shows that none is better.


def _minimise(
    system: Sums, costs: Array, pivots: int | None, deadline: Deadline, *, elastic: bool = False
) -> Optimum | None:
    """Return None if the rows cannot be met. `elastic` rows can be missed, at a cost of 1."""
    rows = len(system.least)
    # A row with a range becomes an equation, with a variable for its distance from `most`.
    ranged = np.flatnonzero(system.least != system.most)
    slack = csr_array((np.ones(len(ranged)), (ranged, np.arange(len(ranged)))), (rows, len(ranged)))
    blocks = [system.matrix, slack]
    costs = np.append(costs, np.zeros(len(ranged)))
    upper = np.append(np.ones(system.variables), (system.most - system.least)[ranged])
    if elastic:
        blocks += [eye_array(rows), -eye_array(rows)]
        costs, upper = np.append(costs, np.ones(2 * rows)), np.append(upper, [np.inf] * (2 * rows))
    if not len(costs):
        return None

    def work(_: Array) -> Any:
        return linprog(
            costs,
            A_eq=hstack(blocks),
            b_eq=system.most,
            bounds=np.column_stack([np.zeros_like(upper), upper]),
            method="highs-ds",
            # The system is simplified already, and presolving it again costs more than it saves.
            options={"presolve": False, "maxiter": pivots, "time_limit": deadline.seconds_left},
        )

    result = run_stoppable(work, deadline, brief=system.variables <= _BRIEF_VARIABLES)
    if result.status == _AT_A_LIMIT:
        deadline.check()
        raise OutOfPivots
    if result.status != _SOLVED:
        return None
    return Optimum(result.x[: system.variables], -result.eqlin.marginals)


def some_vertex(system: Sums, pivots: int | None, deadline: Deadline) -> Array | None:
    """Return a point that obeys the rows. Few of its variables are neither 0 nor 1."""
    costs = Chance(0).words(system.variables) / 2.0**64 - 0.5
    optimum = _minimise(system, costs, pivots, deadline)
    return None if optimum is None else optimum.point


def refuting_multipliers(system: Sums, pivots: int | None, deadline: Deadline) -> Array | None:
    """Return multipliers whose sum of the rows comes closest to being impossible."""
    optimum = _minimise(system, np.zeros(system.variables), pivots, deadline, elastic=True)
    return None if optimum is None else optimum.multipliers


def bounding_multipliers(
    system: Sums, sign: int, pivots: int | None, deadline: Deadline
) -> Array | None:
    """Return multipliers that show the fewest mines that the clues allow; with sign -1, the most.

    The total's own multiplier is `sign`.
    """
    costs = sign * system.matrix[[-1]].toarray().ravel()
    optimum = _minimise(system.without_total(), costs, pivots, deadline)
    return None if optimum is None else np.append(optimum.multipliers, sign)


def furthest_from(
    system: Sums, values: Mask, chosen: Mask, pivots: int | None, deadline: Deadline
) -> Optimum | None:
    """Move the `chosen` variables as far as possible from the `values` of a layout.

    If none can move, the multipliers give a sum that settles them all.
    """
    return _minimise(system, np.where(values, 1.0, -1.0) * chosen, pivots, deadline)
