"""A state as equations over numbered variables, which each export spells in its own way."""

from typing import NamedTuple

from ambiguity.board.cells import Cell, cell_text, cells_of, valid_cell
from ambiguity.board.state import HIDDEN, State, mines_left, size_of, valid_state, without_marks
from ambiguity.sat.constraints import constraints_in_bands
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError


class Equation(NamedTuple):
    """Exactly `mines` of `variables` are true."""

    variables: list[int]
    mines: int

    @property
    def possible(self) -> bool:
        return 0 <= self.mines <= len(self.variables)


class Equations(NamedTuple):
    """The hidden `cells` are the variables from 1 on, in reading order. True means mined."""

    state: State
    cells: list[Cell]
    query: Cell | None  # A cell that the first of `local` mines.
    local: list[Equation]  # Then one for each clue.
    total: Equation | None

    @property
    def every(self) -> list[Equation]:
        return self.local if self.total is None else [*self.local, self.total]

    def comments(self, format_and_version: str, *details: str) -> list[str]:
        """Return the lines that say what a file is, and which variable each cell has."""
        state = self.state
        total = "no total" if state.total is None else f"total {state.total}"
        about = ", ".join((f"{state.width}x{state.height}", total, *details))
        lines = [f"ambiguity {format_and_version}: {about}; a true variable is a mine"]
        if self.query is not None:
            lines.append(f"query: unsatisfiable exactly when {cell_text(self.query)} is safe")
        numbered = enumerate(self.cells, start=1)
        return lines + [f"cell {row} {column} {number}" for number, (row, column) in numbered]


def equations_of(state: State, query: Cell | None, deadline: Deadline) -> Equations:
    """Return equations whose solutions are the layouts, or those with a mine on `query`."""
    state = without_marks(valid_state(state))
    cells = cells_of(state.cells == HIDDEN)
    variable = {cell: number for number, cell in enumerate(cells, start=1)}
    local = []
    if query is not None:
        query = valid_cell(query, "the cell", size_of(state))
        if query not in variable:
            raise InputError(f"the cell {cell_text(query)} is not hidden")
        local.append(Equation([variable[query]], 1))
    for constraint in constraints_in_bands(state.cells, deadline):
        local.append(Equation([variable[cell] for cell in constraint.cells], constraint.mines))
    left = mines_left(state)
    total = None if left is None else Equation(list(variable.values()), left)
    return Equations(state, cells, query, local, total)
