"""A state as a system of sums: one cardinality constraint for each clue, and one for the total."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple, Self

import numpy as np

from ambiguity.board.cells import (
    STEPS,
    Box,
    Cell,
    Codes,
    cells_of,
    count_around,
    dilate,
    index_of,
    moved,
    neighbours,
)
from ambiguity.board.state import BLANK, HIDDEN, State, known_mines
from ambiguity.support.arrays import Array, Mask

TOTAL = -1
"""Stands for the total where a row's clue is expected."""

_DOWN, _RIGHT = np.array(STEPS, dtype=np.int32).T


class Sum(NamedTuple):
    """Between `least` and `most` of the `variables`, which count from 1, are true."""

    name: Cell | Literal["total"]
    variables: list[int]
    least: int
    most: int

    @property
    def possible(self) -> bool:
        return max(self.least, 0) <= min(self.most, len(self.variables))


@dataclass(frozen=True)
class Sums:
    """Says that `least <= matrix @ x <= most`, in whole numbers, where each variable is 0 or 1.

    A row is named after its clue. The total, if there is one, is the last row, and only there can
    `least` and `most` differ. A cell's name is its index in reading order.
    """

    # The matrix, as compressed sparse rows.
    starts: Array
    columns: Array
    weights: Array
    least: Array
    most: Array
    clues: Array  # For each row its clue, or TOTAL.
    variables: int
    cells: Array  # The hidden cells.
    variable: Array  # For each of those cells,
    negated: Mask  # and whether the cell is mined when that variable is 0.
    width: int  # Of the board, to spell a name as a row and a column.

    @property
    def has_total(self) -> bool:
        return bool(len(self.clues) and self.clues[-1] == TOTAL)

    @property
    def total_weights(self) -> Array:
        """Each variable's weight in the total, which is 0 if there is none."""
        weights = np.zeros(self.variables, dtype=np.int64)
        if self.has_total:
            weights[self.columns[self.starts[-2] :]] = self.weights[self.starts[-2] :]
        return weights

    def rows(self) -> Iterator[Sum]:
        """Yield the rows of a system whose weights are all 1, as those of `sums_of` are."""
        numbers, spans = (self.columns + 1).tolist(), pairwise(self.starts.tolist())
        bounds = zip(self.clues.tolist(), self.least.tolist(), self.most.tolist(), strict=True)
        for (begin, end), (clue, least, most) in zip(spans, bounds, strict=True):
            name: Cell | Literal["total"] = "total" if clue == TOTAL else divmod(clue, self.width)
            yield Sum(name, numbers[begin:end], least, most)

    def cells_of(self, variables: Iterable[int] | None = None) -> list[Cell]:
        """Return the cells of some variables, which count from 1, or else all cells."""
        chosen = self.cells
        if variables is not None:
            chosen = chosen[np.isin(self.variable + 1, list(variables))]
        return [divmod(cell, self.width) for cell in chosen.tolist()]

    def pooled(self) -> Self:
        """Give one variable, the last, to all the cells that touch no clue.

        They are interchangeable. The variable stands for one of them, and the total's range leaves
        room for the others. On an ordinary board this spares a solver most of the cells.
        """
        clue_terms = self.starts[len(self.clues) - self.has_total]
        is_near = np.zeros(self.variables, dtype=np.bool_)
        is_near[self.columns[:clue_terms]] = True
        near = int(np.count_nonzero(is_near))
        far, variable = self.variables - near, np.where(is_near, is_near.cumsum() - 1, near)
        pooled = replace(
            self, columns=variable[self.columns], variables=near + min(far, 1), variable=variable
        )
        if not self.has_total:
            return pooled
        left = int(self.most[-1])
        return pooled.with_total(np.ones(pooled.variables, np.int64), left - max(far - 1, 0), left)

    def with_total(self, weights: Array, least: int, most: int) -> Self:
        """Return the system with this row as its total."""
        rows = len(self.clues) - self.has_total
        terms, columns = self.starts[rows], np.flatnonzero(weights)
        return replace(
            self,
            starts=np.append(self.starts[: rows + 1], terms + len(columns)),
            columns=np.append(self.columns[:terms], columns),
            weights=np.append(self.weights[:terms], weights[columns]),
            least=np.append(self.least[:rows], least),
            most=np.append(self.most[:rows], most),
            clues=np.append(self.clues[:rows], TOTAL),
        )

    def mined(self, values: Mask) -> Mask:
        """Return, for each of `cells`, whether these values of the variables mine it."""
        mined: Mask = values[self.variable] ^ self.negated
        return mined

    def assignment(self, cells: Mask, mines: Mask) -> tuple[Mask, Mask]:
        """Return the variables of some `cells` of the board, and the values that `mines` gives."""
        among = cells.ravel()[self.cells]
        chosen, values = np.zeros((2, self.variables), dtype=np.bool_)
        chosen[self.variable[among]] = True
        values[self.variable[among]] = mines.ravel()[self.cells[among]] ^ self.negated[among]
        return chosen, values

    def by_rows(self, of_terms: Array) -> Array:
        """Add up a number for each term, row by row."""
        return np.diff(np.append(0, of_terms.cumsum())[self.starts])

    def column_sums(self, multipliers: Array) -> Array:
        """Return `multipliers @ matrix`."""
        sums = np.zeros(self.variables, multipliers.dtype)
        np.add.at(sums, self.columns, self.weights * multipliers.repeat(np.diff(self.starts)))
        return sums

    def only(self, rows: Mask) -> Self:
        sizes = np.diff(self.starts)
        terms = rows.repeat(sizes)
        return replace(
            self,
            starts=np.append(0, sizes[rows].cumsum()),
            columns=self.columns[terms],
            weights=self.weights[terms],
            least=self.least[rows],
            most=self.most[rows],
            clues=self.clues[rows],
        )

    def without_total(self) -> Self:
        return self.only(self.clues != TOTAL)

    def part(self, rows: Mask) -> Self:
        """Return what some `rows` of clues, and the total, say of the variables in those rows."""
        clues = self.only(rows)
        inside = np.bincount(clues.columns, minlength=self.variables) > 0
        number, kept = inside.cumsum() - 1, inside[self.variable]
        part = replace(
            clues,
            columns=number[clues.columns],
            variables=int(inside.sum()),
            cells=self.cells[kept],
            variable=number[self.variable[kept]],
            negated=self.negated[kept],
        )
        if not self.has_total:
            return part
        weights = self.total_weights
        least = self.least[-1] - weights[~inside].clip(min=0).sum()
        most = self.most[-1] - weights[~inside].clip(max=0).sum()
        return part.with_total(weights[inside], least, most)

    def substituted(self, constant: Mask, factor: Array, new: Array) -> Self:
        """Return the rows with `constant[v] + factor[v] * x[new[v]]` in place of each `x[v]`."""
        row_starts = np.arange(len(self.starts)) * self.variables
        places = row_starts[:-1].repeat(np.diff(self.starts)) + new[self.columns]
        order = places.argsort(kind="stable")
        firsts = np.flatnonzero(np.diff(places[order], prepend=-1))
        weights = np.add.reduceat((self.weights * factor[self.columns])[order], firsts)
        terms = order[firsts[weights != 0]]
        shift = self.by_rows(self.weights * constant[self.columns])
        return replace(
            self,
            starts=places[terms].searchsorted(row_starts),
            columns=new[self.columns[terms]],
            weights=weights[weights != 0],
            least=self.least - shift,
            most=self.most - shift,
        )

    def given(self, fixed: Mask, values: Mask) -> Self:
        """Return the system with the `fixed` variables' values put in, so that no row has them."""
        return self.substituted(fixed & values, ~fixed, np.arange(self.variables))


