"""Each folder of stored/ is named after the release that wrote it, and is never written again."""

import json
import re
import shutil
from itertools import product
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import ambiguity
from ambiguity.bench.families import instance
from ambiguity.bench.families.suites import HARD
from ambiguity.shapes import catalogue
from tests import oracles

FIRST = Path(__file__).with_name("stored") / "c211abc"
SECOND = FIRST.with_name("43506a3")
BOTH = pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda folder: folder.name)

EXPORTED = ambiguity.State([[0, 0, 1, 10], [0, 1, 2, 10], [0, 1, 10, 10]], total=2)
SUITE_INSTANCE = SECOND / "hard-suite" / "dominoes-13-consistent-seed1-1.mine"


@pytest.fixture
def resuming(tmp_path):
    """Give a copy of a resume file, and see afterwards that no part ran again."""
    copies = {}

    def copy(stored):
        copies[stored] = Path(shutil.copy(stored, tmp_path))
        return copies[stored]

    yield copy
    assert all(stored.read_bytes() == used.read_bytes() for stored, used in copies.items())


def test_a_state():
    expected = ambiguity.State([[0, 0, 1, 10], [0, 1, 2, 11], [9, 1, 16, 15]], total=4)
    assert ambiguity.read_state(FIRST / "state.txt") == expected


def test_a_layout():
    expected = ambiguity.Layout([[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]], start=(0, 0))
    assert ambiguity.read_layout(FIRST / "layout.txt") == expected


def test_recorded_positions():
    for line in (SECOND / "positions.jsonl").read_text().splitlines():
        position, state = json.loads(line), ambiguity.parse_state(line)
        assert state == ambiguity.State(position["board"], position["total"])
        assert ambiguity.analyze(state).safe == set(map(tuple, position["safe"]))


def test_a_catalogue(monkeypatch):
    expected = ambiguity.load_catalogue(where="corner", max_mines=3)
    monkeypatch.setattr(catalogue, "shipped_text", lambda _: (FIRST / "catalogue.txt").read_text())
    read = catalogue.entries.__wrapped__("corner")
    assert [(entry.name, entry.shape) for entry in read] == [(s.name, s) for s in expected]


def cells_named_in(text):
    found = re.findall(r"^. cell (\d+) (\d+) (\d+)$", text, re.M)
    return {int(variable): (int(row), int(column)) for row, column, variable in found}


def fits(text, mined):
    """Say whether an export has a model in which just these of the cells' variables are true."""
    variables = cells_named_in(text)
    if "p cnf" in text:
        with Solver(bootstrap_with=CNF(from_string=text)) as solver:
            return solver.solve([x if x in mined else -x for x in variables])
    sums = re.findall(r"^(?:constraint|\+1) (.*) = (\d+) ?;", text, re.M)
    terms = (map(int, re.findall(r"[x\[](\d+)", left)) for left, _ in sums)
    counts = [len(mined.intersection(list(own) or variables)) for own in terms]
    return counts == [int(right) for _, right in sums]


def layouts_in(text):
    cells = cells_named_in(text)
    every = ({x for x in cells if bits[x - 1]} for bits in product((0, 1), repeat=len(cells)))
    return {frozenset(map(cells.get, mined)) for mined in every if fits(text, mined)}


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("dimacs", FIRST / "state.cnf"),
        ("count", SECOND / "state.count.cnf"),
        ("opb", SECOND / "state.opb"),
        ("minizinc", SECOND / "state.mzn"),
    ],
)
def test_an_export_means_what_todays_does(cli, kind, path):
    today = cli("cnf", "-", "--total", 2, "--to", kind, stdin=str(EXPORTED)).out
    assert cells_named_in(path.read_text()) == cells_named_in(today)
    expected = set(map(frozenset, oracles.layouts(EXPORTED)))
    assert layouts_in(path.read_text()) == layouts_in(today) == expected


@pytest.mark.parametrize("state", [FIRST / "expected.mine", SUITE_INSTANCE])
def test_an_expected_answer_is_still_ours(cli, state):
    expected = json.loads(state.with_suffix(".json").read_text())
    answer = cli("check", state, "--json").json
    for key in ("verdict", "safe", "certain_mines"):
        assert answer[key] == expected[key]


def test_an_instance_of_the_hard_suite():
    """tests/bench/test_suites.py holds the whole suite to its hashes."""
    family = "dominoes-" + HARD.grades["dominoes"].split()[1]
    assert ambiguity.read_state(SUITE_INSTANCE) == instance(family, HARD.seed, 1).state


def test_a_certificate_of_version_1_opens_but_does_not_hold(cli):
    result = cli("verify", "--check", FIRST / "certificate", "--json")
    assert (result.status, result.json["version"], result.json["holds"]) == (1, 1, False)
    assert result.json["parts"] == 2


def test_a_certificate_of_version_2_holds(cli):
    result = cli("verify", "--check", SECOND / "certificate", "--json")
    assert (result.status, result.json["version"], result.json["holds"]) == (0, 2, True)


def test_a_certificate_of_a_verdict_holds():
    audit = ambiguity.check_certificate(FIRST.with_name("cae2b16") / "verdict")
    assert (audit.faults, audit.verdict, audit.safe, audit.undetermined) == ([], "safe-move", 5, 2)


@BOTH
def test_a_search_for_patterns_resumes(release, resuming):
    found = ambiguity.search_patterns(
        3, where="corner", resume=resuming(release / "patterns.jsonl")
    )
    assert tuple(found) == ambiguity.load_catalogue(where="corner", max_mines=3)


def test_a_search_for_states_resumes(resuming):
    found = ambiguity.search_states(3, where="corner", resume=resuming(SECOND / "states.jsonl"))
    assert list(found) == list(ambiguity.search_states(3, where="corner"))


@BOTH
@pytest.mark.parametrize(
    ("command", "options", "rows"),
    [("sweep", ("--density", 0.15, "--trials", 6), "points"), ("process", ("--trials", 3), "runs")],
)
def test_stored_trials_resume_and_match_fresh_ones(cli, resuming, release, command, options, rows):
    expected = json.loads((FIRST / f"{command}-answer.json").read_text())[rows]
    for out in (("--out", resuming(release / f"{command}.jsonl")), ()):
        answer = cli(command, "--size", 12, *options, *out, "--json").json[rows]
        for row, released in zip(answer, expected, strict=True):
            # The estimate is no result of the trials, and is untested on so small a board.
            for key in released.keys() - {"predicted"}:
                assert row[key] == pytest.approx(released[key]), key


def test_stored_games_resume(cli, resuming):
    players = ("--player", "safest", "--player", "tests.guessing.bots:last_hidden")
    stored = ("--resume", resuming(SECOND / "autoplay.jsonl"), "--player-version", "814c7cb280ee")
    answer = cli("autoplay", "4x4x3", "--games", 10, *players, *stored, "--json").json
    assert [player["wins"] for player in answer["players"]] == [9, 0]


def test_an_address_of_the_page():
    state = ambiguity.parse_state((SECOND / "address.txt").read_text())
    assert state.cells.tolist() == [[0, 0, 1, 10], [0, 1, 2, 11], [9, 1, 10, 10]]
    assert state.total == 2
