"""Each way of asking another solver, judged by listing all layouts."""

import shutil
import sys

import pytest
from hypothesis import example, given, settings

from ambiguity import State, analyze
from ambiguity.bench.families import instance
from ambiguity.bench.harness.answers import Question, Rules
from ambiguity.bench.harness.programs import PLACEHOLDERS, Program
from ambiguity.bench.harness.searchers import PEERS, PySatSearcher, ask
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


def attempt(command, board, question, timeout=60, kind="sat", more=()):
    program = Program("theirs", (*command, PLACEHOLDERS[kind], *more), kind)
    with Launcher() as launcher:
        return program.attempt(board, Rules(question, timeout, 500), launcher)


@pytest.mark.parametrize(
    ("name", "kind", "more"),
    [
        ("cadical", "sat", ["{proof}"]),
        ("clasp", "sat", []),
        ("clasp", "opb", []),
        ("cadiback", "backbone", []),
    ],
)
@settings(max_examples=20)
@given(board=states)
@example(board=State([[0]]))
@example(board=State([[1, 10]]))
@example(board=State([[10, 1, 10, 10, 10, 10]], 2))
def test_a_real_solver_answers_each_question(name, kind, more, board):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    for question in QUESTIONS:
        made = attempt([name], board, question, kind=kind, more=more)
        assert made.detail == ""
        check(made.answer, board, question)


@pytest.mark.skipif(not shutil.which("cadical"), reason="cadical is not installed")
@pytest.mark.parametrize("form", ["--binary", "--no-binary"])
def test_a_proof_is_read_in_either_form(form):
    board = instance("dominoes-17", 0, 0).state.with_total(None)
    made = attempt(["cadical", form], board, Question.CONSISTENT, more=["{proof}"])
    assert (made.answer.verdict, made.proved) == ("inconsistent", True)


@pytest.mark.parametrize("proof", [None, b"0\n", b"1 0\n-1 0\n0\n", b"a\2\0a\3\0a\0", b"no"])
def test_a_claim_without_a_true_proof_is_unsolved(proof):
    write = f"open(sys.argv[2], 'wb').write({proof!r}); " if proof else ""
    liar = [sys.executable, "-c", f"import sys; {write}print('s UNSATISFIABLE')"]
    made = attempt(liar, State([[10, 1, 10]]), Question.CONSISTENT, more=["{proof}"])
    assert made.status == "error" and not made.proved and "proof" in made.detail


@pytest.mark.parametrize(
    ("kind", "printed", "exit_status", "expected"),
    [
        ("backbone", "b -4\nb 2\nb 9\nb -1\nb -3\nb 0\ns SATISFIABLE", 10, "safe-move"),
        ("backbone", "b 0", 10, "must-guess"),
        ("backbone", "", 20, "inconsistent"),
        ("backbone", "b 2\ns SATISFIABLE", 10, "does not end"),
        ("backbone", "b 2\nb -2\nb 0", 10, "its negation"),
        ("backbone", "b 0", 1, "does not go with"),
        ("opb", "s UNSATISFIABLE", 20, "inconsistent"),
        ("opb", "s SATISFIABLE\nv x1 x2 -x3 -x4", 10, "does not satisfy"),
        ("opb", "s SATISFIABLE\nv -x1 x2 -x3 -x4", 30, "does not satisfy"),  # On the second call.
        ("opb", "s SATISFIABLE\nv y", 10, "no model"),
        ("opb", "s SATISFIABLE", 10, "no model"),
    ],
)
def test_what_other_kinds_of_solver_print_is_read(kind, printed, exit_status, expected):
    code = f"print({printed!r}); raise SystemExit({exit_status})"
    made = attempt([sys.executable, "-c", code], SMALL, Question.CELLS, kind=kind)
    assert expected in (made.detail or made.answer.verdict)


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
def test_a_program_that_keeps_the_rules_answers_each_question(question):
    made = attempt([sys.executable, "-c", BY_TRYING_ALL], SMALL, question)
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
def test_a_program_that_breaks_the_rules_is_caught(printed, exit_status, status, detail):
    code = f"print({printed!r}); raise SystemExit({exit_status})"
    made = attempt([sys.executable, "-c", code], SMALL, Question.CELLS)
    assert made.status == status and detail in made.detail and not made.models_hold


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_output_is_read_as_windows_programs_encode_it(encoding):
    printed = "s SATISFIABLE\r\nv -1 2 -3 -4 0\r\n".encode(encoding)
    code = f"import sys; sys.stdout.buffer.write({printed!r})"
    assert attempt([sys.executable, "-c", code], SMALL, Question.CONSISTENT).models_hold


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ('{"verdict": "solved",}', "line 1 column"),
        ('{"verdict": "solved", "safe": []}', "it lacks 'certain_mines'"),
        ('{"verdict": "safe-move", "safe": [["0", 0]], "certain_mines": []}', "a cell must"),
    ],
)
def test_faulty_json_is_explained_even_if_the_program_chatters(printed, cause):
    code = f"import sys; print({printed!r}); print('all done', file=sys.stderr)"
    made = attempt([sys.executable, "-c", code], SMALL, Question.CELLS, kind="command")
    assert made.status == "error" and cause in made.detail and "all done" in made.detail


def test_a_slow_program_runs_out_of_time():
    slow = [sys.executable, "-c", "import time; time.sleep(600)"]
    assert attempt(slow, SMALL, Question.CELLS, 0.2)[:2] == ("timeout", (0.2, 0.2))


@pytest.mark.parametrize("family", ["circuit-4", "circuit-4-inconsistent", "3sat-5"])
def test_the_probing_loop_branches_where_rounding_fails(family):
    board = instance(family, 1, 0).state
    answer, result = PEERS["highs"].answer(board, Question.CELLS), analyze(board, engine="sat")
    assert answer[:3] == (result.verdict, result.safe, result.certain_mines)
