"""Cut a walk down to the steps that one cell needs, and tell them as if there were no others."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ambiguity.board.cells import Cell, box_around, first_cell, mask_of
from ambiguity.board.state import BLANK, FLAG, HIDDEN, State
from ambiguity.inference.conflicts import keeping
from ambiguity.inference.engines import Engine, is_consistent
from ambiguity.reasons.fewest import MOST_CLUES, clues_settling
from ambiguity.reasons.position import Need, Position, denial
from ambiguity.reasons.steps import (
    Facts,
    Step,
    cell_weights,
    hardness,
    name_of,
    settled_by,
    step_of,
)
from ambiguity.reasons.walk import Walkthrough
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline

_COMPARED_CHAINS = 3
_NEARBY = 32  # No standard board reaches further from a cell.
_FEW_NEEDS = 12  # PySAT decides so many at once, and loads no kernel.

Chain = tuple[Cell, tuple[Step, ...]]
"""A cell, and the steps that settle it."""


class _Link(NamedTuple):
    step: Step
    gives: Facts  # What it settles, or would if no earlier step had.
    premises: set[Cell]  # The cells of earlier steps that it cannot do without.


class _History:
    """The steps of a walk so far, and what each rests on."""

    def __init__(self, state: State, deadline: Deadline) -> None:
        self._state, self._start, self._deadline = state, Position(state), deadline
        self._steps: list[Step] = []
        self._links: dict[int, _Link] = {}
        self._facts: Facts = {}
        self._source: dict[Cell, int] = {}  # The step that settled each cell.

    def add(self, step: Step) -> None:
        self._facts |= step.facts
        self._source |= dict.fromkeys(step.facts, len(self._steps))
        self._steps.append(step)

    def link(self, number: int) -> _Link:
        if number not in self._links:
            step = self._steps[number]
            needs = [self._start.need_of(need.clue) for need in step.needs]
            earlier = set().union(
                *(a.cells - b.cells for a, b in zip(needs, step.needs, strict=True))
            )
            if not step.weights or step.is_tangled:
                link = _Link(step, step.facts, self._needed(step, needs, earlier))
            else:
                link = self._link_of_sum(step, needs, earlier)
            self._links[number] = link
        return self._links[number]

    def _link_of_sum(self, step: Step, needs: list[Need], earlier: set[Cell]) -> _Link:
        """A sum rests only on the cells that lack the value which it would give them itself."""
        summed, gives, premises = cell_weights(needs, step.weights), dict(step.facts), set()
        least = min(abs(summed[cell]) for cell in gives)
        for cell in earlier:
            if summed[cell] and self._facts[cell] != (summed[cell] > 0):
                premises.add(cell)
            elif abs(summed[cell]) >= least:
                gives[cell] = self._facts[cell]
        return _Link(step, gives, premises)

    def _needed(self, step: Step, needs: list[Need], earlier: set[Cell]) -> set[Cell]:
        """Forget each earlier step in turn, and see whether the conclusion still follows."""
        ((cell, mined),) = step.facts.items()
        engine = Engine.SAT if len(needs) <= _FEW_NEEDS else Engine.AUTO
        for source in sorted({self._source[cell] for cell in earlier}, reverse=True):
            fewer = {cell for cell in earlier if self._source[cell] != source}
            mines = {cell for cell in fewer if self._facts[cell]}
            left = [Need(n.clue, n.cells - fewer, n.mines - len(n.cells & mines)) for n in needs]
            if not is_consistent(denial(left, cell, mined), self._deadline, engine):
                earlier = fewer
        return earlier

    def links_to(self, cell: Cell) -> list[_Link]:
        """Work back from a settled cell, and return the steps that it needs, in order."""
        needed, links = {cell}, []
        while needed:
            links.append(link := self.link(max(map(self._source.__getitem__, needed))))
            needed = needed.difference(link.gives) | link.premises
        return links[::-1]

    def told(self, links: Iterable[_Link]) -> Iterator[Step]:
        """Take these steps alone from the start, so that each speaks only of what is known then."""
        position = Position(self._state)
        source: dict[Cell, int] = {}
        for number, (step, gives, premises) in enumerate(links, start=1):
            self._deadline.check()
            needs = [position.need_of(need.clue) for need in step.needs]
            facts = {cell: mined for cell, mined in gives.items() if cell not in source}
            weights = step.weights if _holds(needs, step.weights, facts) else ()
            name = name_of(needs, weights, position)
            yield step_of(needs, weights, facts, name, {source[cell] for cell in premises})
            for cell, mined in facts.items():
                position.put(cell, FLAG if mined else BLANK)
                source[cell] = number


def _holds(needs: list[Need], weights: tuple[int, ...], facts: Facts) -> bool:
    """Say whether a sum still settles its cells. It may rest on more than a supposition does."""
    return len(weights) <= 2 or facts.keys() <= settled_by(needs, weights).keys()


def _easiest(
    history: _History, walk: Walkthrough, steps: Iterator[Step], wanted: Mask
) -> Chain | None:
    """Return the shortest of the first few chains that reach a wanted cell, if any does."""
    chains: dict[Cell, list[_Link]] = {}
    hardest, most = 1, min(_COMPARED_CHAINS, np.count_nonzero(wanted))
    while step := next(steps, None):
        history.add(step)
        hardest = max(hardest, len(step.needs))
        if reached := [cell for cell in step.facts if wanted.item(cell)]:
            chains[reached[0]] = links = history.links_to(reached[0])
            if len(links) == 1 or len(chains) == most or hardest > 2 or step.uses_total:
                break
            steps = walk.easy_steps(hardest)  # A harder step cannot make an easier chain.
    if not chains:
        return None
    cell = min(chains, key=lambda cell: sum(len(link.step.needs) for link in chains[cell]))
    return cell, tuple(history.told(chains[cell]))


def _hides_an_easier_step(state: State, steps: Iterable[Step]) -> bool:
    """Say whether one clue could settle a cell for which a step takes two."""
    position = Position(state)
    for step in steps:
        clues = {clue for cell in step.facts for clue in position.clues_beside(cell)}
        if len(step.needs) > 1 and any(position.settles_alone(c) is not None for c in clues):
            return True
        for cell, mined in step.facts.items():
            position.put(cell, FLAG if mined else BLANK)
    return False


def _shortened(state: State, found: Chain, walk: Walkthrough, deadline: Deadline) -> Chain:
    """A walk takes the first step that it meets, so try again with only the fewest clues."""
    cell, steps = found
    uses_total, hardest = max(map(hardness, steps))
    cited = sum(len(step.needs) for step in steps)
    if uses_total or hardest > 2 or cited <= 2:
        return found
    clues = clues_settling(cell, min(cited - 1, MOST_CLUES), Position(state), walk.layout)
    if clues is None:
        return found
    wanted = mask_of([cell], state.cells.shape)
    walk = Walkthrough(keeping(state, clues), state.cells == HIDDEN, wanted, deadline)
    other = _easiest(_History(state, deadline), walk, walk.easy_steps(hardest), wanted)
    if other is None or _hides_an_easier_step(state, other[1]):
        return found
    return other if sum(len(step.needs) for step in other[1]) < cited else found


def easiest_chain(state: State, settled: Mask, wanted: Mask, deadline: Deadline) -> Chain:
    """Return one of the `wanted` cells, which are among the `settled`, and the steps to it."""
    near, size, found = settled, state.cells.shape, None
    if max(size) > _NEARBY and np.count_nonzero(wanted) == 1:
        # One cell's reason should not cost a walk over all of a huge board.
        near, box = np.zeros_like(settled), box_around([first_cell(wanted)], _NEARBY, size)
        near[box] = settled[box]
        walk = Walkthrough(state, near, wanted, deadline)
        found = _easiest(_History(state, deadline), walk, walk.easy_steps(), wanted)
    if found is None:
        walk = Walkthrough(state, settled, wanted, deadline)
        found = _easiest(_History(state, deadline), walk, walk.steps(near, wanted), wanted)
    assert found is not None, "a walk reaches every settled cell"
    return _shortened(state, found, walk, deadline)


def every_step(state: State, settled: Mask, deadline: Deadline) -> tuple[Step, ...]:
    """Return steps that settle each of the `settled` cells once."""
    history, links = _History(state, deadline), []
    for number, step in enumerate(
        Walkthrough(state, settled, settled, deadline).steps(settled, settled)
    ):
        history.add(step)
        links.append(history.link(number))
    return tuple(history.told(links))
