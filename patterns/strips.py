"""The generating function of the minimal patterns that are three rows high.

Such a pattern is a word whose letters are its columns, and only its middle row can be hidden. One
automaton accepts the words that are ambiguous, and from it comes another for those that are
minimal. Counting that one's paths gives a rational function. docs/theory.md has the result.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

Column = tuple[int, ...]
"""From top to bottom, 1 for a mine."""

_COLUMNS = list(product((0, 1), repeat=3))


class _Attempt(NamedTuple):
    """What matters later of some fitting layouts that were guessed, column by column.

    The pattern itself is one of them, and a cell is hidden if one of the others differs on it.
    """

    has_clue: bool  # In the last column.
    changes: frozenset[tuple[int, int]]  # Each layout's gain of mines in the last two columns.


_UNCHANGED = frozenset({(0, 0)})
_START = _Attempt(True, _UNCHANGED)
_AMBIGUOUS = _Attempt(False, frozenset())  # The layouts differed, and all of them fit.


@cache
def _continued(attempt: _Attempt, column: Column) -> frozenset[_Attempt]:
    if attempt == _AMBIGUOUS:
        return frozenset({_AMBIGUOUS})
    top, middle, bottom = column
    # All clues of one column touch the same hidden cells: those of three columns.
    fitting = [
        (*pair, change)
        for pair, change in product(attempt.changes, (0, -1 if middle else 1))
        if not attempt.has_clue or sum(pair) + change == 0
    ]
    attempts = set()
    for kept in (some for size in range(len(fitting)) for some in combinations(fitting, size + 1)):
        if (0, 0, 0) in kept and {triple[:2] for triple in kept} == attempt.changes:
            changes = frozenset(triple[1:] for triple in kept)
            is_hidden = any(change for _, change in changes)
            has_clue = not (top and bottom and (middle or is_hidden))
            is_over = changes == _UNCHANGED != attempt.changes
            attempts.add(_AMBIGUOUS if is_over else _Attempt(has_clue, changes))
    return frozenset(attempts)


class _Prefix(NamedTuple):
    """All attempts on the columns read so far, and all on a proper subset of their mines."""

    own: frozenset[_Attempt]
    of_subsets: frozenset[_Attempt]

    def extended(self, column: Column) -> "_Prefix":
        def after(attempts: frozenset[_Attempt], column: Column) -> frozenset[_Attempt]:
            return frozenset().union(*(_continued(attempt, column) for attempt in attempts))

        of_subsets = after(self.of_subsets, column)
        for fewer in _COLUMNS:
            if fewer != column and all(a <= b for a, b in zip(fewer, column, strict=True)):
                of_subsets |= after(self.own | self.of_subsets, fewer)
        # An attempt that a subset shares can succeed only where the subset does too.
        return _Prefix(after(self.own, column) - of_subsets, of_subsets)


def _automaton() -> list[list[tuple[int, int]]]:
    """Return each state's moves, as the mines of a column and the next state.

    The paths from state 1 to state 0 are the minimal patterns, each with an empty column after it.
    """
    start = _Prefix(frozenset({_START}), frozenset())
    numbers, prefixes = {start: 1}, [start]
    moves: list[list[tuple[int, int]]] = [[]]
    for prefix in prefixes:
        moves.append([])
        for column in _COLUMNS[1:] if prefix == start else _COLUMNS:
            longer = prefix.extended(column)
            if _AMBIGUOUS in longer.of_subsets or not longer.own:
                continue
            if _AMBIGUOUS not in longer.own and longer not in numbers:
                prefixes.append(longer)
                numbers[longer] = len(prefixes)
            moves[-1].append((sum(column), numbers.get(longer, 0)))
    return moves


def _counts(moves: list[list[tuple[int, int]]], terms: int) -> Iterator[int]:
    """Yield the number of paths from state 1 to state 0 that have 0, 1, 2, ... mines."""

    @cache
    def paths(state: int, mines: int) -> int:
        if state == 0 or mines < 0:
            return int(mines == 0)
        return sum(paths(later, mines - used) for used, later in moves[state])

    for mines in range(terms):
        # Filling the table in order keeps the recursion shallow.
        yield [paths(state, mines) for state in range(len(moves))][1]


def _shortest_recurrence(terms: list[int]) -> list[Fraction]:
    """Return the denominator of the simplest rational function that starts with `terms`.

    This is the algorithm of Berlekamp and Massey.
    """
    current, previous = [Fraction(1)], [Fraction(1)]
    order, shift, last_error = 0, 1, Fraction(1)
    for n in range(len(terms)):
        error = sum(factor * terms[n - i] for i, factor in enumerate(current[: n + 1]))
        if error:
            mended = current + [Fraction(0)] * (shift + len(previous) - len(current))
            for i, factor in enumerate(previous):
                mended[shift + i] -= error / last_error * factor
            if 2 * order <= n:
                order, previous, last_error, shift = n + 1 - order, current, Fraction(error), 0
            current = mended
        shift += 1
    return current


def _trimmed(polynomial: list[int]) -> list[int]:
    return polynomial[: max(power for power, factor in enumerate(polynomial) if factor) + 1]


def generating_function() -> tuple[list[int], list[int]]:
    """Return a numerator and a denominator, each with its constant term first.

    The coefficient of x^k in their quotient is the number of minimal patterns of k mines that are
    three rows high, up to translation.
    """
    moves = _automaton()
    # A column has at most three mines, which bounds both degrees. So these terms fix the function.
    terms = list(_counts(moves, 2 * (3 * len(moves) + 1)))
    denominator = _trimmed([int(factor) for factor in _shortest_recurrence(terms)])
    numerator = [
        sum(factor * terms[n - i] for i, factor in enumerate(denominator[: n + 1]))
        for n in range(len(terms))
    ]
    return _trimmed(numerator), denominator
