"""Take the easiest step again and again: one clue before two, two before more, the total last."""

from collections import OrderedDict, deque
from collections.abc import Iterator, Sequence, Set
from itertools import chain, islice, product

import numpy as np

from ambiguity.board.cells import Cell, CellSet, box_around, cells_of, dilate, distance
from ambiguity.board.findings import UNDETERMINED
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State, beside_clues
from ambiguity.inference.clue_sums import LARGEST_WEIGHT, refuting_weights
from ambiguity.inference.conflicts import keeping, minimal_part, speaking_clues
from ambiguity.inference.engines import find_layout, is_consistent, settle
from ambiguity.reasons.fewest import MOST_CLUES, clues_settling
from ambiguity.reasons.position import THE_TOTAL, Need, Position, denial
from ambiguity.reasons.steps import Step, settled_by, step_of
from ambiguity.sums.minimal_conflict import EASY_CONFLICTS, minimal_conflict
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import constraints_of
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline

_MAX_CANDIDATES = 40
_MAX_TOTAL_CANDIDATES = 4
_MAX_CLUES = 400
_MOST_CELLS = 8 * MOST_CLUES  # That the clues of a small step can touch.

_NO_CELLS: frozenset[Cell] = frozenset()


def denying(state: State, cell: Cell, mined: bool) -> State:
    """Return the state in which `cell` has the opposite value."""
    return state.with_cells(cell, BLANK if mined else FLAG)


def _minimal_clues(state: State, cell: Cell, mined: bool, deadline: Deadline) -> list[Cell]:
    """Return a minimal set of clues that settles a settled cell, with the total if there is one."""
    denied = denying(state, cell, mined)
    if state.total is not None:
        near_first = sorted(cells_of(speaking_clues(state)), key=lambda clue: distance(clue, cell))
        return minimal_part(denied, near_first, deadline)
    radius = 2
    while True:
        constraints = constraints_of(state.cells, box_around([cell], radius, state.cells.shape))
        constraints.sort(key=lambda constraint: distance(constraint.clue, cell))
        try:
            clues = minimal_conflict(
                constraints,
                given={cell: not mined},
                deadline=deadline,
                max_conflicts=EASY_CONFLICTS,
            )
        except TooHard:
            near = [constraint.clue for constraint in constraints]
            fits = is_consistent(keeping(denied, near), deadline)
            clues = None if fits else minimal_part(denied, near, deadline)
        if clues is not None:
            return clues
        radius += radius // 2


def _fewest_with_total(
    cells: Sequence[Cell], position: Position, layout: Mask, deadline: Deadline
) -> tuple[Cell, list[Cell]] | None:
    """Return the first of the cells that needs the fewest clues beside the total, if few do."""
    hidden, left = position.cells == HIDDEN, position.state.mines_left or 0
    # With so many mines and empty cells left, the other cells can make up any count.
    if min(left, int(hidden.sum()) - left) > _MOST_CELLS:
        return None
    # Far cells are interchangeable, so a few of each value stand for all.
    near = hidden & beside_clues(position.cells)
    pool = {*cells_of(near), *cells}
    for value in (layout, ~layout):
        pool.update(islice(CellSet(hidden & ~near & value), _MOST_CELLS + 2))
    total = Need(THE_TOTAL, frozenset(pool), left)
    for size, cell in product(range(MOST_CLUES + 1), cells):
        deadline.check()
        if (clues := clues_settling(cell, size, position, layout, [total])) is not None:
            return cell, clues
    return None


def few_clues(state: State, cell: Cell, enough: Set[Cell], deadline: Deadline) -> list[Cell]:
    """Return the fewest clues that settle a cell if a few do, or a minimal part of `enough`."""
    position, layout = Position(state), find_layout(state, deadline)
    assert layout is not None, "the state is consistent"
    if state.total is None:
        if clues := clues_settling(cell, MOST_CLUES, position, layout):
            return clues
    elif found := _fewest_with_total([cell], position, layout, deadline):
        return found[1]
    return _minimal_clues(keeping(state, enough), cell, layout.item(cell), deadline)


