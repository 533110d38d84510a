"""Gaussian elimination modulo 2: what follows from which sums of cells are odd."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ambiguity.sums.system import Sums
from ambiguity.sums.wires import Links
from ambiguity.support.arrays import Array, Mask
from ambiguity.support.deadline import Deadline

# An equation is one number. Bit v + 1 says that variable v takes part, and bit 0 that their sum is
# odd. So adding two equations is an exclusive or, and the number 1 is the contradiction 0 = 1.
_ODD = 1


class Parities(NamedTuple):
    settled: Mask  # The variables that parity fixes,
    values: Mask  # and their values.
    links: Links  # Other variables that decide each other.


def _equations(system: Sums) -> list[int]:
    exact = system.only(system.least == system.most)
    is_odd = exact.weights % 2 == 1
    rows = np.arange(len(exact.least)).repeat(np.diff(exact.starts))[is_odd]
    equations: list[int] = (exact.least % 2).tolist()
    for row, variable in zip(rows.tolist(), exact.columns[is_odd].tolist(), strict=True):
        equations[row] |= 2 << variable
    return equations


def _eliminated(equations: list[int], deadline: Deadline, tags: int = 0) -> dict[int, int]:
    """Return equations by their top bits, none of which is in another, or else one contradiction.

    So the variables that are no equation's top can be chosen freely, and then decide the others.
    Each equation may be shifted up by so many `tags`: bits that are only added along.
    """
    by_top: dict[int, int] = {}
    for equation in equations:
        deadline.check()
        while (top := equation.bit_length() - 1) in by_top:
            equation ^= by_top[top]
        if top == tags:
            return {top: equation}
        if top > tags:
            by_top[top] = equation
    lower_tops = 0
    for top in sorted(by_top):
        deadline.check()
        while shared := by_top[top] & lower_tops:
            by_top[top] ^= by_top[shared.bit_length() - 1]
        lower_tops |= 1 << top
    return by_top


def parities_of(system: Sums, deadline: Deadline) -> Parities | None:
    """Return what parity says of single variables and of pairs, or None if nothing can fit."""
    if 0 in (by_top := _eliminated(_equations(system), deadline)):
        return None
    settled, values = np.zeros((2, system.variables), dtype=np.bool_)
    first_with: dict[int, tuple[int, bool]] = {}
    pairs = []
    for top, equation in by_top.items():
        variable, odd = top - 1, bool(equation & _ODD)
        free_part = (equation ^ (1 << top)) & ~_ODD
        if not free_part:
            settled[variable], values[variable] = True, odd
        elif free_part.bit_count() == 1:
            pairs.append((variable, free_part.bit_length() - 2, odd))
        elif free_part in first_with:
            twin, twin_is_odd = first_with[free_part]
            pairs.append((variable, twin, odd != twin_is_odd))
        else:
            first_with[free_part] = variable, odd
    ones, others, opposite = np.array(pairs, dtype=np.int64).reshape(-1, 3).T
    return Parities(settled, values, Links(ones, others, opposite == 1))


class ShortSum(NamedTuple):
    """Modulo 2, the `rows` add up to this: the sum of the `variables` is `odd`, or else even."""

    rows: Array
    variables: list[int]
    odd: bool


def short_sums(system: Sums, longest: int, deadline: Deadline) -> Iterator[ShortSum]:
    """Yield what `parities_of` finds, with its reasons, if it has at most `longest` variables."""
    exact = np.flatnonzero(system.least == system.most)
    tags = len(exact)
    tagged = [equation << tags | 1 << row for row, equation in enumerate(_equations(system))]
    last_with: dict[int, int] = {}
    for top, equation in sorted(_eliminated(tagged, deadline, tags).items()):
        free_part = (equation ^ 1 << top) >> tags + 1
        twin, last_with[free_part] = last_with.get(free_part, 0), equation
        short = equation ^ twin if free_part else equation
        if (variables := short >> tags + 1).bit_count() <= longest:
            bits = np.frombuffer(short.to_bytes(top // 8 + 1, "little"), np.uint8)
            rows = exact[np.unpackbits(bits, count=tags, bitorder="little") == 1]
            ends = {variables.bit_length() - 1, (variables & -variables).bit_length() - 1}
            yield ShortSum(rows, sorted(ends - {-1}), bool(short >> tags & _ODD))
