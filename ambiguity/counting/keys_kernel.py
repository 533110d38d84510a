"""Keys: one number that says how many mines a node's cells give each of its boundary clues.

That number of mines is the node's share of the clue. A key has a bit field for each boundary
clue, which holds the share less the least possible one.
"""

from typing import Any

import numpy as np

from ambiguity.counting.groups_kernel import Groups, share_range
from ambiguity.counting.plan_kernel import Plan
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import inner_loop

MAX_KEY_BITS = 62

FIELD = record(shift=np.int64, mask=np.int64, least=np.int64, most=np.int64)
Field = Any  # One FIELD.


@inner_loop
def lay_out_key(groups: Groups, plan: Plan, node: int, fields: Array) -> bool:
    """Write `fields[clue]` for each boundary clue of a node, and say whether they fit in a key."""
    shift = 0
    for at in range(plan.nodes[node].length):
        clue, inside = plan.clue[node, at], np.int64(plan.inside[node, at])
        field = fields[clue]
        field.least, field.most = share_range(groups.need[clue], groups.span[clue], inside)  # type: ignore[arg-type]
        bits = 0
        while field.most - field.least >= 1 << bits:
            bits += 1
        field.shift, field.mask = shift, (1 << bits) - 1
        shift += bits
    return shift <= MAX_KEY_BITS


@inner_loop
def share_in(key: int, field: Field) -> int:
    share: int = ((key >> field.shift) & field.mask) + field.least
    return share


@inner_loop
def packed(share: int, field: Field) -> int:
    """Return the part of a key that stands for a share within the field's range."""
    part: int = (share - field.least) << field.shift
    return part


@inner_loop
def repacked(key: int, clues: Array, source: Array, target: Array) -> int:
    """Return the shares of `clues`, moved from a key's `source` fields to the `target` fields."""
    part = 0
    for clue in clues:
        part += packed(share_in(key, source[clue]), target[clue])
    return part
