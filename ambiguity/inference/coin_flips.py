"""Coin flips: cells with two arrangements of mines that no other cell can tell apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, combinations

from ambiguity.board.cells import Cell, cells_of, count_around, dilate, neighbours
from ambiguity.board.state import BLANK, HIDDEN, State, known_mines
from ambiguity.sums.system import constraints_on

Pair = tuple[Cell, Cell]

_MAX_ASKED_CELLS = 2000
_MAX_ASKED_PAIRS = 50


def _pairs_of_single_clues(settled: State) -> Iterator[Pair]:
    """A clue with two undetermined neighbours lacks exactly one mine, or it would settle them."""
    clues = (settled.cells < BLANK) & (count_around(settled.cells == HIDDEN) == 2)
    for constraint in constraints_on(settled.cells, cells_of(clues)):
        yield constraint.cells[0], constraint.cells[1]


def _lookalike_pairs(settled: State) -> Iterator[Pair]:
    """Yield the pairs beside clues that touch just the same cells, mines aside."""
    near = cells_of((settled.cells == HIDDEN) & dilate(settled.cells < BLANK))
    if len(near) > _MAX_ASKED_CELLS:
        return
    mines, alike = known_mines(settled.cells), defaultdict(list)
    for cell in near:
        around = frozenset(other for other in neighbours(cell, mines.shape) if not mines[other])
        alike[around].append(cell)
        alike[around | {cell}].append(cell)  # For two that touch each other.
    for cells in alike.values():
        yield from combinations(cells, 2)


def _chains(pairs: set[Pair]) -> Iterator[tuple[set[Cell], set[Cell]]]:
    """Yield the two sides of each chain of pairs. One side is all mines, and the other empty."""
    partners = defaultdict(list)
    for one, other in pairs:
        partners[one].append(other)
        partners[other].append(one)
    while partners:
        sides: tuple[set[Cell], set[Cell]] = (set(), set())
        waiting = [(next(iter(partners)), 0)]
        while waiting:
            cell, side = waiting.pop()
            sides[side].add(cell)
            waiting += [(other, 1 - side) for other in partners.pop(cell, ())]
        yield sides


def coin_flips(
    settled: State, counted: bool, holds_one_mine: Callable[[Pair], bool]
) -> list[frozenset[Cell]]:
    """Return the coin flips of a state in which only undetermined cells are hidden.

    Swapping the sides of such a chain changes no number that any other cell could ever show, nor
    the number of mines if that is `counted`. So each layout has a twin that differs only there.
    """
    pairs = set(_pairs_of_single_clues(settled))
    asked = [pair for pair in _lookalike_pairs(settled) if pair not in pairs]
    pairs.update(filter(holds_one_mine, asked[:_MAX_ASKED_PAIRS]))
    mines = known_mines(settled.cells)

    def numbers_made(side: set[Cell], chain_cells: frozenset[Cell]) -> Counter[Cell]:
        around = chain.from_iterable(neighbours(cell, mines.shape) for cell in side)
        return Counter(cell for cell in around if cell not in chain_cells and not mines[cell])

    flips = []
    for one, other in _chains(pairs):
        cells = frozenset(one | other)
        if counted and len(one) != len(other):
            continue
        if numbers_made(one, cells) == numbers_made(other, cells):
            flips.append(cells)
    return sorted(flips, key=min)
