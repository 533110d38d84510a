"""Each way of asking another solver, judged by listing all layouts."""

import shutil
import sys

import pytest
from hypothesis import example, given, settings

from ambiguity import State
from ambiguity.bench.harness.answers import Question
from ambiguity.bench.harness.asking import ask
from ambiguity.bench.harness.attempts import Assignment, Rules
from ambiguity.bench.harness.peers import PEERS, PySatSearcher
from ambiguity.bench.harness.sat_programs import SatProgram
from ambiguity.sums.solver import Solver
from ambiguity.sums.system import sums_of
from ambiguity.support.launcher import Launcher
from tests import oracles
from tests.boards import states

QUESTIONS = (Question.CONSISTENT, Question.SAFE, Question.CELLS)
SMALL = State([[10, 1, 10, 1, 10, 10, 10]], 1)


def check(answer, board, question):
    every = oracles.layouts(board)
    assert (answer.verdict != "inconsistent") == bool(every)
    safe, mines, _ = oracles.split(oracles.as_dict(board.cells), every)
    if every and question is Question.SAFE:
        assert answer.safe <= safe and len(answer.safe) == min(len(safe), 1)
    if every and question is Question.CELLS:
        assert (answer.safe, answer.certain_mines) == (safe, mines)


@pytest.mark.parametrize("name", PEERS)
@settings(max_examples=80)
@given(board=states)
@example(board=State([[0]]))
@example(board=State([[10, 10]], 10**30))
@example(board=State([[10, 1, 10, 10, 10]], 3))
def test_a_peer_answers_each_question(name, board):
    if not PEERS[name].installed:
        pytest.skip("the bench extra is not installed")
    for question in QUESTIONS:
        check(PEERS[name].answer(board, question), board, question)


@given(states)
@example(State([[0]]))
@example(State([[10, 10]], 10**30))
def test_pysat_answers_the_smaller_questions(board):
    sums = sums_of(board).pooled()
    for question in (Question.CONSISTENT, Question.SAFE):
        with Solver(sums.variables) as solver:
            check(ask(PySatSearcher(sums, solver), board, sums, question), board, question)


def attempt(command, board, question, folder, timeout=60):
    with Launcher() as launcher:
        task = Assignment(board, folder / "state.txt", Rules(question, timeout, 500), launcher)
        return SatProgram("theirs", (*command, "{cnf}"), "direct").attempt(task)


@pytest.mark.skipif(not shutil.which("cadical"), reason="cadical is not installed")
@settings(max_examples=30)
@given(board=states)
@example(board=State([[0]]))
def test_cadical_answers_each_question(tmp_path, board):
    for question in QUESTIONS:
        check(attempt(["cadical"], board, question, tmp_path).answer, board, question)


BY_TRYING_ALL = """
import itertools, sys
header, *clauses = [line.split() for line in open(sys.argv[1])]
assert int(header[3]) == len(clauses)
for model in itertools.product(*((f"-{x}", str(x)) for x in range(1, int(header[2]) + 1))):
    if all(set(model) & set(clause) for clause in clauses):
        print("c a comment\\ns SATISFIABLE\\nv", *model[:2], "\\nv", *model[2:], 0)
        sys.exit(10)
print("s UNSATISFIABLE")
sys.exit(20)
"""


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_program_that_keeps_the_rules_answers_each_question(tmp_path, question):
    made = attempt([sys.executable, "-c", BY_TRYING_ALL], SMALL, question, tmp_path)
    check(made.answer, SMALL, question)
    assert made.models_hold


@pytest.mark.parametrize(
    ("printed", "exit_status", "status", "detail"),
    [
        ("s SATISFIABLE\nv 1 2 3 4 0", 10, "ok", "does not satisfy"),
        ("s SATISFIABLE\nv 1 -1 2 -2 3 -3 4 -4 0", 10, "ok", "does not satisfy"),
        ("s SATISFIABLE\nv -1 2 -3 -4 0", 10, "ok", "does not satisfy"),  # On the second call.
        ("s SATISFIABLE", 10, "error", "no model"),
        ("s SATISFIABLE\nv one 0", 10, "error", "no model"),
        ("s SATISFIABLE\nv -1 2", 10, "error", "does not end"),
        ("s UNSATISFIABLE", 10, "error", "does not go with"),
        ("s UNKNOWN", 0, "error", "answered UNKNOWN"),
        ("UNSAT", 20, "error", "no line that starts with s"),
    ],
)
def test_a_program_that_breaks_the_rules_is_caught(tmp_path, printed, exit_status, status, detail):
    code = f"print({printed!r}); raise SystemExit({exit_status})"
    made = attempt([sys.executable, "-c", code], SMALL, Question.CELLS, tmp_path)
    assert made.status == status and detail in made.detail and not made.models_hold


def test_a_slow_program_runs_out_of_time(tmp_path):
    slow = [sys.executable, "-c", "import time; time.sleep(600)"]
    assert attempt(slow, SMALL, Question.CELLS, tmp_path, 0.2)[:2] == ("timeout", 0.2)
