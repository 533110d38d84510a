import subprocess
import sys

import pytest

import ambiguity
from ambiguity.bench.families import instance
from tests import oracles
from tests.boards import random_layout

HEAVY = {"numba", "scipy", "networkx", "matplotlib", "PIL", "openpyxl"}


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))


def libraries_loaded_by(code):
    report = f"; import sys; print('loaded:', *{HEAVY} & sys.modules.keys())"
    out = subprocess.check_output([sys.executable, "-c", code + report], text=True)
    return out.rpartition("loaded:")[2].split()


@pytest.mark.parametrize("command", ["check", "explain", "odds", "advise", "solve"])
def test_a_one_off_question_loads_no_heavy_library(tmp_path, command):
    board = instance("expert", 0, 0).state
    options = ["--total", "99"]
    if command == "solve":
        board = random_layout(3, 16, 30, 0.2)
        options = ["--start", "{},{}".format(*board.start), "--moves"]
    (path := tmp_path / "expert.txt").write_text(str(board))
    code = f"from ambiguity.cli.app import run; assert not run({[command, str(path), *options]})"
    assert libraries_loaded_by(code) == []


@pytest.mark.parametrize("options", [["--json"], ["--all"], ["--ignore-flags", "--json"]])
def test_steps_of_three_clues_load_no_heavy_library(tmp_path, options):
    states = (instance("expert", 0, number).state for number in range(200))
    board = next(b for b in states if any(len(s.clues) > 2 for s in ambiguity.explain(b).steps))
    (path := tmp_path / "expert.txt").write_text(str(board))
    arguments = ["explain", str(path), "--total", "99", *options]
    assert (
        libraries_loaded_by(f"from ambiguity.cli.app import run; assert not run({arguments})") == []
    )


def test_the_reference_engine_finds_a_conflict_without_any_kernel():
    code = (
        "from ambiguity import *; from ambiguity.bench.families import instance; "
        "from ambiguity.support.kernels import Kernel; Kernel.__call__ = None; "
        "board = instance('scatter-60', 0, 0).state; cells = board.cells.copy(); "
        "cells[30, 30:32] = 0, 7; assert analyze(State(cells, board.total), engine='sat').conflict"
    )
    assert "numba" not in libraries_loaded_by(code)


def test_the_library_answers_tiny_boards_without_compiling():
    code = (
        "from ambiguity import *; state = parse_state('HHH/121'); analyze(state); odds(state); "
        "solve(parse_layout('4x3:0,0,u012'))"
    )
    assert libraries_loaded_by(code) == []


@pytest.mark.parametrize("number", range(4))
def test_witnesses_depend_on_neither_the_front_end_nor_earlier_calls(cli, number):
    board = instance("stuck", 0, number).state
    cell = min(ambiguity.analyze(board).undetermined)
    typed = cli("explain", "-", "--total", 99, "--cell", cell, "--json", stdin=str(board)).json
    ambiguity.odds(board)
    witnesses = ambiguity.explain(board, cell).witnesses
    assert [[[*c] for c in sorted(oracles.mines_of(w))] for w in witnesses] == typed["witnesses"]
