"""Necessary conditions on an ambiguous state and its layout, as clauses.

docs/theory.md gives the reason for each condition. ambiguity/checker/ states them a second time,
and knows the variables by the names that they get here.
"""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise, product
from typing import Any, NamedTuple

from ambiguity.board.cells import Cell, neighbours
from ambiguity.board.symmetries import Symmetry
from ambiguity.census.bitboard import hidable_lines
from ambiguity.census.deductions import ClueWeights
from ambiguity.shapes.patterns import SYMMETRIES, Setting, envelope_of
from ambiguity.sums.encodings import Clause, Formula
from ambiguity.support.arrays import Size

ROWS, COLUMNS = 0, 1

Name = tuple[str | int, ...]
Reason = dict[str, Any]
"""Why the search added some clauses, as a certificate has it."""


class Proposal(NamedTuple):
    """A layout, and the cells that are hidden. Its other mines are flags."""

    mines: frozenset[Cell]
    hidden: frozenset[Cell]


class PatternFormula(Formula):
    """Says that no single clue, and no two adjacent clues, settle a hidden cell of a box.

    The box holds the envelope. A cell that is neither mined nor hidden is a clue.
    """

    def __init__(self, where: Setting, size: Size) -> None:
        super().__init__()
        self.where, self.size = where, size
        self.names: list[Name] = []
        self.reasons: list[Reason] = []
        # For each axis, the variables that say of each line that it has a hidden cell.
        self.used: dict[int, dict[int, int]] = {}
        cells = list(product(range(size[ROWS]), range(size[COLUMNS])))
        self._lines = hidable_lines(where, size)
        inner = list(product(self._lines[ROWS], self._lines[COLUMNS]))
        self.mine = {cell: self.named("mine", *cell) for cell in cells}
        self.hidden = {cell: self.named("hidden", *cell) for cell in inner}
        self.decisive_variables = self.variables
        self._hidden_mine = {cell: self.named("hidden-mine", *cell) for cell in inner}
        self._hidden_empty = {cell: self.named("hidden-empty", *cell) for cell in inner}
        self._around = {c: [near for near in neighbours(c) if near in self.hidden] for c in cells}
        self._not_clue = {cell: [self.mine[cell]] for cell in cells}
        for cell in inner:
            self._not_clue[cell].append(self.hidden[cell])
            self._define_contents(cell)
        self._hide_something()
        for row, column in cells:
            self._keep_in_envelope((row, column))
            self._no_clue_settles_alone((row, column))
            for other in ((row + 1, column), (row, column + 1)):
                if other in self.mine:
                    self._no_sum_settles({(row, column): 1, other: -1})

    def named(self, *name: str | int) -> int:
        self.names.append(name)
        return self.fresh()

    def _define_contents(self, cell: Cell) -> None:
        mine, hidden = self.mine[cell], self.hidden[cell]
        mined, empty = self._hidden_mine[cell], self._hidden_empty[cell]
        self.clauses += [[-mined, hidden], [-mined, mine], [mined, -hidden, -mine]]
        self.clauses += [[-empty, hidden], [-empty, -mine], [empty, -hidden, mine]]
        self.clauses.append([-hidden, mined, empty])

    def _hide_something(self) -> None:
        # A variable spares us the empty clause, which several solvers and readers mishandle.
        something = self.named("something")
        self.clauses += [[something], [-something, *self.hidden.values()]]

    def _keep_in_envelope(self, cell: Cell) -> None:
        near = [self.hidden[c] for c in (cell, *self._around[cell]) if c in self.hidden]
        self.clauses.append([-self.mine[cell], *near])

    def _no_clue_settles_alone(self, clue: Cell) -> None:
        around, not_clue = self._around[clue], self._not_clue[clue]
        hidden = [self.hidden[cell] for cell in around]
        speaks = self.named("speaks", *clue)  # It is a clue, and touches a hidden cell.
        self.clauses += [[*not_clue, -x, speaks] for x in hidden]
        self.clauses += [[-speaks, -x] for x in not_clue]
        self.clauses.append([-speaks, *[self._hidden_mine[cell] for cell in around]])
        self.clauses.append([-speaks, *[self._hidden_empty[cell] for cell in around]])
        # It touches two hidden cells. The clauses above imply that, but these propagate sooner.
        self.clauses += [[-speaks, *hidden[:i], *hidden[i + 1 :]] for i in range(len(hidden))]

    def _no_sum_settles(self, weights: ClueWeights) -> None:
        """If these cells are clues, their weighted sum is at neither extreme, or has no terms."""
        cell_weights: dict[Cell, int] = {}
        name: list[int] = []
        not_clues: Clause = []
        for clue, weight in weights.items():
            name += (*clue, weight)
            not_clues += self._not_clue[clue]
            for cell in self._around[clue]:
                if cell not in weights:
                    cell_weights[cell] = cell_weights.get(cell, 0) + weight
        plus = [cell for cell, weight in cell_weights.items() if weight > 0]
        minus = [cell for cell, weight in cell_weights.items() if weight < 0]
        says = self.named("sum", *name)  # They are clues, and their sum has a hidden cell.
        self.clauses += [[*not_clues, -self.hidden[cell], says] for cell in plus + minus]
        for first, second in ((plus, minus), (minus, plus)):
            empty = [self._hidden_empty[cell] for cell in first]
            self.clauses.append([-says, *empty, *[self._hidden_mine[cell] for cell in second]])

    def span(self, axis: int, *, to_the_end: bool) -> None:
        """Make the hidden cells start in the first line that they may use, with no gap of two."""
        self.used[axis] = {line: self.named("used", axis, line) for line in self._lines[axis]}
        in_line: dict[int, Clause] = {line: [] for line in self._lines[axis]}
        for cell, hidden in self.hidden.items():
            in_line[cell[axis]].append(hidden)
            self.clauses.append([-hidden, self.used[axis][cell[axis]]])
        self.clauses += [[-x, *in_line[line]] for line, x in self.used[axis].items()]
        used = list(self.used[axis].values())
        self.clauses.append([used[0]])
        if to_the_end:
            self.clauses.append([used[-1]])
        for number, (one, other) in enumerate(pairwise(used)):
            self.clauses += [[one, other, -later] for later in used[number + 2 :]]

    def break_symmetry(self, columns: int) -> None:
        """Add lex-leader symmetry breaking on the hidden cells of the first `columns` columns.

        Of the orientations in which the hidden cells span the columns, it keeps the one that hides
        cells earliest, reading down one column after another.
        """
        height, width = self.size
        symmetries = SYMMETRIES[self.where]
        if Symmetry.MIRROR_LEFT_RIGHT in symmetries:
            self._no_later_than_image(Symmetry.MIRROR_LEFT_RIGHT, height, columns, unless=[])
        # Where the other symmetries put a cell depends on the envelope's height.
        others = [s for s in symmetries if s not in (Symmetry.IDENTITY, Symmetry.MIRROR_LEFT_RIGHT)]
        used = self.used[ROWS]
        for last, symmetry in product(used, others):
            if last + 2 == width or not symmetry.swaps:
                below = [used[row] for row in (last + 1, last + 2) if row in used]
                self._no_later_than_image(symmetry, last + 2, columns, [-used[last], *below])

    def _no_later_than_image(
        self, symmetry: Symmetry, height: int, columns: int, unless: Clause
    ) -> None:
        """The first cell that differs from its image, in an envelope of that height, is hidden."""
        size = height, self.size[COLUMNS]
        rows, all_columns = hidable_lines(self.where, size)
        cells = [(row, column) for column in all_columns[:columns] for row in rows]
        for cell, image in zip(cells, symmetry.on_grid(cells, size), strict=True):
            if cell != image:
                own, other = self.hidden[cell], self.hidden[image]
                tied = self.named("tied", symmetry.name.lower(), height, *cell)
                self.clauses.append([*unless, own, -other])
                self.clauses += [[*unless, own, tied], [*unless, -other, tied]]
                unless = [-tied]

    def read(self, model: Sequence[int]) -> Proposal:
        return Proposal(
            frozenset([cell for cell, x in self.mine.items() if model[x - 1] > 0]),
            frozenset([cell for cell, x in self.hidden.items() if model[x - 1] > 0]),
        )

    # The search adds clauses only through the methods below, each of which records its reason.

    def forbid_extreme_sum(self, weights: ClueWeights) -> None:
        clues = [(*clue, weight) for clue, weight in weights.items()]
        self.reasons.append({"reason": "sum", "clues": clues})
        self._no_sum_settles(weights)

    def forbid_deduction(self, target: Cell, clues: Sequence[Cell], candidate: Proposal) -> None:
        """Forbid every model in which `clues` settle `target` as they do in `candidate`.

        They still do if other hidden cells are opened or flagged.
        """
        near = sorted(envelope_of(clues, self.where).intersection(self.hidden).difference(clues))
        mined = [cell for cell in near if cell in candidate.hidden and cell in candidate.mines]
        empty = [cell for cell in near if cell in candidate.hidden and cell not in candidate.mines]
        self.reasons.append(
            {"reason": "settled", "cell": target, "clues": clues, "mined": mined, "empty": empty}
        )
        clause = [-self.hidden[target]]
        clause += [x for clue in clues for x in self._not_clue[clue]]
        clause += [self._hidden_empty[cell] for cell in mined]
        clause += [self._hidden_mine[cell] for cell in empty]
        clause += [self.hidden[cell] for cell in near if cell not in candidate.hidden]
        self.clauses.append(clause)

    def forbid_mines(self, mines: Iterable[Cell]) -> None:
        """Forbid every layout that contains `mines`, which form a listed shape."""
        cells = sorted(mines)
        self.reasons.append({"reason": "shape", "mines": cells})
        self.clauses.append([-self.mine[cell] for cell in cells])

    def forbid_exactly(self, mines: Set[Cell], hidden: Set[Cell], reason: str) -> None:
        """Forbid one layout of a state, alone or with hidden cells that nothing links to it."""
        self.reasons.append({"reason": reason, "mines": sorted(mines), "hidden": sorted(hidden)})
        envelope = {near for cell in hidden for near in neighbours(cell) if near in self.mine}
        within_reach = {near for cell in envelope for near in self._around[cell]}
        clause = [-self.mine[cell] for cell in sorted(mines)]
        clause += [self.mine[cell] for cell in sorted((envelope | hidden) - mines)]
        clause += [-self.hidden[cell] for cell in sorted(hidden)]
        clause += [self.hidden[cell] for cell in sorted(within_reach - hidden)]
        self.clauses.append(clause)