class HardSteps:
    """Finds them in a position where one clue and two settle nothing more. `layout` fits it."""

    def __init__(self, position: Position, layout: Mask, deadline: Deadline) -> None:
        self._position, self._layout, self._deadline = position, layout, deadline
        # For each cell, a number of clues that is known to be too few, and the position then.
        self._too_few = np.zeros(layout.shape, np.uint8)
        self._seen = position.cells.copy()

    def easiest(self, settled: Mask, wanted: Mask) -> Step:
        """Return the smallest step for any `settled` cell, or else a large one for one `wanted`.

        The total is used only if the clues alone settle no cell that is wanted.
        """
        if step := self._small(settled, wanted):
            return step
        state = self._position.state
        if state.total is not None:
            by_clues = settle(state.with_total(None), self._deadline).status != UNDETERMINED
            if not (wanted & by_clues).any():
                return self._small_with_total(settled) or self._large(state, wanted)
            wanted = wanted & by_clues
        return self._large(state.with_total(None), wanted)

    def _safe_first(self, cells: Mask) -> Iterator[Cell]:
        for part in (cells & ~self._layout, cells & self._layout):
            for cell in CellSet(part):
                self._deadline.check()
                yield cell

    def _small(self, settled: Mask, wanted: Mask) -> Step | None:
        cells = self._position.cells
        for changed in cells_of(cells != self._seen):
            self._too_few[box_around([changed], 2 * MOST_CLUES, cells.shape)] = 0
        self._seen[:] = cells
        for size in range(3, MOST_CLUES + 1):
            untried = settled & beside_clues(cells) & (self._too_few < size)
            for cell in chain(*map(self._safe_first, (untried & wanted, untried & ~wanted))):
                if clues := clues_settling(cell, size, self._position, self._layout):
                    return self._step(cell, clues)
                self._too_few[cell] = size
        return None

    def _small_with_total(self, settled: Mask) -> Step | None:
        near = beside_clues(self._position.cells)
        cells = [*islice(self._safe_first(settled & ~near), 1), *self._safe_first(settled & near)]
        found = _fewest_with_total(cells, self._position, self._layout, self._deadline)
        return None if found is None else self._step(found[0], [*found[1], THE_TOTAL])

    def _large(self, state: State, wanted: Mask) -> Step:
        """Long reasons take long to find, so take the shortest among those of a few cells."""
        found: dict[Cell, list[Cell]] = {}
        most = _MAX_CANDIDATES if state.total is None else _MAX_TOTAL_CANDIDATES
        for cell in islice(self._safe_first(wanted), most):
            found[cell] = _minimal_clues(state, cell, self._layout.item(cell), self._deadline)
            if len(found[cell]) <= MOST_CLUES + 1 or sum(map(len, found.values())) > _MAX_CLUES:
                break
        cell = min(found, key=lambda cell: len(found[cell]))
        return self._step(cell, found[cell] + [THE_TOTAL] * (state.total is not None))

    def _step(self, cell: Cell, clues: Sequence[Cell]) -> Step:
        needs, mined = [*map(self._position.need_of, clues)], self._layout.item(cell)
        found = refuting_weights(denial(needs, cell, mined), self._deadline)
        if found is None or np.abs(found.of_clues).max() > LARGEST_WEIGHT:
            return step_of(needs, (), {cell: mined})
        weights = [found.of_total if c == THE_TOTAL else int(found.of_clues[c]) for c in clues]
        step = step_of(needs, weights, settled_by(needs, weights))
        return step_of(needs, weights, {cell: mined}) if step.is_tangled else step


class Walkthrough:
    """Finds steps in a consistent state, starting from the clues that touch the cells `near`.

    Those beside a `wanted` cell go first. Any `layout` that fits will do, as no step rests on it.
    """

    def __init__(
        self, state: State, near: Mask, wanted: Mask, deadline: Deadline, layout: Mask | None = None
    ) -> None:
        self.position, self._deadline, self._layout = Position(state), deadline, layout
        self._hard: HardSteps | None = None
        is_clue = state.cells < BLANK
        first = cells_of(is_clue & dilate(wanted)) + cells_of(is_clue & dilate(near))
        # The clues that have changed since they were last tried in pairs, and those that may
        # settle cells alone.
        self._in_pairs = OrderedDict.fromkeys(first)
        self._alone = deque(c for c in self._in_pairs if self.position.settles_alone(c) is not None)

    @property
    def layout(self) -> Mask:
        if self._layout is None:
            self._layout = find_layout(self.position.state, self._deadline)
        assert self._layout is not None, "the state is consistent"
        return self._layout

    def put(self, cell: Cell, code: int) -> None:
        for clue in self.position.put(cell, code):
            self._in_pairs[clue] = None
            mined = self.position.settles_alone(clue)
            if mined is False and code == FLAG:
                self._alone.appendleft(clue)  # A new mine clears cells, which a player sees first.
            elif mined is not None:
                self._alone.append(clue)

    def by_one_clue(self) -> Step | None:
        self._deadline.check()
        while self._alone:
            if (mined := self.position.settles_alone(clue := self._alone.popleft())) is not None:
                need = self.position.need_of(clue)
                if mined:
                    return Step((need,), (1,), _NO_CELLS, need.cells)
                return Step((need,), (-1,), need.cells, _NO_CELLS)
        return None

    def by_two_clues(self) -> Step | None:
        """Find a clue that needs all its own cells to exceed another.

        Where one clue settles nothing, two can settle a cell in no other way.
        """
        while self._in_pairs:
            self._deadline.check()
            one = self.position.need_of(next(iter(self._in_pairs)))
            for other in self.position.overlapping(one):
                for greater, lesser in ((one, other), (other, one)):
                    own = greater.cells - lesser.cells
                    if greater.mines - lesser.mines == len(own) and greater.cells != lesser.cells:
                        return Step((greater, lesser), (1, -1), lesser.cells - greater.cells, own)
            self._in_pairs.popitem(last=False)
        return None

    def by_more_clues(self, settled: Mask, wanted: Mask) -> Step:
        self._hard = self._hard or HardSteps(self.position, self.layout, self._deadline)
        hidden = self.position.cells == HIDDEN
        return self._hard.easiest(settled & hidden, wanted & hidden)

    def take(self, step: Step) -> None:
        for cell, mined in step.facts.items():
            self.put(cell, FLAG if mined else BLANK)

    def easy_steps(self, most_clues: int = 2) -> Iterator[Step]:
        """Take and yield steps of one clue, or of one and two, as long as there are any."""
        while step := self.by_one_clue() or (most_clues > 1 and self.by_two_clues()):
            self.take(step)
            yield step

    def steps(self, settled: Mask, wanted: Mask) -> Iterator[Step]:
        """Take and yield steps until every `wanted` cell is settled."""
        yield from self.easy_steps()
        while (wanted & (self.position.cells == HIDDEN)).any():
            self.take(step := self.by_more_clues(settled, wanted))
            yield step
            yield from self.easy_steps()
