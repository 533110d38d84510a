"""Say why a candidate is not ambiguous, so that one blocking clause rules out many like it."""

from collections.abc import Mapping
from typing import NamedTuple

from ambiguity.board.cells import Cell, distance
from ambiguity.census.bitboard import Bitboard
from ambiguity.sums.listing import Bits, Fitting, choices

ClueWeights = dict[Cell, int]
"""A weight for each of some clues. A cell weighs as much as the clues that it touches."""


class ClueDeduction(NamedTuple):
    """The `clues` settle `target`. If there are `weights`, so does that one sum of them."""

    target: Cell
    clues: list[Cell]
    weights: ClueWeights | None


def deduction_in(board: Bitboard, mines: Bits, hidden: Bits) -> ClueDeduction | None:
    """Return a minimal set of clues that settles a cell, or None if the state is ambiguous."""
    clues = board.clues(mines, hidden)
    known = Fitting(mines).obeying(dict.fromkeys(clues.values())).settled()
    if not known:
        return None
    # Preferring the clues near one settled cell tends to give a small deduction.
    centre = board.cells(known)[0]
    spare = sorted(clues, key=lambda clue: distance(clue, centre))
    needed: dict[Cell, Bits] = {}
    fitting = Fitting(mines)
    while not fitting.settled():
        # The needed clues and the spare ones together settle a cell. So do those up to the
        # first spare one that makes a difference, which is therefore needed.
        trial, taken = fitting, 0
        while not trial.settled():
            trial = trial.obeying([clues[spare[taken]]])
            taken += 1
        *spare, last = spare[:taken]
        spare.reverse()  # Those beside the last one keep the lists of layouts short.
        needed[last] = clues[last]
        fitting = fitting.obeying([clues[last]])
    target = board.cells(fitting.settled())[0]
    return ClueDeduction(target, sorted(needed), _extreme_sum(needed, mines))


def _extreme_sum(clues: Mapping[Cell, Bits], mines: Bits) -> ClueWeights | None:
    """Find signs for `clues` under which `mines` weigh as much as any layout could.

    That is so if no mine weighs less than zero and no empty cell more. Every cell whose weight
    is not zero is then settled.
    """
    order = sorted(clues)
    # For each cell, the clues that touch it, with one bit for each clue.
    touching: dict[Bits, int] = {}
    for place, clue in enumerate(order):
        for cell in choices(clues[clue], 1):
            touching[cell] = touching.get(cell, 0) + 2**place

    def weight(cell: Bits, positive: int) -> int:
        return (touching[cell] & positive).bit_count() - (touching[cell] & ~positive).bit_count()

    signings = [0]  # Each is the set of clues with a plus sign.
    for place in range(len(order)):
        signings += [positive + 2**place for positive in signings]
        for cell in touching:
            if touching[cell].bit_length() == place + 1:  # Its last clue just got a sign.
                sign = 1 if cell & mines else -1
                signings = [positive for positive in signings if sign * weight(cell, positive) >= 0]
    for positive in signings:
        if any(weight(cell, positive) for cell in touching):
            return {clue: 1 if positive & 2**place else -1 for place, clue in enumerate(order)}
    return None