def _clue_rows(codes: Codes, rows: Array, columns: Array) -> tuple[Array, Array, Array]:
    """Return what the clues at these places say: each lacks so many mines among its hidden cells.

    That is the hidden neighbours of all the clues in one list, where each clue's begin in it, and
    the mines that each lacks.
    """
    height, width = codes.shape
    down, right = rows[:, np.newaxis] + _DOWN, columns[:, np.newaxis] + _RIGHT
    on_board = (down >= 0) & (down < height) & (right >= 0) & (right < width)
    around = np.where(on_board, down * width + right, 0)
    seen = np.where(on_board, codes.ravel()[around], BLANK)
    lacking = codes[rows, columns] - known_mines(seen).sum(axis=1, dtype=np.int64)
    hidden = seen == HIDDEN
    return around[hidden], np.append(0, hidden.sum(axis=1).cumsum()), lacking


def _speaking(codes: Codes) -> Mask:
    """Return the clues that touch a hidden cell, or are wrong."""
    is_wrong = codes != count_around(known_mines(codes))
    speaking: Mask = (codes < BLANK) & (dilate(codes == HIDDEN) | is_wrong)
    return speaking


def sums_of(state: State) -> Sums:
    """Return the system whose solutions are the layouts. Its variables are the hidden cells.

    >>> [*sums_of(State([[10, 1, 10, 10]], total=2)).rows()]  # doctest: +NORMALIZE_WHITESPACE
    [Sum(name=(0, 1), variables=[1, 2], least=1, most=1),
     Sum(name='total', variables=[1, 2, 3], least=2, most=2)]
    """
    state = state.without_marks()
    cells, clues = np.flatnonzero(state.cells == HIDDEN), np.flatnonzero(_speaking(state.cells))
    touched, starts, lacking = _clue_rows(state.cells, *np.divmod(clues, state.width))
    sums = Sums(
        starts=starts,
        columns=cells.searchsorted(touched),
        weights=np.ones(len(touched), dtype=np.int64),
        least=lacking,
        most=lacking,
        clues=clues,
        variables=len(cells),
        cells=cells,
        variable=np.arange(len(cells)),
        negated=np.zeros(len(cells), dtype=np.bool_),
        width=state.width,
    )
    if (left := state.mines_left) is None:
        return sums
    left = min(left, state.cells.size + 1)  # As impossible as more, but it fits an array.
    return sums.with_total(np.ones(len(cells), np.int64), left, left)


