"""Any formula as a state that has one layout for each of the formula's models.

The board is a grid of tiles. Each variable is a wire down a column, and its cell is the wire's top
port. Each clause is a wire along a row, which says whether a literal to its left holds. It starts
false, takes in each literal at that variable's column, crosses the other columns, and must end
true. The variables decide every other cell, one tile after another.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ambiguity.bench.families import tiles
from ambiguity.bench.families.floor_plan import FloorPlan, best_order, floor_plan
from ambiguity.bench.families.puzzle import Puzzle
from ambiguity.bench.families.tiles import CELL, FILLER, Gate, Tile
from ambiguity.board.cells import Cell, count_around, dilate
from ambiguity.board.state import FLAG, HIDDEN, MAX_CELLS, State
from ambiguity.sums.encodings import Clause, Formula
from ambiguity.sums.solver import Solver, TooHard
from ambiguity.support.arrays import Array
from ambiguity.support.chance import Chance
from ambiguity.support.errors import InputError, whole_number

_TILE_CELLS = tiles.HEIGHT * tiles.WIDTH
_LEAST_WIDTH = 30  # For the rows of variables that no clause mentions.
_MAX_RANDOM_VARIABLES = 500
_CLAUSES_PER_100_VARIABLES = 426
_MAX_CONFLICTS = 100_000

_VARIABLE_WIRE = Tile(Gate.CROSS, (tiles.LEFT,))


class Embedding(NamedTuple):
    state: State
    variables: list[Cell]
    """The cell of variable 1, 2, and so on. A mine is true."""


def _check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(
            f"the formula needs {count:,} cells or more, beyond the limit of {MAX_CELLS:,}"
        )


def _simplified(formula: Formula) -> list[Clause]:
    """Return clauses with the same models, each with a literal and with no variable twice."""
    if [] in formula.clauses:
        return [[1], [-1]]
    distinct = dict.fromkeys(tuple(sorted(set(clause), key=abs)) for clause in formula.clauses)
    return [list(clause) for clause in distinct if len(set(map(abs, clause))) == len(clause)]


def _wires(clauses: Sequence[Clause], plan: FloorPlan) -> list[range]:
    """Return, for each column, the rows from its variable's first clause to its last."""
    rows: list[list[int]] = [[] for _ in plan.column_of]
    for clause, row in zip(clauses, plan.row_of, strict=True):
        for literal in clause:
            rows[plan.column_of[abs(literal)]].append(row)
    return [range(min(own), max(own) + 1) for own in rows]


def _clause_tiles(
    literal_at: dict[int, int], row: int, wires: Sequence[range]
) -> Iterator[tuple[int, Tile]]:
    """Yield the column and the tile at each step of a clause."""
    first, last = min(literal_at), max(literal_at)
    # Each tile but a plain wire inverts both its signals. Swapping a tile suits it to a clause
    # that arrives inverted, and makes it see the variable inverted once more.
    swapped = False
    for column in range(first, last + 1):
        if row not in wires[column]:
            yield column, Tile(Gate.WIRE)
            continue
        if column in literal_at:
            inverted = (row - wires[column].start) % 2 == 1
            negated = (literal_at[column] < 0) ^ inverted ^ swapped
            ends = ((first, tiles.LEFT), (last, tiles.RIGHT))
            empty_ports = tuple(port for end, port in ends if column == end)
            yield column, Tile(Gate.OR_NOT if negated else Gate.OR, empty_ports, swapped)
        else:
            yield column, Tile(Gate.CROSS)
        swapped = not swapped


def _lay_tiles(board: Array, clauses: Sequence[Clause], plan: FloorPlan) -> dict[int, Cell]:
    """Draw the wires and gates on `board`, and return the cell of each variable."""
    wires = _wires(clauses, plan)
    grid = {(row, column): _VARIABLE_WIRE for column, rows in enumerate(wires) for row in rows}
    for clause, row in zip(clauses, plan.row_of, strict=True):
        literal_at = {plan.column_of[abs(literal)]: literal for literal in clause}
        grid |= {(row, column): tile for column, tile in _clause_tiles(literal_at, row, wires)}
    for (row, column), tile in grid.items():
        top, left = row * tiles.HEIGHT, column * tiles.WIDTH
        place = board[top : top + tiles.HEIGHT + 1, left : left + tiles.WIDTH + 1]
        np.maximum(place, tiles.plan_of(tile), out=place)
    _, indent = tiles.TOP
    return {
        variable: (wires[column].start * tiles.HEIGHT, column * tiles.WIDTH + indent)
        for variable, column in plan.column_of.items()
    }


