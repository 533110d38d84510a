"""Turn an order into a circuit of sums and products.

A node's table has an entry for each way in which its cells can share the mines of its boundary
clues. The entry stands for all layouts of those cells that have these shares and obey the clues
inside. The rest of the board sees only the shares, so these layouts can be counted as one.
The last node has no boundary, and so one entry: all layouts of the cells that touch a clue.

A node's share of a clue is the number of mines that its cells give it. An entry's key has a bit
field for each boundary clue, which holds the share less the least possible one.
"""

from typing import NamedTuple

import numpy as np

from ambiguity.counting.circuit.groups_kernel import Groups, share_range
from ambiguity.counting.circuit.order_kernel import MAX_BOUNDARY, ContractionOrder, mines_in_group
from ambiguity.support.arrays import Array, Record, record
from ambiguity.support.kernels import helper, inner_loop, kernel

MAX_KEY_BITS = 62

_TRIPLE = record(left=np.int32, right=np.int32, joined=np.int32)
TRIPLE_BYTES = _TRIPLE.itemsize
KEY_BYTES = 32  # For each entry while tables are built: its key, and its place in an index.

# A clue's place in a key. It holds only while the node `join` is being made.
_FIELD = record(shift=np.int64, mask=np.int64, least=np.int64, most=np.int64, join=np.int64)

_MAX_LEAF_ENTRIES = 9  # A group has at most eight cells.
_SLOT_BYTES = 16  # The most that a hash table takes for an entry.
_DEAD, _ALIVE = -1, 0
_NO_ENTRY = -1
_CLASH = -1
_WHOLE_KEY = -1  # A mask with every bit set.
_HASH_MULTIPLIER = np.uint64(0x2545F4914F6CDD1D)  # Only unsigned numbers may overflow.
_UNMIXED_BITS = np.uint64(31)


class Tables(NamedTuple):
    """A circuit of sums and products. Entries and triples are in the order of their nodes."""

    first_entry: Array  # Node n has the entries first_entry[n] to first_entry[n + 1].
    first_triple: Array
    triples: Array  # The entry `joined` gains the product of the entries `left` and `right`.
    mines: Array  # For each entry of a leaf, the mines in its group.


class _Seam(NamedTuple):
    """How the keys of two children make their parent's. Each join writes over the last."""

    left: Array  # The fields of each of the three keys, by clue.
    right: Array
    joined: Array
    clues: Array  # The clues on the children's boundaries, in a row for each of four kinds,
    counts: Array  # and how many there are of each.


# Only one child touches the clue; or both do, and it stays on the boundary or has no other cell.
_LEFT_ONLY, _RIGHT_ONLY, _SHARED, _COMPLETED = range(4)


def empty_tables(leaves: int, max_triples: int) -> Tables:
    nodes = 2 * leaves - 1
    return Tables(
        first_entry=np.zeros(nodes + 1, np.int64),
        first_triple=np.zeros(nodes + 1, np.int64),
        triples=np.empty(max_triples, _TRIPLE),
        mines=np.empty(_MAX_LEAF_ENTRIES * leaves, np.int64),
    )


@inner_loop
def _lay_out_key(
    groups: Groups, order: ContractionOrder, node: int, fields: Array, join: int
) -> bool:
    """Write `fields[clue]` for each boundary clue of a node, and say whether they fit in a key."""
    shift = 0
    for at in range(order.nodes[node].length):
        clue, inside = order.clue[node, at], np.int64(order.inside[node, at])
        field = fields[clue]
        field.least, field.most = share_range(groups.need[clue], groups.span[clue], inside)  # type: ignore[arg-type]
        bits = 0
        while field.most - field.least >= 1 << bits:
            bits += 1
        field.shift, field.mask, field.join = shift, (1 << bits) - 1, join
        shift += bits
    return shift <= MAX_KEY_BITS


