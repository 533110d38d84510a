"""Take the easiest step again and again: one clue before two, two before more, the total last."""

from collections import OrderedDict, deque
from collections.abc import Iterator

from ambiguity.board.cells import Cell, cells_of, dilate
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State
from ambiguity.inference.engines import find_layout
from ambiguity.reasons.hard_steps import HardSteps
from ambiguity.reasons.position import Position
from ambiguity.reasons.steps import Step
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline

_NO_CELLS: frozenset[Cell] = frozenset()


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
