"""Split the search into parts by the longer side of the envelope, and list a part's candidates."""

import gc
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ambiguity.census.bitboard import bitboard
from ambiguity.census.bounds import NO_BOUNDS, Bounds, add_bounds
from ambiguity.census.deductions import deduction_in
from ambiguity.census.encoding import COLUMNS, ROWS, PatternFormula, Proposal
from ambiguity.census.mine_limit import limit_mines_along, limit_mines_in_box, longest_side
from ambiguity.shapes.patterns import Setting
from ambiguity.sums.solver import Backend, Solver

# These choices change only the speed. Most shapes lie in boxes up to `_CROWDED_SIDE`, which need
# many easy calls, and MiniSat makes those fastest. A large box is mostly one long refutation, which
# Glucose finds sooner.
_CROWDED_SIDE = 9
LARGE_SIDE = 14
_THIN_SIDE = 4
_FOR_SMALL_BOXES = Backend("minisat22", "direct")
FOR_LARGE_BOXES = Backend("glucose4", "direct")
# From so many mines on, a small box is searched in pieces, each within the budget below.
_HUGE_MINES = 15
_MOST_MODELS = 4000
_MOST_CONFLICTS = 100_000  # For one model, or to show that none is left.


@dataclass(frozen=True)
class Part:
    """The envelopes of at most `mines` mines that have `side` lines along `axis`, and no more
    across it. With no axis, all that fit a square box.
    """

    where: Setting
    mines: int
    side: int
    axis: int | None
    bounds: Bounds = NO_BOUNDS

    @property
    def key(self) -> str:
        extent = {ROWS: "height", COLUMNS: "width", None: "box"}[self.axis]
        return f"{self.where}-{self.mines}-{extent}-{self.side}"


def _at_most(side: int, bound: int | None) -> int:
    return side if bound is None else min(side, bound)


def _is_thin(part: Part) -> bool:
    return part.bounds.shorter_side is not None and part.bounds.shorter_side <= _THIN_SIDE


def parts_of(where: Setting, mines: int, bounds: Bounds = NO_BOUNDS) -> list[Part]:
    """Return parts that together hold an orientation of every connected pattern within `bounds`."""
    longest = _at_most(longest_side(where, mines), bounds.longer_side)
    sides = range(3 if where == "plane" else 2, longest + 1)
    # A transpose makes any pattern at least as wide as high, but would move an edge's wall.
    axes = (COLUMNS, ROWS) if where == "edge" else (COLUMNS,)
    return [Part(where, mines, side, axis, bounds) for side in sides for axis in axes]


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Looking for cycles among a formula's many small lists takes longer than making them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_garbage_collection()
def base_formula(part: Part, *, of_state: bool = False) -> PatternFormula:
    across = _at_most(part.side - 1 if part.axis == ROWS else part.side, part.bounds.shorter_side)
    size = (part.side, across) if part.axis == ROWS else (across, part.side)
    formula = PatternFormula(part.where, size)
    if not formula.hidden:
        return formula
    for axis in (ROWS, COLUMNS):
        formula.span(axis, to_the_end=axis == part.axis)
    if part.axis is None:
        limit_mines_in_box(formula, part.mines)
        return formula
    limit_mines_along(formula, part.mines, part.axis, halved=part.bounds.have_half_turn)
    if part.axis == COLUMNS:
        columns = 2 if part.side >= LARGE_SIDE else 4
        # The first columns of a thin box seldom tell a shape from its image.
        formula.break_symmetry(part.side if _is_thin(part) else columns)
    add_bounds(formula, part.bounds, part.axis, of_state=of_state)
    return formula


def cases_of(part: Part, formula: PatternFormula) -> list[list[int]]:
    """Return assumptions to try in turn. The last case has none, so nothing is missed.

    A small box is searched far sooner one piece at a time: by the lowest row with a hidden cell,
    and where shapes are most crowded also by a hidden cell of the first column.
    """
    cases = []
    if part.axis == COLUMNS and part.side < LARGE_SIDE and formula.hidden:
        rows, first_column = formula.used[ROWS], min(formula.used[COLUMNS])
        for lowest in reversed(rows):
            if part.side <= _CROWDED_SIDE:
                starts = [formula.hidden[r, first_column] for r in reversed(rows) if r <= lowest]
                cases += [[rows[lowest], start] for start in starts]
            cases.append([rows[lowest]])
    return [*cases, []]


