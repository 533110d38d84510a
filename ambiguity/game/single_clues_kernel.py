"""Play by single-clue rules, 64 cells at a time.

The board is cut into strips that start every 56 columns and overlap by 8; a strip has one word
for each row. No counting is needed: a clue has all its mines flagged exactly when no hidden
mine touches it, and needs all its hidden cells exactly when no hidden empty cell does.

Strips are cut into tiles that stay in the processor's cache. Settling a cell never spoils a rule,
so the order of the work does not change what is left.
"""

import math

import numpy as np

from ambiguity.support.arrays import Array, Mask
from ambiguity.support.kernels import inner_loop, kernel

_STRIP_BYTES, _WORD_BYTES = 7, 8
_TILE_ROWS = 64  # At least 2, since a tile's clues affect clues two rows away.
_DOWN, _UP = 1, -1

# numba makes a float of a sum of signed and unsigned numbers, so these are all unsigned.
_ONE_COLUMN, _STRIP_COLUMNS = np.uint64(1), np.uint64(8 * _STRIP_BYTES)
_NO_CELLS, _FIRST_COLUMN, _LAST_COLUMN = np.uint64(0), np.uint64(1), np.uint64(1 << 63)


@inner_loop
def _widen(word: np.uint64) -> np.uint64:
    return word | (word << _ONE_COLUMN) | (word >> _ONE_COLUMN)


@inner_loop
def _near_several(above: np.uint64, here: np.uint64, below: np.uint64) -> np.uint64:
    """Return the cells of the middle row whose 3x3 square holds at least two set bits."""
    two_in_a_column = (above & here) | (above & below) | (here & below)
    middle = above | here | below
    left, right = middle << _ONE_COLUMN, middle >> _ONE_COLUMN
    return _widen(two_in_a_column) | (left & middle) | (left & right) | (middle & right)


@inner_loop
def _sweep(
    mines: Array, empties: Array, clues: Array, trusted: np.uint64, begin: int, end: int, step: int
) -> bool:
    """Apply the `trusted` clues of some rows of one strip, and say whether anything was settled."""
    changed = _NO_CELLS
    for row in range(begin, end, step):
        mine = mines[row - 1] | mines[row] | mines[row + 1]
        empty = empties[row - 1] | empties[row] | empties[row + 1]
        if not mine | empty:
            continue
        above = mines[row - 1] | empties[row - 1]
        here = mines[row] | empties[row]
        below = mines[row + 1] | empties[row + 1]
        # A lone hidden cell is settled even where the caller leaves open what it holds.
        mixed = _widen(mine) & _widen(empty) & _near_several(above, here, below)
        deciding = clues[row] & ~here & trusted & ~mixed
        settled = _widen(deciding) & (mine | empty)
        if settled:
            changed |= settled
            for near in range(row - 1, row + 2):
                mines[near] &= ~settled
                empties[near] &= ~settled
    return bool(changed)


@inner_loop
def _share(plane: Array, strip: int, other: int, begin: int, end: int) -> bool:
    """Copy what `strip` has settled to its overlap with `other`, and say if that was news."""
    news = _NO_CELLS
    for row in range(begin - 1, end + 1):
        not_hidden = ~plane[strip, row]
        as_seen_there = (
            not_hidden >> _STRIP_COLUMNS if other > strip else not_hidden << _STRIP_COLUMNS
        )
        gone = as_seen_there & plane[other, row]
        plane[other, row] ^= gone
        news |= gone
    return bool(news)


@inner_loop
def _settle_tile(
    mines: Array, empties: Array, clues: Array, strip: int, begin: int, end: int
) -> bool:
    """Sweep some rows down and up until nothing changes, and say whether anything did."""
    # A clue at either end of a word has neighbours in another strip, which applies it.
    trusted = ~(_FIRST_COLUMN | _LAST_COLUMN) if strip else ~_LAST_COLUMN
    changed, first, last, step = False, begin, end, _DOWN
    while _sweep(mines[strip], empties[strip], clues[strip], trusted, first, last, step):
        changed = True
        if step == _DOWN:
            first, last, step = end - 1, begin - 1, _UP
        else:
            first, last, step = begin, end, _DOWN
    return changed


@kernel
def apply_rules(mines: Array, empties: Array, clues: Array) -> None:
    """Clear from both planes every cell that single-clue rules settle.

    `mines` and `empties` are the hidden cells that may be mined and that may be empty. `clues`
    are the cells that show a clue once they are not hidden. Each has a blank first and last row.
    """
    strips, rows = mines.shape[0], mines.shape[1] - 2
    tiles = (rows + _TILE_ROWS - 1) // _TILE_ROWS
    # No rule applies in a tile that is not waiting on the stack.
    height = strips * tiles
    stack, waiting = np.empty(height, np.int64), np.empty(height, np.bool_)
    for number in range(height):
        stack[number], waiting[number] = number, True
    while height:
        height -= 1
        current = stack[height]
        waiting[current] = False
        strip, tile = current // tiles, current % tiles
        begin = tile * _TILE_ROWS + 1
        end = min(begin + _TILE_ROWS, rows + 1)
        if not _settle_tile(mines, empties, clues, strip, begin, end):
            continue
        # The own strip goes on the stack last, as sweeps travel fastest up and down.
        for other in (strip - 1, strip + 1, strip):
            if not 0 <= other < strips:
                continue
            if other != strip:
                new_flags = _share(mines, strip, other, begin, end)
                new_clues = _share(empties, strip, other, begin, end)
                if not (new_flags or new_clues):
                    continue
            for near in range(max(tile - 1, 0), min(tile + 2, tiles)):
                number = other * tiles + near
                if not waiting[number] and number != current:
                    waiting[number], stack[height] = True, number
                    height += 1


def _strips(mask: Mask) -> Array:
    """Return a word for each strip and row, with a blank row above and below."""
    packed = np.packbits(mask, axis=1, bitorder="little")
    count = math.ceil(packed.shape[1] / _STRIP_BYTES)
    padded = np.zeros((len(packed) + 2, count * _STRIP_BYTES + 1), dtype=np.uint8)
    padded[1:-1, : packed.shape[1]] = packed
    # Words that start a byte less than their length apart give the overlap.
    strides = _STRIP_BYTES, padded.shape[1]
    words = np.ndarray((count, len(padded)), "<u8", buffer=padded, strides=strides)
    return np.array(words, dtype=np.uint64, order="C")


def _mask(strips: Array, width: int) -> Mask:
    """Undo `_strips`."""
    words = np.ascontiguousarray(strips[:, 1:-1].T, dtype="<u8")
    packed = words.view(np.uint8).reshape(len(words), -1, _WORD_BYTES)[:, :, :_STRIP_BYTES]
    bits = np.unpackbits(packed.reshape(len(words), -1), axis=1, count=width, bitorder="little")
    return bits.view(np.bool_)


def after_single_clues(mines: Mask, hidden: Mask, maybe: Mask | None = None) -> Mask:
    """Return the cells that single-clue rules leave hidden.

    With `maybe`, return a set that holds what they leave whichever of those cells are mined too.
    """
    mined, unknown = _strips(mines), _strips(hidden)
    possibly_mined = mined if maybe is None else mined | _strips(maybe)
    on_board = _strips(np.ones((1, mines.shape[1]), dtype=np.bool_))[:, 1:2]
    hidden_mines, hidden_empties = unknown & possibly_mined, unknown & ~mined
    apply_rules(hidden_mines, hidden_empties, on_board & ~possibly_mined)
    return _mask(hidden_mines | hidden_empties, mines.shape[1])
