import pytest
from hypothesis import given, settings
from pysat.formula import CNF
from pysat.solvers import Solver

from ambiguity import BudgetError, State, to_cnf
from ambiguity.sums.encodings import ENCODINGS
from tests import oracles
from tests.boards import states


def satisfiable(text, assumptions=()):
    with Solver(name="cadical195", bootstrap_with=CNF(from_string=text).clauses) as solver:
        return solver.solve(assumptions)


@pytest.mark.parametrize("encoding", ENCODINGS)
@settings(max_examples=50)
@given(states)
def test_dimacs_is_unsatisfiable_exactly_for_safe_cells(encoding, board):
    text, every = to_cnf(board, encoding=encoding), oracles.layouts(board)
    assert satisfiable(text) == bool(every)
    for line in text.splitlines():
        if line.startswith("c cell"):
            row, column, variable = map(int, line.split()[2:])
            can_be_mined = any((row, column) in mines for mines in every)
            assert satisfiable(text, [variable]) == can_be_mined
            assert satisfiable(to_cnf(board, encoding=encoding, cell=(row, column))) == can_be_mined


def test_a_total_too_wide_to_encode_is_refused():
    with pytest.raises(BudgetError, match="leave the total out"):
        to_cnf(State([[10] * 300] * 300, 20_000), encoding="seqcounter")
