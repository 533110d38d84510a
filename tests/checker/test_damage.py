"""Damage a certificate in each way that could hide a false claim, and see it refused."""

import json
import re

import pytest

from ambiguity import Shape
from ambiguity.checker.check import check_certificate

PART = "corner-4-width-4"


def edit(path, pattern, replacement):
    text, changes = re.subn(pattern, replacement, path.read_text(), count=1, flags=re.MULTILINE)
    assert changes
    path.write_text(text)


def the_fault(folder):
    outcome = check_certificate(folder)
    assert not outcome.counts
    (fault,) = outcome.faults
    return fault


def add_clauses(folder, part, *clauses):
    path = folder / f"{part}.cnf"
    edit(path, r"^(p cnf \d+) (\d+)", lambda old: f"{old[1]} {int(old[2]) + len(clauses)}")
    path.write_text(path.read_text() + "".join(f"{clause}\n" for clause in clauses))


def add_reason(folder, part, reason):
    path = folder / f"{part}.reasons"
    path.write_text(f"{json.dumps(reason)}\n{path.read_text()}")


def recount(folder, change):
    edit(folder / "README.md", r"^the (\d+) shapes", lambda n: f"the {int(n[1]) + change} shapes")


def add_shape(folder, name, picture):
    path = folder / "README.md"
    path.write_text(f"{path.read_text()}    {name} {picture}\n")
    recount(folder, 1)


@pytest.mark.parametrize("name", ["corner", "corner states"])
@pytest.mark.parametrize("clauses", [["0"], ["1 0", "-1 0"], ["-1 -2 0"], ["999999 0"]])
def test_a_clause_without_a_reason(certificate, name, clauses):
    folder = certificate(name)
    add_clauses(folder, PART, *clauses)
    assert "no base clause, and has no reason" in the_fault(folder)


def test_a_base_clause_made_stronger(certificate):
    folder = certificate("corner")
    edit(folder / f"{PART}.cnf", r"^-?\d+ (-?\d+ -?\d+ 0)$", r"\1")
    assert "no base clause" in the_fault(folder)


def test_a_variable_under_another_name(certificate):
    folder = certificate("corner")
    edit(folder / f"{PART}.cnf", r" mine 3 3$", " mine 2 3")
    assert "no base clause" in the_fault(folder)


@pytest.mark.parametrize("other", ["corner-4-width-9", "edge-4-width-4"])
def test_the_files_of_another_part(certificate, other):
    folder = certificate("corner")
    for ending in ("cnf", "reasons", "drat"):
        (folder / f"{PART}.{ending}").write_bytes((folder / f"{other}.{ending}").read_bytes())
    assert PART in the_fault(folder)


def test_a_lower_limit_on_mines_than_the_claim(certificate):
    folder = certificate("plane states")
    for path in folder.glob("plane-8-*"):
        path.rename(folder / path.name.replace("plane-8-", "plane-9-"))
    note = folder / "README.md"
    note.write_text(note.read_text().replace("most 8", "most 9").replace("plane-8-", "plane-9-"))
    faults = check_certificate(folder).faults
    assert any("clause" in fault and "plane-9-width-4" in fault for fault in faults)
    assert "the claim needs the part plane-9-width-15" in faults


@pytest.mark.parametrize(
    ("name", "kind"),
    [("corner", "sum"), ("corner", "shape"), ("corner 5", "settled"), ("corner states", "state")],
)
def test_a_reason_left_out(certificate, name, kind):
    folder = certificate(name)
    path = min(path for path in folder.glob("*.reasons") if f'"{kind}"' in path.read_text())
    edit(path, rf'^{{"reason":"{kind}".*\n', "")
    assert "has no reason" in the_fault(folder)


PAIR = {"mines": [[0, 0], [1, 2], [0, 2]], "hidden": [[0, 0], [0, 1]]}
CLUE = {"reason": "settled", "cell": [0, 0], "clues": [[1, 0]]}


@pytest.mark.parametrize(
    ("name", "reason", "complaint"),
    [
        ("corner", CLUE | {"mined": [[0, 0]], "empty": [[0, 1]]}, "do not settle"),
        ("corner", CLUE | {"mined": [[0, 0]], "empty": [[0, 0]]}, "do not settle"),
        ("corner", CLUE | {"mined": [[0, 1]], "empty": []}, "do not settle"),
        ("corner", CLUE | {"clues": [[-1, 0]], "mined": [[0, 0]], "empty": []}, "outside the box"),
        ("corner", {"reason": "sum", "clues": [[-1, 0, 1]]}, "outside the box"),
        ("corner", {"reason": "sum", "clues": [[1, 0, float("nan")]]}, "malformed"),
        ("corner", {"reason": "shape", "mines": [[1, 1]]}, "no listed shape"),
        ("corner", {"reason": "shape", "mines": [[2, 2], [3, 3]]}, "no listed shape"),
        ("corner", {"reason": "shape", "mines": []}, "reason 1"),
        ("corner", {"reason": "split"} | PAIR, "no kind"),
        ("corner", {"reason": "trust me"}, "no kind"),
        ("corner", [1, 2], "malformed"),
        ("corner states", {"reason": "shape", "mines": [[1, 1], [2, 2]]}, "no kind"),
        ("corner states", {"reason": "split"} | PAIR, "one region"),
        ("corner states", {"reason": "state", "mines": [], "hidden": [[0, 0]]}, "not listed"),
    ],
)
def test_a_false_reason(certificate, name, reason, complaint):
    folder = certificate(name)
    add_reason(folder, PART, reason)
    assert complaint in the_fault(folder)


