"""List the layouts of a few cells, in an order that no solver influences."""

from collections.abc import Iterator, Sequence

from ambiguity.board.cells import Cell
from ambiguity.sums.constraints import Constraint
from ambiguity.sums.solver import TooHard


def layouts_of(
    cells: Sequence[Cell], constraints: Sequence[Constraint], max_steps: int | None = None
) -> Iterator[frozenset[Cell]]:
    """Yield the mines of each layout of `cells` that obeys `constraints`, empty cells first.

    Raises `TooHard` after `max_steps` steps of backtracking.
    """
    watching: dict[Cell, list[int]] = {cell: [] for cell in cells}
    for number, constraint in enumerate(constraints):
        for cell in constraint.cells:
            watching[cell].append(number)
    # How many more empty cells, and how many more mines, each constraint can take.
    room = [[len(c.cells) - c.mines for c in constraints], [c.mines for c in constraints]]
    if any(spare < 0 for side in room for spare in side):
        return
    values: list[int] = []
    value = steps = 0
    while True:
        steps += 1
        if max_steps is not None and steps > max_steps:
            raise TooHard
        if len(values) == len(cells):
            yield frozenset(cell for cell, mined in zip(cells, values, strict=True) if mined)
            value = 2
        if value == 2:
            if not values:
                return
            value = values.pop()
            for number in watching[cells[len(values)]]:
                room[value][number] += 1
            value += 1
        elif all(room[value][number] for number in watching[cells[len(values)]]):
            for number in watching[cells[len(values)]]:
                room[value][number] -= 1
            values.append(value)
            value = 0
        else:
            value += 1
