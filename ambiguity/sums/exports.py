"""A state in the formats of other solvers: DIMACS, model counting, OPB and MiniZinc."""

from itertools import product
from typing import NamedTuple

from ambiguity.board.cells import Cell, cell_text, cells_of, valid_cell
from ambiguity.board.state import HIDDEN, State, mines_left, size_of, valid_state, without_marks
from ambiguity.sums.constraints import constraints_in_bands
from ambiguity.sums.encodings import ENCODINGS, Formula
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError, InputError, Remedy, one_of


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


def to_cnf(
    state: State,
    *,
    encoding: str = "direct",
    cell: Cell | None = None,
    timeout: float | None = None,
) -> str:
    """Return DIMACS text that is satisfiable exactly when the state is consistent.

    With `cell`, it is unsatisfiable exactly when that hidden cell is safe. Hidden cells are
    the variables from 1 on, in reading order, and true means mined.

    >>> print(to_cnf(State([[10, 1, 10]])), end="")
    c ambiguity cnf 1: 3x1, no total, direct encoding; a true variable is a mine
    c cell 0 0 1
    c cell 0 2 2
    p cnf 2 2
    -1 -2 0
    1 2 0
    """
    one_of(encoding, "the encoding", ENCODINGS)
    deadline = Deadline(timeout)
    equations = equations_of(state, cell, deadline)
    formula = Formula(len(equations.cells))
    for variables, mines in equations.every:
        deadline.check()
        formula.between(variables, mines, mines, encoding)
    return formula.dimacs(equations.comments("cnf 1", f"{encoding} encoding"))


_MAX_CLAUSES = 10_000_000
_CLAUSES_OF_HALF_ADDER = 7


def _half_adder(formula: Formula, one: int, other: int) -> tuple[int, int]:
    """Return new variables for the low and the high bit of `one` plus `other`."""
    low, high = formula.fresh(), formula.fresh()
    for a, b in product((1, -1), repeat=2):
        formula.clauses.append([-a * one, -b * other, -a * b * low])
    formula.clauses += [[-high, one], [-high, other], [high, -one, -other]]
    return low, high


def _add_total(formula: Formula, total: Equation, deadline: Deadline) -> None:
    """Keep a running count in binary. Few variables then join the cells before to those after."""
    width = total.mines.bit_length()
    estimate = _CLAUSES_OF_HALF_ADDER * width * len(total.variables)
    if estimate > _MAX_CLAUSES:
        raise BudgetError(
            f"a total over {len(total.variables):,} cells needs about {estimate:,} clauses, "
            f"beyond the limit of {_MAX_CLAUSES:,}",
            remedies=[Remedy("leave the total out", "no_total")],
        )
    zero = formula.fresh()
    formula.clauses.append([-zero])
    bits = [zero] * width
    for carry in total.variables:
        deadline.check()
        for place in range(width):
            bits[place], carry = _half_adder(formula, bits[place], carry)
        formula.clauses.append([-carry])  # An overflow would be more mines than the total.
    for place, bit in enumerate(bits):
        formula.clauses.append([bit if total.mines >> place & 1 else -bit])


def to_count_file(equations: Equations, deadline: Deadline) -> str:
    """Return DIMACS text with one model for each layout, in the counting competition's format.

    The usual encodings of a total leave their own variables some freedom, which multiplies the
    models. Here each is defined by a gate, so the cells decide it, and no counter needs to project.
    """
    formula = Formula(len(equations.cells))
    for variables, mines in equations.local:
        deadline.check()
        formula.between(variables, mines, mines, "direct")  # Too narrow to need new variables.
    if (total := equations.total) is not None:
        if total.possible:
            _add_total(formula, total, deadline)
        else:
            formula.at_most([], -1)
    return formula.dimacs(["t mc", *equations.comments("count 1", "one model for each layout")])


def to_opb(equations: Equations) -> str:
    """Return text in the pseudo-Boolean competition's format."""
    count, rows = len(equations.cells), []
    mentioned: set[int] = set()
    for equation in equations.every:
        if not equation.possible:
            # The format has no empty sum, and solvers differ on huge numbers.
            count = max(count, 1)
            rows.append("+1 x1 >= 2 ;")
        elif equation.variables:
            mentioned.update(equation.variables)
            terms = " ".join(f"+1 x{variable}" for variable in equation.variables)
            rows.append(f"{terms} = {equation.mines} ;")
    # The format wants every variable to appear.
    rows += [f"+1 x{x} >= 0 ;" for x in range(1, count + 1) if x not in mentioned]
    header = f"#variable= {count} #constraint= {len(rows)}"
    comments = [f"* {line}" for line in (header, *equations.comments("opb 1"))]
    return "\n".join([*comments, *rows, ""])


def to_minizinc(equations: Equations) -> str:
    """Return a MiniZinc model, in which `mine[n]` is variable n."""
    lines = [f"% {line}" for line in equations.comments("minizinc 1")]
    lines.append(f"array[1..{len(equations.cells)}] of var 0..1: mine;")
    for equation in equations.every:
        if not equation.possible:
            lines.append("constraint false;")
        elif equation is equations.total:
            lines.append(f"constraint sum(mine) = {equation.mines};")
        elif equation.variables:
            terms = " + ".join(f"mine[{variable}]" for variable in equation.variables)
            lines.append(f"constraint {terms} = {equation.mines};")
    return "\n".join([*lines, "solve satisfy;", ""])


EXPORTS = ("dimacs", "count", "opb", "minizinc")


def export(
    state: State,
    kind: str,
    *,
    encoding: str = "direct",
    cell: Cell | None = None,
    timeout: float | None = None,
) -> str:
    """Return a file of one of the `EXPORTS`. The other arguments are those of `to_cnf`."""
    if one_of(kind, "the kind of file", EXPORTS) == "dimacs":
        return to_cnf(state, encoding=encoding, cell=cell, timeout=timeout)
    if encoding != "direct":
        raise InputError(f"only dimacs has a choice of encodings, and {kind} has none")
    deadline = Deadline(timeout)
    equations = equations_of(state, cell, deadline)
    if kind == "count":
        return to_count_file(equations, deadline)
    return to_opb(equations) if kind == "opb" else to_minizinc(equations)
