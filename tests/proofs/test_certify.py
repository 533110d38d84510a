import json
from pathlib import Path

import numpy as np
import pytest

import ambiguity
from ambiguity import FLAG, HIDDEN, MARK, State, certify, check_certificate
from ambiguity.bench.families import instance
from ambiguity.board.findings import SAFE, UNDETERMINED
from ambiguity.proofs import certificate, evidence_kernel, layouts, refutation
from ambiguity.repair import repair_kernel
from ambiguity.support.deadline import NEVER
from tests import oracles
from tests.kernels import clue_lattice, uncompiled
from tests.proofs.helpers import VERIPB, needs_veripb, tiny_state, veripb_accepts

ONE_TWO_ONE = "HHH\n121\n"
# Between them, these need every kind of step, with and without the total.
FAMILIES = [
    *("expert", "dense", "scatter-50", "lattice-21", "3sat-6", "circuit-4"),
    *("tight-15", "tight-15-most", "tight-21-spare1", "tight-21-most-spare2", "tight-21-short1"),
    *("parity-25", "parity-25-inconsistent", "dominoes-33", "dominoes-33-consistent"),
    "circuit-8-inconsistent",
]


@pytest.fixture(scope="module", params=FAMILIES)
def family_certificate(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("family")
    return folder, certify(instance(request.param, 1, 0).state, folder)


def test_a_state_of_each_family_is_certified(family_certificate):
    folder, result = family_certificate
    audit = check_certificate(folder)
    assert (audit.faults, audit.verdict) == ([], result.verdict)
    assert (audit.safe, audit.undetermined) == (len(result.safe), len(result.undetermined))


@needs_veripb
def test_veripb_accepts_the_proof_of_each_family(family_certificate):
    folder, result = family_certificate
    if result.safe or result.certain_mines or result.verdict == "inconsistent":
        assert veripb_accepts(folder)
    else:
        assert not (folder / "proof.pbp").exists()


def test_tiny_states_are_certified_with_the_claim_that_brute_force_gives(tmp_path):
    verdicts = set()
    for state in map(tiny_state, range(300)):
        certify(state, tmp_path)
        assert check_certificate(tmp_path).faults == [], str(state)
        assert ambiguity.read_state(tmp_path / "state.txt") == state
        claim, given = json.loads((tmp_path / "claim.json").read_text()), state.without_marks()
        verdicts.add(claim["verdict"])
        if every := oracles.layouts(given):
            safe, mines, _ = oracles.split(oracles.as_dict(given.cells), every)
            assert set(map(tuple, claim["safe"])) == safe
            assert set(map(tuple, claim["certain_mines"] + claim.get("proved_marks", []))) == mines
        assert bool(every) == (tmp_path / "layouts.json").exists()
    assert verdicts == {"inconsistent", "lost", "solved", "safe-move", "must-guess"}


@needs_veripb
def test_veripb_accepts_the_proofs_of_tiny_states(tmp_path):
    for state in map(tiny_state, range(100)):
        certify(state, tmp_path)
        assert not (tmp_path / "proof.pbp").exists() or veripb_accepts(tmp_path), str(state)


@pytest.mark.parametrize("only", ["by_search", "by_parity", "by_linear_programs"])
def test_each_method_writes_right_steps_when_it_goes_first(tmp_path, monkeypatch, only):
    def first_this(proof, rows, effort):
        getattr(refutation, only)(proof, rows, *[effort][: only != "by_parity"])
        refutation.by_search(proof, rows, effort)

    monkeypatch.setattr(refutation, "by_repairs", lambda proof: None)
    monkeypatch.setattr(refutation, "_by_every_method", first_this)
    for state in map(tiny_state, range(300, 400)):
        certify(state, tmp_path)
        assert check_certificate(tmp_path).faults == [], str(state)


@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_layouts_are_found_without_the_repair_search(tmp_path, monkeypatch, engine):
    monkeypatch.setattr(layouts, "find_flips", lambda *_: np.zeros(0, np.int64))
    hard = [instance("tight-11-spare1", 1, 0).state] if engine == "auto" else []
    for state in [*map(tiny_state, range(400, 460)), *hard]:
        certificate.write_certificate(ambiguity.analyze(state, engine=engine), tmp_path, NEVER)
        assert check_certificate(tmp_path).faults == [], str(state)


def test_the_engines_layouts_are_not_looked_for_again(tmp_path, monkeypatch):
    monkeypatch.setattr(layouts, "witness_cells", None)
    monkeypatch.setattr(layouts, "find_flips", lambda *_: np.zeros(0, np.int64))
    assert certify(instance("circuit-12", 1, 3).state, tmp_path).undetermined
    assert check_certificate(tmp_path).faults == []


def lattice_with_a_fault(seed):
    cells = clue_lattice(seed, 9, 0.25).cells.copy()
    cells[3, 3 + seed % 3 * 2] = seed % 9
    return State(cells)


@pytest.mark.kernels
def test_the_repair_search_alone_proves_what_a_few_clues_settle(tmp_path, monkeypatch):
    monkeypatch.setattr(refutation, "by_search", None)
    verdicts, longest = set(), 0
    for state in [*map(lattice_with_a_fault, range(60)), instance("scatter-40", 1, 0).state]:
        verdicts.add(certify(state, tmp_path).verdict)
        assert check_certificate(tmp_path).faults == [], str(state)
        if (proof := tmp_path / "proof.pbp").exists():
            longest = max(longest, *(line.count("x") for line in proof.read_text().split("\n")))
    assert {"inconsistent", "safe-move"} <= verdicts and longest > 3


@pytest.mark.parametrize(
    ("module", "limit"), [(evidence_kernel, "_LEMMA_ROOM"), (repair_kernel, "_LAST_BIT")]
)
def test_lemmas_hold_beyond_the_kernels_limits(tmp_path, module, limit):
    results = [ambiguity.analyze(lattice_with_a_fault(seed)) for seed in range(12)]
    with uncompiled() as patch:
        patch.setattr(module, limit, 4 if module is evidence_kernel else 2)
        for result in results:
            certificate.write_certificate(result, tmp_path, NEVER)
            assert check_certificate(tmp_path).faults == [], str(result.state)


@pytest.mark.kernels
def test_a_long_flip_is_listed_whole(tmp_path):
    certify(State([[HIDDEN, 1] * 20 + [HIDDEN]]), tmp_path)
    flips = json.loads((tmp_path / "layouts.json").read_text())["flips"]
    assert [sorted(flip) for flip in flips] == [[[0, column] for column in range(0, 41, 2)]]


@pytest.mark.parametrize(
    ("family", "kilobytes"), [("parity-41-inconsistent", 10), ("dominoes-101", 30)]
)
def test_parity_and_counting_have_short_proofs(tmp_path, family, kilobytes):
    certify(instance(family, 1, 0).state, tmp_path)
    assert (tmp_path / "proof.pbp").stat().st_size < 1000 * kilobytes


@pytest.mark.parametrize("total", [0, 40, 3000, 10**30])
def test_a_total_that_is_far_off_is_refuted(tmp_path, total):
    certify(instance("scatter-60", 1, 0).state.with_total(total), tmp_path)
    assert check_certificate(tmp_path).verdict == "inconsistent"


def triangles(count, spare, most, far):
    """Return components that hold 2 or 3 mines, or in fractions 1.5; with `most`, their mirror."""
    rows = ["H###H#", "#1H1##", "#H#H##", "##1###", "##H###", "######"]
    rows = [row.replace("1", "2" if most else "1") * count for row in rows]
    rows.append("H#" * far + "#" * (6 * count - 2 * far))
    total = 4 * count + far - spare if most else 2 * count + spare
    rows += ["#" * 6 * count, "H1H1H#".ljust(6 * count, "#")]
    header = f"# ambiguity-state 1 total={total + 1 + most}"
    return ambiguity.parse_state("\n".join([header, *rows]))


@pytest.mark.parametrize("most", [False, True])
@pytest.mark.parametrize(("spare", "far"), [(-1, 0), (-1, 3), (0, 0), (0, 3), (1, 3)])
def test_a_total_that_only_whole_numbers_make_tight(tmp_path, spare, most, far):
    result = certify(triangles(40, spare, most, far), tmp_path)
    assert len(result.safe | result.certain_mines) == (3 + far) * (spare == 0)
    assert check_certificate(tmp_path).faults == []
    assert VERIPB is None or spare > 0 or veripb_accepts(tmp_path)


def test_the_total_is_in_the_formula_only_where_it_is_needed(tmp_path):
    certify(State([[1, HIDDEN, HIDDEN, HIDDEN]], total=2), tmp_path)
    assert "= 2 ;" not in (tmp_path / "formula.opb").read_text()
    assert len(certify(State([[HIDDEN, 1, HIDDEN, HIDDEN, HIDDEN]], total=1), tmp_path).safe) == 2
    assert "+1 x1 +1 x2 +1 x3 +1 x4 = 1 ;" in (tmp_path / "formula.opb").read_text()


def test_marks_are_hidden_cells_and_typed_flags_are_named_as_given(tmp_path):
    certify(State([[MARK, MARK, HIDDEN, 9, FLAG], [1, 2, 1, 9, 9]]), tmp_path)
    claim = json.loads((tmp_path / "claim.json").read_text())
    assert (claim["safe"], claim["certain_mines"]) == ([[0, 1]], [[0, 2]])
    assert claim["proved_marks"] == [[0, 0]]
    assert "does not prove them: 1 typed flag (F)" in (tmp_path / "README.md").read_text()
    assert check_certificate(tmp_path).holds


def test_a_game_whose_total_was_not_read_is_certified_by_its_clues(tmp_path):
    certify(State([[MARK, HIDDEN, HIDDEN], [1, 2, 1]], total_unread=True), tmp_path)
    assert check_certificate(tmp_path).faults == []
    assert "There is no total" in (tmp_path / "README.md").read_text()


@pytest.mark.parametrize("total", [None, 1])
@pytest.mark.parametrize("fault", ["safe", "undetermined", "inconsistent"])
def test_a_wrong_verdict_of_the_engine_gets_no_certificate(fault, total):
    state = State([[HIDDEN, 1, HIDDEN, 9, 0, HIDDEN]], total)
    right = ambiguity.analyze(state)
    status, verdict = right._status.copy(), right.verdict
    if fault == "inconsistent":
        status[:], verdict = 0, ambiguity.Verdict.INCONSISTENT
    else:
        status[0, 0 if fault == "safe" else 5] = SAFE if fault == "safe" else UNDETERMINED
    wrong = ambiguity.Analysis(state, verdict, status, state, right._engine, right._time_left)
    with pytest.raises(refutation.FalseClaim):
        certificate.certificate_files(wrong, NEVER)


def test_the_commands_write_and_check_a_certificate(cli, tmp_path):
    result = cli("check", "-", "--certificate", tmp_path / "c", "--json", stdin=ONE_TWO_ONE)
    claim = json.loads((tmp_path / "c" / "claim.json").read_text())
    assert result.status == 0 and "verify --check" in result.err
    assert all(claim[key] == result.json[key] for key in ("verdict", "safe", "certain_mines"))
    checked = cli("verify", "--check", tmp_path / "c")
    assert checked.status == 0 and "1 safe cell and 2 certain mines" in checked.out
    (tmp_path / "c" / "proof.pbp").write_text("")
    answer = cli("verify", "--check", tmp_path / "c", "--json")
    assert (answer.status, answer.json["holds"], answer.json["kind"]) == (1, False, "verdict")
    assert "REFUSED" in cli("verify", "--check", tmp_path / "c").out


@needs_veripb
def test_veripb_can_be_the_second_checker(cli, tmp_path):
    certify(ambiguity.parse_state(ONE_TWO_ONE), tmp_path)
    result = cli("verify", "--check", tmp_path, "--checker", "veripb {formula} {proof}")
    assert result.status == 0 and "'veripb' accepts too" in result.out
    assert cli("verify", "--check", tmp_path, "--checker", "veripb {proof} {formula}").status == 1


def test_a_timeout_leaves_nothing_and_says_why(cli, tmp_path):
    board = str(instance("parity-61", 1, 0).state)
    result = cli("check", "-", "--certificate", tmp_path / "c", "--timeout", 0, stdin=board)
    assert result.status == 3 and "nothing to certify" in result.err
    with pytest.raises(ambiguity.BudgetError):
        certify(ambiguity.parse_state(board), tmp_path / "c", timeout=0)
    assert not list(tmp_path.iterdir())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_interruption_leaves_the_earlier_certificate(tmp_path, monkeypatch):
    certify(ambiguity.parse_state(ONE_TWO_ONE), tmp_path)
    before, write_text = contents(tmp_path), Path.write_text

    def interrupted(path, *arguments, **options):
        if path.name == "proof.pbp":
            raise KeyboardInterrupt
        write_text(path, *arguments, **options)

    monkeypatch.setattr(Path, "write_text", interrupted)
    with pytest.raises(KeyboardInterrupt):
        certify(State([[0, HIDDEN]]), tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["state.txt", "README.md", "notes.txt"])
def test_a_folder_with_a_file_of_the_user_is_refused(cli, tmp_path, name):
    (tmp_path / name).write_text("mine")
    result = cli("check", "-", "--certificate", tmp_path, stdin=ONE_TWO_ONE)
    assert (result.status, result.out) == (2, "") and name in result.err
    assert contents(tmp_path) == {name: b"mine"}


def test_an_input_in_the_folder_several_boards_and_a_file_are_refused(cli, tmp_path):
    certify(State([[FLAG, 1, HIDDEN]]), folder := tmp_path / "c")
    before, board = contents(folder), folder / "state.txt"
    assert "holds the input" in cli("check", board, "--ignore-flags", "--certificate", folder).err
    assert "one board" in cli("check", board, board, "--certificate", tmp_path / "d").err
    assert cli("check", "-", "--certificate", board, stdin=ONE_TWO_ONE).status == 2
    assert contents(folder) == before and not (tmp_path / "d").exists()


def test_the_library_checks_a_count_too_and_refuses_what_is_no_certificate(tmp_path):
    with pytest.raises(ambiguity.InputError, match="no finished certificate"):
        check_certificate(tmp_path)
    list(ambiguity.search_patterns(2, where="corner", certificate=tmp_path))
    assert check_certificate(str(tmp_path)).holds
    with pytest.raises(ambiguity.InputError, match="no file of a verdict"):
        certify(State(np.array([[HIDDEN]])), tmp_path)
