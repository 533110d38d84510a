"""A state in the formats of other solvers: DIMACS, model counting, OPB and MiniZinc."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple, get_args

from ambiguity.board.cells import Cell, cell_text, valid_cell
from ambiguity.board.state import State, valid_state
from ambiguity.sums.encodings import ENCODINGS, Encoding, Formula
from ambiguity.sums.system import Sum, sums_of
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import BudgetError, InputError, Remedy, one_of


class Query(NamedTuple):
    """The rows whose solutions are a state's layouts, or those with a mine on `cell`."""

    state: State
    cell: Cell | None
    cells: list[Cell]  # The hidden cells, which are the variables from 1 on.
    rows: list[Sum]

    def comments(self, format_and_version: str, *details: str) -> list[str]:
        """Return the lines that say what a file is, and which variable each cell has."""
        state = self.state
        total = "no total" if state.total is None else f"total {state.total}"
        about = ", ".join((f"{state.width}x{state.height}", total, *details))
        lines = [f"ambiguity {format_and_version}: {about}; a true variable is a mine"]
        if self.cell is not None:
            lines.append(f"query: unsatisfiable exactly when {cell_text(self.cell)} is safe")
        numbered = enumerate(self.cells, start=1)
        return lines + [f"cell {row} {column} {number}" for number, (row, column) in numbered]


def query_of(state: State, cell: Cell | None) -> Query:
    sums = sums_of(valid_state(state))
    cells, rows = sums.cells_of(), list(sums.rows())
    if cell is not None:
        cell = valid_cell(cell, "the cell", state.cells.shape)
        if cell not in cells:
            raise InputError(f"the cell {cell_text(cell)} is not hidden")
        rows.insert(0, Sum(cell, [cells.index(cell) + 1], 1, 1))
    return Query(state, cell, cells, rows)


def to_cnf(
    state: State,
    *,
    encoding: Encoding = "direct",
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
    query = query_of(state, cell)
    formula = Formula(len(query.cells))
    for row in query.rows:
        deadline.check()
        formula.between(row.variables, row.least, row.most, encoding)
    return formula.dimacs(query.comments("cnf 1", f"{encoding} encoding"))


_MAX_CLAUSES = 10_000_000
_CLAUSES_OF_HALF_ADDER = 7


def _half_adder(formula: Formula, one: int, other: int) -> tuple[int, int]:
    """Return new variables for the low and the high bit of `one` plus `other`."""
    low, high = formula.fresh(), formula.fresh()
    for a, b in product((1, -1), repeat=2):
        formula.clauses.append([-a * one, -b * other, -a * b * low])
    formula.clauses += [[-high, one], [-high, other], [high, -one, -other]]
    return low, high


def _add_total(formula: Formula, total: Sum, deadline: Deadline) -> None:
    """Keep a running count in binary. Few variables then join the cells before to those after."""
    width = total.least.bit_length()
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
        formula.clauses.append([bit if total.least >> place & 1 else -bit])


def to_count_file(query: Query, deadline: Deadline) -> str:
    """Return DIMACS text with one model for each layout, in the counting competition's format.

    The usual encodings of a total leave their own variables some freedom, which multiplies the
    models. Here each is defined by a gate, so the cells decide it, and no counter needs to project.
    """
    formula = Formula(len(query.cells))
    for row in query.rows:
        deadline.check()
        if row.name == "total" and row.possible:
            _add_total(formula, row, deadline)
        elif row.name == "total":
            formula.at_most([], -1)
        else:
            formula.between(row.variables, row.least, row.most)  # Too narrow for new variables.
    return formula.dimacs(["t mc", *query.comments("count 1", "one model for each layout")])


def opb_text(
    variables: int,
    rows: Iterable[Sum],
    comments: Sequence[str] = (),
    clause: Sequence[int] | None = None,
) -> str:
    """Spell rows, and perhaps one clause, in the pseudo-Boolean competition's format."""
    lines = []
    mentioned: set[int] = set()
    for row in rows:
        if not row.possible:
            # The format has no empty sum, and solvers differ on huge numbers.
            variables = max(variables, 1)
            lines.append("+1 x1 >= 2 ;")
        elif row.variables:
            mentioned.update(row.variables)
            terms = " ".join(f"+1 x{variable}" for variable in row.variables)
            if row.least == row.most:
                lines.append(f"{terms} = {row.least} ;")
            else:
                lines.append(f"{terms} >= {row.least} ;")
                lines.append(f"{terms.replace('+', '-')} >= {-row.most} ;")
    if clause is not None:
        terms = " ".join(f"+1 x{x}" if x > 0 else f"-1 x{-x}" for x in clause)
        lines.append(f"{terms} >= {1 - sum(x < 0 for x in clause)} ;")
    # The format wants every variable to appear.
    lines += [f"+1 x{x} >= 0 ;" for x in range(1, variables + 1) if x not in mentioned]
    header = f"#variable= {variables} #constraint= {len(lines)}"
    return "\n".join([*(f"* {line}" for line in (header, *comments)), *lines, ""])


def to_minizinc(query: Query) -> str:
    """Return a MiniZinc model, in which `mine[n]` is variable n."""
    lines = [f"% {line}" for line in query.comments("minizinc 1")]
    lines.append(f"array[1..{len(query.cells)}] of var 0..1: mine;")
    for row in query.rows:
        if not row.possible:
            lines.append("constraint false;")
        elif row.name == "total":
            lines.append(f"constraint sum(mine) = {row.least};")
        elif row.variables:
            terms = " + ".join(f"mine[{variable}]" for variable in row.variables)
            lines.append(f"constraint {terms} = {row.least};")
    return "\n".join([*lines, "solve satisfy;", ""])


ExportKind = Literal["dimacs", "count", "opb", "minizinc"]
EXPORTS: tuple[ExportKind, ...] = get_args(ExportKind)


def export(
    state: State,
    kind: ExportKind,
    *,
    encoding: Encoding = "direct",
    cell: Cell | None = None,
    timeout: float | None = None,
) -> str:
    """Return a state as a file for another kind of solver. The rest is as in `to_cnf`."""
    if one_of(kind, "the kind of file", EXPORTS) == "dimacs":
        return to_cnf(state, encoding=encoding, cell=cell, timeout=timeout)
    if encoding != "direct":
        raise InputError(f"only dimacs has a choice of encodings, and {kind} has none")
    deadline = Deadline(timeout)
    query = query_of(state, cell)
    if kind == "count":
        return to_count_file(query, deadline)
    if kind == "opb":
        return opb_text(len(query.cells), query.rows, query.comments("opb 1"))
    return to_minizinc(query)
