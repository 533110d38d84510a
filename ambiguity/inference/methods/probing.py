"""The method that flips hard cells in warm linear programs, one window of the board at a time.

A window keeps only some clues, so a sum of those that rules a flip out settles the cell. A flip
that is found is only a hint, which the repair search must turn into a layout that meets the total.
"""

import math
from functools import cached_property

import numpy as np

from ambiguity.board.findings import UNLESS_TOTAL, UNRESOLVED
from ambiguity.board.state import BLANK, FLAG, HIDDEN, with_cells
from ambiguity.inference.methods.repair import layout_from
from ambiguity.inference.methods.scheduler import WAIT, Method
from ambiguity.inference.methods.shared import SharedState
from ambiguity.sums.linear_programs import LinearProgram
from ambiguity.sums.system import TOTAL, Sums
from ambiguity.sums.weighted import FINE_SCALE, rounded_sums
from ambiguity.support.arrays import Mask
from ambiguity.support.chance import Chance

_FIRST_TILE, _FIRST_MARGIN = 12, 6
_COST_OF_A_CHANGE = 1e-4  # It keeps flips small.
_SLACK = 0.25  # For those costs, and for rounding errors.
_WINDOW_WORK, _WINDOW_WORK_FOR_AN_ITEM = 1500, 0.02  # An item is a cell, or a term of the system.


def _part_of(system: Sums, chosen: Mask) -> tuple[Sums, Mask]:
    """Return what the `chosen` rows of clues and the total say of those rows' variables.

    Also return the rim: the variables that other clues have too.
    """
    clues = system.only(chosen)
    uses = np.bincount(clues.columns, minlength=system.variables)
    inside = uses > 0
    kept = inside[system.variable]
    part = clues.with_matrix(
        clues.matrix[:, inside],
        cells=system.cells[kept],
        variable=(inside.cumsum() - 1)[system.variable[kept]],
        negated=system.negated[kept],
    )
    if system.has_total:
        weights = system.total_weights
        least = system.least[-1] - weights[~inside].clip(min=0).sum()
        most = system.most[-1] - weights[~inside].clip(max=0).sum()
        part = part.with_total(weights[inside], least, most)
    clue_terms = system.starts[len(system.clues) - system.has_total]
    all_uses = np.bincount(system.columns[:clue_terms], minlength=system.variables)
    return part, (uses < all_uses)[inside]


