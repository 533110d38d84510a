"""Build a node's table from those of its two children.

A node's share of a clue is the number of mines that its cells give it. An entry's key has a bit
field for each boundary clue, which holds the share less the least possible one.

Two entries, one of each child, go together if their shares complete each clue that the node
covers whole, and leave every other clue that both touch within reach. The left child's entries
are indexed by their shares of the completed clues, so that only promising pairs are tried.
"""

from typing import Any, NamedTuple

import numpy as np

from ambiguity.counting.circuit.groups_kernel import Groups, share_range
from ambiguity.counting.circuit.order_kernel import MAX_BOUNDARY, ContractionOrder
from ambiguity.support.arrays import Array, record
from ambiguity.support.kernels import helper, inner_loop

MAX_KEY_BITS = 62

FIELD = record(shift=np.int64, mask=np.int64, least=np.int64, most=np.int64)
Field = Any  # One FIELD.


@inner_loop
def lay_out_key(groups: Groups, order: ContractionOrder, node: int, fields: Array) -> bool:
    """Write `fields[clue]` for each boundary clue of a node, and say whether they fit in a key."""
    shift = 0
    for at in range(order.nodes[node].length):
        clue, inside = order.clue[node, at], np.int64(order.inside[node, at])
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


TRIPLE = record(left=np.int32, right=np.int32, joined=np.int32)
TRIPLE_BYTES = TRIPLE.itemsize
KEY_BYTES = 32  # For each entry while tables are built: its key, and its place in an index.

_SLOT_BYTES = 16  # The most that a hash table takes for an entry.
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


class Seam(NamedTuple):
    """How the keys of two children make their parent's. Each join writes over the last."""

    left: Array  # The fields of each of the three keys, by clue.
    right: Array
    joined: Array
    left_only: Array  # The clues on the children's boundaries: those that one child touches,
    right_only: Array
    shared: Array  # those that both touch, and that stay on the boundary,
    completed: Array  # and those that have no cell elsewhere.


class Draft(NamedTuple):
    """Tables while they are being built."""

    groups: Groups
    order: ContractionOrder
    tables: Tables
    keys: Array  # For each entry.
    seam: Seam
    stop: Array


class _Index(NamedTuple):
    """The left child's entries, in chains that agree on the completed clues."""

    first: int  # The child's first entry. The last two arrays count from it.
    heads: Array  # A hash table of each chain's first entry.
    following: Array
    own_part: Array  # What the entry alone gives to the joined key.


@helper
def new_seam(clues: int) -> Seam:
    fields, lists = np.empty((3, clues), FIELD), np.empty((4, MAX_BOUNDARY), np.int32)
    return Seam(fields[0], fields[1], fields[2], lists[0], lists[1], lists[2], lists[3])


@inner_loop
def _on_boundary(order: ContractionOrder, node: int, clue: int) -> bool:
    found = False
    for at in range(order.nodes[node].length):
        found |= order.clue[node, at] == clue
    return found


@inner_loop
def _with_clues_sorted(seam: Seam, order: ContractionOrder, node: int) -> Seam:
    """Return a seam whose four lists are filled in, and cut to their lengths.

    Only an inner loop may call this, since the new arrays hold no counted reference.
    """
    left, right = order.nodes[node].left, order.nodes[node].right
    left_only = right_only = shared = completed = 0
    for at in range(order.nodes[left].length):
        clue = order.clue[left, at]
        if not _on_boundary(order, right, clue):
            seam.left_only[left_only] = clue
            left_only += 1
        elif _on_boundary(order, node, clue):
            seam.shared[shared] = clue
            shared += 1
        else:
            seam.completed[completed] = clue
            completed += 1
    for at in range(order.nodes[right].length):
        clue = order.clue[right, at]
        if not _on_boundary(order, left, clue):
            seam.right_only[right_only] = clue
            right_only += 1
    return Seam(
        seam.left,
        seam.right,
        seam.joined,
        seam.left_only[:left_only],
        seam.right_only[:right_only],
        seam.shared[:shared],
        seam.completed[:completed],
    )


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
def _fill_index(index: _Index, seam: Seam, keys: Array) -> int:
    """Chain the left child's entries. Return the mask of the completed clues in their keys."""
    mask = 0
    for clue in seam.completed:
        mask |= seam.left[clue].mask << seam.left[clue].shift
    for at in range(len(index.following)):
        key = keys[index.first + at]
        slot = _slot(index.heads, keys, mask, key & mask)
        index.following[at], index.heads[slot] = index.heads[slot], index.first + at
        index.own_part[at] = repacked(key, seam.left_only, seam.left, seam.joined)
    return mask


