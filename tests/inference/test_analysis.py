import numpy as np
import pytest
from hypothesis import given, settings

from ambiguity import InputError, State, analyze, read_state
from ambiguity.bench.families import instance
from ambiguity.inference import analysis
from ambiguity.inference.engines import find_layout
from ambiguity.inference.methods import repair
from ambiguity.sums.encodings import ENCODINGS
from ambiguity.sums.solver import SOLVERS
from ambiguity.support.deadline import NEVER, Deadline
from tests import oracles
from tests.boards import random_state, state, states


def answers(result):
    return result.verdict, set(result.safe), set(result.certain_mines), set(result.undetermined)


def assert_matches_brute_force(board, **options):
    result, every = analyze(board, **options), oracles.layouts(board)
    if not every:
        assert answers(result) == ("inconsistent", set(), set(), set())
        return
    safe, certain, undetermined = oracles.split(oracles.as_dict(board.cells), every)
    verdict = "safe-move" if safe else "must-guess" if undetermined else "solved"
    assert answers(result) == (verdict, safe, certain, undetermined)
    assert result.ambiguous == (bool(undetermined) and not safe and not certain)
    assert not result.unresolved


@pytest.mark.parametrize("engine", ["auto", "sat"])
@settings(max_examples=500)
@given(states)
def test_engines_match_brute_force(engine, board):
    assert_matches_brute_force(board, engine=engine)


@pytest.mark.parametrize("encoding", ENCODINGS)
@settings(max_examples=60)
@given(states)
def test_every_encoding_matches_brute_force(encoding, board):
    assert_matches_brute_force(board, engine="sat", solver="glucose4", encoding=encoding)


@pytest.mark.parametrize("solver", SOLVERS)
@settings(max_examples=40)
@given(states)
def test_every_solver_matches_brute_force(solver, board):
    assert_matches_brute_force(board, engine="sat", solver=solver)


def test_the_other_steps_are_complete_without_the_compiled_search(monkeypatch):
    monkeypatch.setattr(repair, "_ASSUMPTIONS_IN_A_MICROSECOND", 1e-9)
    for seed in range(300):
        assert_matches_brute_force(random_state(seed))
    for number in range(5):
        board = instance("scatter-25", 0, number).state
        assert answers(analyze(board)) == answers(analyze(board, engine="sat"))


FAMILIES = {"expert": 60, "stuck": 40, "dense": 6, "big": 1, "scatter-30": 15, "lattice-5": 40}


@pytest.mark.parametrize("family", [*FAMILIES, "circuit-4"])
def test_engines_agree_on_every_family(family):
    for number in range(FAMILIES.get(family, 5)):
        board = instance(family, 0, number).state
        assert answers(analyze(board)) == answers(analyze(board, engine="sat"))


@pytest.mark.parametrize("number", range(10))
def test_engines_agree_on_lattices_that_need_deep_search(number):
    board = instance("lattice-31", 0, number).state.with_total(None)
    assert answers(analyze(board)) == answers(analyze(board, engine="sat"))


def test_engines_agree_on_every_total_of_a_state():
    board = instance("scatter-9", 3, 0).state
    results = [answers(analyze(board.with_total(total))) for total in range(60)]
    assert results == [answers(analyze(board.with_total(n), engine="sat")) for n in range(60)]
    assert len({(verdict, len(safe)) for verdict, safe, *_ in results}) > 2


@settings(max_examples=300)
@given(states)
def test_a_found_layout_fits(board):
    mask = find_layout(board, NEVER)
    every = oracles.layouts(board)
    assert (mask is None) == (not every)
    assert mask is None or frozenset(map(tuple, np.argwhere(mask).tolist())) in every


@given(states)
def test_answers_turn_with_the_board(board):
    safe = analyze(board).safe.mask
    for turns in range(4):
        for mirror in (np.asarray, np.fliplr):
            turned = analyze(State(mirror(np.rot90(board.cells, turns)), board.total))
            assert turned.verdict == analyze(board).verdict
            assert np.array_equal(turned.safe.mask, mirror(np.rot90(safe, turns)))


@pytest.mark.parametrize(
    ("text", "total", "verdict", "safe", "mines"),
    [
        ("H1HHH", 1, "safe-move", {(0, 3), (0, 4)}, set()),
        ("H1HHH", 2, "must-guess", set(), set()),
        ("H1HHH", 3, "must-guess", set(), {(0, 3), (0, 4)}),
        ("H1HHH", 4, "inconsistent", set(), set()),
        ("H1HHH", 10**30, "inconsistent", set(), set()),
        ("HHHHH/11211", 2, "safe-move", {(0, 0), (0, 2), (0, 4)}, {(0, 1), (0, 3)}),
        ("001H/012H/01HH", 2, "safe-move", {(2, 3)}, {(2, 2)}),
        ("HHH/121", None, "safe-move", {(0, 1)}, {(0, 0), (0, 2)}),
        ("1H", None, "solved", set(), {(0, 1)}),
        ("00", None, "solved", set(), set()),
        ("X1H", None, "lost", {(0, 2)}, set()),
    ],
)
def test_known_verdicts(text, total, verdict, safe, mines):
    assert answers(analyze(state(text, total)))[:3] == (verdict, safe, mines)


@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_a_timeout_gives_unknown(engine):
    result = analyze(state("HHH/121"), engine=engine, timeout=0)
    assert (result.verdict, result.ambiguous, len(result.unresolved)) == ("unknown", None, 3)


class AfterSomeChecks(Deadline):
    """A timeout that strikes at the same place on every machine."""

    def __init__(self, checks):
        super().__init__(1e9)
        self.checks = checks

    @property
    def passed(self):
        self.checks -= 1
        return self.checks < 0


def test_what_a_timeout_leaves_is_true(monkeypatch):
    board = instance("scatter-20", 0, 1).state.with_total(None)
    whole = analyze(board)
    counter = AfterSomeChecks(10**9)
    monkeypatch.setattr(analysis, "Deadline", lambda _: counter)
    analyze(board, engine="sat")
    counter.checks = 10**9 - counter.checks - 10
    partial = analyze(board, engine="sat")
    assert partial.verdict == "unknown" and partial.unresolved
    assert set() < partial.safe <= whole.safe
    assert set() < partial.certain_mines <= whole.certain_mines
    assert set() < partial.undetermined <= whole.undetermined


@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_a_board_of_2000_by_2000(engine):
    cells = np.full((2000, 2000), 10)
    cells[0, 0] = 1
    result = analyze(State(cells, 1), engine=engine)
    assert (len(result.safe), len(result.undetermined)) == (2000 * 2000 - 4, 3)


@pytest.mark.parametrize(
    "options", [{"engine": "x"}, {"solver": "x"}, {"timeout": -1}, {"timeout": float("nan")}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        analyze(state("H1"), **options)


def test_real_grids_agree_across_engines(real):
    paths = [
        *real.glob("pyrtlsweeper/*.txt"),
        *real.glob("hakank/*.txt"),
        *real.glob("mine*/*.txt"),
    ]
    for path in paths:
        result = analyze(read_state(path))
        assert answers(result) == answers(analyze(read_state(path), engine="sat"))
        assert (result.verdict == "inconsistent") == (path.stem == "not-gate-stagger")
