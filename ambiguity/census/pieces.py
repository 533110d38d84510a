"""Search a huge part in pieces, each with a solver of its own.

One solver for the whole would drown in the clauses of pieces that it has finished. These are
dropped here, so the formula that is left proves nothing, and a shape may be found twice.
"""

from collections.abc import Generator, Iterator

from ambiguity.census.encoding import COLUMNS, ROWS, PatternFormula, Proposal
from ambiguity.census.parts import FOR_LARGE_BOXES, LARGE_SIDE, Part, accept_or_forbid
from ambiguity.sums.solver import Solver

# These choices change only the speed.
_HUGE_MINES = 15
_MOST_MODELS = 4000
_MOST_CONFLICTS = 100_000  # For one model, or to show that none is left.

Piece = list[int]
"""Literals that all its models have."""


def is_huge(part: Part) -> bool:
    return part.mines >= _HUGE_MINES and part.side < LARGE_SIDE


def _by_first_true(literals: list[int]) -> Iterator[Piece]:
    """Divide the models that have one of `literals`."""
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
    """Go through the hidden cells column by column, and only then through the mines."""
    cells = sorted(formula.hidden, key=lambda cell: (cell[COLUMNS], cell[ROWS]))
    variables = [*(formula.hidden[cell] for cell in cells), *formula.mine.values()]
    return next(x for x in variables if x not in piece and -x not in piece)


def candidates_in(formula: PatternFormula, piece: Piece) -> Iterator[Proposal]:
    """Halve a piece for as long as it is too much. The halves keep the clauses found so far."""
    clauses, reasons = len(formula.clauses), len(formula.reasons)
    if not (yield from _within_budget(formula, piece)):
        halving = _free_variable(formula, piece)
        yield from candidates_in(formula, [*piece, halving])
        yield from candidates_in(formula, [*piece, -halving])
    del formula.clauses[clauses:], formula.reasons[reasons:]


def candidates_by_pieces(_: Part, formula: PatternFormula) -> Iterator[Proposal]:
    """Yield what `ambiguous_candidates` does. The caller must add a clause against each."""
    for piece in first_pieces(formula) if formula.hidden else []:
        yield from candidates_in(formula, piece)