@inner_loop
def _completing(need: Array, seam: Seam, right_key: int) -> int:
    """Return the part of a left key that gives each completed clue what a right key lacks.

    The two sides hold all of such a clue's cells, so that share is within the left field's range.
    """
    part = 0
    for clue in seam.completed:
        part += packed(need[clue] - share_in(right_key, seam.right[clue]), seam.left[clue])
    return part


@inner_loop
def _shared_part(seam: Seam, left_key: int, right_key: int) -> int:
    """Return the shared clues' part of a joined key, or _CLASH if one can no longer be met."""
    part = 0
    for clue in seam.shared:
        share = share_in(left_key, seam.left[clue]) + share_in(right_key, seam.right[clue])
        if not seam.joined[clue].least <= share <= seam.joined[clue].most:
            return _CLASH
        part += packed(share, seam.joined[clue])
    return part


@inner_loop
def _pair_up(draft: Draft, index: _Index, made: Array, most: int, node: int, room: int) -> bool:
    """Do the work of `join`, with an empty index and an empty hash table for `most` new entries."""
    groups, order, tables, keys, seam, stop = draft
    one, other = order.nodes[node].left, order.nodes[node].right
    lay_out_key(groups, order, one, seam.left)
    lay_out_key(groups, order, other, seam.right)
    if not lay_out_key(groups, order, node, seam.joined):
        return False
    seam = _with_clues_sorted(seam, order, node)
    mask = _fill_index(index, seam, keys)

    entry, triple = tables.first_entry[node], tables.first_triple[node]
    entry_limit = min(entry + most, len(keys))
    for right in range(tables.first_entry[other], tables.first_entry[other + 1]):
        right_part = repacked(keys[right], seam.right_only, seam.right, seam.joined)
        wanted = _completing(groups.need, seam, keys[right])
        left = index.heads[_slot(index.heads, keys, mask, wanted)]
        while left != _NO_ENTRY:
            shared_part = _shared_part(seam, keys[left], keys[right])
            if shared_part != _CLASH:
                key = index.own_part[left - index.first] + shared_part + right_part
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
            left = index.following[left - index.first]
        if entry * KEY_BYTES + triple * TRIPLE_BYTES > room or stop[0]:
            return False
    tables.first_entry[node + 1], tables.first_triple[node + 1] = entry, triple
    return True


@inner_loop
def _sizes(draft: Draft, node: int, room: int) -> tuple[int, int, int]:
    """Return the left child's first entry and number of entries, and the most that `node` gets."""
    joined, first = draft.order.nodes[node], draft.tables.first_entry
    on_the_left = first[joined.left + 1] - first[joined.left]
    on_the_right = first[joined.right + 1] - first[joined.right]
    unused = room - first[node] * KEY_BYTES - draft.tables.first_triple[node] * TRIPLE_BYTES
    affordable = max(unused // (KEY_BYTES + _SLOT_BYTES + TRIPLE_BYTES), 0)
    most = min(on_the_left * on_the_right, affordable)
    if joined.entries < most:
        most = int(joined.entries)
    return first[joined.left], on_the_left, most


@helper
def join(draft: Draft, node: int, room: int) -> bool:
    """Append a node's entries and triples to those of all earlier nodes.

    Return False if its key is too long, or all tables together would pass `room` bytes.
    """
    first, count, most = _sizes(draft, node, room)
    index = _Index(first, _hash_table(count), np.empty(count, np.int32), np.empty(count, np.int64))
    made = _hash_table(most)
    return _pair_up(draft, index, made, most, node, room - made.nbytes)
