"""What is known of one pattern of mines."""

from dataclasses import dataclass
from typing import Any

from ambiguity.board.cells import Cell
from ambiguity.census.minimal_part import is_minimal
from ambiguity.reports.words import cells_text
from ambiguity.shapes.catalogue import mine_limit
from ambiguity.shapes.containment import contained_shapes
from ambiguity.shapes.cores import core, solvable_with
from ambiguity.shapes.patterns import Setting
from ambiguity.shapes.shape import Shape

_MAX_NAMED = 20


@dataclass(frozen=True)
class PatternStudy:
    mines: frozenset[Cell]
    where: Setting
    core: frozenset[Cell]
    minimal: bool
    contains: list[Shape]
    solvable_with: list[Cell]


def study_pattern(mines: frozenset[Cell], where: Setting) -> PatternStudy:
    hidden = core(mines, where=where)
    contains = list(contained_shapes(mines, where))
    minimal = all(s.mine_count == len(mines) for s in contains) and is_minimal(mines, where)
    return PatternStudy(mines, where, hidden, minimal, contains, solvable_with(mines, where))


def study_json(study: PatternStudy) -> dict[str, Any]:
    return {
        "where": study.where,
        "ambiguous": bool(study.core),
        "minimal": study.minimal,
        "core": study.core,
        "contains": [shape.name for shape in study.contains],
        "solvable_with": study.solvable_with,
    }


def study_row(study: PatternStudy) -> str:
    if not study.core:
        return "not ambiguous"
    return "ambiguous and minimal" if study.minimal else "ambiguous and not minimal"


def study_lines(study: PatternStudy) -> list[str]:
    names = ", ".join(shape.label for shape in study.contains[:_MAX_NAMED]) or "none"
    if len(study.contains) > _MAX_NAMED:
        names += f" and {len(study.contains) - _MAX_NAMED} more"
    lines = [
        f"In the {study.where} setting this pattern is {study_row(study)}.",
        f"Core: {cells_text(study.core)}",
        f"Catalogue shapes among its mines: {names}",
    ]
    if len(study.mines) > mine_limit(study.where):
        lines.append(f"(The {study.where} catalogue ends at {mine_limit(study.where)} mines.)")
    if study.core:
        lines.append(f"One more mine makes it solvable at: {cells_text(study.solvable_with)}")
    return lines
