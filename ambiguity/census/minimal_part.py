"""Find the minimal shapes of one part."""

from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from itertools import groupby

from ambiguity.board.cells import Cell
from ambiguity.census.bitboard import bitboard
from ambiguity.census.encoding import PatternFormula, Proposal
from ambiguity.census.parts import Part, ambiguous_candidates, base_formula
from ambiguity.shapes.containment import Finder
from ambiguity.shapes.cores import core, first_deduction, needs_its_walls
from ambiguity.shapes.patterns import (
    MINED,
    Pattern,
    Setting,
    cells_drawn,
    envelope_of,
    normalised,
    orientations,
    picture_of,
)
from ambiguity.shapes.shape import Shape
from ambiguity.sums.solver import Backend, Solver
from ambiguity.support.errors import BudgetError

_MAX_BOX_CELLS = 40_000
_BACKEND = Backend("cadical195", "direct")


def ambiguous_subset(mines: Set[Cell], where: Setting) -> frozenset[Cell] | None:
    """Return a proper subset of `mines` that is ambiguous, if any is. No coordinate is negative."""
    height, width = (max(lines) + 1 for lines in zip(*mines, strict=True))
    if height * width > _MAX_BOX_CELLS:
        raise BudgetError(f"minimality is decided only within a box of {_MAX_BOX_CELLS:,} cells")
    formula = PatternFormula(where, (height, width))
    formula.clauses += [[-x] for cell, x in formula.mine.items() if cell not in mines]
    formula.forbid_mines(mines)
    # Unlike the search, this meets states with too many layouts to list, so SAT judges them too.
    with Solver(formula.decisive_variables, _BACKEND) as solver:
        solver.add(formula.clauses)
        while solver.solve():
            candidate = formula.read(solver.model())
            deduction = first_deduction(candidate.hidden, candidate.mines, where)
            if deduction is None:
                return candidate.mines
            formula.forbid_deduction(*deduction, candidate)
            solver.add(formula.clauses[-1:])
    return None


def is_minimal(mines: Set[Cell], where: Setting) -> bool:
    """Say whether a pattern is ambiguous and no proper subset of its mines is."""
    hidden = core(mines, where=where)
    if not hidden or not mines <= envelope_of(hidden, where):
        return False
    return ambiguous_subset(set(normalised(mines, where)), where) is None


Known = tuple[tuple[Setting, str], ...]
"""Each setting with its shapes as one text, which is quick to send to a worker and to compare."""

CandidateSearch = Callable[[Part, PatternFormula], Iterator[Proposal]]

_BETWEEN_PICTURES = "\n\n"


def packed(shapes: Iterable[Shape]) -> Known:
    pictures: dict[Setting, list[str]] = {}
    for shape in shapes:
        pictures.setdefault(shape.where, []).append(shape.picture)
    return tuple((where, _BETWEEN_PICTURES.join(drawn)) for where, drawn in pictures.items())


@lru_cache(maxsize=1)
def _finder(known: Known, where: Setting) -> Finder:
    """Index the shapes once for all the parts of a mine count that a process gets."""
    forms = (
        (setting, cells_drawn(picture, MINED))
        for setting, pictures in known
        for picture in pictures.split(_BETWEEN_PICTURES)
    )
    return Finder(forms, where)


def picture_with_core(canonical: Pattern, where: Setting) -> str:
    """Return the picture of a pattern that is small enough to be searched for."""
    height, width = (max(lines) + 1 for lines in zip(*canonical, strict=True))
    board = bitboard((height, width))
    core = board.cells(board.core(board.bits(canonical), where))
    return picture_of(set(canonical), set(core))


def minimal_shapes(
    part: Part, known: Known, search: CandidateSearch = ambiguous_candidates
) -> tuple[list[str], PatternFormula]:
    """Return the pictures of the shapes that contain no `known` one, and the final formula.

    `known` must hold the minimal shapes of fewer walls. If it lacks some of fewer mines, those are
    found too, and so may be shapes that contain them, which `minimal_among` removes.
    Under bounds that a subset may break, no list holds all the smaller shapes. So each new
    candidate is shrunk to a minimal one, which is returned whether it is within them or not.
    """
    formula, found = base_formula(part), set()
    is_tested = not part.bounds.admit_subsets
    for mines, _ in search(part, formula):
        if contained := next(_finder(known, part.where).find(mines), None):
            _, subset = contained
            formula.forbid_mines(subset)
            continue
        while is_tested and (fewer := ambiguous_subset(mines, part.where)):
            mines = fewer
        # The formula already rules out most other orientations. Clauses would slow it down.
        formula.forbid_mines(mines)
        if not is_tested or needs_its_walls(mines, part.where):
            found.add(orientations(mines, part.where)[0])
    return [picture_with_core(pattern, part.where) for pattern in sorted(found)], formula


def minimal_among(shapes: Iterable[Shape], where: Setting) -> list[Shape]:
    """Return those of `shapes`, given fewest mines first, that contain none of the others."""
    minimal: list[Shape] = []
    for _, same_count in groupby(shapes, key=lambda shape: shape.mine_count):
        smaller = Finder(((where, cells_drawn(s.picture, MINED)) for s in minimal), where)
        minimal += [shape for shape in same_count if not any(smaller.find(shape.mines))]
    return minimal
