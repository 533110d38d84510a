"""Turn an order into a circuit of sums and products.

A node's table has an entry for each way in which its cells can share the mines of its boundary
clues. The entry stands for all layouts of those cells that have these shares and obey the clues
inside. The rest of the board sees only the shares, so these layouts can be counted as one.
The last node has no boundary, and so one entry: all layouts of the cells that touch a clue.
"""

import numpy as np

from ambiguity.counting.circuit.groups_kernel import Groups
from ambiguity.counting.circuit.joining_kernel import (
    TRIPLE,
    Draft,
    Tables,
    join,
    lay_out_key,
    new_seam,
    packed,
)
from ambiguity.counting.circuit.order_kernel import ContractionOrder, mines_in_group
from ambiguity.support.arrays import Array
from ambiguity.support.kernels import inner_loop, kernel

_MAX_LEAF_ENTRIES = 9  # A group has at most eight cells.
_DEAD, _ALIVE = -1, 0


def empty_tables(leaves: int, max_triples: int) -> Tables:
    nodes = 2 * leaves - 1
    return Tables(
        first_entry=np.zeros(nodes + 1, np.int64),
        first_triple=np.zeros(nodes + 1, np.int64),
        triples=np.empty(max_triples, TRIPLE),
        mines=np.empty(_MAX_LEAF_ENTRIES * leaves, np.int64),
    )


@inner_loop
def _add_leaves(
    groups: Groups, order: ContractionOrder, tables: Tables, keys: Array, fields: Array
) -> None:
    """Give each group an entry for each number of mines that its clues allow."""
    entry = 0
    for leaf in range(len(groups.size)):
        lay_out_key(groups, order, leaf, fields)
        fewest, most = mines_in_group(groups, leaf)
        for mines in range(fewest, most + 1):
            keys[entry], tables.mines[entry] = 0, mines
            for at in range(order.nodes[leaf].length):
                keys[entry] += packed(mines, fields[order.clue[leaf, at]])
            entry += 1
        tables.first_entry[leaf + 1] = entry


@inner_loop
def _mark_alive(tables: Tables, leaves: int, marks: Array) -> None:
    """Mark the entries that are part of some layout of the whole, and all those of leaves."""
    for entry in range(len(marks)):
        marks[entry] = _ALIVE if entry < tables.first_entry[leaves] else _DEAD
    marks[len(marks) - 1] = _ALIVE
    for at in range(tables.first_triple[len(tables.first_triple) - 1] - 1, -1, -1):
        triple = tables.triples[at]
        if marks[triple.joined] == _ALIVE:
            marks[triple.left] = marks[triple.right] = _ALIVE


@inner_loop
def _drop_dead_ends(tables: Tables, number: Array) -> None:
    """Remove the dead entries with their triples, and close the gaps. The order stays.

    `number` holds the marks on entry, and then each living entry's new number.
    """
    entries = triples = old_entry = old_triple = 0
    for node in range(len(tables.first_entry) - 1):
        for entry in range(old_entry, tables.first_entry[node + 1]):
            if number[entry] != _DEAD:
                number[entry] = entries
                entries += 1
        for at in range(old_triple, tables.first_triple[node + 1]):
            old, new = tables.triples[at], tables.triples[triples]
            if number[old.joined] != _DEAD:
                new.left, new.right = number[old.left], number[old.right]
                new.joined = number[old.joined]
                triples += 1
        old_entry, tables.first_entry[node + 1] = tables.first_entry[node + 1], entries
        old_triple, tables.first_triple[node + 1] = tables.first_triple[node + 1], triples


@kernel
def build_tables(
    groups: Groups,
    order: ContractionOrder,
    tables: Tables,
    max_entries: int,
    room: int,
    stop: Array,
) -> bool:
    """Fill empty tables for consistent clues. Return False if they need more than `room` bytes."""
    nodes, leaves = len(order.nodes), len(groups.size)
    keys, seam = np.empty(max_entries + len(tables.mines), np.int64), new_seam(len(groups.need))
    _add_leaves(groups, order, tables, keys, seam.joined)
    draft = Draft(groups, order, tables, keys, seam, stop)
    for node in range(leaves, nodes):
        if not join(draft, node, room):
            return False
    # Where clues overlap, most entries turn out to fit nothing further on.
    marks = keys[: tables.first_entry[nodes]]  # The keys have done their work.
    _mark_alive(tables, leaves, marks)
    _drop_dead_ends(tables, marks)
    return True