@inner_loop
def _share_in(key: int, field: Record) -> int:
    share: int = ((key >> field.shift) & field.mask) + field.least
    return share


@inner_loop
def _packed(share: int, field: Record) -> int:
    """Return the part of a key that stands for a share within the field's range."""
    part: int = (share - field.least) << field.shift
    return part


@inner_loop
def _repacked(key: int, clues: Array, source: Array, target: Array) -> int:
    """Return the shares of `clues`, moved from a key's `source` fields to the `target` fields."""
    part = 0
    for clue in clues:
        part += _packed(_share_in(key, source[clue]), target[clue])
    return part


@inner_loop
def _add_leaves(
    groups: Groups, order: ContractionOrder, tables: Tables, keys: Array, fields: Array
) -> None:
    """Give each group an entry for each number of mines that its clues allow."""
    entry = 0
    for leaf in range(len(groups.size)):
        _lay_out_key(groups, order, leaf, fields, leaf)
        fewest, most = mines_in_group(groups, leaf)
        for mines in range(fewest, most + 1):
            keys[entry], tables.mines[entry] = 0, mines
            for clue in order.clue[leaf, : order.nodes[leaf].length]:
                keys[entry] += _packed(mines, fields[clue])
            entry += 1
        tables.first_entry[leaf + 1] = entry


@inner_loop
def _fill_seam(groups: Groups, order: ContractionOrder, seam: _Seam, node: int) -> bool:
    """Prepare a node's join, and say whether its key is short enough."""
    one, other = order.nodes[node].left, order.nodes[node].right
    _lay_out_key(groups, order, one, seam.left, node)
    _lay_out_key(groups, order, other, seam.right, node)
    fits = _lay_out_key(groups, order, node, seam.joined, node)
    for kind in range(len(seam.counts)):
        seam.counts[kind] = 0
    for child in (one, other):
        for clue in order.clue[child, : order.nodes[child].length]:
            if seam.right[clue].join != node:
                kind = _LEFT_ONLY
            elif seam.left[clue].join != node:
                kind = _RIGHT_ONLY
            elif child == one:
                kind = _SHARED if seam.joined[clue].join == node else _COMPLETED
            else:
                continue
            seam.clues[kind, seam.counts[kind]] = clue
            seam.counts[kind] += 1
    return fits


@helper
def _hash_table(entries: int) -> Array:
    """Return a table that `entries` fill at most half, so that every search ends."""
    slots = 4
    while slots < 2 * entries:
        slots *= 2
    return np.full(slots, _NO_ENTRY, np.int32)


@inner_loop
def _slot(table: Array, keys: Array, mask: int, key: int) -> int:
    """Return the slot of a hash table that holds an entry with `key` under `mask`, or is empty."""
    last_slot = len(table) - 1  # Also a mask, since the length is a power of two.
    mixed = np.multiply(np.uint64(key), _HASH_MULTIPLIER) >> _UNMIXED_BITS
    slot = int(np.int64(mixed)) & last_slot
    while table[slot] != _NO_ENTRY and keys[table[slot]] & mask != key:
        slot = (slot + 1) & last_slot
    return slot


@inner_loop
def _completing(need: Array, seam: _Seam, right_key: int) -> int:
    """Return the part of a left key that gives each completed clue what a right key lacks.

    The two sides hold all of such a clue's cells, so that share is within the left field's range.
    """
    part = 0
    for clue in seam.clues[_COMPLETED, : seam.counts[_COMPLETED]]:
        part += _packed(need[clue] - _share_in(right_key, seam.right[clue]), seam.left[clue])
    return part


@inner_loop
def _shared_part(seam: _Seam, left_key: int, right_key: int) -> int:
    """Return the shared clues' part of a joined key, or _CLASH if one can no longer be met."""
    part = 0
    for clue in seam.clues[_SHARED, : seam.counts[_SHARED]]:
        share = _share_in(left_key, seam.left[clue]) + _share_in(right_key, seam.right[clue])
        if not seam.joined[clue].least <= share <= seam.joined[clue].most:
            return _CLASH
        part += _packed(share, seam.joined[clue])
    return part


