"""The filters that go into a search's formula, so that a thin class is searched alone.

Bounds only have to admit every shape that the filters do: what is found is filtered afterwards.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import product
from typing import Any, Self

from ambiguity.board.cells import Cell
from ambiguity.board.symmetries import Symmetry
from ambiguity.census.bitboard import hidable_lines
from ambiguity.census.encoding import COLUMNS, ROWS, PatternFormula
from ambiguity.shapes.patterns import SYMMETRIES
from ambiguity.shapes.selection import Condition
from ambiguity.support.arrays import Size

# For each group, a list of generators for each way in which it can lie.
_GENERATORS = {
    "C2": [[Symmetry.HALF_TURN]],
    "C4": [[Symmetry.TURN_CLOCKWISE]],
    "D1": [[Symmetry.MIRROR_LEFT_RIGHT], [Symmetry.MIRROR_TOP_BOTTOM]],
    "D1-diagonal": [[Symmetry.TRANSPOSE], [Symmetry.ANTITRANSPOSE]],
    "D2": [[Symmetry.MIRROR_LEFT_RIGHT, Symmetry.MIRROR_TOP_BOTTOM]],
    "D2-diagonal": [[Symmetry.TRANSPOSE, Symmetry.ANTITRANSPOSE]],
    "D4": [[Symmetry.MIRROR_LEFT_RIGHT, Symmetry.TRANSPOSE]],
}


@dataclass(frozen=True)
class Bounds:
    """The most that an envelope's sides, flags and hidden cells may be, and the groups of which
    one must fix it. None is no bound.
    """

    shorter_side: int | None = None
    longer_side: int | None = None
    flags: int | None = None
    hidden: int | None = None
    groups: tuple[str, ...] | None = None

    @classmethod
    def of(cls, conditions: Sequence[Condition]) -> Self:
        choices = {condition.attribute: condition.choices for condition in conditions}

        def most(attribute: str) -> int | None:
            ends = [span.most for span in choices.get(attribute, ())]
            return None if None in ends else max(ends, default=None)

        # A shape may be drawn either way round, so its width may be either side.
        sides = [side for side in (most("width"), most("height")) if side is not None]
        shorter = min((side for side in (most("narrow"), *sides) if side is not None), default=None)
        groups = tuple(sorted(set(choices.get("symmetry", ["C1"]))))
        return cls(
            shorter_side=shorter,
            longer_side=max(sides) if len(sides) == 2 else None,
            flags=most("flag_count"),
            hidden=most("hidden_count"),
            groups=None if "C1" in groups else groups,
        )

    @property
    def admit_subsets(self) -> bool:
        """Whether each ambiguous subset of a pattern within the bounds is within them too."""
        return (self.flags, self.hidden, self.groups) == (None, None, None)

    @property
    def have_half_turn(self) -> bool:
        """Whether a half turn fixes all within the bounds. Then some layout has no more mines in
        the first half of the envelope than in the second.
        """
        return self.groups is not None and not {"D1", "D1-diagonal"} & set(self.groups)

    @property
    def settings(self) -> dict[str, Any]:
        """The bounds as a resume file records them."""
        given = {name: value for name, value in asdict(self).items() if value is not None}
        return given if self.groups is None else given | {"groups": ",".join(self.groups)}


NO_BOUNDS = Bounds()


def _forbid_idle_flags(formula: PatternFormula) -> None:
    """With hidden cells in the middle of three rows, the open cells of a column all show the same.
    So a flag in a column with a clue withholds nothing, and the pattern is not minimal.
    """
    for column in range(formula.size[COLUMNS]):
        top, middle, bottom = (formula.mine[row, column] for row in range(3))
        is_hidden = [formula.hidden[1, column]] if (1, column) in formula.hidden else []
        formula.clauses += [[top, -bottom], [-top, bottom], [top, -middle, *is_hidden]]


def _flags_of(formula: PatternFormula) -> dict[Cell, int]:
    """Return a variable for each cell, which says that it is mined and not hidden."""
    flags = dict(formula.mine)
    for cell, hidden in formula.hidden.items():
        mine, flag = formula.mine[cell], formula.fresh()
        formula.clauses += [[-flag, mine], [-flag, -hidden], [flag, -mine, hidden]]
        flags[cell] = flag
    return flags


def _symmetric(
    formula: PatternFormula, size: Size, generators: Sequence[Symmetry], kept: dict[Cell, int]
) -> int:
    """Return a variable that implies that the envelope has this size, and that the generators map
    its hidden cells to themselves, and likewise its `kept` ones.
    """
    case = formula.fresh()
    for axis, used in formula.used.items():
        last = size[axis] - 2
        formula.clauses.append([-case, used[last]])
        formula.clauses += [[-case, -x] for line, x in used.items() if line > last]
    box = list(product(range(size[ROWS]), range(size[COLUMNS])))
    rows, columns = hidable_lines(formula.where, size)
    inner = list(product(rows, columns))
    for symmetry in generators:
        for cells, variable in ((inner, formula.hidden), (box, kept)):
            # Round each cycle of the symmetry, these implications make all the cells alike.
            images = zip(cells, symmetry.on_grid(cells, size), strict=True)
            formula.clauses += [[-case, -variable[a], variable[b]] for a, b in images if a != b]
    return case


def add_bounds(formula: PatternFormula, bounds: Bounds, axis: int, *, of_state: bool) -> None:
    """Add the bounds that the size of the box does not impose. The envelope spans `axis`."""
    if bounds.shorter_side == 3 and formula.where == "plane" and not of_state:
        _forbid_idle_flags(formula)
    if bounds.admit_subsets:
        return
    flags = _flags_of(formula)
    for most, counted in ((bounds.flags, flags), (bounds.hidden, formula.hidden)):
        if most is not None:
            cells = sorted(counted, key=lambda cell: cell[axis])
            formula.at_most([counted[cell] for cell in cells], most, "seqcounter")
    if bounds.groups is None:
        return
    # A state's symmetry keeps its flags, but need not keep any one of its layouts.
    kept = flags if of_state else formula.mine
    # A symmetry maps a cell according to the envelope's size, so each size is a case of its own.
    sides = [[last + 2 for last in formula.used[each]] for each in (ROWS, COLUMNS)]
    sides[axis] = [formula.size[axis]]
    cases = [
        _symmetric(formula, (height, width), generators, kept)
        for group in bounds.groups
        for generators in _GENERATORS[group]
        for height, width in product(*sides)
        if set(generators) <= set(SYMMETRIES[formula.where])
        and (height == width or not any(symmetry.swaps for symmetry in generators))
    ]
    formula.between(cases, 1, len(cases))
