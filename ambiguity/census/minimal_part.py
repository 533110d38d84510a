"""Find the minimal shapes of one part."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from ambiguity.census.bitboard import bitboard
from ambiguity.census.encoding import Candidate, PatternFormula
from ambiguity.census.parts import Part, ambiguous_candidates, base_formula
from ambiguity.shapes.finder import Finder
from ambiguity.shapes.patterns import Pattern, orientations
from ambiguity.shapes.pictures import MINED, cells_drawn, picture_of
from ambiguity.shapes.shape import Shape

Known = tuple[tuple[str, str], ...]
"""Each setting with its shapes as one text, which is quick to send to a worker and to compare."""

Search = Callable[[Part, PatternFormula], Iterator[Candidate]]

_BETWEEN_PICTURES = "\n\n"


def packed(shapes: Iterable[Shape]) -> Known:
    pictures: dict[str, list[str]] = {}
    for shape in shapes:
        pictures.setdefault(shape.where, []).append(shape.picture)
    return tuple((where, _BETWEEN_PICTURES.join(drawn)) for where, drawn in pictures.items())


@lru_cache(maxsize=1)
def _finder(known: Known, where: str) -> Finder:
    """Index the shapes once for all the parts of a mine count that a process gets."""
    forms = (
        (setting, cells_drawn(picture, MINED))
        for setting, pictures in known
        for picture in pictures.split(_BETWEEN_PICTURES)
    )
    return Finder(forms, where)


def picture_with_core(canonical: Pattern, where: str) -> str:
    """Return the picture of a pattern that is small enough to be searched for."""
    height, width = (max(lines) + 1 for lines in zip(*canonical, strict=True))
    board = bitboard((height, width))
    core = board.cells(board.core(board.bits(canonical), where))
    return picture_of(set(canonical), set(core))


def minimal_shapes(
    part: Part, known: Known, search: Search = ambiguous_candidates
) -> tuple[list[str], PatternFormula]:
    """Return the pictures of the shapes that contain no `known` one, and the formula as the
    `search` left it.

    `known` must hold the minimal shapes of fewer walls. If it lacks some of fewer mines, those are
    found too, and so may be shapes that contain them, which `minimal_among` removes.
    """
    formula, found = base_formula(part), set()
    for mines, _ in search(part, formula):
        if contained := next(_finder(known, part.where).find(mines), None):
            _, subset = contained
            formula.forbid_mines(subset)
        else:
            # The formula already rules out most other orientations. Clauses would slow it down.
            formula.forbid_mines(mines)
            found.add(orientations(mines, part.where)[0])
    return [picture_with_core(pattern, part.where) for pattern in sorted(found)], formula


def minimal_among(shapes: Iterable[Shape], where: str) -> list[Shape]:
    """Return those of `shapes`, given fewest mines first, that contain none of the others."""
    minimal: list[Shape] = []
    for _, same_count in groupby(shapes, key=lambda shape: shape.mine_count):
        smaller = Finder(((where, cells_drawn(s.picture, MINED)) for s in minimal), where)
        minimal += [shape for shape in same_count if not any(smaller.find(shape.mines))]
    return minimal
