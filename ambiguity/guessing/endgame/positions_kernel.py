"""Positions of an endgame: the layouts that still fit, as a stretch of one list of all layouts.

A click only reorders its position's stretch, so that each number that it could show gets a
shorter one. Cells are bits, 64 to a word. A cell *tells* if it can show two different numbers.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ambiguity.support.arrays import Array, Record, record
from ambiguity.support.kernels import helper, inner_loop

MINE = 9
"""What a mined cell shows, beside the numbers 0 to 8."""

NO_COLUMN = -1
WORD = 64

Bits = Any  # An unsigned word.
NONE, ONE, ALL = np.uint64(0), np.uint64(1), ~np.uint64(0)

# A word of a layout: its mines, and each binary digit of the numbers on its other cells.
_ROW = record(mines=np.uint64, ones=np.uint64, twos=np.uint64, fours=np.uint64, eights=np.uint64)
# A word of a position: its cells that are mined in some layout, mined in all, and worth a click.
SURVEY = record(unsafe=np.uint64, mined=np.uint64, useful=np.uint64)

# Each single bit times a de Bruijn number starts with six digits of its own.
_DE_BRUIJN = 0x03F79D71B4CB0A89
_ALL_BUT_SIX = WORD - 6
_BIT_BY_DIGITS = np.argsort([(_DE_BRUIJN << bit) % 2**WORD >> _ALL_BUT_SIX for bit in range(WORD)])

_WEIGHT_BITS = 61


class Layouts(NamedTuple):
    shown: Array
    rows: Array  # By word and layout.
    weights: Array  # Whole numbers, so that sums do not depend on their order.
    uneven: bool  # Whether their numbers of mines differ, so that the game's end tells something.


@inner_loop
def lowest_bit(bits: Bits) -> int:
    alone = bits & (~bits + ONE)
    return int(_BIT_BY_DIGITS[np.multiply(alone, np.uint64(_DE_BRUIJN)) >> np.uint64(_ALL_BUT_SIX)])


@inner_loop
def has_bit(bits: Bits, column: int) -> bool:
    return bool((bits >> np.uint64(column % WORD)) & ONE)


@inner_loop
def _pack(cells: Array, row: Record) -> int:
    """Fill in a word of a layout, and return its number of mines."""
    mines = ones = twos = fours = eights = NONE
    count = 0
    for at in range(len(cells)):
        code, place = cells[at], np.uint64(at)
        count += code == MINE
        mines |= np.uint64(code == MINE) << place
        ones |= np.uint64(code & 1 != 0) << place
        twos |= np.uint64(code & 2 != 0) << place
        fours |= np.uint64(code & 4 != 0) << place
        eights |= np.uint64(code == 8) << place
    row.mines, row.ones, row.twos, row.fours, row.eights = mines, ones & ~mines, twos, fours, eights
    return count


@helper
def new_layouts(shown: Array, weights: Array) -> Layouts:
    """Pack the layouts into bits. No `weights` at all means equal ones."""
    count, columns = shown.shape
    rows = np.empty(((columns + WORD - 1) // WORD, count), _ROW)
    uneven, previous = False, 0
    for layout in range(count):
        mines = 0
        for word in range(len(rows)):
            mines += _pack(shown[layout, word * WORD : (word + 1) * WORD], rows[word, layout])
        uneven |= layout > 0 and mines != previous
        previous = mines
    whole = np.ones(count, np.int64)
    total = 0.0
    for weight in weights:
        total += weight
    # Scaling by a power of two keeps simple ratios exact, and so keeps their ties.
    exponent = _WEIGHT_BITS - math.frexp(total)[1]
    for layout in range(len(weights)):
        whole[layout] = max(int(math.ldexp(weights[layout], exponent)), 1)
    return Layouts(shown, rows, whole, uneven)


@inner_loop
def take_survey(rows: Array, uneven: bool, position: Array, survey: Array) -> int:
    """Fill in the survey of a position. Return its first safe cell that tells, if there is one.

    A click that tells nothing can wait until the end, at no loss, so it is not useful. That fails
    only among `uneven` layouts, where such a click may win the game before a riskier one is made.
    """
    free = NO_COLUMN
    for word in range(len(rows)):
        unsafe, mined = NONE, ALL
        # The digits that are set in some number that a cell shows, and those that are in all.
        some_1 = some_2 = some_4 = some_8 = NONE
        all_1 = all_2 = all_4 = all_8 = ALL
        for layout in position:
            row = rows[word, layout]
            unsafe, mined = unsafe | row.mines, mined & row.mines
            some_1, all_1 = some_1 | row.ones, all_1 & (row.ones | row.mines)
            some_2, all_2 = some_2 | row.twos, all_2 & (row.twos | row.mines)
            some_4, all_4 = some_4 | row.fours, all_4 & (row.fours | row.mines)
            some_8, all_8 = some_8 | row.eights, all_8 & (row.eights | row.mines)
        telling = some_1 & ~all_1 | some_2 & ~all_2 | some_4 & ~all_4 | some_8 & ~all_8
        survey[word].unsafe, survey[word].mined = unsafe, mined
        survey[word].useful = unsafe & ~mined if uneven else telling
        if telling & ~unsafe and free == NO_COLUMN:
            free = word * WORD + lowest_bit(telling & ~unsafe)
    return free


@inner_loop
def without_won(rows: Array, position: Array, survey: Array) -> int:
    """Move the layout that mines every unsafe cell to the end, and return how many precede it.

    The safe cells alone win that game. If the game goes on, the player knows that it is another.
    """
    for at, layout in enumerate(position):
        word = 0
        while word < len(rows) and rows[word, layout].mines == survey[word].unsafe:
            word += 1
        if word == len(rows):
            position[at], position[-1] = position[-1], layout
            return len(position) - 1
    return len(position)


@inner_loop
def weigh(weights: Array, position: Array) -> tuple[int, int]:
    """Return the weight of a position, and that of its heaviest layout."""
    total = heaviest = 0
    for layout in position:
        total += weights[layout]
        heaviest = max(heaviest, weights[layout])
    return total, heaviest


@inner_loop
def weigh_risks(rows: Array, weights: Array, position: Array, survey: Array, risks: Array) -> None:
    """Set the risk of each useful cell: the weight of the layouts that mine it."""
    for word in range(len(rows)):
        useful = cells = survey[word].useful
        while cells:
            risks[word * WORD + lowest_bit(cells)] = 0
            cells &= cells - ONE
        for layout in position:
            cells, weight = rows[word, layout].mines & useful, weights[layout]
            while cells:
                risks[word * WORD + lowest_bit(cells)] += weight
                cells &= cells - ONE


@inner_loop
def loss_of_pair(rows: Array, weights: Array, one: int, other: int) -> int:
    """Return what is lost of two layouts with equally many mines: nothing, if a safe cell tells."""
    telling = NONE
    for word in range(len(rows)):
        a, b = rows[word, one], rows[word, other]
        differing = a.ones ^ b.ones | a.twos ^ b.twos | a.fours ^ b.fours | a.eights ^ b.eights
        telling |= differing & ~(a.mines | b.mines)
    return 0 if telling else int(min(weights[one], weights[other]))


@inner_loop
def partition(shown: Array, column: int, position: Array, piles: Array, sizes: Array) -> Bits:
    """Copy each layout to the pile of what a cell shows, and return the piles in use as bits.

    All `sizes` must be zero.
    """
    used = NONE
    for layout in position:
        code = shown[layout, np.uint64(column)]
        piles[code, sizes[code]] = layout
        sizes[code] += 1
        used |= ONE << np.uint64(code)
    return used


@inner_loop
def take_pile(piles: Array, sizes: Array, code: int, order: Array, start: int) -> int:
    """Move a pile to `order`, and return where its stretch ends."""
    size = int(np.int64(sizes[code]))
    sizes[code] = 0
    # Most piles have one or two layouts, which this way need no loop.
    order[start], order[start + size - 1] = piles[code, 0], piles[code, size - 1]
    for at in range(1, size - 1):
        order[start + at] = piles[code, at]
    return start + size
