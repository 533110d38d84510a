import threading

import pytest
from pysat.solvers import Solver as PySatSolver

from ambiguity import BudgetError
from ambiguity.sums.solver import Backend, Solver
from ambiguity.support.deadline import Deadline


@pytest.mark.parametrize("name", ["gluecard3", "gluecard4"])
def test_a_deadline_does_not_wait_for_a_solver_that_ignores_its_budget(name, monkeypatch):
    released, answers, solve = threading.Event(), [], PySatSolver.solve_limited

    def overrunning(*arguments, **options):
        released.wait(30)
        answers.append(solve(*arguments, **options))

    with Solver(3, Backend.chosen(name, None)) as solver:
        solver.add_between([1, 2, 3], 2, 2)
        assert solver.solve([1]) and not solver.solve([-1, -2])
    monkeypatch.setattr(PySatSolver, "solve_limited", overrunning)
    before = set(threading.enumerate())
    with pytest.raises(BudgetError), Solver(1, Backend.chosen(name, None), Deadline(0.2)) as solver:
        solver.solve()
    assert not answers
    released.set()
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert answers == [True]  # So the solver was not freed while it ran.