@helper
def _join(
    groups: Groups,
    order: ContractionOrder,
    tables: Tables,
    keys: Array,
    seam: _Seam,
    node: int,
    room: int,
    stop: Array,
) -> bool:
    """Append a node's entries and triples, unless all tables together would pass `room` bytes.

    Two entries, one of each child, go together if their shares complete each clue that the node
    covers whole, and leave every other clue that both touch within reach.
    """
    joined, first = order.nodes[node], tables.first_entry
    lefts = range(first[joined.left], first[joined.left + 1])
    rights = range(first[joined.right], first[joined.right + 1])

    # Left entries that agree on the completed clues are chained, so that few pairs are tried.
    heads, mask = _hash_table(len(lefts)), 0
    following, left_parts = np.empty(len(lefts), np.int32), np.empty(len(lefts), np.int64)
    left_only = seam.clues[_LEFT_ONLY, : seam.counts[_LEFT_ONLY]]
    right_only = seam.clues[_RIGHT_ONLY, : seam.counts[_RIGHT_ONLY]]
    for clue in seam.clues[_COMPLETED, : seam.counts[_COMPLETED]]:
        mask |= seam.left[clue].mask << seam.left[clue].shift
    for at, left in enumerate(lefts):
        slot = _slot(heads, keys, mask, keys[left] & mask)
        following[at], heads[slot] = heads[slot], left
        left_parts[at] = _repacked(keys[left], left_only, seam.left, seam.joined)

    entry, triple = first[node], tables.first_triple[node]
    unused = room - entry * KEY_BYTES - triple * TRIPLE_BYTES
    affordable = max(unused // (KEY_BYTES + _SLOT_BYTES + TRIPLE_BYTES), 0)
    most = int(min(len(lefts) * len(rights), affordable, joined.entries))
    made, entry_limit = _hash_table(most), min(entry + most, len(keys))
    for right in rights:
        right_part = _repacked(keys[right], right_only, seam.right, seam.joined)
        left = heads[_slot(heads, keys, mask, _completing(groups.need, seam, keys[right]))]
        while left != _NO_ENTRY:
            shared_part = _shared_part(seam, keys[left], keys[right])
            if shared_part != _CLASH:
                key = left_parts[left - lefts.start] + shared_part + right_part
                slot = _slot(made, keys, _WHOLE_KEY, key)
                is_new = made[slot] == _NO_ENTRY
                if triple == len(tables.triples) or (is_new and entry == entry_limit):
                    return False
                if is_new:
                    made[slot], keys[entry] = entry, key
                    entry += 1
                added = tables.triples[triple]
                added.left, added.right, added.joined = left, right, made[slot]
                triple += 1
            left = following[left - lefts.start]
        if entry * KEY_BYTES + triple * TRIPLE_BYTES + made.nbytes > room or stop[0]:
            return False
    first[node + 1], tables.first_triple[node + 1] = entry, triple
    return True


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
    keys = np.empty(max_entries + len(tables.mines), np.int64)
    fields, clues = np.zeros((3, len(groups.need)), _FIELD), np.empty((4, MAX_BOUNDARY), np.int32)
    seam = _Seam(fields[0], fields[1], fields[2], clues, np.zeros(4, np.int64))
    _add_leaves(groups, order, tables, keys, seam.joined)
    for node in range(leaves, nodes):
        fits = _fill_seam(groups, order, seam, node)
        if not (fits and _join(groups, order, tables, keys, seam, node, room, stop)):
            return False
    # Where clues overlap, most entries turn out to fit nothing further on.
    marks = keys[: tables.first_entry[nodes]]  # The keys have done their work.
    _mark_alive(tables, leaves, marks)
    _drop_dead_ends(tables, marks)
    return True