class _Window:
    """Two linear programs for some clues. Under a tight total, both minimise it.

    The closed one holds the rim as it is in a layout of all the clues, so its flips fit the whole
    board. The open one leaves the rim free, so what it rules out is impossible on the whole board.
    """

    def __init__(
        self, shared: SharedState, system: Sums, clues: Mask, top_ups: dict[int, Mask]
    ) -> None:
        part, self._rim = _part_of(system, clues)
        self._shared, self._rest, self._part = shared, shared.rest(), part
        self._clues, self._top_ups = part.without_total(), top_ups
        _, self._first = part.assignment(shared.near, shared.first_layout())
        self._base, self._costs, self._most = (
            shared.first_layout(),
            np.zeros(part.variables),
            math.inf,
        )
        if shared.roomiest is not None and part.has_total:
            self._base, self._costs = shared.roomiest, part.total_weights.astype(float)
            self._most = part.most[-1] + _SLACK
        _, values = part.assignment(shared.near, self._base)
        # Unequal costs break the ties between flips, which would be met by fractions.
        changes = _COST_OF_A_CHANGE * (1 + Chance(0).words(part.variables) / 2.0**64)
        changes = np.where(values, -changes, changes)
        self._most_closed = self._most + float(changes @ values)
        self._closed = LinearProgram(self._clues, self._costs + changes, shared.deadline)
        for variable in np.flatnonzero(self._rim).tolist():
            self._closed.fix(variable, values[variable])

    @cached_property
    def _open(self) -> LinearProgram:
        return LinearProgram(self._clues, self._costs, self._shared.deadline)

    def _rule_out(self, variable: int, program: LinearProgram) -> Method:
        part = self._part
        program.fix(variable, not self._first[variable])
        best = yield from program.solve()
        if best.point is None or best.cost > self._most:
            # The total takes part only if the clues alone allow the flip.
            proposed = np.append(program.multipliers(), [best.point is not None] * part.has_total)
            [found] = rounded_sums(part, proposed, (FINE_SCALE,))
            self._shared.settle_variables(part, found.settled, found.cheap_values)
        program.free(variable)

    def _complete(self, place: int, values: Mask) -> Method:
        """Have the repair search check a flip, and walk back to the total."""
        shared, part = self._shared, self._part
        hint = self._base.copy()
        hint.flat[part.cells] = part.mined(values)
        cell, is_mine = divmod(place, part.width), hint.flat[place]
        flipped = with_cells(self._rest, cell, FLAG if is_mine else BLANK)
        # The walk can be long, so try the change that took the last flip of as many mines there.
        mines = int(np.count_nonzero(hint))
        top_up = self._top_ups.get(mines)
        start = hint if top_up is None or top_up[hint != self._base].any() else hint ^ top_up
        if (layout := (yield from layout_from(start, flipped, shared))) is not None:
            layout[cell] = is_mine
            self._top_ups[mines] = (layout != hint) & (flipped.cells == HIDDEN) & shared.near
            shared.witness(layout)

    def _probe(self, place: int, variable: int) -> Method:
        program = self._closed
        program.fix(variable, not self._first[variable])
        best = yield from program.solve()
        values = yield from program.dive(best, self._most_closed)
        program.free(variable)
        if values is not None:
            yield from self._complete(place, values)
        elif best.point is None and not self._rim.any():
            yield from self._rule_out(variable, program)
        elif best.point is None or best.cost > self._most_closed:
            yield from self._rule_out(variable, self._open)

    def probe(self, chosen: Mask) -> Method:
        """Try once to flip each of the `chosen` cells that is still undecided."""
        part, status = self._part, self._shared.findings.status
        among = chosen.ravel()[part.cells] & ~self._rim[part.variable]
        places = dict(zip(part.variable[among].tolist(), part.cells[among].tolist(), strict=True))
        for variable, place in places.items():
            if status.flat[place] in (UNRESOLVED, UNLESS_TOTAL):
                yield from self._probe(place, variable)


def _probe_tiles(shared: SharedState, roomiest: Mask | None, tile: int, margin: int) -> Method:
    """Give each square tile with an undecided cell a window, which reaches `margin` further."""
    system = shared.system()
    rows, columns = np.divmod(system.clues, system.width)
    tiles = np.unique(np.argwhere(shared.findings.undecided_cells()) // tile, axis=0)
    top_ups: dict[int, Mask] = {}
    for top, left in tiles * tile:
        yield _WINDOW_WORK + _WINDOW_WORK_FOR_AN_ITEM * (len(system.columns) + shared.near.size)
        if shared.roomiest is not roomiest:
            return
        box, chosen = np.s_[top : top + tile, left : left + tile], np.zeros_like(shared.near)
        chosen[box] = (shared.findings.undecided_cells() & shared.near)[box]
        clues = (top - margin <= rows) & (rows < top + tile + margin) & (system.clues != TOTAL)
        clues &= (left - margin <= columns) & (columns < left + tile + margin)
        if chosen.any() and clues.any():
            yield from _Window(shared, system, clues, top_ups).probe(chosen)


def by_probing(shared: SharedState) -> Method:
    """Widen the windows until one holds the board. Start again if the total turns out tight."""
    while not shared.searched:
        yield WAIT
    side = max(shared.near.shape)
    while True:
        roomiest, tile, margin = shared.roomiest, _FIRST_TILE, _FIRST_MARGIN
        while tile + 2 * margin < side:
            yield from _probe_tiles(shared, roomiest, tile, margin)
            tile, margin = 3 * tile, 3 * margin
        yield from _probe_tiles(shared, roomiest, side, 0)
        while shared.roomiest is roomiest:
            yield WAIT
