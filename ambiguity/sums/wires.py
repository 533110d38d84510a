"""Wires: variables that decide each other, and so can share one variable."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ambiguity.board.components import component_roots
from ambiguity.sums.system import Sums
from ambiguity.support.arrays import Array, Mask

_FEW_LINKS = 0.01  # As a share of the variables.


class Links(NamedTuple):
    """Pairs of variables that decide each other."""

    ones: Array
    others: Array
    opposite: Mask  # Or else they are equal.


def _links(system: Sums) -> Links:
    """Return the pairs of variables that one row ties together."""
    is_pair = (np.diff(system.starts) == 2) & (system.least == system.most)
    first, needed = system.starts[:-1][is_pair], system.least[is_pair]
    weight, other_weight = system.weights[first], system.weights[first + 1]
    opposite = (weight == other_weight) & (needed == weight)
    linked = opposite | ((weight == -other_weight) & (needed == 0))
    return Links(system.columns[first[linked]], system.columns[first[linked] + 1], opposite[linked])


def merged(system: Sums, links: Links) -> Sums:
    """Give one variable to those that the rows are known to link. The same layouts fit."""
    ones, others, opposite = links
    # Node 2v says that variable v is 1, and node 2v + 1 that it is 0. If a loop of links ties the
    # two together, nothing is negated, and some link becomes the impossible row 2x = 1.
    roots = component_roots(
        2 * system.variables,
        np.concatenate([2 * ones, 2 * ones + 1]),
        np.concatenate([2 * others + opposite, 2 * others + ~opposite]),
    )[::2]
    negated = roots % 2 == 1
    kept, variable = np.unique(roots // 2, return_inverse=True)
    result = replace(
        system.substituted(negated, np.where(negated, -1, 1), variable),
        variables=len(kept),
        variable=variable[system.variable],
        negated=system.negated ^ negated[system.variable],
    )
    return result.only((np.diff(result.starts) > 0) | (result.least > 0) | (result.most < 0))


def without_wires(system: Sums) -> Sums:
    """Merge variables that rows tie together, for as long as that is worth a new system."""
    while len((links := _links(system)).ones) > _FEW_LINKS * system.variables:
        system = merged(system, links)
    return system