def test_a_true_reason_is_no_fault(certificate):
    folder = certificate("corner states")
    flags = [[0, 1], [1, 0], [1, 1], [1, 2], [0, 3], [1, 3]]
    add_reason(folder, PART, {"reason": "split", "mines": flags, "hidden": [[0, 0], [0, 2]]})
    assert check_certificate(folder).faults == []


@pytest.mark.parametrize(
    ("name", "complaint"), [("corner", "no listed shape"), ("corner states", "not listed")]
)
def test_a_shape_left_out(certificate, name, complaint):
    folder = certificate(name)
    edit(folder / "README.md", r"^    .*\n\Z", "")
    assert "the claim is not about" in check_certificate(folder).faults[0]
    recount(folder, -1)
    assert complaint in the_fault(folder)


@pytest.mark.parametrize(
    ("where", "picture", "complaint"),
    [
        ("corner", "*?./?../..F", "not ambiguous"),
        ("corner", "F./.F", "not ambiguous"),
        ("corner", "??F/?*./..F", "not minimal"),
        ("corner", "F*?F/F..F", "outside the claim"),
        ("edge", "F*?./F..F", "not ambiguous"),
    ],
)
def test_a_shape_that_does_not_belong(certificate, where, picture, complaint):
    folder = certificate("corner")
    add_shape(folder, Shape(where, picture.replace("/", "\n")).name, picture)
    assert complaint in the_fault(folder)


def test_a_shape_that_needs_fewer_walls(certificate):
    folder = certificate("edge")
    add_shape(folder, "edge-6-0", "F..F/.*?./.?*./F..F")
    assert "it contains plane-6-" in the_fault(folder)


@pytest.mark.parametrize(
    ("picture", "complaint"),
    [
        ("*?./?../..F", "not ambiguous"),
        ("*?F/..F/F..", "not one region"),
        ("*F/FF", "fewer mines"),
        ("*./?./FF", "twice"),
    ],
)
def test_a_state_that_does_not_belong(certificate, picture, complaint):
    folder = certificate("corner states")
    add_shape(folder, "corner-state-4-0", picture)
    assert complaint in the_fault(folder)


def test_a_shape_listed_twice_in_another_orientation(certificate):
    folder = certificate("corner")
    add_shape(folder, Shape("corner", "*?F\n..F").name, "*./?./FF")
    assert all("listed twice" in fault for fault in check_certificate(folder).faults[:2])
    assert len(check_certificate(folder).faults) == 2


@pytest.mark.parametrize("name", ["corner", "corner states"])
def test_a_wrong_name(certificate, name):
    folder = certificate(name)
    edit(folder / "README.md", r"^(    corner-\S+)\w ", r"\1x ")
    assert "not the name" in the_fault(folder)


@pytest.mark.parametrize(
    ("name", "part"),
    [
        *(("corner", part) for part in (PART, "corner-4-width-2", "corner-4-width-9")),
        *(("corner", part) for part in ("edge-4-height-6", "edge-4-width-6", "plane-4-width-3")),
        ("corner states", "corner-4-width-9"),
    ],
)
def test_a_part_left_out(certificate, name, part):
    folder = certificate(name)
    edit(folder / "README.md", rf"^- {part}\n", "")
    assert the_fault(folder) == f"the claim needs the part {part}"


@pytest.mark.parametrize("ending", ["cnf", "reasons", "drat"])
def test_a_missing_file(certificate, ending):
    folder = certificate("corner")
    (folder / f"{PART}.{ending}").unlink()
    assert f"cannot read {PART}.{ending}" in the_fault(folder)


@pytest.mark.parametrize(
    "damaged",
    [
        lambda lines: [],
        lambda lines: ["0"],
        lambda lines: lines[: len(lines) // 2],
        lambda lines: ["1 0", "-1 0", *lines],
        lambda lines: ["one two 0", *lines],
        lambda lines: ["99999999999999999999 0", "0"],
    ],
)
def test_a_damaged_proof(certificate, damaged):
    path = certificate("corner") / f"{PART}.drat"
    path.write_text("\n".join(damaged(path.read_text().splitlines())) + "\n")
    assert f"the proof {PART}.drat" in the_fault(path.parent)


def test_a_formula_cut_short(certificate):
    folder = certificate("corner")
    edit(folder / f"{PART}.cnf", r"^.*\n\Z", "")
    assert "number of clauses" in the_fault(folder)
    edit(folder / f"{PART}.cnf", r"^(p cnf \d+) (\d+)", lambda old: f"{old[1]} {int(old[2]) - 1}")
    assert "the proof" in the_fault(folder)
