"""Count layouts in plain Python and whole numbers. It shares no code with the compiled counter.

Cells that touch the same clues are decided together, one such group after another. All that the
later groups need to know is how many mines each begun clue still lacks, so partial layouts that
agree on that are counted as one.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from ambiguity.board.cells import Cell
from ambiguity.sums.solver import TooHard
from ambiguity.sums.system import Constraint

MAX_STEPS = 50_000

Lacking = tuple[tuple[int, int], ...]
"""Each clue that is begun and not finished, by its number, and the mines that it lacks."""


class _Group(NamedTuple):
    clues: tuple[int, ...]
    cells: list[Cell]


class _Step(NamedTuple):
    """One way to decide a group."""

    before: Lacking
    mines: int
    after: Lacking


class Chances(NamedTuple):
    near: dict[Cell, float]
    far: float
    layouts: int
    """Their number, or their weight if a density was given."""


def _groups_in_order(constraints: Sequence[Constraint]) -> list[_Group]:
    """Spread outwards from one clue to the next, which keeps few clues begun at a time."""
    clues_of: dict[Cell, list[int]] = defaultdict(list)
    for number, constraint in enumerate(constraints):
        for cell in constraint.cells:
            clues_of[cell].append(number)
    groups: dict[tuple[int, ...], list[Cell]] = defaultdict(list)
    for first in range(len(constraints)):
        waiting = deque([first])
        while waiting:
            for cell in constraints[waiting.popleft()].cells:
                if clues := clues_of.pop(cell, None):
                    groups[tuple(clues)].append(cell)
                    waiting.extend(clues)
    return [_Group(clues, cells) for clues, cells in groups.items()]


def _steps(constraints: Sequence[Constraint], groups: list[_Group]) -> Iterator[list[_Step]]:
    """Yield the steps of each group that leave every clue within reach."""
    undecided = [len(constraint.cells) for constraint in constraints]
    reached: set[Lacking] = {()}
    budget = MAX_STEPS
    for clues, cells in groups:
        for clue in clues:
            undecided[clue] -= len(cells)
        steps = []
        for before in reached:
            lacking = {clue: constraints[clue].mines for clue in clues} | dict(before)
            fewest = max(lacking[clue] - undecided[clue] for clue in clues)
            most = min(lacking[clue] for clue in clues)
            for mines in range(max(fewest, 0), min(most, len(cells)) + 1):
                after = lacking | {clue: lacking[clue] - mines for clue in clues}
                unfinished = sorted(item for item in after.items() if undecided[item[0]])
                steps.append(_Step(before, mines, tuple(unfinished)))
        if (budget := budget - len(steps)) < 0:
            raise TooHard
        reached = {step.after for step in steps}
        yield steps


def _weigh(
    groups: list[_Group], steps: list[list[_Step]], mined: int, empty: int
) -> tuple[int, list[int]]:
    """Sum the layouts' weights, each a product of `mined` and `empty` over the cells.

    Also return, for each group, that sum with each layout taken once for each mine in the group.
    """

    def weight(group: _Group, mines: int) -> int:
        size = len(group.cells)
        return int(comb(size, mines) * mined**mines * empty ** (size - mines))

    beginnings: list[dict[Lacking, int]] = [{(): 1}]
    for group, ways in zip(groups, steps, strict=True):
        beginnings.append(defaultdict(int))
        for before, mines, after in ways:
            beginnings[-1][after] += beginnings[-2][before] * weight(group, mines)
    endings: dict[Lacking, int] = defaultdict(int, {(): 1})
    of_groups = [0] * len(groups)
    for number in reversed(range(len(groups))):
        later, endings = endings, defaultdict(int)
        for before, mines, after in steps[number]:
            ending = weight(groups[number], mines) * later[after]
            endings[before] += ending
            of_groups[number] += mines * beginnings[number][before] * ending
    return endings[()], of_groups


def count_plainly(
    constraints: Sequence[Constraint], far: int, left: int | None, density: float = 0.5
) -> Chances:
    """Return the chances of a consistent state's cells, of which `far` touch no clue.

    They hold `left` mines or, if that is None, are mined with chance `density` each.
    Raises `TooHard` for a state that needs more than MAX_STEPS.
    """
    groups = _groups_in_order(constraints)
    steps = list(_steps(constraints, groups))
    if left is None:
        mined, whole = density.as_integer_ratio()
        layouts, of_groups = _weigh(groups, steps, mined, whole - mined)
        layouts, of_groups = layouts * whole**far, [mines * whole**far for mines in of_groups]
        far_chance = density
    else:
        # If a mine weighs `base`, digit n of a sum counts the layouts with n mines beside clues.
        near = sum(len(group.cells) for group in groups)
        digit_bits = near + 4  # A group has at most eight mines, so no digit overflows.
        base = 1 << digit_bits
        far_ways = {n: comb(far, left - n) for n in range(max(left - far, 0), min(near, left) + 1)}

        def meeting_the_total(digits: int) -> int:
            return sum((digits >> n * digit_bits) % base * ways for n, ways in far_ways.items())

        every, by_group = _weigh(groups, steps, base, 1)
        layouts, of_groups = meeting_the_total(every), list(map(meeting_the_total, by_group))
        far_chance = (left * layouts - sum(of_groups)) / (layouts * max(far, 1))
    chances = {
        cell: mines / (layouts * len(group.cells))
        for group, mines in zip(groups, of_groups, strict=True)
        for cell in group.cells
    }
    return Chances(chances, far_chance, layouts)