def _state_of(board: Array) -> State:
    """Flag the filler beside hidden cells, so that it tells nothing, and open the rest."""
    hidden = board == CELL
    flags = dilate(hidden) & (board == FILLER)
    cells = count_around(flags) + np.maximum(board, 0).astype(np.uint8)
    cells[flags], cells[hidden] = FLAG, HIDDEN
    return State(cells)


def embed(formula: Formula) -> Embedding:
    """Return a state without a total whose layouts are, on the variables' cells, the models."""
    clauses = _simplified(formula)
    # Each variable needs a column, and each clause of one variable a row of its own.
    mentions = Counter(map(abs, chain.from_iterable(clauses)))
    _check_cells(_TILE_CELLS * len(mentions) * max(mentions.values(), default=0))
    rows, order = best_order(clauses)
    tiled_rows = rows * tiles.HEIGHT + 1
    width = len(order) * tiles.WIDTH + 1
    # A variable in no clause is a hidden cell below the tiles, where no clue touches it.
    unused_count = max(formula.variables - len(order), 0)
    width = max(width, min(unused_count, _LEAST_WIDTH))
    height = tiled_rows + -(-unused_count // width)
    _check_cells(width * height)

    board = np.full((height, width), FILLER, dtype=np.int8)
    cell_of = _lay_tiles(board, clauses, floor_plan(clauses, order))
    variables = range(1, formula.variables + 1)
    unused = [variable for variable in variables if variable not in cell_of]
    for place, variable in enumerate(unused, start=tiled_rows * width):
        cell_of[variable] = divmod(place, width)
        board[cell_of[variable]] = CELL
    return Embedding(_state_of(board), [cell_of[variable] for variable in variables])


def with_harmless_total(state: State) -> State:
    """Add a total that rules out no layout, and rows of hidden cells to take the spare mines."""
    hidden = int(np.count_nonzero(state.cells == HIDDEN))
    spare_rows = -(-hidden // state.width)
    _check_cells((state.height + 1 + spare_rows) * state.width)
    # A row of flags keeps the new cells from the clues, and the clues of the last row count it.
    cells = np.pad(state.cells, ((0, 1), (0, 0)), constant_values=FLAG)
    fence = np.zeros(cells.shape, dtype=np.bool_)
    fence[-1] = True
    cells += np.where(cells < HIDDEN, count_around(fence), np.uint8(0))
    cells = np.pad(cells, ((0, spare_rows), (0, 0)), constant_values=HIDDEN)
    return State(cells, int(np.count_nonzero(cells == FLAG)) + hidden)


def random_3sat(variables: int, chance: Chance, clauses: int | None = None) -> Puzzle:
    """Embed random clauses of three literals: by default, so many that half have a model."""
    if whole_number(variables, "the size", 3) > _MAX_RANDOM_VARIABLES:
        raise InputError(f"the size must be at most {_MAX_RANDOM_VARIABLES}, not {variables}")
    if clauses is None:
        clauses = (variables * _CLAUSES_PER_100_VARIABLES + 50) // 100
    formula = Formula(variables)
    for _ in range(clauses):
        chosen = chance.choose(np.arange(1, variables + 1), 3).tolist()
        formula.clauses.append([-x if chance.below(2) else x for x in chosen])
    state = embed(formula).state
    # The formula is far easier than its state.
    with Solver(variables, max_conflicts=_MAX_CONFLICTS) as solver:
        solver.add(formula.clauses)
        try:
            return Puzzle(state, consistent=solver.solve())
        except TooHard:
            return Puzzle(state)