class Constraint(NamedTuple):
    """A clue's row by itself: exactly `mines` of the hidden `cells` are mined."""

    clue: Cell
    cells: tuple[Cell, ...]
    mines: int


def constraints_on(codes: Codes, cells: Iterable[Cell]) -> list[Constraint]:
    """Return the constraints of those `cells` that are clues, in reading order."""
    clues = sorted(cell for cell in cells if codes.item(cell) < BLANK)
    touched, starts, lacking = _clue_rows(codes, *index_of(clues))
    hidden = [divmod(cell, codes.shape[1]) for cell in touched.tolist()]
    rows = zip(clues, pairwise(starts.tolist()), lacking.tolist(), strict=True)
    return [Constraint(clue, tuple(hidden[begin:end]), mines) for clue, (begin, end), mines in rows]


def constraints_of(codes: Codes, box: Box) -> list[Constraint]:
    """Return the constraints of the clues in `box` that touch a hidden cell, or are wrong."""
    top, left = max(box[0].start - 1, 0), max(box[1].start - 1, 0)
    speaking = _speaking(codes[top : box[0].stop + 1, left : box[1].stop + 1])
    inside = speaking[
        box[0].start - top : box[0].stop - top, box[1].start - left : box[1].stop - left
    ]
    return constraints_on(codes, moved(cells_of(inside), box[0].start, box[1].start))


def constraints_around(
    hidden: Set[Cell], mines: Set[Cell], clues: Iterable[Cell]
) -> list[Constraint]:
    """Return what `clues` say about `hidden`, given the layout and that other mines are flagged."""
    around = ((clue, tuple(c for c in neighbours(clue) if c in hidden)) for clue in clues)
    return [Constraint(clue, cells, sum(c in mines for c in cells)) for clue, cells in around]


def cells_in(constraints: Iterable[Constraint]) -> list[Cell]:
    """Return the cells that `constraints` mention, in reading order."""
    return sorted({cell for constraint in constraints for cell in constraint.cells})
