"""Each kind of file is judged by another program that reads it, if that is installed."""

import re
import shutil
import subprocess

import pytest
from hypothesis import example, given, settings
from pysat.formula import CNF
from pysat.solvers import Solver

from ambiguity import BudgetError, State
from ambiguity.sums.exports import export
from tests import oracles
from tests.boards import states

CORNERS = [
    State([[0]]),
    State([[1]]),
    State([[11]], 1),
    State([[10, 1, 10, 10]]),
    State([[10, 10]], 0),
    State([[10, 10]], 10**30),
    State([[11, 10]], 0),
    State([[10, 3, 10]]),
]


def on_many_states(count):
    def decorate(test):
        for state in CORNERS:
            test = example(board=state)(test)
        return settings(max_examples=count)(given(board=states)(test))

    return decorate


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def hidden_mines(board):
    return sorted(
        sorted(cell for cell in mines if board.cells[cell] == oracles.HIDDEN)
        for mines in oracles.layouts(board)
    )


def as_layouts(text, models):
    """Name the true variables of each model by the file's own comments."""
    comments = re.findall(r"^. cell (\d+) (\d+) (\d+)$", text, re.M)
    cell_of = {int(variable): (int(row), int(column)) for row, column, variable in comments}
    return sorted(sorted(cell_of[x] for x in model if x in cell_of) for model in models)


def models_of(text):
    variables = int(re.search(r"^p cnf (\d+)", text, re.M)[1])
    if not variables:
        return [[]]
    clauses = CNF(from_string=text).clauses + [[x, -x] for x in range(1, variables + 1)]
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        return list(solver.enum_models())


@on_many_states(60)
def test_a_count_file_has_one_model_for_each_layout(board):
    text = export(board, "count")
    assert as_layouts(text, models_of(text)) == hidden_mines(board)


def test_a_query_keeps_the_layouts_that_mine_its_cell():
    board = State([[10, 1, 10, 10, 10]], 2)
    text = export(board, "count", cell=(0, 3))
    assert as_layouts(text, models_of(text)) == [[(0, 0), (0, 3)], [(0, 2), (0, 3)]]


def test_a_model_counter_counts_more_layouts_than_could_be_listed():
    pyganak = pytest.importorskip("pyganak")
    text = export(State([[10, 1, 10, *[10] * 40]], 21), "count")
    counter = pyganak.Counter()
    counter.add_clauses(CNF(from_string=text).clauses)
    assert counter.count() == 2 * 137_846_528_820  # 40 choose 20


def test_a_total_too_wide_to_count_is_refused():
    with pytest.raises(BudgetError, match="leave the total out"):
        export(State([[10] * 400] * 400, 20_000), "count")


@needs("clasp")
@on_many_states(30)
def test_clasp_finds_the_layouts_in_an_opb_file(board):
    text = export(board, "opb")
    every_model = ["clasp", "--models=0", "--quiet=0"]
    answer = subprocess.run(every_model, input=text, capture_output=True, text=True).stdout
    assert re.search("^s (UN)?SATISFIABLE", answer, re.M)
    models = [
        [int(x) for x in re.findall(r" x(\d+)", block)] for block in answer.split("c Answer:")[1:]
    ]
    assert as_layouts(text, models) == hidden_mines(board)


@needs("minizinc")
@on_many_states(8)
def test_minizinc_finds_the_layouts_in_its_model(board):
    text = export(board, "minizinc")
    answer = subprocess.run(
        ["minizinc", "--all-solutions", "-"], input=text, capture_output=True, text=True, check=True
    ).stdout
    models = [
        [x for x, value in enumerate(values.split(", "), start=1) if value == "1"]
        for values in re.findall(r"\[(.*)\]", answer)
    ]
    assert as_layouts(text, models) == hidden_mines(board)


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("count", ["c t mc", "c cell 0 2 2"]),
        ("opb", ["* #variable= 3 #constraint= 2", "+1 x1 +1 x2 = 1 ;", "+1 x1 +1 x2 +1 x3 = 2 ;"]),
        ("minizinc", ["constraint mine[1] + mine[2] = 1;", "constraint sum(mine) = 2;"]),
    ],
)
def test_the_command_writes_each_kind_with_its_version(cli, kind, lines):
    result = cli("cnf", "-", "--total", 2, "--to", kind, stdin="H1HH")
    assert f" ambiguity {kind} 1: 4x1, total 2" in result.out
    assert set(lines) <= set(result.out.splitlines())
    assert cli("cnf", "-", "--to", kind, "--encoding", "totalizer", stdin="H1HH").status == 2