def accept_or_forbid(formula: PatternFormula, candidate: Proposal) -> bool:
    """Say whether every hidden cell is undetermined, and if not, add a clause that says why."""
    board = bitboard(formula.size)
    deduction = deduction_in(board, *map(board.bits, candidate))
    if deduction is None:
        return True
    if deduction.weights is not None:
        formula.forbid_extreme_sum(deduction.weights)
    else:
        formula.forbid_deduction(deduction.target, deduction.clues, candidate)
    return False


def ambiguous_candidates(part: Part, formula: PatternFormula) -> Iterator[Proposal]:
    """Yield the models of `formula` in which every hidden cell is undetermined.

    The caller must add a blocking clause for each one. This blocks the other models,
    so the formula ends up unsatisfiable.
    """
    loaded = 0
    is_large = part.side >= LARGE_SIDE and not _is_thin(part)
    backend = FOR_LARGE_BOXES if is_large else _FOR_SMALL_BOXES
    with Solver(formula.decisive_variables, backend) as solver:
        for case in cases_of(part, formula):
            while True:
                solver.add(formula.clauses[loaded:])
                loaded = len(formula.clauses)
                if not solver.solve(case):
                    break
                candidate = formula.read(solver.model())
                if accept_or_forbid(formula, candidate):
                    yield candidate


Piece = list[int]
"""A cube: the literals that hold in all models of one piece of the search."""


def is_huge(part: Part) -> bool:
    return part.mines >= _HUGE_MINES and part.side < LARGE_SIDE


def _by_first_true(literals: list[int]) -> Iterator[Piece]:
    """Partition the models that have one of `literals`, by the first that they have."""
    for place, literal in enumerate(literals):
        yield [literal, *(-earlier for earlier in literals[:place])]


def first_pieces(formula: PatternFormula) -> list[Piece]:
    """Divide by the lowest row with a hidden cell, and by the first one of the first column."""
    rows, column = formula.used[ROWS], min(formula.used[COLUMNS])
    heights = _by_first_true([rows[row] for row in reversed(rows)])
    starts = list(_by_first_true([formula.hidden[row, column] for row in rows]))
    return [height + start for height in heights for start in starts]


def _within_budget(formula: PatternFormula, piece: Piece) -> Generator[Proposal, None, bool]:
    """Yield candidates of a piece, and return whether they were all."""
    with Solver(formula.decisive_variables, FOR_LARGE_BOXES) as solver:
        solver.add([literal] for literal in piece)
        loaded = 0
        for _ in range(_MOST_MODELS):
            solver.add(formula.clauses[loaded:])
            loaded = len(formula.clauses)
            if not (has_model := solver.solve_within(_MOST_CONFLICTS)):
                return has_model is False
            candidate = formula.read(solver.model())
            if accept_or_forbid(formula, candidate):
                yield candidate
    return False


def _free_variable(formula: PatternFormula, piece: Piece) -> int:
    """Return the variable to split on: hidden cells column by column, and then mines."""
    cells = sorted(formula.hidden, key=lambda cell: (cell[COLUMNS], cell[ROWS]))
    variables = [*(formula.hidden[cell] for cell in cells), *formula.mine.values()]
    return next(x for x in variables if x not in piece and -x not in piece)


def candidates_in(formula: PatternFormula, piece: Piece) -> Iterator[Proposal]:
    """Split a piece in two whenever it passes the budget. Both keep the clauses found so far."""
    clauses, reasons = len(formula.clauses), len(formula.reasons)
    if not (yield from _within_budget(formula, piece)):
        halving = _free_variable(formula, piece)
        yield from candidates_in(formula, [*piece, halving])
        yield from candidates_in(formula, [*piece, -halving])
    del formula.clauses[clauses:], formula.reasons[reasons:]


def candidates_by_pieces(_: Part, formula: PatternFormula) -> Iterator[Proposal]:
    """Yield what `ambiguous_candidates` does. The caller must block each one.

    Each piece has its own solver, since a single one would be slowed down by the clauses of
    finished pieces. Those clauses are dropped, so the formula that is left proves nothing, and a
    shape may be found twice.
    """
    for piece in first_pieces(formula) if formula.hidden else []:
        yield from candidates_in(formula, piece)
